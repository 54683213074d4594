import type { Severity } from '../diagnose/model.js';
import type { ShownChange } from '../mask/masked.js';
import { shortened } from '../util/shorten.js';
import { andMore } from './words.js';

// What is said is built once, in these terms; each renderer then escapes all of it for its own medium.

export type Span = string | { readonly code: string } | { readonly link: string; readonly text: string };

export type Tone = Severity | 'good' | 'trouble' | 'plain';

export type Part =
  | { readonly is: 'text'; readonly label?: string; readonly spans: readonly Span[]; readonly faint?: boolean }
  | {
      readonly is: 'diff';
      readonly changes: readonly (ShownChange & { readonly note?: string; readonly nested?: boolean })[];
    }
  | {
      readonly is: 'hcl';
      readonly code: string;
      /** It is a unified diff. */
      readonly isPatch?: boolean;
    }
  | { readonly is: 'list'; readonly items: readonly (readonly Span[])[] };

export interface Card {
  readonly tone: Tone;
  /** A word or two in front of the heading: the severity, or what happened. */
  readonly badge?: string;
  readonly heading: readonly Span[];
  readonly parts: readonly Part[];
  /** Shown closed, where the medium can. */
  readonly folded?: boolean;
  /** The finding that a Snooze button under it would be for. */
  readonly snoozes?: string;
}

export interface Message {
  readonly title: readonly Span[];
  readonly cards: readonly Card[];
  readonly footer?: readonly Span[];
  /** Whom to notify, where the medium can. They come from the settings alone, never from a plan. */
  readonly mentions?: readonly string[];
}

/** How much to say: so many cards in full, and so many items in each list. */
export interface Detail {
  readonly cards: number;
  readonly items: number;
  /** The flags that lead a command to these findings; false where none can. */
  readonly target?: string | false;
  /** All of the evidence and the advice, in place of the one thing to do. */
  readonly verbose?: boolean;
  /** About how many words the cards may take. What does not fit gets a line each. */
  readonly words?: number;
}

export const EVERYTHING: Detail = { cards: Number.POSITIVE_INFINITY, items: Number.POSITIVE_INFINITY };

const LESS_AND_LESS: readonly Detail[] = [
  { cards: 5, items: 10 },
  { cards: 3, items: 5 },
  { cards: 1, items: 3 },
  { cards: 0, items: 1 },
];

/** The fullest form that a channel can take. */
export function fitted<Output>(render: (detail: Detail) => Output, fits: (output: Output) => boolean): Output {
  const detail = LESS_AND_LESS.find((one) => fits(render(one)));
  return render(detail ?? { cards: 0, items: 0 });
}

/** Advice, in which backticks enclose code. */
export const prose = (text: string): Span[] =>
  text.split('`').flatMap((part, at) => (part === '' ? [] : [at % 2 ? { code: part } : part]));

export const text = (label: string | undefined, spans: readonly Span[], faint = false): Part => ({
  is: 'text',
  label,
  spans,
  faint,
});

export function listOf<Item>(
  items: readonly Item[],
  most: number,
  spansOf: (item: Item) => Span[],
  where?: string,
): Part {
  const { shown, more } = shortened(items, most);
  return { is: 'list', items: [...shown.map(spansOf), ...(more > 0 ? [prose(andMore(more, '', where))] : [])] };
}

export const joined = (groups: readonly (readonly Span[])[], separator: string): Span[] =>
  groups.filter(({ length }) => length > 0).flatMap((spans, at) => (at > 0 ? [separator, ...spans] : [...spans]));

/** A list within a sentence: `a, b, c and 4 more`. */
export function someOf<Item>(items: readonly Item[], most: number, spansOf: (item: Item) => Span[]): Span[] {
  const { shown, more } = shortened(items, most);
  return joined([joined(shown.map(spansOf), ', '), more > 0 ? [`${more} more`] : []], ' and ');
}

const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Control characters and changes of direction, spelled out so that they do nothing. */
export const printable = (raw: string): string =>
  raw.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const plainText = (spans: readonly Span[]): string =>
  spans.map((span) => printable(typeof span === 'string' ? span : 'code' in span ? span.code : span.text)).join('');

export const wordsIn = (line: string): number => line.split(' ').filter((word) => /\p{L}/u.test(word)).length;

export function wordsInCard({ badge = '', heading, parts }: Card): number {
  const linesOf = (part: Part): string[] => {
    if (part.is === 'text') return [part.label ?? '', plainText(part.spans)];
    if (part.is === 'list') return part.items.map(plainText);
    return part.is === 'hcl'
      ? [part.code]
      : part.changes.map(({ path, before, after, note = '' }) => `${path} ${before} ${after} ${note}`);
  };
  return wordsIn([badge, plainText(heading), ...parts.flatMap(linesOf)].join(' '));
}

/** The lines of a diff, one change to a line where it fits. */
export function diffLines(
  changes: Extract<Part, { is: 'diff' }>['changes'],
  width: number,
): { symbol: string; line: string }[] {
  return changes.flatMap(({ path, before, after, note, nested }) => {
    const [name, old, planned] = [path, before, after].map(printable);
    const [indent, comment] = [nested ? '  ' : '', note ? `  # ${note}` : ''];
    if (before === '' && after === '') return [{ symbol: '~', line: `${name}:${comment}` }];
    if (before === 'null') return [{ symbol: '+', line: `${indent}${name} = ${planned}${comment}` }];
    if (after === 'null') return [{ symbol: '-', line: `${indent}${name} = ${old}${comment}` }];
    const whole = `${indent}${name} = ${old} -> ${planned}${comment}`;
    if (whole.length <= width) return [{ symbol: '~', line: whole }];
    return [
      { symbol: '~', line: `${indent}${name}${comment}` },
      { symbol: '-', line: `${indent}  ${old}` },
      { symbol: '+', line: `${indent}  ${planned}` },
    ];
  });
}
