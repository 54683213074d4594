import { MOST_LEFT_ALONE } from '../../plan/left-alone.js';
import type { Run, StoredChange } from '../runs/run.js';
import type { DriftMemory } from './drift-memory.js';
import { driftedAfter, foundIn, groupDeletions } from './drifted.js';
import { openFinding, resolvedFinding, type Tracks } from './resource-history.js';
import type { FindingRules, StackState } from './stack-state.js';
import { factsOf } from './take-plan.js';

/** What a refresh-only plan found changed by hand. Undefined for any other plan, and for one whose values are not known. */
export function refreshedDriftIn({ mode, plan }: Run): readonly StoredChange[] | undefined {
  if (mode !== 'refresh-only' || plan.format === 'stream') return undefined;
  // Only its metadata tells a refresh-only plan of an empty stack from an ordinary one.
  return plan.drift ?? (plan.mode === 'complete' && plan.changes.length === 0 ? [] : undefined);
}

/** A refresh-only plan opens drifted findings and ends its own. It does not look at the code, so it ends no other. */
export function takeRefresh(tracks: Tracks, state: StackState, run: Run, rules: FindingRules): DriftMemory {
  const drift = refreshedDriftIn(run);
  if (!drift) return { ...state.drift, isUndated: true };
  const facts = factsOf(tracks, state, run, rules);
  const changes = new Map(drift.map((change) => [change.address, change]));
  for (const address of new Set([...tracks.keys(), ...changes.keys()])) {
    const resource = tracks.get(address) ?? { address, streaks: [] };
    const change = changes.get(address);
    const open = resource.finding?.status === 'open' ? resource.finding : undefined;
    const others = open?.stuck.filter((one) => !one.drift?.isOfRefresh) ?? [];
    const found = change ? driftedAfter(resource, change, { run, state, since: facts.since }) : [];
    if (change && found.length > 0) {
      const finding = openFinding(resource, others.length > 0 && open ? open : change, [...others, ...found], facts);
      tracks.set(address, { ...resource, finding });
    } else if (open && others.length < open.stuck.length) {
      const finding =
        others.length > 0 ? openFinding(resource, open, others, facts) : resolvedFinding(open, 'gone', facts);
      tracks.set(address, { ...resource, finding });
    }
  }
  groupDeletions(tracks, drift);
  const found = drift.flatMap(foundIn).slice(0, MOST_LEFT_ALONE);
  const isSameCode = run.label.commit === state.drift?.commit;
  return {
    ...state.drift,
    found,
    commit: run.label.commit,
    isUndated: undefined,
    isAtRest: isSameCode ? state.drift?.isAtRest : undefined,
  };
}
