import type { Knowledge } from '../knowledge/knowledge.js';
import type { Plan } from '../plan/model.js';
import { indexRelated } from '../plan/related.js';
import { Cascade } from './cascade/cascade.js';
import { nodeOf } from './cascade/node.js';
import type { Hindsight, JudgedChange } from './judge-change.js';
import { judgeChange } from './judge-change.js';

/** Says why each resource of a plan changes. It works on real values, so `mask/` must come before anything is shown. */
export function* judgePlan(plan: Plan, knowledge: Knowledge, known: Hindsight = {}): Generator<JudgedChange> {
  const hindsight = plan.isTestAfterApply ? { ...known, survived: () => true } : known;
  const drift = new Map(plan.drift.map((change) => [change.address, change]));
  const nodes = plan.changes.map((change) => nodeOf(change, knowledge, drift.get(change.address)));
  const cascade = new Cascade(plan, nodes);
  const related = indexRelated(plan.related);
  for (const node of nodes)
    yield judgeChange(node, { plan, related, cascade, drift: drift.get(node.change.address) }, hindsight);
}
