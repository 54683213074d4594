// What the baseline has and a pull request's plan lacks: a diff that it ends, or a waiting change that it cancels.

import type { Diagnosis } from '../analysis/diagnosis.js';
import type { ChangeSignature } from '../identity/signature.js';
import type { Masked } from '../mask/masked.js';
import { differencesOf } from '../plan/diff/differences.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { formatPath, parsePath, withoutIndexes } from '../plan/path.js';
import { groupBy } from '../util/group-by.js';
import { type IsIgnored, originalOf } from './ignored.js';
import {
  type Baseline,
  type ChangeMatch,
  keyOfStep,
  type MissingChange,
  type PlanMatch,
  type StuckDiff,
} from './model.js';

/** One step of the pull request's plan, beside the baseline. */
export interface Found {
  readonly match: ChangeMatch;
  /** Its key in the baseline, which a move makes another than its own. */
  readonly key: string;
  readonly change?: ResourceChange;
  readonly hashes: ReadonlySet<string>;
  readonly unmatched: readonly Masked[];
}

/** Any other plan may not have looked at a resource. */
const showsAll = ({ mode, format }: Plan): boolean => mode === 'complete' && format !== 'stream';

export function missingFrom(
  plan: Plan,
  found: readonly Found[],
  baseline: Baseline,
  isIgnored: IsIgnored,
): MissingChange[] {
  const present = new Map(found.map((one) => [one.key, one]));
  const diagnoses = new Map(baseline.changes.map((change) => [keyOfStep(change), change]));
  const stuckAt = new Map(baseline.diffs.map((diff) => [diff.address, diff]));
  return baseline.waiting.flatMap((signature): MissingChange[] => {
    const { address, deposed, action } = signature;
    const [ours, diagnosis] = [present.get(keyOfStep(signature)), diagnoses.get(keyOfStep(signature))];
    const isComparable = ours ? isAlike(ours.match.action, action) && !ours.change?.approximate : showsAll(plan);
    if (!isComparable || plan.format === 'stream' || action === 'read' || isOneOff(diagnosis)) return [];

    const stuck = diagnosis && stuckAt.get(address);
    const paths = lackedBy(ours, signature, diagnosis);
    const stuckPaths = new Set(stuck?.paths.map(withoutIndexes));
    const shown = groupBy(diagnosis?.attributes ?? [], ({ path }) => path);
    const attributes = paths
      .filter((path) => !stuckPaths.has(withoutIndexes(path)))
      .filter((path) => !shown.get(path)?.every((attribute) => isIgnored(address, attribute)))
      .map((path) => {
        const { before, after, inside, moreInside, masked, element } = shown.get(path)?.[0] ?? {};
        return before && after ? { path, before, after, inside, moreInside, masked, element } : { path };
      });
    const lacksAction = !ours && paths.length === 0 && !stuck?.endsWhenAbsent && !stuck?.id;
    return attributes.length > 0 || lacksAction ? [{ address, deposed, action, isPartial: !!ours, attributes }] : [];
  });
}

/** A deletion in place of an update says more than a list of what it cancels would. */
const isAlike = (...actions: readonly string[]): boolean =>
  actions[0] === actions[1] || actions.every((action) => action === 'update' || action === 'replace');

/** No edit of the code calls these off. */
const isOneOff = (diagnosis: Diagnosis | undefined): boolean =>
  diagnosis?.reason.kind === 'resource' && ['tainted', 'replaced-on-request', 'deposed'].includes(diagnosis.reason.is);

/** The paths of the baseline's diffs that the plan has nothing in place of, without their side effects. */
function lackedBy(
  ours: Found | undefined,
  theirs: ChangeSignature<Masked>,
  diagnosis: Diagnosis | undefined,
): Masked[] {
  const edited = new Set(ours?.unmatched.flatMap(waysInto));
  const own = new Set<string>(ours?.unmatched);
  const lacked = theirs.diffs
    .filter(({ hashes }) => !hashes.some((hash) => ours?.hashes.has(hash)))
    .map(({ path }) => path)
    .filter((path) => !edited.has(path) && !waysInto(path).some((way) => own.has(way)));
  // In an update, every edit drives. Beside a replacement none but the forcing one does, and a new resource has no driver.
  const driving = new Set(diagnosis?.attributes.filter(({ drives }) => drives).map(({ path }) => path));
  const isEdit = (path: Masked): boolean =>
    driving.has(path) ||
    (ours?.match.action === theirs.action &&
      (theirs.action !== 'update' || !diagnosis) &&
      !originalOf(parsePath(path)));
  return [...new Set(lacked)].filter(isEdit);
}

/** `a`, `a[0]` and `a[0].b` for `a[0].b`. */
const waysInto = (path: string): string[] =>
  parsePath(path).reduce<string[]>((ways, _, at, steps) => ways.concat(formatPath(steps.slice(0, at + 1))), ['']);

export function endedBy(plan: Plan, found: readonly Found[], { diffs }: Baseline): PlanMatch['ended'] {
  if (!showsAll(plan)) return [];
  const movedTo = new Map(plan.moves);
  const changes = new Map(found.flatMap(({ change }) => (change ? [[change.address, change] as const] : [])));
  const isGone = ({ address, paths }: StuckDiff): boolean => {
    const still = changes.get(address) ?? changes.get(movedTo.get(address) ?? address);
    if (!still) return !address.includes(' (deposed object ');
    if (still.action !== 'update' || paths.length === 0) return false;
    // Text and JSON number the elements of a set differently, and a whole value may turn unknown: the first step decides.
    const changing = new Set(differencesOf(still.before, still.after).map(({ path }) => path[0]));
    return !paths.some((path) => changing.has(parsePath(path)[0]));
  };
  return diffs
    .filter((diff) => diff.endsWhenAbsent && isGone(diff))
    .map(({ address, cause, id, kind, since, paths }) => ({ address, cause, id, kind, since, paths }));
}
