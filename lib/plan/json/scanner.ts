import { checkLimit, LIMITS, Refusal } from '../refusal.js';
import { BARE_VALUE, COMPACT_LEVELS, endOfCompact, endOfMembers, endOfPlain } from './compact.js';
import { decodeRaw, type RawJson } from './lossless.js';

/** Which parts of a document are wanted. Whatever no selector names is checked and skipped. */
export interface Selector {
  /** Receives the whole value. */
  readonly take?: (raw: RawJson) => void;
  /** A quicker way past some of the elements that `take` would get. It checks one itself, and returns its end or 0. */
  readonly skip?: (text: RawJson, at: number) => number;
  readonly keys?: Readonly<Record<string, Selector>>;
  /** For the elements of an array, and for the keys that `keys` lacks. */
  readonly each?: Selector;
  /** Called around an array or object; `key` is its own, where `each` chose it. */
  readonly open?: (key: string) => void;
  readonly close?: () => void;
}

// What the scanner expects next. White space is allowed in the states up to AFTER_VALUE.
const VALUE = 0;
const VALUE_OR_CLOSE = 1;
const KEY = 2;
const KEY_OR_CLOSE = 3;
const COLON = 4;
const AFTER_VALUE = 5;
const STRING = 6;
const ESCAPE = 7;
const HEX = 8;
const BARE = 9;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN_OBJECT = 0x7b;
const OPEN_ARRAY = 0x5b;
/** In ASCII, `}` and `]` come this far after `{` and `[`. */
const TO_CLOSER = 2;

