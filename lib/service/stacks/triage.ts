import { ownershipKeysIn } from '../../history/news/rivals.js';
import { snoozesFor } from '../../history/news/snoozes.js';
import type { FindingView } from '../../history/news/view-model.js';
import type { Context } from '../context.js';
import { requestError } from '../errors.js';
import { mayHold } from '../finding-ids.js';
import { type LoadedStack, loadStack } from './load-stacks.js';

export async function locate(context: Context, id: string): Promise<{ stack: LoadedStack; finding: FindingView }> {
  const [stacks, idNames] = await Promise.all([context.repository.stacks(), context.repository.idNames()]);
  const renamed = idNames.filter(({ idName }) => mayHold(idName, id)).map(({ stack }) => stack);
  for (const name of [...renamed, ...stacks.filter((stack) => mayHold(stack, id))]) {
    const stack = await loadStack(context, name);
    const finding = stack?.findings.find((one) => one.id === id);
    if (stack && finding) return { stack, finding };
  }
  throw requestError({ kind: 'no-finding', id });
}

/** A duration of 0 ends a snooze. */
export async function snooze(
  context: Context,
  id: string,
  duration: number,
  reason: string,
  by?: string,
): Promise<FindingView> {
  const { stack, finding } = await locate(context, id);
  if (finding.status !== 'open' && duration > 0) throw requestError({ kind: 'nothing-to-snooze', id });
  const now = context.now();
  const made = snoozesFor(finding, stack.findings, { until: now + duration, reason, by });
  // Ending a follower's snooze means ending its root's, which is the one that it has.
  const group = stack.findings.filter((member) => member.group === finding.group);
  const ended = new Set(duration === 0 ? group.map((member) => member.id) : []);
  await context.repository.snoozes(stack.name).update((snoozes = {}) => {
    const all = [...Object.entries(snoozes), ...made];
    return Object.fromEntries(all.filter(([member, { until }]) => until > now && !ended.has(member)));
  });
  return { ...finding, snooze: duration > 0 ? made.get(id) : undefined };
}

/** For a retired stack: its runs, findings and snoozes go, and no all-clear is sent. */
export async function forget({ repository }: Context, stack: string): Promise<void> {
  if (!(await repository.listing(stack).read())) throw requestError({ kind: 'no-stack', stack });
  const record = (await repository.history(stack).read())?.value;
  for (const key of record ? ownershipKeysIn(record.present) : []) await repository.ownership(key, stack).delete();
  await repository.erase(stack);
  for (const one of await repository.idNames()) if (one.stack === stack) await repository.idName(one.idName).delete();
}
