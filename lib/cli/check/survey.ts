import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { posixPath } from '../../adapters/terraform/code-folder.js';
import { repositoryFiles } from '../../adapters/terraform/repository-files.js';
import type { Declared, Stack } from '../../check/stack.js';
import { CodeIndex } from '../../discover/code-index.js';
import { type FoundStacks, findStacks } from '../../discover/find-stacks.js';
import { Layout } from '../../discover/layout.js';
import type { PathNames } from '../../report/check/json.js';
import { leftOutLines } from '../../report/check/list.js';
import { listed } from '../../report/words.js';
import { RequestError } from '../../service/errors.js';
import { readConfigFile } from '../../settings/config-file.js';
import type { Settings } from '../../settings/input.js';
import { loadParser } from '../../source/syntax/parser.js';
import { matchesWildcard } from '../../util/wildcard.js';
import { DEFAULT_CONFIG_FILE } from '../../wiring/names.js';
import type { CheckOptions } from './options.js';

/** A repository, before anything is planned. `elsewhere` has the stacks that `--stack` leaves out too. */
export interface Survey extends FoundStacks, PathNames {
  readonly directory: string;
  readonly layout: Layout;
  readonly configFile?: string;
  readonly settings: Settings;
  /** Its name in the watch. The folder that is checked may itself be a stack, and `.` would not do there. */
  watchedAs(stack: Stack): string;
}

export async function surveyOf(dir: string, { config, stack: patterns }: CheckOptions): Promise<Survey> {
  if (!statSync(dir).isDirectory())
    throw new RequestError(`${dir}: It is not a folder. For one plan, use \`driftwatch explain\`.`);
  const directory = realpathSync(dir);
  const files = repositoryFiles(directory);
  const configFile = config ?? [dir, '.', files.top].map((one) => join(one, DEFAULT_CONFIG_FILE)).find(existsSync);
  const { settings, stacks: entries } = readConfigFile(configFile);
  const home = realpathSync(dirname(configFile ?? DEFAULT_CONFIG_FILE));
  const declared = entries.map(({ dir: own, varFiles, ...entry }): Declared => {
    const folder = files.realPath(resolve(home, own));
    return { ...entry, foundAs: 'setting', folder, varFiles: varFiles.map((file) => resolve(folder, file)) };
  });

  const layout = new Layout(new CodeIndex(files, await loadParser()));
  const found = findStacks(layout, directory, declared);
  if (found.stacks.length === 0)
    throw new RequestError(
      [`${dir}: There is no root module or Terragrunt unit under it.`, ...leftOutLines(found.leftOut)].join('\n'),
    );
  const pathOf = (path: string): string => posixPath(directory, path) || '.';
  const settingOf = (path: string): string => posixPath(home, path) || '.';
  const watchedAs = ({ name }: Stack): string => name.replace(/^\.(?=:|$)/, () => basename(directory));
  return {
    ...narrowed(found, patterns, pathOf),
    directory,
    layout,
    configFile,
    settings,
    pathOf,
    settingOf,
    watchedAs,
  };
}

/** A pattern fits a stack's name, its folder, or a folder above that. */
function narrowed(found: FoundStacks, patterns: readonly string[] | undefined, pathOf: Survey['pathOf']): FoundStacks {
  if (!patterns) return found;
  const chosen = new Set(
    patterns.flatMap((given) => {
      const pattern = given.replace(/^\.\/(?=.)|\/$/g, '');
      const some = found.stacks.filter(({ name, folder }) =>
        [name, pathOf(folder)].some((one) => matchesWildcard(pattern, one) || matchesWildcard(`${pattern}/*`, one)),
      );
      if (some.length > 0) return some;
      throw new RequestError(`No stack fits ${given}. There are: ${listed(found.stacks.map(({ name }) => name))}.`);
    }),
  );
  return {
    stacks: found.stacks.filter((stack) => chosen.has(stack)),
    elsewhere: [...found.stacks.filter((stack) => !chosen.has(stack)), ...found.elsewhere],
    leftOut: [],
  };
}
