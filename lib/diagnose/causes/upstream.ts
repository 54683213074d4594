import type { ResourceChange } from '../../plan/model.js';
import type { Lineage } from '../cascade/cascade.js';
import type { ChangingResource, Follower } from '../reason.js';
import type { Remedy } from '../remedy.js';
import type { Verdict } from '../verdict.js';

const named = (change: ResourceChange | undefined): ChangingResource | undefined =>
  change && { address: change.address, action: change.action };

function remedyFor(by: Follower['by'], isDeferred: boolean, { root, deferral }: Lineage): Remedy {
  if (by === 'trigger') return { kind: 'none', because: 'triggered' };
  if (!isDeferred) return { kind: 'none', because: 'follows', other: root?.address };
  if (deferral?.by === 'unknown-value') return { kind: 'none', because: 'unknown-input', other: root?.address };
  return { kind: 'stop-waiting', deferral, root: root?.address };
}

/** For a deferred read, a triggered replacement, or a value that turns unknown because of another part of the plan. */
export function followerVerdict(by: Follower['by'], lineage: Lineage, hides?: Follower['hides']): Verdict {
  const { parent, root, deferral, certain, byReference } = lineage;
  const isDeferred = by === 'read' || (by === 'value' && parent?.action === 'read');
  const waitingModule = deferral?.by === 'module' ? deferral.caller : undefined;
  return {
    cause: isDeferred ? 'deferred-read' : 'upstream-change',
    noise: false,
    likely: !certain,
    // A reference in the configuration shows where a value comes from. Values that match only suggest it.
    basis: !certain ? 'name' : byReference ? 'source' : 'structure',
    reason: { kind: 'follows', by, parent: named(parent), root: named(root), waitingModule, hides },
    remedy: remedyFor(by, isDeferred, lineage),
  };
}
