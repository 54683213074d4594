import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGzip, gzipSync } from 'node:zlib';
import { copiedSecrets } from '../../mask/masker.js';
import { decompressed } from '../../plan/bytes/gunzip.js';
import type { Bytes } from '../../plan/bytes/peek.js';
import { slimPlan } from '../../plan/json/slim.js';
import type { Contents, Plan } from '../../plan/model.js';
import { notAPlan, readContents } from '../../plan/read.js';
import { Refusal } from '../../plan/refusal.js';
import { type BinaryPlan, inspectBinaryPlan, showJson } from '../terraform/binary-plan.js';
import { fileSource } from './file-source.js';

/** One object to drop. */
export interface PackedUpload {
  /** What follows the run in its name. */
  readonly suffix: string;
  readonly gzipped: Buffer;
  readonly serial?: number;
  /** What it holds, if that is the plan of one root module. */
  readonly plan?: Plan;
}

export interface PackOptions {
  readonly tool?: string;
  readonly directory: string;
  readonly varFiles?: readonly string[];
  onProgress(bytesRead: number, size: number | undefined): void;
}

/**
 * Reads a file as the service will, so that a bad one fails in the pipeline, where someone sees it, and packs only
 * what is needed. A binary plan gives its JSON, and a second upload with its providers' versions.
 */
export async function pack(path: string, options: PackOptions): Promise<PackedUpload[]> {
  // The standard input can be read only once.
  const stdin = path === '-' ? await buffer(process.stdin) : undefined;
  const open = async (): Promise<{ bytes: Bytes; size?: number }> =>
    stdin ? { bytes: Readable.from([stdin]) } : fileSource(path);
  try {
    return [await packStream(open, path, options)];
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
    const versionFile = {
      suffix: 'version.json.gz',
      gzipped: gzipSync(JSON.stringify({ provider_selections: versions })),
    };
    return [{ ...plan, serial }, ...(Object.keys(versions).length > 0 ? [versionFile] : [])];
  }
}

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
  return {
    suffix,
    plan,
    gzipped: await buffer(Readable.from(await decompressed((await open()).bytes)).compose(createGzip())),
  };
}

function suffixOf({ plans, applies, failures, environments, object }: Contents, path: string): string {
  if (object && !/\bmeta\b/.test(path)) throw notAPlan();
  if (object) return 'meta.json';
  if (applies.length > 0 || (failures.length > 0 && /apply/.test(path))) return 'apply.txt';
  if (plans[0]) return { json: 'plan.json', text: 'plan.txt', stream: 'plan.jsonl' }[plans[0].format];
  if (failures.length > 0) return 'plan.stderr.txt';
  return environments.some(({ triggers }) => Object.keys(triggers).length > 0) ? 'debug.log' : 'version.txt';
}
