import { shorten } from '../../util/shorten.js';
import type { TopicFormat } from '../../wiring/names.js';
import type { FilterAttributes } from '../events.js';
import { type Detail, fitted, type Message, plainText, printable } from '../message.js';
import { cardLines } from './slack.js';
import { PLAIN, toTerminal } from './terminal.js';

// From the Publish API, less room for the attributes; and from Amazon Q's custom notifications.
const MOST_BYTES = 250_000;
const MOST_IN_SUBJECT = 99;
const MOST_IN_TITLE = 250;
const MOST_IN_DESCRIPTION = 8000;
const EVENT_LIST_LENGTHS = [500, 100, 50, 10, 0];

export interface SnsContent {
  readonly facets: FilterAttributes;
  message(detail: Detail): Message;
  event(most: number): object;
}

export interface Publication {
  readonly Subject: string;
  readonly Message: string;
  readonly MessageStructure?: 'json';
  readonly MessageAttributes: Record<string, { DataType: string; StringValue: string }>;
}

export function publicationOf(notice: SnsContent, format: TopicFormat): Publication {
  const title = plainText(notice.message({ cards: 0, items: 0 }).title);
  const attributes = Object.entries(notice.facets)
    .filter(([, value]) => value?.length > 0)
    .map(([name, value]) => [
      name,
      Array.isArray(value)
        ? { DataType: 'String.Array', StringValue: JSON.stringify(value) }
        : { DataType: 'String', StringValue: printable(value) },
    ]);
  return {
    Subject: shorten(`[driftwatch] ${title}`, MOST_IN_SUBJECT),
    Message: format === 'chatbot' ? chatbotBody(notice, title) : eventBody(notice, format),
    MessageStructure: format === 'standard' ? 'json' : undefined,
    MessageAttributes: Object.fromEntries(attributes),
  };
}

function eventBody({ message, event }: SnsContent, format: TopicFormat): string {
  const email = fitted(
    (detail) => toTerminal(message(detail), PLAIN),
    (text) => Buffer.byteLength(text) < MOST_BYTES / 4,
  );
  let body = '';
  for (const most of EVENT_LIST_LENGTHS) {
    const json = JSON.stringify(event(most));
    body = format === 'json' ? json : JSON.stringify({ default: json, email });
    if (Buffer.byteLength(body) <= MOST_BYTES) break;
  }
  return body;
}

/** Amazon Q hands the description to Slack or Teams as it is, so it is escaped as for Slack. */
function chatbotBody({ message, facets }: SnsContent, title: string): string {
  const defused = (text: string): string => text.replace(/@(?=\w)/g, '@\u200b');
  const describe = (detail: Detail): string => {
    const { cards, footer } = message(detail);
    const closing = footer?.length
      ? cardLines({ tone: 'plain', heading: [], parts: [{ is: 'text', spans: footer }] }).slice(1)
      : [];
    return defused([...cards.map((card) => cardLines(card).join('\n')), ...closing].join('\n\n'));
  };
  const safeTitle = defused(title.replace(/[<>&`]/g, ' '));
  const description = fitted(describe, ({ length }) => length <= MOST_IN_DESCRIPTION);
  return JSON.stringify({
    version: '1.0',
    source: 'custom',
    content: {
      textType: 'client-markdown',
      title: shorten(safeTitle, MOST_IN_TITLE),
      description: shorten(description || safeTitle, MOST_IN_DESCRIPTION),
    },
    metadata: { eventType: `driftwatch.${facets.type}`, summary: shorten(safeTitle, MOST_IN_TITLE) },
  });
}
