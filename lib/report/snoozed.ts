import type { FindingView } from '../history/news/view-model.js';
import type { Span } from './message.js';
import { day } from './words.js';

// The answers to a Snooze button.

export const snoozeReason = (by: string): string => `snoozed in Slack by ${by}`;

export const snoozedTitle = ({ address, snooze }: FindingView, by: string): Span[] => [
  { code: by },
  ' snoozed ',
  { code: address },
  ` until ${day(snooze?.until ?? 0)}, with the rest of its entry in that stack`,
];

export const NOT_SNOOZED_TITLE: Span[] = ['That finding is no longer open'];
