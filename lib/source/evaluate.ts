import { decimal } from '../plan/value.js';
import { truthOf } from './conversions.js';
import { callFunction } from './functions.js';
import { type Expression, type Form, partsOf, type Range, type Scalar, type Step, sourceOf } from './syntax/tree.js';
import {
  computedFrom,
  type EvalContext,
  isListed,
  isSameScalar,
  known,
  type Lazy,
  lazy,
  listOf,
  membersOf,
  objectOf,
  pairsOf,
  select,
  type Traced,
  textIn,
  withRest,
} from './traced.js';

/** Evaluates as much of an expression as the code tells, and keeps the way that each value takes. */
export function trace(expression: Expression, context: EvalContext, holder?: Range): Traced {
  context.scope.configuration.spend();
  const traced = evaluate(expression, context);
  return { ...traced, trail: [{ expression, context, whole: true, holder }, ...traced.trail] };
}

export const bind = (context: EvalContext, bindings: Iterable<readonly [string, Lazy]>): EvalContext => ({
  scope: context.scope,
  bindings: new Map([...context.bindings, ...bindings]),
});

function evaluate(expression: Expression, context: EvalContext): Traced {
  const later = (part: Expression, holder?: Range): Lazy => lazy(() => trace(part, context, holder));
  const parts = (): Traced[] => partsOf(expression).map((part) => trace(part, context));
  switch (expression.kind) {
    case 'literal':
      return known(expression.value);
    case 'template':
      return expression.hasDirectives ? computedFrom(...parts()) : interpolate(parts());
    case 'tuple':
      return listOf(expression.items.map((item) => later(item)));
    case 'object':
      return keyed(expression.entries.map((entry) => [trace(entry.key, context), later(entry.value, entry)]));
    case 'traversal':
      return traverse(expression, context);
    case 'call':
      return callFunction(expression, parts(), context);
    case 'conditional': {
      const value = truthOf(trace(expression.condition, context));
      if (value === undefined) return computedFrom(...parts());
      return trace(value ? expression.yes : expression.no, context);
    }
    case 'operation': {
      const operands = parts();
      return { ...computedFrom(...operands), value: operate(expression.operator, operands) };
    }
    case 'for':
      return loop(expression, context);
  }
}

/** `"${x}"` is `x` itself, whatever its type. */
function interpolate(parts: readonly Traced[]): Traced {
  if (parts.length === 1) return parts[0] as Traced;
  const texts = parts.map(textIn);
  return { ...computedFrom(...parts), value: texts.includes(undefined) ? undefined : texts.join('') };
}

function keyed(entries: readonly (readonly [key: Traced, value: Lazy])[]): Traced {
  const named = entries.filter(([key]) => textIn(key) !== undefined);
  const rest = entries.filter(([key]) => textIn(key) === undefined).flatMap(([key, value]) => [key, value()]);
  const object = objectOf(named.map(([key, value]) => [textIn(key) as string, value]));
  return withRest(object, rest);
}

function traverse({ base, steps }: Form<'traversal'>, context: EvalContext): Traced {
  if (typeof base !== 'string') return follow(trace(base, context), steps, context);
  return follow(context.bindings.get(base)?.() ?? context.scope.namespace(base), steps, context);
}

function follow(start: Traced, steps: readonly Step[], context: EvalContext): Traced {
  let traced = start;
  for (const [at, step] of steps.entries()) {
    if (!step.key) {
      const rest = steps.slice(at + 1);
      // In `a.*.id[0]` the index is of the list of IDs, and in `a[*].id[0]` of each ID.
      const index = sourceOf(step).startsWith('.') ? rest.findIndex((next) => sourceOf(next).startsWith('[')) : -1;
      const inner = index < 0 ? rest : rest.slice(0, index);
      const items = splat(traced, (item) => follow(item, inner, context));
      return follow(items, rest.slice(inner.length), context);
    }
    const key = step.key.kind === 'literal' ? known(step.key.value) : trace(step.key, context);
    const name = textIn(key);
    if (name !== undefined) traced = indexed(traced, name, step);
    else
      traced =
        traced.memberAt && !traced.reference ? (pairsOf(traced)[0]?.value() ?? traced) : computedFrom(traced, key);
  }
  return traced;
}

