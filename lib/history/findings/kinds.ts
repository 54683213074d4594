import type { FindingEvidence, FirstSeen, Kind } from './finding.js';
import { nothingTookHold } from './progress.js';
import {
  type ApplyAttempt,
  appliedBy,
  commitChanged,
  isBefore,
  MOST_NAMED_RUNS,
  NO_VALUES,
  type Proof,
  REMEMBERED_PLANS,
  type Sighting,
  type Streak,
  sameDiff,
  succeededBy,
  unbrokenRun,
} from './streak.js';

/** What is known of a plan, and of one resource in it, beside the diff of one attribute. */
export interface PlanContext {
  /** When the plan was made; infinite where that is not known. */
  readonly time: number;
  /** What a diff that begins with this plan is dated by. */
  readonly since: FirstSeen;
  readonly repeatAfter: number;
  /** Why a diff that only repeats may not have been applied. */
  readonly doubt: FindingEvidence['caveat'];
  /** For a value that only follows another resource: the kind of that root's finding, or `ordinary`. */
  readonly root?: Kind | 'ordinary';
  /** The applies in a row that have failed on the resource. */
  readonly failures: readonly ApplyAttempt[];
  /** The run of the first of them. */
  readonly failingSince?: FirstSeen;
  /** The resource has an open finding that is failing. */
  readonly wasFailing: boolean;
}

/** An unknown value, or a fresh one, proves nothing in two plans. */
export const PLANS_WITHOUT_PROOF = 3;
const FLAPS = 3;
/** One failed apply and then another diff is most often someone's fix, so it takes two. */
export const FAILURES_OF_OTHER_DIFFS = 2;
const APPLIES_OF_OTHER_VALUES = 3;

/** What a streak's sightings prove, now that the last has been added. Undefined if they prove nothing. */
export function kindOf(streak: Streak, context: PlanContext): Proof | undefined {
  const { root } = context;
  const failure = keepsFailing(streak, context) ?? (streak.key === NO_VALUES ? undefined : failing(streak, context));
  if (failure || streak.key === NO_VALUES) return failure;
  // A replacement on a trigger is asked for, so it is a finding only where its trigger is.
  if (lastOf(streak).origin === 'trigger')
    return root && root !== 'ordinary' ? proof(root, streak, { caveat: 'follows' }) : undefined;
  if (root === 'ordinary') return needless(streak);
  const own =
    flapping(streak, context) ??
    worseOf(recurring(streak, context), lastingEdit(streak, context)) ??
    churning(streak, root !== undefined) ??
    neverTakes(streak, context, APPLIES_OF_OTHER_VALUES);
  return own ?? (root && proof(root, streak, { caveat: 'follows' }));
}

const worseOf = (one: Proof | undefined, other: Proof | undefined): Proof | undefined =>
  one?.kind !== 'perpetual' && other?.kind === 'perpetual' ? other : (one ?? other);

const lastOf = (streak: Streak): Sighting => streak.sightings.at(-1) as Sighting;

const proof = (kind: Kind, { repeats, comebacks, appliedIn }: Streak, more: Partial<FindingEvidence> = {}): Proof => ({
  kind,
  evidence: { plans: repeats, comebacks, appliedIn, ...more },
});

/** The same diff, after an apply that failed on it. */
function failing(streak: Streak, { time }: PlanContext): Proof | undefined {
  const earlier = streak.sightings.slice(-streak.repeats, -1).filter((sighting) => appliedBy(sighting, time));
  const error = earlier.at(-1)?.apply?.error;
  const failedIn = earlier.flatMap(({ apply }) => (apply?.error === undefined ? [] : apply.run));
  if (error === undefined) return undefined;
  return proof('failing', streak, { error, appliedIn: failedIn.slice(-MOST_NAMED_RUNS) });
}

