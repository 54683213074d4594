import { CAUSE_TRAITS } from '../../diagnose/cause-traits.js';
import type { Cause } from '../../diagnose/model.js';
import type { Upgrade } from '../../diagnose/upgrade.js';
import { compareVersions, majorOf } from '../../knowledge/versions.js';
import { withoutIndexes } from '../../plan/path.js';
import { groupBy } from '../../util/group-by.js';
import { type FindingGroup, membersOf } from '../news/finding-groups.js';
import type { Advised, FindingView } from '../news/view-model.js';
import { advisedIn } from '../news/view-model.js';

/** Findings that one change would end: one provider upgrade, or the same remedy at the same attribute of one type. */
export interface SharedCause {
  /** What `fixKeyOf` gives for each of them. */
  readonly key: string;
  readonly cause: Cause;
  readonly type: string;
  readonly attribute?: string;
  /** The example's verdict, which says what the fix is. */
  readonly advised: Advised;
  /** The lowest release that has all their fixes. It is `likely` if it is for any of them. */
  readonly upgrade?: Upgrade;
  /** The finding that the fix was written for. */
  readonly example: Pick<FindingView, 'id' | 'stack' | 'address'>;
  /** With their instances, rivals and followers. */
  readonly findings: number;
  readonly stacks: number;
}

const VARIANTS = ['kind', 'made', 'what', 'goal', 'because', 'hint', 'wording'];

const attributeOf = ({ stuck }: FindingView): string | undefined =>
  stuck[0]?.attribute && withoutIndexes(stuck[0].attribute.path);

/** Equal for groups that one change would end. Undefined for a change that only waits for its apply. */
export function fixKeyOf({ head }: FindingGroup): string | undefined {
  const { upgrade, cause, type, remedy } = head;
  // Each change made by hand is a decision of its own.
  if (head.kind === 'drifted') return undefined;
  if (upgrade) return JSON.stringify([upgrade.provider, majorOf(upgrade.to)]);
  if (CAUSE_TRAITS[cause].isOrdinary) return undefined;
  // One kind may stand for several fixes: `time_static` is not `random_uuid`.
  const variant = Object.entries(remedy).filter(([key]) => VARIANTS.includes(key));
  return JSON.stringify([cause, type, attributeOf(head), variant.map(([, value]) => value).filter(Boolean)]);
}

/** One entry for each fix, those that end the most first. */
export function fixesOf(open: readonly FindingGroup[]): SharedCause[] {
  const rows = [...groupBy(open, (group) => fixKeyOf(group) ?? [])].map(([key, groups]): SharedCause => {
    const { head } = groups[0] as FindingGroup;
    const { id, stack, address, cause, type } = head;
    const all = groups.flatMap((group) => [...membersOf(group), ...group.followers]);
    return {
      key,
      cause,
      type,
      attribute: attributeOf(head),
      advised: advisedIn(head),
      upgrade: groups.map((group) => group.head.upgrade).reduce(coveringBoth),
      example: { id, stack, address },
      findings: all.length,
      stacks: new Set(all.map((finding) => finding.stack)).size,
    };
  });
  return rows.sort(mostFirst);
}

/** Adds up the fixes of parts of a fleet that share no stack. */
export const mergeFixes = (fixes: readonly SharedCause[]): SharedCause[] =>
  [...groupBy(fixes, ({ key }) => key).values()]
    .map((same) => ({
      ...(same[0] as SharedCause),
      upgrade: same.map(({ upgrade }) => upgrade).reduce(coveringBoth),
      findings: same.reduce((sum, { findings }) => sum + findings, 0),
      stacks: same.reduce((sum, { stacks }) => sum + stacks, 0),
    }))
    .sort(mostFirst);

export const endsMany = ({ findings }: SharedCause): boolean => findings > 1;

const mostFirst = (one: SharedCause, other: SharedCause): number =>
  other.findings - one.findings || (one.key < other.key ? -1 : 1);

function coveringBoth(one: Upgrade | undefined, other: Upgrade | undefined): Upgrade | undefined {
  if (!one || !other) return one ?? other;
  const later = compareVersions(one.to, other.to) < 0 ? other : one;
  const isDoubtful = [one, other].some(({ likely, from }) => likely || from === undefined);
  return { ...later, likely: isDoubtful };
}
