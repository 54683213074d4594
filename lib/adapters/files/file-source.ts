import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { Bytes } from '../../plan/bytes/peek.js';
import type { PlanSource } from '../../plan/read.js';

/** Few chunks mean few values cut in two. From 128 KB on, V8 is slower to make a string of one. */
const CHUNK_BYTES = 120 * 2 ** 10;

/** `-` is the standard input. */
export async function fileSource(path: string): Promise<PlanSource> {
  if (path === '-') return { bytes: process.stdin };
  const stats = statSync(path);
  // A pipe, such as `<(terraform show -json)`, can be read only once.
  return { bytes: chunksOf(path), size: stats.size, again: stats.isFile() ? () => chunksOf(path) : undefined };
}

/** The reads are synchronous: the process has nothing else to do meanwhile, and the thread pool would only add delay. */
async function* chunksOf(path: string): Bytes {
  const descriptor = openSync(path, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}
