import { join } from 'node:path';
import { LOCK_FILE, toolOf, trialPlan } from '../../adapters/terraform/verify.js';
import { snapshot, writeFiles } from '../../adapters/terraform/write-files.js';
import type { PatchedFile } from '../../fix/apply.js';
import type { Fix } from '../../fix/fix.js';
import { outcomeOf } from '../../fix/outcome.js';
import type { Plan } from '../../plan/model.js';
import { listed } from '../../report/words.js';
import { RequestError } from '../../service/errors.js';
import { onInterruption } from '../../util/signals.js';
import { EXIT, problemIn, remark } from '../output.js';

interface WriteOptions {
  readonly directory: string;
  readonly varFiles: readonly string[];
  readonly write?: boolean;
  readonly verify?: boolean;
  readonly tool?: string;
}

/** Whether the patches are in the files at the end. `--verify` alone puts them there only while it plans. */
export async function writePatches(
  files: readonly PatchedFile[],
  fixes: readonly Fix[],
  before: Plan,
  options: WriteOptions,
): Promise<boolean> {
  const { directory, varFiles, write = false, verify, tool = toolOf(directory) } = options;
  if (files.length === 0 || !(write || verify)) return false;
  const restoreFiles = writeFiles(directory, files);
  if (!verify) return true;

  const restoreLock = snapshot([join(directory, LOCK_FILE)]);
  const interruption = new AbortController();
  const stopListening = onInterruption(() => interruption.abort());
  let isKept = false;
  try {
    remark(`Planning the patched code with ${tool}…`);
    const after = await trialPlan({ directory, tool, varFiles, fixes, signal: interruption.signal });
    const { destroyed, remaining } = outcomeOf(before, after, fixes);
    if (destroyed.length > 0) throw new RequestError(`The patched code would destroy ${listed(destroyed)}.`);
    const rest =
      remaining.length > 0
        ? `It still changes ${listed(remaining)}, perhaps for the last time.`
        : 'The patched diffs are gone.';
    remark(`Verified: the plan destroys nothing new. ${rest}`);
    isKept = write;
  } catch (error) {
    const problem = problemIn(error);
    if (!problem) throw error;
    remark(`${problem}\nThe patches were taken back.`);
    process.exitCode = EXIT.failed;
  } finally {
    stopListening();
    if (!isKept) for (const restore of [restoreFiles, restoreLock]) restore();
  }
  return isKept;
}
