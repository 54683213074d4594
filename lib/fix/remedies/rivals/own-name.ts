import { sameObjectsAs } from '../../../inspect/twice.js';
import { referencesTo } from '../../../source/referrers.js';
import type { Instance } from '../../../source/scope.js';
import { argumentOf, sourceOf } from '../../../source/syntax/tree.js';
import { select } from '../../../source/traced.js';
import { variationOf } from '../../../source/variation.js';
import { addTopLevelBlock, insert, replace } from '../../editing/edits.js';
import { forgetting } from '../../editing/hcl.js';
import type { Proposal } from '../../fix.js';
import type { Symptom } from '../../symptom.js';
import type { Workspace } from '../../workspace.js';

const isRepeated = ({ address }: Instance): boolean => address.includes('[');

/**
 * Leaves the shared object to the resource that wrote it last, and gives this one an object of its own. A new name alone
 * would destroy the shared one, so the resource is forgotten, and declared anew under another label.
 */
export function underOwnName(symptom: Symptom, argument: string, workspace: Workspace): Proposal | undefined {
  const { block, scope } = symptom.instance;
  const [other, ...more] = sameObjectsAs(symptom, workspace);
  const name = argumentOf(block, argument)?.value;
  // `bucket` and `repository` name what the resource belongs to, which is not for it to choose.
  const isChosen = /(?:^|_)name$/.test(argument) && name?.file === block.file && /^".*"$/.test(sourceOf(name));
  if (!isChosen || !other || more.length > 0 || workspace.symptomsOf(other).length > 0) return undefined;
  if (block.file.dialect !== 'hcl' || !workspace.admitsTerraform('1.7')) return undefined;
  // What refers to it would move to the new object, and take its part of the shared one away.
  if (referencesTo(block, scope.module).length > 0 || scope.module.isIncomplete) return undefined;
  if (!collideEverywhere(symptom.instance, other, argument, workspace)) return undefined;

  const [, label = ''] = block.labels;
  const header = { ...block, end: block.open };
  const fresh = workspace.nameFor(scope.module, symptom.type, label, block);
  const edits = [
    replace(header, `resource "${symptom.type}" "${fresh}" `),
    insert(name.file, name.end - 1, `-${label === other.block.labels[1] ? 2 : label.replaceAll('_', '-')}`),
    addTopLevelBlock(scope.module, forgetting(block), block),
  ];
  return { way: 'own-name', edits, trail: [name] };
}

/** In a workspace where the two differ, or the other is not there, the old object would be left to nobody. */
function collideEverywhere(one: Instance, other: Instance, argument: string, workspace: Workspace): boolean {
  const both = [one, other];
  const isAlone = (instance: Instance): boolean => !isRepeated(instance) && workspace.siblingsOf(instance).length === 1;
  if (!both.every(isAlone) || workspace.tree.isShared(one.block.file.path)) return false;
  const [own, theirs] = both.map(({ block }) => sourceOf(argumentOf(block, argument)?.value ?? block));
  const isFixed = (instance: Instance): boolean =>
    variationOf(select(instance.body(), argument), workspace.tree) === 'fixed';
  return (one.scope === other.scope && own === theirs) || both.every(isFixed);
}
