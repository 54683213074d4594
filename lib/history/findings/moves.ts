import { parseAddress } from '../../plan/address.js';
import { groupBy } from '../../util/group-by.js';
import { countsAsEvidence, historyKeyOf, type Run, type StoredChange } from '../runs/run.js';
import { moved, type ResourceHistory, type Tracks } from './resource-history.js';
import type { Sighting } from './streak.js';

type DiffHashes = Pick<Sighting, 'planned' | 'old' | 'origin'>;

interface Move {
  readonly resource: ResourceHistory;
  readonly to: string;
}

/** Gives each history the address that its object has in this run's plan. */
export function followMoves(tracks: Tracks, run: Run): void {
  // A plan of a part of the stack cannot show that a diff has left its address.
  for (const find of [movedByBlocks, movedInState, ...(countsAsEvidence(run) ? [movedAfterReplacement] : [])]) {
    const moves = find(tracks, run);
    for (const { resource } of moves) tracks.delete(resource.address);
    for (const { resource, to } of moves) tracks.set(to, moved(resource, to, run.label));
  }
}

/** Until it is applied, a `moved` block is in every plan, and must be followed only once. */
function movedByBlocks(tracks: Tracks, { plan }: Run): Move[] {
  const origins = new Map(plan.moves.map(([from, to]) => [to, from]));
  return plan.moves.flatMap(([from, to]) => {
    const resource = tracks.get(from);
    const isDue = resource && (resource.movedFrom === undefined || resource.movedFrom !== origins.get(from));
    return isDue ? [{ resource, to }] : [];
  });
}

/** The changes whose object has no history at their address, and the histories whose object is not at theirs. */
function unmatched(tracks: Tracks, { plan }: Run): { arrived: StoredChange[]; left: ResourceHistory[] } {
  const arrived = plan.changes.filter(
    (change) => change.objectId && change.objectId !== tracks.get(historyKeyOf(change))?.objectId,
  );
  if (arrived.length === 0) return { arrived, left: [] };
  const objects = new Map(plan.changes.map((change) => [historyKeyOf(change), change.objectId]));
  const hasLeft = ({ address, objectId }: ResourceHistory): boolean =>
    !objects.has(address) || objects.get(address) !== objectId;
  return { arrived, left: [...tracks.values()].filter(hasLeft) };
}

/** Pairs those that are alone on each side with their key. */
function pairs(
  left: readonly ResourceHistory[],
  arrived: readonly StoredChange[],
  keysOfHistory: (resource: ResourceHistory) => string[],
  keysOfChange: (change: StoredChange) => string[],
): Move[] {
  const changes = groupBy(left.length > 0 ? arrived : [], keysOfChange);
  const moves = new Map<ResourceHistory, string>();
  const taken = new Set<string>();
  for (const [key, [resource, otherResource]] of groupBy(left, keysOfHistory)) {
    const [change, otherChange] = changes.get(key) ?? [];
    const to = change && historyKeyOf(change);
    if (!resource || !to || otherResource || otherChange || moves.has(resource) || taken.has(to)) continue;
    moves.set(resource, to);
    taken.add(to);
  }
  return [...moves].map(([resource, to]) => ({ resource, to }));
}

/** `terraform state mv` leaves no trace in a plan, but the object keeps its ID. */
function movedInState(tracks: Tracks, run: Run): Move[] {
  const { arrived, left } = unmatched(tracks, run);
  // Two resources that fight over one object share its ID too, but each starts from the value that the other wants.
  const keysOf = (objectId: string | undefined, key: string, diff: DiffHashes | undefined): string[] =>
    objectId && diff ? [`${objectId} ${key} to ${plannedIfSteady(diff)}`, `${objectId} ${key} from ${diff.old}`] : [];
  const moves = pairs(
    left,
    arrived,
    ({ objectId, streaks }) => streaks.flatMap(({ key, sightings }) => keysOf(objectId, key, sightings.at(-1))),
    ({ objectId, traces }) => traces.flatMap((trace) => keysOf(objectId, trace.key, trace)),
  );
  // An open finding is never written over, unless it moves on too, as when the instances of a `count` shift.
  const moving = new Set(moves.map(({ resource }) => resource.address));
  const isSafe = ({ to }: Move): boolean => moving.has(to) || tracks.get(to)?.finding?.status !== 'open';
  return moves.every(isSafe) ? moves : moves.filter(({ to }) => tracks.get(to)?.finding?.status !== 'open');
}

/**
 * A resource that every apply replaces has a new ID in every plan, and some plans show no ID.
 * Then a finding's diff that leaves one address in the very plan in which it comes to a new one is the same object's.
 */
function movedAfterReplacement(tracks: Tracks, run: Run): Move[] {
  const { arrived, left } = unmatched(tracks, run);
  const listed = new Set(left.length > 0 ? run.plan.changes.map(historyKeyOf) : []);
  const hasNoLastingId = ({ address, objectId, finding }: ResourceHistory): boolean =>
    finding?.status === 'open' && !listed.has(address) && (finding.action === 'replace' || objectId === undefined);
  // Where a whole module moves, its resources may all have one diff, and their own names tell them apart.
  const keysOf = (address: string, action: string, key: string, planned?: string): string[] => {
    const { type, name, key: instance } = parseAddress(address);
    return [name + instance, instance, '*'].map((place) => JSON.stringify([type, place, action, key, planned]));
  };
  return pairs(
    left.filter(hasNoLastingId),
    arrived.filter((change) => !tracks.has(historyKeyOf(change))),
    ({ address, streaks }) =>
      streaks.flatMap(({ key, stuck, sightings }) => {
        const last = sightings.at(-1);
        return stuck && stuck.kind !== 'flapping' && last
          ? keysOf(address, last.action, key, plannedIfSteady(last))
          : [];
      }),
    ({ address, action, traces }) => traces.flatMap((one) => keysOf(address, action, one.key, plannedIfSteady(one))),
  );
}

/** A machine-made value is another in every plan. */
const plannedIfSteady = ({ planned, origin }: DiffHashes): string | undefined =>
  origin === 'work' ? planned : undefined;
