import type { CodeLocation } from '../../plan/model.js';
import { countLeading } from '../../util/sorted.js';
import type { Range, SourceFile } from './tree.js';

const lineStarts = new WeakMap<SourceFile, number[]>();

/** Lines count from 1. */
export function lineAt(file: SourceFile, position: number): number {
  const starts = lineStarts.get(file) ?? [0, ...Array.from(file.text.matchAll(/\n/g), ({ index }) => index + 1)];
  lineStarts.set(file, starts);
  return countLeading(starts, (start) => start <= position);
}

export const locationOf = ({ file, start }: Range): CodeLocation => ({ file: file.path, line: lineAt(file, start) });

/** The first line starts after the byte order mark, if there is one. */
export function startOfLine({ text }: SourceFile, position: number): number {
  const start = position === 0 ? 0 : text.lastIndexOf('\n', position - 1) + 1;
  return start === 0 && text.startsWith('\ufeff') ? 1 : start;
}

/** The end of the file, for its last line. */
export const startOfNextLine = ({ text }: SourceFile, position: number): number =>
  text.indexOf('\n', position) + 1 || text.length;

export const textBefore = ({ file, start }: Range): string => file.text.slice(startOfLine(file, start), start);

/** With the line's end. */
export const textAfter = ({ file, end }: Range): string => file.text.slice(end, startOfNextLine(file, end));

export const indentOf = (range: Range): string => /^[ \t]*/.exec(textBefore(range))?.[0] ?? '';

/** HCL does not take a lone CR for a line's end, so the first comment would hide the rest of the file. */
export const endsLinesWithCr = (text: string): boolean => !text.includes('\n') && text.trimEnd().includes('\r');
