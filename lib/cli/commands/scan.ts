import { basename, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { listFolder } from '../../adapters/files/folder.js';
import { misplacedFolders } from '../../history/findings/stack-health.js';
import { targetFlags } from '../../report/commands.js';
import { findingJson } from '../../report/finding-json.js';
import { openCount } from '../../report/findings.js';
import { doubtfulSpans, misplacedSpans, troubleSpans, untrackedSpans } from '../../report/history-words.js';
import { plainText } from '../../report/message.js';
import { count } from '../../report/words.js';
import type { Context } from '../../service/context.js';
import type { Channel } from '../../service/ports.js';
import { FolderScan, type Rejection, type ScanResult } from '../../service/scan/folder-scan.js';
import { recordScan } from '../../service/scan/scan-settings.js';
import { isReporting, untrackedStacks } from '../../service/stacks/load-stacks.js';
import { readConfigFile } from '../../settings/config-file.js';
import { keepHeapSmall } from '../../util/heap.js';
import { localChannels, terminalChannel, withLocalService } from '../local.js';
import { notifyLocally } from '../notify-locally.js';
import { complainOf, print, printJson, remark } from '../output.js';

interface ScanOptions {
  readonly config?: string;
  readonly state?: string;
  readonly watch?: boolean;
  readonly json?: boolean;
  readonly verbose?: boolean;
}

const POLL_MS = 500;
/** While watching: how long a plan may print nothing, and how often to look for news that no file brings. */
const PATIENCE_MS = 120_000;
const LOOK_AGAIN_MS = 60_000;

export async function run(dir: string, options: ScanOptions): Promise<void> {
  keepHeapSmall();
  const { settings } = readConfigFile(options.config);
  const slack = localChannels(options.state);
  const listing = await listFolder(dir, options.state);
  await withLocalService(options.state, options.watch ? 'host' : 'alone', settings, async (context, keyedHash) => {
    for (const setting of options.state ? await recordScan(context, keyedHash, options.state) : [])
      remark(`${setting} has changed. It holds for new files: to judge all runs by it, scan into a new --state.`);
    const scan = new FolderScan(context, {
      keyedHash,
      keyPattern: settings.keyPattern,
      topStack: basename(resolve(dir)),
    });
    const patience = options.watch ? PATIENCE_MS : 0;
    let last = await scan.take(listing, patience);
    await tell(context, options, slack, last, [], true);
    if (!options.watch) return;

    const stop = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
    remark(`Watching ${dir}. Stop with Ctrl-C.`);
    for (let looked = Date.now(); await setTimeout(POLL_MS, true, { signal: stop.signal }).catch(() => false); ) {
      const result = await scan.take(await listFolder(dir, options.state), patience);
      if (result.read === 0 && Date.now() - looked < LOOK_AGAIN_MS) continue;
      await tell(context, options, slack, result, last.rejected, result.read > 0);
      [last, looked] = [result, Date.now()];
    }
  });
}

async function tell(
  context: Context,
  { json, watch, state, verbose }: ScanOptions,
  slack: ReadonlyMap<string, Channel>,
  { rejected, doubtful }: ScanResult,
  listed: readonly Rejection[],
  summarise: boolean,
): Promise<void> {
  for (const { file, error } of rejected)
    if (!listed.some((one) => one.file === file && one.error === error)) complainOf(file, error);
  if (doubtful.length > 0) remark(plainText(doubtfulSpans(doubtful)));
  const channels = new Map([...(json ? [] : [['terminal', terminalChannel(state, verbose)] as const]), ...slack]);
  const fleet = await notifyLocally(context, channels, { state, watch });
  if (!summarise) return;

  for (const folder of misplacedFolders(fleet)) remark(plainText(misplacedSpans(folder)));
  for (const { name, branch } of untrackedStacks(fleet)) remark(plainText(untrackedSpans(name, branch)));
  // JSON has no alerts, and without these it would read as an all-clear.
  for (const { name, troubles } of json ? fleet : [])
    for (const trouble of troubles)
      if (trouble.type !== 'refused') complainOf(name, plainText(troubleSpans(trouble, name, targetFlags({ state }))));
  const findings = fleet.flatMap((stack) => stack.findings);
  if (json) return printJson({ findings: findings.map((finding) => findingJson(finding)), rejected }, watch ? 0 : 2);
  const runs = fleet.reduce((sum, { cadence }) => sum + (cadence?.runs ?? 0), 0);
  const refused = rejected.length > 0 ? `, ${count(rejected.length, 'file')} refused` : '';
  const unwatched = fleet.filter(({ troubles }) => troubles.some(({ type }) => type === 'unwatched')).length;
  const blind = unwatched > 0 ? `, ${count(unwatched, 'stack')} not watched` : '';
  print({
    title: [
      `${count(fleet.filter(isReporting).length, 'stack')}, ${count(runs, 'tracked run')}: ${openCount(fleet)}${refused}${blind}`,
    ],
    cards: [],
    // With a state, each entry names the command that has the rest.
    footer:
      !verbose && state === undefined && findings.some(({ status }) => status === 'open')
        ? ['--verbose adds the evidence and the other ways out.']
        : undefined,
  });
}
