import { dirname, join, resolve } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import type { Declared } from '../check/stack.js';
import { EXPECTED_SETTING, SETTINGS_ERRORS } from '../report/errors/settings.js';
import { parseWith, SettingsError } from '../settings/settings.js';
import type { RepositoryFiles } from './code-index.js';

export const ATLANTIS_FILES = ['atlantis.yaml', 'atlantis.yml'];

const name = z.union([z.string(), z.number().transform(String)], EXPECTED_SETTING.nameOrPath);
const project = z.object({
  dir: name,
  name: name.nullish(),
  workspace: name.nullish(),
  workflow: name.nullish(),
  terraform_distribution: z.string().nullish(),
});
const workflow = z.object({ plan: z.object({ steps: z.array(z.unknown()).nullish() }).nullish() }).nullish();
const atlantisSchema = z.object({
  projects: z.array(project).nullish(),
  workflows: z.record(z.string(), workflow).nullish(),
});

/** The projects of an `atlantis.yaml`, with the variable files and backend settings that their workflows name. */
export function atlantisProjects(file: string, shownAs: string, files: RepositoryFiles): Declared[] {
  const { projects, workflows } = parseWith(atlantisSchema, readYaml(files.read(file) ?? '', shownAs), shownAs);
  return (projects ?? []).map((one): Declared => {
    const folder = files.realPath(resolve(dirname(file), one.dir));
    const workspace = one.workspace ?? 'default';
    const variables = { WORKSPACE: workspace, PROJECT_NAME: one.name ?? '', DIR: folder };
    const words = wordsIn(workflows?.[one.workflow ?? 'default']?.plan?.steps).map((word) => filledIn(word, variables));
    // Atlantis adds this file by itself.
    const own = files.list(join(folder, 'env')).includes(`${workspace}.tfvars`) ? [`env/${workspace}.tfvars`] : [];
    return {
      foundAs: 'atlantis',
      name: one.name ?? undefined,
      folder,
      workspace,
      varFiles: [...valuesOf('var-file', words), ...own].map((path) => resolve(folder, path)),
      backendConfig: valuesOf('backend-config', words),
      tool: one.terraform_distribution === 'opentofu' ? 'tofu' : undefined,
    };
  });
}

function readYaml(text: string, file: string): unknown {
  try {
    return parse(text, { merge: true, maxAliasCount: 100_000, uniqueKeys: false, logLevel: 'error' }) ?? {};
  } catch (error) {
    throw new SettingsError(SETTINGS_ERRORS.notYaml(file, error as Error));
  }
}

/** The words of `extra_args` and of `run` commands alike. Nothing of a workflow is run. */
function wordsIn(step: unknown): string[] {
  if (typeof step === 'string') return step.replace(/["']/g, '').split(/[\s;]+/);
  return typeof step === 'object' && step !== null ? Object.values(step).flatMap(wordsIn) : [];
}

const filledIn = (word: string, variables: Readonly<Record<string, string>>): string =>
  word.replace(/\$\{?([A-Z_]{1,40})\}?/g, (whole, variable) => variables[variable] ?? whole);

/** Of `-flag=value` and `-flag value`. */
const valuesOf = (flag: string, words: readonly string[]): string[] =>
  words.flatMap((word, at) => {
    const [key = '', ...value] = word.split('=');
    if (key !== `-${flag}` && key !== `--${flag}`) return [];
    return value.length > 0 ? value.join('=') : (words[at + 1] ?? []);
  });
