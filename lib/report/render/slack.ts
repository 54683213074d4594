import type { KnownBlock } from '@slack/types';
import { shorten } from '../../util/shorten.js';
import {
  type Card,
  type Detail,
  diffLines,
  fitted,
  type Message,
  type Part,
  plainText,
  printable,
  type Span,
} from '../message.js';
import { EMOJI } from './markdown.js';

// The first two are from Slack's Block Kit reference. The total is undocumented, and reported to be about 13,000.
const MOST_BLOCKS = 50;
const MOST_IN_SECTION = 3000;
const MOST_IN_ALL = 12_000;

const MOST_IN_CODE = 250;
const MOST_IN_FALLBACK = 300;
const DIFF_WIDTH = 80;

/** With the title and the footer, five changes stay under 220 words. */
const MOST_WORDS_IN_CARDS = 190;

const SNOOZE_DAYS = [7, 30];

export interface SlackMessage {
  readonly text: string;
  readonly blocks: KnownBlock[];
  readonly unfurl_links: false;
  readonly unfurl_media: false;
}

/** With these three escaped, and `verbatim` set, no text can mention anyone or make a link. */
const escaped = (raw: string): string =>
  printable(raw).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
/** Slack has no escape for a backtick. */
const literal = (raw: string): string => escaped(raw).replaceAll('`', 'ˋ');

function inline(span: Span): string {
  if (typeof span === 'string') return literal(span);
  if ('code' in span) return span.code === '' ? '' : `\`${literal(shorten(span.code, MOST_IN_CODE))}\``;
  return `<${escaped(span.link).replaceAll('|', '%7C')}|${literal(shorten(span.text, MOST_IN_CODE))}>`;
}

const line = (spans: readonly Span[]): string => spans.map(inline).join('');

/** Pieces that can each start a section: a block of code is never split. */
function pieces(part: Part): string[] {
  const fenced = (lines: readonly string[]): string => {
    const kept = lines.map(literal);
    while (kept.join('\n').length > MOST_IN_SECTION - 10) kept.pop();
    return `\`\`\`\n${kept.join('\n')}\n\`\`\``;
  };
  switch (part.is) {
    case 'text':
      return [(part.label ? `*${part.label}:* ` : '') + line(part.spans)];
    case 'diff':
      return [fenced(diffLines(part.changes, DIFF_WIDTH).map(({ symbol, line: rest }) => `${symbol} ${rest}`))];
    case 'hcl':
      return [fenced(part.code.split('\n'))];
    case 'list':
      return part.items.map((spans) => `• ${line(spans)}`);
  }
}

/** A cut must not leave half of an entity or a link. */
const cut = (text: string): string =>
  text.length > MOST_IN_SECTION
    ? `${shorten(text, MOST_IN_SECTION)
        .slice(0, -1)
        .replace(/<[^<>]*$|&\w*$/, '')}…`
    : text;

const mrkdwn = (text: string): { type: 'mrkdwn'; text: string; verbatim: true } => ({
  type: 'mrkdwn',
  text: cut(text),
  verbatim: true,
});

export function cardLines({ tone, badge, heading, parts }: Card): string[] {
  return [
    `${EMOJI[tone]} ${badge ? `*${badge}* ${line(heading)}`.trimEnd() : `*${line(heading)}*`}`,
    ...parts.flatMap(pieces),
  ];
}

function cardBlocks(card: Card, buttons: boolean): KnownBlock[] {
  const texts: string[] = [];
  for (const piece of cardLines(card)) {
    const last = texts.at(-1);
    if (last !== undefined && last.length + piece.length < MOST_IN_SECTION)
      texts[texts.length - 1] = `${last}\n${piece}`;
    else texts.push(piece);
  }
  const sections = texts.map((text): KnownBlock => ({ type: 'section', text: mrkdwn(text) }));
  if (!buttons || !card.snoozes) return sections;
  const elements = SNOOZE_DAYS.map((days) => ({
    type: 'button' as const,
    text: { type: 'plain_text' as const, text: `Snooze ${days} days` },
    action_id: `snooze:${days}`,
    value: card.snoozes,
  }));
  return [...sections, { type: 'actions', elements }];
}

/** The settings admit only IDs, `here` and `channel`, so there is nothing to escape. */
const mention = (id: string): string =>
  id.startsWith('S') ? `<!subteam^${id}>` : /^[UW]/.test(id) ? `<@${id}>` : `<!${id}>`;

function toSlack({ title, cards, footer, mentions = [] }: Message, buttons: boolean): SlackMessage {
  // The fallback has no `verbatim`, so what Slack would turn into a link or a mention is broken up.
  const fallback = escaped(shorten(plainText(title), MOST_IN_FALLBACK)).replace(/[@#.]|:(?=\/)/g, '$&\u200b');
  // The first line has named a lone entry already.
  const isNamed = ({ badge, heading }: Card): boolean =>
    cards.length === 1 && badge !== undefined && line(title).includes(line(heading));
  const blocks: KnownBlock[] = [
    { type: 'section', text: mrkdwn([...mentions.map(mention), `*${line(title)}*`].join(' ')) },
    ...cards.flatMap((card) => cardBlocks(isNamed(card) ? { ...card, heading: [] } : card, buttons)),
    ...(footer?.length ? [{ type: 'context' as const, elements: [mrkdwn(line(footer))] }] : []),
  ];
  return { text: fallback, blocks, unfurl_links: false, unfurl_media: false };
}

export const slackMessage = (build: (detail: Detail) => Message, buttons = false): SlackMessage =>
  fitted(
    (detail) => toSlack(build({ ...detail, words: MOST_WORDS_IN_CARDS }), buttons),
    ({ blocks }) => blocks.length <= MOST_BLOCKS && JSON.stringify(blocks).length <= MOST_IN_ALL,
  );
