import { posix } from 'node:path';
import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { withoutLiterals } from '../mask/code.js';
import { MASK } from '../mask/patterns.js';
import { lineAt, startOfNextLine } from '../source/syntax/lines.js';
import { type PatchedFile, replacedIn } from './apply.js';
import type { Edit } from './fix.js';
import type { SourceLine, SourceMask } from './source-mask.js';

export interface Patch {
  /** A unified diff for people to read. Its context is only an outline, so `git apply` will not take it. */
  readonly text: string;
  /** A line that it changes has a secret in it, which is masked. */
  readonly isMasked: boolean;
}

/** A stretch of a file that is patched. Only these are compared, since each of hundreds of patches may be shown alone. */
interface Stretch {
  readonly linesAbove: number;
  readonly before: string;
  readonly after: string;
}

const CONTEXT_LINES = 3;
/** Room for the context, and for the diff to slide among lines that are alike. */
const MARGIN_LINES = 8;

/** A line of a hunk. `source` is that line in the file, or for one that is added, the line that it comes before. */
interface HunkLine {
  readonly sign: string;
  readonly text: string;
  readonly source: SourceLine;
}

/** `prefix` is the way from the folder that the patch is to be applied in to the root module. */
export function patchOf(files: readonly PatchedFile[], mask: SourceMask, prefix = '.'): Patch {
  let isMasked = false;
  const texts = files.map((file) => {
    const body = hunksOf(partsAround(file.replacements), CONTEXT_LINES).flatMap((hunk) => {
      const lines = linesOf(hunk, file, mask);
      const shown = shownLines(lines);
      isMasked ||= shown.some((line, at) => lines[at]?.sign !== ' ' && line.includes(MASK));
      return [headerOf(hunk), ...shown];
    });
    return diffOf(file, prefix, body);
  });
  return { text: texts.join(''), isMasked };
}

/** With the real context, which `git apply` needs. Undefined if that, or a changed line, is known to hold a secret. */
export function exactPatchOf(files: readonly PatchedFile[], mask: SourceMask, prefix = '.'): string | undefined {
  const texts = files.map((file) => {
    const parts = partsAround(file.replacements);
    const secretsIn = (hunk: StructuredPatchHunk): boolean[] => linesOf(hunk, file, mask).map(holdsSecret);
    // Less context often leaves a secret out.
    for (let context = CONTEXT_LINES; context > 0; context--) {
      const hunks = hunksOf(parts, context).map((hunk) => withoutLeadingSecrets(hunk, secretsIn(hunk)));
      if (!hunks.flatMap(secretsIn).includes(true))
        return diffOf(
          file,
          prefix,
          hunks.flatMap((hunk) => [headerOf(hunk), ...hunk.lines]),
        );
    }
    return undefined;
  });
  return texts.includes(undefined) ? undefined : texts.join('');
}

const holdsSecret = ({ sign, text, source }: HunkLine): boolean =>
  sign !== '\\' && (source.masked(text) !== text || (sign !== '+' && source.passwords().length > 0));

function linesOf({ oldStart, lines }: StructuredPatchHunk, { before }: PatchedFile, mask: SourceMask): HunkLine[] {
  let at = oldStart - 1;
  return lines.map((line) => {
    const sign = line.charAt(0);
    return { sign, text: line.slice(1), source: mask.line(before, sign === ' ' || sign === '-' ? at++ : at) };
  });
}

const withoutSpaces = (line: string): string => line.replace(/\s/g, '');

