import type { PlanFailure } from '../../check/failure.js';
import { DEFAULT_CONFIG_FILE } from '../../wiring/names.js';
import { refusalText } from '../errors/refusals.js';
import { count, listed } from '../words.js';

/** Backticks enclose code. `dir` is the stack's folder, as the settings file would name it. */
export function failureWords(failure: PlanFailure, dir: string): { why: string; fix?: string } {
  const setting = (name: string, file: string): string =>
    `\`"stacks": [{ "dir": ${JSON.stringify(dir)}, "${name}": [${JSON.stringify(file)}] }]\``;
  switch (failure.kind) {
    case 'failed':
      return { why: `\`${failure.command}\` failed: ${failure.error}` };
    case 'refused':
      return { why: `Its plan could not be read. ${refusalText(failure.problem)}` };
    case 'timed-out':
      return {
        why: `It timed out after ${count(failure.seconds, 'second')}, in \`${failure.command}\`.`,
        fix: 'Give it longer with `--timeout`.',
      };
    case 'lacks-variables':
      return {
        why: `It has no value for ${listed(failure.names.map((name) => `\`var.${name}\``))}.`,
        fix: `Name its variable files in ${DEFAULT_CONFIG_FILE}: ${setting('varFiles', failure.varFiles?.[0] ?? 'prod.tfvars')}`,
      };
    case 'lacks-backend-settings':
      return {
        why: 'Its backend lacks settings, which are given to `init`.',
        fix: `Name them in ${DEFAULT_CONFIG_FILE}: ${setting('backendConfig', 'prod.tfbackend')}`,
      };
    case 'no-workspace':
      return {
        why: `It has no workspace \`${failure.workspace}\`, and a plan would create one.`,
        fix: 'Correct the name, or create the workspace.',
      };
    case 'no-program':
      return {
        why: `\`${failure.tool}\` is not installed, or cannot be run.`,
        fix: failure.tool === 'terragrunt' ? 'Install it.' : 'Install it, or name the program with `--tool`.',
      };
    case 'no-folder':
      return {
        why: 'Its folder does not exist.',
        fix: 'Correct its `dir`, in the setting `stacks` or in atlantis.yaml.',
      };
  }
}
