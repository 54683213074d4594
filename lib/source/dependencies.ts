import type { Scope } from './scope.js';
import { argumentOf, argumentsWithin, type Block, type Expression, namesIn, referencesIn } from './syntax/tree.js';

/** The block that a reference names: `aws_vpc.a` for `aws_vpc.a.id`, `data.aws_ami.b` for `data.aws_ami.b.id`. */
export function blockNamedBy(reference: Expression, { module }: Pick<Scope, 'module'>): Block | undefined {
  const names = namesIn(reference);
  return names[0] === 'var' ? undefined : module.blocks.get(names.slice(0, names[0] === 'data' ? 3 : 2).join('.'));
}

/** Whether an expression waits, however indirectly, for a block that passes the test. A module counts as one block. */
export function dependsOn(
  start: Expression,
  startScope: Scope,
  test: (block: Block, scope: Scope) => boolean,
): boolean {
  const reached = new Map<Expression, Scope>([[start, startScope]]);
  for (const [expression, scope] of reached) {
    for (const reference of referencesIn(expression)) {
      const [first, name = ''] = namesIn(reference);
      const block = blockNamedBy(reference, scope);
      if (block && test(block, scope)) return true;
      const local = first === 'local' ? scope.module.locals.get(name) : undefined;
      for (const { value } of block ? argumentsWithin(block) : local ? [local] : []) reached.set(value, scope);
      const input = first === 'var' ? argumentOf(scope.caller?.block, name) : undefined;
      if (input && scope.caller) reached.set(input.value, scope.caller.scope);
    }
  }
  return false;
}
