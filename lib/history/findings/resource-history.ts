import type { Attribute, Diagnosis } from '../../analysis/diagnosis.js';
import type { CodeFinding } from '../../diagnose/code/evidence.js';
import { byWeight } from '../../diagnose/verdict.js';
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
import { type ProofRules, partsOf } from './parts.js';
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

/** The resource's finding, once its streaks have taken in a plan. `reason` is why, if none of them is stuck any more. */
export function updatedFinding(
  resource: ResourceHistory,
  change: Diagnosis | undefined,
  reason: Resolution['reason'],
  facts: PlanFacts,
): Finding | undefined {
  const { since, idOf, sourceOf } = facts;
  const { finding } = resource;
  const { run } = since;
  const streaks = new Map(resource.streaks.filter(({ stuck }) => stuck).map((streak) => [streak.key, streak]));
  if (streaks.size === 0) {
    if (finding?.status !== 'open') return finding;
    const timeline = noting(finding, { event: 'resolved', run });
    return { ...finding, status: 'resolved', resolution: { ...since, reason }, awaitingVerdict: false, timeline };
  }
  const keys = [...streaks.keys()].sort();
  const stuck = change ? stuckIn(change, streaks, facts) : [];
  if (!change || stuck.length === 0) return finding && { ...finding, keys, awaitingVerdict: false };

  const isSameCode = run.commit !== undefined && run.commit === finding?.lastSeen.commit;
  const isReshaped = finding?.action !== change.action || finding.keys.join() !== keys.join();
  const event = !finding ? 'opened' : finding.status === 'resolved' ? 'regressed' : isReshaped ? 'changed' : undefined;
  return {
    id: finding?.id ?? idOf(resource.address),
    address: resource.address,
    type: change.type,
    action: change.action,
    forgets: change.forgets,
    status: 'open',
    stuck,
    noise: isProvedNoise(change, stuck),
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

function stuckIn(change: Diagnosis, streaks: ReadonlyMap<string, Streak>, facts: PlanFacts): StuckAttribute[] {
  const adviceOn = (attribute: Attribute | undefined, kind: Kind): ShownVerdict =>
    refineAdvice(change, attribute, kind, facts.findingInCode(change.address, attribute?.path));
  const traces: readonly Pick<Diagnosis['traces'][number], 'key' | 'attributes' | 'elements'>[] =
    change.traces.length > 0 ? change.traces : [{ key: NO_VALUES, attributes: [] }];
  const all = traces.flatMap(({ key, attributes, elements }): StuckAttribute[] => {
    const streak = streaks.get(key);
    if (!streak?.stuck) return [];
    const { stuck, since } = streak;
    const shown = attributes.flatMap((at) => change.attributes[at] ?? []);
    const { kind, evidence } = stuck;
    if (shown.length === 0)
      return [{ kind, evidence, since, ...partsOf(streak, undefined, facts), advice: adviceOn(undefined, kind) }];
    return shown.map((attribute, at) => {
      const { path, before, after, inside, moreInside, masked, element, forcesReplacement, removal } = attribute;
      return {
        kind,
        evidence,
        since,
        ...partsOf(streak, elements?.[at] ?? [], facts),
        advice: adviceOn(attribute, kind),
        attribute: { path, before, after, inside, moreInside, masked, element, forcesReplacement, removal },
      };
    });
  });
  return all.sort(
    (one, other) => KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind) || byWeight(one.advice, other.advice),
  );
}
