import { effectOf, exposes, isByHand } from '../diagnose/by-hand.js';
import { undoingOf } from '../diagnose/drift.js';
import { judgePlan } from '../diagnose/judge-plan.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import type { Plan } from '../plan/model.js';
import { type AwsObject, awsObjectOf } from './aws-object.js';

/** What a plan shows changed by hand, by address. Undefined stands for an object that CloudTrail cannot be asked about. */
export function objectsChangedByHand(plan: Plan, knowledge: Knowledge): Map<string, AwsObject | undefined> {
  const saved = new Map(plan.drift.filter(({ deposed }) => !deposed).map(({ address, before }) => [address, before]));
  const objects = new Map<string, AwsObject | undefined>();
  const undoing = plan.mode === 'refresh-only' ? undoingOf(plan) : plan;
  for (const { node, verdict, attributes } of judgePlan(undoing, knowledge)) {
    const { address, type, action, before, deposed } = node.change;
    const byHand = attributes.filter((one) => isByHand(one.verdict));
    if (deposed || (byHand.length === 0 && !isByHand(verdict))) continue;
    // An alert is headed by the port that was opened, so whoever added a tag afterwards must not stand under it.
    const exposing = byHand.filter((one) => exposes(effectOf(one.verdict)));
    const changed = (exposing.length > 0 ? exposing : byHand).map(({ difference }) => String(difference.path[0]));
    objects.set(address, awsObjectOf(type, saved.get(address) ?? before, { changed, isDeleted: action === 'create' }));
  }
  return objects;
}
