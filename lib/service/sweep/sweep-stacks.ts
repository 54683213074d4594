import pMap from 'p-map';
import { misplacedFolders, type RunCadence, troublesOf } from '../../history/findings/stack-health.js';
import { Audience } from '../../history/news/routes.js';
import { type FleetSummary, mergeSummaries, summaryOf } from '../../history/summaries/fleet-summary.js';
import { LOG } from '../../report/log.js';
import { DAY } from '../../util/time.js';
import type { Context } from '../context.js';
import { hasPendingNews } from '../notify/notify.js';
import { isReporting, type LoadedStack, stackFrom } from '../stacks/load-stacks.js';
import type { SweepTargets } from './jobs.js';

const STACKS_AT_ONCE = 8;

/** Queues the news of each stack, and returns their summary for each channel in `digestFor`. No stack is kept. */
export async function sweepStacks(
  service: Context,
  targets: SweepTargets,
  names: readonly string[],
  digestFor: readonly string[],
): Promise<Map<string, FleetSummary>> {
  // A view that is seconds old does no harm: a job only asks for another look, and each write has its condition.
  const repository = service.repository.snapshot();
  await repository.readAhead(names.map((name) => repository.history(name)));
  const context = { ...service, repository };
  const { routes, ignore } = context.settings;
  const parts = digestFor.map((channel) => ({
    channel,
    audience: new Audience(channel, routes),
    summaries: [] as FleetSummary[],
  }));
  const cadences: { name: string; cadence?: RunCadence }[] = [];
  const unreadable: string[] = [];

  async function visit(name: string): Promise<void> {
    const stack = await sweepStack(context, targets, name, digestFor.length > 0);
    if (!stack || !isReporting(stack)) return;
    cadences.push({ name, cadence: stack.cadence });
    for (const { audience, summaries } of parts) summaries.push(summaryOf(stack, audience, ignore, context.now()));
  }
  await pMap(
    names,
    // A second try tells a passing fault from a stack that cannot be read.
    (name) =>
      visit(name)
        .catch(() => visit(name))
        .catch((error: unknown) => {
          unreadable.push(name);
          targets.onUnreadable(name, error);
        }),
    { concurrency: STACKS_AT_ONCE },
  );
  if (names.length > 1 && unreadable.length === names.length) throw new Error(LOG.pageUnreadable);

  return new Map(
    parts.map(({ channel, audience, summaries }) => [
      channel,
      {
        ...mergeSummaries(summaries),
        misplaced: misplacedFolders(cadences.filter(({ name }) => audience.watches(name))),
        unreadable: unreadable.filter((name) => audience.watches(name)).sort(),
      },
    ]),
  );
}

/** Returns the stack if it had to be loaded. One with nothing open and nothing left to tell costs a single read. */
async function sweepStack(
  context: Context,
  { channels, outbox }: SweepTargets,
  name: string,
  isNeeded: boolean,
): Promise<LoadedStack | undefined> {
  const { repository } = context;
  const history = repository.history(name);
  const stored = await history.read();
  if (!stored) return undefined;
  const { eventful } = stored.value;
  const mayHaveNews = eventful || troublesOf(stored.value, context.now()).length > 0;
  if (mayHaveNews) {
    const logs = [...channels.keys()].map((channel) => repository.notificationLog(name, channel));
    await repository.readAhead([repository.snoozes(name), ...logs]);
  }
  const stack = mayHaveNews || isNeeded ? await stackFrom(context, name, stored.value) : undefined;
  if (!stack || !mayHaveNews) return stack;

  const waiting: string[] = [];
  for (const channel of channels.keys()) if (await hasPendingNews(context, stack, channel)) waiting.push(channel);
  // Silence is found here, not in an upload: the stack must be looked at again when it speaks.
  if (waiting.length > 0 && !eventful && !(await history.updateIfPresent((record) => ({ ...record, eventful: true }))))
    return undefined;
  for (const channel of waiting) await outbox.enqueue({ stack: name, channel });
  // On condition of the revision that was judged: a run that came meanwhile may have news.
  if (eventful && waiting.length === 0 && isSettled(stack, context.now()))
    await history.write({ ...stored.value, eventful: false }, stored.revision);
  return stack;
}

/** A day lets an alert that is on its way be recorded, and then be followed by its all-clear. */
const isSettled = ({ findings, elsewhere = [], troubles }: LoadedStack, now: number): boolean =>
  troubles.length === 0 &&
  [...findings, ...elsewhere].every(
    ({ status, timeline, rivalHasDiff }) =>
      status === 'resolved' && !rivalHasDiff && (timeline.at(-1)?.run.at ?? 0) < now - DAY,
  );
