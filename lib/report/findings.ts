import type { TimelineEvent } from '../history/findings/finding.js';
import { type FindingGroup, groupsOf, membersOf } from '../history/news/finding-groups.js';
import type { StackView } from '../history/news/news.js';
import type { FindingView } from '../history/news/view-model.js';
import type { Cell, Grid } from '../history/summaries/grid.js';
import { findingCard } from './cards.js';
import { findingLine, tagOf } from './headings.js';
import { CELL_MEANINGS, runSpans, troubleSpans } from './history-words.js';
import { type Card, EVERYTHING, listOf, type Message, type Span, text } from './message.js';
import { count, day } from './words.js';

function row(group: FindingGroup): Span[] {
  const { id, status, snooze, ignored } = group.head;
  const state =
    status === 'resolved' ? 'resolved' : snooze ? `snoozed until ${day(snooze.until)}` : ignored && 'ignored';
  return [{ code: id }, ' ', ...findingLine(group), ` ${tagOf(group.head)}`, state ? ` [${state}]` : ''];
}

export function findingsMessage(stacks: readonly StackView[], target = ''): Message {
  const cards = stacks.flatMap(({ name, findings, troubles }): Card[] => {
    const withStatus = (wanted: FindingView['status']): FindingGroup[] =>
      groupsOf(findings.filter(({ status }) => status === wanted));
    const rows = [
      ...withStatus('open').map(row),
      ...withStatus('resolved').map(row),
      ...troubles.map((trouble) => troubleSpans(trouble, name, target)),
    ];
    return rows.length > 0 ? [{ tone: 'plain', heading: [{ code: name }], parts: [{ is: 'list', items: rows }] }] : [];
  });
  return { title: [`${openCount(stacks)} in ${count(stacks.length, 'stack')}`], cards };
}

/** Followers are counted apart, as the digest leaves them out. */
export function openCount(stacks: readonly StackView[]): string {
  const all = stacks.flatMap(({ findings }) => findings);
  const groups = groupsOf(all.filter(({ status, ignored }) => status === 'open' && !ignored));
  const followers = groups.reduce((sum, group) => sum + group.followers.length, 0);
  return (
    count(groups.length, 'open finding') +
    (followers > 0
      ? ` (${count(followers, 'more change follows', 'more changes follow')} from ${groups.length === 1 ? 'it' : 'them'})`
      : '')
  );
}

const MARKS: Readonly<Record<Cell, string>> = { clean: '·', other: '~', planned: '○', applied: '●', failed: '✗' };
const LEGEND = Object.entries(MARKS).map(([cell, mark]) => `${mark} ${CELL_MEANINGS[cell as Cell]}`);
const MILESTONES: Readonly<Record<TimelineEvent['event'], string>> = {
  opened: 'opened',
  resolved: 'resolved',
  regressed: 'came back',
  changed: 'turned into another diff',
  moved: 'moved to a new address',
};

/** The finding's group, with this finding as its head. A follower is shown alone. */
function groupLedBy(head: FindingView, { findings, elsewhere = [] }: StackView): FindingGroup {
  const group = groupsOf([...findings, ...elsewhere]).find((one) => membersOf(one).includes(head));
  if (!group) return { head, followers: [], severity: head.severity };
  return { ...group, head, peers: membersOf(group).filter((one) => one !== head) };
}

export function findingMessage(head: FindingView, stack: StackView, grid: Grid): Message {
  const card = findingCard(groupLedBy(head, stack), { ...EVERYTHING, target: false });
  const marks = (grid.rows.get(head.address) ?? []).map((cell) => MARKS[cell]).join(' ');
  const timeline: Card = {
    tone: 'plain',
    heading: ['Timeline'],
    parts: [
      listOf(head.timeline, head.timeline.length, ({ event, run }) => [
        `${day(run.at)} ${MILESTONES[event]} in `,
        ...runSpans(run),
      ]),
      ...(marks ? [text('Plans', [marks]), text(undefined, [`oldest first: ${LEGEND.join('; ')}`], true)] : []),
    ],
  };
  return {
    title: [{ code: head.stack }, `: finding ${head.id}`],
    cards: [card, timeline],
  };
}
