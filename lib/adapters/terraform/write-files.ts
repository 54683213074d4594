import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { resolve } from 'node:path';
import type { PatchedFile } from '../../fix/apply.js';
import { CODE_ERRORS } from '../../report/errors/code.js';
import { RequestError } from '../../service/errors.js';
import { onInterruption } from '../../util/signals.js';

/** Remembers files as they are now, and gives the function that puts them back. */
export function snapshot(paths: readonly string[]): () => void {
  const saved = paths.map((path) => [path, existsSync(path) ? readFileSync(path) : undefined] as const);
  return () => {
    for (const [path, bytes] of saved) {
      if (bytes === undefined) rmSync(path, { force: true });
      else if (!existsSync(path) || !bytes.equals(readFileSync(path))) writeFileSync(path, bytes);
    }
  };
}

/** Node ends at once on a signal that nobody listens for. One that is listened for waits until `work` is done. */
function uninterrupted<Result>(work: () => Result): Result {
  const stopListening = onInterruption((signal) => {
    const hasOwnListener = process.listenerCount(signal) > 1;
    stopListening();
    if (!hasOwnListener) process.kill(process.pid, signal);
  });
  try {
    return work();
  } finally {
    // A signal is heard in the event loop's next full turn.
    setImmediate(() => setImmediate(stopListening));
  }
}

/** Writes all of the files or none, even under Ctrl-C, and gives the function that takes them back. */
export function writeFiles(directory: string, files: readonly PatchedFile[]): () => void {
  const restore = uninterrupted(() => writeAll(directory, files));
  return () => uninterrupted(restore);
}

function writeAll(directory: string, files: readonly PatchedFile[]): () => void {
  const targets = files.map(({ path, before, after }) => {
    const target = resolve(directory, path);
    const exists = existsSync(target);
    if (!(exists ? readFileSync(target) : Buffer.alloc(0)).equals(Buffer.from(before)))
      throw new RequestError(CODE_ERRORS.changedMeanwhile(path));
    if (exists) accessSync(target, constants.W_OK);
    const real = exists ? realpathSync(target) : target;
    return { real, after, draft: `${real}.${process.pid}.driftwatch`, mode: exists ? statSync(real).mode : undefined };
  });
  const restore = snapshot(targets.map(({ real }) => real));
  try {
    // A full disk shows while the drafts are written, before any file of the user's is touched.
    for (const { draft, after, mode } of targets) {
      writeFileSync(draft, after, { mode, flag: 'wx' });
      if (mode !== undefined) chmodSync(draft, mode);
    }
    for (const { draft, real } of targets) renameSync(draft, real);
  } catch (error) {
    for (const { draft } of targets) rmSync(draft, { force: true });
    restore();
    throw error;
  }
  return restore;
}
