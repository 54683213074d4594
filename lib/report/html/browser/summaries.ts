import { SEVERITIES } from '../../../diagnose/model.js';
import { groupBy } from '../../../util/group-by.js';
import { shortened } from '../../../util/shorten.js';
import type { Card } from '../../message.js';
import { andMore, count } from '../../words.js';
import { type PageData, type PageFix, STATUS_NAMES, type Status } from '../page-data.js';
import { partOf, partsAt } from './card.js';
import { command } from './copy.js';
import { code, element, type NodeContent, shortList, spansOf } from './dom.js';
import { type FilterMatch, type FilterResult, onceEach, withStatus } from './filter.js';
import { findingLink } from './results.js';
import { badge } from './rows.js';
import { linkTo, type View } from './view.js';

const WORST_FIRST = SEVERITIES.toReversed();
const MOST_WORST = 5;
const MOST_FOLDERS = 7;
const MOST_FIXES = 4;
const MOST_STACKS_OF_FIX = 3;

/** The totals in their order, each with its colour. Optional ones are left out while they are zero. */
const TOTALS: readonly [Status, tone: string, isOptional?: boolean][] = [
  ['open', ''],
  ['replacing', 'critical'],
  ['drifted', 'high', true],
  ['new', ''],
  ['regressed', 'high', true],
  ['fixed', 'resolved'],
  ['muted', ''],
  ['waking', '', true],
  ['trouble', 'high', true],
];

/** What is worst, whose it is, and which fix ends the most. All of it follows the filter. */
export function summaries({ stacks, fixes, notes, rest }: PageData, selection: FilterResult, view: View): NodeContent {
  const open = withStatus(withStatus(selection.matches, 'open'), view.status);
  const panels = [worstPanel(open, view), stacks.length > 1 && foldersPanel(open, view), fixesPanel(open, fixes, view)];
  return [
    rest && element('div', 'notice', element('p', '', rest), command('report', 'gives the rest')),
    totals(selection, view),
    notes.map(note),
    open.length > 0 && element('div', 'panels', panels),
  ];
}

function totals({ stacks, matches }: FilterResult, view: View): HTMLElement {
  const links = TOTALS.map(([status, tone, isOptional]) => {
    const { length } =
      status === 'trouble'
        ? stacks.filter(({ troubles }) => troubles.length > 0)
        : onceEach(withStatus(matches, status));
    const isChosen = view.status === status;
    const href = linkTo(view, { status: isChosen ? undefined : status });
    const figure = element('b', length > 0 ? tone : 'faint', length);
    const name = status === 'trouble' && length === 1 ? 'stack in trouble' : STATUS_NAMES[status];
    if (isOptional && length === 0 && !isChosen) return undefined;
    return element('a', { href, 'aria-current': isChosen && 'true' }, figure, ' ', name);
  });
  return element('nav', { class: 'totals', 'aria-label': 'Totals' }, links);
}

const note = ({ tone, heading, parts }: Card): HTMLElement =>
  element(
    'details',
    { class: 'notice', open: tone === 'trouble' && 'open' },
    element('summary', '', spansOf(heading)),
    parts.map(partOf),
  );

const panel = (id: string, heading: string, content: NodeContent): HTMLElement =>
  element('section', { id, class: 'box panel' }, element('h2', '', heading), content);

function worstPanel(open: readonly FilterMatch[], view: View): HTMLElement {
  const line = ({ stack, entry }: FilterMatch): NodeContent => {
    const [head] = entry.findings;
    const [heading, home] = [element('span', 'heading', spansOf(head.heading)), element('span', 'faint', stack.name)];
    return element('li', '', findingLink(head.id, view, badge(entry, head), heading, home));
  };
  const { shown, more } = shortened(onceEach(open), MOST_WORST);
  const rest = more > 0 && element('li', 'more faint', andMore(more, '', 'below'));
  return panel('worst', 'Worst first', element('ul', '', shown.map(line), rest));
}

/** The stacks by the first folder in which their names differ, so that each click leads one level down. */
function byFolder(open: readonly FilterMatch[]): Map<string, FilterMatch[]> {
  for (let depth = 1; ; depth++) {
    const folders = groupBy(open, ({ stack: { name } }) => {
      const steps = name.split('/');
      return steps.length > depth ? `${steps.slice(0, depth).join('/')}/` : name;
    });
    const isDeepest = open.every(({ stack }) => stack.name.split('/').length <= depth);
    if (folders.size > 1 || isDeepest) return folders;
  }
}

