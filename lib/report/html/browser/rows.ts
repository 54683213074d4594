import { count } from '../../words.js';
import { type PageEntry, type PageFinding, STATUS_TAGS } from '../page-data.js';
import { card } from './card.js';
import { element, fill, type NodeContent, shortList, spansOf } from './dom.js';
import type { FilterMatch } from './filter.js';
import { strip } from './grid.js';
import { unfolded } from './place.js';

const MOST_MEMBERS = 200;
const MOST_MEMBERS_WHILE_CLOSED = 5;

export function badge({ statuses: [status] }: PageEntry, { severity }: PageFinding): HTMLElement {
  const word = status === 'open' ? severity : status;
  return element('span', `badge ${word}`, word);
}

/** A row that draws its card when it is first opened. */
function row(
  finding: PageFinding,
  { stack, entry }: FilterMatch,
  isOpen: boolean,
  tags?: NodeContent,
): HTMLDetailsElement {
  const summary = element(
    'summary',
    { id: finding.id },
    badge(entry, finding),
    element('span', 'subject', spansOf(finding.heading), tags),
    element('small', 'ids faint', finding.ids),
    strip(finding, stack),
  );
  const details = element('details', 'finding', summary);
  const drawCard = (): void => {
    if (details.open && details.childElementCount === 1) details.append(card(finding, stack));
  };
  details.open = isOpen || unfolded.has(finding.id);
  if (details.open) unfolded.add(finding.id);
  details.addEventListener('toggle', drawCard);
  drawCard();
  return details;
}

/**
 * A group's row, and under it those of its other findings: all while it is open, and otherwise those that the filter
 * found it by.
 * @param openId the finding to show open, which may be any of the group's
 */
export function entryRows(match: FilterMatch, openId: string | undefined): HTMLElement {
  const [head, ...others] = match.entry.findings;
  const followers = others.filter(({ isFollower }) => isFollower).length;
  const tags = [
    ...(followers > 0 ? [count(followers, 'change follows', 'changes follow')] : []),
    ...match.entry.statuses.flatMap((status) => STATUS_TAGS[status] ?? []),
  ].map((tag) => [' ', element('span', 'tag', tag)]);
  const openAt = others.findIndex(({ id }) => id === openId);
  const headRow = row(head, match, head.id === openId || openAt >= 0, tags);
  if (others.length === 0) return element('div', 'entry', headRow);

  const members = element('div', '');
  const foundBy = match.findings.includes(head) ? [] : match.findings;
  let drawnOpen: boolean | undefined;
  const drawMembers = (): void => {
    // A row that starts open also fires `toggle`, and drawing again would take the focus from a member.
    if (drawnOpen === headRow.open) return;
    drawnOpen = headRow.open;
    const [shown, most] = drawnOpen
      ? [others, Math.max(MOST_MEMBERS, openAt + 1)]
      : [foundBy, MOST_MEMBERS_WHILE_CLOSED];
    const draw = (one: PageFinding): NodeContent => row(one, match, one.id === openId);
    fill(members, shown.length > 0 && shortList(`members of ${head.id}`, 'members', shown, most, draw));
  };
  headRow.addEventListener('toggle', drawMembers);
  drawMembers();
  return element('div', 'entry', headRow, members);
}
