import type { DiagnoseOptions } from '../../analysis/diagnose.js';
import { analyse } from '../../analysis/diagnose.js';
import type { StoredApply, StoredChange, StoredPlan } from '../../history/runs/run.js';
import { FINGERPRINT_VERSION } from '../../identity/fingerprint.js';
import type { KeyedHash } from '../../identity/keyed-hash.js';
import { signaturesOf } from '../../identity/signature.js';
import { concealerFor } from '../../mask/conceal.js';
import { maskError } from '../../mask/error.js';
import type { Mask } from '../../mask/mask.js';
import type { Apply, Plan, ResourceChange } from '../../plan/model.js';
import { entryOf, scalarText } from '../../plan/value.js';
import { sharing } from '../../util/share.js';

/** What is kept of a plan: its managed resources, diagnosed and masked, with their driving attributes only. */
export function storedPlan(plan: Plan, keyedHash: KeyedHash, options: DiagnoseOptions): StoredPlan {
  const { format, mode, refreshedOnlyChanges, time, moves } = plan;
  const changes: StoredChange[] = [];
  const share = sharing();
  const masks = new Map<ResourceChange, Mask>();
  for (const { diagnosis, judged, mask } of analyse(plan, keyedHash, options)) {
    masks.set(judged.node.change, mask);
    if (diagnosis.action === 'read') continue;
    const attributes = diagnosis.attributes.filter(({ drives }) => drives);
    const objectId = objectIdOf(judged.node.change, keyedHash);
    // As it will be read back: without its undefined fields, it takes a third of the memory.
    const stored: StoredChange = JSON.parse(JSON.stringify({ ...diagnosis, attributes, objectId }));
    changes.push(share(stored));
  }
  const concealer = concealerFor((change) => masks.get(change) as Mask);
  const signatures = plan.changes.length > 0 ? signaturesOf(plan, keyedHash, concealer) : undefined;
  return { fingerprint: FINGERPRINT_VERSION, format, mode, refreshedOnlyChanges, time, moves, changes, signatures };
}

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
