import type { StoredChange } from '../runs/run.js';
import type { FirstSeen, Resolution } from './finding.js';
import {
  elementSurvived,
  isPlainWork,
  kindOf,
  neverTakes,
  PLANS_WITHOUT_PROOF,
  type PlanContext,
  returned,
} from './kinds.js';
import { tookHold } from './progress.js';
import {
  type ApplyAttempt,
  commitChanged,
  MOST_NAMED_RUNS,
  NO_VALUES,
  type Proof,
  REMEMBERED_PLANS,
  type Sighting,
  type Streak,
  sameDiff,
  sharesEdit,
  succeededBy,
} from './streak.js';

// Every change to a streak is made here. Each function leaves its input as it is, and says why it did what it did.

export interface Transition<Reason extends string> {
  readonly streak: Streak;
  readonly reason: Reason;
}

/** The only reasons for which a stuck attribute stops being one. Each is evidence that its trouble is over. */
export type Ending = Resolution['reason'];

export const newStreak = (key: string, since: FirstSeen, plan: number): Streak => ({
  key,
  sightings: [],
  since,
  plans: 0,
  repeats: 0,
  comebacks: 0,
  appliedIn: [],
  lastPlan: plan,
});

/** A plan shows the attribute changing. */
export function afterSighting(
  before: Streak,
  sighting: Sighting,
  context: PlanContext,
): Transition<'proved' | 'not-over' | 'returned' | 'unproved' | Ending> {
  const streak = withSighting(before, sighting, context);
  const proved = kindOf(streak, context);
  if (proved) {
    const dated = proved.kind === 'failing' ? { ...streak, since: sinceFailing(streak, context) } : streak;
    return { streak: withProof(dated, proved, sighting), reason: 'proved' };
  }

  const ending = streak.stuck && endingOf(streak, streak.stuck, sighting, context);
  if (streak.stuck && !ending)
    return { streak: { ...streak, stuck: carriedOver(streak, streak.stuck, context) }, reason: 'not-over' };

  const isFollower = context.root !== undefined || sighting.origin === 'trigger';
  const stuck = isFollower ? undefined : returned(streak);
  return { streak: { ...streak, stuck }, reason: stuck ? 'returned' : (ending ?? 'unproved') };
}

/** Each failed release has a new diff, but the trouble began with the first of them. */
function sinceFailing({ since, stuck }: Streak, { failingSince }: PlanContext): FirstSeen {
  return !stuck && failingSince && failingSince.run.at <= since.run.at ? failingSince : since;
}

function withProof(streak: Streak, stuck: Proof, sighting: Sighting): Streak {
  const { kind, evidence } = stuck;
  const survivesApplies = kind === 'flapping' || (kind === 'perpetual' && streak.comebacks > 0);
  const isLasting = survivesApplies && sighting.planned !== undefined && evidence.comebacks > 0;
  return { ...streak, stuck, proven: isLasting ? { kind, sighting } : streak.proven };
}

/** A stuck attribute still changes, though no longer as its kind demands. That alone does not end its trouble. */
function endingOf(streak: Streak, { kind }: Proof, last: Sighting, context: PlanContext): Ending | undefined {
  if (context.root === 'ordinary') return 'ordinary';
  const previous = streak.sightings.at(-2);
  if (!previous) return undefined;
  if (kind !== 'churning' && elementSurvived(streak, context)) return undefined;
  if (kind === 'failing' && succeededBy(previous, context.time))
    return neverTakes(streak, context, 1) ? undefined : 'took-hold';
  if (sameDiff(previous, last) || kind === 'flapping') return undefined;
  if (kind === 'churning') return isPlainWork(last) ? 'ordinary' : undefined;
  return tookHold(previous, last, streak) ? 'took-hold' : undefined;
}

/** The verdict on a trouble that is not over, brought up to date. */
function carriedOver(streak: Streak, stuck: Proof, context: PlanContext): Proof {
  if (stuck.kind !== 'failing' && stuck.kind !== 'repeating') return stuck;
  const [previous, last] = streak.sightings.slice(-2);
  const hasMovedOn = stuck.kind === 'repeating' && previous && last && !sameDiff(previous, last);
  return (
    neverTakes(streak, context, 1) ??
    elementSurvived(streak, context) ??
    (hasMovedOn ? { ...stuck, evidence: { ...stuck.evidence, caveat: 'moved-on' } } : stuck)
  );
}

