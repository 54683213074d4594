import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import type { Stack } from '../../../check/stack.js';

const MODULES = '.terraform/modules';

/** Where the user's own `init` keeps its work. */
export const usersDataFolder = (folder: string): string => resolve(folder, process.env.TF_DATA_DIR || '.terraform');

/** A `.terraform` of our own, with the backend settings and the workspace that the user's has. */
export function makeDataFolder({ folder, backendConfig }: Stack, data: string): void {
  mkdirSync(data, { recursive: true });
  for (const name of backendConfig.length > 0 ? ['environment'] : ['environment', 'terraform.tfstate']) {
    const own = join(usersDataFolder(folder), name);
    if (existsSync(own)) copyFileSync(own, join(data, name));
  }
}

interface ModuleRecord {
  readonly Key: string;
  readonly Dir: string;
}

const recordsIn = (modules: string): ModuleRecord[] => {
  const manifest = join(modules, 'modules.json');
  return existsSync(manifest) ? (JSON.parse(readFileSync(manifest, 'utf8')).Modules ?? []) : [];
};

/**
 * A downloaded module's `path.module` must be `.terraform/modules/NAME`, as it was at the apply: else each file name made
 * from it would show as a change. So the plan reads such modules from the stack's own folder.
 */
export function placeModules(folder: string, data: string): void {
  const [ours, theirs] = [join(data, 'modules'), join(folder, MODULES)];
  const wayTo = ({ Dir }: ModuleRecord): string[] => relative(ours, resolve(folder, Dir)).split(sep);
  const records = recordsIn(ours);
  if (records.every((record) => wayTo(record)[0] === '..')) return;

  const placed = records.map((one) =>
    wayTo(one)[0] === '..' ? one : { ...one, Dir: [MODULES, ...wayTo(one)].join('/') },
  );
  const manifest = JSON.stringify({ Modules: placed });
  if (!existsSync(theirs)) {
    cpSync(ours, theirs, { recursive: true, verbatimSymlinks: true });
    writeFileSync(join(theirs, 'modules.json'), manifest);
  }
  // The user's own may be of older versions, and are not ours to replace.
  const there = new Set(recordsIn(theirs).map((one) => JSON.stringify(one)));
  const isThere = (one: ModuleRecord): boolean => !one.Dir.startsWith(MODULES) || there.has(JSON.stringify(one));
  if (placed.every(isThere)) writeFileSync(join(ours, 'modules.json'), manifest);
}

/** A unit with no backend keeps its state in Terragrunt's cache, at `HASH/HASH/` and the module's path under that. */
export function keepsStateInCache(unit: string): boolean {
  const holdsState = (folder: string): boolean =>
    readdirSync(folder, { withFileTypes: true }).some(
      (entry) =>
        entry.name.startsWith('terraform.tfstate') ||
        (entry.isDirectory() && !entry.name.startsWith('.') && holdsState(join(folder, entry.name))),
    );
  const cache = join(unit, '.terragrunt-cache');
  return existsSync(cache) && holdsState(cache);
}
