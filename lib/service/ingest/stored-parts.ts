import type { DiagnoseOptions } from '../../analysis/diagnose.js';
import { analyse } from '../../analysis/diagnose.js';
import { hasChangeByHand } from '../../diagnose/by-hand.js';
import { undoingOf } from '../../diagnose/drift.js';
import type { StoredApply, StoredChange, StoredPlan } from '../../history/runs/run.js';
import { FINGERPRINT_VERSION } from '../../identity/fingerprint.js';
import type { KeyedHash } from '../../identity/keyed-hash.js';
import { builtInKnowledge } from '../../knowledge/knowledge.js';
import { maskError } from '../../mask/error.js';
import { masksFor } from '../../mask/masker.js';
import { type AttributionEntry, withAttributions } from '../../plan/attribution.js';
import type { Apply, Plan, ResourceChange } from '../../plan/model.js';
import { entryOf, scalarText } from '../../plan/value.js';
import { signPlan } from '../../review/signing.js';
import { sharing } from '../../util/share.js';

/** What is kept of a plan: its managed resources, diagnosed and masked, with their driving attributes only. */
export function storedPlan(plan: Plan, keyedHash: KeyedHash, options: DiagnoseOptions): StoredPlan {
  const { format, mode, refreshedOnlyChanges, time, moves, leftAlone } = plan;
  const { knowledge = builtInKnowledge() } = options;
  const changes = storedChanges(plan, keyedHash, options);
  const showsDrift = mode === 'refresh-only' && format !== 'stream';
  const drift = showsDrift ? storedChanges(undoingOf(plan), keyedHash, options).filter(hasChangeByHand) : undefined;
  const signed = signPlan(plan, { keyedHash, maskOf: masksFor(plan, { knowledge }), concealsSecrets: true });
  const signatures = signed?.length === 0 ? undefined : signed;
  const fingerprint = FINGERPRINT_VERSION;
  return { fingerprint, format, mode, refreshedOnlyChanges, time, moves, changes, drift, leftAlone, signatures };
}

function storedChanges(plan: Plan, keyedHash: KeyedHash, options: DiagnoseOptions): StoredChange[] {
  const changes: StoredChange[] = [];
  const share = sharing();
  for (const { diagnosis, judged } of analyse(plan, keyedHash, options)) {
    if (diagnosis.action === 'read') continue;
    const attributes = diagnosis.attributes.filter(({ drives }) => drives);
    const objectId = objectIdOf(judged.node.change, keyedHash);
    // As it will be read back: without its undefined fields, it takes a third of the memory.
    const stored: StoredChange = JSON.parse(JSON.stringify({ ...diagnosis, attributes, objectId }));
    changes.push(share(stored));
  }
  return changes;
}

export const attributed = (plan: StoredPlan, who: readonly AttributionEntry[] | undefined): StoredPlan => ({
  ...plan,
  changes: withAttributions(plan.changes, who),
  drift: plan.drift && withAttributions(plan.drift, who),
});

function objectIdOf(change: ResourceChange, keyedHash: KeyedHash): string | undefined {
  const id = scalarText(entryOf(change.before, 'id'));
  return id ? keyedHash(`object ${change.type} ${id}`) : undefined;
}

export const storedApply = ({ time, complete, outcomes }: Apply): StoredApply => ({
  time,
  complete,
  outcomes: [...outcomes].map(([address, outcome]) => [
    address,
    outcome.status === 'failed' ? { ...outcome, error: maskError(outcome.error) } : outcome,
  ]),
});
