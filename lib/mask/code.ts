import { isClosedValue, isSwitchOrPointer } from './grammar.js';
import { readsAsName } from './name-shape.js';
import { isPairValue, namesASecret } from './names.js';
import { HIDDEN, hideCredentials, MASK } from './patterns.js';

// Code is a place too: a password may stand in any of its strings, here-documents and comments.

const GAP = '…';
/** In code: a block's header, a comment, the start of a template, a brace, or a word. */
const CODE =
  /^[ \t]{0,200}[\w-]{1,200}(?: {1,20}"[\w-]{1,200}"){1,2}(?= {0,20}\{)|(?:#|\/\/)[^\r\n]*|\/\*|<<-?([\w-]{1,200})(?=\r?\n)|["{}]|[\w\u00c0-\ud7ff][\w\u00c0-\ud7ff-]{0,4096}/gm;
/** In a template: an escape, the start of an expression, and what may end it. */
const TEMPLATE = /\\.|\$\$\{|%%\{|[$%]\{|"|\r?\n/g;

/** What the reader is inside of: braces, a quoted template, or a here-document with this end. */
type Nesting = '{' | '"' | { readonly end: string };

/** HCL or JSON, line for line, with `…` for each literal and no comment. What it refers to and calls is still there. */
export function withoutLiterals(code: string): string {
  const nesting: Nesting[] = [];
  let [outline, at] = ['', 0];
  const next = (tokens: RegExp): RegExpExecArray | null => {
    tokens.lastIndex = at;
    return tokens.exec(code);
  };

  function readCode(): void {
    const found = next(CODE);
    const [token = '', end] = found ?? [];
    const isComment = /^(?:#|\/\/)/.test(token);
    const between = code.slice(at, found?.index);
    outline += isComment
      ? between.slice(0, Math.max(between.trimEnd().length, between.lastIndexOf('\n') + 1))
      : between;
    at = found ? found.index + token.length : code.length;
    if (token === '/*') {
      const close = code.indexOf('*/', at) + 2;
      outline += code.slice(at, close > 1 ? close : undefined).replace(/[^\r\n]+/g, '');
      at = close > 1 ? close : code.length;
      return;
    }
    if (token === '"' || token === '{') nesting.push(token);
    else if (token === '}') nesting.pop();
    else if (end) nesting.push({ end });
    if (!isComment) outline += isLiteralWord(token, code.slice(at, at + 200)) ? GAP : token;
  }

  function readTemplate(inside: Exclude<Nesting, '{'>): void {
    const start = at;
    const isText = (token: string): boolean =>
      token.length === 3 || token.startsWith('\\') || (token === '"' && inside !== '"');
    let found = next(TEMPLATE);
    while (found && isText(found[0])) {
      // In a here-document, a backslash escapes nothing.
      at = found.index + (inside !== '"' && found[0].startsWith('\\') ? 1 : found[0].length);
      found = next(TEMPLATE);
    }
    const [token = ''] = found ?? [];
    const text = code.slice(start, found?.index);
    at = found ? found.index + token.length : code.length;
    const isEnd = inside !== '"' && text.trim() === inside.end && code[start - 1] === '\n' && !token.endsWith('{');
    const isKey = token === '"' && code[start - 1] === '"' && /^ {0,80}(?::|=(?!=))/.test(code.slice(at, at + 82));
    const margin = inside === '"' ? '' : text.slice(0, text.length - text.trimStart().length);
    const isKept = isEnd || text.trim() === '' || (isKey && startsEntry(code, start) && readsAsName(text));
    outline += (isKept ? text : margin + GAP) + token;
    if (token.endsWith('{')) nesting.push('{');
    else if (isEnd || inside === '"') nesting.pop();
  }

  while (at < code.length) {
    const inside = nesting.at(-1) ?? '{';
    if (inside === '{') readCode();
    else readTemplate(inside);
  }
  return outline;
}

/** The `"a"` of `b ? "a" : "c"` has a colon behind it too. */
const startsEntry = (code: string, start: number): boolean =>
  /(?:^|[\n{,])[ \t]*"$/.test(code.slice(Math.max(0, start - 200), start));

/** A number, or a bare key of a map that is no name. Bounded: `following` has at most 200 characters. */
const isLiteralWord = (word: string, following: string): boolean =>
  /^\d/.test(word)
    ? word.length > 1
    : /^[\p{L}_]/u.test(word) && !word.includes('"') && /^ *=(?!=)/.test(following) && !readsAsName(word);

/** A name, and the start of what it is given. Bounded: by the counts. */
const ASSIGNMENT = /([\w.-]{1,200})\\?"? {0,80}[=:] {0,80}(?:\\?"([^"\n]{1,2000})"|([^\s"]{1,2000}))/g;
/** `var.password`, `random_password.db.result`, `join(…)`, `{`: it says where a value comes from, and holds none. */
const EXPRESSION = /^(?:(?:var|local|each|module|data|[a-z]{1,30}_\w{1,100})\.|\w{1,40}\(|[[{(=]|<<|\$\{)/;
const LABEL = /^\s{0,200}(?:variable "([\w-]{1,200})"|(?:name|key) {1,80}= "([^"]{1,200})"|([\w-]{1,200}) {1,80}= <<)/;
const HEREDOC_END = /^\s{0,200}[A-Z]{1,20}\r?$/;
/** `marmalade77`, `Kestrel@123`, `C0rnfl@kes`, and a long run of letters and digits such as a key. */
const LOOKS_LIKE_PASSWORD =
  /[a-z]{4}(?:\d\d|\d?!)|[A-Za-z][@#$&!]\w|[A-Z][a-z]{2,20}[._-]?\d|^(?=\D{0,200}\d)[A-Za-z\d+]{16}/;

/** A line of code as it stands, but for what a name or a syntax says is a credential. `above` are the lines before it. */
export function maskCodeLine(line: string, above: readonly string[]): string {
  const [, variable, name, heredoc] = above.map((one) => LABEL.exec(one)).findLast(Boolean) ?? [];
  const isInHeredoc = !above.some((one) => HEREDOC_END.test(one)) && !HEREDOC_END.test(line);
  if (isInHeredoc && namesASecret(heredoc ?? '') && !line.trimStart().startsWith('${')) return MASK;
  const masked = line.replace(ASSIGNMENT, (whole, key: string, quoted?: string, bare?: string) => {
    const value = quoted ?? bare ?? '';
    const isSecret = namesASecret(key) || (isPairValue(key) && namesASecret(variable ?? name ?? ''));
    const isHeld = !EXPRESSION.test(value) && !isSwitchOrPointer(value);
    return isSecret && isHeld ? whole.replace(value, HIDDEN) : whole;
  });
  return hideCredentials(masked).replaceAll(HIDDEN, MASK);
}

/** The words in the literals and comments of a line that have the look of a password. */
export function passwordsIn(line: string, outline: string): string[] {
  const wordsOf = (text: string): string[] => text.split(/[\s"'`\\=,;|<>()[\]{}]/);
  const code = new Set(wordsOf(outline));
  const words = wordsOf(line)
    .filter((word) => !code.has(word) && !isClosedValue(word))
    .flatMap((word) => word.split(/[:/]/));
  if (words.some(namesASecret)) return words.filter((word) => /[\d!@#]\D|\D[\d!@#]/.test(word) && word.length > 5);
  const isName = (word: string): boolean => readsAsName(word) && !/[a-z]{4}\d\d|@[^.]{0,200}$/.test(word);
  return words.filter((word) => LOOKS_LIKE_PASSWORD.test(word) && !isName(word));
}
