import type { CodeLocation, Environment } from '../../plan/model.js';
import { groupBy } from '../../util/group-by.js';
import { shareWith } from '../../util/share.js';
import { readCodeFinding } from '../runs/code-finding.js';
import { historyKeyOf, type Run, type StoredChange } from '../runs/run.js';
import { driftedAfter, driftedIn, endOfDrift, groupDeletions } from './drifted.js';
import type { Finding, FirstSeen, Kind } from './finding.js';
import type { PlanContext } from './kinds.js';
import {
  kindOfFinding,
  type PlanFacts,
  type ResourceHistory,
  type Tracks,
  updatedFinding,
} from './resource-history.js';
import { rivalsTurnIn } from './rivals-turn.js';
import { isFollower, judgedSightingsOf, type OtherChanges, otherChangesIn } from './sightings.js';
import type { FindingRules, StackState } from './stack-state.js';
import { NO_VALUES, type Sighting, type Streak, sameDiff, succeededBy } from './streak.js';
import {
  afterAbsence,
  afterRivalsTurn,
  afterSighting,
  type Ending,
  newStreak,
  type Transition,
} from './streak-transitions.js';

/** Brings each resource's history up to date with a plan that counts. `state` is the stack's, before that plan. */
export function takePlan(tracks: Tracks, state: StackState, run: Run, rules: FindingRules): void {
  const plan = state.plans + 1;
  const facts = factsOf(tracks, state, run, rules);
  const isUnchanged = run.serial !== undefined && run.serial === state.serial;
  const shared = {
    time: facts.time,
    since: facts.since,
    repeatAfter: rules.repeatAfter,
    doubt: isUnchanged ? 'state-unchanged' : state.appliesReported ? undefined : 'no-applies',
  } as const;
  const others = otherChangesIn(run, tracks, state.pulse?.last.commit);

  const driftContext = { run, state, since: facts.since };

  let lastStuck: unknown;
  const update = (resource: ResourceHistory, transitions: Transition<string>[], change?: StoredChange): void => {
    const streaks = transitions.map(({ streak }) => streak);
    const next = {
      ...resource,
      streaks,
      comeback: change ? comebackOf(change, streaks, plan, shared.time) : resource.comeback,
      objectId: change?.objectId ?? resource.objectId,
      failures: change && resource.failures,
      failingSince: change && resource.failingSince,
    };
    const drifted = change ? driftedAfter(resource, change, driftContext) : [];
    const ending = endOfDrift(resource, driftContext) ?? endingAmong(transitions);
    const finding = updatedFinding(next, change, ending, facts, drifted);
    // The instances of one resource have the same advice, which need be in memory only once.
    if (change && finding) lastStuck = shareWith(finding.stuck, lastStuck);
    const kept = pruned({ ...next, finding }, run.label.at - rules.retention);
    if (kept) tracks.set(resource.address, kept);
    else tracks.delete(resource.address);
  };

  const { changes } = run.plan;
  const changed = new Set(changes.map(historyKeyOf));
  const isRivalsTurn = rivalsTurnIn(changes);
  const absence = (resource: ResourceHistory, streak: Streak, change?: StoredChange): Transition<string> => {
    const transition = afterAbsence(streak, plan, change);
    const wouldEnd = streak.stuck !== undefined && transition.reason === 'gone';
    return wouldEnd && isRivalsTurn(resource, streak.key) ? afterRivalsTurn(streak) : transition;
  };
  for (const resource of tracks.values()) {
    if (changed.has(resource.address)) continue;
    // Under -minimal-refresh, a value that was reverted by hand is never read, and its resource seems clean.
    if (run.refreshedOnlyChanges && resource.finding?.status === 'open') continue;
    const transitions = resource.streaks.map((streak) => absence(resource, streak));
    update(resource, transitions);
  }

  // Roots first, since a follower is a finding only if its root is one.
  let anyOpen = false;
  for (const change of [...changes.filter((one) => !isFollower(one)), ...changes.filter(isFollower)]) {
    const address = historyKeyOf(change);
    const resource = tracks.get(address) ?? { address, streaks: [] };
    const context: PlanContext = {
      ...shared,
      root: isFollower(change) ? rootOf(change, resource, tracks, others, anyOpen) : undefined,
      failures: resource.failures ?? [],
      failingSince: resource.failingSince,
      wasFailing: resource.finding?.status === 'open' && kindOfFinding(resource.finding) === 'failing',
    };
    const sightings = judgedSightingsOf(change, run, plan, others, resource.streaks);
    const transitions = streaksFor(resource, sightings, facts.since, plan).map((streak) => {
      const sighting = sightings.get(streak.key);
      return sighting ? afterSighting(streak, sighting, context) : absence(resource, streak, change);
    });
    update(resource, transitions, change);
    anyOpen ||= !isFollower(change) && lastingKindOf(tracks.get(address)?.finding) !== undefined;
  }
  groupDeletions(tracks, changes);
}

