import type { JudgedAttribute } from '../diagnose/attributes.js';
import type { JudgedChange } from '../diagnose/judge-change.js';
import type { Rating } from '../diagnose/severity.js';
import type { ReleaseQuery } from '../diagnose/upgrade.js';
import type { AttributeFingerprint } from '../identity/fingerprint.js';
import type { OwnershipKey } from '../identity/ownership.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import type { ShownDiff } from '../mask/masked.js';
import type { ShownVerdict } from '../mask/verdict.js';
import type { Attribution } from '../plan/attribution.js';
import type { Action, Format, Mode } from '../plan/model.js';
import type { PlanNote } from '../plan/note.js';

/** One changed attribute as it may be stored and shown. */
export interface Attribute
  extends ShownDiff,
    ShownVerdict,
    Pick<JudgedAttribute, 'forcesReplacement' | 'drives' | 'ownEdit' | 'removal'> {}

/** One resource's change as it may be stored and shown. */
export interface Diagnosis
  extends ShownVerdict,
    Rating,
    Attribution,
    Pick<JudgedChange, 'causes' | 'noiseIfItSurvives' | 'beside'> {
  readonly address: string;
  readonly deposed?: string;
  readonly type: string;
  readonly action: Action;
  /** A replacement that leaves the old object as it is. */
  readonly forgets?: boolean;
  /** The managed resource at the top of the cascade that it is part of. */
  readonly root?: string;
  /** What lies between the root and this resource, from the top down. */
  readonly chain?: readonly string[];
  /** Those that drive the change first. */
  readonly attributes: readonly Attribute[];
  /** Only where a keyedHash was given. */
  readonly traces: readonly AttributeFingerprint[];
  /** The keys of the attributes that an update changes beside those in `traces`. */
  readonly otherKeys?: readonly string[];
  readonly claims: readonly OwnershipKey[];
}

export interface DiagnosedPlan {
  readonly unit?: string;
  readonly format: Format;
  readonly mode: Mode;
  readonly changes: readonly Diagnosis[];
  readonly notes: readonly PlanNote[];
}

/** What the releases of its provider are searched for. */
export const queryOf = ({ type, attributes }: Diagnosis, survived: boolean, knowledge: Knowledge): ReleaseQuery => ({
  knowledge,
  type,
  attributes: attributes.filter(({ drives }) => drives),
  survived,
});
