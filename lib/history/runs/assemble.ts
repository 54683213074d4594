import type { Diagnosis } from '../../analysis/diagnosis.js';
import type { Masked } from '../../mask/masked.js';
import { type Format, type Mode, mergeEnvironments, type Outcome } from '../../plan/model.js';
import { groupBy } from '../../util/group-by.js';
import { withBelievedTimes } from './believed-time.js';
import {
  arrivalOf,
  byUpload,
  type FileGroup,
  groupFiles,
  hasFaultyMetadata,
  mayBeAppliedBy,
  metadataOf,
  nearest,
  ownTime,
} from './group-files.js';
import {
  compareNames,
  comparePositions,
  type Metadata,
  type Position,
  type Run,
  type RunApply,
  type RunFile,
  type StoredApply,
  type StoredPlan,
} from './run.js';

export interface Assembly {
  /** In order. */
  readonly runs: readonly Run[];
  /** Files that wait for their plan, or that belong to another stack. */
  readonly loose: readonly RunFile[];
}

interface PlacedGroup extends FileGroup {
  readonly position: Position;
  readonly timed: boolean;
}

const BEST_FIRST: readonly Format[] = ['json', 'text', 'stream'];

/** The same files give the same runs, in whatever order they are given. */
export function assemble(files: readonly RunFile[], branches: readonly string[], horizon?: Position): Assembly {
  const { groups, loose } = groupFiles(files.map(withBelievedTimes), branches);
  const isElsewhere = (group: FileGroup): boolean => metadataOf(group.files).stack !== undefined;
  const placed = place(
    groups.filter((group) => !isElsewhere(group)),
    horizon,
  );
  const waiting = groups.filter(isElsewhere).flatMap((group) => group.files);
  for (const named of groupBy(loose, ({ run }) => run).values()) waiting.push(...joinByTime(named, placed, branches));

  const byName = groupBy(placed, ({ name }) => name);
  const runs = placed.map((group) =>
    toRun(group, branches, hasNumber(group.name) && byName.get(group.name)?.length === 1),
  );
  return { runs: withoutCopies(runs), loose: waiting };
}

/** A run counts only on a proof. Metadata that was refused may have named any branch. */
function isTracked(files: readonly RunFile[], applies: readonly RunApply[], branches: readonly string[]): boolean {
  const { branch } = metadataOf(files);
  const isOfTrackedBranch = branch === undefined ? !hasFaultyMetadata(files) : branches.includes(branch);
  return isOfTrackedBranch || applies.some(({ succeeded }) => succeeded);
}

/** One JSON plan under two names, as after a job was run again, is one run: it cannot have survived its own apply. */
function withoutCopies(runs: readonly Run[]): Run[] {
  const contentOf = ({ plan, mode, serial }: Run): string =>
    JSON.stringify([
      mode,
      serial,
      (plan.drift ?? plan.changes).map(({ address, action, traces }) => [
        address,
        action,
        traces.map(({ key, planned, old }) => [key, planned, old]),
      ]),
    ]);
  const merged = new Map(runs.map((run) => [run, run]));
  const byTime = groupBy(runs, ({ plan }) => (plan.format === 'json' && plan.time ? String(plan.time) : []));
  for (const sameTime of [...byTime.values()].filter(({ length }) => length > 1)) {
    for (const copies of groupBy(sameTime, contentOf).values()) {
      const first = copies.find(({ tracked }) => tracked) ?? (copies[0] as Run);
      for (const copy of copies) if (copy !== first) merged.delete(copy);
      const applies = copies.flatMap((copy) => copy.applies).sort((one, other) => (one.time ?? 0) - (other.time ?? 0));
      merged.set(first, { ...first, applies, files: copies.flatMap(({ files }) => files) });
    }
  }
  return [...merged.values()];
}

const hasNumber = (name: string): boolean => /\d/.test(name);

/**
 * Adds files that have no plan of their name to the run that their time points at: an apply, and a lock file or a
 * `version.json`. They bring no metadata along, since their commit and link are another job's. Returns the others.
 */
function joinByTime(named: readonly RunFile[], placed: readonly PlacedGroup[], branches: readonly string[]): RunFile[] {
  const sidecars = named.filter(({ apply, environment, units }) => !apply && !environment && !units);
  const joined = new Set<RunFile>();
  const join = (owner: PlacedGroup | undefined, file: RunFile, apply?: StoredApply): void => {
    if (!owner || joined.has(file)) return;
    joined.add(file);
    owner.files.push({ ...file, metadata: {}, faultyMetadata: undefined, apply });
  };
  for (const file of named) {
    if (file.apply) {
      const sidecar = nearest(
        sidecars.filter(({ places }) => !places),
        file,
        (one) => one,
      );
      const described = { ...file, metadata: { ...sidecar?.metadata, ...file.metadata } };
      const isOfUnknownBranch = !described.metadata.branch && (file.faultyMetadata || sidecar?.faultyMetadata);
      const owner = described.metadata.stack || isOfUnknownBranch ? undefined : planBefore(described, placed, branches);
      join(owner, file, { ...file.apply, time: ownTime(described) });
      // It stays in the window for as long as the apply that it describes.
      if (sidecar) join(owner, sidecar);
    } else if (file.environment && !file.units && !hasNumber(file.run)) {
      join(
        nearest(placed, file, (one) => one.files[0]),
        file,
      );
    }
  }
  return named.filter((file) => !joined.has(file));
}

