import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileSource } from '../../adapters/files/file-source.js';
import { savedPlanForm, showJson } from '../../adapters/terraform/binary-plan.js';
import { LOCK_FILE, toolOf } from '../../adapters/terraform/verify.js';
import type { PlanSource } from '../../plan/read.js';
import { planNoteText } from '../../report/plan-notes.js';
import { RequestError } from '../../service/errors.js';
import { configuredKnowledge } from '../configured-knowledge.js';
import { type PlanFile, readPlanFiles } from '../explain-files.js';

export interface OpenOptions {
  readonly dir: string;
  readonly tool?: string;
  readonly varFile?: readonly string[];
}

interface ReadPlanOptions extends OpenOptions {
  readonly config?: string;
  readonly afterApply?: boolean;
}

/** Opens files as they are, and saved plans through `show -json` in the folder that they were planned in. */
export function planOpener({ dir, tool, varFile }: OpenOptions): (path: string) => Promise<PlanSource> {
  return async (path) => {
    const form = savedPlanForm(path);
    if (!form) return fileSource(path);
    const likely = [...new Set([toolOf(dir), 'terraform', 'tofu'])];
    const able = likely.filter((one) => form === 'binary' || one !== 'terraform');
    return { bytes: showJson(path, tool ? [tool] : able, dir, varFile) };
  };
}

/** The one plan in a file of any format, with its state. The folder's lock file tells the providers' versions. */
export async function readPlan(file: string, options: ReadPlanOptions): Promise<PlanFile> {
  const { dir } = options;
  const open = planOpener(options);
  const lock = [join(dir, LOCK_FILE)].filter((path) => existsSync(path));
  const knowledge = await configuredKnowledge(options.config);
  const { plans, rejected } = await readPlanFiles([file, ...lock], { knowledge, keepState: true, open });
  const refuse = (problem: string): RequestError => new RequestError(`${file}: ${problem}`);

  const [read] = plans;
  if (!read) throw refuse(rejected.find((one) => one.file === file)?.error ?? 'It holds no plan.');
  if (plans.length > 1)
    throw refuse(`It holds ${plans.length} plans. Give the plan of one root module, and name its folder with --dir.`);
  const { format, mode } = read.plan;
  if (format === 'stream') throw refuse(planNoteText({ kind: 'stream' }));
  if (mode === 'destroy' || mode === 'refresh-only') throw refuse(`It is a ${mode} plan. Give an ordinary one.`);
  return read;
}
