import type { Context } from '../context.js';
import { replayStack } from '../ingest/ingest.js';
import { type LoadedStack, loadFleet } from '../stacks/load-stacks.js';

/** Loads every stack. A stale one is judged again first, with no new file. */
export async function loadRecoveredFleet(context: Context, silence: boolean): Promise<LoadedStack[]> {
  const fleet = await loadFleet(context, silence);
  const stale = fleet.filter(({ record }) => record.stale);
  for (const { name } of stale) await replayStack(context, name);
  return stale.length > 0 ? loadFleet(context, silence) : fleet;
}
