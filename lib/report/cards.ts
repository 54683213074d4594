import { type FindingGroup, membersOf } from '../history/news/finding-groups.js';
import type { FindingView } from '../history/news/view-model.js';
import { adviceOnFinding } from './advice/advice.js';
import { lossOfFinding } from './advice/loss.js';
import { driftEndOf, driftedParts } from './by-hand.js';
import { sourceSpans } from './code-links.js';
import { addressFrom, groupHeading, sidesOf, tagSpan } from './headings.js';
import { evidenceOf, sinceSpans } from './history-words.js';
import { type Card, type Detail, joined, listOf, type Part, prose, type Span, someOf, text } from './message.js';
import { adviceParts, diffParts, followerParts } from './parts.js';
import { DONE, day } from './words.js';

/** When, in which run and commit, and with which upgrade a finding resolved. It is empty for an open one. */
export function resolutionSpans(finding: FindingView): Span[] {
  const resolution = finding.resolution;
  return resolution ? sinceSpans(resolution) : [];
}

/**
 * All that is known of a finding, for `show`, the report and `--verbose`.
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
    evidence.error && errorPart(evidence.error),
    text('Since', sinceSpans(head.since)),
    head.status === 'resolved' && text('Ended', resolutionSpans(head)),
    head.source && text('Code', sourceSpans(head)),
    ...peerParts(group, most),
    ...adviceParts(head, adviceOnFinding(head)),
    ...followerParts(followers, most, adviceOnFinding, true),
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
    text(undefined, joined([furtherReading(head, detail, reportLink), [tagSpan(head, reportLink)]], ' '), true),
  ];
  return {
    tone: head.status === 'resolved' ? 'good' : severity,
    badge: [event, head.status === 'resolved' ? 'resolved' : severity].filter(Boolean).join(', '),
    heading: groupHeading(group),
    parts: parts.filter((part) => typeof part === 'object'),
    snoozes: head.status === 'open' ? head.id : undefined,
  };
}

/** The first line is the error's title. */
export const errorPart = (error: string): Part =>
  text('Error', [{ code: error.replace(/[.:]?\n/, ': ').replaceAll('\n', ' ') }]);

export const attributesOf = ({ stuck }: FindingView) => stuck.flatMap(({ attribute }) => attribute ?? []);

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

/** The report's page of a finding, and the command that shows it. */
export function furtherReading({ id }: FindingView, { target = '' }: Detail, link: string | undefined): Span[] {
  const ways: Span[][] = [
    link ? [{ link, text: 'Report' }] : [],
    target === false ? [] : [{ code: `driftwatch show ${id}${target}` }],
  ];
  return joined(ways, ' · ');
}
