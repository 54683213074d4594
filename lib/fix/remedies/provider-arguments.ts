// Remedies that use an argument which the provider has for the purpose.

import { isTag } from '../../knowledge/conventions.js';
import { siteAt } from '../../knowledge/lookup.js';
import { isWhole, showPath } from '../../mask/show.js';
import { differencesInside } from '../../plan/diff/differences.js';
import { isBareName, quoted } from '../../plan/hcl.js';
import { formatPath, type Path } from '../../plan/path.js';
import { argumentOf, stringOf } from '../../source/syntax/tree.js';
import { addArgument, addMember, replace } from '../editing/edits.js';
import { declined } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Performer } from '../workspace.js';

export const setArgument: Performer = ({ verdict: { remedy }, instance: { block } }) => {
  if (remedy.kind !== 'set-argument' || block.file.dialect !== 'hcl') return undefined;
  const value = argumentOf(block, remedy.name)?.value;
  if (value && value.kind !== 'literal') return undefined;
  const edits = value ? [replace(value, 'true')] : addArgument(block, `${remedy.name} = true`);
  return { way: 'in-place', edits, trail: [block] };
};

/** Names fields in a list such as `computed_fields`, which loses its defaults once it is set. */
export const exempt: Performer = (symptom, workspace) => {
  const {
    verdict: { remedy },
    instance,
    mask,
    difference,
  } = symptom;
  const { block } = instance;
  if (remedy.kind !== 'exempt' || block.file.dialect !== 'hcl') return undefined;
  // The list is one argument, so one edit names all the fields of the resource.
  const all = workspace.symptomsOf(instance).filter(({ verdict }) => verdict.remedy.kind === 'exempt');
  const fields = all.map(fieldsOf);
  if (fields.includes(undefined)) return undefined;
  const paths = (fields as Path[][]).flat();
  if (!paths.every((path) => isWhole(showPath([...difference.path.slice(0, 1), ...path], mask))))
    return declined('secret');

  const list = argumentOf(block, remedy.list)?.value;
  const entries = [...new Set(paths.map(formatPath))];
  if (!list) {
    const items = [...new Set([...(remedy.defaults ?? []), ...entries])].map(quoted);
    return { way: 'in-place', edits: addArgument(block, `${remedy.list} = [${items.join(', ')}]`) };
  }
  if (list.kind !== 'tuple') return undefined;
  const fresh = entries.filter((entry) => !list.items.some((item) => stringOf(item) === entry));
  return fresh.length > 0
    ? { way: 'in-place', edits: addMember(list, fresh.map(quoted).join(', ')), trail: [list] }
    : undefined;
};

/** From the top of the document or the object. Undefined where such a list has no way to name one. */
function fieldsOf(symptom: Symptom): Path[] | undefined {
  const { difference } = symptom;
  const inside = differencesInside(difference)?.map(({ path }) => path);
  if (inside) return inside.flat().every((step) => typeof step === 'string' && isBareName(step)) ? inside : undefined;
  // A key that the manifest lacks is compared as a part of its map.
  const isKey = isTag(siteAt(symptom, difference.path)) || difference.path.at(-2) === 'annotations';
  return [difference.path.slice(1, isKey ? -1 : undefined)];
}
