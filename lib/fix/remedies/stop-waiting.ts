import type { PendingReference, Wait } from '../../inspect/waits.js';
import type { Instance } from '../../source/scope.js';
import { lineAt } from '../../source/syntax/lines.js';
import type { Argument } from '../../source/syntax/tree.js';
import { argumentOf, type Expression, type Form, type Range, sourceOf } from '../../source/syntax/tree.js';
import { addTopLevelBlock, remove, replace } from '../editing/edits.js';
import { blockText } from '../editing/hcl.js';
import type { Edit, Proposal } from '../fix.js';
import type { Workspace } from '../workspace.js';

/** Lets a data source be read while planning. */
export function stopWaiting(wait: Wait, reader: Instance, workspace: Workspace): Proposal {
  const { edits, place } =
    wait.by === 'reference' ? throughLocals(wait.references, reader, workspace) : withoutItems(wait.holder, wait.items);
  return { way: 'in-place', edits, trail: [reader.block, place] };
}

function withoutItems({ block }: Instance, dropped: readonly Expression[]): { edits: Edit[]; place: Range } {
  const place = argumentOf(block, 'depends_on') as Argument;
  const list = place.value as Form<'tuple'>;
  const kept = list.items.filter((item) => !dropped.includes(item));
  // JSON has no comments to keep, and its commas are easier to write anew than to take out.
  if (place.file.dialect === 'json') return { place, edits: [inJson(list, kept)] };
  if (kept.length === 0) return { place, edits: [remove(place)] };
  const isOneLine = lineAt(place.file, place.start) === lineAt(place.file, place.end);
  return { place, edits: isOneLine ? [replace(list, `[${kept.map(sourceOf).join(', ')}]`)] : dropped.map(remove) };
}

/** The list with only these items, in the layout that it has. */
function inJson(list: Form<'tuple'>, kept: readonly Expression[]): Edit {
  const { file, items } = list;
  const [first, second] = items as [Expression, Expression?];
  if (kept.length === 0 || !second) return replace(list, '[]');
  const all = { file, start: first.start, end: (items.at(-1) as Expression).end };
  return replace(all, kept.map(sourceOf).join(file.text.slice(first.end, second.start)));
}

/** A data source does not wait for a resource whose value reaches it through a local. */
function throughLocals(
  pending: readonly PendingReference[],
  { block, scope }: Instance,
  workspace: Workspace,
): { edits: Edit[]; place: Range } {
  const references = pending.map(({ reference }) => reference);
  const edits = pending.flatMap(({ reference, resource, attribute, isRepeated }) => {
    const passed = { ...reference, end: reference.steps[isRepeated ? 0 : 1]?.end ?? reference.end };
    const wish = `${resource.labels[1]}_${isRepeated ? 'instances' : attribute}`;
    const first = references.find((other) => sourceOf(other).startsWith(sourceOf(passed))) ?? reference;
    const name = workspace.nameFor(scope.module, 'local', wish, first);
    const locals = blockText('locals', [
      '# A data source does not wait for a resource that it reads through a local.',
      `${name} = ${sourceOf(passed)}`,
    ]);
    return [replace(passed, `local.${name}`), addTopLevelBlock(scope.module, locals, block)];
  });
  return { edits, place: references[0] as Range };
}
