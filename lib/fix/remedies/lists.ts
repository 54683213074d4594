// Remedies for the items of a list.

import { itemsLikeAdded } from '../../diagnose/code/twice.js';
import { grantsNothing } from '../../knowledge/access.js';
import { siteAt } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { is, unmarked } from '../../plan/value.js';
import { trace } from '../../source/evaluate.js';
import { iteratorOf } from '../../source/module.js';
import { originOf, valueAt } from '../../source/origin.js';
import { blockList } from '../../source/scope.js';
import { argumentOf, argumentsWithin, namesIn, referencesIn, sourceOf } from '../../source/syntax/tree.js';
import { birthOf, bornAs, compare, type Hop, membersOf, type Traced } from '../../source/traced.js';
import { addMember, remove, replace } from '../editing/edits.js';
import type { Edit, Proposal } from '../fix.js';
import { Respelling } from '../respelling.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';

/** Whether the element that the plan removes is where it is returned, if it is written last. */
export function fitsAtTheEnd(symptom: Symptom): boolean {
  const { change, path, difference } = symptom;
  const planned = valueAt(change.after, path);
  const length = is(planned, 'list')
    ? planned.items.reduce((sum, item) => sum + (is(item, 'withheld') ? item.count : 1), 0)
    : 0;
  return schemaAt(siteAt(symptom, path))?.type === 'set' || Number(difference.path.at(-1)) >= length;
}

/** Adds the word or the number that the service adds to a list. */
export function addedItem(symptom: Symptom, workspace: Workspace): Edit[] | undefined {
  const { origin, difference, path } = symptom;
  const [born, item] = [bornAs(origin.traced), unmarked(difference.before)];
  if (born?.kind !== 'tuple' || !grantsNothing(siteAt(symptom, path), item) || !fitsAtTheEnd(symptom)) return undefined;
  const respelling = new Respelling(symptom, workspace);
  const text = respelling.isOwn(born) ? respelling.written(item, birthOf(origin.traced) as Hop) : undefined;
  return text === undefined || born.items.some((one) => sourceOf(one) === text) ? undefined : addMember(born, text);
}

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
