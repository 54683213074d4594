import { namesASecret } from './names.js';
import { isTechnical } from './vocabulary.js';

// The little syntax that shell, YAML, JSON, XML and INI have in common: words, quotes, and names in front of values.

/** What lies between white space, quotes and XML tags. An apostrophe inside a word parts it too. */
const TOKEN = /<\/?[A-Za-z][\w:.-]{0,60}(?:>|(?=\s))|(?:(?!<\/)[^\s"'`]){1,4096}/g;
const OPENERS = '([{<\\';
const CLOSERS = ')]}>,;:.\\';

export interface Token {
  readonly start: number;
  readonly end: number;
  /** Without the brackets and punctuation around it. */
  readonly core: string;
  readonly coreStart: number;
}

export const tokensOf = (line: string): Token[] => Array.from(line.matchAll(TOKEN), tokenAt);

/** The quote, escaped or not, that stands at this position. */
export const quoteAt = (line: string, at: number): string => /^\\?["'`]/.exec(line.slice(at, at + 2))?.[0] ?? '';

function tokenAt({ 0: text, index: start }: RegExpExecArray): Token {
  let [from, to] = [0, text.length];
  while (from < to && OPENERS.includes(text.charAt(from))) from++;
  while (to > from && CLOSERS.includes(text.charAt(to - 1))) to--;
  // The brace that ends `${name}` is part of it.
  if (text.charAt(to) === '}' && text.lastIndexOf('${', to) > text.lastIndexOf('}', to - 1)) to++;
  return { start, end: start + text.length, core: text.slice(from, to), coreStart: start + from };
}

/** A name, and how the value that it names is set off from it. */
export interface Naming {
  readonly name: string;
  /** A `key` (`name: a b`, `name = a b`, `<name>a b`) names all that follows; a `word` (`--name a`, `name="a b"`) one value. */
  readonly style: 'key' | 'word';
  readonly valueStart: number;
}

/** The key's closing quote, then `=>`, `:=`, `=` or `:` before a space or a quote; or JSON's `":` before anything. */
const AFTER_KEY = /^\\?(?:["']\]?)?(?: {0,40}(?:=>|:=|=|:)(?: {1,40}|$|(?=["'\\]))|(?<=["']):)/;

/** Undefined where the token names no value. `a=b` in one token is left to `maskTerm`. */
export function namingBy({ start, end, core, coreStart }: Token, line: string): Naming | undefined {
  if (!/^[\w./@-]{1,200}$/.test(core.replace(/=$/, '')) && !/^[\w.:=/-]{1,200}=$/.test(core)) return undefined;
  const coreEnd = coreStart + core.length;
  if (line.charAt(start) === '<' && line.charAt(end - 1) === '>')
    return core.startsWith('/') ? undefined : { name: core, style: 'key', valueStart: end };
  const separator = AFTER_KEY.exec(line.slice(coreEnd, coreEnd + 90));
  if (separator) return { name: core, style: 'key', valueStart: coreEnd + separator[0].length };
  if (core.endsWith('=') && quoteAt(line, coreEnd))
    return { name: core.slice(0, -1), style: 'word', valueStart: coreEnd };
  // `--token x` and `ENV DB_PASSWORD x`, but not the "password" of a sentence.
  const takesValue = /^--?[A-Za-z][\w-]/.test(core) || isSecretSetting(core);
  const gap = /^["']?,? {1,40}(?![ |>&-])/.exec(line.slice(coreEnd, coreEnd + 44));
  return takesValue && gap ? { name: core, style: 'word', valueStart: coreEnd + gap[0].length } : undefined;
}

/** `DB_PASSWORD` or `auth_pass`. With two unknown words, as in `my-super-secret`, it may be the password itself. */
function isSecretSetting(word: string): boolean {
  const parts = word.split(/[_.-]/);
  const unknown = parts.filter(
    (part) => part.length > 1 && !isTechnical(part) && !namesASecret(part) && !/^key$/i.test(part),
  );
  return (
    parts.length > 1 && namesASecret(word) && !word.includes('/') && (unknown.length < 2 || word === word.toUpperCase())
  );
}

/** Where the value that starts at `from` ends: at its closing quote, or else at the end of the word or of the line. */
export function endOfValue(line: string, { valueStart: from, style }: Naming): number {
  const quote = quoteAt(line, from);
  let at = from + quote.length;
  if (quote) {
    // A quote with more of the word behind it is inside the value, as in YAML's 'it''s'.
    const closes = (): boolean =>
      line.startsWith(quote, at) &&
      line.charAt(at - 1) !== '\\' &&
      /^[\s,;)\]}/>\\]?$/.test(line.charAt(at + quote.length));
    while (at < line.length && !closes()) at++;
    return Math.min(at + quote.length, line.length);
  }
  const ends = (): boolean => (style === 'word' ? /\s/.test(line.charAt(at)) : line.startsWith('</', at));
  while (at < line.length && !ends()) at++;
  return at;
}
