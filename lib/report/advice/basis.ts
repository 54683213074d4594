import type { Grounds } from '../../diagnose/grounds.js';
import type { Basis } from '../../diagnose/model.js';
import type { ShownVerdict } from '../../mask/verdict.js';

const BASES: Readonly<Record<Basis, string>> = {
  history: 'the diff came back after its apply',
  source: 'the configuration shows it',
  fact: 'a documented fact about this attribute',
  structure: 'the plan itself shows it',
  name: 'a guess from names and the look of the values',
};

const GROUNDS: Readonly<Record<Grounds, string>> = {
  'ignores-case': 'the service is known to ignore letter case in this attribute',
  'ignores-case-and-spaces': 'the service is known to ignore letter case and spaces in this attribute',
  'ignores-trailing-dot': 'the service is known to ignore a dot at the end of this attribute',
  'ignores-trailing-slash': 'the service is known to ignore a slash at the end of this attribute',
  'ignores-version-prefix': 'the service is known to take the start of a version for the one that runs',
  'ignores-seconds': 'this attribute is known to be a duration, in seconds unless it has a unit',
  'ignores-number': 'this attribute is known to be read as a number',
  'ignores-quantity': 'this attribute is known to be read as a quantity',
  'ignores-short-name': 'this attribute is known to take the short and the full name of one thing',
  'ignores-layout': 'the service is known to parse this document',
  synonyms: 'the service is known to take both words for the same thing',
  'known-default': 'that value is a known default',
  'known-other-form': 'the service is known to return this attribute in its other form',
  'known-new-layout': 'the service is known to lay this document out anew',
  'known-unordered': 'the service is known to ignore the order of this list',
  'known-writer': 'this attribute is known to have another writer',
  reported: 'this is a reported behaviour of this attribute',
  'schema-map': "the provider's schema says that this is a map, and it has no keys either way",
  'schema-set': "the provider's schema says that this is a set",
  'schema-read-only': 'the schema says that only the provider sets this value',
  'schema-write-only': 'the schema says that this attribute is write-only',
  'schema-create-only': 'the schema says that this attribute is create-only',
  'schema-computed': "the provider's schema says that it computes this value",
  'cloudformation-unordered': "CloudFormation's schema says that this list has no order",
  'value-unchanged': 'the plan says that the value is unchanged',
  refreshed: 'the refresh found it changed',
  'in-tags-all': '`tags_all` already has the tag',
  'both-in-plan': 'both resources are in this plan',
  'same-hash': 'the configured hash of the file stays the same',
  'nothing-feeds-it': 'nothing in the configuration makes this value unknown',
  'only-a-function': 'it is configured, and refers to nothing that changes',
  'old-value-stayed': 'the old value stayed through an apply',
  'same-code': 'the plan before was clean, and the commit is the same',
  'new-in-each-plan': 'it had a new value in each of the last plans',
  'between-clean-plans': 'it came back again and again between clean plans',
};

/** What a verdict rests on, in a few words. */
export const basisWords = ({ basis, grounds, reason }: Pick<ShownVerdict, 'basis' | 'grounds' | 'reason'>): string =>
  (grounds && GROUNDS[grounds]) ?? (reason.kind === 'text' ? reason.grounds : undefined) ?? BASES[basis];
