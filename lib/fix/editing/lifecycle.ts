import { argumentOf, type Block, blocksOf, type Expression, sourceOf, stringOf } from '../../source/syntax/tree.js';
import type { Edit } from '../fix.js';
import { addMember, endOf, insert, RANKS } from './edits.js';

const LISTS = { ignore_changes: RANKS.ignored, replace_triggered_by: RANKS.watched };

/** Adds an entry to a list of the `lifecycle` that is there, or of a new one. Undefined if it has it, or cannot take it. */
export function addToLifecycle(resource: Block, name: keyof typeof LISTS, entry: string): Edit[] | undefined {
  const [lifecycle] = blocksOf(resource, 'lifecycle');
  const list = argumentOf(lifecycle, name)?.value;
  if ((list ?? lifecycle ?? resource).file.dialect === 'json')
    return name === 'ignore_changes' ? inJson(lifecycle ?? resource, list, entry) : undefined;
  if (list) {
    const isNew = list.kind === 'tuple' && !list.items.some((item) => sourceOf(item) === entry);
    return isNew ? addMember(list, entry) : undefined;
  }
  // Each start and end is an edit of its own, so that two fixes for one resource share them.
  const { file } = lifecycle ?? resource;
  const { at, indent, spreading } = endOf(lifecycle ?? resource);
  const rank = LISTS[name];
  const block = [
    insert(file, at, `\n${indent}lifecycle {\n`, RANKS.lifecycle),
    insert(file, at, `${indent}}\n`, RANKS.lifecycleEnd),
  ];
  return [
    ...spreading,
    ...(lifecycle ? [] : block),
    insert(file, at, `${indent}${lifecycle ? '' : '  '}${name} = [`, rank - 1),
    { ...insert(file, at, entry, rank), separator: ', ' },
    insert(file, at, ']\n', rank + 1),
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
