import { rankOf } from '../../diagnose/model.js';
import { parseAddress } from '../../plan/address.js';
import { groupBy } from '../../util/group-by.js';
import type { StuckAttribute } from '../findings/finding.js';
import { stuckBeyond } from '../findings/parts.js';
import { type FindingGroup, membersOf } from './finding-groups.js';
import { causeKeyOf, ledBy } from './finding-view.js';
import type { Heard, NotifiedFinding } from './notification-log.js';
import type { Audience } from './routes.js';
import type { FindingView } from './view-model.js';

/** One entry of an alert. Its head is always a finding of the alert's own stack. */
export interface Announcement extends FindingGroup {
  /** `escalated`: a finding that was told has a further stuck part, or its group a higher severity. */
  readonly event: 'opened' | 'regressed' | 'escalated';
  /** The members that it is news of, all in the alert's own stack. The others were told before. */
  readonly subjects: readonly FindingView[];
  /** The attributes in which the head has got stuck since it was told. They lead its `stuck`. */
  readonly added: readonly StuckAttribute[];
  /** What the channel has heard of the group, if anything. */
  readonly updates?: NotifiedFinding;
}

/** Equal for the instances of one resource that have one diff. A message shows the first, and counts the others. */
export const diffKeyOf = (finding: FindingView): string =>
  `${parseAddress(finding.address).block} ${causeKeyOf(finding, finding.stuck)}`;

/** What a channel must hear of a group from one of its stacks. The group shapes the words, and hides no news. */
export function announcementsOf(stack: string, group: FindingGroup, heard: Heard, audience: Audience): Announcement[] {
  const members = membersOf(group);
  const own = members.filter((member) => member.stack === stack);
  const [first, ...others] = own;
  if (!first || !audience.wants({ ...group, head: first, peers: others })) return [];

  const updates = heard.ofGroup(members);
  // Two stacks are notified at the same time, so the one whose name comes first speaks for both.
  const earlierStacks = members.filter(
    (peer) => peer.stack < stack && audience.wants({ head: peer, followers: [], severity: peer.severity }),
  );
  const willBeNamed = (one: FindingView): boolean =>
    !heard.entryFor(one) &&
    isOnlyDisputed(one) &&
    earlierStacks.some((peer) => !heard.entryFor(peer) && isNews(peer, heard));
  const fresh = own.filter((one) => isNews(one, heard) && !willBeNamed(one));

  const announce = (subjects: readonly FindingView[], peers: readonly FindingView[]): Announcement => {
    const head = subjects[0] as FindingView;
    const entry = heard.entryFor(head);
    const added = entry ? untoldIn(head, entry) : [];
    // A change made by hand has an entry of its own making, whatever else is stuck in its resource.
    const lead = entry ? added : dueIn(head).filter(({ kind }) => kind === 'drifted');
    const isUpdate = fresh.length === 0 || (entry !== undefined && !entry.quietly);
    return {
      ...group,
      head: ledBy(head, lead),
      peers: [...new Set([...subjects, ...peers])].filter((peer) => peer !== head),
      event: isUpdate ? 'escalated' : subjects.every(({ regressions }) => regressions > 0) ? 'regressed' : 'opened',
      subjects,
      added,
      updates,
    };
  };
  if (fresh.length === 0) {
    const isWorse = updates !== undefined && rankOf(group.severity) > rankOf(updates.severity);
    return isWorse && earlierStacks.length === 0 ? [announce(own, members)] : [];
  }
  // An entry shows the diff of its head, and names the rivals. A rival with a further diff needs an entry for that.
  const [shown = [], ...rest] = groupBy(fresh, diffKeyOf).values();
  const named = rest.filter((alike) => alike.every((one) => !heard.entryFor(one) && isOnlyDisputed(one)));
  const all = [
    announce([...shown, ...named.flat()], members),
    ...rest.filter((alike) => !named.includes(alike)).map((alike) => ({ ...announce(alike, []), followers: [] })),
  ];
  // A route that leaves out the kind `drifted` means it for a resource with another finding too.
  return all.filter(({ head, added, severity }) => {
    const isOnlyDrift = added.length > 0 && added.every(({ kind }) => kind === 'drifted');
    return !isOnlyDrift || audience.wants({ head: { ...head, stuck: added }, followers: [], severity });
  });
}

const isOnlyDisputed = ({ disputed, stuck }: FindingView): boolean =>
  disputed.length > 0 && stuckBeyond(disputed, stuck).length === 0;

/** "Apply it" comes too late for a diff that has just been applied: the next plan will tell. Old drift is no news. */
const dueIn = ({ stuck, awaitingVerdict }: FindingView): readonly StuckAttribute[] =>
  stuck.filter(({ kind, evidence }) => evidence.caveat !== 'undated' && !(awaitingVerdict && kind === 'repeating'));

const untoldIn = (finding: FindingView, { parts }: NotifiedFinding): StuckAttribute[] =>
  stuckBeyond(parts, dueIn(finding));

function isNews(finding: FindingView, heard: Heard): boolean {
  const entry = heard.entryFor(finding);
  return (entry ? untoldIn(finding, entry) : dueIn(finding)).length > 0;
}
