import pMap from 'p-map';
import { logAfterSending, type News, unconfirmedBy } from '../../history/news/news.js';
import { EMPTY_LOG, type NotificationLog, type NotifiedFinding } from '../../history/news/notification-log.js';
import type { Context } from '../context.js';
import { DeliveryError } from '../ports.js';

export const STACKS_AT_ONCE = 32;

/** One stack's news, and the log that it was worked out from. */
export interface PendingNews {
  readonly news: News;
  readonly told: NotificationLog;
}

/**
 * Sends one message, and then records it as told. What it says is noted as unconfirmed first. Otherwise a crash between
 * the two could leave the channel's last word false: an alert whose diff ends before the retry, or an all-clear whose
 * diff comes back.
 *
 * @param send gives the message's thread, if it has one
 */
export async function sendAndRecord(
  { repository }: Context,
  channel: string,
  stacks: readonly PendingNews[],
  send: () => Promise<string | undefined>,
): Promise<void> {
  const noted = stacks.map(({ news, told }) => ({ news, told, entries: unconfirmedBy(told, news) }));
  type Noted = (typeof noted)[number];
  const updateLogs = (some: Noted[], update: (log: NotificationLog, one: Noted) => NotificationLog): Promise<unknown> =>
    pMap(
      some,
      (one) => repository.notificationLog(one.news.stack, channel).update((log = EMPTY_LOG) => update(log, one)),
      {
        concurrency: STACKS_AT_ONCE,
      },
    );

  const withEntries = noted.filter(({ entries }) => entries.length > 0);
  await updateLogs(withEntries, (log, { entries }) => withFindings(log, entries));
  const thread = await send().catch(async (error) => {
    // A channel that is down for a day must not then hear the end of all that it never heard of.
    if (error instanceof DeliveryError) await updateLogs(withEntries, (log, { told }) => withoutAlerts(log, told));
    throw error;
  });
  await updateLogs(noted, (log, { news }) => logAfterSending(log, news, thread));
}

const withFindings = (log: NotificationLog, entries: readonly NotifiedFinding[]): NotificationLog => ({
  ...log,
  findings: [...new Map([...log.findings, ...entries].map((entry) => [entry.id, entry])).values()],
});

/** Takes back the unconfirmed entries that `before` had no entry for. */
function withoutAlerts(log: NotificationLog, before: NotificationLog): NotificationLog {
  const known = new Set(before.findings.map(({ id }) => id));
  return { ...log, findings: log.findings.filter(({ id, unconfirmed }) => !unconfirmed || known.has(id)) };
}
