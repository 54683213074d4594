import type { NoiseCause } from '../cause-traits.js';
import type { Evidence } from '../evidence.js';
import type { Observation } from '../rule.js';
import type { Verdict } from '../verdict.js';

/** The old and the new value look alike. */
export interface Equivalent extends Pick<Verdict, 'reason' | 'remedy' | 'quirk'> {
  readonly evidence: Evidence;
  readonly cause: NoiseCause;
}

/** A rule that can say "noise". Each needs a test with a look-alike whose change is real. */
export type Equivalence = (seen: Observation) => Equivalent | undefined;

// Noise is granted by these two functions alone.

/** What one plan allows to be said. */
export function verdictOn({ evidence, cause, reason, remedy, quirk }: Equivalent): Verdict {
  if (evidence.certainty !== 'proved')
    return { cause, reason, remedy, quirk, noise: false, likely: true, basis: 'name' };
  return { cause, reason, remedy, quirk, noise: true, likely: false, basis: evidence.basis, grounds: evidence.grounds };
}

/** The service was given one spelling and returns the other, so it takes them for the same: unless it may have refused. */
export function verdictOnSurvivor({ evidence: { certainty }, cause, reason, remedy, quirk }: Equivalent): Verdict {
  const noise = certainty === 'proved' || certainty === 'likely' || certainty === 'possible';
  const needsCheck = !noise && remedy.kind !== 'check' && remedy.kind !== 'none';
  const advised = needsCheck ? { ...remedy, checkFirst: true, setting: undefined } : remedy;
  return { cause, reason, remedy: advised, quirk, noise, likely: !noise, basis: 'history' };
}
