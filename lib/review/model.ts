import type { Diagnosis } from '../analysis/diagnosis.js';
import type { Cause } from '../diagnose/model.js';
import type { Kind } from '../history/findings/finding.js';
import type { ChangeSignature } from '../identity/signature.js';
import type { ShownChange } from '../mask/masked.js';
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

/** What the tracked branch has, by its history or by one plan of it. */
export interface Baseline {
  readonly format: Format;
  readonly signatures: readonly ChangeSignature[];
  /** The signatures leave secrets out, as those of a history do: whoever asks it may not know them. */
  readonly concealsSecrets?: boolean;
  readonly diffs: readonly (KnownDiff & {
    /** The attributes that keep changing; none where the action itself does. */
    readonly paths: readonly string[];
    /** Those of them that take a fresh value in every run. */
    readonly churning: readonly string[];
    /** One plan without it would show that it is over. */
    readonly endsWhenAbsent: boolean;
  })[];
  /** What a reader should know of it, such as that there is none. */
  readonly notes: readonly string[];
}

export interface ChangeVerdict {
  readonly address: string;
  readonly deposed?: string;
  /** The tracked branch has all of this change too. */
  readonly known: boolean;
  /** It takes the same action on this resource, whatever the values. */
  readonly sameAction?: boolean;
  /** The paths of the attributes that it has too, or that an ignore rule covers. */
  readonly knownPaths: readonly string[];
  /** Known paths whose new value the plan does not show, so that an edit inside them would not show either. */
  readonly blindPaths: readonly string[];
  /** For a new resource or a deferred read: what it is given that the tracked branch does not give it. */
  readonly edits: readonly ShownChange[];
  /** The addresses of the author's changes that its unknown values come from, or may. */
  readonly follows: readonly string[];
  readonly diff?: KnownDiff;
}

/**
 * Which changes of one plan are the author's. It holds no secret, and nothing of another stack. A deployment sends it
 * to a CLI that may be of another release: add fields, and change none.
 */
export interface Verdict {
  readonly unit?: string;
  readonly changes: readonly ChangeVerdict[];
  /** Known diffs that this plan no longer has. */
  readonly ended: readonly KnownDiff[];
  readonly notes: readonly string[];
}

/** A deposed object shares its address with the object that took its place. */
export const keyOfChange = ({ address, deposed }: Pick<Diagnosis, 'address' | 'deposed'>): string =>
  `${address} ${deposed ?? ''}`;
