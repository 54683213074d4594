import { annotate } from '../../diagnose/annotate.js';
import { CAUSE_TRAITS } from '../../diagnose/cause-traits.js';
import { rate } from '../../diagnose/severity.js';
import type { Knowledge } from '../../knowledge/knowledge.js';
import { parseAddress } from '../../plan/address.js';
import type { Environment } from '../../plan/model.js';
import { withoutIndexes } from '../../plan/path.js';
import { hash } from '../../util/hash.js';
import type { Finding, StuckAttribute } from '../findings/finding.js';
import { partsIn, stuckBeyond } from '../findings/parts.js';
import { type IgnoreRule, isInForce, matches } from './ignore.js';
import { rivalAdvice } from './rival-advice.js';
import { type Claimant, claimsAgainst, isActive, type Rivalry } from './rivals.js';
import type { FindingView, Rival, Snooze } from './view-model.js';

export interface ViewContext {
  readonly stack: string;
  readonly now: number;
  readonly environment: Environment;
  readonly knowledge: Knowledge;
  readonly ignore: readonly IgnoreRule[];
  /** By finding ID. */
  readonly snoozes: ReadonlyMap<string, Snooze>;
  /** By finding ID. */
  readonly rivalries: ReadonlyMap<string, Rivalry>;
}

export function viewOf(finding: Finding, context: ViewContext): FindingView {
  const { stack, now, environment, knowledge, ignore, snoozes, rivalries } = context;
  const { claims: _, ...facts } = finding;
  const rivalry = rivalries.get(finding.id);
  const opponent = rivalry && opponentOf(finding, rivalry);
  const isDisputed = (one: StuckAttribute): boolean =>
    rivalry !== undefined && one.kind !== 'drifted' && isFoughtOver(one, finding, rivalry);
  const all = finding.stuck.map((one) =>
    opponent && isDisputed(one) && !one.advice.rivalAddress
      ? { ...one, advice: rivalAdvice(stack, opponent, rivalry) }
      : one,
  );

  const rules = ignore.filter((rule) => isInForce(rule, now));
  const ruleFor = (one: StuckAttribute): IgnoreRule | undefined =>
    rules.find((rule) => matches(rule, stack, finding.address, one));
  const heeded = all.filter((one) => !ruleFor(one));
  const stuck = heeded.length > 0 ? heeded : all;
  const main = stuck[0] as StuckAttribute;

  const attributes = stuck.flatMap(({ attribute, advice }) =>
    attribute ? { ...attribute, cause: advice.cause, reason: advice.reason } : [],
  );
  const isNoise = stuck.every(({ advice }) => advice.noise);
  const rating = rate({
    ...finding,
    knowledge,
    attributes: stuck.map(({ advice, attribute }) => ({ ...advice, removal: attribute?.removal })),
    noise: isNoise,
    hasReturned: stuck.some(({ kind }) => kind === 'flapping' || kind === 'perpetual'),
    isFailing: main.kind === 'failing',
    rivalType: opponent?.type,
  });
  const isDispute = rivalry && isDisputed(main);
  const subject = { knowledge, type: finding.type, attributes, survived: main.kind === 'perpetual' };
  return {
    ...facts,
    ...annotate(main.advice, subject, environment),
    stack,
    group: isDispute ? groupId(rivalry.holder, 'rivals') : groupId({ stack, ...finding }, causeKeyOf(finding, stuck)),
    stuck,
    kind: main.kind,
    evidence: main.evidence,
    since: main.since,
    noise: isNoise && finding.noise,
    ...rating,
    causes: [...new Set(stuck.map(({ advice }) => advice.cause))],
    rival: rivalIn(stuck, stack, opponent),
    ignored: heeded.length === 0 ? ruleFor(all[0] as StuckAttribute)?.reason : undefined,
    disputed: partsIn(stuck.filter((one) => one.advice.rivalAddress !== undefined || isDisputed(one))),
    rivalHasDiff: opponent !== undefined && !opponent.finding && opponent.hasDiff,
    snooze: snoozeInForce(finding, stuck, snoozes.get(finding.id), now),
  };
}

