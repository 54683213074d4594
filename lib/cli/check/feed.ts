import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '../../adapters/files/folder.js';
import { LOCK_FILE } from '../../adapters/terraform/verify.js';
import type { Stack } from '../../check/stack.js';
import type { AttributionEntry } from '../../plan/attribution.js';
import { openCount } from '../../report/findings.js';
import { count } from '../../report/words.js';
import { analyze } from '../../service/ingest/analyze.js';
import { ingest } from '../../service/ingest/ingest.js';
import { recordScan } from '../../service/scan/scan-settings.js';
import { readConfigFile } from '../../settings/config-file.js';
import { shellWord } from '../../util/shell-word.js';
import { Turns } from '../../util/turns.js';
import { bucketOf, pushRun } from '../commands/push.js';
import { localChannels, withLocalService } from '../local.js';
import { notifyLocally } from '../notify-locally.js';
import { remark, reportingAs } from '../output.js';
import type { CheckOptions } from './options.js';
import type { Survey } from './survey.js';

/** Makes each plan a run of its stack. A failure is one too, so that the watch tells of a stack that no longer plans. */
export interface Feed {
  takePlan(stack: Stack, json: string, who?: readonly AttributionEntry[]): Promise<void>;
  takeFailure(stack: Stack, errors: string): Promise<void>;
}

interface FedRun {
  readonly stack: Stack;
  readonly files: readonly string[];
  readonly attributions?: readonly AttributionEntry[];
}

/** Gives `work` the feed that `--state` or `--push` asks for. `scratch` is a private folder. */
export async function withFeed(
  { configFile: config, watchedAs, settings }: Survey,
  { state, ...options }: CheckOptions,
  scratch: string,
  work: (feed: Feed) => Promise<void>,
): Promise<void> {
  let sent = 0;
  const push = ({ stack, files, attributions }: FedRun, target: { bucket?: string; to?: string }): Promise<void> =>
    pushRun(files, { ...target, config, attributions, stack: watchedAs(stack), chdir: stack.folder }, () => sent++);

  if (state === undefined) {
    const bucket = await bucketOf(options, readConfigFile(config));
    await work(feedThrough(scratch, (run) => push(run, { bucket })));
    return remark(`Sent ${count(sent, 'run')} to s3://${bucket}.`);
  }

  const channels = localChannels(state);
  await withLocalService(state, 'alone', settings, async (context, keyedHash) => {
    await recordScan(context, keyedHash, state);
    const analyzer = { keyedHash, keyPattern: settings.keyPattern, knowledge: context.knowledge, topStack: '' };
    await work(
      feedThrough(scratch, async (run, to) => {
        await push(run, { to });
        for (const { path, size, open, checksum } of (await listFolder(to)).files) {
          const upload = { path, version: keyedHash(await checksum(size)), uploaded: context.now(), open };
          await ingest(context, await analyze(upload, analyzer));
        }
      }),
    );
    const fleet = await notifyLocally(context, channels, { state });
    remark(`Kept ${count(sent, 'run')}: ${openCount(fleet)}. See \`driftwatch findings --state ${shellWord(state)}\`.`);
  });
}

/** One run at a time. `send` also gets a folder of its own to write to. */
function feedThrough(scratch: string, send: (run: FedRun, folder: string) => Promise<void>): Feed {
  const turns = new Turns();
  const take = (
    stack: Stack,
    filesIn: (folder: string) => string[],
    attributions?: FedRun['attributions'],
  ): Promise<void> =>
    turns.take(async () => {
      const folder = mkdtempSync(join(scratch, 'run-'));
      await reportingAs(stack.name, () => send({ stack, files: filesIn(folder), attributions }, join(folder, 'drop')));
      rmSync(folder, { recursive: true });
    });
  return {
    takePlan: (stack, json, who) =>
      take(stack, () => [json, ...[join(stack.folder, LOCK_FILE)].filter(existsSync)], who),
    takeFailure: (stack, errors) =>
      take(stack, (folder) => {
        const file = join(folder, 'plan.stderr.txt');
        writeFileSync(file, /^Error: /m.test(errors) ? errors : '\nError: The plan did not run to its end\n');
        return [file];
      }),
  };
}
