import type { SecretFinder } from './finder.js';
import { entryOf, isUnderSecretKey, namesAPair } from './free-text.js';
import { isClosedToken, isClosedValue, isCount, isSwitchOrPointer } from './grammar.js';
import { maskLine } from './line.js';
import type { Literals } from './literals.js';
import { readsAsName } from './name-shape.js';
import { namesASecret } from './names.js';
import { HIDDEN, hideCredentials, looksGenerated, MASK } from './patterns.js';
import { FREE_TEXT, isSecretPlace, type Place, placeOfContent, SECRET } from './place.js';

/** Nobody reads this far into a value, and these bounds keep one of megabytes quick. */
const LONGEST_LINE = 2 ** 14;
const LONGEST_SEARCHED = 2 ** 18;
const MOST_LINES = 1000;
const PAGE_LINES = 12;
/** A number that is written as one, and not as a string, is more often a port than anything else. */
const HIGHEST_PORT = 65_535;

const NAME_LINE: Place = { kind: 'argument' };

/** The cut falls between two words, or the start of a secret could pass for a harmless token. */
export const cutLine = (line: string): string =>
  line.length > LONGEST_LINE ? `${line.slice(0, line.lastIndexOf(' ', LONGEST_LINE) + 1)}…` : line;

export interface MaskOptions {
  /** Masks only what Terraform marks, and copies of it. Never for what is stored or sent. */
  readonly showValues?: boolean;
  /** Those of the code at hand, which are shown. Never for what is stored or sent to a channel. */
  readonly literals?: Literals;
}

export interface KnownSecrets {
  /** Masked where they are a whole value, however short. */
  readonly whole: readonly ReadonlySet<string>[];
  /** Masked wherever they turn up. */
  readonly finders: readonly SecretFinder[];
}

/** Masks the values of one resource. */
export class Mask {
  /** Where every path starts. */
  readonly top: Place;
  private readonly known: KnownSecrets;
  private readonly options: MaskOptions;

  constructor(top = FREE_TEXT, known: KnownSecrets = { whole: [], finders: [] }, options: MaskOptions = {}) {
    this.top = top;
    this.known = known;
    this.options = options;
  }

  /** Whether no part of a value may be shown, not even the number of its lines. */
  hides(value: string, place: Place): boolean {
    if (this.isKnown(value)) return true;
    if (this.options.showValues || !isSecretPlace(place) || value === '') return false;
    return place.kind === 'sensitive' || !(isSwitchOrPointer(value) || this.isSpelledAt(value, place));
  }

  /** A text without the copies of marked values and the credentials in it, and with all else. Not fit to be shown. */
  withoutSecrets(text: string): string {
    return hideCredentials(this.withoutCopies(text.slice(0, LONGEST_SEARCHED))) + text.slice(LONGEST_SEARCHED);
  }

  text(text: string, place: Place): string {
    if (this.hides(text, place)) return MASK;
    if (!text.includes('\n')) {
      const line = cutLine(text);
      return this.line(line, this.withoutCopies(line), isSecretPlace(place) ? FREE_TEXT : place);
    }
    const lines = text.split('\n', MOST_LINES + 1);
    const maskedLine = this.lines(lines, place);
    return lines.map((_, at) => (at < MOST_LINES ? maskedLine(at) : '…')).join('\n');
  }

  /** Masks a text's lines one at a time, so that a long text costs only the lines that are shown. */
  lines(lines: readonly string[], holder: Place): (at: number) => string {
    const pages: string[][] = [];
    const holdsKey = lines.some((line) => line.includes('PRIVATE KEY'));
    return (at) => {
      // A copy of a secret may span lines, so it is looked for in this page of lines and in those on both sides.
      const page = Math.floor(at / PAGE_LINES);
      const from = Math.max(0, page - 1) * PAGE_LINES;
      pages[page] ??= this.withoutCopies(
        lines
          .slice(from, (page + 2) * PAGE_LINES)
          .map(cutLine)
          .join('\n'),
      ).split('\n');
      const line = cutLine(lines[at] ?? '');
      if (holdsKey && !this.options.showValues && /^[A-Za-z\d+/=]+$/.test(line.trim())) return MASK;
      const place = isUnderSecretKey(lines, at) ? SECRET : namesAPair(lines, at) ? NAME_LINE : placeOfContent(holder);
      return this.line(line, pages[page][at - from] ?? '', place);
    };
  }

