import { partsIn } from '../findings/parts.js';
import { worst } from './finding-groups.js';
import type { FindingView, Snooze } from './view-model.js';

/**
 * What snoozing a finding stores, by finding ID. It covers what the finding's entry holds today in its own stack: its
 * instances, and a rival's disputed parts. Followers take their root's snooze, and a follower's covers only itself.
 */
export function snoozesFor(
  finding: FindingView,
  findingsOfItsStack: readonly FindingView[],
  request: Pick<Snooze, 'until' | 'reason' | 'by'>,
): Map<string, Snooze> {
  const group = findingsOfItsStack.filter((one) => one.group === finding.group && one.status === 'open');
  const isFollower = ({ root }: FindingView): boolean => group.some(({ address }) => address === root);
  const covered = isFollower(finding) ? [finding] : group;
  const severity = worst(covered.map((one) => one.severity));
  const snoozeOf = (one: FindingView): Snooze => {
    const isRival = one.id !== finding.id && one.rival !== undefined;
    const parts = isRival ? one.disputed : partsIn(one.stuck);
    return { ...request, parts, action: one.action, severity, regressions: one.regressions };
  };
  const roots = covered.filter((one) => one.id === finding.id || !one.root || !isFollower(one));
  return new Map(roots.map((one) => [one.id, snoozeOf(one)]));
}
