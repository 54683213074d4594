import { isClosedValue } from './grammar.js';
import { HIDDEN } from './patterns.js';

/** Any shorter, and a secret would be found inside unrelated words. */
const SHORTEST = 6;
/** A secret of this many letters and digits, or one more, is found only as a word of its own. */
const SHORTEST_WORD = 4;
/** A longer secret is looked for in pieces, so that the work at each place in a text has a bound. */
const PIECE = 48;

/** An escape of JSON, YAML, URLs or XML, or else letters and digits. */
const ESCAPE_OR_LETTERS = /\\u[\da-f]{4}|\\x[\da-f]{2}|\\[nrt]|%[\da-f]{2}|&#?\w{2,6};|([\p{L}\p{N}]{1,4096})/giu;
const ENCODED = /[A-Za-z\d+/_-]{8,4096}/g;

/**
 * A text's letters and digits in lower case, and where each of them was. Every way of escaping, quoting or folding
 * a secret changes only what lies between these, so `a&b`, `a%26b` and `a\u0026b` have one skeleton.
 */
function skeletonOf(text: string, positions?: number[]): string {
  let skeleton = '';
  for (const { 1: letters, index } of text.matchAll(ESCAPE_OR_LETTERS)) {
    if (letters === undefined) continue;
    // İ is the one letter that grows in lower case, which would shift every position after it.
    skeleton += letters.replaceAll('İ', 'i').toLowerCase();
    if (positions) for (let at = 0; at < letters.length; at++) positions.push(index + at);
  }
  return skeleton;
}

/** Finds copies of known secrets, escaped or encoded, in a time that does not grow with the number of secrets. */
export class SecretFinder {
  private readonly pieces = new Set<string>();
  private readonly words = new Set<string>();
  private readonly lengthsByStart = new Map<string, Set<number>>();

  add(secret: string): void {
    if (secret.length < SHORTEST_WORD) return;
    if (secret.length < SHORTEST && !isClosedValue(secret)) this.words.add(secret);
    const skeleton = skeletonOf(secret);
    if (skeleton.length < SHORTEST) return;
    for (let at = 0; at < skeleton.length; at += PIECE) {
      const from = Math.max(0, Math.min(at, skeleton.length - PIECE));
      const piece = skeleton.slice(from, from + PIECE);
      const start = piece.slice(0, SHORTEST);
      this.pieces.add(piece);
      this.lengthsByStart.set(start, (this.lengthsByStart.get(start) ?? new Set<number>()).add(piece.length));
    }
  }

  /** The text with `HIDDEN` for each copy. `onFound` gets the copy, decoded if it was in base64 or hexadecimal. */
  hide(text: string, onFound?: (copy: string) => void): string {
    const rest = this.words.size === 0 ? text : this.hideWords(text, onFound);
    if (this.pieces.size === 0 || rest.length < SHORTEST) return rest;
    const holdsCopy = (decoded: string): boolean => this.hidePlain(decoded, onFound) !== decoded;
    return this.hidePlain(rest, onFound).replace(ENCODED, (run) => {
      const encoding = /^[\da-f]+$/i.test(run) ? 'hex' : 'base64';
      return holdsCopy(Buffer.from(run, encoding).toString()) ? HIDDEN : run;
    });
  }

  private hideWords(text: string, onFound?: (copy: string) => void): string {
    return text.replace(/[\p{L}\p{N}]{1,4096}/gu, (word) => {
      if (!this.words.has(word)) return word;
      onFound?.(word);
      return HIDDEN;
    });
  }

  private hidePlain(text: string, onFound?: (copy: string) => void): string {
    const positions: number[] = [];
    const skeleton = skeletonOf(text, positions);
    let hidden = '';
    let copied = 0;
    for (let at = 0; at + SHORTEST <= skeleton.length; at++) {
      for (const length of this.lengthsByStart.get(skeleton.slice(at, at + SHORTEST)) ?? []) {
        const [start = 0, last] = [positions[at], positions[at + length - 1]];
        if (last === undefined || last < copied || !this.pieces.has(skeleton.slice(at, at + length))) continue;
        onFound?.(text.slice(start, last + 1));
        // Each line of the copy is hidden on its own, so that the lines keep their numbers.
        hidden += text.slice(copied, start) + text.slice(Math.max(start, copied), last + 1).replace(/[^\n]+/g, HIDDEN);
        copied = last + 1;
        // The `!` of `Summer2024!` is no part of its skeleton.
        while (/[!#$^*?~]/.test(text.charAt(copied))) copied++;
      }
    }
    return hidden + text.slice(copied);
  }
}
