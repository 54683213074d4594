import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Fix } from '../../fix/fix.js';
import { maskError } from '../../mask/error.js';
import type { Plan } from '../../plan/model.js';
import { readContents } from '../../plan/read.js';
import { PROGRAM_ERRORS } from '../../report/errors/programs.js';
import { RequestError } from '../../service/errors.js';
import { refusesVarFile, showJson, unwrapped, varFileFlags } from './binary-plan.js';

export const LOCK_FILE = '.terraform.lock.hcl';

export interface Trial {
  readonly directory: string;
  readonly tool: string;
  readonly varFiles: readonly string[];
  readonly fixes: readonly Fix[];
  readonly signal: AbortSignal;
}

/** The program that a folder is run with, as far as its files tell. */
export function toolOf(directory: string): string {
  if (existsSync(join(directory, 'terragrunt.hcl'))) return 'terragrunt';
  const lock = join(directory, LOCK_FILE);
  return existsSync(lock) && readFileSync(lock, 'utf8').includes('"tofu init"') ? 'tofu' : 'terraform';
}

/** Validates and plans the code as it is now. It never applies, and takes no lock on the state. */
export async function trialPlan({ directory, tool, varFiles, fixes, signal }: Trial): Promise<Plan> {
  const varPaths = varFiles.map((file) => resolve(directory, file));
  async function run(command: string, flags: string[], variables = varFileFlags(varPaths)): Promise<void> {
    try {
      const running = promisify(execFile)(unwrapped(tool), [command, '-no-color', ...flags, ...variables], {
        cwd: directory,
        maxBuffer: 2 ** 30,
        signal,
      });
      // `validate` has no -input=false, and OpenTofu would wait for a variable that it lacks.
      running.child.stdin?.end();
      await running;
    } catch (error) {
      const { code, stderr = '' } = error as { code?: unknown; stderr?: string };
      if (signal.aborted) throw new RequestError(PROGRAM_ERRORS.interrupted);
      if (code === 'ENOENT') throw new RequestError(PROGRAM_ERRORS.notInstalled(tool));
      if (variables.length > 0 && refusesVarFile(stderr)) return run(command, flags, []);
      throw new RequestError(PROGRAM_ERRORS.failed(tool, command, maskError(stderr.trim())));
    }
  }
  // The saved plan holds the state, secrets and all, so it lies in a folder that only this user can open.
  const folder = mkdtempSync(join(tmpdir(), 'driftwatch-'));
  const saved = join(folder, 'plan');
  try {
    const upgrades = fixes.some(({ init }) => init === 'upgrade') ? ['-upgrade'] : [];
    if (fixes.some(({ init }) => init)) await run('init', ['-input=false', '-backend=false', ...upgrades]);
    await run('validate', []);
    await run('plan', ['-input=false', '-lock=false', `-out=${saved}`]);
    const [plan] = (await readContents({ bytes: showJson(saved, [tool], directory, varPaths) })).plans;
    if (!plan) throw new RequestError(PROGRAM_ERRORS.noPlan(tool));
    return plan;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
