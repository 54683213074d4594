import { maskFreeText } from './free-text.js';
import { isAction, isClosedValue, isPrincipal, isSwitchOrPointer } from './grammar.js';
import { readsAsName } from './name-shape.js';
import { namesASecret } from './names.js';
import { HIDDEN } from './patterns.js';
import type { Place } from './place.js';
import { maskUrl } from './url.js';

/** A typed argument is short. What is longer is a document, a key or a certificate. */
const LONGEST_ARGUMENT = 1000;
const ONE_WORD = /^[\p{L}\p{M}\d._/:@*+|#-]{1,1000}={0,2}$/u;
/** Bounded: a line has at most `LONGEST_ARGUMENT` characters. */
const KEYS = /[\w.-]+(?=["']? ?=)/g;

const QUOTED = /(?<!\w)(["'])(.{1,1000}?)\1/g;

/** One line with `HIDDEN` for all that its place does not vouch for. Known credentials are hidden in it already. */
export function maskLine(line: string, place: Place): string {
  switch (place.kind) {
    case 'sensitive':
      return HIDDEN;
    case 'secret':
      return isSwitchOrPointer(line) ? line : maskFreeText(line, true);
    case 'text':
      return maskFreeText(line);
    case 'key':
      return readsAsName(line) ? line : maskFreeText(line);
    case 'statement':
      return isPrincipal(line) || isPartOfStatement(line, place.name) ? line : maskFreeText(line);
    case 'condition':
      return maskCondition(line, place.name);
    case 'word':
      return maskUrl(line, true) ?? (/^-?[\d.]{1,40}$/.test(line) || readsAsName(line) ? line : maskFreeText(line));
    case 'identifier':
      return maskUrl(line, true) ?? (ONE_WORD.test(line) ? line : maskFreeText(line));
    case 'argument':
      return maskArgument(line);
  }
}

const isPartOfStatement = (value: string, key = ''): boolean =>
  key === 'Sid' ? readsAsName(value) : /^(?:Not)?Action$/.test(key) && isAction(value);

/** A whole `Condition` may be given in one line for each value: `Bool aws:SecureTransport false`. */
function maskCondition(line: string, key = ''): string {
  const test =
    key === 'Condition' ? (/^[A-Z][A-Za-z:]{1,60} [\w.-]{1,100}:[\w./:-]{1,200} /.exec(line)?.[0] ?? '') : '';
  const value = line.slice(test.length);
  return test + (isPrincipal(value) ? value : maskFreeText(value));
}

function maskArgument(line: string): string {
  if (isClosedValue(line)) return line;
  const holdsSettings = line.length > LONGEST_ARGUMENT || (line.match(KEYS) ?? []).some(namesASecret);
  if (holdsSettings && !line.includes('://')) return maskFreeText(line);
  // An expression may compare a header with a secret, which then stands in quotes.
  const unquoted = line.replace(QUOTED, (_, quote, text) => quote + maskFreeText(text) + quote);
  return unquoted.replace(/\S+/g, (word) => {
    // `/health?check=…` is the end of a URL.
    const query = word.search(/\?\w{1,80}=/);
    if (word.includes('://')) return maskUrl(word, true) ?? maskFreeText(word);
    return holdsSettings ? maskFreeText(word) : query < 0 ? word : word.slice(0, query + 1) + HIDDEN;
  });
}
