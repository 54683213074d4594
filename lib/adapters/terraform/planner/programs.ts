import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { Stack } from '../../../check/stack.js';
import { toolOf } from '../verify.js';

const UNATTENDED = {
  TF_IN_AUTOMATION: '1',
  TF_INPUT: '0',
  GIT_TERMINAL_PROMPT: '0',
  // Without this, a stack that has no lock file downloads its providers again. Checksums that are locked still hold.
  TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE: 'true',
};

/** By their names since Terragrunt 0.73, and before. Left to itself, it may create or update the state's bucket. */
const UNATTENDED_TERRAGRUNT = {
  TG_NON_INTERACTIVE: 'true',
  TERRAGRUNT_NON_INTERACTIVE: 'true',
  TG_NO_COLOR: 'true',
  TG_TF_FORWARD_STDOUT: 'true',
  TERRAGRUNT_FORWARD_TF_STDOUT: 'true',
  TG_BACKEND_BOOTSTRAP: 'false',
  TERRAGRUNT_FAIL_ON_STATE_BUCKET_CREATION: 'true',
  TG_DISABLE_BUCKET_UPDATE: 'true',
  TERRAGRUNT_DISABLE_BUCKET_UPDATE: 'true',
};

/** `--tool` goes before what a stack says. Commands run in each stack's folder, so a path is made absolute. */
const namedFor = (stack: Stack, tool: string | undefined): string | undefined =>
  tool && /[/\\]/.test(tool) ? resolve(tool) : (tool ?? stack.tool);

const isInstalled = (tool: string): boolean =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .some((folder) => [tool, `${tool}.exe`].some((name) => existsSync(join(folder, name))));

export function programFor(stack: Stack, tool: string | undefined): string {
  const { isUnit, folder } = stack;
  const named = isUnit ? 'terragrunt' : namedFor(stack, tool);
  if (named) return named;
  const isTofus = toolOf(folder) === 'tofu' || readdirSync(folder).some((name) => /\.tofu(?:\.json)?$/.test(name));
  const likely = isTofus ? ['tofu', 'terraform'] : ['terraform', 'tofu'];
  return likely.find(isInstalled) ?? (likely[0] as string);
}

/** `cache` takes the place of a unit's `.terragrunt-cache`. */
export function environmentFor(stack: Stack, tool: string | undefined, cache: string | undefined): NodeJS.ProcessEnv {
  const env = { ...process.env, ...UNATTENDED, ...(stack.workspace && { TF_WORKSPACE: stack.workspace }) };
  if (!stack.isUnit) return env;
  const program = namedFor(stack, tool);
  return {
    ...env,
    ...UNATTENDED_TERRAGRUNT,
    ...(cache && { TG_DOWNLOAD_DIR: cache, TERRAGRUNT_DOWNLOAD: cache }),
    ...(program && program !== 'terragrunt' && { TG_TF_PATH: program, TERRAGRUNT_TFPATH: program }),
  };
}
