import pMap from 'p-map';
import { type Alert, changesLog, isEmpty, type News, newsFor, type StackView } from '../../history/news/news.js';
import { EMPTY_LOG, type NotificationLog } from '../../history/news/notification-log.js';
import { Audience } from '../../history/news/routes.js';
import { groupBy } from '../../util/group-by.js';
import type { Context } from '../context.js';
import type { Channel, ReportStore, Threads } from '../ports.js';
import type { LoadedStack } from '../stacks/load-stacks.js';
import { linkFindings } from './report-links.js';
import { type PendingNews, sendAndRecord } from './send-and-record.js';

/** Where the pages that alerts link are saved. */
export interface Reports {
  readonly store: ReportStore;
  /** Hears of a page that could not be saved. The alert matters more, and goes out without its link. */
  onFailure(error: Error): void;
}

/** A channel, with the name that the routes and the logs know it by. */
export interface Recipient {
  readonly name: string;
  readonly channel: Channel;
  readonly reports?: Reports;
}

export async function pendingNews(
  { repository, settings }: Context,
  stack: StackView,
  channel: string,
): Promise<PendingNews> {
  const logOf = async (name: string): Promise<NotificationLog> =>
    (await repository.notificationLog(name, channel).read())?.value ?? EMPTY_LOG;
  const told = await logOf(stack.name);
  const rivalLogs = await pMap(new Set(stack.elsewhere?.map((finding) => finding.stack)), logOf, { concurrency: 8 });
  const toldElsewhere = rivalLogs.flatMap(({ findings }) => findings);
  return { news: newsFor(new Audience(channel, settings.routes), stack, told, toldElsewhere), told };
}

/** Whether a notification job would send or record anything. */
export const hasPendingNews = async (context: Context, stack: StackView, channel: string): Promise<boolean> =>
  changesLog((await pendingNews(context, stack, channel)).news);

/**
 * Brings one channel up to date on one stack: it sends, then records.
 * @param choose leaves out of the news what is to be told later
 */
export async function notify(
  context: Context,
  stack: LoadedStack,
  { name, channel, reports }: Recipient,
  choose: (news: News) => News | Promise<News> = (all) => all,
): Promise<void> {
  const { news: all, told } = await pendingNews(context, stack, name);
  const news = await choose(all);
  if (!changesLog(news)) return;

  const audience = new Audience(name, context.settings.routes);
  const alert: Alert = {
    ...news,
    mentions: audience.mentionsFor(news.announcements, news.troubles.length > 0 ? [stack.name] : []),
    links: await withReports(reports, (store) => linkFindings(context, store, stack, news)),
  };
  await sendAndRecord(context, name, [{ news, told }], async () =>
    isEmpty(alert) ? undefined : channel.sendAlert(alert, threadsOf(alert, told)),
  );
}

export async function withReports<Links>(
  reports: Reports | undefined,
  save: (store: ReportStore) => Promise<Links>,
): Promise<Links | undefined> {
  try {
    return reports && (await save(reports.store));
  } catch (error) {
    reports?.onFailure(error as Error);
    return undefined;
  }
}

function threadsOf({ announcements, resolved, troubles, recovered }: Alert, told: NotificationLog): Threads {
  const touched = new Set([
    ...announcements.map(({ updates }) => updates?.thread),
    ...resolved.map(({ thread }) => thread),
  ]);
  const ending = new Set(resolved.flatMap(({ members }) => members.map(({ id }) => id)));
  const stillOpen = new Set(told.findings.filter(({ id }) => !ending.has(id)).map(({ thread }) => thread));
  // A message that this alert adds to is not settled, even if all that it first announced is gone.
  for (const { updates } of announcements) stillOpen.add(updates?.thread);
  const finished = groupBy(resolved, ({ members }) => [
    ...new Set(members.flatMap(({ thread }) => (thread === undefined || stillOpen.has(thread) ? [] : thread))),
  ]);
  return {
    replyTo: touched.size === 1 && troubles.length + recovered.length === 0 ? [...touched][0] : undefined,
    finished,
  };
}
