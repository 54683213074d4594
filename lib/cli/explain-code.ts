import { statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileSource } from '../adapters/files/file-source.js';
import { changesInCode, holdsCode } from '../adapters/terraform/code-advice.js';
import type { DiagnoseOptions } from '../analysis/diagnose.js';
import type { SideFiles } from '../diagnose/annotate.js';
import { mergeEnvironments } from '../plan/model.js';
import { readContents } from '../plan/read.js';
import type { ExplainedFile } from './explain-files.js';

/** Holding the state of a larger plan in memory is not worth what it adds to the code. */
export const MOST_BYTES_WITH_STATE = 32 * 2 ** 20;

const foldersFor = (file: string, dir: string | undefined): string[] =>
  dir === undefined ? [dirname(file), '.'] : [dir];

/** The state tells which attribute of another resource a value is, and is of use only beside the code. */
export const needsState = (files: readonly string[], dir: string | undefined): boolean =>
  files.some((file) => foldersFor(file, dir).some(holdsCode)) &&
  files.every((file) => (statSync(file, { throwIfNoEntry: false })?.size ?? 0) <= MOST_BYTES_WITH_STATE);

/** Explains a plan again with its code: that in `dir`, or else in the plan's folder or the working one. */
export async function withCode(
  explained: ExplainedFile,
  options: DiagnoseOptions & { readonly dir?: string },
): Promise<ExplainedFile> {
  const { file, plan, knowledge } = explained;
  const unit = plan.isTestAfterApply ? undefined : plan.unit;
  // A folder that was named and is not there is the user's mistake, and is reported as one.
  if (options.dir !== undefined) statSync(options.dir);
  // The code of one unit of several lies in that unit's own folder.
  const folders = new Set(foldersFor(file, options.dir).map((folder) => resolve(folder, unit ?? '')));
  for (const folder of [...folders].filter(holdsCode)) {
    const sideFiles = await withLockFile(explained.sideFiles, folder);
    const changes = await changesInCode(
      { ...options, plan, knowledge, sideFiles, showsLiterals: true },
      folder,
      process.cwd(),
    );
    if (changes) return { ...explained, changes, codeFolder: relative('.', folder) };
  }
  return explained;
}

/** The code's lock file tells the providers' versions. */
export async function withLockFile(sideFiles: SideFiles, folder: string): Promise<SideFiles> {
  const lock = await fileSource(join(folder, '.terraform.lock.hcl'))
    .then(readContents)
    .catch(() => undefined);
  return { ...sideFiles, ...mergeEnvironments([sideFiles, ...(lock?.environments ?? [])]) };
}
