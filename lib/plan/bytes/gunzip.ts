import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { checkLimit, LIMITS, Refusal } from '../refusal.js';
import { type Bytes, peek } from './peek.js';

/** Deflate cannot pack better than this. */
const BEST_RATIO = 1032;
const LOOK_AHEAD_BYTES = 8 * 2 ** 20;
/** A `.gz` file that an uploader compressed once more has two layers. */
const MOST_LAYERS = 2;

export async function decompressed(source: Bytes, layers = 0): Promise<Bytes> {
  const { head, all } = await peek(source, 2);
  if (head[0] !== 0x1f || head[1] !== 0x8b || layers === MOST_LAYERS) return all;
  const ahead = await peek(all, LOOK_AHEAD_BYTES);
  if (ahead.head.length * BEST_RATIO > LIMITS.bytes) await refuseBomb(ahead.head);
  return decompressed(inflate(ahead.all), layers + 1);
}

/** Counting is far quicker than reading, so a bomb is found before any of it is parsed. */
async function refuseBomb(head: Buffer): Promise<void> {
  try {
    for await (const _ of inflate(Readable.from([head]), 2 ** 20));
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason === 'too-large') throw error;
  }
}

async function* inflate(source: Bytes, chunkSize = 2 ** 16): Bytes {
  const gunzip = createGunzip({ chunkSize });
  const input = Readable.from(source, { objectMode: false });
  input.on('error', (error) => gunzip.destroy(error)).pipe(gunzip);
  let size = 0;
  try {
    for await (const chunk of gunzip as Bytes) {
      size += chunk.length;
      checkLimit('bytes', size);
      yield chunk;
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR') throw new Refusal({ reason: 'truncated', part: 'gzip' });
    throw code === 'Z_DATA_ERROR' ? new Refusal({ reason: 'damaged', part: 'gzip' }) : error;
  } finally {
    input.destroy();
  }
}
