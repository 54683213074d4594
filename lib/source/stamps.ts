import { truthOf } from './conversions.js';
import { bornAs, type Traced, textIn } from './traced.js';

/** Functions that give a time or an ID, which is never empty. */
const STAMPING = ['timestamp', 'plantimestamp', 'timeadd', 'formatdate', 'uuid'];

function isCallOf(traced: Traced | undefined, names: readonly string[]): boolean {
  const expression = traced && bornAs(traced);
  return expression?.kind === 'call' && names.includes(expression.name);
}

/** Whether a condition such as `v != ""` or `length(v) > 0` holds for any time or ID, though its value is not known. */
export function holdsForAnyStamp(condition: Traced): boolean {
  const expression = bornAs(condition);
  const [left, right] = condition.inputs?.() ?? [];
  if (expression?.kind !== 'operation' || !left || !right) return false;
  if (expression.operator === '&&') return [left, right].every((side) => truthOf(side) ?? holdsForAnyStamp(side));
  if (expression.operator === '!=') return isCallOf(left, STAMPING) && (right.value === null || right.value === '');
  const isLength = isCallOf(left, ['length']) && isCallOf(left.inputs?.()[0], STAMPING);
  return expression.operator === '>' && isLength && textIn(right) === '0';
}
