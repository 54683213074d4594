import type { AllClear } from '../history/news/all-clears.js';
import type { Announcement } from '../history/news/announcements.js';
import { type FindingGroup, membersOf } from '../history/news/finding-groups.js';
import type { Alert } from '../history/news/news.js';
import type { FindingView } from '../history/news/view-model.js';
import { shellWord } from '../util/shell-word.js';
import { shortened } from '../util/shorten.js';
import { driftEndOf } from './by-hand.js';
import { attributesOf, resolutionSpans } from './cards.js';
import { findingEntry } from './entry.js';
import { findingLine, groupHeading, groupSubject } from './headings.js';
import { runSpans, TROUBLE_NAMES, troubleSpans } from './history-words.js';
import {
  type Card,
  type Detail,
  listOf,
  type Message,
  plainText,
  type Span,
  someOf,
  text,
  wordsIn,
  wordsInCard,
} from './message.js';
import { diffParts } from './parts.js';
import { saidOnce } from './said-once.js';
import { andMore, count } from './words.js';

const EVENTS = { opened: 'new', regressed: 'back again', escalated: 'worse' } as const;

const isDrifted = ({ head }: Announcement): boolean => head.kind === 'drifted';

/** The heading over what has ended. */
export function endedHeading(ended: readonly (FindingView | undefined)[]): string {
  if (ended.every((finding) => finding?.kind === 'drifted')) return 'No longer drifted';
  return ended.length === 1 ? 'This diff no longer comes back' : 'These diffs no longer come back';
}

export function alertSummary({ announcements, resolved, troubles, recovered }: Alert): string {
  const byHand = announcements.filter(isDrifted);
  const number = (event: keyof typeof EVENTS): number =>
    announcements.filter((one) => one.event === event && !isDrifted(one)).length;
  const isLikely = byHand.every(({ head }) => head.likely);
  const changed = byHand.reduce((sum, { subjects, followers }) => sum + subjects.length + followers.length, 0);
  return [
    changed > 0 && `${count(changed, 'resource was', 'resources were')} ${isLikely ? 'probably ' : ''}changed by hand`,
    number('opened') > 0 && `${count(number('opened'), 'diff keeps', 'diffs keep')} coming back`,
    number('regressed') > 0 && `${count(number('regressed'), 'diff is', 'diffs are')} back again`,
    number('escalated') > 0 && `${count(number('escalated'), 'diff has', 'diffs have')} got worse`,
    resolved.length > 0 && `${count(resolved.length, 'diff is', 'diffs are')} gone`,
    ...new Set(troubles.map(({ type }) => TROUBLE_NAMES[type].toLowerCase())),
    recovered.length > 0 && 'its plans are being read again',
  ]
    .filter(Boolean)
    .join('; ');
}

/** Returns nothing if all of its findings were withdrawn. */
function groupOf({ members, severity }: AllClear): FindingGroup | undefined {
  const [head, ...peers] = members.flatMap(({ finding }) => finding ?? []);
  return head && { head, peers, followers: [], severity };
}

const endOf = (finding: FindingView): number => finding.resolution?.run.at ?? 0;
const lastToEnd = (findings: readonly FindingView[]): FindingView =>
  findings.reduce((last, one) => (endOf(one) > endOf(last) ? one : last));

function allClearLine(allClear: AllClear): Span[] {
  const group = groupOf(allClear);
  if (!group) return [{ code: allClear.address }, ' (withdrawn: later files showed that it did not hold)'];
  const { kind, rival } = group.head;
  if (membersOf(group).some(({ status }) => status === 'open'))
    return [...groupSubject(group), ' (what was told is gone; it still has a diff that a rule ignores)'];
  if (kind === 'drifted') {
    const last = lastToEnd(membersOf(group));
    const more = allClear.followers > 0 ? ` and ${allClear.followers} more` : '';
    return [...groupSubject(group), `${more}: ${driftEndOf(last)}. Seen `, ...resolutionSpans(last)];
  }
  return [
    ...groupSubject(group),
    ...(rival ? [' and its rival ', { code: rival.address }] : []),
    allClear.followers > 0 ? `, and ${count(allClear.followers, 'change')} that followed from it` : '',
    ': gone since ',
    ...resolutionSpans(lastToEnd(membersOf(group))),
  ];
}

const reportSpans = (link: string | undefined): Span[] => (link ? [' · ', { link, text: 'report' }] : []);

/** What an entry adds to an earlier message. */
function updateSpans({ added, subjects, updates, event }: Announcement, most: number): Span[] {
  if (!updates) return [];
  const paths = [...new Set(added.flatMap(({ attribute }) => attribute?.path ?? []))];
  if (paths.length > 0) return ['It also comes back for ', ...someOf(paths, most, (code) => [{ code }]), '.'];
  if (event === 'escalated') return [];
  return ['It also affects ', ...someOf(subjects, most, ({ address }) => [{ code: address }]), '.'];
}