function withSighting(streak: Streak, sighting: Sighting, { time, since }: PlanContext): Streak {
  const last = streak.sightings.at(-1);
  const isUnbroken = last !== undefined && streak.lastPlan === sighting.plan - 1;
  const isRepeat = isUnbroken && sameDiff(last, sighting);

  // Releases change the value in every plan, so a diff is only as old as its present value, unless a machine made that.
  const wasSeenLately = streak.sightings.some(
    (one) => one.plan > sighting.plan - REMEMBERED_PLANS && sameDiff(one, sighting),
  );
  const goesOn = isUnbroken && (sighting.origin !== 'work' || sharesEdit(last, sighting));
  const isNew = !streak.stuck && !wasSeenLately && !goesOn;

  // A hidden value that changes with the commit may be a new release each time.
  const isHidden = sighting.planned === undefined && sighting.old === undefined;
  const mayBeRelease = isRepeat && isHidden && commitChanged(last, sighting);
  const repeats = isRepeat ? streak.repeats + Number(!mayBeRelease) : 1;

  const sameBefore = repeats > 1 ? streak.sightings.slice(1 - repeats) : [];
  const survived = sameBefore.filter((one) => succeededBy(one, time) && !one.apply?.counted);
  const kept = streak.sightings
    .slice(1 - REMEMBERED_PLANS)
    .map((one) => (one.apply && survived.includes(one) ? { ...one, apply: { ...one.apply, counted: true } } : one));
  const appliedIn = [...(isRepeat ? streak.appliedIn : []), ...survived.flatMap(({ apply }) => apply?.run ?? [])];
  return {
    ...streak,
    sightings: [...kept, sighting],
    since: isNew ? since : streak.since,
    plans: isUnbroken && !isNew ? streak.plans + 1 : 1,
    repeats,
    comebacks: (isRepeat ? streak.comebacks : 0) + survived.length,
    appliedIn: appliedIn.slice(-MOST_NAMED_RUNS),
    lastPlan: sighting.plan,
  };
}

/** A plan does not show the attribute changing. `change` is what else it does to the resource, if anything. */
export function afterAbsence(
  streak: Streak,
  plan: number,
  change?: StoredChange,
): Transition<'cannot-tell' | 'between-flaps' | 'gone'> {
  const wasInLastPlan = streak.lastPlan === plan - 1;
  if (wasInLastPlan && change && mayHide(change, streak, plan))
    return { streak: { ...streak, lastPlan: plan }, reason: 'cannot-tell' };
  // One clean plan is part of flapping; it takes two to end it.
  if (wasInLastPlan && streak.stuck?.kind === 'flapping') return { streak, reason: 'between-flaps' };
  const sightings = streak.lastPlan <= plan - REMEMBERED_PLANS ? [] : streak.sightings;
  return { streak: { ...streak, stuck: undefined, sightings }, reason: 'gone' };
}

/**
 * The attribute has no diff, because its rival has one: the apply took a rule away, and the rule's own resource plans to
 * make it again. The fight goes on, so the streak stays stuck.
 */
export const afterRivalsTurn = (streak: Streak): Transition<'rival-differs'> => ({ streak, reason: 'rival-differs' });

/** Whether the attribute's diff could still be there, behind this change. */
function mayHide(
  { traces, action, otherKeys }: StoredChange,
  { key, sightings, stuck }: Streak,
  plan: number,
): boolean {
  const last = sightings.at(-1);
  if (key === NO_VALUES) return false;
  if (traces.length === 0 || (last?.action === 'update' && action === 'replace')) return true;

  const changed = [...traces.map((trace) => trace.key), ...(otherKeys ?? [])];
  if (changed.includes(key) || (stuck && last?.above?.some((outer) => changed.includes(outer)))) return true;

  // The object is to be made anew or to go, so no attribute is compared: a failed replacement leaves a create.
  if (stuck && traces.every(({ attributes }) => attributes.length === 0)) return true;

  // An update in which the plan showed no attribute cannot be seen beside one that it does show.
  const wasInvisible = last?.action === 'update' && last.planned === undefined && last.origin === 'work' && !last.parts;
  if (stuck && wasInvisible) return true;

  // An inexact fingerprint's diff may now have another key, which gets time to be proved.
  const isExact = traces.some(({ parts }) => parts);
  if (stuck && last?.inexact && last.action === action && isExact && plan - last.plan <= PLANS_WITHOUT_PROOF)
    return true;

  // With no list of what else changes, a known value may hide an unknown one for one plan.
  const wasUnknown = last !== undefined && last.planned === undefined && last.plan === plan - 1;
  return !otherKeys && wasUnknown && action === 'update' && traces.some(({ planned }) => planned);
}

