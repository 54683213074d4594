import { majorOf } from '../../knowledge/versions.js';
import { argumentOf, entryNamed, stringOf } from '../../source/syntax/tree.js';
import { raisedTo } from '../constraints.js';
import { addMember, replace } from '../editing/edits.js';
import { quoted } from '../editing/hcl.js';
import { isProved } from '../symptom.js';
import type { Remedy } from '../workspace.js';

/** A bug that a later release of the same major version is known to end. */
export const providerUpgrade: Remedy = (symptom, { root }) => {
  const { upgrade } = symptom.diagnosis;
  if (!upgrade?.from || upgrade.likely || majorOf(upgrade.from) !== majorOf(upgrade.to) || !isProved(symptom))
    return undefined;
  const { provider, from, to, link } = upgrade;
  const requirement = root.module.requiredProviders.flatMap((block) => argumentOf(block, provider) ?? []).at(-1);
  if (!requirement) return undefined;
  const { value } = requirement;
  const constraint = value.kind === 'object' ? entryNamed(value, 'version')?.value : value;
  const raised = raisedTo(stringOf(constraint) ?? '', to);
  if (raised === stringOf(constraint)) return undefined;
  const added = value.kind === 'object' ? addMember(value, `version = ${quoted(raised)}`) : [];
  return {
    cause: symptom.cause,
    safety: 'review',
    why: `This is a bug of the ${provider} provider ${from}, which ${to} ends (${link}). Read its changelog, and run \`terraform init -upgrade\`.`,
    edits: constraint ? [replace(constraint, quoted(raised))] : added,
    trail: [symptom.instance.block, constraint ?? requirement],
    init: 'upgrade',
  };
};
