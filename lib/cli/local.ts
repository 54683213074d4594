import { join } from 'node:path';
import { openEmbeddedStore } from '../adapters/dynamodb/embedded-store.js';
import { openStateFolder, type Role } from '../adapters/dynamodb/state-folder.js';
import { folderReportStore } from '../adapters/files/report-folder.js';
import { SlackChannel } from '../adapters/slack/channel.js';
import { isEmpty } from '../history/news/news.js';
import type { KeyedHash } from '../identity/keyed-hash.js';
import { finishUpgrade } from '../migration/finish-upgrade.js';
import { alertMessage, countedTitle, PROBE_MESSAGE } from '../report/alert.js';
import { targetFlags } from '../report/commands.js';
import { digestMessage } from '../report/digest.js';
import { type Context, keyedHashWith } from '../service/context.js';
import { RequestError } from '../service/errors.js';
import type { Reports } from '../service/notify/notify.js';
import type { Channel, ReportStore } from '../service/ports.js';
import { Repository } from '../service/repository.js';
import type { Settings } from '../settings/input.js';
import { knowledgeWith } from '../settings/knowledge/files.js';
import { print, remark } from './output.js';

export const ON_A_TERMINAL = { cards: 20, items: 20 } as const;

const reportsIn = (state: string): ReportStore => folderReportStore(join(state, 'reports'));

export async function withLocalService(
  state: string | undefined,
  role: Role,
  settings: Settings,
  work: (context: Context, keyedHash: KeyedHash) => Promise<void>,
): Promise<void> {
  const knowledge = knowledgeWith(settings.knowledge);
  const onLongWait = (): void => remark(`Waiting for another driftwatch to finish with ${state}.`);
  const { store, key, close } = await (state === undefined
    ? openEmbeddedStore()
    : openStateFolder(state, role, { onLongWait }));
  try {
    const context = { repository: new Repository(store), settings, knowledge, now: Date.now };
    if (state !== undefined && role !== 'guest') {
      const onFailure = (error: unknown): void =>
        remark(`A stack is still stored as before the upgrade: ${(error as Error).message}`);
      await finishUpgrade(context, { store, reports: reportsIn(state), hasTime: () => true, onFailure });
    }
    await work(context, keyedHashWith(key));
  } finally {
    await close();
  }
}

/** Without a state, nothing is kept that a command could look up. */
const targetOf = (state: string | undefined): string | false => state !== undefined && targetFlags({ state });

export function localChannels(state: string | undefined): Map<string, Channel> {
  const target = targetOf(state);
  const {
    DRIFTWATCH_SLACK_WEBHOOK_URL: webhook,
    DRIFTWATCH_SLACK_BOT_TOKEN: token,
    DRIFTWATCH_SLACK_CHANNEL: channel,
    DRIFTWATCH_SLACK_API_URL: apiUrl,
  } = process.env;
  if (token && channel)
    return new Map([['slack', new SlackChannel({ secret: async () => token, channel, apiUrl, target })]]);
  if (webhook) return new Map([['slack', new SlackChannel({ secret: async () => webhook, target })]]);
  if (token) throw new RequestError('A Slack bot needs a channel to post in. Set DRIFTWATCH_SLACK_CHANNEL to its ID.');
  if (channel) throw new RequestError('DRIFTWATCH_SLACK_CHANNEL needs a token. Set DRIFTWATCH_SLACK_BOT_TOKEN.');
  return new Map();
}

/** `scan` links its alerts only where `reportUrl` says that the state folder's `reports/` is served. */
export function localReports({ reportUrl }: Settings, state: string | undefined): Reports | undefined {
  if (reportUrl === undefined || state === undefined) return undefined;
  return {
    store: reportsIn(state),
    onFailure: ({ message }) => remark(`An alert goes without its link, since its report was not saved: ${message}`),
  };
}

export const terminalChannel = (state?: string, verbose?: boolean): Channel => ({
  async sendAlert(alert) {
    // Every refused file is listed on the standard error already.
    const rest = { ...alert, troubles: alert.troubles.filter(({ type }) => type !== 'refused') };
    const detail = { ...ON_A_TERMINAL, target: targetOf(state), verbose };
    if (!isEmpty(rest)) print({ ...alertMessage(rest, detail), title: countedTitle(rest) });
    return undefined;
  },
  sendDigest: async (digest) => print(digestMessage(digest, { ...ON_A_TERMINAL, target: targetOf(state) })),
  sendProbe: async () => print(PROBE_MESSAGE),
});
