import { argumentOf, type Block, blocksOf, type Expression, sourceOf, stringOf } from '../../source/syntax/tree.js';
import type { Edit } from '../fix.js';
import { addMember, endOf, insert, RANKS } from './edits.js';

/** Merges into the `lifecycle` that is there. Undefined if the entry is there already, or cannot be added. */
export function ignoreChanges(resource: Block, entry: string): Edit[] | undefined {
  const [lifecycle] = blocksOf(resource, 'lifecycle');
  const list = argumentOf(lifecycle, 'ignore_changes')?.value;
  if ((list ?? lifecycle ?? resource).file.dialect === 'json') return inJson(lifecycle ?? resource, list, entry);
  if (list) {
    const isNew = list.kind === 'tuple' && !list.items.some((item) => sourceOf(item) === entry);
    return isNew ? addMember(list, entry) : undefined;
  }
  // The start and the end are edits of their own, so that two fixes for one resource share them.
  const { file } = lifecycle ?? resource;
  const { at, indent, spreading } = endOf(lifecycle ?? resource);
  const [start, end] = lifecycle
    ? [`${indent}ignore_changes = [`, ']\n']
    : [`\n${indent}lifecycle {\n${indent}  ignore_changes = [`, `]\n${indent}}\n`];
  return [
    ...spreading,
    insert(file, at, start, RANKS.lifecycle),
    { ...insert(file, at, entry, RANKS.ignored), separator: ', ' },
    insert(file, at, end, RANKS.lifecycleEnd),
  ];
}

/** `block` is the `lifecycle` or, if there is none, the resource. What is new goes first, so that it needs no line's comma. */
function inJson(block: Block, list: Expression | undefined, entry: string): Edit[] | undefined {
  const text = JSON.stringify(entry);
  if (list) {
    if (list.kind !== 'tuple' || list.items.some((item) => stringOf(item) === entry)) return undefined;
    const last = list.items.at(-1);
    return [
      last ? insert(list.file, last.end, `, ${text}`) : { ...insert(list.file, list.start + 1, text), separator: ', ' },
    ];
  }
  const { file, open } = block;
  const gap = /^\s*/.exec(file.text.slice(open + 1, block.end))?.[0] ?? '';
  const comma = file.text[open + 1 + gap.length] === '}' ? '' : ',';
  const [start, end] =
    block.type === 'lifecycle' ? ['"ignore_changes": [', ']'] : ['"lifecycle": { "ignore_changes": [', '] }'];
  return [
    insert(file, open + 1, gap + start, RANKS.lifecycle),
    { ...insert(file, open + 1, text, RANKS.ignored), separator: ', ' },
    insert(file, open + 1, end + comma, RANKS.lifecycleEnd),
  ];
}
