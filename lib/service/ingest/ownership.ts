import pMap from 'p-map';
import type { History } from '../../history/findings/window.js';
import { ownershipKeysIn } from '../../history/news/rivals.js';
import { DAY } from '../../util/time.js';
import type { Context } from '../context.js';
import type { StackRecord } from '../repository.js';

/** A key lasts through a long pause between plans, and goes some weeks after its finding. */
const LIFETIME = 60 * DAY;
const RENEWAL = 14 * DAY;

/**
 * Lists the stack under the ownership keys of its findings, where rivals in other stacks look for it. This comes
 * before the findings are written, so that none is ever without its keys. Returns when they were last all written.
 */
export async function publishOwnership(
  context: Context,
  stack: string,
  before: StackRecord | undefined,
  after: History,
): Promise<number | undefined> {
  const now = context.now();
  const [earlier, keys] = [before ? ownershipKeysIn(before.present) : [], ownershipKeysIn(after.present)];
  const isDue = now - (before?.claimsRenewed ?? 0) > RENEWAL;
  const due = isDue ? new Set([...earlier, ...keys]) : keys.filter((key) => !earlier.includes(key));
  await pMap(due, (key) => context.repository.ownership(key, stack).update(() => stack, now + LIFETIME), {
    concurrency: 8,
  });
  if (keys.length === 0) return undefined;
  return isDue ? now : before?.claimsRenewed;
}
