import { trace } from './evaluate.js';
import type { ModuleTree } from './readers/module-tree.js';
import { argumentOf, type Expression, namesIn, partsOf, referencesIn } from './syntax/tree.js';
import { type EvalContext, type Hop, ingredientsOf, type Traced } from './traced.js';

/**
 * How a value may differ in another workspace, call or turn of a loop.
 * - `fixed`: the code gives it in one way only.
 * - `input`: a root variable has a part in it, and no other value for that is written anywhere.
 * - `chosen`: a condition, a key or another file or caller gives it in some other way too.
 */
export type Variation = 'fixed' | 'input' | 'chosen';

const MOST_DEPTH = 20;
const CHOOSERS = new Set(['try', 'lookup', 'element', 'coalesce', 'coalescelist']);

/** Every hop on the way of a value, and of all that it is made of. */
export function hopsBehind(start: Traced): Hop[] {
  const reached = new Set([start]);
  for (const traced of reached) for (const part of ingredientsOf(traced)) reached.add(part);
  return [...reached].flatMap(({ trail }) => trail);
}

export function variationOf(traced: Traced, tree: ModuleTree): Variation {
  const hops = new Map(hopsBehind(traced).map((hop) => [hop.expression, hop]));
  for (const { expression, context } of hops.values()) {
    // `concat([a], var.more)` has no member from `var.more` while that is empty.
    const references = expression.kind === 'call' || expression.kind === 'for' ? referencesIn(expression) : [];
    for (const reference of references.filter((one) => !hops.has(one)))
      for (const hop of hopsBehind(trace(reference, context))) hops.set(hop.expression, hop);
  }
  const all = new Set([...hops.values()].map((hop) => variationAt(hop, tree)));
  return all.has('chosen') ? 'chosen' : all.has('input') ? 'input' : 'fixed';
}

/** Whether another workspace or caller is known to get another value at this very hop. */
export const isChoice = (hop: Hop, tree: ModuleTree): boolean => variationAt(hop, tree) === 'chosen';

function variationAt({ expression, context }: Hop, tree: ModuleTree): Variation {
  if (expression.kind === 'conditional' || (expression.kind === 'call' && CHOOSERS.has(expression.name)))
    return 'chosen';
  if (expression.kind !== 'traversal') return 'fixed';
  const keys = expression.steps.flatMap(({ key }) => (key ? referencesIn(key) : []));
  if (keys.some(({ base }) => !context.bindings.has(base as string))) return 'chosen';
  const [first, name = ''] = namesIn(expression);
  if (first === 'terraform') return 'input';
  if (first !== 'var') return 'fixed';
  const { module, caller } = context.scope;
  if (tree.isShared(module.directory) || tree.callsOf(module).length > 1) return 'chosen';
  return caller ? 'fixed' : tree.setElsewhere.has(name) ? 'chosen' : 'input';
}

/** Functions that give a text or a collection, or else fail. */
const NEVER_NULL = new Set(
  `format join replace lower upper chomp trimspace trimprefix trimsuffix substr file templatefile jsonencode yamlencode
   split concat sort distinct compact flatten keys values merge zipmap coalesce coalescelist`.split(/\s+/),
);

/** Whether the syntax proves that it is not null in any workspace. Any variable may be, unless it is not `nullable`. */
export function isNeverNull(expression: Expression, context: EvalContext, depth = 0): boolean {
  const isSo = (part: Expression | undefined): boolean => part !== undefined && isNeverNull(part, context, depth + 1);
  const { module } = context.scope;
  switch (expression.kind) {
    case 'literal':
      return expression.value !== null;
    case 'template':
      return expression.parts.length !== 1 || isSo(expression.parts[0]);
    case 'call':
      return NEVER_NULL.has(expression.name);
    case 'conditional':
      return partsOf(expression).slice(1).every(isSo);
    case 'traversal': {
      const [first, name = ''] = namesIn(expression);
      // A local that needs itself is no valid code, but must not hang us.
      if (expression.steps.length !== 1 || depth > MOST_DEPTH) return false;
      if (first === 'local') return isSo(module.locals.get(name)?.value);
      const nullable = first === 'var' ? argumentOf(module.blocks.get(`var.${name}`), 'nullable')?.value : undefined;
      return nullable?.kind === 'literal' ? nullable.value === false : first === 'each' && name === 'key';
    }
    default:
      return true;
  }
}
