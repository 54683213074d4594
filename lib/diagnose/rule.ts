import type { Site } from '../knowledge/lookup.js';
import type { Difference } from '../plan/diff/differences.js';
import type { Configured, Format, ResourceChange } from '../plan/model.js';
import type { RelatedIndex } from '../plan/related.js';
import type { Value } from '../plan/value.js';
import { is } from '../plan/value.js';
import type { Evidence } from './evidence.js';
import type { SpellingDifference } from './reason.js';
import type { SpellingHint } from './remedy.js';
import type { Verdict } from './verdict.js';

/** One changed attribute, with all that a rule may ask about it. */
export interface Observation extends Site {
  readonly difference: Difference;
  /** All the differences of the resource. */
  readonly differences: readonly Difference[];
  /** Without their sensitive marks: for comparing, never for quoting. */
  readonly before: Value;
  readonly after: Value;
  readonly change: ResourceChange;
  readonly format: Format;
  /** The resource's block in the configuration. Only a JSON plan has it. */
  readonly configured?: Configured;
  readonly related: RelatedIndex;
  /** It shows as well in an attribute that copies this one, as `tags_all` does `tags`. */
  readonly mirrored: boolean;
  /** It is a part of a JSON or YAML document, and not an attribute. */
  readonly inDocument?: boolean;
  /** What the refresh found changed at this attribute. */
  readonly drift?: Difference;
  /** The same for the whole resource. */
  readonly resourceDrift?: ResourceChange;
  /** The change is made up: it is the undoing of what a refresh-only plan found. */
  readonly isOfRefreshOnly?: boolean;
  readonly forcesReplacement: boolean;
  /** The resource is replaced, and the plan does not say which attribute forces that. */
  readonly mayForceReplacement: boolean;
}

/** Explains an attribute, or leaves it to the next rule. */
export type Rule = (seen: Observation) => Verdict | undefined;

/** The configuration is known not to set it. A JSON plan leaves out dynamic blocks, so this holds only at the top. */
export const isLeftOut = ({ configured, difference, names, after }: Observation): boolean =>
  configured !== undefined &&
  difference.path.length === 1 &&
  !is(after, 'list') &&
  !configured.arguments.has(names[0] ?? '');

/** How two different values come to mean the same. */
export interface Likeness {
  readonly evidence: Evidence;
  readonly difference: SpellingDifference;
  readonly hint?: SpellingHint;
  /** Providers check keywords and IDs letter by letter, so the returned spelling may not pass `terraform validate`. */
  readonly mayBeRefused?: boolean;
}

export const likeness = (evidence: Evidence, difference: SpellingDifference): Likeness => ({ evidence, difference });
