import { mergeEnvironments } from '../../plan/model.js';
import { countsAsEvidence, type Run } from '../runs/run.js';
import { watchAfterApplies, watchAfterPlan } from './drift-memory.js';
import { followMoves } from './moves.js';
import { cadenceAfter } from './stack-health.js';
import type { FindingRules, StackState } from './stack-state.js';
import { takeApplies, takeFailures } from './take-applies.js';
import { restsOnStreams, takePlan } from './take-plan.js';
import { refreshedDriftIn, takeRefresh } from './take-refresh.js';

/** The state after these runs. It leaves `start` as it is. */
export function replay(start: StackState, runs: readonly Run[], rules: FindingRules): StackState {
  const tracks = new Map(start.tracks.map((resource) => [resource.address, resource]));
  let state = start;
  for (const run of runs) {
    if (!run.tracked) {
      takeFailures(tracks, state, run, rules);
      continue;
    }
    // In a stack whose findings come from streams, an empty one is the only way to say that all is well.
    const counts = countsAsEvidence(run) || (run.maybeRefreshOnly && state.streams === true && restsOnStreams(tracks));
    if (counts || run.applies.length > 0) followMoves(tracks, run);
    if (counts) takePlan(tracks, state, run, rules);
    let drift = state.drift ?? {};
    if (counts) drift = watchAfterPlan(drift, run, tracks);
    else if (run.mode === 'refresh-only') drift = takeRefresh(tracks, state, run, rules);
    takeApplies(tracks, state, run);
    // Refresh-only plans may be all that a stack sends. But if its ordinary plans stop, its other findings cannot end.
    const isWatched = counts || (state.plans === 0 && refreshedDriftIn(run) !== undefined);
    state = {
      ...(counts ? afterPlan(state, run) : state),
      appliesReported: state.appliesReported || run.applies.length > 0,
      pulse: cadenceAfter(state.pulse, run, { counts: isWatched, anyCounted: state.plans > 0 }),
      drift: watchAfterApplies(drift, run),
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
