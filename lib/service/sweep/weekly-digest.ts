import pMap from 'p-map';
import { groupsOf, membersOf } from '../../history/news/finding-groups.js';
import { Audience } from '../../history/news/routes.js';
import { digestOf, type WeeklyDigest } from '../../history/summaries/digest.js';
import { digestFrom, type FleetSummary, mergeSummaries, stacksToShow } from '../../history/summaries/fleet-summary.js';
import { htmlReport } from '../../report/html/report.js';
import { LOG } from '../../report/log.js';
import { DAY, WEEK } from '../../util/time.js';
import type { Context } from '../context.js';
import { publishReport } from '../notify/report-links.js';
import { isReporting, type LoadedStack, loadGrid, loadStack } from '../stacks/load-stacks.js';
import type { DigestJob, PageJob, SweepTargets } from './jobs.js';
import { latestDue } from './schedule.js';

const AT_ONCE = 16;

export const digestFor = ({ settings, now }: Context, fleet: readonly LoadedStack[], channel: string): WeeklyDigest =>
  digestOf(fleet.filter(isReporting), new Audience(channel, settings.routes), settings.ignore, now());

/** @param target the flags that lead a command to these findings, such as ` --state DIR` */
export const reportFor = (
  context: Context,
  fleet: readonly LoadedStack[],
  channel: string,
  target = '',
): Promise<string> => reportOf(context, digestFor(context, fleet, channel), fleet, channel, target);

/** It lists only what the channel's routes take, so that it agrees with the digest's figures. */
async function reportOf(
  context: Context,
  digest: WeeklyDigest,
  fleet: readonly LoadedStack[],
  channel: string,
  target = '',
): Promise<string> {
  const audience = new Audience(channel, context.settings.routes);
  const reported = async (stack: LoadedStack): Promise<Parameters<typeof htmlReport>[1][number]> => {
    const groups = groupsOf([...stack.findings, ...(stack.elsewhere ?? [])]).filter((group) => audience.wants(group));
    const routed = new Set(groups.flatMap((group) => [...membersOf(group), ...group.followers]));
    const findings = stack.findings.filter((finding) => routed.has(finding));
    return { ...stack, findings, grid: await loadGrid(context, { ...stack, findings }) };
  };
  const watched = fleet.filter((stack) => isReporting(stack) && audience.watches(stack.name));
  return htmlReport(digest, await pMap(watched, reported, { concurrency: AT_ONCE }), target);
}

export async function storeSummary(
  { repository }: Context,
  { sweep, page }: PageJob,
  channel: string,
  summary: FleetSummary,
): Promise<void> {
  await repository.sweepPart(sweep, `${page}#${channel}`).write(summary, 0, sweep + 2 * DAY);
}

/** Adds up the summaries of all pages, a few at a time. */
export async function loadSummary(
  { repository }: Context,
  { sweep, pages, channel }: DigestJob,
): Promise<FleetSummary> {
  const read = async (page: number): Promise<FleetSummary> => {
    const stored = await repository.sweepPart<FleetSummary>(sweep, `${page}#${channel}`).read();
    if (!stored) throw new Error(LOG.summaryMissing(page));
    return stored.value;
  };
  let sum = mergeSummaries([]);
  for (let first = 0; first < pages; first += AT_ONCE) {
    const batch = Array.from({ length: Math.min(AT_ONCE, pages - first) }, (_, at) => read(first + at));
    sum = mergeSummaries([sum, ...(await Promise.all(batch))]);
  }
  return sum;
}

/** Sends a channel this week's digest, unless it has had it. Returns whether it was sent now. */
export async function sendDigest(
  context: Context,
  { channels, reportStore }: SweepTargets,
  name: string,
  summary: FleetSummary,
): Promise<boolean> {
  const { repository, settings, now } = context;
  const { week, at } = latestDue(settings.digest, now());
  const [channel, sent] = [channels.get(name), repository.digestSent(name, week)];
  if (!channel || (await sent.read())) return false;

  // A new deployment, or a route with no stacks, has no week to look back on.
  const hasPast = (summary.firstAt ?? at) < at || summary.unreadable.length > 0;
  if (hasPast) {
    const loaded = await pMap(stacksToShow(summary), (stack) => loadStack(context, stack), { concurrency: AT_ONCE });
    const shown = loaded.filter((stack) => stack !== undefined);
    const digest = digestFrom(summary, shown, new Audience(name, settings.routes), settings.ignore, now());
    const html = await reportOf(context, digest, shown, name);
    await channel.sendDigest(digest, await publishReport(context, reportStore, `${week}/${name}.html`, html));
  }
  await sent.write(now(), 0, now() + 4 * WEEK);
  return hasPast;
}
