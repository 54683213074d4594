import { exact } from '../plan/diff/canonical.js';
import { valueAt } from '../source/origin.js';
import { groupBy } from '../util/group-by.js';
import type { Doubt, Edit, Proposal } from './fix.js';
import { isOfOneEnvironment, pinsVersion } from './portable.js';
import type { Symptom } from './symptom.js';
import type { Workspace } from './workspace.js';

/** Writing what is returned keeps the meaning only if the two are known to be one. A version that is pinned does not. */
export function asRespelling({ verdict }: Symptom, edits: readonly Edit[] | undefined): Proposal | undefined {
  const { noise, remedy } = verdict;
  const keepsMeaning = noise && !pinsVersion(verdict);
  return edits && { way: 'in-place', keepsMeaning, edits, doubts: noise || remedy.checkFirst ? [] : ['may-differ'] };
}

/** The refresh found the value, and no fact says that the service fills it in: it may be someone's doing. */
export function mayBeAnothers({ verdict, change, path }: Symptom, workspace: Workspace): boolean {
  const byAddress = workspace.once('drift', [], () => groupBy(workspace.plan.drift, ({ address }) => address));
  const [drift] = byAddress.get(change.address) ?? [];
  if (!drift || verdict.basis === 'fact') return false;
  return exact(valueAt(drift.before, path)) !== exact(valueAt(drift.after, path));
}

/** Setting a value keeps the meaning only if a fact says that the service fills it in. */
export function asDefault(
  symptom: Symptom,
  edits: readonly Edit[] | undefined,
  workspace: Workspace,
): Proposal | undefined {
  if (!edits) return undefined;
  const doubts: Doubt[] = [
    ...(mayBeAnothers(symptom, workspace) && !symptom.verdict.noise ? (['may-be-anothers'] as const) : []),
    ...(isOfOneEnvironment(symptom, workspace) ? (['by-reference'] as const) : []),
  ];
  return { way: 'in-place', keepsMeaning: symptom.verdict.basis === 'fact' || symptom.verdict.noise, edits, doubts };
}
