import { startOfNextLine, textAfter } from '../../source/syntax/lines.js';
import type { HclParser } from '../../source/syntax/parser.js';
import type { SourceFile } from '../../source/syntax/tree.js';
import { countLeading } from '../../util/sorted.js';
import type { Edit } from '../fix.js';

// Each patch is parsed and lined up. Done on the whole file, hundreds of patches to one file take minutes.

/** Whole blocks of a file, as a file of their own. */
export interface Excerpt {
  /** Where it lies in the whole file. */
  readonly start: number;
  readonly end: number;
  readonly file: SourceFile;
  readonly edits: readonly Edit[];
}

const cutsByFile = new WeakMap<SourceFile, number[]>();

/** Where the file may be cut: at its ends, and after each block that has nothing behind it to line up. */
function cutsIn(file: SourceFile, parser: HclParser): number[] {
  const known = cutsByFile.get(file);
  if (known) return known;
  const body = file.dialect === 'hcl' ? parser.parse(file) : undefined;
  // An argument at the top could be repeated anywhere in the file.
  const blocks = body && !body.error && body.attributes.length === 0 ? body.blocks : [];
  const inner = blocks.filter((block) => textAfter(block).trim() === '').map(({ end }) => startOfNextLine(file, end));
  const cuts = [0, ...inner.filter((cut) => cut < file.text.length), file.text.length];
  cutsByFile.set(file, cuts);
  return cuts;
}

/** The parts of one file that its edits lie in, in order. */
export function excerptsFor(edits: readonly Edit[], parser: HclParser): Excerpt[] {
  const whole = (edits[0] as Edit).file;
  const cuts = cutsIn(whole, parser);
  const spans: { start: number; end: number; edits: Edit[] }[] = [];
  for (const edit of edits.toSorted((one, other) => one.start - other.start)) {
    const start = cuts[countLeading(cuts, (cut) => cut <= edit.start && cut < whole.text.length) - 1] ?? 0;
    const end = cuts[countLeading(cuts, (cut) => cut < edit.end || cut <= start)] ?? 0;
    const last = spans.at(-1);
    if (last && (start < last.end || start === last.start)) {
      last.end = Math.max(last.end, end);
      last.edits.push(edit);
    } else spans.push({ start, end, edits: [edit] });
  }
  return spans.map(({ start, end, edits: own }) => {
    const file = end - start === whole.text.length ? whole : { ...whole, text: whole.text.slice(start, end) };
    const moved = own.map((edit) => ({ ...edit, file, start: edit.start - start, end: edit.end - start }));
    return { start, end, file, edits: moved };
  });
}
