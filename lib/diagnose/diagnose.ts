import { builtInKnowledge } from '../knowledge/knowledge.js';
import { masksFor } from '../mask/masker.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { indexRelated } from '../plan/related.js';
import { Cascade } from './cascade/cascade.js';
import { nodeOf } from './cascade/node.js';
import type { DiagnosedPlan, DiagnoseOptions, Diagnosis, KeyedHash } from './model.js';
import { diagnoseResource } from './resource.js';

/** Says why each resource of a plan changes. Nothing that it returns holds a secret. */
export function diagnose(plan: Plan, keyedHash?: KeyedHash, options: DiagnoseOptions = {}): DiagnosedPlan {
  const { unit, format, mode, notes } = plan;
  const changes: Diagnosis[] = [];
  forEachDiagnosis(plan, keyedHash, options, (diagnosis) => changes.push(diagnosis));
  return { unit, format, mode, notes, changes };
}

/** The same one at a time, for a caller that keeps only a part of each. */
export function forEachDiagnosis(
  plan: Plan,
  keyedHash: KeyedHash | undefined,
  options: DiagnoseOptions,
  take: (diagnosis: Diagnosis, change: ResourceChange) => void,
): void {
  const { knowledge = builtInKnowledge() } = options;
  const nodes = plan.changes.map((change) => nodeOf(change, knowledge));
  const cascade = new Cascade(plan, nodes);
  const maskOf = masksFor(plan, { knowledge, showValues: options.showValues });
  const related = indexRelated(plan.related);
  const drift = new Map(plan.drift.map((change) => [change.address, change]));
  for (const node of nodes) {
    const diagnosis = diagnoseResource(node, {
      plan,
      related,
      cascade,
      keyedHash,
      afterApply: options.afterApply,
      mask: maskOf(node.change),
      drift: drift.get(node.change.address),
    });
    take(diagnosis, node.change);
  }
}
