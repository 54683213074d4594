import { is } from '../../plan/value.js';
import { provedBy } from '../evidence.js';
import type { Equivalence } from './equivalence.js';

export const sensitivityOnly: Equivalence = ({ difference }) => {
  if (difference.shape !== 'marking') return undefined;
  return {
    evidence: provedBy('structure', 'value-unchanged'),
    cause: 'sensitivity-only',
    reason: { kind: 'marking', gains: is(difference.after, 'sensitive') },
    // Taking the marking off with `nonsensitive()` would end it too, and print the secret in every plan.
    remedy: { kind: 'mark-sensitive' },
  };
};
