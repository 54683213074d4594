import type { Diagnosis } from '../analysis/diagnosis.js';
import { mayComeBack } from '../analysis/returning.js';
import type { Plan } from '../plan/model.js';
import type { Baseline, NoBaseline, StuckDiff } from './model.js';
import { type Signer, signPlan } from './signing.js';

export const noBaseline = (reason: NoBaseline): Baseline => ({
  format: 'json',
  waiting: [],
  applied: [],
  returning: [],
  changes: [],
  isCurrent: true,
  diffs: [],
  notes: [reason],
});

/** A plan of the target branch is that branch's next plan. */
export function baselineOfPlan(plan: Plan, changes: readonly Diagnosis[], signer: Signer): Baseline {
  if (plan.mode === 'destroy') return noBaseline('destroys');
  const waiting = signPlan(plan, signer);
  if (!waiting) return noBaseline('unsigned');
  const causeAt = new Map(changes.map(({ address, cause }) => [address, cause]));
  const diffs = changes
    .filter(({ action }) => action !== 'read')
    .map(({ address, cause, root, attributes }): StuckDiff => {
      const isStuck = mayComeBack(causeAt.get(root ?? address) ?? cause);
      const stuck = attributes.filter((one) => one.drives && (root !== undefined || mayComeBack(one.cause)));
      return {
        address,
        cause,
        paths: isStuck ? stuck.map(({ path }) => path) : [],
        churning: attributes.filter((attribute) => attribute.cause === 'local-path').map(({ path }) => path),
        endsWhenAbsent: isStuck,
      };
    });
  const notes = plan.mode === 'complete' ? [] : (['partial-baseline'] as const);
  return { format: plan.format, waiting, applied: [], returning: [], changes, isCurrent: true, diffs, notes };
}
