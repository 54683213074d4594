import { hasUnknownKey } from '../../inspect/planned-code.js';
import { nameOf } from '../../source/module.js';
import { argumentOf, partsOf, referencesIn } from '../../source/syntax/tree.js';
import type { Hop, Traced } from '../../source/traced.js';
import type { Use } from '../../source/uses.js';
import { replace } from '../editing/edits.js';
import type { Edit } from '../fix.js';
import { mayGiveAnother } from '../substitution.js';
import type { Need, Workspace } from '../workspace.js';

/**
 * Refers to another attribute of a resource past the shared collection that hands one on: `aws_kms_key.a[each.key].arn`
 * in place of `local.key_ids[each.key]`. Undefined unless every workspace gets to the same resource that way.
 */
export function directReference(
  other: string,
  { trail, reference }: Traced,
  need: Need,
  workspace: Workspace,
): Edit[] | undefined {
  const [use] = trail;
  const named = reference?.instance;
  if (!use?.whole || use.expression.file.dialect !== 'hcl' || !named || hasUnknownKey(named)) return undefined;
  if (named.scope !== use.context.scope || trail.some(dependsOnInput)) return undefined;

  const isRepeated = mayGiveAnother(use);
  const fits = (one: Use): boolean => {
    const theirs = one.traced.reference?.instance;
    return (
      need.isOf(one) && theirs?.block === named.block && theirs.key === (isRepeated ? one.instance.key : named.key)
    );
  };
  if (
    !workspace.servesOnly(use.expression, {
      key: `${need.key} of ${isRepeated ? nameOf(named.block) : named.address}`,
      isOf: fits,
    }) ||
    (isRepeated && named.key === '')
  )
    return undefined;
  const ownKey = argumentOf(named.block, 'count') ? '[count.index]' : '[each.key]';
  return [replace(use.expression, `${nameOf(named.block)}${isRepeated ? ownKey : named.key}.${other}`)];
}

function dependsOnInput({ expression, context }: Hop): boolean {
  if (expression.kind !== 'traversal') return !['object', 'tuple', 'for'].includes(expression.kind);
  const keys = partsOf(expression).flatMap(referencesIn);
  return expression.base === 'var' || keys.some(({ base }) => !context.bindings.has(base as string));
}
