import type { RunFile, StoredChange } from '../../history/runs/run.js';
import { shareWith } from '../../util/share.js';

/**
 * The same files, in a fraction of the memory. A stuck resource has the same change in plan after plan, and one copy of
 * it serves them all: that of `arrivals` if they have it, since these stay in memory anyway.
 */
export function withSharedChanges(stored: readonly RunFile[], arrivals: readonly RunFile[]): RunFile[] {
  const known = new Map(arrivals.flatMap(({ plan }) => plan?.changes ?? []).map((change) => [change.address, change]));
  const shared = (change: StoredChange): StoredChange => {
    const copy = shareWith(change, known.get(change.address));
    known.set(change.address, copy);
    return copy;
  };
  return stored.map((file) =>
    file.plan ? { ...file, plan: { ...file.plan, changes: file.plan.changes.map(shared) } } : file,
  );
}
