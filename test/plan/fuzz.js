import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { buildSync } from 'esbuild';

/** Far more than any of these inputs needs on a busy machine, and far less than backtracking does. */
const CAP_MS = 20_000;

// A parser that hangs cannot be stopped from its own thread, so the reading is done in another.
const [{ text: program }] = buildSync({
  entryPoints: ['test/plan/fuzz-worker.js'],
  bundle: true,
  platform: 'node',
  write: false,
}).outputFiles;
let worker;

export async function stopReader() {
  await worker?.terminate();
  worker = undefined;
}

/** "read", "refused", or what went wrong. */
export async function outcomeOf(content) {
  worker ??= new Worker(program, { eval: true });
  worker.postMessage(content);
  try {
    return (await once(worker, 'message', { signal: AbortSignal.timeout(CAP_MS) }))[0];
  } catch (error) {
    await stopReader();
    return error.name === 'AbortError' ? `no answer in ${CAP_MS} ms` : error.stack;
  }
}
