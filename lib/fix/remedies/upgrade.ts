import type { Upgrade } from '../../diagnose/upgrade.js';
import { majorOf } from '../../knowledge/versions.js';
import { quoted } from '../../plan/hcl.js';
import type { Instance } from '../../source/scope.js';
import { argumentOf, entryNamed, stringOf } from '../../source/syntax/tree.js';
import { raisedTo } from '../constraints.js';
import { addMember, replace } from '../editing/edits.js';
import type { Proposal } from '../fix.js';
import type { Workspace } from '../workspace.js';

/** Raises the root module's constraint, for a bug that a later release of the same major version is known to end. */
export function raiseConstraint(
  { provider, from, to, likely }: Upgrade,
  { block }: Instance,
  { root }: Workspace,
): Proposal | undefined {
  if (!from || likely || majorOf(from) !== majorOf(to)) return undefined;
  const requirement = root.module.requiredProviders.flatMap((block) => argumentOf(block, provider) ?? []).at(-1);
  if (!requirement) return undefined;
  const { value } = requirement;
  const constraint = value.kind === 'object' ? entryNamed(value, 'version')?.value : value;
  const raised = raisedTo(stringOf(constraint) ?? '', to);
  if (raised === stringOf(constraint)) return undefined;
  const added = value.kind === 'object' ? addMember(value, `version = ${quoted(raised)}`) : [];
  const edits = constraint ? [replace(constraint, quoted(raised))] : added;
  return { way: 'in-place', edits, trail: [block, constraint ?? requirement], init: 'upgrade' };
}
