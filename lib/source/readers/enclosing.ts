// What an expression does with a value that lies in one of its parts.

import { scalarText } from '../../plan/value.js';
import { type Expression, type Form, partsOf, sourceOf } from '../syntax/tree.js';
import {
  ANY,
  afterCall,
  afterSteps,
  CHOSEN,
  computed,
  type EditKind,
  INDEX,
  inside,
  keepsBeingSet,
  keyOf,
  type ValuePosition,
} from './position.js';

/** Where a value that lies in `part` lies in the expression around it. */
export function positionsIn(
  parent: Expression,
  part: Expression,
  position: ValuePosition,
  kind: EditKind,
): ValuePosition[] {
  switch (parent.kind) {
    case 'literal':
      return [];
    case 'template':
      return [parent.parts.length === 1 && !parent.hasDirectives ? position : computed(position)];
    case 'tuple':
      return [inside(String(parent.items.indexOf(part)), position)];
    case 'object': {
      const entry = parent.entries.find(({ value }) => value === part);
      return [entry ? inside(keyOf(entry.key), position) : CHOSEN];
    }
    case 'traversal':
      return part === parent.base ? afterSteps(position, parent.steps) : [CHOSEN];
    case 'call':
      return afterCall(parent, part, position, kind);
    case 'conditional':
      return [part === parent.condition ? CHOSEN : position];
    case 'operation':
      return comparesWithNothing(parent) &&
        !isLength(part) &&
        !parent.operands.some(isZero) &&
        keepsBeingSet(position, kind)
        ? []
        : [computed(position)];
    case 'for':
      return [
        part === parent.value
          ? inside(parent.key ? ANY : INDEX, parent.groups ? inside(INDEX, position) : position)
          : CHOSEN,
      ];
  }
}

export const hasFallback = ({ name, parameters, expands }: Form<'call'>, part: Expression): boolean =>
  name === 'merge' ? expands || part !== parameters[0] : /^(?:lookup|try|coalesce)$/.test(name);

export function unifies(parent: Expression, part: Expression): boolean {
  if (parent.kind === 'call') return /^(?:tolist|toset|tomap|coalesce|distinct|setunion)$/.test(parent.name);
  if (parent.kind !== 'conditional' || part === parent.condition) return false;
  // Any type goes with null, and any one item with an empty list.
  const other = sourceOf(part === parent.yes ? parent.no : parent.yes);
  return other !== 'null' && !(other === '[]' && part.kind === 'tuple' && part.items.length === 1);
}

export const isLength = (expression: Expression): boolean => expression.kind === 'call' && expression.name === 'length';

const isZero = (expression: Expression): boolean =>
  expression.kind === 'literal' && scalarText(expression.value) === '0';

/** As in `x != null`, `x == ""` and `length(x) > 0`. */
export function comparesWithNothing(expression: Expression): boolean {
  if (expression.kind !== 'operation' || !/^(?:[=!]=|>)$/.test(expression.operator)) return false;
  return expression.operands.some((operand) =>
    operand.kind === 'literal'
      ? operand.value === null || operand.value === '' || isZero(operand)
      : (operand.kind === 'tuple' || operand.kind === 'object') && partsOf(operand).length === 0,
  );
}
