import { groupBy } from '../../../util/group-by.js';
import { count } from '../../words.js';
import { data } from './data.js';
import { byId, code, element, fill } from './dom.js';
import { type FilterResult, onceEach, select } from './filter.js';
import { keepPlace, recallPlace, stepTo, trackPlace, unfolded } from './place.js';
import { holds, results, type Section, sectionsOf } from './results.js';
import { summaries, trendChart } from './summaries.js';
import { fragmentOf, isFiltered, type View, viewAt } from './view.js';

const FIELDS = ['text', 'status', 'severity', 'kind'] as const;
/** The space, in pixels, between the filter bar and what is scrolled up to it. */
const GAP = 8;

const bar = byId('filters') as HTMLFormElement;
const field = (name: string) => bar.elements.namedItem(name) as HTMLInputElement;

const entries = data.stacks.flatMap((stack) => stack.entries);
/** An alert may link a page that holds just one group, which is then shown open, with no summary or filter. */
const onlyEntry = data.stacks.length === 1 && entries.length === 1 ? entries[0] : undefined;
const isBare = onlyEntry !== undefined && !data.rest && data.notes.length === 0;

const exists = (id: string): boolean => entries.some(({ findings }) => findings.some((one) => one.id === id));

function draw(view: View): void {
  const selection = select(data, view);
  const sections = sectionsOf(selection, view);
  const { finding } = view;
  const isListed = sections.some(({ matches }) => matches.some((match) => holds(match, finding)));
  if (finding && !isListed && isFiltered(view) && exists(finding)) {
    // A link to a finding outranks the filters that would hide it.
    history.replaceState(null, '', fragmentOf({ finding }));
    draw({ finding });
    return;
  }

  const fix = data.fixes.find(({ id }) => id === view.fix);
  const missing = finding && !isListed && ['This report has no finding ', code(finding), '.'];
  const opened = { ...view, finding: isListed ? finding : onlyEntry?.findings[0].id };
  if (!isBare) fill(byId('summaries'), summaries(data, selection, view));
  fill(byId('results'), missing && element('p', 'notice', missing), results(sections, selection, opened, fix));
  byId('unfiltered').hidden = !isFiltered(view);
  field('shown').value = tally(sections, selection);
}

function tally(sections: readonly Section[], selection: FilterResult): string {
  const statuses = onceEach(sections.flatMap(({ matches }) => matches)).map(({ entry }) => entry.statuses[0]);
  const parts = [...groupBy(statuses, (status) => status)].map(([status, { length }]) => `${length} ${status}`);
  if (parts.length === 0 && sections.length > 0) return `${count(sections.length, 'stack')} in trouble`;
  if (parts.length === 0)
    return selection.stacks.length > 0 ? `none in ${count(selection.stacks.length, 'stack')}` : 'no match';
  return `${parts.join(', ')} in ${count(sections.filter(({ matches }) => matches.length > 0).length, 'stack')}`;
}

function scrollUnderBar(target: Element): void {
  scrollTo(0, scrollY + target.getBoundingClientRect().top - bar.offsetHeight - GAP);
}

/** Shows the top of the page if the first result can be seen from there, and otherwise the results. */
function showFirstResult(): void {
  const first = byId('results').querySelector('summary, .trouble, .empty, .clean-stacks');
  const fitsFromTop = !first || scrollY + first.getBoundingClientRect().bottom <= innerHeight;
  if (fitsFromTop) scrollTo(0, Math.min(scrollY, byId('top').offsetHeight));
  else scrollUnderBar(byId('results'));
}

/** The row that got the focus on a return to a place, from which the reader may have scrolled on. */
let recalled: Element | undefined;

/** Makes the page agree with its URL, and with where the reader was if this is a return to it. */
function followUrl(): void {
  const scrolled = recallPlace();
  draw(viewAt(location.hash));
  const view = viewAt(location.hash);
  for (const name of FIELDS) field(name).value = view[name] ?? '';
  const row = [...byId('results').querySelectorAll('summary')].find(({ id }) => id === view.finding);
  const linked = view.about ? document.getElementById(location.hash.slice(1)) : row;
  recalled = scrolled === undefined ? undefined : row;
  linked?.focus({ preventScroll: true });
  if (scrolled !== undefined) scrollTo(0, scrolled);
  else if (linked) scrollUnderBar(linked);
  else if (isFiltered(view) || view.finding) showFirstResult();
  else scrollTo(0, 0);
}

/** Whether the last entry in the browser's history was made by typing. The next letter then replaces it. */
let isTyping = false;

bar.addEventListener('input', ({ target }) => {
  const chosen = Object.fromEntries(FIELDS.map((name) => [name, field(name).value]));
  const view = { ...viewAt(location.hash), ...chosen, finding: undefined };
  const isText = target === field('text');
  if (isText && isTyping) history.replaceState(null, '', fragmentOf(view));
  else stepTo(fragmentOf(view));
  unfolded.clear();
  isTyping = isText;
  draw(view);
  showFirstResult();
});
bar.addEventListener('change', () => {
  isTyping = false;
});
bar.addEventListener('submit', (event) => event.preventDefault());

addEventListener('popstate', () => {
  isTyping = false;
  followUrl();
});

document.addEventListener('click', (event) => {
  const target = event.target as Element;
  const href = target.closest('a')?.getAttribute('href');
  const row = target.closest('.finding > summary');
  if (href?.startsWith('#') && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    if (href === (location.hash || '#')) history.replaceState(null, '');
    else stepTo(href);
    isTyping = false;
    followUrl();
    // Drawing has removed the link, so the keyboard goes on from the results.
    if (document.activeElement === document.body) byId('results').focus({ preventScroll: true });
  } else if (row) noteToggle(row);
});

/** Opening a finding is a step that Back undoes. The browser opens or closes it after this. */
function noteToggle(row: Element): void {
  const view = viewAt(location.hash);
  isTyping = false;
  if (row.parentElement?.hasAttribute('open')) {
    unfolded.delete(row.id);
    // Closing a group's first row also hides the others.
    const hidden = [...(row.closest('li, .entry')?.querySelectorAll('summary') ?? [])];
    keepPlace(hidden.some(({ id }) => id === view.finding) ? fragmentOf({ ...view, finding: undefined }) : undefined);
  } else {
    stepTo(fragmentOf({ ...view, finding: row.id }));
    unfolded.add(row.id);
    keepPlace();
  }
}

// A browser does not scroll for what is in the window, though the bar may cover it.
document.querySelector('main')?.addEventListener('focusin', ({ target }) => {
  const focused = target as HTMLElement;
  requestAnimationFrame(() => {
    const isCovered = focused.getBoundingClientRect().top < bar.getBoundingClientRect().bottom;
    if (isCovered && focused !== recalled && focused.matches(':focus-visible')) scrollUnderBar(focused);
    recalled = undefined;
  });
});

trackPlace();
byId('results').tabIndex = -1;
// Over one resolved group, "no open findings" would pass for an all-clear of its whole stack.
byId('headline').hidden = isBare;
bar.hidden = isBare || data.stacks.length === 0;
if (!bar.hidden) byId('top').append(trendChart(data.trend));
followUrl();
// Once the page has loaded, the browser also scrolls to a linked row, and would put it behind the bar.
byId('results').style.setProperty('--under-bar', `${bar.offsetHeight + GAP}px`);