export interface AppliedChange {
  readonly attempt: ApplyAttempt;
  /** The attribute's diff in the plan that was applied, if it had one. */
  readonly sighting?: Sighting;
  /** The apply made a change that no counted plan has shown, as that of a destroy or a targeted plan does. */
  readonly isUnforeseen: boolean;
  /** It created, replaced or deleted the resource. */
  readonly isWhole: boolean;
}

/** An apply reached the resource. */
export function afterApply(
  streak: Streak,
  { attempt, sighting, isUnforeseen, isWhole }: AppliedChange,
): Transition<'applied' | 'due-again' | 'unrelated'> {
  const last = streak.sightings.at(-1);
  if (last && sighting && sameDiff(last, sighting)) {
    // A later log, pushed again or ahead of its own plan, must not undo what the plans in between have proved.
    const hasSucceeded = last.apply?.run === attempt.run && last.apply.error === undefined;
    const applied = hasSucceeded ? streak : withLast(streak, { ...last, apply: attempt });
    return { streak: { ...applied, stuck: streak.stuck && withApplyNoted(streak.stuck, attempt) }, reason: 'applied' };
  }
  // After a destroy, or a targeted apply of another value, the old diff is due again and proves nothing.
  if (isUnforeseen && attempt.error === undefined && (sighting || isWhole))
    return { streak: { ...streak, sightings: [], proven: undefined }, reason: 'due-again' };
  return { streak, reason: 'unrelated' };
}

/** A diff that has only repeated was waiting for its apply. Once one is reported, the evidence must not deny it. */
export function withApplyNoted<Proved extends Proof>(proved: Proved, attempt: ApplyAttempt | undefined): Proved {
  const { kind, evidence } = proved;
  if (kind !== 'repeating') return proved;
  if (!attempt)
    return evidence.caveat === 'no-applies' ? { ...proved, evidence: { ...evidence, caveat: undefined } } : proved;
  const appliedIn = [...new Set([...evidence.appliedIn, attempt.run])].slice(-MOST_NAMED_RUNS);
  return { ...proved, evidence: { ...evidence, appliedIn, error: attempt.error, caveat: undefined } };
}

/**
 * The apply of a plan that does not count has failed on the attribute's resource.
 * @param sighting its diff in that plan, numbered as the last plan that did count
 * @param failing set if the failures so far make the resource a finding
 */
export function afterUncountedFailure(
  streak: Streak,
  sighting: Sighting,
  failing: Proof | undefined,
): Transition<'failed'> {
  const last = streak.sightings.at(-1);
  // What the tracked branch's last plan showed must stay, since its next plan is compared with that.
  const isFree = !last || streak.lastPlan < sighting.plan;
  const seen = isFree
    ? { ...streak, sightings: [sighting], plans: 1, repeats: 1, comebacks: 0, appliedIn: [], lastPlan: sighting.plan }
    : streak;
  const noted = !isFree && sameDiff(last, sighting) ? withLast(seen, { ...last, apply: sighting.apply }) : seen;
  return { streak: { ...noted, stuck: failing ?? streak.stuck }, reason: 'failed' };
}

/** An apply failed on another resource before it reached this one. */
export function afterBlockedApply(streak: Streak): Transition<'blocked' | 'unrelated'> {
  const last = streak.sightings.at(-1);
  if (!last) return { streak, reason: 'unrelated' };
  return { streak: withLast(streak, { ...last, blocked: true }), reason: 'blocked' };
}

const withLast = (streak: Streak, last: Sighting): Streak => ({
  ...streak,
  sightings: streak.sightings.with(-1, last),
});