/** The finding with these of its attributes first, and the verdict, the evidence and the date of the first of them. */
export function ledBy(view: FindingView, first: readonly StuckAttribute[]): FindingView {
  const stuck = [...new Set([...first, ...view.stuck])];
  const [lead, former] = [stuck[0] as StuckAttribute, view.stuck[0] as StuckAttribute];
  const { loss, aside } = view;
  const reordered = {
    ...view,
    stuck,
    loss: loss?.of === 'attribute' ? { ...loss, at: stuck.indexOf(view.stuck[loss.at] as StuckAttribute) } : loss,
  };
  if (lead === former) return reordered;
  const { kind, evidence, since, advice, attribute } = lead;
  const ofFormer = [...Object.keys(former.advice), 'upgrade', 'triggers', 'source'];
  return {
    ...reordered,
    ...Object.fromEntries(ofFormer.map((field) => [field, undefined])),
    ...advice,
    noise: view.noise,
    aside: aside?.path === attribute?.path ? aside : undefined,
    kind,
    evidence,
    since,
  };
}

/** A rival explains only the attribute that it writes too, and none of the resource's other diffs. */
function isFoughtOver({ advice, parts }: StuckAttribute, { id }: Finding, { holder, challenger }: Rivalry): boolean {
  if (advice.rivalAddress !== undefined) return true;
  const claims = holder.finding?.id === id ? claimsAgainst(holder, challenger) : claimsAgainst(challenger, holder);
  // With no opposing claims, the other side's diagnosis has named this resource as a whole.
  const isClaimed = claims.length === 0 || claims.some(({ attribute }) => !attribute || parts.includes(attribute));
  return isClaimed && CAUSE_TRAITS[advice.cause].mayHaveRival;
}

/** If the rival's finding has resolved and this diff is still there, something else causes it. */
function opponentOf({ id, status }: Finding, { holder, challenger }: Rivalry): Claimant | undefined {
  const other = holder.finding?.id === id ? challenger : holder;
  return status === 'resolved' || isActive(other) ? other : undefined;
}

function rivalIn(stuck: readonly StuckAttribute[], stack: string, opponent: Rival | undefined): Rival | undefined {
  const advice = stuck.find((one) => one.advice.cause === 'competing-owner')?.advice;
  if (advice?.rivalAddress) return { stack, address: advice.rivalAddress };
  return advice && opponent && { stack: opponent.stack, address: opponent.address };
}

/** A snooze covers the parts that it was made for, and ends with its finding. */
function snoozeInForce(
  { status, action, regressions }: Finding,
  stuck: readonly StuckAttribute[],
  snooze: Snooze | undefined,
  now: number,
): Snooze | undefined {
  if (!snooze || snooze.until <= now || status !== 'open') return undefined;
  const isSameTrouble = snooze.regressions === regressions && snooze.action === action;
  return isSameTrouble && stuckBeyond(snooze.parts, stuck).length === 0 ? snooze : undefined;
}

/** Instance keys are left out, so all instances of a resource that have this cause get one ID. */
const groupId = ({ stack, address }: Rival, cause: string): string =>
  `g${hash(JSON.stringify([stack, parseAddress(address).block, cause]), 11, 'hex')}`;

/** Equal for findings that have the same trouble at the same attributes, whatever their values are. */
export function causeKeyOf({ action }: Pick<Finding, 'action'>, stuck: readonly StuckAttribute[]): string {
  const troubles = stuck.map(({ kind, attribute, advice, evidence }) =>
    [
      kind === 'drifted' ? `${kind} ${advice.byHand?.effect?.did}` : advice.cause,
      attribute && withoutIndexes(attribute.path),
      withoutNames(evidence.error ?? ''),
    ].join(' '),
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
