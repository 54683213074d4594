import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import {
  type BrotliOptions,
  brotliCompressSync,
  brotliDecompressSync,
  constants,
  createBrotliCompress,
  createBrotliDecompress,
} from 'node:zlib';
import { STORAGE_ERRORS } from '../../report/errors/storage.js';
import { sharing } from '../../util/share.js';
import { FORMAT } from '../../wiring/names.js';

/** The table or folder was written by a later release. */
export class NewerFormatError extends Error {
  override readonly name = 'NewerFormatError';
}

export function checkFormat(format: number): void {
  if (!(format <= FORMAT)) throw new NewerFormatError(STORAGE_ERRORS.newerFormat(format, FORMAT));
}

// A stack with 50,000 findings is 300 MB of JSON. So each element of a long list is written on a line of its own,
// after a tab, and neither writing nor reading needs the whole text at once. To any other reader it is plain JSON.

const LONG_LIST = 2000;
const ELEMENTS_AT_ONCE = 16;
/** Compressed. Anything smaller is quicker to read in one go. */
const SMALL_BYTES = 2 ** 15;
const NEWLINE = 0x0a;

const brotli = (windowBits: number): BrotliOptions => ({
  params: { [constants.BROTLI_PARAM_QUALITY]: 4, [constants.BROTLI_PARAM_LGWIN]: windowBits },
});

export async function encode(value: unknown): Promise<Buffer> {
  if (holdsLongList(value)) return pipeline(Readable.from(piecesOf(value)), createBrotliCompress(brotli(20)), buffer);
  // Writes are paid by the kilobyte, and a stack's past and present are nearly alike, far apart: the window spans that.
  const json = Buffer.from(JSON.stringify(value));
  return brotliCompressSync(json, brotli(Math.min(24, Math.max(16, Math.ceil(Math.log2(json.length))))));
}

function holdsLongList(value: unknown): boolean {
  if (Array.isArray(value)) return value.length >= LONG_LIST;
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsLongList);
}

function* piecesOf(value: unknown): Generator<string> {
  if (!holdsLongList(value)) {
    yield JSON.stringify(value);
  } else if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at += ELEMENTS_AT_ONCE) {
      const lines = value.slice(at, at + ELEMENTS_AT_ONCE).map((element) => `\n\t${JSON.stringify(element)}`);
      yield (at === 0 ? '[' : ',') + lines.join(',');
    }
    yield '\n]';
  } else {
    const entries = Object.entries(value as object).filter(([, entry]) => entry !== undefined);
    for (const [at, [key, entry]] of entries.entries()) {
      yield `${at === 0 ? '{' : ','}${JSON.stringify(key)}:`;
      yield* piecesOf(entry);
    }
    yield '}';
  }
}

export const decode = (bytes: Buffer): unknown => JSON.parse(brotliDecompressSync(bytes).toString());

/** Gives what `decode` does, in a fraction of the memory. */
export async function decodeByLines(bytes: Buffer): Promise<unknown> {
  if (bytes.length < SMALL_BYTES) return decode(bytes);

  // The outline is the document with a marker in place of each long list's elements.
  const lists = new Map<unknown, unknown[]>();
  const share = sharing();
  let outline = '';
  let list: unknown[] | undefined;
  await forEachLine(createBrotliDecompress().end(bytes), (line) => {
    if (!line.startsWith('\t')) {
      outline += line;
      list = undefined;
      return;
    }
    if (!list) {
      const marker = randomUUID();
      list = [];
      lists.set(marker, list);
      outline += `"${marker}"`;
    }
    list.push(share(JSON.parse(line.endsWith(',') ? line.slice(0, -1) : line)));
  });
  if (lists.size === 0) return JSON.parse(outline);
  return JSON.parse(outline, (_, value) => (Array.isArray(value) && lists.get(value[0])) || value);
}

/** `node:readline` would also break lines at U+2028, which JSON leaves as it is. */
async function forEachLine(chunks: AsyncIterable<Buffer>, take: (line: string) => void): Promise<void> {
  let unfinished: Buffer[] = [];
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end >= 0) {
      for (const line of Buffer.concat([...unfinished, chunk.subarray(0, end)])
        .toString()
        .split('\n'))
        take(line);
      unfinished = [];
    }
    unfinished.push(chunk.subarray(end + 1));
  }
  take(Buffer.concat(unfinished).toString());
}
