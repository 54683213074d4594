import { rankOf, type Severity } from '../../diagnose/model.js';
import { groupBy } from '../../util/group-by.js';
import type { FindingView, Snooze } from './view-model.js';

export const worst = (severities: readonly Severity[]): Severity =>
  severities.reduce((one, other) => (rankOf(other) > rankOf(one) ? other : one), 'low');

/** All that has one cause, and so is told as one entry. */
export interface FindingGroup<Member = FindingView> {
  readonly head: Member;
  /** The head's other instances and its rivals, which may be in other stacks. */
  readonly peers?: readonly Member[];
  /** What changes only because the head or one of its peers does. */
  readonly followers: readonly Member[];
  /** The worst in the group. */
  readonly severity: Severity;
}

interface CascadeMember {
  readonly address: string;
  readonly root?: string;
  readonly severity: Severity;
}

export const worstFirst = <Member>(one: FindingGroup<Member>, other: FindingGroup<Member>): number =>
  rankOf(other.severity) - rankOf(one.severity) || other.followers.length - one.followers.length;

/** The changes of one plan, each root with its followers, worst first. A follower whose root is missing stands alone. */
export function groupUnderRoots<Member extends CascadeMember>(members: readonly Member[]): FindingGroup<Member>[] {
  const roots = new Map<string | undefined, Member[]>(
    members.filter(({ root }) => !root).map(({ address }) => [address, []]),
  );
  const heads = members.filter((member) => !roots.get(member.root)?.push(member));
  const groups = heads.map((head) => {
    const followers = head.root ? [] : (roots.get(head.address) ?? []);
    // A deposed object shares its address, and must not list the same followers again.
    if (!head.root) roots.delete(head.address);
    return { head, followers, severity: worst([head, ...followers].map(({ severity }) => severity)) };
  });
  return groups.sort(worstFirst);
}

/** The head and its peers. */
export const membersOf = ({ head, peers = [] }: FindingGroup): FindingView[] => [head, ...peers];

/** Of two rivals, the one that is updated shows the diff, so it goes before the one that is created. */
const headFirst = (one: FindingView, other: FindingView): number =>
  rankOf(other.severity) - rankOf(one.severity) || Number(one.action === 'create') - Number(other.action === 'create');

const placeOf = (stack: string, status: string, address = ''): string => `${stack}\n${status}\n${address}`;

/** Returns a function that finds a follower's root among these findings. */
function rootFinder(findings: readonly FindingView[]): (follower: FindingView) => FindingView | undefined {
  const roots = new Map(
    findings.filter(({ root }) => !root).map((one) => [placeOf(one.stack, one.status, one.address), one]),
  );
  return ({ stack, status, root }) => roots.get(placeOf(stack, status, root));
}

/** The findings of one stack or of many, by cause and worst first. Open and resolved ones never share a group. */
export function groupsOf(findings: readonly FindingView[]): FindingGroup[] {
  const rootOf = rootFinder(findings);
  const byGroup = groupBy(findings, (one) => `${one.status} ${(rootOf(one) ?? one).group}`);
  const groups = [...byGroup.values()].map((all) => {
    const [head, ...peers] = all.filter((one) => !rootOf(one)).sort(headFirst) as [FindingView, ...FindingView[]];
    return { head, peers, followers: all.filter(rootOf), severity: worst(all.map(({ severity }) => severity)) };
  });
  return groups.sort(worstFirst);
}

/** Gives each follower its root's group, ignore rule and snooze. No snooze covers what is worse than it was made for. */
export function withSharedState(findings: readonly FindingView[]): FindingView[] {
  const rootOf = rootFinder(findings);
  const within = ({ severity }: FindingView, snooze: Snooze | undefined): Snooze | undefined =>
    snooze && rankOf(severity) <= rankOf(snooze.severity) ? snooze : undefined;
  return findings.map((finding) => {
    const root = rootOf(finding);
    const snooze = within(finding, finding.snooze) ?? (root && within(finding, within(root, root.snooze)));
    if (!root) return snooze === finding.snooze ? finding : { ...finding, snooze };
    return { ...finding, group: root.group, ignored: finding.ignored ?? root.ignored, snooze };
  });
}

export const isMuted = ({ ignored, snooze }: FindingView): boolean => ignored !== undefined || snooze !== undefined;

/** The open groups that people should hear of. */
export const unmutedGroups = (findings: readonly FindingView[]): FindingGroup[] =>
  groupsOf(findings.filter((finding) => finding.status === 'open' && !isMuted(finding)));
