import { isLocal } from '../knowledge/lookup.js';
import type { Difference } from '../plan/diff/differences.js';
import type { ResourceChange } from '../plan/model.js';
import { REPLACE_AND_FORGET } from '../plan/tally.js';
import type { JudgedAttribute, Surroundings } from './attributes.js';
import { judgeAttributes } from './attributes.js';
import { effectOf, exposes } from './by-hand.js';
import type { Lineage } from './cascade/cascade.js';
import type { Node } from './cascade/node.js';
import { isTriggered } from './cascade/node.js';
import { deletedByHand } from './causes/hand-change.js';
import { VALUELESS, wholeResource } from './causes/real-change.js';
import { followerVerdict } from './causes/upstream.js';
import type { Cause } from './model.js';
import type { Rating } from './severity.js';
import { rate } from './severity.js';
import { isOwnEdit, sideEffectOf } from './side-effects.js';
import { afterItsApply, beforeAnyApply } from './survival.js';
import type { Verdict } from './verdict.js';
import { byWeight, verdictIn } from './verdict.js';

/** One resource's change with its verdict, on real values. */
export interface JudgedChange extends Rating {
  readonly node: Node;
  /** That of the attribute which explains the change best, or of the resource as a whole. */
  readonly verdict: Verdict;
  /** The one that drives the change first. */
  readonly causes: readonly Cause[];
  /** Those that drive the change first. */
  readonly attributes: readonly JudgedAttribute[];
  /** The change as a whole is known to have come back after an apply. */
  readonly survived: boolean;
  /** It is not noise yet, and is once all that drives it has survived an apply. */
  readonly noiseIfItSurvives?: boolean;
  /** The position of an attribute that drives nothing, and keeps the change from being noise. */
  readonly beside?: number;
  readonly lineage?: Lineage;
}

/** What history and the user's code add to a plan, where they are at hand. */
export interface Hindsight {
  /** Whether a resource's diff, or one attribute's, is known to have come back after an apply. */
  survived?(change: ResourceChange, difference?: Difference): boolean;
  readonly code?: CodeJudge;
}

export interface CodeJudge {
  attributes(node: Node, attributes: readonly JudgedAttribute[]): readonly JudgedAttribute[];
  /** For a change that no attribute drives. */
  resource(node: Node, verdict: Verdict): Verdict;
}

export function judgeChange(node: Node, around: Surroundings, { survived, code }: Hindsight): JudgedChange {
  const { change } = node;
  const fromOnePlan = withoutProvidersUnknowns(node, judgeAttributes(node, around));
  const withHistory = fromOnePlan.map((one) => (survived?.(change, one.difference) ? asSurvivor(one, node) : one));
  const judged = code?.attributes(node, withHistory) ?? withHistory;

  const driving = judged.filter(({ drives }) => drives).sort(mostTellingFirst);
  const others = judged.filter(({ drives }) => !drives);
  const attributes = [...driving, ...others.map((one) => ({ ...one, ownEdit: isOwnEdit(one, node) || undefined }))];
  const hasReturned = survived?.(change) ?? false;
  const [first] = driving;
  const own = first ? first.verdict : wholeVerdict(node, around, hasReturned);
  const main = first ? own : (code?.resource(node, own) ?? own);
  const weighed = weigh(
    (first ? first.survived : hasReturned) ? verdictIn(main) : beforeAnyApply(main),
    attributes,
    node,
  );

  const rating = rate({
    knowledge: node.knowledge,
    type: change.type,
    action: change.action,
    forgets: change.reason === REPLACE_AND_FORGET,
    attributes: first ? driving.map(({ verdict, removal }) => ({ ...verdict, removal })) : [main],
    noise: weighed.verdict.noise,
    hasReturned,
  });
  return { node, attributes, survived: hasReturned, lineage: around.cascade.lineageOf(node), ...weighed, ...rating };
}

/** Among values that turn unknown, those that the provider makes are side effects of any other. */
function withoutProvidersUnknowns({ selfDriven }: Node, judged: JudgedAttribute[]): JudgedAttribute[] {
  const isProviders = ({ verdict }: JudgedAttribute): boolean => verdict.cause === 'computed-unknown';
  if (selfDriven || !judged.some((one) => one.drives && !isProviders(one))) return judged;
  return judged.map((one) => (isProviders(one) ? { ...one, drives: false } : one));
}

/** Of attributes with one cause, the one of which most is known explains the change. */
function mostTellingFirst(one: JudgedAttribute, other: JudgedAttribute): number {
  const detail = ({ ownEdit, verdict }: JudgedAttribute): number =>
    Number(Boolean(ownEdit ?? verdict.rivalAddress ?? verdict.bug));
  const risk = ({ verdict }: JudgedAttribute): number => Number(exposes(effectOf(verdict)));
  return byWeight(one.verdict, other.verdict) || risk(other) - risk(one) || detail(other) - detail(one);
}

function asSurvivor(judged: JudgedAttribute, { change }: Node): JudgedAttribute {
  if (!judged.drives) return { ...judged, survived: true };
  const verdict = judged.mayBeMadeAnew ? verdictIn(judged.verdict) : afterItsApply(judged.verdict, change.action);
  return { ...judged, verdict, survived: true };
}

type ChangeVerdict = Pick<JudgedChange, 'verdict' | 'causes' | 'noiseIfItSurvives' | 'beside'>;

/** A resource is noise only if all that drives it is, and no other attribute may really change. */
function weigh(verdict: Verdict, attributes: readonly JudgedAttribute[], node: Node): ChangeVerdict {
  const driving = attributes.filter(({ drives }) => drives).map((one) => one.verdict);
  const causes = [...new Set([verdict, ...driving].map(({ cause }) => cause))];
  const couldBeNoise = driving.length > 0 && driving.every(({ noise, survivor }) => noise || survivor?.noise);
  if (!couldBeNoise) return { verdict: verdict.noise ? { ...verdict, noise: false } : verdict, causes };

  const effects = attributes.map((one) => (one.drives ? 'none' : sideEffectOf(one, node)));
  const real = attributes[effects.indexOf('real')];
  const doubtful = effects.findIndex((effect, at) => effect === 'doubtful' && !attributes[at]?.survived);
  const noiseIfItSurvives = (!real && !node.change.approximate) || undefined;
  if (!verdict.noise) return { verdict, causes, noiseIfItSurvives };
  if (real) {
    const all = [...new Set([...causes, real.verdict.cause])];
    return { verdict: { ...verdict, noise: false }, causes: all, beside: effects.indexOf('real') };
  }
  if (doubtful < 0 && !node.change.approximate) return { verdict, causes };
  const beside = doubtful < 0 ? undefined : doubtful;
  return { verdict: { ...verdict, noise: false, likely: true }, causes, noiseIfItSurvives, beside };
}

function wholeVerdict(node: Node, { cascade, drift, plan }: Surroundings, survived: boolean): Verdict {
  const { change } = node;
  const lineage = cascade.lineageOf(node);
  if (change.action === 'read' && lineage) return followerVerdict('read', lineage);
  if (isTriggered(node) && lineage) return followerVerdict('trigger', lineage);
  const edits = change.action === 'update' || change.reason === 'replace_because_cannot_update';
  const lacksValues = edits && (plan.format === 'stream' || change.before === null);
  const isGone = drift?.action === 'delete';
  const byHand = change.action === 'create' ? deletedByHand(node, isGone, plan.format) : undefined;
  const verdict = lacksValues ? VALUELESS : { ...wholeResource(change, isGone, isLocal(node)), byHand };
  return survived && plan.format !== 'stream' ? afterItsApply(verdict, change.action) : verdict;
}