/** Any diff of a resource on which applies keep failing: a new image each time, or a create that was a replacement. */
function keepsFailing(streak: Streak, { failures, wasFailing, time }: PlanContext): Proof | undefined {
  const earlier = failures.filter((failure) => isBefore(failure, time));
  if (earlier.length < FAILURES_OF_OTHER_DIFFS && !(wasFailing && earlier.length > 0)) return undefined;
  // One failure says nothing of an attribute that it was not about, such as the next release beside a mended value.
  if (earlier.length < FAILURES_OF_OTHER_DIFFS && !streak.stuck && lastOf(streak).action === 'update') return undefined;
  return proof('failing', streak, { error: earlier.at(-1)?.error, appliedIn: earlier.map(({ run }) => run) });
}

function recurring(streak: Streak, context: PlanContext): Proof | undefined {
  const { planned, old } = lastOf(streak);
  const least = planned === undefined ? PLANS_WITHOUT_PROOF : 2;
  if (streak.repeats < least) return undefined;
  if (streak.comebacks > 0)
    return proof('perpetual', streak, planned === undefined && old === undefined ? { caveat: 'hidden' } : {});
  return streak.repeats < context.repeatAfter ? undefined : repeating(streak, streak.repeats, context);
}

/** The last so many plans have had the diff, and no apply of it is known to have come between them. */
function repeating(streak: Streak, plans: number, { doubt }: PlanContext): Proof | undefined {
  if (streak.stuck?.kind === 'failing' || streak.stuck?.kind === 'perpetual') return undefined;
  // Applies that ran after this plan was made prove nothing yet, but were reported.
  const appliedIn = streak.sightings.slice(-plans).flatMap(({ apply }) => apply?.run ?? []);
  const caveat = streak.sightings.at(-2)?.blocked ? 'blocked' : appliedIn.length > 0 ? undefined : doubt;
  return proof('repeating', streak, { plans, caveat, appliedIn: appliedIn.slice(-MOST_NAMED_RUNS) });
}

/** The old value has stayed through at least this many applies, whatever they planned. */
export function neverTakes(streak: Streak, { time }: PlanContext, applies: number): Proof | undefined {
  const run = unbrokenRun(streak);
  const start = run.findLastIndex((sighting, at) => at === 0 || !nothingTookHold(run[at - 1] as Sighting, sighting));
  const applied = run.slice(start, -1).filter((sighting) => succeededBy(sighting, time));
  if (applied.length < applies) return undefined;
  const appliedIn = applied.flatMap(({ apply }) => apply?.run ?? []).slice(-MOST_NAMED_RUNS);
  const evidence = { plans: run.length - start, comebacks: applied.length, appliedIn, caveat: 'never-takes' } as const;
  return { kind: 'perpetual', evidence };
}

/** One element of a list has been in every plan, while others came and went. */
function lastingEdit(streak: Streak, context: PlanContext): Proof | undefined {
  const { edits: all = [], action, parts } = lastOf(streak);
  // `v1 -> v2` and then `v1 -> v3` is a value that moves on, for which `neverTakes` asks more.
  const edits = parts?.length ? all : all.filter((edit) => edit.charAt(1) === '+');
  if (edits.length === 0) return undefined;
  const run = unbrokenRun(streak);
  const startOf = (edit: string): number =>
    run.findLastIndex((one) => one.action !== action || !one.edits?.includes(edit)) + 1;
  const since = run.slice(Math.min(...edits.map(startOf)));
  const applied = since.slice(0, -1).filter((one) => succeededBy(one, context.time));
  // In text, two edits of two look-alike rules can read the same, so it takes one plan more.
  const margin = edits[0]?.startsWith('j') ? 0 : 1;
  if (applied.length > margin) {
    const appliedIn = applied.flatMap(({ apply }) => apply?.run ?? []).slice(-MOST_NAMED_RUNS);
    return { kind: 'perpetual', evidence: { plans: since.length, comebacks: applied.length, appliedIn } };
  }
  const isWaiting = applied.length === 0 && since.length >= context.repeatAfter + margin;
  return isWaiting ? repeating(streak, since.length, context) : undefined;
}

