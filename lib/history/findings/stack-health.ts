import type { Mode } from '../../plan/model.js';
import type { RefusalReason } from '../../plan/refusal.js';
import { groupBy } from '../../util/group-by.js';
import { DAY, HOUR, WEEK } from '../../util/time.js';
import { futureTimeIn } from '../runs/believed-time.js';
import { compareNames, type Run, type RunFile, type RunLabel } from '../runs/run.js';

/** How a stack reports, from its tracked runs of any mode. */
export interface RunCadence {
  readonly runs: number;
  readonly firstAt: number;
  readonly last: RunLabel;
  /** The longest pause that ended in each of the last few weeks that had a run. */
  readonly pauses: readonly (readonly [week: number, length: number])[];
  /** Plans in a row that failed. */
  readonly errored: number;
  /** The plans since the last one that counted, but for those that failed. */
  readonly uncounted?: UncountedPlans;
}

interface UncountedPlans {
  readonly plans: number;
  /** When the first of them ran. Missing if no plan of the stack has ever counted. */
  readonly since?: number;
  /** Of the last of them. `complete` stands for an empty stream, which may be refresh-only. */
  readonly mode: Mode;
}

/** Plans of a branch that is not tracked. */
export interface UntrackedPlans {
  readonly branch: string;
  readonly plans: number;
  readonly last: RunLabel;
}

export interface RefusedFile {
  readonly reason: RefusalReason;
  readonly path: string;
  readonly message: string;
  readonly run: string;
  readonly uploaded: number;
}

/** The latest refusal for each reason, and the latest plan that could be read. */
export interface UploadStatus {
  readonly refused: readonly RefusedFile[];
  readonly readable?: { readonly run: string; readonly uploaded: number };
  /** The latest file that was dated well after its upload. */
  readonly misdated?: { readonly path: string; readonly time: number; readonly uploaded: number };
}

export type Trouble =
  | { readonly key: string; readonly type: 'refused'; readonly file: string; readonly message: string }
  | { readonly key: string; readonly type: 'silent'; readonly last: RunLabel; readonly longestPause: number }
  | { readonly key: string; readonly type: 'failing-plans'; readonly last: RunLabel; readonly plans: number }
  | {
      readonly key: string;
      readonly type: 'unwatched';
      readonly last: RunLabel;
      readonly plans: number;
      readonly mode: Mode;
    }
  | ({ readonly key: string; readonly type: 'unwatched' } & UntrackedPlans)
  | { readonly key: string; readonly type: 'future-time'; readonly file: string; readonly time: number };

const REMEMBERED_WEEKS = 5;
const RUNS_FOR_A_CADENCE = 5;
const FAILED_PLANS = 3;
const UNCOUNTED_PLANS = 3;
/** A stack may refresh every hour and plan in full once a week. */
const LONGEST_WITHOUT_A_FULL_PLAN = WEEK + DAY;
/** In a stack that has had a tracked plan, fewer than this are a pull request that is taking its time. */
const UNTRACKED_PLANS_OF_A_NEW_MAIN = 10;
/** Files of one run whose key is written again each time arrive within this of each other. */
const SAME_RUN = 10 * 60_000;

/** `counts`: whether this run's plan counts. `anyCounted`: whether one before it has. */
export function cadenceAfter(
  cadence: RunCadence | undefined,
  { label, mode }: Run,
  { counts, anyCounted }: { counts: boolean; anyCounted: boolean },
): RunCadence {
  const errored = mode === 'errored' ? (cadence?.errored ?? 0) + 1 : 0;
  const before = cadence?.uncounted;
  const withThis = {
    plans: (before?.plans ?? 0) + 1,
    since: anyCounted ? (before?.since ?? label.at) : undefined,
    mode,
  };
  const uncounted = counts ? undefined : mode === 'errored' ? before : withThis;
  if (!cadence) return { runs: 1, firstAt: label.at, last: label, pauses: [], errored, uncounted };

  const week = Math.floor(label.at / WEEK);
  const length = Math.max(label.at - cadence.last.at, cadence.pauses.find(([one]) => one === week)?.[1] ?? 0);
  const pauses = [...cadence.pauses.filter(([one]) => one < week), [week, length] as const].slice(-REMEMBERED_WEEKS);
  const firstAt = Math.min(cadence.firstAt, label.at);
  return { runs: cadence.runs + 1, firstAt, last: label, pauses, errored, uncounted };
}

/** Keeps the latest of each, so neither the order of arrival nor a repeat matters. */
export function recordUpload(intake: UploadStatus, file: RunFile): UploadStatus {
  const { refusal, plan, units, path, run, uploaded } = file;
  const isReadable = (plan || units) && uploaded > (intake.readable?.uploaded ?? 0);
  const readable = isReadable ? { run, uploaded } : intake.readable;
  const time = futureTimeIn(file);
  const isMisdated = time !== undefined && uploaded > (intake.misdated?.uploaded ?? 0);
  const misdated = isMisdated ? { path, time, uploaded } : intake.misdated;
  if (!refusal) return { ...intake, readable, misdated };
  const latest = [
    ...intake.refused.filter(({ reason }) => reason === refusal.reason),
    { ...refusal, path, run, uploaded },
  ]
    .sort((one, other) => one.uploaded - other.uploaded || compareNames(one.path, other.path))
    .slice(-1);
  const refused = [...intake.refused.filter(({ reason }) => reason !== refusal.reason), ...latest];
  return { readable, misdated, refused: refused.sort((one, other) => compareNames(one.reason, other.reason)) };
}

