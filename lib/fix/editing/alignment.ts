import { lineAt, startOfLine, textAfter, textBefore } from '../../source/syntax/lines.js';
import type { HclParser } from '../../source/syntax/parser.js';
import {
  type Argument,
  allWithin,
  type Body,
  type Entry,
  type Range,
  type SourceFile,
} from '../../source/syntax/tree.js';
import type { Edit } from '../fix.js';
import { isHeredoc } from './hcl.js';

// `terraform fmt` lines up the `=` of consecutive lines, and then the comments at their ends. A patch keeps that up in
// the lines around its edits, and formats nothing else.

/** The spaces in front of an `=` or of a comment, and the last line of what they belong to. */
interface Gap extends Range {
  readonly line: number;
  readonly lastLine: number;
  /** It is lined up with no other, and so is one space. */
  readonly isApart?: boolean;
}

export type Column = (file: SourceFile, parser: HclParser, near: readonly Range[]) => Gap[];

function gapBefore(file: SourceFile, position: number, lastPosition: number): Gap {
  const code = textBefore({ file, start: position, end: position }).trimEnd();
  const start = startOfLine(file, position) + code.length;
  return { file, start, end: position, line: lineAt(file, position), lastLine: lineAt(file, lastPosition) };
}

function assignmentsIn(body: Body, near: readonly Range[]): (Argument | Entry)[] {
  const isNear = (item: Range): boolean => near.some(({ start, end }) => start <= item.end && item.start <= end);
  const entries = body.attributes
    .filter(isNear)
    .flatMap(({ value }) => allWithin(value))
    .flatMap((part) => (part.kind === 'object' ? part.entries : []));
  return [...body.attributes, ...entries, ...body.blocks.filter(isNear).flatMap((block) => assignmentsIn(block, near))];
}

const equalsSigns: Column = (file, parser, near) =>
  assignmentsIn(parser.parse(file), near).flatMap((item) => {
    const lead = file.text.slice(item.start, item.value.start).trimEnd();
    // A line that opens or closes a bracket is not lined up.
    const isBalanced = isHeredoc(item.value) || lineAt(file, item.start) === lineAt(file, item.end);
    const isAlone = textBefore(item).trim() === '' && !/^[\s,]*[)\]}]/.test(textAfter(item));
    if (!lead.endsWith('=') || !isAlone) return [];
    return [{ ...gapBefore(file, item.start + lead.length - 1, item.end), isApart: !isBalanced }];
  });

const comments: Column = (file, parser) =>
  (/#|\/\//.test(file.text) ? parser.comments(file) : [])
    .filter((comment) => textBefore(comment).trim() !== '' && !file.text.startsWith('/*', comment.start))
    .map(({ start }) => gapBefore(file, start, start));

export const COLUMNS = [equalsSigns, comments];

/** The edits that line up a column in the runs of lines that are at or next to these ranges. */
export function misalignments(column: Column, file: SourceFile, parser: HclParser, near: readonly Range[]): Edit[] {
  const runs: Gap[][] = [];
  for (const gap of column(file, parser, near).sort((one, other) => one.start - other.start)) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (run && last?.lastLine === gap.line - 1 && !last.isApart && !gap.isApart) run.push(gap);
    else runs.push([gap]);
  }
  const isNear = ({ line, lastLine }: Gap): boolean =>
    near.some(({ start, end }) => lineAt(file, start) - 1 <= lastLine && line <= lineAt(file, end));
  const widthOf = (gap: Gap): number => [...textBefore(gap)].length;
  return runs
    .filter((run) => run.some(isNear))
    .flatMap((run) => {
      const widest = run.reduce((most, gap) => Math.max(most, widthOf(gap)), 0);
      const edits = run.map((gap) => ({ ...gap, text: ' '.repeat(widest - widthOf(gap) + 1) }));
      return edits.filter(({ start, end, text }) => end - start !== text.length);
    });
}
