import type { Attribute } from '../../analysis/diagnosis.js';
import type { HandChange } from '../../diagnose/by-hand.js';
import type { TypedClaim } from '../../identity/ownership.js';
import { MOST_LEFT_ALONE, placeKey } from '../../plan/left-alone.js';
import { parsePath } from '../../plan/path.js';
import type { Run, StoredChange } from '../runs/run.js';
import type { Tracks } from './resource-history.js';

/** What a stack's earlier plans have shown, to tell a change made by hand from its look-alikes. Stored as it stands. */
export interface DriftMemory {
  /** Of the last plan that counted, or was refresh-only. */
  readonly commit?: string;
  /** The time of the last plan that counted. */
  readonly plannedAt?: number;
  /** The last plan that counted had no change but those of open findings, and nothing has been applied since. */
  readonly isAtRest?: true;
  /** What that plan wrote. A change that undoes one of these is a rival's. */
  readonly claims?: readonly (TypedClaim & { readonly address: string })[];
  /** The places where plans have left drift alone, by `placeKey`, the latest last. */
  readonly leftAlone?: readonly string[];
  /** What the last refresh-only plan found, told or not. */
  readonly found?: readonly string[];
  /** Refresh-only plans have come whose drift is not known, so what the next one finds may be months old. */
  readonly isUndated?: true;
}

const MOST_CLAIMS = 100;

export const placeOfDiff = (address: string, attribute: Pick<Attribute, 'path'> | undefined): string =>
  placeKey(address, attribute ? parsePath(attribute.path) : []);

/** `tracks` have taken the plan in. */
export function watchAfterPlan(watch: DriftMemory, { plan, label }: Run, tracks: Tracks): DriftMemory {
  const { changes, leftAlone } = plan;
  const isFinding = ({ address }: StoredChange): boolean => tracks.get(address)?.finding?.status === 'open';
  const claims = changes.flatMap(({ address, type, claims: own }) => own.map((claim) => ({ address, type, claim })));
  // An apply saves the drift, so `ignore_changes` shows in some plans only. It holds until a plan changes that place.
  const known = [...new Set([...(watch.leftAlone ?? []), ...(leftAlone ?? [])])];
  const changed = new Set(known.length > 0 ? changes.flatMap(placesIn) : []);
  const kept = known.filter((place) => !changed.has(place)).slice(-MOST_LEFT_ALONE);
  return {
    // A plan that tells what it leaves alone has accounted for all the drift that there is.
    ...(leftAlone ? { found: [] } : watch),
    commit: label.commit,
    plannedAt: label.at,
    isAtRest: changes.every(isFinding) || undefined,
    claims: claims.length > 0 ? claims.slice(0, MOST_CLAIMS) : undefined,
    leftAlone: kept.length > 0 ? kept : undefined,
  };
}

const placesIn = ({ address, attributes }: StoredChange): string[] =>
  attributes.length > 0 ? attributes.map((one) => placeOfDiff(address, one)) : [placeOfDiff(address, undefined)];

/** An apply can change what data sources and other resources give, with no commit. */
export const watchAfterApplies = (watch: DriftMemory, { applies, plan }: Run): DriftMemory =>
  applies.length > 0 && plan.changes.length > 0 ? { ...watch, isAtRest: undefined } : watch;

/** What a resource's past says of one diff. */
export interface DiffPast {
  /** The last plan made or replaced the resource, or changed this attribute. */
  readonly wasJustWritten: boolean;
  /** There was a last plan, and it left the resource as it was. */
  readonly wasClean: boolean;
  readonly isUpgrade: boolean;
}

/** Whether history rules out the other cause that one plan could not. */
export function isRuledIn(
  { needs }: HandChange<unknown>,
  past: DiffPast,
  watch: DriftMemory,
  commit?: string,
): boolean {
  const isNewCommit = commit !== undefined && watch.commit !== undefined && commit !== watch.commit;
  switch (needs) {
    case undefined:
      return true;
    case 'no-apply':
      return !past.wasJustWritten && !past.isUpgrade;
    case 'clean-plan':
      return past.wasClean && !past.isUpgrade && !isNewCommit;
    case 'same-code':
      return (
        watch.isAtRest === true && past.wasClean && !past.isUpgrade && commit !== undefined && commit === watch.commit
      );
  }
}
