import { exact } from '../plan/diff/canonical.js';
import { valueAt } from '../source/origin.js';
import type { Doubt, Edit, Proposal } from './fix.js';
import type { Symptom } from './symptom.js';
import type { Workspace } from './workspace.js';

/** Writing what is returned is safe only if it is known to mean what the code has. */
export function asRespelling({ verdict }: Symptom, edits: readonly Edit[] | undefined): Proposal | undefined {
  if (!edits) return undefined;
  if (verdict.noise) return { way: 'in-place', safety: 'safe', edits };
  return { way: 'in-place', safety: 'review', edits, doubts: verdict.remedy.checkFirst ? [] : ['may-differ'] };
}

/** The refresh found the value, and no fact says that the service fills it in: it may be someone's doing. */
export function mayBeAnothers({ verdict, change, path }: Symptom, { plan }: Workspace): boolean {
  const drift = plan.drift.find(({ address }) => address === change.address);
  if (!drift || verdict.basis === 'fact') return false;
  return exact(valueAt(drift.before, path)) !== exact(valueAt(drift.after, path));
}

/** Setting a value is safe only if a fact says that the service fills it in. */
export function asDefault(
  symptom: Symptom,
  edits: readonly Edit[] | undefined,
  workspace: Workspace,
): Proposal | undefined {
  if (!edits) return undefined;
  if (symptom.verdict.basis === 'fact' || symptom.verdict.noise) return { way: 'in-place', safety: 'safe', edits };
  const doubts: Doubt[] = mayBeAnothers(symptom, workspace) ? ['may-be-anothers'] : [];
  return { way: 'in-place', safety: 'review', edits, doubts };
}
