import { mkdirSync, mkdtempSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { TargetBranch } from '../../adapters/ci/target-branch.js';
import { readConfigFile } from '../../settings/config-file.js';
import { SettingsError } from '../../settings/settings.js';
import { DEFAULT_CONFIG_FILE } from '../../wiring/names.js';

/**
 * Runs `work` with a copy of the settings and the knowledge files as the target branch has them, so that a pull
 * request cannot excuse itself. Settings from outside the repository are not the pull request's to edit.
 */
export async function withTargetSettings<Result>(
  branch: TargetBranch,
  config: string | undefined,
  work: (config: string | undefined) => Promise<Result>,
): Promise<Result> {
  const path = wayFrom(branch.top, resolve(realpathSync('.'), config ?? DEFAULT_CONFIG_FILE));
  if (path === undefined) return work(config);
  // A name that neither branch has is a slip, and is reported as one.
  if (config !== undefined && !branch.files.has(path)) statSync(config);

  const folder = mkdtempSync(join(tmpdir(), 'driftwatch-'));
  const copy = (file: string, content: Buffer | string | undefined): void => {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    if (content !== undefined) writeFileSync(join(folder, file), content);
  };
  try {
    copy(path, branch.read(path) ?? '{}');
    for (const file of readConfigFile(join(folder, path)).settings.knowledge) {
      const inside = wayFrom(folder, file);
      if (inside !== undefined) copy(inside, branch.read(inside));
    }
    return await work(join(folder, path));
  } catch (error) {
    throw error instanceof SettingsError
      ? new SettingsError(error.message.replaceAll(folder + sep, `${branch.ref}:`))
      : error;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Undefined for a file outside the folder. */
function wayFrom(folder: string, file: string): string | undefined {
  const way = relative(folder, file);
  return isAbsolute(way) || way.split(sep)[0] === '..' ? undefined : way.replaceAll(sep, '/');
}