function announcementCard(announcement: Announcement, detail: Detail, link: string | undefined): Card {
  const isFurther = isDrifted(announcement) && announcement.added.length > 0;
  const card = findingEntry(announcement, detail, EVENTS[isFurther ? 'opened' : announcement.event], link);
  if (isDrifted(announcement)) return card;
  const update = updateSpans(announcement, detail.items);
  return update.length > 0 ? { ...card, parts: [text('Now', update), ...card.parts] } : card;
}

/** The heading over the lines, and the command under them. */
const WORDS_AROUND_THE_REST = 9;

/** The entries of the worst announcements: as many as leave room for a line on each of the others. */
function entriesOf({ announcements, links }: Alert, detail: Detail): Card[] {
  const first = announcements.slice(0, detail.cards);
  const entries = saidOnce(first.map((one) => announcementCard(one, detail, links?.get(one.head.id))));
  const lengthWith = (inFull: number): number =>
    entries.slice(0, inFull).reduce((sum, card) => sum + wordsInCard(card), 0) +
    first.slice(inFull).reduce((sum, one) => sum + wordsIn(plainText(findingLine(one))) + 1, 0) +
    (inFull < first.length ? WORDS_AROUND_THE_REST : 0);
  while (entries.length > 1 && lengthWith(entries.length) > (detail.words ?? Number.POSITIVE_INFINITY)) entries.pop();
  return entries;
}

/** A phone shows no more than this line, so it has the stack, the worst thing and the count. */
function titleOf(alert: Alert): Span[] {
  const { stack, announcements } = alert;
  const [worst] = announcements;
  if (!worst) return countedTitle(alert);
  const others = alertSummary({ ...alert, announcements: [] });
  return [
    { code: stack },
    worst.event === 'regressed' ? ', back again: ' : ': ',
    ...groupHeading(worst),
    announcements.length > 1 ? ` (the worst of ${announcements.length})` : '',
    others && `; ${others}`,
  ];
}

/** For a terminal, where the worst entry stands right under the title. */
export const countedTitle = (alert: Alert): Span[] => [{ code: alert.stack }, `: ${alertSummary(alert)}`];

export function alertMessage(alert: Alert, detail: Detail): Message {
  const { stack, run, announcements, resolved, troubles, links, mentions } = alert;
  const entries = entriesOf(alert, detail);
  const rest = announcements.slice(entries.length);
  const listing = detail.target !== false && `driftwatch findings --stack ${shellWord(stack)}${detail.target ?? ''}`;
  const someTroubles = shortened(troubles, Math.max(detail.items, 1));
  const cards: (Card | false)[] = [
    ...entries,
    rest.length > 0 && {
      tone: 'plain',
      heading: [count(rest.length, detail.cards > 0 ? 'more diff' : 'diff')],
      parts: [
        listOf(rest, detail.items, (group) => [...findingLine(group), ...reportSpans(links?.get(group.head.id))]),
        ...(listing ? [text(undefined, [{ code: listing }], true)] : []),
      ],
    },
    resolved.length > 0 && {
      tone: 'good',
      badge: 'resolved',
      heading: [endedHeading(resolved.map(({ finding }) => finding))],
      parts: [listOf(resolved, detail.items, allClearLine, listing ? `in \`${listing} --all\`` : '')],
    },
    ...someTroubles.shown.map(
      (trouble): Card => ({
        tone: 'trouble',
        heading: [TROUBLE_NAMES[trouble.type]],
        parts: [text(undefined, troubleSpans(trouble, stack, detail.target))],
      }),
    ),
    someTroubles.more > 0 && {
      tone: 'trouble',
      heading: [andMore(someTroubles.more, 'problem'), ...(listing ? [': ', { code: listing }] : [])],
      parts: [],
    },
  ];
  const footer = run && announcements.length + resolved.length > 0 ? ['As of ', ...runSpans(run), '.'] : [];
  return {
    title: titleOf(alert),
    cards: cards.filter((card) => card !== false),
    footer,
    mentions,
  };
}

/** Its advice is of no more use. */
const settledCard = (group: FindingGroup, { items }: Detail): Card => ({
  tone: 'good',
  badge: 'resolved',
  heading: groupHeading(group),
  parts: [
    ...diffParts(attributesOf(group.head), Math.ceil(items / 2)),
    text('Ended', [group.head.kind === 'drifted' ? `${driftEndOf(group.head)}: ` : '', ...resolutionSpans(group.head)]),
  ],
});

/** What an announcement is edited into, once all that it announced has resolved. */
export function settledMessage(stack: string, resolved: readonly AllClear[], detail: Detail): Message {
  const groups = resolved
    .flatMap((allClear) => groupOf(allClear) ?? [])
    .filter(({ head }) => head.status === 'resolved');
  const { shown, more } = shortened(groups, detail.cards);
  return {
    title: [{ code: stack }, ': resolved'],
    cards: [
      ...shown.map((group) => settledCard(group, detail)),
      ...(more > 0 ? [{ tone: 'good', heading: [andMore(more, 'diff')], parts: [] } as const] : []),
    ],
    footer: ['All that this message announced is gone from the plan.'],
  };
}

export const PROBE_MESSAGE: Message = {
  title: ['driftwatch can reach this channel'],
  cards: [],
  footer: ['Sent by ', { code: 'driftwatch doctor' }, '. There is nothing to do.'],
};
