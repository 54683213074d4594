import type { HclParser } from '../source/syntax/parser.js';
import type { Body, Range, SourceFile } from '../source/syntax/tree.js';
import { countLeading } from '../util/sorted.js';
import { COLUMNS, misalignments } from './editing/alignment.js';
import { type Excerpt, excerptsFor } from './editing/excerpts.js';
import { withinLines } from './editing/single-lines.js';
import type { Edit } from './fix.js';

export interface PatchedFile {
  readonly path: string;
  /** Empty for a new file. */
  readonly before: string;
  readonly after: string;
  /** The whole lines that are replaced to make the one from the other, in order. */
  readonly replacements: readonly Edit[];
}

export const editKey = ({ file, start, end, text, rank }: Edit): string =>
  JSON.stringify([file.path, start, end, text, rank]);

/** The edits that are taken so far. Those of one file are in order, and do not overlap. */
class EditList {
  readonly byFile = new Map<string, Edit[]>();
  private readonly keys = new Set<string>();

  /** Takes all of them, or none if one overlaps another. An insertion at the edge of a range does not. */
  take(edits: readonly Edit[]): boolean {
    const taken: Edit[] = [];
    for (const edit of edits) {
      if (this.keys.has(editKey(edit))) continue;
      const list = this.byFile.get(edit.file.path) ?? [];
      const at = countLeading(list, ({ end }) => end <= edit.start);
      if ((list[at]?.start ?? edit.end) < edit.end) {
        for (const one of taken) this.drop(one);
        return false;
      }
      list.splice(at, 0, edit);
      this.byFile.set(edit.file.path, list);
      this.keys.add(editKey(edit));
      taken.push(edit);
    }
    return true;
  }

  private drop(edit: Edit): void {
    const list = this.byFile.get(edit.file.path) ?? [];
    list.splice(list.indexOf(edit), 1);
    if (list.length === 0) this.byFile.delete(edit.file.path);
    this.keys.delete(editKey(edit));
  }
}

/**
 * The files as these fixes leave them. An edit that several fixes share is made once. A fix is left out, whole, if it
 * overlaps an earlier one or would leave code that is not valid.
 */
export function applyFixes<Given extends { readonly edits: readonly Edit[] }>(
  fixes: readonly Given[],
  parser: HclParser,
): { files: PatchedFile[]; applied: Given[] } {
  const edits = new EditList();
  const applied = fixes.filter((fix) => edits.take(fix.edits));
  const files: PatchedFile[] = [];
  for (const [path, some] of edits.byFile) {
    const file = patchedOnce(some, parser);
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

const results = new WeakMap<Edit, { edits: readonly Edit[]; file: PatchedFile | undefined }>();

/** Each patch is made alone twice: to check it, and to show it. */
function patchedOnce(edits: readonly Edit[], parser: HclParser): PatchedFile | undefined {
  const earlier = results.get(edits[0] as Edit);
  if (earlier?.edits.length === edits.length && earlier.edits.every((edit, at) => edit === edits[at]))
    return earlier.file;
  const file = patchedFile(edits, parser);
  if (!earlier) results.set(edits[0] as Edit, { edits, file });
  return file;
}

/** Undefined if it would not be valid. */
function patchedFile(edits: readonly Edit[], parser: HclParser): PatchedFile | undefined {
  const original = (edits[0] as Edit).file;
  const lineEnd = /\r?\n/.exec(original.text)?.[0] ?? '\n';
  const replacements: Edit[] = [];
  for (const excerpt of excerptsFor(edits, parser)) {
    const [opening, closing] = excerpt.frame;
    const lines = withinLines(excerpt, parser);
    if (lines) {
      const offset = excerpt.start - opening.length;
      for (const { start, end, text } of lines)
        replacements.push({ file: original, start: start + offset, end: end + offset, text });
      continue;
    }
    const file = patched(excerpt, lineEnd, parser);
    if (!isValid(parser, file)) return undefined;
    const text = file.text.slice(opening.length, file.text.length - closing.length);
    replacements.push({ file: original, start: excerpt.start, end: excerpt.end, text });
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
    const spacing = misalignments(column, file, parser, touched);
    // Lines that were not lined up are left as they are.
    if (spacing.length === 0 || misalignments(column, original, parser, edits).length > 0) continue;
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
