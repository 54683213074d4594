import type { Context } from '../service/context.js';
import { notifyAll } from '../service/notify/notify-all.js';
import type { Channel } from '../service/ports.js';
import { loadRecoveredFleet } from '../service/scan/recover.js';
import type { LoadedStack } from '../service/stacks/load-stacks.js';
import { localReports } from './local.js';
import { EXIT, remark } from './output.js';

/** After runs were taken in: tells each channel what it has not heard, and returns all stacks. */
export async function notifyLocally(
  context: Context,
  channels: ReadonlyMap<string, Channel>,
  { state, watch }: { readonly state?: string; readonly watch?: boolean },
): Promise<LoadedStack[]> {
  const fleet = await loadRecoveredFleet(context, Boolean(watch));
  for (const { channel, error } of await notifyAll(context, fleet, channels, localReports(context.settings, state))) {
    remark(
      `Not sent to ${channel}: ${error.message}. ${state || watch ? 'It will be tried again.' : 'With --state, the next scan would send it.'}`,
    );
    if (!state && !watch) process.exitCode = EXIT.failed;
  }
  return fleet;
}
