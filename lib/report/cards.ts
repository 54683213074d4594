import { type FindingGroup, membersOf } from '../history/news/finding-groups.js';
import type { FindingView } from '../history/news/view-model.js';
import { parseAddress } from '../plan/address.js';
import { adviceOnFinding } from './advice/advice.js';
import { lossOfFinding } from './advice/loss.js';
import { driftEndOf, driftedHeading, driftedParts } from './by-hand.js';
import { sourceSpans } from './code-links.js';
import { evidenceOf, sinceSpans } from './history-words.js';
import { type Card, type Detail, joined, listOf, type Part, prose, type Span, someOf, text } from './message.js';
import { adviceParts, diffParts, followerParts } from './parts.js';
import { causeLabel, count, DONE, day } from './words.js';

const blockOf = ({ address }: FindingView): string => parseAddress(address).block;

/** A group's members, as the instances of its head's resource and their rivals. */
function sidesOf(group: FindingGroup): { instances: FindingView[]; rivals: FindingView[] } {
  const [members, block] = [membersOf(group), blockOf(group.head)];
  const isInstance = (member: FindingView): boolean => member.stack === group.head.stack && blockOf(member) === block;
  return { instances: members.filter(isInstance), rivals: members.filter((member) => !isInstance(member)) };
}

const addressFrom = (home: string, { stack, address }: Pick<FindingView, 'stack' | 'address'>): Span[] =>
  stack === home ? [{ code: address }] : [{ code: address }, ' in ', { code: stack }];

/** What a group is about: `aws_sqs_queue.jobs (3 instances)`. */
export function groupSubject(group: FindingGroup): Span[] {
  const { length } = sidesOf(group).instances;
  return length > 1 ? [{ code: blockOf(group.head) }, ` (${length} instances)`] : [{ code: group.head.address }];
}

export function groupHeading(group: FindingGroup): Span[] {
  const { head } = group;
  if (head.kind === 'drifted') return [...driftedHeading(groupSubject(group), group), ' (drifted)'];
  const verdict = `${head.kind} (${causeLabel(head)})`;
  const { rivals } = sidesOf(group);
  const rival = head.cause === 'competing-owner' ? head.rival : undefined;
  if (!rival) return [...groupSubject(group), ` is ${DONE[head.action]}: ${verdict}`];
  const others = rivals.length > 1 ? [count(rivals.length, 'other resource')] : addressFrom(head.stack, rival);
  return [...groupSubject(group), ' and ', ...others, ` undo each other: ${verdict}`];
}

export const findingHeading = (head: FindingView): Span[] =>
  groupHeading({ head, followers: [], severity: head.severity });

/** One line, for a list. */
export const findingLine = (group: FindingGroup): Span[] => [
  `${group.severity}: `,
  ...groupHeading(group),
  group.followers.length > 0 && group.head.kind !== 'drifted'
    ? `, with ${count(group.followers.length, 'follower')}`
    : '',
];

/** When, in which run and commit, and with which upgrade a finding resolved. It is empty for an open one. */
export function resolutionSpans(finding: FindingView): Span[] {
  const resolution = finding.resolution;
  return resolution ? sinceSpans(resolution) : [];
}

/**
 * @param event what has happened to it, for the badge
 * @param reportLink where people can read all of it
 */
export function findingCard(group: FindingGroup, detail: Detail, event?: string, reportLink?: string): Card {
  const { head, followers, severity } = group;
  const { evidence, snooze, ignored } = head;
  const most = Math.ceil(detail.items / 2);
  const loss = [...membersOf(group), ...followers].map(lossOfFinding).find(Boolean);
  const lasting = () => [
    ...diffParts(attributesOf(head), most),
    loss && text('Harm', prose(loss)),
    text('Seen', prose(evidenceOf(head))),
    evidence.error && text('Error', [{ code: evidence.error.split('\n').join(' ') }]),
    text('Since', sinceSpans(head.since)),
    head.status === 'resolved' && text('Ended', resolutionSpans(head)),
    head.source && text('Code', sourceSpans(head)),
    ...peerParts(group, most),
    ...adviceParts(head, adviceOnFinding(head)),
    ...followerParts(followers, most, adviceOnFinding),
  ];
  const byHand = () => [
    ...driftedParts(group, most),
    ...peerParts(group, most),
    // An alert's footer names the run.
    !event && text('Since', sinceSpans(head.since)),
    head.status === 'resolved' && text('Ended', [`${driftEndOf(head)}: `, ...resolutionSpans(head)]),
    head.source && text('Code', sourceSpans(head)),
  ];
  const parts = [
    ...(head.kind === 'drifted' ? byHand() : lasting()),
    snooze && text('Snoozed', [`until ${day(snooze.until)}: `, { code: snooze.reason }]),
    ignored && text('Ignored', [{ code: ignored }]),
    furtherReading(head, detail, reportLink),
  ];
  return {
    tone: head.status === 'resolved' ? 'good' : severity,
    badge: [event, head.status === 'resolved' ? 'resolved' : severity].filter(Boolean).join(', '),
    heading: groupHeading(group),
    parts: parts.filter((part) => typeof part === 'object'),
    snoozes: head.status === 'open' ? head.id : undefined,
  };
}

const attributesOf = ({ stuck }: FindingView) => stuck.flatMap(({ attribute }) => attribute ?? []);

const addsToHeading = (rival: FindingView): boolean => rival.source !== undefined || attributesOf(rival).length > 0;

function peerParts(group: FindingGroup, most: number): Part[] {
  const { instances, rivals } = sidesOf(group);
  const alike = text('Also in', [
    ...someOf(instances.slice(1), most, ({ address }) => [{ code: address }]),
    '. The diff above is that of ',
    { code: group.head.address },
    '.',
  ]);
  const rivalLine = (rival: FindingView): Span[] => [
    ...addressFrom(group.head.stack, rival),
    ` is ${DONE[rival.action]}`,
    ...(rival.source ? [', at ', ...sourceSpans(rival)] : []),
    ...(rival.causes.length > 1 ? [`; it also has another diff (finding ${rival.id})`] : []),
  ];
  const [only] = rivals.length === 1 ? rivals : [];
  return [
    ...(instances.length > 1 ? [alike] : []),
    ...(only && addsToHeading(only) ? [text('Rival', rivalLine(only)), ...diffParts(attributesOf(only), most)] : []),
    ...(rivals.length > 1 ? [text('Rivals', [`${rivals.length} resources:`]), listOf(rivals, most, rivalLine)] : []),
  ];
}

function furtherReading({ id }: FindingView, { target = '' }: Detail, link: string | undefined): Part | undefined {
  const ways: Span[][] = [
    link ? [{ link, text: 'Open in the report' }] : [],
    target === false ? [] : [{ code: `driftwatch show ${id}${target}` }],
  ];
  return link || target !== false ? text(undefined, joined(ways, ' · '), true) : undefined;
}
