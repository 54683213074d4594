import { groupBy } from '../../../util/group-by.js';
import { count, day } from '../../words.js';
import type { PageFix, PageStack } from '../page-data.js';
import { partsAt } from './card.js';
import { button, code, element, type NodeContent, shortList, spansOf } from './dom.js';
import { type FilterMatch, type FilterResult, withStatus } from './filter.js';
import { legend } from './grid.js';
import { unfolded } from './place.js';
import { entryRows } from './rows.js';
import { isFiltered, linkTo, type View } from './view.js';

/** How many rows are drawn at first. Drawing thousands at once would take seconds. */
const FIRST_ROWS = 250;
const MOST_CLEAN_STACKS = 60;
const ALL_ROWS = 'all rows';

export interface Section {
  readonly stack: PageStack;
  readonly matches: readonly FilterMatch[];
}

export const holds = ({ entry }: FilterMatch, id: string | undefined): boolean =>
  entry.findings.some((one) => one.id === id);

/**
 * The stacks to list, worst first. One in trouble comes after those with open findings, since it may hide some. Rivals
 * in two stacks are listed in both.
 */
export function sectionsOf({ stacks, matches }: FilterResult, { status }: View): Section[] {
  const byStack = groupBy(withStatus(matches, status), ({ stack }) => stack.name);
  const sections = [...byStack.values()].map((own) => ({ stack: (own[0] as FilterMatch).stack, matches: own }));
  const troubled = stacks
    .filter(({ name, troubles }) => troubles.length > 0 && !byStack.has(name) && (!status || status === 'trouble'))
    .map((stack) => ({ stack, matches: [] }));
  const rank = ({ stack, matches: [first] }: Section): number =>
    first?.entry.statuses[0] === 'open' ? 0 : stack.troubles.length > 0 ? 1 : 2;
  return [...sections, ...troubled].sort((one, other) => rank(one) - rank(other));
}

export function results(
  sections: readonly Section[],
  selection: FilterResult,
  view: View,
  fix: PageFix | undefined,
): NodeContent {
  const clean = view.status ? [] : selection.stacks.filter((one) => one.entries.length + one.troubles.length === 0);
  const hasGrid = sections.some(({ stack }) => stack.runs.length > 0);
  const nothing = isFiltered(view) ? 'Nothing matches this filter.' : 'No stack has reported yet.';
  return [
    element('div', 'list-head', chosenFilters(view, selection.stackWords, fix), hasGrid && legend()),
    fix && fixNotice(sections[0]?.matches[0], view),
    sections.length + clean.length === 0 && element('p', 'box empty', nothing),
    stackList(sections, view),
    clean.length > 0 &&
      element(
        'section',
        'box clean-stacks',
        element('h2', '', `${count(clean.length, 'stack')} with no findings`),
        shortList('clean stacks', 'inline', clean, MOST_CLEAN_STACKS, ({ name }) => code(name)),
      ),
  ];
}

/** The chosen fix in full, as it is worded for the first finding in the list. */
function fixNotice(first: FilterMatch | undefined, view: View): NodeContent {
  if (!first?.entry.fix) return undefined;
  const [{ id, address }] = first.entry.findings;
  const example = ['For ', findingLink(id, view, code(address)), ' in ', code(first.stack.name), ':'];
  return element('div', 'notice', element('p', '', example), partsAt(first.entry.fix.parts));
}

export const findingLink = (finding: string, view: View, ...content: NodeContent[]): HTMLElement =>
  element('a', { href: linkTo(view, { finding }) }, content);

/** The filters that the bar has no field for, each with a link that lifts it. */
function chosenFilters(view: View, stackWords: readonly string[], fix: PageFix | undefined): NodeContent {
  if (!isFiltered(view)) return undefined;
  const chip = (changes: View, ...content: NodeContent[]): HTMLElement =>
    element('a', { class: 'chip', href: linkTo(view, changes) }, element('span', 'unseen', 'Remove '), content, ' ×');
  const quoted = view.text?.replace(/\S+/g, (word) => (stackWords.includes(word.toLowerCase()) ? `"${word}"` : word));
  return element(
    'p',
    'chosen',
    view.folder && chip({ folder: undefined }, code(view.folder)),
    fix && chip({ fix: undefined }, 'Fix: ', spansOf(fix.title)),
    stackWords.length > 0 && [
      element('span', 'faint', 'Stacks named ', code(stackWords.join(' '))),
      element('a', { href: linkTo(view, { text: quoted }) }, 'Match any text'),
    ],
    element('a', { href: '#' }, 'Clear filters'),
  );
}

/** Draws the first rows and that of the open finding, and offers the rest. */
function stackList(sections: readonly Section[], view: View): HTMLElement {
  const list = element('div', '');
  const drawUpTo = (most: number): void => {
    let room = most;
    let left = 0;
    for (const { stack, matches } of sections) {
      const drawn = matches.filter((match, at) => at < room || holds(match, view.finding));
      if (room > 0 || drawn.length > 0) list.append(stackSection(stack, drawn, matches.length, view));
      // A stack that has only troubles takes the room of one row.
      const size = Math.max(1, matches.length);
      left += size - Math.max(drawn.length, Number(room > 0));
      room -= size;
    }
    if (left > 0) list.append(element('p', 'more', button(`Show the other ${left}`, drawAll)));
  };
  const drawAll = (): void => {
    unfolded.add(ALL_ROWS);
    list.replaceChildren();
    drawUpTo(Number.POSITIVE_INFINITY);
    list.querySelectorAll<HTMLElement>('.entry > details > summary')[FIRST_ROWS]?.focus();
  };
  drawUpTo(unfolded.has(ALL_ROWS) ? Number.POSITIVE_INFINITY : FIRST_ROWS);
  return list;
}

function stackSection(stack: PageStack, drawn: readonly FilterMatch[], total: number, view: View): HTMLElement {
  const { name, lastRunAt, troubles } = stack;
  const facts = [
    total > 0 && `${drawn.length < total ? `${drawn.length} of ` : ''}${count(total, 'finding')}`,
    lastRunAt !== undefined && `last run ${day(lastRunAt)}`,
  ];
  return element(
    'section',
    'box stack',
    element(
      'header',
      '',
      element('h2', '', element('a', { href: linkTo(view, { folder: name }) }, name)),
      element('span', 'faint', facts.filter(Boolean).join(' · ')),
    ),
    troubles.map((spans) =>
      element('p', 'trouble', element('span', 'badge high', 'trouble'), element('span', '', spansOf(spans))),
    ),
    drawn.map((match) => entryRows(match, view.finding)),
  );
}
