import type { Diagnosis } from '../analysis/diagnosis.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { Finding, Kind } from '../history/findings/finding.js';
import { countsAsEvidence, historyKeyOf, type Run } from '../history/runs/run.js';
import type { ChangeSignature } from '../identity/signature.js';
import type { Masked } from '../mask/masked.js';
import { OUTPUT } from '../plan/model.js';
import { withoutIndexes } from '../plan/path.js';
import { groupBy } from '../util/group-by.js';
import { noBaseline } from './baseline.js';
import { type Baseline, keyOfStep, type StuckDiff } from './model.js';

/** One plan's change to one resource. */
interface Showing {
  readonly signature: ChangeSignature<Masked>;
  readonly run: Run;
  readonly isApplied: boolean;
}

/** A diff that only repeats may never have been applied, and one that fails was not. */
export const hasComeBack = (kind: Kind | undefined): boolean =>
  kind === 'perpetual' || kind === 'churning' || kind === 'flapping';

/** How often a diff must have shown to be expected again with no word of its applies. */
const FLAPS = 3;

/** `runs` are those of the stack's window, oldest first. */
export function baselineOfHistory(runs: readonly Run[], findings: readonly Finding[]): Baseline {
  const counted = runs.filter(countsAsEvidence);
  const latest = counted.at(-1);
  if (!latest) return noBaseline('no-recent-plan');
  const { format, changes, signatures } = latest.plan;
  if (!signatures && changes.length > 0) return noBaseline('unsigned');

  // A later run that does not count, as a targeted one, may have applied it too.
  const later = runs.slice(runs.indexOf(latest) + 1).map(appliedBy);
  const showings = counted.flatMap((run): Showing[] => {
    const applies = [appliedBy(run), ...(run === latest ? later : [])];
    return (run.plan.signatures ?? []).map((signature) => ({
      signature,
      run,
      isApplied: applies.some((hasApplied) => hasApplied(signature)),
    }));
  });
  const open = new Map(findings.filter(({ status }) => status === 'open').map((one) => [one.address, one]));
  const latestChanges = new Map(changes.map((change) => [historyKeyOf(change), change]));
  const returning = [...groupBy(showings, ({ signature }) => keyOfStep(signature)).values()].flatMap((all) => {
    const last = all.at(-1) as Showing;
    return returningAmong(all, open.get(historyKeyOf(last.signature)), last.run === latest ? latestChanges : undefined);
  });
  return {
    format,
    waiting: showings.filter(({ run, isApplied }) => run === latest && !isApplied).map(({ signature }) => signature),
    applied: showings.filter(({ run, isApplied }) => run === latest && isApplied).map(({ signature }) => signature),
    returning,
    changes,
    isCurrent: runs.some(({ applies }) => applies.length > 0),
    concealsSecrets: true,
    diffs: [...open.values()].flatMap(stuckDiffOf),
    notes: [],
  };
}

function appliedBy({ plan, applies }: Run): (signature: ChangeSignature) => boolean {
  const hasSucceeded = applies.some(({ succeeded }) => succeeded);
  const done = plan.changes.filter((change) => applies.some((apply) => apply.outcomeOf(change).status === 'applied'));
  const addresses = new Set([...done, ...(hasSucceeded ? (plan.signatures ?? plan.changes) : [])].map(historyKeyOf));
  return (signature) => addresses.has(historyKeyOf(signature));
}

/**
 * What will show again of one resource, though it was applied or is away. A hash alone does not prove that: two
 * releases in a row replace a database with the same unknown values. So the resource must have a finding too,
 * or a value that is made anew. `latest` has the changes of the latest plan, if that shows this resource.
 */
function returningAmong(
  showings: readonly Showing[],
  finding: Finding | undefined,
  latest: ReadonlyMap<string, Diagnosis> | undefined,
): ChangeSignature<Masked>[] {
  const { signature: last } = showings.at(-1) as Showing;
  // A read and an output get no findings, and only pass on what a resource does.
  if (last.action === 'read') return latest ? [last] : [];
  const stuck = finding?.stuck.filter(({ kind }) => hasComeBack(kind)) ?? [];
  const flaps = stuck.some(({ kind }) => kind === 'flapping');
  const isOutput = last.address.startsWith(`${OUTPUT}.`);
  const change = latest?.get(historyKeyOf(last));
  const fresh = latest ? freshPathsOf(change, latest) : [];
  if (!flaps && !(latest && (isOutput || stuck.length + fresh.length > 0))) return [];

  const hasReturned = (seen: readonly Showing[] = []): boolean =>
    seen.slice(0, -1).some(({ isApplied }) => isApplied) || (flaps && seen.length >= FLAPS);
  const byHash = groupBy(showings, ({ signature }) => [...new Set(signature.diffs.flatMap(({ hashes }) => hashes))]);
  const stuckPaths = new Set(
    [...stuck.flatMap(({ attribute }) => attribute?.path ?? []), ...fresh].map(withoutIndexes),
  );
  const driving = new Set(change?.attributes.map(({ path }) => path));
  // Only each attribute's last value: an earlier one must not excuse the pull request that rolls back to it.
  const lastAt = new Map(
    (flaps ? showings : showings.slice(-1)).flatMap(({ signature }) => [
      ...groupBy(signature.diffs, ({ path }) => path),
    ]),
  );
  const diffs = [...lastAt.values()]
    .flat()
    .filter(({ path }) => flaps || stuckPaths.has(withoutIndexes(path)) || !driving.has(path))
    .map((diff) => ({ ...diff, hashes: diff.hashes.filter((hash) => hasReturned(byHash.get(hash))) }));

  const byAction = groupBy(showings, ({ signature }) => `${signature.action} ${signature.whole}`);
  return [...byAction.values()].filter(hasReturned).map((seen) => ({ ...(seen.at(-1) as Showing).signature, diffs }));
}

/** The paths that are made anew in every run, or that follow a resource with such a path. */
function freshPathsOf(change: Diagnosis | undefined, changes: ReadonlyMap<string, Diagnosis>): string[] {
  const isFresh = ({ cause }: Pick<Diagnosis, 'cause'>): boolean => cause === 'volatile-input';
  const root = change?.root === undefined ? undefined : changes.get(change.root);
  const follows = ({ cause }: Pick<Diagnosis, 'cause'>): boolean =>
    CAUSE_TRAITS[cause].isFollower && root !== undefined && isFresh(root);
  return change?.attributes.filter((one) => isFresh(one) || follows(one)).map(({ path }) => path) ?? [];
}

function stuckDiffOf({ id, address, stuck, awaitingVerdict }: Finding): StuckDiff[] {
  const [main] = stuck;
  if (!main) return [];
  const pathsOf = (some: typeof stuck): string[] => some.flatMap(({ attribute }) => attribute?.path ?? []);
  // A flapping diff is absent every other time, and one that only waited for its apply may just have had it.
  const mayBeAway = main.kind === 'flapping' || (awaitingVerdict && !hasComeBack(main.kind));
  return [
    {
      id,
      address,
      kind: main.kind,
      cause: main.advice.cause,
      since: main.since.run.at,
      paths: pathsOf(stuck),
      churning: pathsOf(stuck.filter(({ kind }) => kind === 'churning')),
      endsWhenAbsent: !mayBeAway,
    },
  ];
}
