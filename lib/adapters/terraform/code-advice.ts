import { readdirSync } from 'node:fs';
import type { Literals } from '../../mask/literals.js';
import type { ExplainedChange } from '../../report/explanation.js';
import type { FixRequest } from './read-code.js';

const CODE = /\.(?:tf|tofu)(?:\.json)?$|^terragrunt\.hcl$/;
const MOST_MILLISECONDS = 15_000;

export function holdsCode(directory: string): boolean {
  try {
    return readdirSync(directory).some((name) => CODE.test(name));
  } catch {
    return false;
  }
}

/**
 * A plan's changes as the code in `directory` explains them, with files relative to `base`. Undefined where there is no
 * code, or where it is not this plan's.
 */
export async function changesInCode(
  request: FixRequest,
  directory: string,
  base = directory,
): Promise<ExplainedChange[] | undefined> {
  if (!request.plan.changes.some(({ action }) => action !== 'delete') || !holdsCode(directory)) return undefined;
  const { explainWithCode } = await import('./read-code.js');
  // The code is an extra. One that cannot be opened, is nested too deeply or takes too long must not cost the plan.
  return explainWithCode(request, { directory, base, deadline: Date.now() + MOST_MILLISECONDS }).catch(() => undefined);
}

/** What the code in `directory` spells, for every reader of its repository. Without it, more is masked. */
export async function literalsInCode(directory: string): Promise<Literals | undefined> {
  if (!holdsCode(directory)) return undefined;
  const { readLiterals } = await import('./read-code.js');
  return readLiterals(directory, Date.now() + MOST_MILLISECONDS).catch(() => undefined);
}
