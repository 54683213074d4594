import { realpathSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { diagnose } from '../../diagnose/diagnose.js';
import type { CodePlace, Plan } from '../../plan/model.js';
import { gitRoot } from '../ci/git.js';
import { codePlaces } from '../terraform/code-places.js';

const isInRepository = (file: string): boolean => !isAbsolute(file) && !file.startsWith('../') && !file.includes('\\');

/**
 * The files and lines that a plan's changes come from, with no source text. They are looked for in the first of
 * these folders that holds the plan's code. Files are named from the top of the repository, or else from the
 * working directory.
 */
export async function packPlaces(plan: Plan, folders: readonly string[]): Promise<CodePlace[] | undefined> {
  const { changes } = diagnose(plan);
  // Git names the top of the repository by its real path.
  for (const folder of new Set(folders.map((path) => realpathSync(path)))) {
    const found = await codePlaces(plan, changes, folder, gitRoot(folder) ?? process.cwd());
    const places = found.filter(({ file }) => isInRepository(file));
    if (places.length > 0) return places;
  }
  return undefined;
}
