import { countsAsEvidence, historyKeyOf, type Run, type RunApply, type StoredChange } from '../runs/run.js';
import type { Finding, FirstSeen } from './finding.js';
import { FAILURES_OF_OTHER_DIFFS } from './kinds.js';
import { type PlanFacts, type ResourceHistory, type Tracks, updatedFinding } from './resource-history.js';
import { sightingsOf } from './sightings.js';
import type { FindingRules, StackState } from './stack-state.js';
import { type ApplyAttempt, MOST_NAMED_RUNS, type Proof } from './streak.js';
import {
  afterApply,
  afterBlockedApply,
  afterUncountedFailure,
  newStreak,
  withApplyNoted,
} from './streak-transitions.js';
import { factsOf, firstSeenIn } from './take-plan.js';

/** Notes on each resource what the applies of a tracked run did to it. `state` is the stack's, before that run. */
export function takeApplies(tracks: Tracks, state: StackState, run: Run): void {
  const since = firstSeenIn(run, state);
  for (const apply of run.applies) {
    for (const change of run.plan.changes) {
      const resource = tracks.get(historyKeyOf(change));
      if (!resource) continue;
      const { address, streaks, finding } = resource;
      const attempt = attemptOf(apply, change, run);
      if (!attempt) {
        const blocked = apply.failed ? streaks.map((one) => afterBlockedApply(one).streak) : streaks;
        tracks.set(address, { ...resource, streaks: blocked, finding: findingAfter(finding, undefined) });
        continue;
      }
      const sightings = sightingsOf(change, run, 0);
      const isUnforeseen = !countsAsEvidence(run) && run.plan.format !== 'stream';
      const isWhole = change.action !== 'update';
      tracks.set(address, {
        ...resource,
        ...failuresAfter(resource, attempt, since, apply !== run.applies[0]),
        streaks: streaks.map(
          (one) => afterApply(one, { attempt, isUnforeseen, isWhole, sighting: sightings.get(one.key) }).streak,
        ),
        finding: findingAfter(finding, attempt),
      });
    }
  }
}

/**
 * A pull request's apply that failed shows that applies fail on a resource, and nothing else: its plan is of code that
 * may never be merged. So it ends nothing, and leaves an open finding as it is.
 */
export function takeFailures(tracks: Tracks, state: StackState, run: Run, rules: FindingRules): void {
  let facts: PlanFacts | undefined;
  for (const apply of run.applies) {
    for (const change of run.plan.changes) {
      const attempt = attemptOf(apply, change, run);
      if (attempt?.error === undefined) continue;
      facts ??= factsOf(tracks, state, run, rules);
      const address = historyKeyOf(change);
      const before = tracks.get(address) ?? { address, streaks: [] };
      const failed = { ...before, ...failuresAfter(before, attempt, facts.since, apply !== run.applies[0]) };
      const failing = before.finding?.status === 'open' ? undefined : failingProof(failed.failures);

      const streaks = new Map(before.streaks.map((streak) => [streak.key, streak]));
      for (const [key, sighting] of sightingsOf(change, run, state.plans)) {
        const streak = streaks.get(key) ?? newStreak(key, failed.failingSince ?? facts.since, state.plans);
        streaks.set(key, afterUncountedFailure(streak, { ...sighting, apply: attempt }, failing).streak);
      }
      const resource = { ...failed, streaks: [...streaks.values()] };
      const finding = failing ? updatedFinding(resource, change, 'gone', facts) : before.finding;
      tracks.set(address, { ...resource, finding });
    }
  }
}

function failingProof(failures: readonly ApplyAttempt[] = []): Proof | undefined {
  if (failures.length < FAILURES_OF_OTHER_DIFFS) return undefined;
  const [appliedIn, error] = [failures.map(({ run }) => run), failures.at(-1)?.error];
  return { kind: 'failing', evidence: { plans: failures.length, comebacks: 0, appliedIn, error } };
}

/** Undefined if the apply did not reach the resource. */
function attemptOf(apply: RunApply, change: StoredChange, { label }: Run): ApplyAttempt | undefined {
  const outcome = apply.outcomeOf(change);
  if (outcome.status === 'not-reached') return undefined;
  return { time: apply.time ?? 0, run: label.name, error: outcome.status === 'failed' ? outcome.error : undefined };
}

function findingAfter(finding: Finding | undefined, attempt: ApplyAttempt | undefined): Finding | undefined {
  if (finding?.status !== 'open') return finding;
  const isWaiting = finding.stuck.some(({ kind }) => kind === 'repeating');
  return {
    ...finding,
    stuck: isWaiting ? finding.stuck.map((one) => withApplyNoted(one, attempt)) : finding.stuck,
    awaitingVerdict: attempt ? attempt.error === undefined : finding.awaitingVerdict,
  };
}

/** An apply that is tried again in the same run counts once. */
function failuresAfter(
  { failures = [], failingSince }: ResourceHistory,
  attempt: ApplyAttempt,
  since: FirstSeen,
  isRetry: boolean,
): Pick<ResourceHistory, 'failures' | 'failingSince'> {
  if (attempt.error === undefined) return { failures: undefined, failingSince: undefined };
  const earlier = isRetry && failures.at(-1)?.run === attempt.run ? failures.slice(0, -1) : failures;
  return { failures: [...earlier, attempt].slice(-MOST_NAMED_RUNS), failingSince: failingSince ?? since };
}
