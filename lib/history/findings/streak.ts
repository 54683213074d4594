import type { AttributeFingerprint } from '../../identity/fingerprint.js';
import type { Masked } from '../../mask/masked.js';
import type { Action } from '../../plan/model.js';
import type { FindingEvidence, FirstSeen, Kind } from './finding.js';

// These types are stored as they stand: see docs/storage.md. Only streak-transitions.ts makes or changes a streak.

/** How many plans back a streak remembers, which is also the span in which flapping is counted. */
export const REMEMBERED_PLANS = 10;

/** How many applies the evidence names. */
export const MOST_NAMED_RUNS = 3;

/** An apply that reached a resource. */
export interface ApplyAttempt {
  /** 0 where the apply has no time, and so is taken to follow its plan directly. */
  readonly time: number;
  readonly run: string;
  readonly error?: Masked;
}

/** The key of a change whose plan shows no attribute, as a stream does not. Only failed applies can make it a finding. */
export const NO_VALUES = '';

/** One plan's diff of one attribute. */
export interface Sighting
  extends Pick<
    AttributeFingerprint,
    'planned' | 'old' | 'detail' | 'origin' | 'template' | 'parts' | 'substitutes' | 'above' | 'inexact' | 'edits'
  > {
  /** The number of the plan, among the stack's tracked, complete plans. */
  readonly plan: number;
  readonly run: string;
  readonly commit?: string;
  readonly action: Action;
  /** The elements that change in it. */
  readonly elements?: readonly string[];
  /** Ordinary work in the same plan may account for its new value. */
  readonly explained?: boolean;
  /** The latest apply of this diff. It is `counted` once it is among the streak's `comebacks`. */
  readonly apply?: ApplyAttempt & { readonly counted?: boolean };
  /** An apply of it failed on another resource first. */
  readonly blocked?: boolean;
}

/** What a streak's sightings have shown. */
export interface Proof {
  readonly kind: Kind;
  readonly evidence: FindingEvidence;
}

/** The recent past of one driving attribute. */
export interface Streak {
  readonly key: string;
  readonly sightings: readonly Sighting[];
  readonly since: FirstSeen;
  /** How many plans in a row have changed the attribute, since `since`. */
  readonly plans: number;
  /** How many plans in a row have shown the very same diff. */
  readonly repeats: number;
  /** How many applies that diff has survived, and the last few of their runs. */
  readonly comebacks: number;
  readonly appliedIn: readonly string[];
  /** The number of the last plan that showed it, or that could not tell. */
  readonly lastPlan: number;
  /** Set while the attribute is part of an open finding. */
  readonly stuck?: Proof;
  /** A diff that is known to survive its apply needs no second proof when it returns. */
  readonly proven?: { readonly kind: Kind; readonly sighting: Sighting };
}

/** A detail starts with a letter for its plan's format, and says nothing about a plan of another format. */
export function sameElement({ detail: one }: Sighting, { detail: other }: Sighting): boolean {
  const isComparable = one !== undefined && other !== undefined && one[0] === other[0];
  return !isComparable || one === other;
}

/** Where the planned value is unknown or hidden, the old values decide. */
export function sameDiff(one: Sighting, other: Sighting): boolean {
  if (one.action !== other.action) return false;
  if (one.edits && other.edits && one.edits.join() === other.edits.join()) return true;
  if (one.planned !== other.planned || !sameElement(one, other)) return false;
  return one.planned !== undefined || one.old === other.old;
}

export const sharesEdit = (one: Sighting, other: Sighting): boolean =>
  one.action === other.action && Boolean(one.edits?.some((edit) => other.edits?.includes(edit)));

export const commitChanged = (one: Sighting, other: Sighting): boolean =>
  one.commit !== undefined && other.commit !== undefined && one.commit !== other.commit;

/** An apply is evidence only for plans made after it. Plans are stamped in whole seconds. */
export const isBefore = (apply: ApplyAttempt, time: number): boolean => Math.floor(apply.time / 1000) * 1000 <= time;

export const appliedBy = ({ apply }: Sighting, time: number): boolean => apply !== undefined && isBefore(apply, time);

export const succeededBy = (sighting: Sighting, time: number): boolean =>
  appliedBy(sighting, time) && sighting.apply?.error === undefined;

/** The sightings of the plans in a row that end with the last. */
export const unbrokenRun = ({ sightings }: Streak): Sighting[] =>
  sightings.slice(sightings.findLastIndex(({ plan }, at) => sightings[at - 1]?.plan !== plan - 1));
