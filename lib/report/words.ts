import type { ShownVerdict } from '../mask/verdict.js';
import type { Action } from '../plan/model.js';
import { shortened } from '../util/shorten.js';
import { DAY, HOUR } from '../util/time.js';

export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number} ${number === 1 ? noun : plural}`;

export const day = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const minute = (time: number): string => `${day(time)} ${new Date(time).toISOString().slice(11, 16)} UTC`;

export const span = (length: number): string =>
  length < 2 * HOUR
    ? count(Math.round(length / 60_000), 'minute')
    : length < 2 * DAY
      ? count(Math.round(length / HOUR), 'hour')
      : count(Math.round(length / DAY), 'day');

export const DONE: Readonly<Record<Action, string>> = {
  create: 'created',
  update: 'updated',
  replace: 'replaced',
  delete: 'destroyed',
  read: 'read during apply',
  forget: 'forgotten',
};

export const causeLabel = ({ cause, noise, likely }: Pick<ShownVerdict, 'cause' | 'noise' | 'likely'>): string =>
  `${likely ? 'likely ' : ''}${cause}${noise ? ', noise' : ''}`;

/** What follows a list that was shortened. `where` is the place that has the rest: `in the plan`. */
export const andMore = (more: number, noun = '', where = ''): string =>
  ['and', noun ? count(more, `more ${noun}`) : `${more} more`, where].filter(Boolean).join(' ');

/** `a, b and 3 more`. */
export function listed(items: readonly string[], most = 5): string {
  const { shown, more } = shortened(items, most);
  if (more > 0) shown.push(`${more} more`);
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}
