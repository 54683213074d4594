import { type FindingGroup, membersOf } from '../history/news/finding-groups.js';
import type { FindingView } from '../history/news/view-model.js';
import { briefAdviceOf } from './advice/action.js';
import { briefLossOf } from './advice/loss.js';
import { driftedParts } from './by-hand.js';
import { attributesOf, errorPart, findingCard, furtherReading } from './cards.js';
import { sourceSpans } from './code-links.js';
import { addressFrom, groupHeading, sidesOf, tagSpan } from './headings.js';
import { caveatOf, sinceSpans } from './history-words.js';
import { type Card, type Detail, joined, type Part, prose, type Span, someOf, text } from './message.js';
import { diffParts, whyLabel } from './parts.js';
import { count } from './words.js';

const MOST_ATTRIBUTES = 3;
const MOST_NAMES = 3;

/**
 * An entry of an alert: what happens to what, why, what to do and where, a line each. `findingCard` has all the rest.
 * @param event what has happened to it, for the badge
 */
export function findingEntry(group: FindingGroup, detail: Detail, event?: string, reportLink?: string): Card {
  if (detail.verbose) return findingCard(group, detail, event, reportLink);
  const { head, severity } = group;
  const most = Math.min(MOST_ATTRIBUTES, detail.items);
  const places = joined([sourceSpans(head), furtherReading(head, detail, reportLink)], ' · ');
  return {
    tone: severity,
    badge: [event, severity].filter(Boolean).join(', '),
    heading: groupHeading(group),
    parts: [
      ...(head.kind === 'drifted' ? driftedParts(group, most) : lastingParts(group, most)),
      ...rivalParts(group, detail.items),
      text(
        places.length > 0 ? 'Where' : undefined,
        joined([places, [tagSpan(head, reportLink)]], ' '),
        places.length === 0,
      ),
    ],
    snoozes: head.id,
  };
}

function lastingParts(group: FindingGroup, most: number): Part[] {
  const { head, followers } = group;
  const { evidence, since } = head;
  const attribute = head.stuck[0]?.attribute;
  const { fix } = briefAdviceOf(head, { ...head, attribute });
  // The heading has said that it is replaced.
  const { why } = briefAdviceOf(head, { ...head, attribute: attribute && { ...attribute, forcesReplacement: false } });
  const loss = [...membersOf(group), ...followers].map(briefLossOf).find(Boolean);
  const caveat = caveatOf(head);
  const isBlocked = evidence.caveat === 'blocked';
  return [
    ...diffParts(attributesOf(head), most),
    loss && text('Harm', prose(loss)),
    evidence.error && errorPart(evidence.error),
    !isBlocked && text(whyLabel(head), sharedValueSpans(group) ?? prose(why)),
    since.upgrades.length > 0 && text('Since', sinceSpans(since)),
    !isBlocked && caveat && text('Seen', [caveat]),
    followers.length > 0 &&
      text('Effect', [`${count(followers.length, 'more resource changes', 'more resources change')} because of it.`]),
    text('Do', prose(isBlocked ? caveat : fix)),
  ].filter((part) => typeof part === 'object');
}

/** Two resources may know one value by two names: the `value` of a tag resource is a VPC's `tags.CostCentre`. */
function sharedValueSpans(group: FindingGroup): Span[] | undefined {
  const { rivals } = sidesOf(group);
  const [here, there] = [group.head, ...rivals].map((one: FindingView) => attributesOf(one)[0]?.path);
  if (rivals.length !== 1 || !here || !there) return undefined;
  return here === there
    ? ['Both write ', { code: here }, ', and disagree.']
    : [{ code: here }, ' in the first and ', { code: there }, ' in the second are one setting, and they disagree.'];
}

/** A rival counts as told only where it is named, and the heading names no more than one. */
function rivalParts(group: FindingGroup, items: number): Part[] {
  const { rivals } = sidesOf(group);
  const most = Math.min(items, MOST_NAMES);
  return rivals.length > 1
    ? [
        text(
          'Rivals',
          someOf(rivals, most, (one) => addressFrom(group.head.stack, one)),
        ),
      ]
    : [];
}
