import { type Environment, mergeEnvironments } from '../../plan/model.js';
import { amended } from '../../util/amend.js';
import { countsAsEvidence, historyKeyOf, type Run } from '../runs/run.js';
import type { Finding } from './finding.js';
import { followMoves } from './moves.js';
import type { ResourceHistory, Tracks } from './resource-history.js';
import { sightingsOf } from './sightings.js';
import { cadenceAfter, type RunCadence } from './stack-health.js';
import { type Attempt, MOST_NAMED_RUNS } from './streak.js';
import { afterApply, afterBlockedApply } from './streak-transitions.js';
import { restsOnStreams, takePlan } from './take-plan.js';

/** All that is carried from one run to the next. Stored as it stands: see docs/storage.md before changing it. */
export interface StackState {
  /** How many tracked, complete plans there have been. */
  readonly plans: number;
  readonly tracks: readonly ResourceHistory[];
  readonly environment: Environment;
  readonly appliesReported: boolean;
  readonly serial?: number;
  readonly pulse?: RunCadence;
  /** The last plan that counted was a stream. */
  readonly streams?: boolean;
}

export interface Rules {
  readonly repeatAfter: number;
  /** How long a resolved finding is remembered. */
  readonly retention: number;
  /** Gives an address the id of its finding. */
  idOf(address: string): string;
}

export const EMPTY_STATE: StackState = {
  plans: 0,
  tracks: [],
  environment: { versions: {}, triggers: {} },
  appliesReported: false,
};

export const findingsIn = ({ tracks }: StackState): Finding[] => tracks.flatMap(({ finding }) => finding ?? []);

/** The state after these runs. It leaves `start` as it is. */
export function replay(start: StackState, runs: readonly Run[], rules: Rules): StackState {
  const tracks = new Map(start.tracks.map((resource) => [resource.address, resource]));
  let state = start;
  for (const run of runs.filter(({ tracked }) => tracked)) {
    // In a stack whose findings come from streams, an empty one is the only way to say that all is well.
    const counts = countsAsEvidence(run) || (run.maybeRefreshOnly && state.streams === true && restsOnStreams(tracks));
    if (counts || run.applies.length > 0) followMoves(tracks, run);
    if (counts) takePlan(tracks, state, run, rules);
    takeApplies(tracks, run);
    state = {
      ...(counts ? afterPlan(state, run) : state),
      appliesReported: state.appliesReported || run.applies.length > 0,
      pulse: cadenceAfter(state.pulse, run, { counts, anyCounted: state.plans > 0 }),
    };
  }
  return { ...state, tracks: [...tracks.values()] };
}

const afterPlan = (state: StackState, { environment, serial, plan }: Run): StackState => ({
  ...state,
  plans: state.plans + 1,
  environment: mergeEnvironments([state.environment, environment]),
  serial,
  streams: plan.format === 'stream' || undefined,
});

function takeApplies(tracks: Tracks, run: Run): void {
  for (const apply of run.applies) {
    for (const change of run.plan.changes) {
      const resource = tracks.get(historyKeyOf(change));
      if (!resource) continue;
      const { address, streaks, finding } = resource;
      const outcome = apply.outcomeOf(change);
      if (outcome.status === 'not-reached') {
        if (apply.failed)
          tracks.set(address, { ...resource, streaks: streaks.map((one) => afterBlockedApply(one).streak) });
        continue;
      }
      const error = outcome.status === 'failed' ? outcome.error : undefined;
      const sightings = sightingsOf(change, run, 0);
      const applied = {
        attempt: { time: apply.time ?? 0, run: run.label.name, error },
        isUnforeseen: !countsAsEvidence(run) && run.plan.format !== 'stream',
        isWhole: change.action !== 'update',
      };
      const changes = {
        streaks: streaks.map((one) => afterApply(one, amended(applied, { sighting: sightings.get(one.key) })).streak),
        failures: failuresAfter(resource.failures, applied.attempt, apply !== run.applies[0]),
        finding: finding?.status === 'open' ? { ...finding, awaitingVerdict: error === undefined } : finding,
      };
      tracks.set(address, amended(resource, changes));
    }
  }
}

/** An apply that is tried again in the same run counts once. */
function failuresAfter(failures: readonly Attempt[] = [], attempt: Attempt, isRetry: boolean): Attempt[] | undefined {
  if (attempt.error === undefined) return undefined;
  const earlier = isRetry && failures.at(-1)?.run === attempt.run ? failures.slice(0, -1) : failures;
  return [...earlier, attempt].slice(-MOST_NAMED_RUNS);
}
