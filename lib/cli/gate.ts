import type { Diagnosis } from '../analysis/diagnosis.js';
import type { Comeback } from '../analysis/returning.js';
import { comebackOf } from '../analysis/returning.js';
import { rankOf, type Severity } from '../diagnose/model.js';
import type { Mode } from '../plan/model.js';
import { EXIT, remark } from './output.js';

/** A value of `--fail-on`. */
export type Gate = Severity | 'any' | 'real' | 'noise' | 'returning';

type GatedChange = Pick<Diagnosis, 'noise' | 'severity'> & {
  /** Set where it is known or likely to come back after its apply. */
  readonly comeback?: Comeback;
};

/** A change of a plan that is not compared with another. */
export const weighed = (change: Diagnosis, afterApply = false): GatedChange => ({
  ...change,
  comeback: afterApply ? { verdict: change } : comebackOf(change),
});

/** Sets the exit code: 2 if one of the changes trips the gate, else 1 if changes may be missing. */
export function applyGate(
  gate: Gate,
  changes: readonly GatedChange[],
  plans: readonly { readonly mode: Mode }[],
  rejected: readonly unknown[],
): void {
  if (changes.some((change) => trips(gate, change))) {
    process.exitCode = EXIT.gate;
  } else if (rejected.length > 0 || plans.some(({ mode }) => mode === 'errored' || mode === 'fragment')) {
    remark('--fail-on cannot pass: a plan failed or could not be read whole, so changes may be missing.');
    process.exitCode = EXIT.failed;
  }
}

function trips(gate: Gate, { noise, severity, comeback }: GatedChange): boolean {
  if (gate === 'returning') return comeback !== undefined;
  if (gate === 'any' || gate === 'real' || gate === 'noise') return gate === 'any' || noise === (gate === 'noise');
  return rankOf(severity) >= rankOf(gate);
}
