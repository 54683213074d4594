import pMap from 'p-map';
import type { Context } from '../context.js';
import { type Channel, DeliveryError } from '../ports.js';
import type { LoadedStack } from '../stacks/load-stacks.js';
import { notify, pendingNews, type Recipient, type Reports } from './notify.js';
import { tellWaves } from './waves.js';

/** For `scan`, which has no queue. A channel that fails gets no more in this pass, and holds up no other. */
export async function notifyAll(
  context: Context,
  stacks: readonly LoadedStack[],
  channels: ReadonlyMap<string, Channel>,
  reports?: Reports,
): Promise<{ channel: string; error: DeliveryError }[]> {
  const failures = await pMap(channels, async ([name, channel]) => {
    try {
      await notifyOfEach(context, stacks, { name, channel, reports });
      return [];
    } catch (error) {
      if (error instanceof DeliveryError) return [{ channel: name, error }];
      throw error;
    }
  });
  return failures.flat();
}

async function notifyOfEach(context: Context, stacks: readonly LoadedStack[], recipient: Recipient): Promise<void> {
  if (recipient.channel.sendWaves) {
    const pending = await pMap(stacks, (stack) => pendingNews(context, stack, recipient.name), { concurrency: 16 });
    await tellWaves(context, recipient, pending);
  }
  for (const stack of stacks) await notify(context, stack, recipient);
}
