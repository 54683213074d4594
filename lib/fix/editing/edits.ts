import { posix } from 'node:path';
import { isOverride, type Module } from '../../source/module.js';
import { indentOf, startOfLine, startOfNextLine, textAfter, textBefore } from '../../source/syntax/lines.js';
import { type Block, type Form, type Range, type SourceFile, sourceOf } from '../../source/syntax/tree.js';
import type { Edit } from '../fix.js';
import { indented, isHeredoc } from './hcl.js';

/** The order of what several fixes insert at the end of one block. */
export const RANKS = {
  opening: -1,
  arguments: 0,
  blocks: 1,
  lifecycle: 2,
  ignored: 4,
  watched: 7,
  lifecycleEnd: 9,
  closing: 10,
};

/** Nothing but a comma and a comment is left of the line. */
const LINE_REST = /^[ \t]*(?:,[ \t]*)?(?:(?:#|\/\/)[^\n]*|\r)?\n?$/;

export const replace = ({ file, start, end }: Range, text: string): Edit => ({ file, start, end, text });

export const insert = (file: SourceFile, at: number, text: string, rank?: number): Edit => ({
  file,
  start: at,
  end: at,
  text,
  rank,
});

/** The marker that ends a heredoc must be alone on its line. */
export const wrap = (range: Range, before: string, after: string): Edit[] => [
  insert(range.file, range.start, before),
  insert(range.file, range.end, isHeredoc(range) ? `\n${indentOf(range)}${after}` : after),
];

/** Makes an expression the first argument of a call. Several fixes share the call, and each adds its own argument. */
export function extend(range: Range, call: string, argument: string): Edit[] {
  const { file, start, end } = range;
  return [
    insert(file, start, `${call}(`),
    insert(file, end, `, ${argument}`, RANKS.arguments),
    insert(file, end, ')', RANKS.closing),
  ];
}

const startsLine = (range: Range): boolean => textBefore(range).trim() === '';

/** Takes out an argument, an entry or a block, with its lines if it has them to itself. */
export function remove(range: Range): Edit {
  const { file, start, end } = range;
  if (!startsLine(range) || !LINE_REST.test(textAfter(range))) {
    const following = /^[ \t]*,[ \t]*/.exec(textAfter(range))?.[0];
    if (following) return replace({ file, start, end: end + following.length }, '');
    const before = textBefore(range).trimEnd().replace(/,$/, '');
    const padding = before.endsWith('{') ? (/^[ \t]*(?=\})/.exec(textAfter(range))?.[0] ?? '') : '';
    return replace({ file, start: startOfLine(file, start) + before.length, end: end + padding.length }, '');
  }
  // JSON allows no comma after the last member, so the one before it goes too.
  const leading = file.text.slice(0, start).trimEnd();
  const isJson = file.dialect === 'json' || /^"[^"]*" ?:/.test(sourceOf(range));
  if (isJson && leading.endsWith(',') && textAfter(range).trim() === '')
    return replace({ file, start: leading.length - 1, end }, '');
  const [from, to] = [startOfLine(file, start), startOfNextLine(file, end)];
  const previous = startOfLine(file, Math.max(from - 1, 0));
  const next = file.text.slice(to, startOfNextLine(file, to)).trim();
  // The blank line that set it apart goes too.
  const leavesGap = file.text.slice(previous, from).trim() === '' && (next === '' || next === '}');
  return replace({ file, start: leavesGap ? previous : from, end: to }, '');
}

/** Where lines can be added at the end of a block, and the edits that first spread a block of one line. */
export function endOf(block: Block): { at: number; indent: string; spreading: Edit[] } {
  const { file, open } = block;
  const close = { file, start: block.end - 1, end: block.end };
  const [first] = [...block.attributes, ...block.blocks].filter((item) => item.file === file);
  const indent = first && startsLine(first) ? indentOf(first) : `${indentOf(block)}  `;
  if (startsLine(close)) return { at: startOfLine(file, close.start), indent, spreading: [] };
  const spreading = [
    ...(first ? [replace({ file, start: open + 1, end: first.start }, `\n${indent}`)] : []),
    { ...replace({ file, start: first?.end ?? open + 1, end: close.start }, '\n'), rank: RANKS.opening },
    insert(file, close.start, indentOf(block), RANKS.closing),
  ];
  return { at: close.start, indent, spreading };
}

