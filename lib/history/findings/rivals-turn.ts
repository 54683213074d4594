import { opposes, type TypedClaim } from '../../identity/ownership.js';
import { groupBy } from '../../util/group-by.js';
import { historyKeyOf, type StoredChange } from '../runs/run.js';
import type { ResourceHistory } from './resource-history.js';

/** Returns a test of whether one of a plan's changes undoes what a finding's stuck attribute had planned. */
export function rivalsTurnIn(changes: readonly StoredChange[]): (resource: ResourceHistory, key: string) => boolean {
  let byKey: Map<string, (TypedClaim & { address: string })[]> | undefined;
  return ({ address, finding }, key) => {
    if (!finding?.claims.length) return false;
    byKey ??= groupBy(
      changes.flatMap((change) =>
        change.claims.map((claim) => ({ address: historyKeyOf(change), type: change.type, claim })),
      ),
      ({ claim }) => claim.key,
    );
    return finding.claims
      .filter(({ attribute = key }) => attribute === key)
      .some((claim) =>
        byKey
          ?.get(claim.key)
          ?.some((other) => other.address !== address && opposes({ type: finding.type, claim }, other)),
      );
  };
}