/** What the code does not tell of a list may shift its items. */
const indexed = (collection: Traced, key: string, step: Step): Traced =>
  collection.open && collection.shape === 'list' ? computedFrom(collection) : select(collection, key, step);

function splat(collection: Traced, rest: (item: Traced) => Traced): Traced {
  const isResource = collection.reference !== undefined && collection.reference.attribute === undefined;
  if (collection.shape === 'object' || isResource || textIn(collection) !== undefined)
    return listOf([lazy(() => rest(collection))]);
  const items = pairsOf(collection).map(({ value }) => lazy(() => rest(value())));
  return isListed(collection)
    ? listOf(items)
    : withRest(
        listOf([]),
        items.map((item) => item()),
      );
}

function loop(expression: Form<'for'>, context: EvalContext): Traced {
  const collection = trace(expression.collection, context);
  const [valueName = '', keyName = ''] = expression.names.toReversed();
  const entries: [Traced, Lazy][] = [];
  const uncertain: Traced[] = [];
  const pairs = pairsOf(collection);
  for (const [at, pair] of pairs.entries()) {
    const inner = bind(context, [
      [keyName, () => pair.key],
      [valueName, pair.value],
    ]);
    const condition = expression.condition ? trace(expression.condition, inner) : known(true);
    if (truthOf(condition) === false) continue;
    const key = expression.key ? trace(expression.key, inner) : known(null);
    const value = lazy(() => trace(expression.value, inner));
    const standsForRest = !isListed(collection) && at === pairs.length - 1;
    if (truthOf(condition) && !standsForRest && !expression.groups) entries.push([key, value]);
    else uncertain.push(condition, key, value());
  }
  if (expression.key) return withRest(keyed(entries), uncertain);
  return withRest(listOf(entries.map(([, value]) => value)), uncertain);
}

const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number | boolean>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

function operate(operator: string, operands: readonly Traced[]): Scalar | undefined {
  const values = operands.map(truthOf);
  const [left, right] = operands as [Traced, Traced];
  if (operator === '!') return values[0] === undefined ? undefined : !values[0];
  if (operator === '&&' || operator === '||') {
    const decisive = operator === '||';
    return values.includes(decisive) ? decisive : values.includes(undefined) ? undefined : !decisive;
  }
  if (operator === '==' || operator === '!=') {
    const isEqual = equals(left, right);
    return isEqual === undefined ? undefined : isEqual === (operator === '==');
  }
  const numbers = operands.map((operand) => Number(textIn(operand)));
  if (numbers.some(Number.isNaN)) return undefined;
  // A lone operand is that of a minus sign.
  const result = ARITHMETIC[operator]?.(numbers.at(-2) ?? 0, numbers.at(-1) as number);
  return typeof result === 'number' ? decimal(String(result)) : result;
}

function equals(left: Traced, right: Traced): boolean | undefined {
  if (left.value !== undefined && right.value !== undefined)
    return typeof left.value === typeof right.value && isSameScalar(left.value, right.value);
  // A resource always has an ID, though a plan's text does not tell it.
  if (
    [left, right].some(({ reference }) => reference?.attribute === 'id' || reference?.attribute === 'arn') &&
    [left, right].some(({ value }) => value === null || value === '')
  )
    return false;
  const isCollectionAndScalar =
    (left.members && right.value !== undefined) || (right.members && left.value !== undefined);
  if (isCollectionAndScalar) return false;
  return isListed(left) && isListed(right) && membersOf(left).length !== membersOf(right).length ? false : undefined;
}
