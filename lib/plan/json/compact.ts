const PLAIN = String.raw`[^"\\\0-\x1f]*`;
const ESCAPE = String.raw`\\(?:["\\/bfnrt]|u[\da-fA-F]{4})`;
/** Most strings have no escape, and trying the closing quote first makes the whole pattern a fifth quicker. */
export const STRING = `"${PLAIN}(?:"|(?:${ESCAPE}${PLAIN})+")`;
/** A key with an escape is rare. Leaving it to the scanner's loop halves the time that the pattern takes to compile. */
const KEY = `"${PLAIN}"`;
export const BARE_VALUE = String.raw`true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;

/** The pattern doubles in size with each level. */
export const COMPACT_LEVELS = 5;

function containerOf(levels: number): string {
  const value = `(?:${STRING}|${BARE_VALUE}${levels > 1 ? `|${containerOf(levels - 1)}` : ''})`;
  return String.raw`\{(?:${KEY}:${value}(?:,(?=")|(?=\})))*\}|\[(?:${value}(?:,(?!\])|(?=\])))*\]`;
}

/** Where a sticky pattern's match at `at` ends; 0 if there is none. */
export function endOfMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

let compact: RegExp | undefined;
let members: RegExp | undefined;

/**
 * Where the object or array at `at` ends, if it is valid, shallow, plainly written, and all in `text`; else 0.
 * Most of a plan is, and the engine's compiled patterns check it about three times as fast as a loop over its bytes.
 */
export function endOfCompact(text: string, at: number): number {
  // Bounded: the scanner passes at most 1 MiB, and the first character of each value decides its branch.
  compact ??= new RegExp(containerOf(COMPACT_LEVELS), 'y');
  return endOfMatch(compact, text, at);
}

// Bounded: as above.
const KEY_AND_COLON = new RegExp(`${KEY}:`, 'y');
// Bounded: as above.
const SCALAR = new RegExp(`${STRING}|${BARE_VALUE}`, 'y');
/** Deeper than any provider's blocks, and well within the limit on depth. */
const MOST_OUTER_LEVELS = 32;

/** The same for a value that may be deep, as a Kubernetes manifest is. */
export function endOfNested(text: string, from: number, levels = MOST_OUTER_LEVELS): number {
  const closer = text[from] === '{' ? '}' : text[from] === '[' ? ']' : undefined;
  const end = closer ? endOfCompact(text, from) : 0;
  if (!closer || end > 0 || levels === 0) return end;
  let at = from;
  do {
    at = closer === '}' ? endOfMatch(KEY_AND_COLON, text, at + 1) : at + 1;
    at &&= endOfMatch(SCALAR, text, at) || endOfNested(text, at, levels - 1);
  } while (at > 0 && text[at] === ',');
  return at > 0 && text[at] === closer ? at + 1 : 0;
}

/** Inside an object that is too deep or cut by the end of `text`: where the run of `"key":scalar,` at `at` ends. */
export function endOfMembers(text: string, at: number): number {
  // Bounded: as above.
  members ??= new RegExp(`(?:${KEY}:(?:${STRING}|${BARE_VALUE}),)*`, 'y');
  return endOfMatch(members, text, at);
}

// Bounded: it is one class of characters, which the engine matches in a plain loop.
const PLAIN_RUN = new RegExp(PLAIN, 'y');

/** Inside a string: where the next quote, escape or control character is. */
export const endOfPlain = (text: string, at: number): number => endOfMatch(PLAIN_RUN, text, at);
