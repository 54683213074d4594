import type { AllClear } from '../history/news/all-clears.js';
import { type FindingGroup, membersOf } from '../history/news/finding-groups.js';
import type { Alert } from '../history/news/news.js';
import type { FindingView } from '../history/news/view-model.js';
import { findingCard, findingLine, groupSubject, resolutionSpans } from './cards.js';
import { runSpans, TROUBLE_NAMES, troubleSpans } from './history-words.js';
import { type Card, type Detail, joined, listOf, type Message, type Span, text } from './message.js';
import { count } from './words.js';

const EVENTS = { opened: 'new', regressed: 'back again', escalated: 'worse' } as const;

export function alertSummary({ announcements, resolved, troubles, recovered }: Alert): string {
  const number = (event: keyof typeof EVENTS): number => announcements.filter((one) => one.event === event).length;
  return [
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

export function alertMessage(alert: Alert, detail: Detail): Message {
  const { stack, run, announcements, resolved, troubles, widespread, links, mentions } = alert;
  const rest = announcements.slice(detail.cards);
  const cards: (Card | false)[] = [
    ...announcements
      .slice(0, detail.cards)
      .map((group) => findingCard(group, detail, EVENTS[group.event], links?.get(group.head.id))),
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
      heading: [resolved.length === 1 ? 'This diff no longer comes back' : 'These diffs no longer come back'],
      parts: [listOf(resolved, detail.items, allClearLine)],
    },
    ...troubles.slice(0, Math.max(detail.items, 1)).map(
      (trouble): Card => ({
        tone: 'trouble',
        heading: [TROUBLE_NAMES[trouble.type]],
        parts: [text(undefined, troubleSpans(trouble))],
      }),
    ),
  ];
  const flood = widespread
    ? [
        'Other stacks have the same trouble today. Any more are left to the digest and ',
        { code: 'driftwatch doctor' },
        '.',
      ]
    : [];
  const footer = joined(
    [run && announcements.length + resolved.length > 0 ? ['As of ', ...runSpans(run), '.'] : [], flood],
    ' ',
  );
  return {
    title: [{ code: stack }, `: ${alertSummary(alert)}`],
    cards: cards.filter((card) => card !== false),
    footer,
    mentions,
  };
}

/** What an announcement is edited into, once all that it announced has resolved. */
export function settledMessage(stack: string, resolved: readonly AllClear[], detail: Detail): Message {
  const groups = resolved.flatMap((allClear) => groupOf(allClear) ?? []).slice(0, detail.cards);
  return {
    title: [{ code: stack }, ': resolved'],
    cards: groups.map((group) => findingCard(group, detail)),
    footer: ['All that this message announced is gone from the plan.'],
  };
}

export const PROBE_MESSAGE: Message = {
  title: ['driftwatch can reach this channel'],
  cards: [],
  footer: ['Sent by ', { code: 'driftwatch doctor' }, '. There is nothing to do.'],
};
