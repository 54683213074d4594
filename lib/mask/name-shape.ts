import { memoized } from '../util/memoize.js';

/** This bounds the work of every expression below. */
const LONGEST_NAME = 200;
const LONGEST_WORD = 20;

/** `OutputS3Bucket` as Output, S, Bucket. Bounded: a name has at most `LONGEST_NAME` characters. */
const wordsIn = (part: string): string[] => part.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];

const countOf = (letters: RegExp, text: string): number => text.match(letters)?.length ?? 0;

/** Random letters have few vowels, and as many a `q` as an `e`. */
function canBeSpoken(letters: string): boolean {
  const ease = countOf(/[aeiouy]/gi, letters) - countOf(/[jqxz]/gi, letters);
  return letters.length < 8 || ease >= letters.length / (letters.length < 12 ? 9 : 4.5);
}

/** What stands between two separators: `AUTH0`, `replicaCount`, `443`. Not `a416f3a`, `Summer2024` or `wJalrXUtnF`. */
function isPartOfName(part: string): boolean {
  if (/^\d{0,4}$|^[^\0-\x7f]{1,40}$/.test(part)) return true;
  if (/\d{3}/.test(part.replace(/(?:sha|aes|rsa?|x)-?(?:256|384|509|512)/i, '')) || /\d\D+\d/.test(part)) return false;
  const words = wordsIn(part);
  const letters = words.join('');
  const isChopped = letters.length >= 7 && letters.length < 3 * words.length;
  const isWord = (word: string): boolean => word.length <= LONGEST_WORD && !/[b-df-hj-np-tv-xz]{6}/i.test(word);
  return !isChopped && words.every(isWord) && canBeSpoken(letters);
}

const isName = memoized((text): boolean => {
  if (/[^\p{L}\p{M}\d._/:@*-]/u.test(text)) return false;
  const parts = text.split(/[._/:@*-]/);
  // A licence key such as `4F7K-9QX2-B8ZD` is made of short parts, each of which could be a name's.
  const numbered = parts.filter((part) => part.length > 3 && /\d/.test(part));
  return numbered.length < 3 && parts.every(isPartOfName);
});

/**
 * Whether a person made it up to call something by, and no machine drew it at random. A password may read as a name
 * too, so this counts only where a name is expected: for a key, a host, or an argument of a provider's.
 */
export const readsAsName = (text: string): boolean => text.length <= LONGEST_NAME && isName(text);
