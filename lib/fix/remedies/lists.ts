// Remedies for a list that the code gives with a repeat, or in another order than it is written in.

import { itemsLikeAdded } from '../../inspect/twice.js';
import { is, unmarked, type Value } from '../../plan/value.js';
import { trace } from '../../source/evaluate.js';
import { usesKeyOf } from '../../source/module.js';
import { originOf } from '../../source/origin.js';
import { blockList } from '../../source/scope.js';
import { argumentOf, type Block, type Form, sourceOf } from '../../source/syntax/tree.js';
import { bornAs, compare, membersOf, type Traced } from '../../source/traced.js';
import { remove, replace } from '../editing/edits.js';
import { type Attempt, declined, type Proposal } from '../fix.js';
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

/** The `toset()` that a `dynamic` block goes through. It has an order of its own, which no edit of its list changes. */
export function tosetOf({ origin }: Symptom): Form<'call'> | undefined {
  const call = origin.traced.block?.type === 'dynamic' ? argumentOf(origin.traced.block, 'for_each')?.value : undefined;
  return call?.kind === 'call' && call.name === 'toset' ? call : undefined;
}

/** Where the list, as it is written, has the order that is returned. */
export function withoutToset(symptom: Symptom): Attempt {
  const { origin, instance, difference } = symptom;
  const [dynamic, call] = [origin.traced.block as Block, tosetOf(symptom) as Form<'call'>];
  const [[list], returned] = [call.parameters, unmarked(difference.before)];
  const otherwise = declined('no-safe-edit', [call]);
  if (!list || !is(returned, 'list') || trace(list, instance.context).shape !== 'list') return otherwise;
  // In a set, the key is the element. In a list, it is its position.
  if (usesKeyOf(dynamic)) return otherwise;
  const attributes = dynamic.attributes.map((one) => (one.value === call ? { ...one, value: list } : one));
  const blocks = membersOf(blockList([{ ...dynamic, attributes }], instance.context));
  const fits = (item: Value, at: number): boolean => {
    const { same, different } = compare(blocks[at] as Traced, item);
    return same > 0 && different === 0;
  };
  if (returned.items.length !== blocks.length || !returned.items.every(fits)) return otherwise;
  return { way: 'in-place', edits: [replace(call, sourceOf(list))], trail: [call] };
}
