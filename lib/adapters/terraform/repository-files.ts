import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { RepositoryFiles } from '../../discover/code-index.js';
import { CodeFolder } from './code-folder.js';

const CODE = /\.(?:tf|tofu)(?:\.json)?$|^terragrunt(?:\.stack)?\.hcl$/;
const CACHES = /^(?:\.git|\.terraform(?:\.d)?|\.terragrunt-cache|\.external_modules|\.infracost|\.?venv|node_modules)$/;

/** The repository that a folder is in, or the folder alone if it is in none. Links to folders are not followed. */
export function repositoryFiles(directory: string): RepositoryFiles {
  const code = new CodeFolder(directory);
  const top = code.repository ?? code.directory;
  const folders: string[] = [];
  const all = new Set([top, code.directory]);
  for (const folder of all) {
    const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
    // `TF_DATA_DIR` may give `.terraform` any name.
    if (entries.some(({ name }) => name === 'modules.json') && folder.endsWith('modules')) continue;
    if (entries.some((entry) => !entry.isDirectory() && CODE.test(entry.name))) folders.push(folder);
    for (const entry of entries) if (entry.isDirectory() && !CACHES.test(entry.name)) all.add(join(folder, entry.name));
  }
  return {
    top,
    folders,
    list: (folder) => attempt(() => readdirSync(folder)) ?? [],
    read: (file) => code.read(file)?.replace(/^\ufeff/, ''),
    realPath: (path) => (existsSync(path) ? realpathSync(path) : path),
  };
}

/** A folder that may not be opened, such as a container's volume, holds no stack that could be planned. */
function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
