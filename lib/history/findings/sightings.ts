import type { Diagnosis } from '../../analysis/diagnosis.js';
import { CAUSE_TRAITS } from '../../diagnose/cause-traits.js';
import type { AttributeFingerprint } from '../../identity/fingerprint.js';
import { historyKeyOf, type Run } from '../runs/run.js';
import type { ResourceHistory } from './resource-history.js';
import { NO_VALUES, type Sighting, type Streak } from './streak.js';

/** How far the time of a run may lie from the time that its plan put into a value. */
const SLACK_OF_PLAN_TIME = 2000;
const SLACK_OF_UPLOAD_TIME = 30_000;

export const isFollower = ({ cause }: Diagnosis): boolean => CAUSE_TRAITS[cause].isFollower;

/** What else a plan holds, which decides what an unknown value in it can have come from. */
export interface OtherChanges {
  /** Somebody's change. */
  readonly hasWork: boolean;
  /** A value that the run itself makes, such as a timestamp. */
  readonly hasChurn: boolean;
}

/** `lastCommit` is that of the run before. */
export function otherChangesIn(
  run: Run,
  tracks: ReadonlyMap<string, ResourceHistory>,
  lastCommit?: string,
): OtherChanges {
  const { commit } = run.label;
  const isNewCommit = commit !== undefined && lastCommit !== undefined && commit !== lastCommit;
  const isWork = (change: Diagnosis, trace: AttributeFingerprint): boolean => {
    const origin = isRunTime(trace, run) ? 'machine' : trace.origin;
    const isVisible = trace.planned !== undefined || trace.old === undefined;
    if (!isVisible || origin === 'machine' || origin === 'trigger') return false;
    const isStuck = tracks.get(historyKeyOf(change))?.streaks.some(({ key, stuck }) => key === trace.key && stuck);
    return origin === 'content' ? isNewCommit : !isStuck;
  };
  const roots = run.plan.changes.filter((change) => !isFollower(change));
  return {
    hasWork: roots.some((change) => change.traces.length === 0 || change.traces.some((trace) => isWork(change, trace))),
    hasChurn: roots.some(({ traces }) => traces.some((trace) => trace.origin === 'machine' || isRunTime(trace, run))),
  };
}

/** The value holds the time of the run, as `plantimestamp()` gives it. An artefact was built a while before. */
function isRunTime({ stamp }: AttributeFingerprint, { plan, timed, position }: Run): boolean {
  if (!stamp || !timed) return false;
  const slack = plan.time === undefined ? SLACK_OF_UPLOAD_TIME : SLACK_OF_PLAN_TIME;
  return position.time >= stamp[0] - slack && position.time < stamp[1] + slack;
}

/** By key: a change's diffs as the plan alone shows them. `plan` is the number of that plan. */
export function sightingsOf({ traces, action }: Diagnosis, { label }: Run, plan: number): Map<string, Sighting> {
  const { name: run, commit } = label;
  if (traces.length === 0) return new Map([[NO_VALUES, { plan, run, commit, action, origin: 'work' }]]);
  return new Map(
    traces.map(
      ({ key, planned, old, detail, origin, template, parts, substitutes, above, inexact, elements, edits }) => [
        key,
        {
          plan,
          run,
          commit,
          action,
          planned,
          old,
          detail,
          origin,
          template,
          parts,
          substitutes,
          above,
          inexact,
          elements: elements?.flat(),
          edits,
        },
      ],
    ),
  );
}

/** The same, with what the run, the rest of the plan and the resource's past say of where each value comes from. */
export function judgedSightingsOf(
  change: Diagnosis,
  run: Run,
  plan: number,
  others: OtherChanges,
  streaks: readonly Streak[],
): Map<string, Sighting> {
  const sightings = sightingsOf(change, run, plan);
  if (change.traces.every(({ origin, planned }) => origin === 'work' && planned !== undefined)) return sightings;

  const lastPlanned = new Map(streaks.map(({ key, sightings: past }) => [key, past.at(-1)?.planned]));
  const renewed = change.traces.filter(
    (trace) => trace.planned !== undefined && trace.planned !== lastPlanned.get(trace.key) && !isRunTime(trace, run),
  );
  const beside = {
    work: renewed.some(({ origin }) => origin === 'work'),
    release: renewed.some(({ origin }) => origin === 'release'),
    hash: renewed.some(({ made }) => made === 'hash'),
  };
  for (const trace of change.traces) {
    const sighting = sightings.get(trace.key) as Sighting;
    const isUnknown = trace.planned === undefined && trace.old !== undefined && trace.attributes.length > 0;
    // `app-1.2.zip` with a new hash is a release, though it was built in another repository and the commit stays.
    const isHashOfRelease = trace.made === 'hash' && trace.origin === 'content' && (beside.work || beside.release);
    const isNameOfRelease = trace.origin === 'release' && (beside.work || beside.hash);
    if (isRunTime(trace, run)) {
      sightings.set(trace.key, { ...sighting, origin: 'machine', template: undefined });
    } else if (isHashOfRelease || isNameOfRelease) {
      sightings.set(trace.key, { ...sighting, explained: true });
    } else if (isUnknown && !others.hasWork && (trace.origin === 'work' || others.hasChurn)) {
      // Nobody's change can have made it unknown, so a new old value is churn, whatever it looks like.
      sightings.set(trace.key, { ...sighting, origin: others.hasChurn ? 'machine' : 'content', template: undefined });
    }
  }
  return sightings;
}