function shownLines(lines: readonly HunkLine[]): string[] {
  const sideOf = (sign: string): Map<string, HunkLine> =>
    new Map(lines.filter((line) => line.sign === sign).map((line) => [withoutSpaces(line.text), line]));
  const [removed, added] = [sideOf('-'), sideOf('+')];
  // What looks like a password, and is only carried over from the old line to the new, need not be read.
  const addedText = [...added.values()].map(({ text }) => text).join('\n');
  const carried = [...removed.values()]
    .flatMap(({ source }) => source.passwords())
    .filter((word) => addedText.includes(word));

  return lines.map(({ sign, text, source }) => {
    if (sign === '\\') return sign + text;
    const twin = (sign === '+' ? removed : added).get(withoutSpaces(text));
    // A line whose `=` only moves to line up with a new neighbour is no more changed than the context is.
    const isRealigned = twin !== undefined && twin.text !== text && twin.text.search(/\S/) === text.search(/\S/);
    if (sign === ' ' || (isRealigned && sign === '-')) return sign + source.outline;
    if (!isRealigned) return sign + carried.reduce((rest, word) => rest.replaceAll(word, MASK), source.masked(text));
    const outline = withoutLiterals(text);
    return sign + (withoutSpaces(outline) === withoutSpaces(twin.source.outline) ? outline : twin.source.outline);
  });
}

function diffOf({ path, before }: PatchedFile, prefix: string, body: readonly string[]): string {
  const name = posix.join(prefix, path);
  return [`--- ${before === '' ? '/dev/null' : fileName('a', name)}`, `+++ ${fileName('b', name)}`, ...body, ''].join(
    '\n',
  );
}

function partsAround(replacements: readonly Edit[]): Stretch[] {
  const stretches: { start: number; end: number; within: Edit[] }[] = [];
  for (const replacement of replacements) {
    let { file, start, end } = replacement;
    for (let line = 0; line < MARGIN_LINES; line++) {
      start = start < 2 ? 0 : file.text.lastIndexOf('\n', start - 2) + 1;
      end = startOfNextLine(file, end);
    }
    const last = stretches.at(-1);
    if (last && start <= last.end) {
      last.end = end;
      last.within.push(replacement);
    } else stretches.push({ start, end, within: [replacement] });
  }
  return stretches.map(({ start, end, within }) => {
    const { file } = within[0] as Edit;
    return {
      linesAbove: lineAt(file, start) - 1,
      before: file.text.slice(start, end),
      after: replacedIn(file, within, start, end),
    };
  });
}

function hunksOf(parts: readonly Stretch[], context: number): StructuredPatchHunk[] {
  let linesAdded = 0;
  return parts.flatMap(({ linesAbove, before, after }) => {
    const { hunks } = structuredPatch('', '', before, after, undefined, undefined, { context });
    const linesAboveNow = linesAbove + linesAdded;
    for (const { oldLines, newLines } of hunks) linesAdded += newLines - oldLines;
    return hunks.map((hunk) => ({
      ...hunk,
      oldStart: hunk.oldStart + linesAbove,
      newStart: hunk.newStart + linesAboveNow,
    }));
  });
}

/** Git reads a name with a quote, a backslash or a control character only in quotes. */
function fileName(side: string, path: string): string {
  const name = JSON.stringify(`${side}/${path}`);
  return name.includes('\\') ? name : name.slice(1, -1);
}

const headerOf = ({ oldStart, oldLines, newStart, newLines }: StructuredPatchHunk): string =>
  `@@ -${oldLines === 0 ? oldStart - 1 : oldStart},${oldLines} +${newStart},${newLines} @@`;

/** `git apply` needs context after a change, but none before it. */
function withoutLeadingSecrets(hunk: StructuredPatchHunk, holdsSecret: readonly boolean[]): StructuredPatchHunk {
  const leading = hunk.lines.slice(
    0,
    hunk.lines.findIndex((line) => !line.startsWith(' ')),
  );
  const cut = leading.findLastIndex((_, at) => holdsSecret[at]) + 1;
  return {
    oldStart: hunk.oldStart + cut,
    oldLines: hunk.oldLines - cut,
    newStart: hunk.newStart + cut,
    newLines: hunk.newLines - cut,
    lines: hunk.lines.slice(cut),
  };
}
