import type { Attribute, Diagnosis } from '../../analysis/diagnosis.js';
import { effectOf, exposes } from '../../diagnose/by-hand.js';
import { byWeight } from '../../diagnose/verdict.js';
import type { CodeFinding } from '../../inspect/evidence.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import type { CodeLocation } from '../../plan/model.js';
import type { RunLabel } from '../runs/run.js';
import {
  type Finding,
  type FirstSeen,
  KINDS,
  type Kind,
  type Resolution,
  type StuckAttribute,
  type TimelineEvent,
} from './finding.js';
import { type ProofRules, partsOf, withoutWork } from './parts.js';
import { isProvedNoise, refineAdvice } from './refine-advice.js';
import { type ApplyAttempt, NO_VALUES, type Streak } from './streak.js';

/** The recent past of one resource. */
export interface ResourceHistory {
  readonly address: string;
  readonly movedFrom?: string;
  readonly streaks: readonly Streak[];
  readonly finding?: Finding;
  /** Set while a diff of it has come back after an apply, even if it is no finding yet. It names a rival early. */
  readonly comeback?: Pick<Diagnosis, 'type' | 'action' | 'claims'>;
  /** The `objectId` of its last change. */
  readonly objectId?: string;
  /** The last few of the applies in a row that have failed on it. */
  readonly failures?: readonly ApplyAttempt[];
  /** The run of the first of them all. */
  readonly failingSince?: FirstSeen;
}

/** By address. A replay changes the map, and never a history in it. */
export type Tracks = Map<string, ResourceHistory>;

const MOST_MILESTONES = 20;

export const worstKind = (stuck: readonly StuckAttribute[]): Kind =>
  KINDS.find((kind) => stuck.some((one) => one.kind === kind)) ?? 'repeating';
export const kindOfFinding = ({ stuck }: Pick<Finding, 'stuck'>): Kind => worstKind(stuck);

const noting = (finding: Finding | undefined, event: TimelineEvent): TimelineEvent[] =>
  [...(finding?.timeline ?? []), event].slice(-MOST_MILESTONES);

export function moved(resource: ResourceHistory, to: string, run: RunLabel): ResourceHistory {
  const { address: from, finding } = resource;
  return {
    ...resource,
    address: to,
    movedFrom: from,
    finding: finding && { ...finding, address: to, timeline: noting(finding, { event: 'moved', run, from }) },
  };
}

/** What a finding takes from the plan that has just been counted. */
export interface PlanFacts extends ProofRules {
  readonly since: FirstSeen;
  idOf(address: string): string;
  /** The line of code behind an attribute, or else behind its resource. */
  sourceOf(address: string, attribute: string | undefined): CodeLocation | undefined;
  /** What `push` found in the code of an attribute, or of a resource without any. */
  findingInCode(address: string, attribute: string | undefined): CodeFinding | undefined;
}

/**
 * The resource's finding, once its streaks have taken in a plan.
 * @param reason why it ends, if nothing of it is stuck any more
 * @param drifted its attributes that were changed by hand
 */
export function updatedFinding(
  resource: ResourceHistory,
  change: Diagnosis | undefined,
  reason: Resolution['reason'],
  facts: PlanFacts,
  drifted: readonly StuckAttribute[] = [],
): Finding | undefined {
  const { finding } = resource;
  const streaks = new Map(resource.streaks.filter(({ stuck }) => stuck).map((streak) => [streak.key, streak]));
  if (streaks.size + drifted.length === 0)
    return finding?.status === 'open' ? resolvedFinding(finding, reason, facts) : finding;
  const stuck = change ? withDrifted(stuckIn(change, streaks, facts), drifted) : [];
  if (change && stuck.length > 0)
    return openFinding(resource, { ...change, noise: isProvedNoise(change, stuck) }, stuck, facts);
  const lasting = finding?.stuck.filter(({ kind }) => kind !== 'drifted') ?? [];
  const keys = [...streaks.keys()].sort();
  return finding && { ...finding, stuck: lasting.length > 0 ? lasting : finding.stuck, keys, awaitingVerdict: false };
}