const byteClass = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
const IS_BARE = byteClass(/[\w.+-]/);
const IS_HEX = byteClass(/[\da-f]/i);
const IS_ESCAPE = byteClass(/["\\/bfnrt]/);
const IS_BARE_VALUE = new RegExp(`^(?:${BARE_VALUE})$`);
/** The pattern in compact.ts takes too long to compile for a small file, and a larger chunk would overflow its stack. */
const [LEAST_FOR_PATTERN, MOST_FOR_PATTERN] = [2 ** 18, 2 ** 20];

/** A value or key that may span chunks. */
class CarriedText {
  private carried = '';
  start = -1;

  carry(text: RawJson): void {
    if (this.start < 0) return;
    this.carried += text.slice(this.start);
    checkLimit('pieceBytes', this.carried.length);
  }

  resume(from: number): void {
    if (this.start >= 0) this.start = from;
  }

  end(text: RawJson, end: number): RawJson {
    const whole = this.carried + text.slice(this.start, end);
    this.start = -1;
    this.carried = '';
    return whole;
  }
}

/**
 * Checks one JSON object against the whole grammar, chunk by chunk, and hands out only what is selected.
 * Nearly all of a big plan is skipped, and skipping builds nothing, which is why this is not a library's parser.
 */
export class JsonScanner {
  done = false;
  private state = VALUE;
  private depth = 0;
  private inKey = false;
  private hexLeft = 0;
  private offset = 0;
  private readonly openers = new Uint8Array(LIMITS.depth + 1);
  /** The selectors of the open containers, as far down as there are any. */
  private readonly selectors: Selector[] = [];
  private next: Selector | undefined;
  private lastKey = '';
  private taker: Selector | undefined;
  private readonly taken = new CarriedText();
  private readonly token = new CarriedText();

  private readonly patternAfter: number;

  constructor(root: Selector, patternAfter = LEAST_FOR_PATTERN) {
    this.patternAfter = patternAfter;
    this.next = root;
  }

  /** Returns where it stopped: the end of the chunk, or just behind the document. */
  feed(chunk: Buffer, from = 0): number {
    const { openers } = this;
    const end = chunk.length;
    let { state, depth, inKey } = this;
    let selected = this.selectors.length;
    let at = from;
    this.taken.resume(from);
    this.token.resume(from);
    const text = chunk.toString('latin1');
    const usesPattern = this.offset >= this.patternAfter && end <= MOST_FOR_PATTERN;

    while (at < end) {
      let byte = chunk[at] as number;
      if (state <= AFTER_VALUE) {
        if (byte === 0x20 || byte === 0x0a || byte === 0x0d || byte === 0x09) {
          at++;
          continue;
        }
        if (state === COLON) {
          if (byte !== 0x3a) throw this.damaged(at - from);
          state = VALUE;
          at++;
          continue;
        }
        if (state === AFTER_VALUE && byte === 0x2c) {
          state = openers[depth] === OPEN_OBJECT ? KEY : VALUE;
          at++;
          continue;
        }
        if (state !== VALUE && state !== KEY && byte === (openers[depth] as number) + TO_CLOSER) {
          at++;
          if (depth-- === selected) {
            this.selectors.pop()?.close?.();
            selected--;
          }
          if (depth === 0) {
            this.done = true;
            return at;
          }
        } else if (state === AFTER_VALUE) {
          throw this.damaged(at - from);
        } else if (state >= KEY) {
          if (byte !== QUOTE) throw this.damaged(at - from);
          const behind = usesPattern && depth > selected ? endOfMembers(text, at) : at;
          if (behind > at) {
            at = behind;
            state = KEY;
            continue;
          }
          if (depth === selected) this.token.start = at;
          inKey = true;
          state = STRING;
          at++;
          continue;
        } else {
          const isElement = openers[depth] === OPEN_ARRAY;
          const isContainer = byte === OPEN_OBJECT || byte === OPEN_ARRAY;
          const mayJump = usesPattern && isContainer && depth + COMPACT_LEVELS <= LIMITS.depth;
          const passed = mayJump && isElement ? this.passElements(text, at, depth === selected) : at;
          if (passed > at) {
            at = passed;
            state = AFTER_VALUE;
            continue;
          }
          if (depth === selected) selected = this.beginValue(byte, at, isElement);
          if (byte === QUOTE) {
            inKey = false;
            state = STRING;
            at++;
            continue;
          }
          if (!isContainer) {
            this.token.start = at;
            state = BARE;
            continue;
          }
          const behind = mayJump && !isElement && depth >= selected ? endOfCompact(text, at) : 0;
          if (behind === 0) {
            checkLimit('depth', ++depth);
            openers[depth] = byte;
            state = byte === OPEN_OBJECT ? KEY_OR_CLOSE : VALUE_OR_CLOSE;
            at++;
            continue;
          }
          at = behind;
        }
      } else if (state === STRING) {
        at = endOfPlain(text, at);
        if (at === end) break;
        byte = chunk[at++] as number;
        if (byte === BACKSLASH) {
          state = ESCAPE;
          continue;
        }
        if (byte !== QUOTE) throw this.damaged(at - from);
        if (inKey) {
          if (depth === selected) this.choose(this.token.end(text, at));
          state = COLON;
          continue;
        }
      } else if (state === BARE) {
        while (at < end && IS_BARE[chunk[at] as number] === 1) at++;
        if (at === end) break;
        if (!IS_BARE_VALUE.test(this.token.end(text, at))) throw this.damaged(at - from);
      } else {
        state = this.afterEscapeByte(state, byte, at++ - from);
        continue;
      }

      // Only the end of a value comes this far.
      state = AFTER_VALUE;
      if (depth === selected && this.taker) {
        const raw = this.taken.end(text, at);
        if (!(usesPattern && raw.length <= MOST_FOR_PATTERN && this.taker.skip?.(raw, 0))) this.taker.take?.(raw);
        this.taker = undefined;
      }
    }

    this.taken.carry(text);
    this.token.carry(text);
    this.offset += end - from;
    this.state = state;
    this.depth = depth;
    this.inKey = inKey;
    return end;
  }

  /** Goes through a run of compact elements of an array, and returns where the last of them ends. */
  private passElements(text: RawJson, from: number, isSelected: boolean): number {
    const selector = isSelected ? this.selectors.at(-1)?.each : undefined;
    if (selector && !selector.take) return from;
    for (let at = from, passed = from; ; at = passed + 1) {
      const skipped = selector?.skip?.(text, at);
      const end = skipped || endOfCompact(text, at);
      if (end === 0) return passed;
      if (!skipped) selector?.take?.(text.slice(at, end));
      passed = end;
      if (text[end] !== ',') return passed;
    }
  }

  private beginValue(byte: number, at: number, isElement: boolean): number {
    const selector = isElement ? this.selectors.at(-1)?.each : this.next;
    if (selector?.take) {
      this.taker = selector;
      this.taken.start = at;
    } else if (selector && (byte === OPEN_OBJECT || byte === OPEN_ARRAY)) {
      this.selectors.push(selector);
      selector.open?.(this.lastKey);
    }
    return this.selectors.length;
  }

  private choose(quoted: RawJson): void {
    const { keys, each } = this.selectors.at(-1) as Selector;
    const key = decodeRaw(quoted.slice(1, -1));
    this.lastKey = key.includes('\\') ? JSON.parse(`"${key}"`) : key;
    this.next = keys && Object.hasOwn(keys, this.lastKey) ? keys[this.lastKey] : each;
  }

  private afterEscapeByte(state: number, byte: number, position: number): number {
    if (state === ESCAPE && byte === 0x75) {
      this.hexLeft = 4;
      return HEX;
    }
    if ((state === HEX ? IS_HEX : IS_ESCAPE)[byte] !== 1) throw this.damaged(position);
    return state === HEX && --this.hexLeft > 0 ? HEX : STRING;
  }

  private damaged(position: number): Refusal {
    return new Refusal({ reason: 'damaged', part: 'json', byte: this.offset + position });
  }
}
