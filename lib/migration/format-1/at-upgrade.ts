import { holdsData } from '../../diagnose/loss.js';
import type { Severity } from '../../diagnose/model.js';
import type { Finding } from '../../history/findings/finding.js';
import { anyElementOf } from '../../history/findings/parts.js';
import { findingsIn, type StackState } from '../../history/findings/stack-state.js';
import { groupsOf, membersOf, withSharedState, worst } from '../../history/news/finding-groups.js';
import { viewOf } from '../../history/news/finding-view.js';
import { claimantsIn, pairRivals } from '../../history/news/rivals.js';
import type { FindingView, Snooze } from '../../history/news/view-model.js';
import { builtInKnowledge } from '../../knowledge/knowledge.js';

/** The action and the keys of the stuck attributes, as in `update k1,k2`, and since when they have been these. */
export interface OldShape {
  readonly of: string;
  readonly since: number;
}

export type OldFinding = Finding & { readonly shape: OldShape };

/**
 * A finding as it stood at the upgrade, by today's rules. Format 1 noted what was told and snoozed by finding, not by
 * part. Those notes may first be read after newer plans have come, so the history keeps this for them.
 */
export interface FindingAtUpgrade
  extends Pick<Snooze, 'parts' | 'action' | 'severity' | 'regressions'>,
    Pick<FindingView, 'group' | 'causes'> {
  readonly shape?: OldShape;
  readonly isFollower: boolean;
}

export type AtUpgrade = Readonly<Record<string, FindingAtUpgrade>>;

/** Format 1 did not note what a change made outside does, so its next plan may rate it higher, and that is no news. */
function mostByItsEffect({ causes, kind, action, rival, type }: FindingView): Severity {
  const isOutside = !rival && (causes.includes('external-change') || causes.includes('competing-owner'));
  if (!isOutside || (kind !== 'perpetual' && kind !== 'flapping')) return 'low';
  return action === 'create' && holdsData({ knowledge: builtInKnowledge(), type }) ? 'critical' : 'high';
}

export function findingsAtUpgrade(stack: string, old: StackState, migrated: StackState): AtUpgrade {
  const shapes = new Map((findingsIn(old) as OldFinding[]).map(({ id, shape }) => [id, shape]));
  const rivalries = pairRivals(claimantsIn(stack, migrated));
  // The releases that wrote format 1 knew no facts of the user's.
  const [knowledge, { environment }] = [builtInKnowledge(), migrated];
  const context = { stack, now: 0, environment, knowledge, ignore: [], snoozes: new Map(), rivalries };
  const views = withSharedState(findingsIn(migrated).map((finding) => viewOf(finding, context)));
  return Object.fromEntries(
    groupsOf(views).flatMap((all) => {
      // What was taken for noise may have no proof by today's rules, which only its next plan will show.
      const severity = worst([all.severity, 'medium', ...membersOf(all).map(mostByItsEffect)]);
      const followers = new Set(all.followers);
      return [...membersOf(all), ...followers].map((view): [string, FindingAtUpgrade] => {
        const { id, keys, action, regressions, group, causes } = view;
        const parts = [...keys, ...keys.map(anyElementOf)];
        const [shape, isFollower] = [shapes.get(id), followers.has(view)];
        return [id, { parts, action, severity, regressions, group, causes, shape, isFollower }];
      });
    }),
  );
}
