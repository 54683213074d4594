import { styleText } from 'node:util';
import { type Card, diffLines, type Message, type Part, printable, type Span, type Tone } from '../message.js';

export type Style = Parameters<typeof styleText>[0];

export interface Screen {
  readonly colour: boolean;
  readonly width: number;
}

/** For e-mail, which wraps lines itself. */
export const PLAIN: Screen = { colour: false, width: Number.POSITIVE_INFINITY };

const TONES: Readonly<Record<Tone, Style>> = {
  critical: ['bold', 'red'],
  high: ['bold', 'magenta'],
  medium: ['bold', 'yellow'],
  low: ['bold', 'blue'],
  good: ['bold', 'green'],
  trouble: ['bold', 'yellow'],
  plain: 'bold',
};
const SYMBOLS: Readonly<Record<string, Style>> = { '+': 'green', '-': 'red', '~': 'yellow' };
const LABEL_WIDTH = 9;
const MOST_DIFF_WIDTH = 100;

export function toTerminal({ title, cards, footer }: Message, screen: Screen): string {
  const writer = new TerminalWriter(screen);
  const blocks = [
    writer.wrap(title, '', '', 'bold'),
    ...cards.map((card) => writer.card(card)),
    footer?.length ? writer.wrap(footer, '', '', 'dim') : '',
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

const quoted = (span: Span): Span => (typeof span !== 'string' && 'code' in span ? { code: `\`${span.code}\`` } : span);

class TerminalWriter {
  private readonly screen: Screen;

  constructor(screen: Screen) {
    this.screen = screen;
  }

  card({ tone, badge, heading, parts }: Card): string {
    const lead = badge ? `${badge.toUpperCase()}  ` : '';
    const head = this.wrap(heading, lead, '  ', badge ? 'bold' : TONES[tone], TONES[tone]);
    return [head, ...parts.map((part) => this.part(part))].join('\n');
  }

  /** Breaks lines between words, never inside code or a link. */
  wrap(spans: readonly Span[], lead: string, indent: string, style?: Style, leadStyle?: Style): string {
    const words: { width: number; painted: string }[] = [{ width: 0, painted: '' }];
    const append = (raw: string, own: Style | undefined): void => {
      const word = words.at(-1) as (typeof words)[number];
      word.width += raw.length;
      word.painted += this.paint(own, raw);
    };
    for (const span of spans) {
      if (typeof span !== 'string') {
        append(printable('code' in span ? span.code : `${span.text} <${span.link}>`), style ?? 'cyan');
        continue;
      }
      for (const [at, piece] of printable(span).split(' ').entries()) {
        if (at > 0) words.push({ width: 0, painted: '' });
        append(piece, style);
      }
    }
    let output = this.paint(leadStyle, lead);
    let column = lead.length;
    for (const [at, { width, painted }] of words.entries()) {
      const gap = at === 0 ? '' : column + 1 + width > this.screen.width ? `\n${indent}` : ' ';
      output += gap + painted;
      column = (gap.startsWith('\n') ? indent.length : column + gap.length) + width;
    }
    return output;
  }

  private part(part: Part): string {
    const margin = ' '.repeat(2 + LABEL_WIDTH);
    switch (part.is) {
      case 'text': {
        const lead = part.label ? `  ${part.label.padEnd(LABEL_WIDTH)}` : '  ';
        // With no colour, an attribute named `value` would read as a word of the sentence.
        const spans = this.screen.colour || !part.label ? part.spans : part.spans.map(quoted);
        return this.wrap(spans, lead, ' '.repeat(lead.length), part.faint ? 'dim' : undefined, 'bold');
      }
      case 'diff':
        return diffLines(part.changes, Math.min(this.screen.width, MOST_DIFF_WIDTH) - 4)
          .map(({ symbol, line }) => `  ${this.paint(SYMBOLS[symbol], symbol)} ${line}`)
          .join('\n');
      case 'hcl':
        return part.code
          .split('\n')
          .map((line) => `${margin}  ${this.paint('cyan', printable(line))}`)
          .join('\n');
      case 'list':
        return part.items.map((spans) => this.wrap(spans, '  - ', '    ')).join('\n');
    }
  }

  private paint(style: Style | undefined, raw: string): string {
    return painted(style, raw, this.screen);
  }
}

export function painted(style: Style | undefined, raw: string, screen: Screen): string {
  // The caller has decided on colour; Node 22 and later would ask the stream again.
  const paint = styleText as (style: Style, text: string, options: object) => string;
  return screen.colour && style && raw.trim() ? paint(style, raw, { validateStream: false }) : raw;
}
