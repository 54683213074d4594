import { IncomingWebhook } from '@slack/webhook';
import type { Span } from '../../report/message.js';
import { slackMessage } from '../../report/render/slack.js';
import { NOT_SNOOZED_TITLE, snoozedTitle, snoozeReason } from '../../report/snoozed.js';
import type { Context } from '../../service/context.js';
import { RequestError } from '../../service/errors.js';
import { snooze } from '../../service/stacks/triage.js';
import { DAY } from '../../util/time.js';
import { TIMEOUT_MS } from './errors.js';
import type { Press } from './press.js';

/** Carries out a press that Slack has had its acknowledgement for, and tells the channel how it went. */
export async function handlePress(context: Context, press: Press): Promise<void> {
  const title = await outcomeOf(context, press);
  const reply = { ...slackMessage(() => ({ title, cards: [] })), response_type: 'in_channel', replace_original: false };
  // The snooze stands whether or not its confirmation gets through.
  await new IncomingWebhook(press.responseUrl, { timeout: TIMEOUT_MS }).send(reply).catch(() => undefined);
}

async function outcomeOf(context: Context, { finding, days, by }: Press): Promise<Span[]> {
  try {
    return snoozedTitle(await snooze(context, finding, days * DAY, snoozeReason(by), by), by);
  } catch (error) {
    if (error instanceof RequestError) return NOT_SNOOZED_TITLE;
    throw error;
  }
}
