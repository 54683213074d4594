import type { Diagnosis } from '../analysis/diagnosis.js';
import { comebackOf } from '../analysis/returning.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import { rankOf } from '../diagnose/model.js';
import { verdictIn } from '../diagnose/verdict.js';
import type { PlanStep } from '../identity/signature.js';
import type { Masked } from '../mask/masked.js';
import { showValue } from '../mask/show.js';
import type { Plan } from '../plan/model.js';
import { groupBy } from '../util/group-by.js';
import { type AuthoredStep, authoredStepOf, type ReviewedStep, stepOf } from './authorship.js';
import { absencesIn, changeAt } from './cancelled.js';
import { hasComeBack } from './history-baseline.js';
import { isKnown, type JudgeOptions, weighChanges } from './judge.js';
import { keyOfStep, type MissingChange, type PlanMatch, type ReviewNote } from './model.js';
import { placesOf } from './upstream.js';

export interface Review {
  /** All that the plan does, and all that it cancels. */
  readonly steps: readonly (ReviewedStep | AuthoredStep)[];
  /** Worst first. A deferred read stands under the change that it feeds. */
  readonly authored: readonly AuthoredStep[];
  /** Without deferred reads. */
  readonly known: readonly ReviewedStep[];
  /** What the baseline has and this plan lacks, and may have been applied since. */
  readonly doubtful: readonly MissingChange[];
  readonly ended: PlanMatch['ended'];
  readonly notes: readonly ReviewNote[];
}

const NO_DIFFS = {
  known: false,
  standings: new Map(),
  noise: false,
  edits: [],
  sideEffects: 0,
  code: [],
  variables: [],
  follows: [],
};

export const isAuthored = (step: ReviewedStep): step is AuthoredStep => !step.known;

/** Tells what a pull request does from what the tracked branch does too. */
export function reviewPlan(plan: Plan, diagnoses: readonly Diagnosis[], options: JudgeOptions): Review {
  const { match } = options;
  const weighed = weighChanges(plan, diagnoses, options);
  const own = new Set(weighed.filter((one) => !isKnown(one)));
  const sources = groupBy(own, ({ change }) => placesOf(change.address, change.action === 'read'));
  const planned = [
    ...weighed.map((one) => (own.has(one) ? authoredStepOf(one, sources, plan, options) : stepOf(one))),
    ...otherStepsOf(plan, options),
  ];
  const { cancelled, doubtful } = absencesIn(plan, options);
  const steps = withReturningFollowers(withCancelled(planned, cancelled, plan));
  return {
    steps,
    authored: withReads(steps.filter(isAuthored)).sort((one, other) => rankOf(other.severity) - rankOf(one.severity)),
    known: steps.filter(({ known, action }) => known && action !== 'read'),
    doubtful,
    ended: match.ended,
    notes: match.notes,
  };
}

/** Imports, moves and invocations. */
function otherStepsOf(plan: Plan, { match, maskOf }: JudgeOptions): ReviewedStep[] {
  const known = new Set(match.changes.filter(({ sameAction }) => sameAction).map(keyOfStep));
  const find = changeAt(plan);
  const showId = (address: string, id: string): Masked => showValue(id, ['id'], maskOf(find(address)));
  const steps: (PlanStep & Pick<AuthoredStep, 'severity' | 'from'>)[] = [
    ...plan.imports.map(
      ({ address, id }) =>
        ({ address, action: 'import', severity: 'medium', from: id && showId(address, id) }) as const,
    ),
    ...plan.invocations.map((address) => ({ address, action: 'invoke', severity: 'medium' }) as const),
    ...plan.moves.map(([from, address]) => ({ address, action: 'move', severity: 'low', from }) as const),
  ];
  return steps.map((step) => ({ ...NO_DIFFS, ...step, known: known.has(keyOfStep(step)) }));
}

function withCancelled(
  steps: readonly ReviewedStep[],
  cancelled: readonly MissingChange[],
  plan: Plan,
): ReviewedStep[] {
  const movedTo = new Map(plan.moves);
  const keyOf = (one: MissingChange): string => keyOfStep({ ...one, address: movedTo.get(one.address) ?? one.address });
  const inPart = new Map(cancelled.filter(({ isPartial }) => isPartial).map((one) => [keyOf(one), one]));
  const cancelling = (step: PlanStep | ReviewedStep, cancels: MissingChange): AuthoredStep => {
    const severity = 'known' in step && isAuthored(step) && step.severity !== 'low' ? step.severity : 'medium';
    return { ...NO_DIFFS, ...step, known: false, noise: false, severity, cancels };
  };
  return [
    ...steps.map((step) => {
      const cancels = inPart.get(keyOfStep(step));
      return cancels ? cancelling(step, cancels) : step;
    }),
    ...cancelled
      .filter(({ isPartial }) => !isPartial)
      .map((one) => cancelling({ address: one.address, deposed: one.deposed, action: one.action }, one)),
  ];
}

/** What newly follows a known diff that keeps coming back will come back with it. */
function withReturningFollowers(steps: readonly ReviewedStep[]): ReviewedStep[] {
  const isStuck = ({ known, diagnosis, diff }: ReviewedStep): boolean =>
    known && (hasComeBack(diff?.kind) || Boolean(diagnosis && comebackOf(diagnosis)));
  const stuck = new Set<string | undefined>(steps.filter(isStuck).map(({ address }) => address));
  return steps.map((step) => {
    const { diagnosis, diff, action } = step;
    const follows = diagnosis && CAUSE_TRAITS[diagnosis.cause].isFollower && stuck.has(diagnosis.root);
    if (!isAuthored(step) || step.comeback || step.wasApplied || !follows || diff || action === 'read') return step;
    return { ...step, comeback: { verdict: verdictIn(diagnosis) } };
  });
}

/** A read that is only put off is no entry of its own, and one that is edited is one only if it feeds no other. */
function withReads(steps: readonly AuthoredStep[]): AuthoredStep[] {
  const others = steps.filter(({ action }) => action !== 'read');
  const edited = steps.filter(
    ({ action, edits, code, variables }) => action === 'read' && edits.length + code.length + variables.length > 0,
  );
  const readAt = new Map(edited.map((read) => [read.address, read]));
  const fed = new Set(others.flatMap(({ follows }) => follows));
  return [
    ...others.map((step) => ({ ...step, reads: step.follows.flatMap((address) => readAt.get(address) ?? []) })),
    ...edited.filter(({ address }) => !fed.has(address)),
  ];
}
