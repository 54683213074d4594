import type { Resolution } from '../history/findings/finding.js';
import type { FindingGroup } from '../history/news/finding-groups.js';
import type { FindingView } from '../history/news/view-model.js';
import { deedWords, TEXT_CAVEAT, undoingWords, waysOut } from './advice/by-hand.js';
import { briefLossOf } from './advice/loss.js';
import { sentences, type Terms, termsOf } from './advice/subject.js';
import { listOf, type Part, prose, type Span, text } from './message.js';
import { diffParts } from './parts.js';
import { whoParts } from './who.js';
import { count } from './words.js';

const termsFor = (finding: FindingView): Terms => termsOf({ ...finding, attribute: finding.stuck[0]?.attribute });

/** `Port 22 was opened to 0.0.0.0/0 by hand` */
export const deedOf = (finding: FindingView): string => `${deedWords(finding, termsFor(finding))} by hand`;

const isDeleted = ({ kind, action }: FindingView): boolean => kind === 'drifted' && action === 'create';

export function driftedHeading(subject: readonly Span[], { head, followers }: FindingGroup): Span[] {
  if (followers.length > 0) return [...subject, ` and ${count(followers.length, 'more object')} are gone at once`];
  if (isDeleted(head)) return [...subject, ` was ${head.likely ? 'probably ' : ''}deleted by hand`];
  return [...subject, ': ', ...prose(deedOf(head))];
}

/** The diff, and the two ways out. */
export function driftedParts({ head, peers, followers }: FindingGroup, most: number): Part[] {
  const terms = termsFor(head);
  const attributes = head.stuck.flatMap(({ kind, attribute }) => (kind === 'drifted' && attribute) || []);
  const whose = peers?.length || followers.length > 0 ? head.address : undefined;
  const who = whoParts(head.stuck[0]?.who, whose);
  const diff = [...diffParts(attributes, most), ...who];
  if (head.status === 'resolved') return diff;
  if (isDeleted(head) && followers.length > 0) {
    return [
      listOf(followers, most, ({ address }) => [{ code: address }]),
      ...who,
      text('Why', ['They were deleted by hand, or the plan ran against the wrong account or region.']),
      text('Do', [
        'Check that before any apply, which creates them all again. To keep them deleted, take them out of the code.',
      ]),
    ];
  }
  const caveat = head.byHand?.needs === 'same-code' && TEXT_CAVEAT;
  if (head.awaitingVerdict) {
    const applied = 'An apply has undone it since. If it was meant to stay, put it in the code.';
    return [...diff, text('Now', [sentences(applied, caveat)])];
  }
  const { keep } = waysOut(head, terms);
  const loss = briefLossOf(head);
  // An apply that closes a port may also take away a rule that a rival resource has made.
  const isMixed = loss !== undefined && head.stuck.some(({ kind }) => kind !== 'drifted');
  const undoing = sentences(
    undoingWords(head, terms),
    (isMixed || head.action === 'replace') && 'Undoing it by hand is safer.',
  );
  return [
    ...diff,
    ...(caveat ? [text('Seen', [caveat])] : []),
    ...(loss ? [text('Harm', prose(loss))] : []),
    text('Undo', prose(undoing)),
    text('Keep', prose(isDeleted(head) ? `To keep it deleted, ${keep}.` : asOrder(keep))),
  ];
}

const asOrder = (clause: string): string => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;

const ENDS: Partial<Record<Resolution['reason'], string>> = {
  undone: 'the change by hand was undone',
  kept: 'the change by hand was kept',
};

export const driftEndOf = ({ resolution, stuck }: FindingView): string =>
  ENDS[resolution?.reason ?? 'gone'] ??
  (stuck[0]?.drift?.isOfRefresh
    ? 'the change by hand is no longer found; the plans do not show if it was undone or kept'
    : 'the code and the cloud agree again; the plans do not show if the change was undone or kept');