/** A refusal stands until a later run's plan has been read. */
function standingRefusals({ refused, readable }: UploadStatus): RefusedFile[] {
  return refused.filter(
    ({ run, uploaded }) =>
      !readable || uploaded >= readable.uploaded || (run === readable.run && uploaded > readable.uploaded - SAME_RUN),
  );
}

/**
 * The plans since the last tracked one, where they look like the stack's regular plans: those of a main branch that is
 * called `develop`, or of pull requests whose applies are never reported.
 */
export function untrackedPlansIn(runs: readonly Run[], cadence: RunCadence | undefined): UntrackedPlans | undefined {
  const since = runs.slice(runs.findLastIndex(({ tracked }) => tracked) + 1).filter(({ branch }) => branch);
  const [first, latest] = [since[0], since.at(-1)];
  if (!first || !latest) return undefined;
  const isLong = latest.label.at - (cadence?.last ?? first.label).at > LONGEST_WITHOUT_A_FULL_PLAN;
  const byBranch = groupBy(since, ({ branch = '' }) => (branch.startsWith('pull/') ? [] : branch));
  const [busiest = []] = [...byBranch.values()].sort((one, other) => other.length - one.length);
  const plans = busiest.length >= UNCOUNTED_PLANS || cadence ? busiest : isLong ? since : [];
  const isTrouble = cadence ? isLong && plans.length >= UNTRACKED_PLANS_OF_A_NEW_MAIN : plans.length >= UNCOUNTED_PLANS;
  const last = plans.at(-1);
  return isTrouble && last?.branch ? { branch: last.branch, plans: plans.length, last: last.label } : undefined;
}

export interface StackHealth {
  readonly present: { readonly pulse?: RunCadence };
  readonly intake: UploadStatus;
  readonly untracked?: UntrackedPlans;
}

/** Without `now`, silence is not judged. */
export function troublesOf({ present: { pulse: cadence }, intake, untracked }: StackHealth, now?: number): Trouble[] {
  const refusals = standingRefusals(intake).map(
    ({ reason, path, message }): Trouble => ({ key: `refused:${reason}`, type: 'refused', file: path, message }),
  );
  const others = cadence ? [failingPlans(cadence), unwatched(cadence), silent(cadence, intake, now)] : [];
  const offBranch: Trouble | undefined = untracked && { key: 'untracked', type: 'unwatched', ...untracked };
  return [...refusals, futureTime(intake), offBranch, ...others].filter((trouble) => trouble !== undefined);
}

const failingPlans = ({ last, errored }: RunCadence): Trouble | undefined =>
  errored >= FAILED_PLANS ? { key: 'failing-plans', type: 'failing-plans', last, plans: errored } : undefined;

function unwatched({ last, uncounted }: RunCadence): Trouble | undefined {
  if (!uncounted || uncounted.plans < UNCOUNTED_PLANS) return undefined;
  const { plans, since, mode } = uncounted;
  const isLong = since === undefined || last.at - since > LONGEST_WITHOUT_A_FULL_PLAN;
  return isLong ? { key: 'unwatched', type: 'unwatched', last, plans, mode } : undefined;
}

/** It stands until plans have come for a day without such a time, so that somebody gets to see it. */
function futureTime({ misdated, readable }: UploadStatus): Trouble | undefined {
  if (!misdated || (readable?.uploaded ?? 0) >= misdated.uploaded + DAY) return undefined;
  return { key: 'future-time', type: 'future-time', file: misdated.path, time: misdated.time };
}

function silent({ last, runs, firstAt, pauses }: RunCadence, intake: UploadStatus, now?: number): Trouble | undefined {
  if (now === undefined || runs < RUNS_FOR_A_CADENCE) return undefined;
  // Where the last thing heard was a file that could not be read, that is the reason, and it is told already.
  if (intake.refused.some(({ uploaded }) => uploaded > (intake.readable?.uploaded ?? 0))) return undefined;
  const longestPause = Math.max(0, ...pauses.map(([, length]) => length));
  // Until a stack has been seen through a weekend, it may be one that rests then.
  const least = last.at - firstAt < WEEK ? 4 * DAY : 6 * HOUR;
  const heard = Math.max(last.at, ...intake.refused.map(({ uploaded }) => uploaded));
  const isSilent = now - heard > Math.max(3 * longestPause, least);
  return isSilent ? { key: 'silent', type: 'silent', last, longestPause } : undefined;
}

const LEAST_ONE_RUN_STACKS = 5;

/** Folders whose stacks each have one run and a name like a run's: their pipeline makes a folder for each run. */
export function misplacedFolders(
  stacks: readonly { name: string; cadence?: RunCadence }[],
): { folder: string; stacks: number }[] {
  const counts = new Map<string, number>();
  for (const { name, cadence } of stacks) {
    const [, folder = '', last = ''] = /^(?:(.*)\/)?([^/]*)$/.exec(name) ?? [];
    // Twelve digits are an AWS account.
    const looksLikeRun =
      /^(?:\D{0,100}[-_])?(?:\d[\d_:.TZ-]*|[\da-f-]{7,40})$/.test(last) && !/^\d{12}$|^[a-z]{2}-[a-z]+-\d$/.test(last);
    if (cadence?.runs === 1 && looksLikeRun) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count >= LEAST_ONE_RUN_STACKS)
    .map(([folder, count]) => ({ folder, stacks: count }));
}
