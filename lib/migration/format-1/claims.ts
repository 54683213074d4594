import type { OwnershipKey } from '../../identity/ownership.js';

/** Format 1 noted no known pairs. So that no fight falls apart, its claims match any type until the next plan. */
export const migrateClaims = <Holder extends { readonly claims: readonly OwnershipKey[] }>(holder: Holder): Holder => ({
  ...holder,
  claims: holder.claims.map((claim) => ({ ...claim, rivalTypes: ['*'] })),
});
