import type { Cell } from '../../../history/summaries/grid.js';
import { CELL_MEANINGS } from '../../history-words.js';
import { count, minute } from '../../words.js';
import type { PageFinding, PageStack } from '../page-data.js';
import { element, type NodeContent } from './dom.js';

/** As many plans as a row has room for. Its card lists all of them. */
const MOST_CELLS = 12;

const mark = (cell: Cell, title?: string): HTMLElement => element('i', { class: `cell ${cell}`, title });

export const legend = (): HTMLElement =>
  element(
    'p',
    'legend faint',
    element('span', '', 'Plans, oldest first:'),
    Object.entries(CELL_MEANINGS).map(([cell, meaning]) => element('span', '', mark(cell as Cell), meaning)),
    element('span', '', '… earlier plans'),
  );

/** The latest plans at a glance. */
export function strip({ cells }: PageFinding, { runs, hasEarlierRuns }: PageStack): NodeContent {
  if (cells.length === 0) return undefined;
  const first = Math.max(0, cells.length - MOST_CELLS);
  const withDiff = cells.filter((cell) => cell !== 'clean' && cell !== 'other').length;
  return element(
    'span',
    { class: 'cells', role: 'img', 'aria-label': `in ${withDiff} of the last ${count(cells.length, 'plan')}` },
    (first > 0 || hasEarlierRuns) && element('span', 'cut', '…'),
    cells.slice(first).map((cell, at) => mark(cell, `${runs[first + at]?.name}: ${CELL_MEANINGS[cell]}`)),
  );
}

/** Each plan by name and date, for those who cannot hover or cannot see the strip. */
export function runTable({ cells }: PageFinding, { runs, hasEarlierRuns }: PageStack): NodeContent {
  if (cells.length === 0) return undefined;
  const rows = runs.map(({ name, at, url, applied }, position) => {
    const cell = cells[position] ?? 'clean';
    const isOtherApply = applied && (cell === 'clean' || cell === 'other');
    return element(
      'tr',
      '',
      element('th', { scope: 'row' }, url ? element('a', { href: url }, name) : name),
      element('td', 'faint', minute(at).replace(' UTC', '')),
      element('td', '', mark(cell), CELL_MEANINGS[cell], isOtherApply && '; run applied'),
    );
  });
  const headings = ['Run', 'Time (UTC)', 'Plan'].map((heading) => element('th', { scope: 'col' }, heading));
  return element(
    'div',
    'runs',
    element(
      'table',
      { 'aria-label': 'Plans, newest first' },
      element('thead', '', element('tr', '', headings)),
      element('tbody', '', rows.reverse()),
    ),
    hasEarlierRuns && element('p', 'faint', '… Earlier runs are not shown.'),
  );
}
