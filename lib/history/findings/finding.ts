import type { Attribute } from '../../analysis/diagnosis.js';
import type { OwnershipKey } from '../../identity/ownership.js';
import type { Masked } from '../../mask/masked.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import type { Attribution } from '../../plan/attribution.js';
import type { Action, CodeLocation } from '../../plan/model.js';
import type { RunLabel } from '../runs/run.js';

/** Worst first. A finding whose attributes are of several kinds is told as the worst. */
export const KINDS = ['failing', 'flapping', 'perpetual', 'churning', 'drifted', 'repeating'] as const;
export type Kind = (typeof KINDS)[number];

/** The first run with the diff, and what was upgraded in just that run. */
export interface FirstSeen {
  readonly run: RunLabel;
  readonly upgrades: readonly { readonly name: string; readonly from: string; readonly to: string }[];
}

export interface FindingEvidence {
  /** How many plans in a row show it; for flapping, how many times it has appeared. */
  readonly plans: number;
  /** How many applies it came back after, and the last few of their runs. For `repeating`: those still to be judged. */
  readonly comebacks: number;
  readonly appliedIn: readonly string[];
  readonly error?: Masked;
  /** What the history cannot settle, or shows beside the kind. */
  readonly caveat?:
    | 'no-applies'
    | 'state-unchanged'
    | 'no-commits'
    | 'hidden'
    | 'follows'
    | 'needless'
    | 'returned'
    | 'blocked'
    | 'never-takes'
    | 'moved-on'
    | 'undated';
}

/** One attribute that keeps changing, or the whole resource where no attribute drives it. */
export interface StuckAttribute {
  readonly kind: Kind;
  readonly evidence: FindingEvidence;
  readonly since: FirstSeen;
  /** The units of news in it: its attribute first, then the elements that change. See parts.ts. */
  readonly parts: readonly string[];
  /** Those of them that are only shown beside a stuck one, and have not come back themselves. */
  readonly unproved?: readonly string[];
  readonly advice: ShownVerdict;
  /** For `drifted`: the hashes of its diff, whether only refresh-only plans have shown it, and when a plan last did not. */
  readonly drift?: {
    readonly old?: string;
    readonly planned?: string;
    readonly isOfRefresh?: boolean;
    readonly cleanAt?: number;
  };
  /** For `drifted`, from a plan that was pushed with `--who`. */
  readonly who?: Attribution;
  readonly attribute?: Pick<
    Attribute,
    'path' | 'before' | 'after' | 'inside' | 'moreInside' | 'masked' | 'element' | 'forcesReplacement' | 'removal'
  >;
}

export interface TimelineEvent {
  readonly event: 'opened' | 'resolved' | 'regressed' | 'changed' | 'moved';
  readonly run: RunLabel;
  /** For a move: the address that it left. */
  readonly from?: string;
}

/** The run whose plan showed that the trouble was over, and what was upgraded in just that run. */
export interface Resolution extends FirstSeen {
  /**
   * - `gone`: the plan no longer has the diff.
   * - `took-hold`: the attribute changes again, and an earlier value was seen to stay.
   * - `ordinary`: it still changes, but only as releases make it.
   * - `undone`, `kept`: what became of a change made by hand.
   */
  readonly reason: 'gone' | 'took-hold' | 'ordinary' | 'undone' | 'kept';
}

/** Stored as it stands: see docs/storage.md before changing it. */
export interface Finding {
  readonly id: string;
  readonly address: string;
  readonly type: string;
  readonly action: Action;
  /** A replacement that leaves the old object as it is. */
  readonly forgets?: boolean;
  readonly status: 'open' | 'resolved';
  readonly stuck: readonly StuckAttribute[];
  /** Whether all that drives the resource's change is noise, stuck or not. */
  readonly noise: boolean;
  readonly root?: string;
  readonly chain?: readonly string[];
  readonly claims: readonly OwnershipKey[];
  /** The keys of all its stuck attributes, sorted. A flapping one is among them while `stuck` does not show it. */
  readonly keys: readonly string[];
  readonly lastSeen: RunLabel;
  /** From the top of the repository, at the commit of `lastSeen`. */
  readonly source?: CodeLocation;
  /** The plan that last showed it has been applied, and no plan has followed. */
  readonly awaitingVerdict: boolean;
  readonly opened: RunLabel;
  /** While it is resolved. */
  readonly resolution?: Resolution;
  readonly regressions: number;
  /** The latest few. */
  readonly timeline: readonly TimelineEvent[];
}
