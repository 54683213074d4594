// Remedies for a list that the code gives with a repeat, or in another order than it is written in.

import { itemsLikeAdded } from '../../diagnose/code/twice.js';
import { is, unmarked } from '../../plan/value.js';
import { trace } from '../../source/evaluate.js';
import { iteratorOf } from '../../source/module.js';
import { originOf } from '../../source/origin.js';
import { blockList } from '../../source/scope.js';
import { argumentOf, argumentsWithin, namesIn, referencesIn, sourceOf } from '../../source/syntax/tree.js';
import { bornAs, compare, membersOf, type Traced } from '../../source/traced.js';
import { remove, replace } from '../editing/edits.js';
import type { Proposal } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';

export function withoutRepeat(symptom: Symptom, workspace: Workspace): Proposal | undefined {
  const { instance, change, difference } = symptom;
  const list = bornAs(originOf(instance, difference.path.slice(0, -1), change.after).traced);
  const repeat = bornAs(itemsLikeAdded(symptom).at(-1) as Traced);
  // A reference may give another item in another workspace.
  const areLiterals = list?.kind === 'tuple' && list.items.every(({ kind }) => kind === 'literal');
  if (!areLiterals || !repeat || !list.items.includes(repeat)) return undefined;
  const isOwn = workspace.servesOnly(list, {
    key: 'repeated item',
    isOf: (use) => workspace.symptomsAt(use).some(({ verdict }) => verdict.reason.kind === 'written-twice'),
  });
  return isOwn ? { way: 'in-place', edits: [remove(repeat)] } : undefined;
}

/** `toset()` gives the blocks an order of its own, and the list as it is written has the one that is returned. */
export function withoutToset({ origin, instance, difference }: Symptom): Proposal | undefined {
  const dynamic = origin.traced.block;
  const forEach = argumentOf(dynamic, 'for_each');
  const call = forEach?.value;
  const [list] = call?.kind === 'call' && call.name === 'toset' ? call.parameters : [];
  const returned = unmarked(difference.before);
  if (!dynamic || !forEach || !list || !is(returned, 'list') || trace(list, instance.context).shape !== 'list')
    return undefined;
  // In a set, the key is the element. In a list, it is its position.
  const usesKey = argumentsWithin(dynamic)
    .flatMap(({ value }) => referencesIn(value))
    .some((one) => one.base === iteratorOf(dynamic) && namesIn(one)[1] !== 'value');
  const attributes = dynamic.attributes.map((one) => (one === forEach ? { ...one, value: list } : one));
  const blocks = membersOf(blockList([{ ...dynamic, attributes }], instance.context));
  const fits =
    returned.items.length === blocks.length &&
    returned.items.every((item, at) => {
      const { same, different } = compare(blocks[at] as Traced, item);
      return same > 0 && different === 0;
    });
  return fits && !usesKey
    ? { way: 'in-place', edits: [replace(forEach.value, sourceOf(list))], trail: [forEach.value] }
    : undefined;
}
