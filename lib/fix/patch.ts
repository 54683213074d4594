import { posix } from 'node:path';
import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { lineAt, startOfNextLine } from '../source/syntax/lines.js';
import { type PatchedFile, replacedIn } from './apply.js';
import type { Edit } from './fix.js';
import type { SourceMask } from './source-mask.js';

export interface Patch {
  /** A unified diff. */
  readonly text: string;
  /** It has a line with a secret in it, which is masked, so `git apply` will not take it. */
  readonly isMasked: boolean;
}

/** A stretch of a file that is patched. Only these are compared, since each of hundreds of patches may be shown alone. */
interface Part {
  readonly linesAbove: number;
  readonly before: string;
  readonly after: string;
}

const CONTEXTS = [3, 2, 1];
/** Room for the context, and for the lines above it that tell whether it holds a secret. */
const MARGIN_LINES = 8;

/** `prefix` is the way from the folder that the patch is to be applied in to the root module. */
export function patchOf(files: readonly PatchedFile[], mask: SourceMask, prefix = '.'): Patch {
  let isMasked = false;
  const texts = files.map(({ path, before, replacements }) => {
    const parts = partsAround(replacements);
    const masked = mask.within(before, parts.map(({ after }) => after).join('\n'));
    const maskedLine = (line: string): string => line.charAt(0) + masked(line.slice(1));
    const isClean = (line: string): boolean => maskedLine(line) === line;
    // Less context often leaves a secret out.
    const choices = CONTEXTS.map((context) =>
      hunksOf(parts, context).map((hunk) => withoutLeadingSecrets(hunk, isClean)),
    );
    const clean = choices.find((hunks) => hunks.every(({ lines }) => lines.every(isClean)));
    isMasked ||= clean === undefined;
    const name = posix.join(prefix, path);
    const body = (clean ?? choices[0] ?? []).flatMap((hunk) => [headerOf(hunk), ...hunk.lines.map(maskedLine)]);
    return [`--- ${before === '' ? '/dev/null' : fileName('a', name)}`, `+++ ${fileName('b', name)}`, ...body, ''].join(
      '\n',
    );
  });
  return { text: texts.join(''), isMasked };
}

function partsAround(replacements: readonly Edit[]): Part[] {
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

function hunksOf(parts: readonly Part[], context: number): StructuredPatchHunk[] {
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
function withoutLeadingSecrets(hunk: StructuredPatchHunk, isClean: (line: string) => boolean): StructuredPatchHunk {
  const leading = hunk.lines.slice(
    0,
    hunk.lines.findIndex((line) => !line.startsWith(' ')),
  );
  const cut = leading.findLastIndex((line) => !isClean(line)) + 1;
  return {
    oldStart: hunk.oldStart + cut,
    oldLines: hunk.oldLines - cut,
    newStart: hunk.newStart + cut,
    newLines: hunk.newLines - cut,
    lines: hunk.lines.slice(cut),
  };
}
