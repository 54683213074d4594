import type { AllClear } from '../history/news/all-clears.js';
import type { Announcement } from '../history/news/announcements.js';
import { type FindingGroup, membersOf } from '../history/news/finding-groups.js';
import type { Alert } from '../history/news/news.js';
import type { FindingView } from '../history/news/view-model.js';
import { shortened } from '../util/shorten.js';
import { driftEndOf } from './by-hand.js';
import { findingCard, findingLine, groupSubject, resolutionSpans } from './cards.js';
import { runSpans, TROUBLE_NAMES, troubleSpans } from './history-words.js';
import { type Card, type Detail, listOf, type Message, prose, type Span, someOf, text } from './message.js';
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
  const { kind, cause, rival } = group.head;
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
    ` (was ${kind}, ${cause})`,
    allClear.followers > 0 ? `, with ${count(allClear.followers, 'follower')}` : '',
    '. Ended ',
    ...resolutionSpans(lastToEnd(membersOf(group))),
  ];
}

const reportSpans = (link: string | undefined): Span[] => (link ? [' · ', { link, text: 'report' }] : []);

/** What an entry adds to an earlier message. */
function updateSpans({ added, subjects, updates, event }: Announcement, most: number): Span[] {
  if (!updates) return [];
  const paths = [...new Set(added.flatMap(({ attribute }) => attribute?.path ?? []))];
  if (paths.length > 0) return [...someOf(paths, most, (code) => [{ code }]), ' got stuck too.'];
  if (event === 'escalated') return [];
  return [...someOf(subjects, most, ({ address }) => [{ code: address }]), ' joined what was told before.'];
}

function announcementCard(announcement: Announcement, detail: Detail, link: string | undefined): Card {
  const isFurther = isDrifted(announcement) && announcement.added.length > 0;
  const card = findingCard(announcement, detail, EVENTS[isFurther ? 'opened' : announcement.event], link);
  if (isDrifted(announcement)) return card;
  const update = updateSpans(announcement, detail.items);
  return update.length > 0 ? { ...card, parts: [text('Now', update), ...card.parts] } : card;
}

export function alertMessage(alert: Alert, detail: Detail): Message {
  const { stack, run, announcements, resolved, troubles, links, mentions } = alert;
  const rest = announcements.slice(detail.cards);
  const someTroubles = shortened(troubles, Math.max(detail.items, 1));
  const cards: (Card | false)[] = [
    ...announcements.slice(0, detail.cards).map((one) => announcementCard(one, detail, links?.get(one.head.id))),
    rest.length > 0 && {
      tone: 'plain',
      heading: [count(rest.length, detail.cards > 0 ? 'more diff' : 'diff')],
      parts: [
        listOf(rest, detail.items, (group) => [...findingLine(group), ...reportSpans(links?.get(group.head.id))]),
        text(undefined, [{ code: 'driftwatch findings' }, ' lists them all.'], true),
      ],
    },
    resolved.length > 0 && {
      tone: 'good',
      badge: 'resolved',
      heading: [endedHeading(resolved.map(({ finding }) => finding))],
      parts: [listOf(resolved, detail.items, allClearLine)],
    },
    ...someTroubles.shown.map(
      (trouble): Card => ({
        tone: 'trouble',
        heading: [TROUBLE_NAMES[trouble.type]],
        parts: [text(undefined, troubleSpans(trouble))],
      }),
    ),
    someTroubles.more > 0 && {
      tone: 'trouble',
      heading: prose(andMore(someTroubles.more, 'problem', 'in `driftwatch findings`')),
      parts: [],
    },
  ];
  const footer = run && announcements.length + resolved.length > 0 ? ['As of ', ...runSpans(run), '.'] : [];
  return {
    title: [{ code: stack }, `: ${alertSummary(alert)}`],
    cards: cards.filter((card) => card !== false),
    footer,
    mentions,
  };
}

/** What an announcement is edited into, once all that it announced has resolved. */
export function settledMessage(stack: string, resolved: readonly AllClear[], detail: Detail): Message {
  const groups = resolved
    .flatMap((allClear) => groupOf(allClear) ?? [])
    .filter(({ head }) => head.status === 'resolved');
  const { shown, more } = shortened(groups, detail.cards);
  return {
    title: [{ code: stack }, ': resolved'],
    cards: [
      ...shown.map((group) => findingCard(group, detail)),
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
