import { groupBy } from '../../util/group-by.js';
import { attributeOf } from '../findings/parts.js';
import { worst } from './finding-groups.js';
import type { NotifiedFinding } from './notification-log.js';
import type { FindingView } from './view-model.js';

export interface EndedFinding extends NotifiedFinding {
  /** Missing where it no longer holds at all, as after a late run. Still open if only ignored parts of it are left. */
  readonly finding?: FindingView;
  readonly followers: number;
}

/** A group that is over. It has the fields of its first member, with the whole group's severity and followers. */
export interface AllClear extends EndedFinding {
  readonly members: readonly EndedFinding[];
}

/**
 * The groups in a log of which nothing is left.
 * @param findings those of the log's stack, and their rivals in other stacks
 */
export function endedGroups(log: readonly NotifiedFinding[], findings: readonly FindingView[]): AllClear[] {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  const followersOf = groupBy(findings, ({ status, root }) => (status === 'resolved' && root ? root : []));
  const entries = log.map((entry): EndedFinding => {
    const found = byId.get(entry.id);
    // A late run has undone the regression that was told, and left the finding's earlier end.
    const finding = found?.status === 'resolved' && found.regressions < entry.regressions ? undefined : found;
    return { ...entry, finding, followers: followersOf.get(finding?.address ?? entry.address)?.length ?? 0 };
  });

  const goingOn = findings.filter((one) => (one.status === 'open' && !one.ignored) || one.rivalHasDiff);
  const openGroups = new Set(goingOn.map(({ group }) => group));
  const isOver = ({ finding, parts }: EndedFinding): boolean => {
    if (!finding) return true;
    const isGone = finding.status === 'resolved' || !parts.some((part) => finding.keys.includes(attributeOf(part)));
    return isGone && !openGroups.has(finding.group);
  };
  const groups = groupBy(entries, ({ group }) => group);
  return [...groups.values()].filter((members) => members.every(isOver)).map(allClearOf);
}

function allClearOf(members: readonly EndedFinding[]): AllClear {
  const head = members.find(({ finding }) => finding) ?? (members[0] as EndedFinding);
  return {
    ...head,
    members,
    severity: worst(members.map(({ severity }) => severity)),
    thread: members.find(({ thread }) => thread)?.thread,
    followers: members.reduce((sum, { followers }) => sum + followers, 0),
  };
}
