import { amended } from '../../util/amend.js';
import type { NoiseCause } from '../cause-traits.js';
import type { Evidence, Verdict } from '../evidence.js';
import type { Observation } from '../rule.js';

/** The old and the new value look alike. */
export interface Equivalent {
  readonly evidence: Evidence;
  readonly cause: NoiseCause;
  readonly why: string;
  readonly fix: string;
  readonly hcl?: string;
}

/** A rule that can say "noise". Each needs a test with a look-alike whose change is real. */
export type Equivalence = (seen: Observation) => Equivalent | undefined;

/** What one plan allows to be said. Only a proof makes noise. */
export function verdictOn({ evidence, ...advice }: Equivalent): Verdict {
  if (evidence.certainty !== 'proved') return amended(advice, { noise: false, likely: true, basis: 'name' });
  return amended(advice, { noise: true, likely: false, basis: evidence.basis, grounds: evidence.grounds });
}

const CHECK_FIRST =
  'This difference can have an effect, so first check outside Terraform which value is in force. If the two act differently, keep yours: the apply does not take hold, or the provider misreads it. If they act alike:';

/** The service was given the one value and returns the other, so it takes them for the same. */
export function verdictOnSurvivor({ evidence, ...advice }: Equivalent): Verdict {
  if (evidence.certainty === 'significant') return { ...advice, noise: false, likely: true, basis: 'history' };
  if (evidence.certainty === 'doubtful') {
    const fix = `${CHECK_FIRST} ${advice.fix.charAt(0).toLowerCase()}${advice.fix.slice(1)}`;
    return { ...advice, fix, hcl: undefined, noise: false, likely: true, basis: 'history' };
  }
  return amended(advice, { noise: true, likely: false, basis: 'history' });
}
