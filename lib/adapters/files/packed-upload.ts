import { statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGzip, gzipSync } from 'node:zlib';
import { copiedSecrets } from '../../mask/masker.js';
import type { Bytes } from '../../plan/bytes/peek.js';
import { slimPlan } from '../../plan/json/slim.js';
import type { Contents, Environment, Plan, PushHeader } from '../../plan/model.js';
import { formatPushHeader, splitPushHeader } from '../../plan/push-header.js';
import { notAPlan, readContents, textIn } from '../../plan/read.js';
import { Refusal } from '../../plan/refusal.js';
import { DAY } from '../../util/time.js';
import { type BinaryPlan, inspectBinaryPlan, showJson } from '../terraform/binary-plan.js';
import { fileSource } from './file-source.js';

/** One file, ready to be dropped. */
export interface PackedUpload {
  /** What follows the run in its name. */
  readonly suffix: string;
  readonly gzipped: Buffer;
  readonly serial?: number;
  /** What it holds, if that is the plan of one root module. */
  readonly plan?: Plan;
  /** Those that a binary plan holds, or a file that holds nothing else. */
  readonly versions?: Environment['versions'];
  /** When the file was last written. */
  readonly written?: number;
}

export const VERSION_SUFFIX = 'version.txt.gz';

export interface PackOptions {
  readonly tool?: string;
  readonly directory: string;
  readonly varFiles?: readonly string[];
  onProgress(bytesRead: number, size: number | undefined): void;
}

/**
 * Reads a file as the service will, so that a bad one fails in the pipeline, where someone sees it, and packs only
 * what is needed. A binary plan gives its JSON and its providers' versions.
 */
export async function pack(path: string, options: PackOptions): Promise<PackedUpload> {
  // The standard input can be read only once.
  const stdin = path === '-' ? await buffer(process.stdin) : undefined;
  const open = async (): Promise<{ bytes: Bytes; size?: number }> =>
    stdin ? { bytes: Readable.from([stdin]) } : fileSource(path);
  const stats = stdin ? undefined : statSync(path);
  // Some tools give every file the time 0 or 1, which tells no night from the next.
  const written = stats?.isFile() && stats.mtimeMs > DAY ? Math.floor(stats.mtimeMs) : undefined;
  try {
    return { ...(await packStream(open, path, options)), written };
  } catch (error) {
    if (!(error instanceof Refusal) || stdin || (error.reason !== 'binary' && error.reason !== 'encrypted'))
      throw error;
    const { versions, serial, tools }: BinaryPlan =
      error.reason === 'binary' ? inspectBinaryPlan(path) : { versions: {}, tools: ['tofu'] };
    const plan = await packStream(
      async () => ({
        bytes: showJson(path, options.tool ? [options.tool] : tools, options.directory, options.varFiles),
      }),
      path,
      options,
    );
    const byName = Object.entries(versions).map(([source, version]) => [source.split('/').at(-1), version]);
    return { ...plan, serial, written, versions: Object.fromEntries(byName) };
  }
}

/** The object to drop. Two gzip streams in a row read as one. */
export const withHeader = ({ gzipped }: PackedUpload, header: PushHeader): Buffer =>
  Buffer.concat([gzipSync(formatPushHeader(header)), gzipped]);

async function packStream(
  open: () => Promise<{ bytes: Bytes; size?: number }>,
  path: string,
  { onProgress }: PackOptions,
): Promise<PackedUpload> {
  const { bytes, size } = await open();
  async function* counted(): Bytes {
    let read = 0;
    for await (const chunk of bytes) {
      read += chunk.length;
      onProgress(read, size);
      yield chunk;
    }
  }
  const contents = await readContents({ bytes: counted(), size }, { keepJson: true });
  const { plans, selections, applies } = contents;
  const plan = plans.length === 1 && !plans[0]?.unit ? plans[0] : undefined;
  const document = selections.length === 1 && applies.length === 0 ? selections[0] : undefined;
  if (plan?.format === 'json' && document)
    return { suffix: 'plan.json.gz', gzipped: gzipSync(slimPlan(document, plan.mode, copiedSecrets(plan))), plan };
  // Anything else goes whole, so the file is read a second time.
  const suffix = `${suffixOf(contents, path)}.gz`;
  const { body } = await splitPushHeader(await textIn((await open()).bytes));
  const [environment, another] = suffix === VERSION_SUFFIX ? contents.environments : [];
  const versions = another || environment?.unit ? undefined : environment?.versions;
  return { suffix, plan, versions, gzipped: await buffer(Readable.from(body).compose(createGzip())) };
}

function suffixOf({ plans, applies, failures, environments, object }: Contents, path: string): string {
  if (object && !/\bmeta\b/.test(path)) throw notAPlan();
  if (object) return 'meta.json';
  if (applies.length > 0 || (failures.length > 0 && /apply/.test(path))) return 'apply.txt';
  if (plans[0]) return { json: 'plan.json', text: 'plan.txt', stream: 'plan.jsonl' }[plans[0].format];
  if (failures.length > 0) return 'plan.stderr.txt';
  return environments.some(({ triggers }) => Object.keys(triggers).length > 0) ? 'debug.log' : 'version.txt';
}