/** In a folder, a run with no time of its own follows the run whose name comes before it. */
function place(groups: readonly FileGroup[], horizon: Position | undefined): PlacedGroup[] {
  let inherited = horizon?.time ?? 0;
  const byName = groups.toSorted(
    (one, other) => compareNames(one.name, other.name) || byUpload(one.files[0], other.files[0]),
  );
  const placed = byName.map((group) => {
    const { uploaded } = group.files[0];
    const time =
      plansOf(group).find((plan) => plan.time)?.time ??
      metadataOf(group.files.filter(({ apply, plan }) => plan || !apply)).time;
    const known = time ?? arrivalOf(group.files[0]);
    // No run is later than its upload, so one whose name sorts last cannot stay the latest for good.
    inherited = known ?? Math.min(inherited, uploaded);
    return { ...group, position: { time: inherited, name: group.name, uploaded }, timed: known !== undefined };
  });
  return placed.sort((one, other) => comparePositions(one.position, other.position));
}

function plansOf({ files }: FileGroup): StoredPlan[] {
  const plans = files.flatMap(({ plan }) => plan ?? []);
  return plans.sort(
    (one, other) =>
      BEST_FIRST.indexOf(one.format) - BEST_FIRST.indexOf(other.format) || other.changes.length - one.changes.length,
  );
}

const applyTime = (file: RunFile): number | undefined => file.apply?.time ?? file.metadata.time ?? arrivalOf(file);

/** A pull request's plan is never taken for what was applied, unless the apply names that very branch. */
function planBefore(
  file: RunFile,
  placed: readonly PlacedGroup[],
  branches: readonly string[],
): PlacedGroup | undefined {
  const time = applyTime(file);
  const earlier = placed.filter(({ position, timed }) =>
    time !== undefined && timed ? position.time <= time : compareNames(position.name, file.run) <= 0,
  );
  return earlier.findLast((group) => mayBeAppliedBy(group.files, file.metadata, branches));
}

/** A name that other runs share, such as `plan`, gets the run's time in its label. */
function toRun(group: PlacedGroup, branches: readonly string[], isOwnName: boolean): Run {
  const { name, files, position, timed } = group;
  const plans = plansOf(group);
  const plan = plans[0] as StoredPlan;
  const metadata = metadataOf(files);
  const at = timed ? position.time : (files[0].modified ?? position.uploaded);
  const applies = appliesOf(files, plans.find(({ time }) => time)?.time);
  const mode = modeOf(plans, metadata);
  const isEmptyStream = plan.format === 'stream' && plan.changes.length + plan.moves.length === 0;
  return {
    label: {
      name: isOwnName ? name : `${name} ${new Date(at).toISOString().slice(0, 16)}Z`.trim(),
      at,
      commit: metadata.commit,
      url: metadata.url,
    },
    position,
    timed,
    mode,
    maybeRefreshOnly: mode === 'complete' && isEmptyStream && metadata.mode === undefined,
    refreshedOnlyChanges: plans.some((one) => one.refreshedOnlyChanges),
    branch: metadata.branch,
    tracked: isTracked(files, applies, branches),
    plan,
    applies,
    environment: mergeEnvironments(files.toSorted(byUpload).flatMap(({ environment }) => environment ?? [])),
    serial: metadata.serial,
    files,
  };
}

function modeOf(plans: readonly StoredPlan[], metadata: Metadata): Mode {
  const { mode } = plans[0] as StoredPlan;
  if (mode === 'errored' || mode === 'fragment') return mode;
  // OpenTofu's JSON may not show a -target that its text warns of.
  return metadata.mode ?? (plans.some((plan) => plan.mode === 'targeted') ? 'targeted' : mode);
}

const NOT_REACHED: Outcome<Masked> = { status: 'not-reached' };
const APPLIED: Outcome<Masked> = { status: 'applied' };

function appliesOf(files: readonly RunFile[], planned = Number.POSITIVE_INFINITY): RunApply[] {
  const sorted = files.toSorted(byUpload);
  // Where the plan has a time of its own, a later one in the run's meta.json can only be the apply's.
  const given = metadataOf(files.filter(({ plan, apply }) => !plan && !apply)).time;
  const timeOf = (file: RunFile): number | undefined =>
    file.apply?.time ?? file.metadata.time ?? (given !== undefined && given > planned ? given : applyTime(file));
  const logged = sorted.flatMap((file): RunApply[] => {
    if (!file.apply) return [];
    const failed = hasFailure(file.apply);
    return [
      { time: timeOf(file), failed, succeeded: file.apply.complete && !failed, outcomeOf: outcomesIn(file.apply) },
    ];
  });
  const claim = sorted.findLast(({ metadata }) => metadata.applied !== undefined);
  if (logged.length > 0 || !claim?.metadata.applied) return logged;
  // "failed" does not say on which resource, so it counts against none of them.
  const failed = claim.metadata.applied === 'failed';
  return [{ time: applyTime(claim), failed, succeeded: !failed, outcomeOf: () => (failed ? NOT_REACHED : APPLIED) }];
}

const hasFailure = ({ outcomes }: StoredApply): boolean => outcomes.some(([, { status }]) => status === 'failed');

function outcomesIn({ complete, outcomes }: StoredApply): (change: Diagnosis) => Outcome<Masked> {
  const byAddress = new Map(outcomes);
  return ({ address, traces }) => {
    // An unknown that turns out to be the old value is applied without a line in the log.
    const mayBeSilent = traces.every(({ planned }) => planned === undefined);
    return byAddress.get(address) ?? (complete && mayBeSilent ? APPLIED : NOT_REACHED);
  };
}
