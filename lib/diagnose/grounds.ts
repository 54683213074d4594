import type { Spelling } from '../knowledge/fact.js';

/** The very thing that a verdict rests on, where there is more to say than its basis. */
export type Grounds =
  // Facts and schemas.
  | `ignores-${Spelling}`
  | 'synonyms'
  | 'known-default'
  | 'known-other-form'
  | 'known-new-layout'
  | 'known-unordered'
  | 'known-writer'
  | 'reported'
  | 'schema-map'
  | 'schema-set'
  | 'schema-read-only'
  | 'schema-write-only'
  | 'schema-create-only'
  | 'schema-computed'
  | 'cloudformation-unordered'
  // The plan and its configuration.
  | 'value-unchanged'
  | 'refreshed'
  | 'in-tags-all'
  | 'both-in-plan'
  | 'same-hash'
  | 'nothing-feeds-it'
  | 'only-a-function'
  // History.
  | 'old-value-stayed'
  | 'same-code'
  | 'new-in-each-plan'
  | 'between-clean-plans';
