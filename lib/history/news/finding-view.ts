import { annotate } from '../../diagnose/annotate.js';
import { CAUSE_TRAITS } from '../../diagnose/cause-traits.js';
import { severityOf } from '../../diagnose/severity.js';
import { builtInKnowledge } from '../../knowledge/knowledge.js';
import { maskStored } from '../../mask/stored.js';
import { parseAddress } from '../../plan/address.js';
import type { Environment } from '../../plan/model.js';
import { amended } from '../../util/amend.js';
import { hash } from '../../util/hash.js';
import type { Finding, StuckAttribute } from '../findings/finding.js';
import { worst } from './finding-groups.js';
import { type IgnoreRule, isInForce, matches } from './ignore.js';
import { lossOf } from './loss.js';
import { rivalAdvice } from './rival-advice.js';
import { type Claimant, isActive, type Rivalry } from './rivals.js';
import type { FindingView, Rival, Snooze } from './view-model.js';

export interface ViewContext {
  readonly stack: string;
  readonly now: number;
  readonly environment: Environment;
  readonly ignore: readonly IgnoreRule[];
  /** By finding ID. */
  readonly snoozes: ReadonlyMap<string, Snooze>;
  /** By finding ID. */
  readonly rivalries: ReadonlyMap<string, Rivalry>;
}

export function viewOf(finding: Finding, context: ViewContext): FindingView {
  const { stack, now, environment, ignore, snoozes, rivalries } = context;
  const { claims: _, ...facts } = finding;
  const rivalry = rivalries.get(finding.id);
  const opponent = rivalry && opponentOf(finding, rivalry);
  const all = finding.stuck.map((one) =>
    opponent && isDisputed(one, rivalry) && !one.advice.rivalAddress
      ? { ...one, advice: rivalAdvice(one, stack, opponent, rivalry) }
      : one,
  );

  const rules = ignore.filter((rule) => isInForce(rule, now));
  const ruleFor = (one: StuckAttribute): IgnoreRule | undefined =>
    rules.find((rule) => matches(rule, stack, finding.address, one));
  const heeded = all.filter((one) => !ruleFor(one));
  // What the first release stored was masked by looser rules.
  const stuck = (heeded.length > 0 ? heeded : all).map(maskStored);
  const main = stuck[0] as StuckAttribute;

  const attributes = stuck.flatMap(({ attribute, advice }) => (attribute ? { ...attribute, cause: advice.cause } : []));
  const isNoise = stuck.every(({ advice }) => advice.noise);
  const loss = lossOf(finding, stuck, opponent?.type);
  const isHarmful = loss !== undefined || main.kind === 'failing';
  const isDispute = rivalry && isDisputed(main, rivalry);
  const subject = { type: finding.type, attributes, survived: main.kind === 'perpetual' };
  return amended(amended(facts, annotate(main.advice, subject, environment)), {
    stack,
    group: isDispute ? groupId(rivalry.holder, 'rivals') : groupId({ stack, ...finding }, causeKeyOf(finding, stuck)),
    stuck,
    kind: main.kind,
    evidence: main.evidence,
    since: main.since,
    noise: isNoise && finding.noise,
    severity: worst([
      severityOf({ knowledge: builtInKnowledge(), type: finding.type }, finding.action, isNoise),
      isHarmful ? 'high' : 'low',
    ]),
    loss,
    causes: [...new Set(stuck.map(({ advice }) => advice.cause))],
    rival: rivalIn(stuck, stack, opponent),
    ignored: heeded.length === 0 ? ruleFor(all[0] as StuckAttribute)?.reason : undefined,
    snooze: snoozeInForce(finding, snoozes.get(finding.id), now),
  });
}

/** A rival that is created again explains only what the holder removes, and none of its other diffs. */
const isDisputed = ({ advice, attribute }: StuckAttribute, { challenger }: Rivalry): boolean =>
  advice.rivalAddress !== undefined ||
  (CAUSE_TRAITS[advice.cause].mayHaveRival &&
    (challenger.action !== 'create' || !attribute || attribute.after === 'null'));

/** A finding that outlasts its rival has another cause now, so the rival is no longer blamed. */
function opponentOf({ id, status }: Finding, { holder, challenger }: Rivalry): Claimant | undefined {
  const other = holder.finding?.id === id ? challenger : holder;
  return status === 'resolved' || isActive(other) ? other : undefined;
}

function rivalIn(stuck: readonly StuckAttribute[], stack: string, opponent: Rival | undefined): Rival | undefined {
  const advice = stuck.find((one) => one.advice.cause === 'competing-owner')?.advice;
  if (advice?.rivalAddress) return { stack, address: advice.rivalAddress };
  return advice && opponent && { stack: opponent.stack, address: opponent.address };
}

/** A snooze ends early when the finding's action or its set of stuck attributes changes. */
const snoozeInForce = ({ shape }: Finding, snooze: Snooze | undefined, now: number): Snooze | undefined =>
  snooze && snooze.until > now && snooze.shape.of === shape.of && snooze.shape.since === shape.since
    ? snooze
    : undefined;

/** Instance keys are left out, so all instances of a resource that have this cause get one ID. */
const groupId = ({ stack, address }: Rival, cause: string): string =>
  `g${hash(JSON.stringify([stack, parseAddress(address).block, cause]), 11, 'hex')}`;

/** Equal for findings that have the same trouble at the same attributes, whatever their values are. */
export function causeKeyOf({ action }: Pick<Finding, 'action'>, stuck: readonly StuckAttribute[]): string {
  const troubles = stuck.map(({ attribute, advice, evidence }) =>
    [advice.cause, attribute?.path.replace(/\[\d+\]/g, ''), withoutNames(evidence.error ?? '')].join(' '),
  );
  return JSON.stringify([action, ...[...new Set(troubles)].sort()]);
}

/** An error without what differs from one instance to the next: names in quotes or brackets, and words with digits. */
const withoutNames = (error: string): string =>
  error
    .replace(/"[^"]{0,300}"|'[^']{0,300}'|\([^()]{0,300}\)/g, '')
    .split(/\s+/)
    .filter((word) => !/\d/.test(word))
    .join(' ');
