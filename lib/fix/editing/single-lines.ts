import { startOfLine, startOfNextLine } from '../../source/syntax/lines.js';
import type { HclParser } from '../../source/syntax/parser.js';
import { sourceOf } from '../../source/syntax/tree.js';
import { groupBy } from '../../util/group-by.js';
import { memoized } from '../../util/memoize.js';
import type { Edit } from '../fix.js';
import type { Excerpt } from './excerpts.js';
import { withReplaced } from './hcl.js';

// A map of 1,000 entries is one block. Parsing all of it for the patch of each entry would take minutes.

const COMMENT = /#|\/[/*]/;
/** A line is tried as an entry of an object, and as an item of a list. */
const BRACKETS = ['{}', '[]'];

const checkers = new WeakMap<HclParser, (text: string) => boolean>();

function standsAlone(line: string, brackets: string, parser: HclParser): boolean {
  const parses = checkers.get(parser) ?? memoized((text) => parser.accepts(text));
  checkers.set(parser, parses);
  return parses(`x = ${brackets[0]}\n${line}\n${brackets[1]}\n`);
}

/**
 * The patched lines, if each edit changes a value on a line that is valid by itself, before and after. Nothing has to be
 * lined up then, since no `=` moves and there is no comment behind it.
 */
export function withinLines({ file, edits }: Excerpt, parser: HclParser): Edit[] | undefined {
  if (file.dialect !== 'hcl' || edits.some(({ text, separator }) => separator || text.includes('\n'))) return undefined;
  const patched: Edit[] = [];
  for (const own of groupBy(edits, ({ start }) => String(startOfLine(file, start))).values()) {
    const [{ start }] = own as [Edit];
    const line = { file, start: startOfLine(file, start), end: startOfNextLine(file, start) };
    const before = sourceOf(line);
    const isInValue = own.every(
      (edit) => edit.start > line.start + before.indexOf('=') && edit.end <= line.start + before.trimEnd().length,
    );
    if (!isInValue || COMMENT.test(before)) return undefined;
    const text = withReplaced(
      line,
      own.toSorted((one, other) => one.end - other.end || (one.rank ?? 0) - (other.rank ?? 0)),
    );
    const brackets = BRACKETS.find((pair) => standsAlone(before, pair, parser));
    if (!brackets || !standsAlone(text, brackets, parser)) return undefined;
    patched.push({ ...line, text });
  }
  return patched;
}