/** After the last of the arguments that the block starts with. */
export function addArgument(block: Block, text: string): Edit[] {
  const { at, indent, spreading } = endOf(block);
  const firstNested = block.blocks[0]?.start ?? block.end;
  const last = block.attributes.findLast(({ file, start }) => file === block.file && start < firstNested);
  const position = spreading.length > 0 ? at : startOfNextLine(block.file, last?.end ?? block.open);
  return [...spreading, insert(block.file, position, `${indented(text, indent)}\n`, RANKS.arguments)];
}

export function addNestedBlock(block: Block, text: string, after?: Block): Edit[] {
  const { at, indent, spreading } = endOf(block);
  const position = after ? startOfNextLine(after.file, after.end) : at;
  const gap = block.attributes.length + block.blocks.length > 0 ? '\n' : '';
  return [...spreading, insert(block.file, position, `${gap}${indented(text, indent)}\n`, RANKS.blocks)];
}

/** Adds an item to a tuple or an entry to an object, in the layout that it has. */
export function addMember(collection: Form<'tuple'> | Form<'object'>, text: string): Edit[] {
  const { file } = collection;
  const last = collection.kind === 'tuple' ? collection.items.at(-1) : collection.entries.at(-1);
  const close = { file, start: collection.end - 1, end: collection.end };
  const needsCommas = collection.kind === 'tuple' || file.dialect === 'json' || /^"[^"]*" ?:/.test(text);
  if (!last) {
    const padded = collection.kind === 'object' && sourceOf(collection) === '{}' ? ` ${text} ` : text;
    if (!startsLine(close)) return [{ ...insert(file, close.start, padded), separator: ', ' }];
    const line = `${indentOf(close)}  ${text}${collection.kind === 'tuple' ? ',' : ''}\n`;
    return [insert(file, startOfLine(file, close.start), line)];
  }
  if (!startsLine(close) || (needsCommas && collection.kind === 'object'))
    return [insert(file, last.end, startsLine(last) ? `,\n${indentOf(last)}${text}` : `, ${text}`)];
  const hasComma = /^\s*,/.test(file.text.slice(last.end, close.start));
  const comma = needsCommas && !hasComma ? [insert(file, last.end, ',')] : [];
  const line = `${indented(text, indentOf(last))}${needsCommas || hasComma ? ',' : ''}\n`;
  return [...comma, insert(file, startOfLine(file, close.start), line)];
}

/** The comment lines above an item, and the comment at the end of its line. Either may be empty. */
function commentsOf(item: Range): [above: Range, beside: Range] {
  const { file } = item;
  const [end, rest] = [startOfLine(file, item.start), textAfter(item).trimEnd()];
  let start = end;
  while (start > 1 && /^\s*(?:#|\/\/)/.test(file.text.slice(startOfLine(file, start - 1), start)))
    start = startOfLine(file, start - 1);
  const comma = /^[ \t]*,/.exec(rest)?.[0] ?? '';
  return [
    { file, start, end },
    { file, start: item.end + comma.length, end: item.end + rest.length },
  ];
}

/** Puts items or blocks in another order: `order[0]` says which comes first. Comments move with them. */
export function permute(items: readonly Range[], order: readonly number[]): Edit[] {
  const haveOwnLines = items.every((item) => startsLine(item) && LINE_REST.test(textAfter(item)));
  const pieces = items.map((item) => (haveOwnLines ? [item, ...commentsOf(item)] : [item]));
  return order
    .flatMap((from, to) => pieces[to]?.map((piece, at) => replace(piece, sourceOf(pieces[from]?.[at] as Range))) ?? [])
    .filter((edit) => edit.text !== sourceOf(edit));
}

const NEW_FILE = 'driftwatch.tf';

/** Adds a block to a module: after the one that holds `near`, or else at the end of a file that can take it. */
export function addTopLevelBlock(module: Module, text: string, near?: Range): Edit {
  const usable = module.files.filter(({ file }) => file.dialect === 'hcl' && !isOverride(file.path));
  const beside = usable.find(({ file }) => file === near?.file);
  const neighbour = near && beside?.blocks.find(({ start, end }) => start <= near.start && near.end <= end);
  const main = usable.find(({ file }) => /(?:^|\/)main\.\w+$/.test(file.path));
  const file = (beside ?? main ?? usable[0])?.file ?? newFile(posix.join(module.directory, NEW_FILE));
  const at = neighbour ? startOfNextLine(file, neighbour.end) : file.text.length;
  if (file.text === '') return { ...insert(file, 0, `${text}\n`), separator: '\n' };
  return insert(file, at, file.text[at - 1] === '\n' ? `\n${text}\n` : `\n\n${text}`);
}

const newFile = (path: string): SourceFile => ({ path, text: '', dialect: 'hcl' });
