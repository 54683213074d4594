import type { Evidence } from '../evidence.js';
import type { Observation } from '../rule.js';
import type { Verdict } from '../verdict.js';
import { type Equivalent, verdictOn, verdictOnSurvivor } from './equivalence.js';
import { withQuirk } from './known-quirk.js';

/** `evidence`: how sure it is that the provider alone makes the value unknown, and will give it the one that it has. */
export function computedUnknown(seen: Observation, evidence: Evidence): Verdict {
  const found: Equivalent = withQuirk(seen, {
    evidence,
    cause: 'computed-unknown',
    reason: { kind: 'unknown-to-provider' },
    remedy: { kind: 'check', what: 'nested-defaults' },
  });
  const canSurvive = evidence.certainty === 'likely' || evidence.certainty === 'possible';
  return { ...verdictOn(found), survivor: canSurvive ? verdictOnSurvivor(found) : undefined };
}
