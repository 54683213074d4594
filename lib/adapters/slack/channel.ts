import { LogLevel, WebClient } from '@slack/web-api';
import { IncomingWebhook } from '@slack/webhook';
import type { Alert } from '../../history/news/news.js';
import type { WaveAlert } from '../../history/news/waves.js';
import type { WeeklyDigest } from '../../history/summaries/digest.js';
import { alertMessage, PROBE_MESSAGE, settledMessage } from '../../report/alert.js';
import { digestMessage } from '../../report/digest.js';
import { DELIVERY_ERRORS } from '../../report/errors/delivery.js';
import type { Detail, Message } from '../../report/message.js';
import { type SlackMessage, slackMessage } from '../../report/render/slack.js';
import { waveMessage } from '../../report/wave.js';
import { type Channel, DeliveryError, type Threads } from '../../service/ports.js';
import { fetchHeedingRateLimits, notFromSlack, TIMEOUT_MS, withSlackRetries } from './errors.js';

export interface SlackOptions {
  /** The webhook's URL or the bot's token. */
  secret(): Promise<string>;
  /** For a bot. */
  readonly channel?: string;
  readonly apiUrl?: string;
  readonly buttons?: boolean;
  readonly target?: Detail['target'];
}

/** By webhook, or as a bot, which can also reply to its messages and edit them. */
export class SlackChannel implements Channel {
  private readonly options: SlackOptions;

  constructor(options: SlackOptions) {
    this.options = options;
  }

  async sendAlert(alert: Alert, { replyTo, finished }: Threads): Promise<string | undefined> {
    // Edits come first: if the post then fails, doing them again does no harm.
    for (const [thread, resolved] of finished)
      await this.edit(
        thread,
        slackMessage((detail) => settledMessage(alert.stack, resolved, detail)),
      );
    const message = this.message((detail) => alertMessage(alert, detail), this.options.buttons);
    return this.post(message, replyTo, alert.announcements.length > 0);
  }

  async sendWaves(alert: WaveAlert): Promise<void> {
    await this.post(this.message((detail) => waveMessage(alert, detail)));
  }

  async sendDigest(digest: WeeklyDigest, reportUrl?: string): Promise<void> {
    await this.post(this.message((detail) => digestMessage(digest, detail, reportUrl)));
  }

  async sendProbe(): Promise<void> {
    await this.post(slackMessage(() => PROBE_MESSAGE));
  }

  private message(build: (detail: Detail) => Message, buttons?: boolean): SlackMessage {
    return slackMessage((detail) => build({ ...detail, target: this.options.target }), buttons);
  }

  private async post(message: SlackMessage, replyTo?: string, broadcast = false): Promise<string | undefined> {
    const { channel } = this.options;
    if (channel === undefined) {
      const url = (await this.options.secret()).trim();
      if (!/^https?:\/\/\S+$/.test(url)) throw new DeliveryError(DELIVERY_ERRORS.notAWebhook, { lasting: true });
      const answer = await withSlackRetries(() =>
        new IncomingWebhook(url, { timeout: TIMEOUT_MS, fetch: fetchHeedingRateLimits }).send(message),
      );
      if (answer.text.trim() !== 'ok') throw notFromSlack();
      return undefined;
    }
    const bot = await this.bot();
    const parent = this.parse(replyTo);
    const post = { ...message, channel, thread_ts: parent?.ts };
    const reply = parent && broadcast ? { ...post, thread_ts: parent.ts, reply_broadcast: true } : post;
    const posted = await withSlackRetries(() => bot.chat.postMessage(reply));
    if (!posted.ts) throw notFromSlack();
    return [channel, posted.channel, posted.ts].join(' ');
  }

  private async edit(thread: string, { text, blocks }: SlackMessage): Promise<void> {
    const target = this.parse(thread);
    if (!target) return;
    const bot = await this.bot();
    try {
      await withSlackRetries(() => bot.chat.update({ ...target, text, blocks }));
    } catch (error) {
      // A message that was deleted, or is too old to edit, must not hold back the all-clear.
      if (!(error instanceof DeliveryError && error.lasting)) throw error;
    }
  }

  /** Returns nothing for a message that was sent before this channel was pointed at another Slack channel. */
  private parse(thread: string | undefined): { channel: string; ts: string } | undefined {
    const [configured, channel, ts] = thread?.split(' ') ?? [];
    return configured === this.options.channel && channel && ts ? { channel, ts } : undefined;
  }

  private async bot(): Promise<WebClient> {
    return new WebClient((await this.options.secret()).trim(), {
      slackApiUrl: this.options.apiUrl,
      timeout: TIMEOUT_MS,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      logLevel: LogLevel.ERROR,
    });
  }
}
