import type { Action } from '../model.js';
import type { Path } from '../path.js';
import { checkLimit } from '../refusal.js';
import { hasStars } from '../starred.js';
import { is, UNKNOWN, type Value } from '../value.js';
import { Frame, type MarkingWarning, type Sides, secretSides, type ValueLine, withheld } from './frame.js';
import { indentOf, readHeredoc } from './heredoc.js';
import { restoreBraces } from './masked-braces.js';
import { StarredValues } from './starred-values.js';
import { type Container, quotedAt, readTerm, unquote } from './terms.js';

const SYMBOL = /^([-+~!])\s+|^(?:-\/\+|\+\/-|!~)\s+/;
const BLOCK = /^([\w-]+)(?:\s+("[^"\\]*(?:\\.[^"\\]*){0,1000}"))?\s+(\{.*|\(known after apply\).*)$/;
const HEREDOC_END = /^EOT(?=$|,| ->| # (?:forces|whitespace))/;
const CLOSERS: Readonly<Record<string, Container>> = { '}': 'mapping', ']': 'list', ')': 'json' };

/** Reads the lines of one resource block. Brackets give the structure, so indentation matters only inside heredocs. */
export class BodyReader {
  readonly replacePaths: Path[] = [];
  /** Some line made no sense, so an attribute may be missing. */
  damaged = false;
  /** A heredoc has lost its layout, or a wrapped line was put together again. */
  guessedLayout = false;
  result: Sides | undefined;
  private readonly frames = [new Frame('mapping', { symbol: '~' }, 0)];
  private warning: MarkingWarning | undefined;
  private column = 0;
  private padded = false;
  private readonly starred = new StarredValues();
  private readonly masksBraces: boolean;

  /** The block is updated or replaced, so its old values are compared with its new ones. */
  private readonly editsInPlace: boolean;

  constructor(action: Action | undefined, masksBraces: boolean) {
    this.editsInPlace = action === 'update' || action === 'replace';
    this.masksBraces = masksBraces;
  }

  /** The white space of a multi-line string is a guess, or a value that changes is starred out. */
  get approximate(): boolean {
    return this.guessedLayout || this.starred.found;
  }

  /** It is inside a value that spans lines. */
  get isNested(): boolean {
    return this.frames.length > 1;
  }

  get insideHeredoc(): boolean {
    return this.top.container === 'heredoc';
  }

  /** Whether this line is part of a multi-line string, whatever it looks like. */
  quotes(line: string): boolean {
    return this.insideHeredoc && (indentOf(line) > this.top.column || this.top.column <= 2);
  }

  push(line: string): void {
    const text = line.trim();
    if (this.top.container === 'heredoc') this.pushHeredoc(line, text);
    else if (text.startsWith('#')) this.pushComment(text);
    else if (text !== '') this.pushCode(line, text);
  }

  /** Ends a block whose closing lines are missing. */
  abandon(): void {
    this.damaged = true;
    while (!this.result) this.close('');
  }

  private get top(): Frame {
    return this.frames.at(-1) as Frame;
  }

  private pushHeredoc(line: string, text: string): void {
    const end = HEREDOC_END.exec(text);
    if (end && indentOf(line) < this.top.column + 4) this.close(text.slice(end[0].length), indentOf(line));
    else this.top.lines.push(this.top.padded ? line.trimEnd() : line);
  }

  private pushComment(text: string): void {
    const hidden = /^#\s+\((\d+) unchanged \w+ hidden\)/.exec(text)?.[1];
    if (hidden) this.top.hide(Number(hidden));
    else if (text.includes('At least one attribute in this block')) this.top.secret = true;
    else if (/^#\s+Warning: this/.test(text))
      this.warning = { gainsMark: !text.includes('no longer'), unchanged: false };
    if (this.warning && text.includes('The value is unchanged')) this.warning.unchanged = true;
  }

  private pushCode(line: string, text: string): void {
    const marked = SYMBOL.exec(text);
    const written = text.slice(marked?.[0].length);
    const code = this.masksBraces ? restoreBraces(written, this.top.container) : written;
    const closes = Object.hasOwn(CLOSERS, code.charAt(0)) ? CLOSERS[code.charAt(0)] : undefined;
    if (closes === this.top.container) {
      this.close(code.slice(1));
      return;
    }

    this.column = line.trimEnd().length - written.length;
    this.padded = line !== line.trimEnd();
    const symbol = marked ? (marked[1] ?? '~').replace('!', '~') : '';
    const entry = { symbol, warning: this.warning };
    this.warning = undefined;
    if (closes || code.startsWith('...')) this.damaged = true;
    else if (this.top.container === 'mapping') this.readNamed(entry, code);
    else this.readValue(entry, code);
  }

  private readNamed(entry: ValueLine, code: string): void {
    const name = quotedAt(code) ?? /^[^\s="]+/.exec(code)?.[0] ?? '';
    const rest = code.slice(name.length).trimStart();
    if (name && rest.startsWith('=')) {
      const isMapKey = name.startsWith('"');
      // A map's key that is added with an empty value is shown as null.
      const value = rest.slice(1).trimStart();
      this.readValue(
        { ...entry, key: isMapKey ? unquote(name) : name },
        isMapKey && entry.symbol === '+' ? value.replace(/^null\b/, '""') : value,
      );
      return;
    }
    const [, key, label, value] = BLOCK.exec(code) ?? [];
    if (value) this.readValue({ ...entry, key, block: { label: label && unquote(label) } }, value);
    else this.damaged = true;
  }

  private readValue(entry: ValueLine, text: string): void {
    const term = readTerm(text);
    if (!term) {
      this.damaged = true;
    } else if (term.is === 'opener') {
      checkLimit('depth', this.frames.length + 1);
      this.noteForcing(entry, term.rest);
      this.frames.push(new Frame(term.container, entry, this.column));
      this.top.padded = this.padded;
      this.top.respaced = term.rest.includes('# whitespace changes');
    } else {
      this.continueAfter(entry, term.is === 'secret' ? secretSides(entry) : sidesOf(term.value, entry), term.rest);
    }
  }

  private close(rest: string, closerColumn = this.top.column): void {
    const frame = this.frames.pop() as Frame;
    if (this.frames.length === 0) {
      this.result = frame.sides();
      this.frames.push(frame);
    } else if (frame.container === 'heredoc') {
      this.continueAfter(frame.entry, this.heredocSides(frame, closerColumn, rest), rest.trimStart());
    } else {
      this.continueAfter(frame.entry, frame.secret ? secretSides(frame.entry) : frame.sides(), rest.trimStart());
    }
  }

  private heredocSides({ lines, entry }: Frame, closerColumn: number, rest: string): Sides {
    const edited = entry.symbol === '~' && !entry.old && !rest.includes('->');
    const { before, after, approximate } = readHeredoc(lines, closerColumn, edited);
    this.guessedLayout ||= approximate && edited;
    // Lines that look the same on both sides differ in white space, unless the difference is starred out.
    if (!edited || before !== after || hasStars(after)) return { before, after };
    return { before: { kind: 'decoded', value: before }, after: { kind: 'decoded', value: after, respaced: true } };
  }

  private continueAfter(entry: ValueLine, sides: Sides, rest: string): void {
    if (rest.startsWith('->') && !entry.old) {
      this.readValue({ ...entry, old: sides }, rest.slice(2).trimStart());
      return;
    }
    if (!/^,?\s*(?:#.*)?$/.test(rest)) this.damaged = true;
    this.noteForcing(entry, rest);
    const removed = entry.symbol === '-' && !is(sides.after, 'unknown');
    const shown = {
      before: entry.symbol === '+' ? undefined : (entry.old ?? sides).before,
      after: removed ? undefined : sides.after,
    };
    this.top.add(entry, this.editsInPlace && entry.symbol !== '' ? this.starred.withhold(shown) : shown);
  }

  private noteForcing(entry: ValueLine, rest: string): void {
    if (!/# (?:forces|whitespace changes force) replacement/.test(rest)) return;
    const entries = [...this.frames.map((frame) => frame.entry), entry];
    this.replacePaths.push(entries.flatMap(({ key, block }) => [key ?? [], block?.label ?? []].flat()));
  }
}

function sidesOf(value: Value, { symbol, old, block }: ValueLine): Sides {
  if (value !== UNKNOWN || old) return { before: value, after: value };
  // After `~ name (known after apply)` the old blocks are printed. `~ name = (known after apply)` shows no old value.
  return { before: symbol === '~' && !block ? withheld() : undefined, after: value };
}
