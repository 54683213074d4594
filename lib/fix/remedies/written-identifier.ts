import { hasUnknownKey } from '../../inspect/planned-code.js';
import { resourceWithArn } from '../../inspect/references.js';
import { unmarked } from '../../plan/value.js';
import { dependsOn } from '../../source/dependencies.js';
import { nameOf } from '../../source/module.js';
import type { Instance } from '../../source/scope.js';
import { argumentsWithin, encloses } from '../../source/syntax/tree.js';
import { variationOf } from '../../source/variation.js';
import { replace } from '../editing/edits.js';
import type { Proposal } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';

/** Refers to a resource's ARN in place of an ID or alias that is plain text. */
export function writtenIdentifier(
  { instance, origin, difference }: Symptom,
  workspace: Workspace,
): Proposal | undefined {
  const { block, scope } = instance;
  const [use] = origin.traced.trail;
  if (!use?.whole || use.expression.file.dialect !== 'hcl' || hasUnknownKey(instance)) return undefined;
  const { expression } = use;
  // A variable or a condition may name another key in another workspace, and would be lost.
  const isFixed = variationOf(origin.traced, workspace.tree) === 'fixed';
  if (!isFixed || !encloses(block, expression) || workspace.readersOf(expression)?.uses.length !== 1) return undefined;

  const named = resourceWithArn(unmarked(difference.before), instance, workspace) as Instance;
  const isCircular = argumentsWithin(named.block).some(({ value }) => dependsOn(value, scope, (one) => one === block));
  const edits = [replace(expression, `${nameOf(named.block)}${named.key}.arn`)];
  return isCircular ? undefined : { way: 'in-place', edits };
}