function foldersPanel(open: readonly FilterMatch[], view: View): HTMLElement {
  const folders = [...byFolder(open)].map(([folder, all]) => {
    const severities = onceEach(all).map(({ entry }) => entry.severity);
    const numbers = WORST_FIRST.map((severity) => severities.filter((one) => one === severity).length);
    return { folder, total: severities.length, numbers };
  });
  // The most critical findings come first; between equals, the most high ones; and so on.
  folders.sort((one, other) => one.numbers.map((own, at) => (other.numbers[at] ?? 0) - own).find(Boolean) ?? 0);
  const longest = folders.reduce((most, { total }) => Math.max(most, total), 1);
  const line = ({ folder, total, numbers }: (typeof folders)[number]): NodeContent => {
    const shares = WORST_FIRST.map((severity, at) => ({ severity, number: numbers[at] ?? 0 })).filter(
      ({ number }) => number > 0,
    );
    const words = shares.map(({ severity, number }) => `${number} ${severity}`).join(', ');
    const segments = shares.map(({ severity, number }) => {
      const segment = element('i', `${severity}-share`);
      segment.style.width = `${(100 * number) / longest}%`;
      return segment;
    });
    const bar = element('span', { class: 'bar', role: 'img', 'aria-label': words, title: words }, segments);
    return element('a', { href: linkTo(view, { folder }) }, code(folder), bar, element('b', '', total));
  };
  return panel('folders', 'By team or stack', shortList('folders', '', folders, MOST_FOLDERS, line));
}

/** The figures, the order and the wording all come from the findings that pass the filter. */
function fixesPanel(open: readonly FilterMatch[], fixes: readonly PageFix[], view: View): HTMLElement {
  const known = new Map(fixes.map((fix) => [fix.id, fix]));
  const ranked = [...groupBy(open, ({ entry }) => entry.fix?.id ?? [])]
    .map(([id, matches]) => ({
      fix: known.get(id) as PageFix,
      matches,
      ends: matches.reduce((sum, { entry }) => sum + entry.findings.length, 0),
    }))
    .sort((one, other) => other.ends - one.ends);
  const line = ({ fix, matches, ends }: (typeof ranked)[number]): NodeContent => {
    const stacks = [...new Set(matches.map(({ stack }) => stack.name))];
    const isLikely = matches.some(({ entry }) => entry.fix?.isLikely);
    return [
      element(
        'a',
        { href: linkTo(view, { fix: fix.id }) },
        element('b', '', `${isLikely ? 'may end' : 'ends'} ${ends}`),
        ' ',
        element('span', '', spansOf(fix.title)),
        element('div', 'advice faint', partsAt(matches[0]?.entry.fix?.parts.slice(0, 1) ?? [])),
      ),
      element(
        'div',
        'stacks faint',
        `in ${count(stacks.length, 'stack')}: `,
        shortList(`stacks of ${fix.id}`, 'inline', stacks, MOST_STACKS_OF_FIX, (folder) =>
          element('a', { href: linkTo(view, { fix: fix.id, folder }) }, folder),
        ),
        ends < fix.findings && `and ${fix.findings - ends} more elsewhere`,
      ),
    ];
  };
  const none = element('p', 'faint', 'Each of these needs a fix of its own.');
  return panel(
    'fixes',
    'One fix, many findings',
    ranked.length > 0 ? shortList('fixes', '', ranked, MOST_FIXES, line) : none,
  );
}

/** The whole fleet's open findings, week by week. */
export function trendChart(trend: readonly number[]): HTMLElement {
  const highest = Math.max(1, ...trend);
  const bars = trend.map((open) => {
    const bar = element('i', { title: `${open} open` });
    bar.style.height = `${(100 * open) / highest}%`;
    return bar;
  });
  return element(
    'figure',
    'trend',
    element('div', { role: 'img', 'aria-label': `Oldest first: ${trend.join(', ')}` }, bars),
    element('figcaption', 'faint', `all open, ${trend.length} weeks`),
  );
}