/** Some of a stuck list's edits have taken hold, and this shows that another has not. */
export function elementSurvived(streak: Streak, { time }: PlanContext): Proof | undefined {
  const [previous, last] = unbrokenRun(streak).slice(-2);
  if (!previous?.apply || !last || !succeededBy(previous, time)) return undefined;
  const applied = new Set(previous.elements);
  if (!last.elements?.some((element) => applied.has(element))) return undefined;
  return { kind: 'perpetual', evidence: { plans: 2, comebacks: 1, appliedIn: [previous.apply.run] } };
}

/** Each release turns this follower's value unknown, and each apply gives it the value that it had. */
const needless = (streak: Streak): Proof | undefined =>
  streak.comebacks >= PLANS_WITHOUT_PROOF - 1 ? proof('perpetual', streak, { caveat: 'needless' }) : undefined;

const undoes = (sighting: Sighting, earlier: Sighting): boolean =>
  earlier.planned === sighting.old || [earlier.action, sighting.action].sort().join() === 'create,delete';

function flapping(streak: Streak, { time }: PlanContext): Proof | undefined {
  const last = lastOf(streak);
  if (last.planned === undefined) return undefined;
  const appliedIn: string[] = [];
  let previous: Sighting | undefined;
  let apply: string | undefined;
  let rival: Sighting | undefined;
  for (const sighting of streak.sightings.filter(({ plan }) => plan > last.plan - REMEMBERED_PLANS)) {
    if (!sameDiff(sighting, last)) {
      rival = sighting;
      continue;
    }
    // Commits that switch back and forth, as for blue and green or to scale up and down, are someone's work.
    const isSwitched = rival !== undefined && commitChanged(rival, sighting) && undoes(sighting, rival);
    if (previous && sighting.plan > previous.plan + 1 && apply !== undefined) {
      if (!isSwitched) appliedIn.push(apply);
      apply = undefined;
    }
    if (succeededBy(sighting, time)) apply = sighting.apply?.run;
    [previous, rival] = [sighting, undefined];
  }
  if (appliedIn.length < FLAPS - 1) return undefined;
  return {
    kind: 'flapping',
    evidence: {
      plans: appliedIn.length + 1,
      comebacks: appliedIn.length,
      appliedIn: appliedIn.slice(-MOST_NAMED_RUNS),
    },
  };
}

/** `anyValue`: the resource follows a finding, so even a new version number in each plan is churn and no release. */
function churning(streak: Streak, anyValue: boolean): Proof | undefined {
  const seen = new Set<string | undefined>();
  let fresh = 0;
  let previous: Sighting | undefined;
  for (const sighting of unbrokenRun(streak)) {
    const value = sighting.planned ?? sighting.old;
    if (isPlainWork(sighting) && !anyValue) fresh = 0;
    else if (!seen.has(value) && (anyValue || !mayBeRelease(sighting, previous))) fresh++;
    seen.add(value);
    previous = sighting;
  }
  if (fresh < PLANS_WITHOUT_PROOF) return undefined;
  const { origin, commit } = lastOf(streak);
  const caveat = origin === 'content' && commit === undefined ? 'no-commits' : undefined;
  return proof('churning', streak, { plans: Math.max(streak.plans, fresh), caveat });
}

/** The value is there to see, and nothing machine-made changes in it. */
export const isPlainWork = ({ origin, planned }: Sighting): boolean => origin === 'work' && planned !== undefined;

/** A new value that a release could have brought neither counts as churn nor ends it. */
function mayBeRelease(sighting: Sighting, previous: Sighting | undefined): boolean {
  const { origin, explained, template, commit } = sighting;
  if (explained || origin === 'work' || (origin === 'release' && commit === undefined)) return true;
  if (!previous) return false;
  const restChanged = template !== undefined && previous.template !== undefined && template !== previous.template;
  return restChanged || (origin !== 'machine' && commitChanged(previous, sighting));
}

/** A diff that was proved to survive its apply is back. */
export function returned(streak: Streak): Proof | undefined {
  const { proven } = streak;
  return proven && sameDiff(proven.sighting, lastOf(streak))
    ? proof(proven.kind, streak, { caveat: 'returned' })
    : undefined;
}
