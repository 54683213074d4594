import { DAY } from '../../util/time.js';
import { assemble } from '../runs/assemble.js';
import { byUpload } from '../runs/group-files.js';
import { comparePositions, countsAsEvidence, type Position, type Run, type RunFile } from '../runs/run.js';
import { replay } from './replay.js';
import { recordUpload, type UntrackedPlans, type UploadStatus, untrackedPlansIn } from './stack-health.js';
import { EMPTY_STATE, type FindingRules, type StackState } from './stack-state.js';

/** Within this many tracked, complete plans, files may arrive in any order. */
export const WINDOW_PLANS = 20;
/** Bounds the work for a stack with many runs that do not count, such as hourly refresh-only plans. */
const MOST_FILES = 200;
/** Bounds the memory for a stack with thousands of changes in every plan. */
const MOST_CHANGES = 30_000;
/** Pull requests' plans wait for an apply in a room of their own, so that they never push out the tracked branch's. */
const MOST_UNTRACKED = { files: 150, changes: 10_000 };
/** How long a file waits for its plan, from the latest upload. */
const PATIENCE = 2 * DAY;

/** The past of a stack. Stored as it stands: see docs/storage.md before changing it. */
export interface History {
  /** The totals of the runs that have left the window. */
  readonly past: StackState;
  /** The last of those runs. */
  readonly horizon?: Horizon;
  /** The ids of the files in the window. */
  readonly window: readonly string[];
  /** The totals with the window's runs, and the last of these. */
  readonly present: StackState;
  readonly latest?: Horizon;
  readonly intake: UploadStatus;
  /** While no run has been tracked: the branch of the last one. */
  readonly untrackedBranch?: string;
  /** Set while plans keep coming, and none of them counts for want of a tracked branch. */
  readonly untracked?: UntrackedPlans;
  /** The last upload among the untracked runs that newer ones have crowded out. */
  readonly crowdedOut?: number;
}

interface Horizon extends Position {
  /** The last upload among the run's files. */
  readonly closed: number;
}

export interface HistoryRules extends FindingRules {
  readonly branches: readonly string[];
}

export const EMPTY_HISTORY: History = {
  past: EMPTY_STATE,
  window: [],
  present: EMPTY_STATE,
  intake: { refused: [] },
};

const lastUploadIn = (files: readonly RunFile[]): number =>
  files.reduce((latest, { uploaded }) => Math.max(latest, uploaded), 0);

const horizonAt = ({ position, files }: Run): Horizon => ({ ...position, closed: lastUploadIn(files) });

/** The runs among these files that are later than the horizon. */
export function runsOf(
  { horizon }: Pick<History, 'horizon'>,
  files: readonly RunFile[],
  branches: readonly string[],
): ReturnType<typeof assemble> {
  const { runs, loose } = assemble(files, branches, horizon);
  if (!horizon) return { runs, loose };
  // A late file of the horizon's own run, such as the second form of its plan, is dated by its upload.
  const isHorizon = ({ name, uploaded, time }: Position): boolean =>
    name === horizon.name && uploaded <= horizon.closed && time === uploaded;
  return {
    runs: runs.filter(({ position }) => comparePositions(position, horizon) > 0 && !isHorizon(position)),
    loose,
  };
}

/** The history with more files in it. It depends on the set of files, not on their order or on repeats. */
export function advance(
  history: History,
  stored: readonly RunFile[],
  arrivals: readonly RunFile[],
  rules: HistoryRules,
): History {
  // Where files have expired, the window cannot be replayed: what it added up to becomes the past.
  const isWhole = stored.length === history.window.length;
  const { past, horizon } = isWhole ? history : { past: history.present, horizon: history.latest };
  const usable = arrivals.filter((file) => isUsable(file) && !mayBeCrowdedOut(file, history));
  const files = [...new Map([...usable, ...(isWhole ? stored : [])].map((file) => [file.id, file])).values()];

  const { runs, loose } = runsOf({ horizon }, files, rules.branches);
  const first = firstToKeep(runs);
  const crowdedOut = crowdedOutOf(runs.slice(first));
  const [leaving, staying] = [runs.slice(0, first), runs.slice(first).filter((run) => !crowdedOut.has(run))];
  const newPast = leaving.length > 0 ? replay(past, leaving, rules) : past;
  const newest = lastUploadIn(files);
  const waiting = loose
    .filter(({ uploaded }) => uploaded > newest - PATIENCE)
    .sort(byUpload)
    .slice(-MOST_FILES);
  const [lastLeaving, last] = [leaving.at(-1), runs.at(-1)];
  const present = replay(newPast, staying, rules);
  const lastCrowdedOut = lastUploadIn([...crowdedOut].flatMap((run) => run.files));
  return {
    past: newPast,
    horizon: lastLeaving ? horizonAt(lastLeaving) : horizon,
    window: [...staying.flatMap((run) => run.files), ...waiting].map(({ id }) => id).sort(),
    present,
    latest: last ? horizonAt(last) : horizon,
    intake: [...stored, ...arrivals].reduce(recordUpload, history.intake),
    untrackedBranch: present.pulse ? undefined : last?.branch,
    untracked: untrackedPlansIn(staying, present.pulse),
    crowdedOut: Math.max(history.crowdedOut ?? 0, lastCrowdedOut) || undefined,
  };
}

const isUsable = ({ plan, apply, environment, places, units, metadata, faultyMetadata }: RunFile): boolean =>
  Boolean(plan ?? apply ?? environment ?? places ?? units ?? faultyMetadata) || Object.keys(metadata).length > 0;

/** A pull request's plan that is delivered again, long after its `meta.json` has left, would seem to be main's. */
const mayBeCrowdedOut = ({ plan, metadata, uploaded }: RunFile, { crowdedOut = 0 }: History): boolean =>
  plan !== undefined && metadata.branch === undefined && uploaded <= crowdedOut;

/** Any other run only waits for an apply that would make it count. */
const addsToTotals = ({ tracked, applies }: Run): boolean => tracked || applies.some(({ failed }) => failed);

/** The position of the oldest run that stays in the window. */
function firstToKeep(runs: readonly Run[]): number {
  let [plans, files, changes] = [0, 0, 0];
  const lastToLeave = runs.findLastIndex((run) => {
    const isFull = plans >= WINDOW_PLANS || files >= MOST_FILES || changes >= MOST_CHANGES;
    if (!addsToTotals(run)) return false;
    plans += Number(countsAsEvidence(run));
    files += run.files.length;
    changes += run.plan.changes.length;
    return isFull;
  });
  return lastToLeave + 1;
}

/** The oldest untracked runs, beyond their own bounds. They have added nothing to the totals, so they simply go. */
function crowdedOutOf(runs: readonly Run[]): Set<Run> {
  let [files, changes] = [0, 0];
  const untracked = runs.filter((run) => !addsToTotals(run));
  const lastToGo = untracked.findLastIndex((run) => {
    const isFull = files >= MOST_UNTRACKED.files || changes >= MOST_UNTRACKED.changes;
    files += run.files.length;
    changes += run.plan.changes.length;
    return isFull;
  });
  return new Set(untracked.slice(0, lastToGo + 1));
}
