import pMap from 'p-map';
import { isEmpty, type News } from '../../history/news/news.js';
import { Audience } from '../../history/news/routes.js';
import {
  MOST_STACKS_TOLD_SINGLY,
  splitByWaves,
  waveAlertOf,
  waveKeysIn,
  wavesAmong,
} from '../../history/news/waves.js';
import { day } from '../../report/words.js';
import { DAY } from '../../util/time.js';
import type { Context } from '../context.js';
import type { Outbox } from '../ports.js';
import { loadStack } from '../stacks/load-stacks.js';
import { pendingNews, type Recipient, withReports } from './notify.js';
import { linkWave } from './report-links.js';
import { type PendingNews, STACKS_AT_ONCE, sendAndRecord } from './send-and-record.js';

/** Bounds the requests for a stack with hundreds of causes. It gets a message of its own in any case. */
const MOST_KEYS_COUNTED = 20;
/** Keeps one job within the function's time and memory. */
const MOST_STACKS_IN_A_JOB = 2500;

/** Returns the news to tell now. What may be part of a wave stays untold, and the stack is marked for `tellHeld`. */
export async function holdWaves(context: Context, channel: string, news: News): Promise<News> {
  const waves = new Set<string>();
  for (const { key, isExpected } of waveKeysIn(news).slice(0, MOST_KEYS_COUNTED))
    if (isExpected || (await placeToday(context, channel, key, news.stack)) > MOST_STACKS_TOLD_SINGLY) waves.add(key);
  if (waves.size > 0) await context.repository.held(channel, news.stack).write(news.stack, 0, context.now() + 2 * DAY);
  return splitByWaves(news, waves).rest;
}

/** 1 for the first stack with this news today, and infinity past those that are told singly. A retry keeps its place. */
async function placeToday(context: Context, channel: string, key: string, stack: string): Promise<number> {
  const now = context.now();
  const document = context.repository.firstStacks(channel, key, day(now));
  const isSettled = (stacks: readonly string[]): boolean =>
    stacks.includes(stack) || stacks.length >= MOST_STACKS_TOLD_SINGLY;
  // Thousands of stacks may ask at once, and only the first few have anything to write.
  let stacks = (await document.read())?.value ?? [];
  if (!isSettled(stacks))
    stacks = await document.update((latest = []) => (isSettled(latest) ? latest : [...latest, stack]), now + 2 * DAY);
  return stacks.includes(stack) ? stacks.indexOf(stack) + 1 : Number.POSITIVE_INFINITY;
}

/** Sends one message for all that many of these stacks share, then records it. Returns what is left of each one's news. */
export async function tellWaves(
  context: Context,
  { name, channel, reports }: Recipient,
  pending: readonly PendingNews[],
): Promise<News[]> {
  const allNews = pending.map(({ news }) => news);
  const waves = wavesAmong(allNews);
  const split = pending.map(({ news, told }) => ({ ...splitByWaves(news, waves), told }));
  const inWaves = split.map(({ inWaves: news, told }) => ({ news, told })).filter(({ news }) => !isEmpty(news));
  if (inWaves.length === 0 || !channel.sendWaves) return allNews;

  const shared = inWaves.map(({ news }) => news);
  const alert = waveAlertOf(shared);
  const troubled = alert.troubles.flat().map(({ stack }) => stack);
  const mentions = new Audience(name, context.settings.routes).mentionsFor(alert.announcements.flat(), troubled);
  const link = await withReports(reports, (store) => linkWave(context, store, shared));
  await sendAndRecord(
    context,
    name,
    inWaves,
    async () => void (await channel.sendWaves?.({ ...alert, mentions, link })),
  );
  return split.map(({ rest }) => rest);
}

/** Tells what `holdWaves` has held back: as one message where it has become a wave, and else stack by stack. */
export async function tellHeld(context: Context, recipient: Recipient, outbox: Outbox): Promise<void> {
  const channel = recipient.name;
  const held = await context.repository.heldStacks(channel);
  const names = held.slice(0, MOST_STACKS_IN_A_JOB);
  const newsOf = async (name: string): Promise<PendingNews[]> => {
    const stack = await loadStack(context, name);
    return stack ? [await pendingNews(context, stack, channel)] : [];
  };
  const rest = await tellWaves(context, recipient, (await pMap(names, newsOf, { concurrency: STACKS_AT_ONCE })).flat());

  // Through the queue, which keeps two jobs for one stack and channel from running at once.
  for (const { stack } of rest.filter((news) => !isEmpty(news))) await outbox.enqueue({ stack, channel, singly: true });
  await pMap(names, (name) => context.repository.held(channel, name).delete(), { concurrency: STACKS_AT_ONCE });
  if (held.length > names.length) await outbox.enqueue({ channel, gathered: true });
}
