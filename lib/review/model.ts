import type { Diagnosis } from '../analysis/diagnosis.js';
import type { Cause } from '../diagnose/model.js';
import type { Kind } from '../history/findings/finding.js';
import type { ChangeSignature, PlanStep } from '../identity/signature.js';
import type { Masked, ShownDiff } from '../mask/masked.js';
import type { Format } from '../plan/model.js';

/** A diff that keeps coming back on the tracked branch. From one plan alone, it has no ID, kind or age. */
export interface KnownDiff {
  readonly address: string;
  readonly cause: Cause;
  readonly id?: string;
  readonly kind?: Kind;
  /** When it first showed, in milliseconds since the epoch. */
  readonly since?: number;
}

export interface StuckDiff extends KnownDiff {
  /** The attributes that keep changing; none where the action itself does. */
  readonly paths: readonly string[];
  /** Those of them that take a fresh value in every run. */
  readonly churning: readonly string[];
  /** One plan without it would show that it is over. */
  readonly endsWhenAbsent: boolean;
}

/** Why nothing at all can be known. */
export type NoBaseline = 'no-history' | 'no-recent-plan' | 'unsigned' | 'destroys' | 'no-such-unit';

/** What a reader should know of a review. */
export type ReviewNote = NoBaseline | 'partial-baseline' | 'mixed-formats';

/** What the tracked branch's next plan would have, by its history or by one plan of it. */
export interface Baseline {
  readonly format: Format;
  /** What its latest plan has, and no apply is known to have done. */
  readonly waiting: readonly ChangeSignature<Masked>[];
  /** The rest of that plan. It excuses nothing. */
  readonly applied: readonly ChangeSignature<Masked>[];
  /** What was applied, or is away for now, and has been seen to come back. */
  readonly returning: readonly ChangeSignature<Masked>[];
  /** The changes of that plan. */
  readonly changes: readonly Diagnosis[];
  /** False for a history that is told of no applies: what seems to wait there may long be done. */
  readonly isCurrent: boolean;
  /** The signatures leave secrets out, as those of a history do: whoever asks it may not know them. */
  readonly concealsSecrets?: boolean;
  readonly diffs: readonly StuckDiff[];
  readonly notes: readonly ReviewNote[];
}

/**
 * What speaks for a diff.
 * - `same`: the baseline has it, and both plans show all of its new value.
 * - `alike`: the baseline has it as far as the plans show. Its value is unknown, secret, or fresh in every run.
 * - `ignored`: a rule of the tracked branch covers it.
 */
export type Match = 'same' | 'alike' | 'ignored';

export interface ChangeMatch extends PlanStep {
  /** The baseline takes this action too, for the same reason and in the same order, whatever the values. */
  readonly sameAction: boolean;
  /** The baseline replaces it too, in the other order. */
  readonly otherOrder?: boolean;
  /** The tracked branch has just applied the very same. */
  readonly wasApplied?: boolean;
  /** A path that is not here has no match. */
  readonly paths: readonly (readonly [path: Masked, match: Match])[];
  /** For a document that has none: the paths of those changes inside it that read as the baseline's do. */
  readonly parts: readonly (readonly [path: Masked, parts: readonly Masked[]])[];
  readonly diff?: KnownDiff;
}

/** What waits in the baseline, and is not in this plan. */
export interface MissingChange extends PlanStep {
  /** This plan has the rest of the change. */
  readonly isPartial: boolean;
  /** A history has values only for the attributes that drive a change. */
  readonly attributes: readonly (ShownDiff | { readonly path: Masked })[];
}

/**
 * How one plan compares with a baseline. It holds no secret and nothing of another stack, and is what a deployment
 * answers: raise `ANSWER_FORMAT` with any change to it.
 */
export interface PlanMatch extends Pick<Baseline, 'isCurrent' | 'notes'> {
  readonly changes: readonly ChangeMatch[];
  readonly missing: readonly MissingChange[];
  /** Diffs that kept coming back, and that this plan no longer has. */
  readonly ended: readonly (KnownDiff & Pick<StuckDiff, 'paths'>)[];
}

const BESIDE_A_CHANGE: readonly PlanStep['action'][] = ['import', 'move'];

/** A deposed object shares its address with the object that took its place, and an import with an update. */
export const keyOfStep = ({ address, deposed, action }: PlanStep): string =>
  `${address} ${deposed ?? ''} ${BESIDE_A_CHANGE.includes(action) ? action : ''}`;
