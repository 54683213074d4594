import { grantsNothing, namesAccess } from '../../knowledge/access.js';
import { type Site, siteAt } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { exact } from '../../plan/diff/canonical.js';
import { namesOf } from '../../plan/path.js';
import { is, isZero, unmarked, type Value } from '../../plan/value.js';
import { kindOf } from '../../source/module.js';
import { valueAt } from '../../source/origin.js';
import { argumentOf, type Block, sourceOf } from '../../source/syntax/tree.js';
import { birthOf, bornAs, type Hop } from '../../source/traced.js';
import { addMember, addNestedBlock } from '../editing/edits.js';
import { blockText, copyOf } from '../editing/hcl.js';
import type { Edit, Proposal } from '../fix.js';
import { Respelling } from '../respelling.js';
import { returnedLines } from '../returned-lines.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';

/** Writes the block or the item that the service adds beside those of the code. */
export function addedElement(symptom: Symptom, workspace: Workspace): Proposal | undefined {
  const { difference, origin, path, verdict } = symptom;
  const site = siteAt(symptom, path);
  if (difference.shape !== 'removed' || origin.rest.length > 0 || namesAccess(site)) return undefined;
  // Without a fact, it may be anyone who puts it back.
  if (verdict.basis !== 'fact' && !opensNothing(site, difference.before)) return undefined;
  const edits = schemaAt(site)?.block ? addedBlock(symptom, workspace) : addedItem(symptom, workspace);
  return (
    edits && { way: 'in-place', edits, doubts: [verdict.basis === 'fact' ? 'other-environments' : 'may-be-anothers'] }
  );
}

function opensNothing(site: Site, value: Value): boolean {
  if (is(value, 'list')) return value.items.every((item) => opensNothing(site, item));
  if (!is(value, 'mapping')) return isZero(value) || grantsNothing(site, value);
  return [...value.entries].every(([name, entry]) => opensNothing({ ...site, names: [...site.names, name] }, entry));
}

/** Whether the element that the plan removes is where it is returned, if it is written last. */
function fitsAtTheEnd(symptom: Symptom): boolean {
  const { change, path, difference } = symptom;
  const planned = valueAt(change.after, path);
  const length = is(planned, 'list')
    ? planned.items.reduce((sum, item) => sum + (is(item, 'withheld') ? item.count : 1), 0)
    : 0;
  return schemaAt(siteAt(symptom, path))?.type === 'set' || Number(difference.path.at(-1)) >= length;
}

/** Adds the word or the number that the service adds to a list. */
function addedItem(symptom: Symptom, workspace: Workspace): Edit[] | undefined {
  const { origin, difference } = symptom;
  const [born, item] = [bornAs(origin.traced), unmarked(difference.before)];
  if (born?.kind !== 'tuple' || !fitsAtTheEnd(symptom)) return undefined;
  const respelling = new Respelling(symptom, workspace);
  const text = respelling.isOwn(born) ? respelling.written(item, birthOf(origin.traced) as Hop) : undefined;
  return text === undefined || born.items.some((one) => sourceOf(one) === text) ? undefined : addMember(born, text);
}

function addedBlock(symptom: Symptom, workspace: Workspace): Edit[] | undefined {
  const {
    origin: { block },
    difference,
    path,
    instance,
  } = symptom;
  const names = namesOf(path);
  const name = names.at(-1) ?? '';
  const kin = block.blocks.filter((inner) => kindOf(inner) === name);
  const last = kin.at(-1);
  if (!last || block.type === 'content' || block.file.dialect !== 'hcl' || !fitsAtTheEnd(symptom)) return undefined;
  const wanted = exact(difference.before);
  const hasSameElement = (other: Symptom): boolean => exact(other.difference.before) === wanted;
  if (!workspace.allSiblingsHave(instance, `${last.start} ${wanted}`, hasSameElement)) return undefined;

  const [own] = returnedLines(name, difference.before, names, symptom, workspace) ?? [];
  const squeezed = (text: string): string => text.replace(/\s/g, '');
  const body = own?.slice(name.length + 1);
  if (!own || !body || kin.some((one) => squeezed(sourceOf(one)).includes(squeezed(body)))) return undefined;
  const isSingle = schemaAt({ ...symptom, names })?.single;
  // Beside a `dynamic` block of many, another workspace may give that very element already.
  if (!isSingle) return kin.some(({ type }) => type === 'dynamic') ? undefined : addNestedBlock(block, own, last);
  const forEach = kin.length === 1 ? otherwiseOf(last) : undefined;
  return forEach
    ? addNestedBlock(block, blockText(`dynamic "${name}"`, [`for_each = ${forEach}`, `content ${body}`]), last)
    : undefined;
}

/**
 * The `for_each` that gives one block where this `dynamic` block gives none because its input is null. Any other
 * condition may say that the block does not belong in that kind of resource.
 */
function otherwiseOf(dynamic: Block): string | undefined {
  const forEach = dynamic.type === 'dynamic' ? argumentOf(dynamic, 'for_each')?.value : undefined;
  if (forEach?.kind !== 'conditional' || forEach.condition.kind !== 'operation') return undefined;
  const {
    operator,
    operands: [input, other],
  } = forEach.condition;
  const [ifNull, ifSet] = operator === '==' ? [forEach.yes, forEach.no] : [forEach.no, forEach.yes];
  const testsForNull = (operator === '==' || operator === '!=') && other && sourceOf(other) === 'null';
  const isEither = sourceOf(ifNull) === '[]' && ifSet.kind === 'tuple' && ifSet.items.length === 1;
  return testsForNull && isEither && input?.kind === 'traversal' ? `${copyOf(input)} == null ? [1] : []` : undefined;
}