/** A resource's streaks, and a new one for each attribute that has none. */
function streaksFor(
  { streaks }: ResourceHistory,
  sightings: ReadonlyMap<string, Sighting>,
  since: FirstSeen,
  plan: number,
): Streak[] {
  const known = new Set(streaks.map(({ key }) => key));
  const begun = [...sightings.keys()].filter((key) => !known.has(key));
  return [...streaks, ...begun.map((key) => newStreak(key, since, plan))];
}

function comebackOf(
  { type, action, claims }: StoredChange,
  streaks: readonly Streak[],
  plan: number,
  time: number,
): ResourceHistory['comeback'] {
  const hasComeBack = ({ sightings }: Streak): boolean => {
    const last = sightings.at(-1);
    return last?.plan === plan && sightings.some((earlier) => succeededBy(earlier, time) && sameDiff(earlier, last));
  };
  return claims.length > 0 && streaks.some(hasComeBack) ? { type, action, claims } : undefined;
}

const endingAmong = (transitions: readonly Transition<string>[]): Ending =>
  (['took-hold', 'ordinary'] as const).find((ending) => transitions.some(({ reason }) => reason === ending)) ?? 'gone';

/** One apply ends a change made by hand, so what follows it is as ordinary as what follows a release. */
const lastingKindOf = (finding: Finding | undefined): Kind | undefined =>
  finding?.status === 'open' ? finding.stuck.find(({ kind }) => kind !== 'drifted')?.kind : undefined;

/** The kind of the finding that a follower follows. Undefined where it must be judged by its own values. */
function rootOf(
  change: StoredChange,
  { finding }: ResourceHistory,
  tracks: Tracks,
  others: OtherChanges,
  anyOpen: boolean,
): PlanContext['root'] {
  // In a text plan the root is often a guess, which an unrelated release can lead astray.
  const isGuess = change.likely || change.root === undefined;
  const earlierRoot = isGuess && finding?.status === 'open' ? finding.root : undefined;
  for (const address of [change.root, earlierRoot]) {
    const kind = address === undefined ? undefined : lastingKindOf(tracks.get(address)?.finding);
    if (kind) return kind;
  }
  // Where the plan does not show which resource it follows, any finding may be the one.
  return change.root === undefined && (anyOpen || !others.hasWork) ? undefined : 'ordinary';
}

export const firstSeenIn = (run: Run, { environment }: StackState): FirstSeen => ({
  run: run.label,
  upgrades: upgradesIn(environment, run.environment),
});

export function factsOf(tracks: Tracks, state: StackState, run: Run, rules: FindingRules): PlanFacts {
  // A finding that has moved keeps the ID of its first address, which another resource may have now.
  const taken = new Set([...tracks.values()].map(({ finding }) => finding?.id));
  const idOf = (address: string): string => {
    const id = rules.idOf(address);
    return taken.has(id) ? idOf(`${address}+`) : id;
  };
  const places = groupBy(
    run.files.flatMap((file) => file.places ?? []),
    ({ address }) => address,
  );
  const sourceOf = (address: string, attribute: string | undefined): CodeLocation | undefined => {
    const own = places.get(address) ?? [];
    const place = own.find((one) => one.attribute === attribute) ?? own.find((one) => one.attribute === undefined);
    return place && { file: place.file, line: place.line };
  };
  const findingInCode: PlanFacts['findingInCode'] = (address, attribute) =>
    readCodeFinding(places.get(address)?.find((one) => one.attribute === attribute)?.finding);
  const time = run.timed ? run.position.time : Number.POSITIVE_INFINITY;
  return { since: firstSeenIn(run, state), time, repeatAfter: rules.repeatAfter, idOf, sourceOf, findingInCode };
}

const upgradesIn = ({ versions: before }: Environment, { versions: now }: Environment): FirstSeen['upgrades'] =>
  Object.entries(now).flatMap(([name, to]) => {
    const from = Object.hasOwn(before, name) ? before[name] : undefined;
    return from !== undefined && from !== to ? [{ name, from, to }] : [];
  });

/** What is still worth keeping of a resource, if anything is. */
function pruned(resource: ResourceHistory, forgetBefore: number): ResourceHistory | undefined {
  const isForgotten = resource.finding?.status === 'resolved' && resource.finding.lastSeen.at < forgetBefore;
  const finding = isForgotten ? undefined : resource.finding;
  const streaks = resource.streaks.filter(
    ({ sightings, proven, stuck }) => sightings.length > 0 || stuck || (proven && finding),
  );
  return streaks.length > 0 || finding ? { ...resource, streaks, finding } : undefined;
}

/** Whether no finding rests on values, which only the text and the JSON of a plan have. */
export const restsOnStreams = (tracks: Tracks): boolean =>
  [...tracks.values()].every(
    (resource) =>
      driftedIn(resource).length === 0 && resource.streaks.every(({ key, stuck }) => !stuck || key === NO_VALUES),
  );
