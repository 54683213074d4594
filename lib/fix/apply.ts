import type { HclParser } from '../source/syntax/parser.js';
import type { Body, Range, SourceFile } from '../source/syntax/tree.js';
import { groupBy } from '../util/group-by.js';
import { COLUMNS, misalignments } from './editing/alignment.js';
import { type Excerpt, excerptsFor } from './editing/excerpts.js';
import type { Edit } from './fix.js';

export interface PatchedFile {
  readonly path: string;
  /** Empty for a new file. */
  readonly before: string;
  readonly after: string;
  /** The whole lines that are replaced to make the one from the other, in order. */
  readonly replacements: readonly Edit[];
}

export const keyOf = ({ file, start, end, text }: Edit): string => JSON.stringify([file.path, start, end, text]);

/** Insertions at the edge of a range do not overlap it. */
const overlap = (one: Edit, other: Edit): boolean =>
  one.file.path === other.file.path && one.start < other.end && other.start < one.end;

/**
 * The files as these fixes leave them. An edit that several fixes share is made once. A fix is left out, whole, if it
 * overlaps an earlier one or would leave code that is not valid.
 */
export function applyFixes<Given extends { readonly edits: readonly Edit[] }>(
  fixes: readonly Given[],
  parser: HclParser,
): { files: PatchedFile[]; applied: Given[] } {
  const edits = new Map<string, Edit>();
  const applied: Given[] = [];
  for (const fix of fixes) {
    const fresh = [...new Map(fix.edits.map((edit) => [keyOf(edit), edit]))].filter(([key]) => !edits.has(key));
    const others = [...edits.values(), ...fresh.map(([, edit]) => edit)];
    if (fresh.some(([, edit]) => others.some((other) => other !== edit && overlap(edit, other)))) continue;
    for (const [key, edit] of fresh) edits.set(key, edit);
    applied.push(fix);
  }
  const files: PatchedFile[] = [];
  for (const [path, some] of groupBy(edits.values(), ({ file }) => file.path)) {
    const file = patchedFile(some, parser);
    if (!file) {
      const culprit = applied.findLast((fix) => fix.edits.some((edit) => edit.file.path === path));
      return applyFixes(
        applied.filter((fix) => fix !== culprit),
        parser,
      );
    }
    files.push(file);
  }
  return { applied, files };
}

/** Undefined if it would not be valid. */
function patchedFile(edits: readonly Edit[], parser: HclParser): PatchedFile | undefined {
  const original = (edits[0] as Edit).file;
  const lineEnd = /\r?\n/.exec(original.text)?.[0] ?? '\n';
  const replacements: Edit[] = [];
  for (const excerpt of excerptsFor(edits, parser)) {
    const file = patched(excerpt, lineEnd, parser);
    if (!isValid(parser, file)) return undefined;
    replacements.push({ file: original, start: excerpt.start, end: excerpt.end, text: file.text });
  }
  return { path: original.path, before: original.text, after: replacedIn(original, replacements), replacements };
}

/** A stretch of a file, by default all of it, with these replacements made. */
export function replacedIn(file: SourceFile, replacements: readonly Edit[], start = 0, end = file.text.length): string {
  let [text, position] = ['', start];
  for (const replacement of replacements) {
    text += file.text.slice(position, replacement.start) + replacement.text;
    position = replacement.end;
  }
  return text + file.text.slice(position, end);
}

function patched({ file: original, edits }: Excerpt, lineEnd: string, parser: HclParser): SourceFile {
  let { file, touched } = spliced(original, edits, lineEnd);
  for (const column of original.dialect === 'hcl' ? COLUMNS : []) {
    // Lines that were not lined up are left as they are.
    if (misalignments(column, original, parser, edits).length > 0) continue;
    const spacing = misalignments(column, file, parser, touched);
    const aligned = spliced(file, spacing, lineEnd);
    touched = [...touched.map((range) => shifted(range, spacing, aligned.file)), ...aligned.touched];
    file = aligned.file;
  }
  return file;
}

function shifted(range: Range, edits: readonly Edit[], file: SourceFile): Range {
  const moved = (position: number): number =>
    edits.reduce((sum, { start, end, text }) => (end <= position ? sum + text.length - (end - start) : sum), position);
  return { file, start: moved(range.start), end: moved(range.end) };
}

/** The file with its edits made, and where they lie in it. */
function spliced(
  original: SourceFile,
  edits: readonly Edit[],
  lineEnd: string,
): { file: SourceFile; touched: Range[] } {
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end || (a.rank ?? 0) - (b.rank ?? 0));
  const spans: { start: number; end: number }[] = [];
  let [text, position] = ['', 0];
  for (const [at, edit] of sorted.entries()) {
    const previous = sorted[at - 1];
    const isFurther = previous?.start === edit.start && previous.rank === edit.rank;
    text += original.text.slice(position, edit.start);
    const start = text.length;
    text += `${(isFurther && edit.separator) || ''}${edit.text}`.replace(/\r?\n/g, lineEnd);
    spans.push({ start, end: text.length });
    position = edit.end;
  }
  const file = { ...original, text: text + original.text.slice(position) };
  return { file, touched: spans.map((span) => ({ ...span, file })) };
}

function isValid(parser: HclParser, file: SourceFile): boolean {
  if (file.dialect === 'template') return parser.template(file) !== undefined;
  const parsed = parser.parse(file);
  return !parsed.error && !repeatsAnArgument(parsed);
}

/** Terraform refuses that, though the grammar does not. */
const repeatsAnArgument = ({ attributes, blocks }: Body): boolean =>
  new Set(attributes.map(({ name }) => name)).size < attributes.length || blocks.some(repeatsAnArgument);
