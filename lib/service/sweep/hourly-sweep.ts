import pMap from 'p-map';
import { DAY } from '../../util/time.js';
import type { Context } from '../context.js';
import type { PageJob, SweepJob, SweepTargets } from './jobs.js';
import { latestDue } from './schedule.js';
import { sweepStacks } from './sweep-stacks.js';
import { loadSummary, sendDigest, storeSummary } from './weekly-digest.js';

export const STACKS_ON_A_PAGE = 200;

export interface SweepResult {
  readonly digestsSent: readonly string[];
  /** Channels whose digest is on its way through the queue. */
  readonly digestsQueued: readonly string[];
  readonly failures: readonly { readonly channel: string; readonly error: unknown }[];
}

/**
 * Runs every hour. It finds the news that no upload brings (a silent stack, a snooze or rule that has ended, an alert
 * that a broken channel never took), and sends each digest that is due. A fleet of more than a page goes through the queue.
 */
export async function hourlySweep(
  context: Context,
  targets: SweepTargets,
  pageSize = STACKS_ON_A_PAGE,
): Promise<SweepResult> {
  const { repository, settings } = context;
  const sweep = context.now();
  const { week } = latestDue(settings.digest, sweep);
  const digestFor: string[] = [];
  for (const [channel, { sendWaves }] of targets.channels) {
    if (sendWaves) await targets.outbox.enqueue({ channel, gathered: true });
    if (!(await repository.digestSent(channel, week).read())) digestFor.push(channel);
  }

  const stacks = await repository.stacks();
  const pages = Math.ceil(stacks.length / pageSize);
  const jobs = Array.from({ length: pages }, (_, page) => ({
    sweep,
    page,
    pages,
    digestFor,
    stacks: stacks.slice(page * pageSize, (page + 1) * pageSize),
  }));
  if (pages > 1) await pMap(jobs, (job) => targets.enqueue(job, `page ${job.page}`), { concurrency: 8 });
  const result = pages > 1 ? { digestsSent: [], failures: [] } : await sweepAtOnce(context, targets, stacks, digestFor);
  await repository.lastSweep().update(() => sweep);
  return { ...result, digestsQueued: pages > 1 ? digestFor : [] };
}

async function sweepAtOnce(
  context: Context,
  targets: SweepTargets,
  stacks: readonly string[],
  digestFor: readonly string[],
): Promise<Omit<SweepResult, 'digestsQueued'>> {
  const digestsSent: string[] = [];
  const failures: SweepResult['failures'][number][] = [];
  await pMap(await sweepStacks(context, targets, stacks, digestFor), async ([channel, summary]) => {
    try {
      if (await sendDigest(context, targets, channel, summary)) digestsSent.push(channel);
    } catch (error) {
      failures.push({ channel, error });
    }
  });
  return { digestsSent, failures };
}

export async function runSweepJob(service: Context, targets: SweepTargets, job: SweepJob): Promise<void> {
  // After a day its summaries are near their expiry, and a later sweep has long done the work.
  if (service.now() - job.sweep > DAY) return;
  // By the sweep's own clock, all pages count the same week.
  const context = { ...service, now: () => job.sweep };
  if ('stacks' in job) await sweepPage(context, targets, job);
  else await sendDigest(context, targets, job.channel, await loadSummary(context, job));
}

async function sweepPage(context: Context, targets: SweepTargets, job: PageJob): Promise<void> {
  const { sweep, page, pages, stacks, digestFor } = job;
  const summaries = await sweepStacks(context, targets, stacks, digestFor);
  if (digestFor.length === 0) return;
  for (const [channel, summary] of summaries) await storeSummary(context, job, channel, summary);
  const done = await context.repository
    .sweepPart<number[]>(sweep, 'done')
    .update((before = []) => [...new Set([...before, page])], sweep + 2 * DAY);
  if (done.length < pages) return;
  // One subject for all sweeps, so that two jobs for one channel never both find its digest unsent.
  for (const channel of digestFor) await targets.enqueue({ sweep, pages, channel }, `digest ${channel}`);
}
