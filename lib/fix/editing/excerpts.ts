import { lineAt, startOfLine, startOfNextLine, textAfter, textBefore } from '../../source/syntax/lines.js';
import type { HclParser } from '../../source/syntax/parser.js';
import { type Body, type Expression, partsOf, type Range, type SourceFile } from '../../source/syntax/tree.js';
import { countLeading } from '../../util/sorted.js';
import type { Edit } from '../fix.js';

// Each patch is parsed and lined up. Done on the whole file, hundreds of patches to one file take minutes.

/** Whole blocks of a file, or one member of a large collection, as a file of their own. */
export interface Excerpt {
  /** Where it lies in the whole file. */
  readonly start: number;
  readonly end: number;
  /** The brackets that are put around a member, so that it is valid alone. */
  readonly frame: Brackets;
  readonly file: SourceFile;
  readonly edits: readonly Edit[];
}

type Brackets = readonly [opening: string, closing: string];

/** A smaller block is parsed sooner than it is searched. */
const LARGE = 2000;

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
  return spans.map(({ edits: own, ...span }) => {
    const member = span.end - span.start > LARGE && whole.dialect === 'hcl' ? memberAround(own, parser) : undefined;
    const { start, end, frame } = member ?? { ...span, frame: ['', ''] as const };
    const isAll = end - start === whole.text.length;
    const file = isAll ? whole : { ...whole, text: frame[0] + whole.text.slice(start, end) + frame[1] };
    const shift = frame[0].length - start;
    const moved = own.map((edit) => ({ ...edit, file, start: edit.start + shift, end: edit.end + shift }));
    return { start, end, frame, file, edits: moved };
  });
}

/** The innermost entry or item that has its lines to itself, with all of the edits between its first and its last. */
function memberAround(edits: readonly Edit[], parser: HclParser): Omit<Excerpt, 'file' | 'edits'> | undefined {
  const [{ file, start }] = edits as [Edit];
  const end = edits.reduce((last, edit) => Math.max(last, edit.end), start);
  const around = <Item extends Range>(items: readonly Item[]): Item | undefined => {
    const item = items[countLeading(items, (one) => one.end < end)];
    return item && lineAt(file, item.start) < lineAt(file, start) && end <= startOfLine(file, item.end)
      ? item
      : undefined;
  };
  let body: Body = parser.parse(file);
  for (let block = around(body.blocks); block; block = around(block.blocks)) body = block;

  let found: ReturnType<typeof memberAround>;
  for (let value: Expression | undefined = around(body.attributes)?.value; value; value = around(partsOf(value))) {
    const member =
      value.kind === 'object' ? around(value.entries) : value.kind === 'tuple' ? around(value.items) : undefined;
    if (!member || textBefore(member).trim() !== '' || !/^,?$/.test(textAfter(member).trim())) continue;
    const frame: Brackets = value.kind === 'object' ? ['x = {\n', '}\n'] : ['x = [\n', ']\n'];
    found = { start: startOfLine(file, member.start), end: startOfNextLine(file, member.end), frame };
  }
  return found;
}