  /** The name of an attribute, or a key of the user's. The code has no say: a path must read the same without it. */
  key(key: string, { schema }: Place): string {
    if (schema && !schema.userKey) return key;
    if (this.withoutCopies(key) !== key || hideCredentials(key.slice(0, LONGEST_LINE)).includes(HIDDEN)) return MASK;
    // `Cost Centre` is a name, and more words may be a passphrase.
    const words = key.split(/[ ~$]/, 4);
    return this.options.showValues || isClosedToken(key) || (words.length < 4 && words.every(readsAsName)) ? key : MASK;
  }

  number(digits: string, place: Place): string {
    if (this.isKnown(digits) || this.withoutCopies(digits) !== digits) return MASK;
    if (this.options.showValues) return digits;
    if (place.kind === 'sensitive') return MASK;
    if (place.kind === 'secret')
      return (place.site && isCount(digits)) || this.isSpelledAt(digits, place) ? digits : MASK;
    // A `value` or an `input` is free text. Any other number that is set on a resource or a block is typed.
    const isShown = place.site || Math.abs(Number(digits)) <= HIGHEST_PORT || isClosedValue(digits);
    return isShown || this.options.literals?.has(digits) ? digits : MASK;
  }

  /** Masks only what the plan marks as sensitive, and its copies. */
  marked(line: string): string {
    return this.isKnown(line) ? MASK : merged(this.withoutCopies(line));
  }

  /** `rest` is the line without the copies of known secrets. */
  private line(line: string, rest: string, place: Place): string {
    if (this.options.showValues) return merged(rest);
    const hidden = hideCredentials(rest);
    const masked = maskLine(hidden, place);
    if (masked === hidden || !this.options.literals) return merged(masked);
    const spelled = this.spelled(line, place, this.options.literals);
    // What the code spells is shown but for known secrets, which a line with gaps in it no longer shows in full.
    return merged(spelled === line ? hidden : spelled !== undefined && hidden === line ? spelled : masked);
  }

  /** The line with `HIDDEN` for what the code does not spell. Undefined if the code has no such line. */
  private spelled(line: string, place: Place, literals: Literals): string | undefined {
    const { margin, key, value } = entryOf(line);
    const content = value.trim().replace(/^["']|["'],?$/g, '');
    // `yamlencode()` writes the keys and the quotes, and the code spells the values.
    const isSpelled =
      isSecretPlace(place) || namesASecret(key) ? literals.hasUnder(key, content) : literals.has(content);
    if (isSecretPlace(place) && looksGenerated(content)) return undefined;
    if (isSpelled || literals.has(line)) return line;
    const indent = margin.slice(0, margin.length - margin.trimStart().length);
    const parts = literals.split(line.trim());
    const isFilledFromCode = (filled: string, lead = ''): boolean =>
      !namesASecret(lead) && (isClosedToken(filled) || literals.has(filled));
    const shown = parts?.map((part, at) => (at % 2 === 0 || isFilledFromCode(part, parts[at - 1]) ? part : HIDDEN));
    return shown && indent + shown.join('') + line.slice(line.trimEnd().length);
  }

  private isSpelledAt(value: string, { name = '' }: Place): boolean {
    return Boolean(this.options.literals?.hasUnder(name, value)) && !looksGenerated(value);
  }

  private isKnown(value: string): boolean {
    return this.known.whole.some((secrets) => secrets.has(value));
  }

  private withoutCopies(text: string): string {
    return this.known.finders.reduce((rest, finder) => finder.hide(rest), text);
  }
}

/** One mask for each run of hidden words, so that it does not tell how many there are. */
const merged = (line: string): string => line.replace(/\ufffc(?: ?\ufffc){0,1000}/g, MASK);
