import type { Knowledge } from '../knowledge/knowledge.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { isBlank } from '../plan/value.js';
import { exposes, isByHand } from './by-hand.js';
import { type Node, nodeOf } from './cascade/node.js';
import type { JudgedChange } from './judge-change.js';
import { judgePlan } from './judge-plan.js';
import { rate } from './severity.js';
import { certainVerdict, likelyVerdict } from './verdict.js';

const DRIFT_VERDICTS = {
  empty: likelyVerdict(
    'empty-value',
    { kind: 'refreshed', found: 'empty' },
    { kind: 'apply', caution: 'refresh-only' },
  ),
  deleted: certainVerdict(
    'external-change',
    { kind: 'refreshed', found: 'deleted' },
    { kind: 'find-writer', goal: 'after-deletion' },
  ),
  changed: certainVerdict(
    'external-change',
    { kind: 'refreshed', found: 'changed' },
    { kind: 'find-writer', goal: 'after-refresh' },
  ),
};

/**
 * The plan that would put back all that a refresh-only plan found. Its changes have the fingerprints that those of the
 * next ordinary plan will have, so one finding serves both.
 */
export function undoingOf(plan: Plan): Plan {
  const changes = plan.drift.map(
    ({ before: saved, after: live, ...drift }): ResourceChange => ({
      ...drift,
      action: drift.action === 'delete' ? 'create' : 'update',
      before: live,
      after: saved,
    }),
  );
  return { ...plan, changes, outputs: [] };
}

/** What the refresh found changed outside Terraform in each resource, from the saved value to the live one. */
export function judgeDrift(plan: Plan, knowledge: Knowledge): JudgedChange[] {
  const undoings = [...judgePlan(undoingOf(plan), knowledge)];
  return plan.drift.map((drift, at) => judgeOne(nodeOf(drift, knowledge), undoings[at] as JudgedChange));
}

function judgeOne(node: Node, undoing: JudgedChange): JudgedChange {
  const { differences: all, drivers, change } = node;
  // A refresh that turns null into [] has found no change.
  const changed = all.filter((one) => !drivers.mirrors.has(one) && !(isBlank(one.before) && isBlank(one.after)));
  const onlyFillsIn = all.length > 0 && changed.length === 0;
  const signs = [undoing, ...undoing.attributes].map((one) => one.verdict).filter(isByHand);
  const verdict = {
    ...DRIFT_VERDICTS[onlyFillsIn ? 'empty' : change.action === 'delete' ? 'deleted' : 'changed'],
    byHand: (signs.find(({ byHand }) => exposes(byHand?.effect)) ?? signs[0])?.byHand,
  };
  const differences = onlyFillsIn ? all : changed;
  return {
    node,
    verdict,
    causes: [verdict.cause],
    attributes: differences.map((difference) => ({ difference, verdict, forcesReplacement: false, drives: true })),
    survived: false,
    // A refresh-only apply only updates the state.
    ...rate({ ...node, action: 'update', attributes: [verdict], noise: onlyFillsIn }),
  };
}
