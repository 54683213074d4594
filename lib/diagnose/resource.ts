import { fingerprintsOf, otherKeysOf } from '../identity/fingerprint.js';
import { ownershipKeysOf } from '../identity/ownership.js';
import { REPLACE_AND_FORGET } from '../plan/tally.js';
import { amended } from '../util/amend.js';
import { type DiagnosisContext, type Judged, judgeAttributes } from './attributes.js';
import { isTriggered, type Node } from './cascade/node.js';
import { valueless, wholeResource } from './causes/real-change.js';
import { deferredSource, triggered } from './causes/upstream.js';
import { type Advice, adviceIn, byWeight, type Diagnosis } from './model.js';
import { code } from './phrases.js';
import { effectOf, isOwnEdit } from './riders.js';
import { severityOf } from './severity.js';
import { afterItsApply, ifItComesBack, withDoubt } from './survival.js';

export function diagnoseResource(node: Node, context: DiagnosisContext): Diagnosis {
  const { change } = node;
  const { address, deposed, type, action } = change;
  const { cascade, keyedHash, plan, afterApply } = context;

  const judged = judgeAttributes(node, context);
  const fromOnePlan = drivingOf(node, judged);
  const isDriving = new Set(fromOnePlan);
  const riders = judged.filter((one) => !isDriving.has(one));
  const driving = (afterApply ? fromOnePlan.map((one) => asSurvivor(one, node)) : fromOnePlan).sort(byTelling);
  const attributes = [
    ...driving.map(({ attribute }) => ({ ...attribute, drives: true })),
    ...riders.map((rider) => amended(rider.attribute, { ownEdit: isOwnEdit(rider, node) || undefined })),
  ];

  const advice = adviceIn(driving[0]?.attribute ?? wholeAdvice(node, context));
  const verdict = weigh(afterApply ? advice : withDoubt(advice), driving, riders, node, afterApply);
  const lineage = cascade.lineageOf(node);
  const differences = driving.map(({ difference }) => difference);
  return {
    address,
    deposed,
    type,
    action,
    severity: severityOf(node, change.reason === REPLACE_AND_FORGET ? 'forget' : action, verdict.noise),
    ...verdict,
    ifItComesBack: driving.map(({ attribute }) => ifItComesBack(attribute)).find(Boolean),
    root: lineage?.root?.address,
    chain: lineage?.root && lineage.chain,
    attributes,
    traces: keyedHash ? fingerprintsOf(change, differences, attributes, { format: plan.format, keyedHash }) : [],
    otherKeys: keyedHash && otherKeysOf(change, node.differences, differences, keyedHash),
    claims: keyedHash ? ownershipKeysOf(node, differences, keyedHash) : [],
  };
}

/** Among unknowns, those that the provider makes are side effects of any other. */
function drivingOf({ drivers, selfDriven }: Node, judged: readonly Judged[]): Judged[] {
  const candidates = new Set(drivers.driving);
  const driving = judged.filter(({ difference }) => candidates.has(difference));
  const explained = driving.filter(({ attribute }) => attribute.cause !== 'computed-unknown');
  return selfDriven || explained.length === 0 ? driving : explained;
}

/** Of attributes with one cause, the one of which most is known explains the change. */
function byTelling({ attribute: one }: Judged, { attribute: other }: Judged): number {
  const known = ({ ownEdit, rivalAddress, bug }: Judged['attribute']): number =>
    Number(Boolean(ownEdit ?? rivalAddress ?? bug));
  return byWeight(one, other) || known(other) - known(one);
}

function asSurvivor({ difference, attribute, mayBeMadeAnew }: Judged, { change }: Node): Judged {
  if (mayBeMadeAnew) return { difference, attribute: { ...attribute, survivor: undefined } };
  const advice = adviceIn(afterItsApply({ ...attribute, action: change.action, type: change.type }, attribute));
  return { difference, attribute: { ...attribute, ...advice, survivor: undefined, isKnownToReturn: undefined } };
}

/** A resource is noise only if all that drives it is, and nothing that may be real rides along. */
function weigh(
  advice: Advice,
  driving: readonly Judged[],
  riders: readonly Judged[],
  node: Node,
  afterApply = false,
): Advice & Pick<Diagnosis, 'causes' | 'noiseIfItSurvives'> {
  const causes = [...new Set([advice.cause, ...driving.map(({ attribute }) => attribute.cause)])];
  const couldBeNoise =
    driving.length > 0 && driving.every(({ attribute }) => attribute.noise || attribute.survivor?.noise);
  if (!couldBeNoise) return amended(advice, { causes, noise: false });

  const real = riders.find((rider) => effectOf(rider, node) === 'real');
  const doubtful = afterApply ? undefined : riders.find((rider) => effectOf(rider, node) === 'doubtful');
  const noiseIfItSurvives = (!real && !node.change.approximate) || undefined;
  if (!advice.noise) return amended(advice, { causes, noiseIfItSurvives });
  if (real) {
    const why = `${advice.why} Beside that, ${code(real.attribute.path)} changes.`;
    return { ...advice, causes: [...new Set([...causes, real.attribute.cause])], noise: false, why };
  }
  if (!doubtful && !node.change.approximate) return amended(advice, { causes });
  const why = doubtful ? `${advice.why} Beside that, ${code(doubtful.attribute.path)} may change.` : advice.why;
  return { ...advice, causes, noise: false, likely: true, noiseIfItSurvives, why };
}

function wholeAdvice(node: Node, context: DiagnosisContext): Advice {
  const advice = adviceWithoutAttributes(node, context);
  const { action, type } = node.change;
  return context.afterApply && context.plan.format !== 'stream' ? afterItsApply({ ...advice, action, type }) : advice;
}

function adviceWithoutAttributes(node: Node, { cascade, drift, plan }: DiagnosisContext): Advice {
  const { change } = node;
  const lineage = cascade.lineageOf(node);
  if (change.action === 'read' && lineage) return deferredSource(lineage);
  if (isTriggered(node) && lineage) return triggered(lineage);
  const edits = change.action === 'update' || change.reason === 'replace_because_cannot_update';
  return edits && (plan.format === 'stream' || change.before === null)
    ? valueless()
    : wholeResource(change, drift?.action === 'delete');
}
