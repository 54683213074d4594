// What happens to what, in the words that a Terraform user has. The ids of the kind and the cause are only a tag.

import { type FindingGroup, membersOf } from '../history/news/finding-groups.js';
import type { FindingView } from '../history/news/view-model.js';
import { parseAddress } from '../plan/address.js';
import { driftedHeading } from './by-hand.js';
import type { Span } from './message.js';
import { count, DONE } from './words.js';

const blockOf = ({ address }: FindingView): string => parseAddress(address).block;

/** A group's members, as the instances of its head's resource and their rivals. */
export function sidesOf(group: FindingGroup): { instances: FindingView[]; rivals: FindingView[] } {
  const [members, block] = [membersOf(group), blockOf(group.head)];
  const isInstance = (member: FindingView): boolean => member.stack === group.head.stack && blockOf(member) === block;
  return { instances: members.filter(isInstance), rivals: members.filter((member) => !isInstance(member)) };
}

export const addressFrom = (home: string, { stack, address }: Pick<FindingView, 'stack' | 'address'>): Span[] =>
  stack === home ? [{ code: address }] : [{ code: address }, ' in ', { code: stack }];

/** What a group is about: `aws_sqs_queue.jobs (3 instances)`. */
export function groupSubject(group: FindingGroup): Span[] {
  const { length } = sidesOf(group).instances;
  return length > 1 ? [{ code: blockOf(group.head) }, ` (${length} instances)`] : [{ code: group.head.address }];
}

/** What follows the resource's name: `is replaced by every apply`. */
export function happening({ kind, action, evidence, status }: FindingView): string {
  const [is, done] = [status === 'resolved' ? 'was' : 'is', DONE[action]];
  if (evidence.caveat === 'follows') return `${is} ${done} because another resource keeps changing`;
  switch (kind) {
    case 'perpetual':
      return `${is} ${done} by every apply`;
    case 'failing':
      return `could not be ${done}: the apply ${status === 'resolved' ? 'failed' : 'fails'}`;
    case 'flapping':
      return `${is} ${done} again and again, between clean plans`;
    case 'churning':
      return `${is} ${done} with a new value in every plan`;
    case 'repeating':
      return `${is} still to be ${done} after ${count(evidence.plans, 'plan')}`;
    case 'drifted':
      return `was ${action === 'create' ? 'deleted' : 'changed'} by hand`;
  }
}

export function groupHeading(group: FindingGroup): Span[] {
  const { head } = group;
  const subject = groupSubject(group);
  if (head.kind === 'drifted') return driftedHeading(subject, group);
  const rival = head.cause === 'competing-owner' ? head.rival : undefined;
  if (!rival) return [...subject, ` ${happening(head)}`, ...worseFollowerSpans(group)];
  const { rivals } = sidesOf(group);
  const others = rivals.length > 1 ? [count(rivals.length, 'other resource')] : addressFrom(head.stack, rival);
  const undo = head.status === 'resolved' ? 'undid' : 'undo';
  return [...subject, ' and ', ...others, ` ${undo} each other`, ...worseFollowerSpans(group)];
}

/** The worst may be a follower: a database that is replaced because a name above it changes. */
function worseFollowerSpans({ head, followers, severity }: FindingGroup): Span[] {
  const worse = severity !== head.severity && followers.find((one) => one.severity === severity);
  return worse ? [', so ', { code: worse.address }, ` is ${DONE[worse.action]}`] : [];
}

/** The ids that routes, ignore rules and the docs know a finding by. */
export const tagOf = ({ kind, cause }: Pick<FindingView, 'kind' | 'cause'>): string =>
  kind === 'drifted' ? `[${kind}]` : `[${kind}, ${cause}]`;

/** The `id` of a kind's or a cause's entry in a report's glossary. */
export const glossaryAnchor = (id: string): string => `about=${id}`;

/** The tag, as a link to what it means if there is a report. `reportLink` is empty within the report itself. */
export function tagSpan(finding: FindingView, reportLink: string | undefined): Span {
  if (reportLink === undefined) return tagOf(finding);
  const anchor = glossaryAnchor(finding.kind === 'drifted' ? finding.kind : finding.cause);
  return { link: `${reportLink.split('#')[0]}#${anchor}`, text: tagOf(finding) };
}

/** One line, for a list. */
export function findingLine(group: FindingGroup): Span[] {
  const { head, followers, severity } = group;
  const more = head.kind === 'drifted' ? 0 : followers.length;
  return [
    `${severity}: `,
    ...groupHeading(group),
    more > 0 ? ` (${count(more, 'change follows', 'changes follow')} from it)` : '',
  ];
}
