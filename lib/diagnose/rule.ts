import type { Site } from '../knowledge/lookup.js';
import type { ShownChange } from '../mask/masked.js';
import type { Difference } from '../plan/diff/differences.js';
import type { Configured, Format, ResourceChange } from '../plan/model.js';
import type { RelatedIndex } from '../plan/related.js';
import type { Value } from '../plan/value.js';
import type { Evidence, Verdict } from './evidence.js';
import type { Attribute } from './model.js';

/** One changed attribute, with all that a rule may ask about it. */
export interface Observation extends Site {
  readonly difference: Difference;
  /** All the differences of the resource. */
  readonly differences: readonly Difference[];
  /** Without their sensitive marks: for comparing, never for showing. */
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
  readonly forcesReplacement: boolean;
  /** The resource is replaced, and the plan does not say which attribute forces that. */
  readonly mayForceReplacement: boolean;
  /** All that advice may quote. */
  readonly shown: ShownChange & Pick<Attribute, 'inside'>;
}

/** Explains an attribute, or leaves it to the next rule. */
export type Rule = (seen: Observation) => Verdict | undefined;

/** How two different values come to mean the same. */
export interface Likeness {
  readonly evidence: Evidence;
  /** Fits "they differ only in …". */
  readonly how: string;
  /** Sentences that follow "Write it as it is returned". */
  readonly remedy?: string;
  /** Providers check keywords and IDs letter by letter, so the returned spelling may not pass `terraform validate`. */
  readonly mayBeRefused?: boolean;
  /** The whole fix, where writing the value as it is returned would do harm. */
  readonly fix?: string;
}

export const likeness = (evidence: Evidence, how: string): Likeness => ({ evidence, how });