/** A change made by hand stays one while it waits for an apply. It is no longer one once it has come back, or fails. */
function withDrifted(stuck: readonly StuckAttribute[], drifted: readonly StuckAttribute[]): StuckAttribute[] {
  if (drifted.length === 0) return [...stuck];
  const nameOf = ({ parts, attribute }: StuckAttribute): string =>
    `${parts[0]} ${attribute?.path} ${attribute?.before}`;
  const byName = new Map(drifted.map((one) => [nameOf(one), one]));
  const outweighs = ({ kind, unproved }: StuckAttribute, { evidence }: StuckAttribute): boolean =>
    kind === 'failing' ? evidence.plans > 1 : kind !== 'repeating' && !unproved;
  const proved = stuck.filter(
    (one) => !byName.has(nameOf(one)) || outweighs(one, byName.get(nameOf(one)) as StuckAttribute),
  );
  const taken = new Set(proved.map(nameOf));
  return [...proved, ...drifted.filter((one) => !taken.has(nameOf(one)))];
}

export function resolvedFinding(finding: Finding, reason: Resolution['reason'], { since }: PlanFacts): Finding {
  const timeline = noting(finding, { event: 'resolved', run: since.run });
  return { ...finding, status: 'resolved', resolution: { ...since, reason }, awaitingVerdict: false, timeline };
}

export function openFinding(
  { address, finding, streaks }: ResourceHistory,
  change: Pick<Finding, 'address' | 'type' | 'action' | 'forgets' | 'noise' | 'root' | 'chain' | 'claims'>,
  unsorted: readonly StuckAttribute[],
  { since: { run }, idOf, sourceOf }: PlanFacts,
): Finding {
  const stuck = unsorted.toSorted(
    (one, other) =>
      KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind) ||
      Number(exposes(effectOf(other.advice))) - Number(exposes(effectOf(one.advice))) ||
      byWeight(one.advice, other.advice),
  );
  const stuckKeys = streaks.flatMap((streak) => (streak.stuck ? streak.key : []));
  const keys = [...new Set([...stuckKeys, ...stuck.map(({ parts }) => parts[0] as string)])].sort();
  const isSameCode = run.commit !== undefined && run.commit === finding?.lastSeen.commit;
  const isReshaped = finding?.action !== change.action || finding.keys.join() !== keys.join();
  const event = !finding ? 'opened' : finding.status === 'resolved' ? 'regressed' : isReshaped ? 'changed' : undefined;
  return {
    id: finding?.id ?? idOf(address),
    address,
    type: change.type,
    action: change.action,
    forgets: change.forgets,
    status: 'open',
    stuck,
    noise: change.noise,
    root: change.root,
    chain: change.chain,
    claims: change.claims,
    keys,
    lastSeen: run,
    source: sourceOf(change.address, stuck[0]?.attribute?.path) ?? (isSameCode ? finding?.source : undefined),
    awaitingVerdict: false,
    opened: finding?.opened ?? run,
    regressions: (finding?.regressions ?? 0) + Number(event === 'regressed'),
    timeline: event ? noting(finding, { event, run }) : (finding?.timeline ?? []),
  };
}

/** As much of an attribute as a finding keeps. */
export function shownPartOf(attribute: Attribute): StuckAttribute['attribute'] {
  const { path, before, after, inside, moreInside, masked, element, forcesReplacement, removal } = attribute;
  return { path, before, after, inside, moreInside, masked, element, forcesReplacement, removal };
}

function stuckIn(change: Diagnosis, streaks: ReadonlyMap<string, Streak>, facts: PlanFacts): StuckAttribute[] {
  const adviceOn = (attribute: Attribute | undefined, kind: Kind): ShownVerdict =>
    refineAdvice(change, attribute, kind, facts.findingInCode(change.address, attribute?.path));
  const traces: readonly Pick<Diagnosis['traces'][number], 'key' | 'attributes' | 'elements'>[] =
    change.traces.length > 0 ? change.traces : [{ key: NO_VALUES, attributes: [] }];
  return traces.flatMap(({ key, attributes, elements }): StuckAttribute[] => {
    const streak = streaks.get(key);
    if (!streak?.stuck) return [];
    const { stuck, since } = streak;
    const shown = attributes.flatMap((at) => change.attributes[at] ?? []);
    const { kind, evidence } = stuck;
    if (shown.length === 0)
      return [{ kind, evidence, since, ...partsOf(streak, undefined, facts), advice: adviceOn(undefined, kind) }];
    const entries = shown.map((attribute, at) => ({
      kind,
      evidence,
      since,
      ...partsOf(streak, elements?.[at] ?? [], facts),
      advice: adviceOn(attribute, kind),
      attribute: shownPartOf(attribute),
    }));
    return withoutWork(streak, entries);
  });
}
