// Gives what the service returns to a value that comes in through a variable, where the variable's default cannot simply be edited.

import { exact } from '../../plan/diff/canonical.js';
import { scalarText, unmarked } from '../../plan/value.js';
import { argumentOf, type Expression, entryNamed, namesIn, sourceOf } from '../../source/syntax/tree.js';
import type { Hop } from '../../source/traced.js';
import { addArgument, insert, replace, wrap } from '../editing/edits.js';
import type { Edit, Proposal } from '../fix.js';
import { Respelling } from '../respelling.js';
import type { Symptom } from '../symptom.js';
import { defaultBehind, readersOfVariable } from '../variables.js';
import type { Workspace } from '../workspace.js';

/** Other environments get the value too, and nothing here tells what their service returns: so it is never safe. */
export function throughInput(symptom: Symptom, workspace: Workspace): Proposal | undefined {
  const { origin, difference, instance } = symptom;
  const returned = unmarked(difference.before);
  if (origin.rest.length > 0 || origin.instance !== instance || scalarText(returned) === undefined) return undefined;
  const isAlike = (other: Symptom): boolean =>
    other.origin.traced.trail[0]?.expression === origin.traced.trail[0]?.expression &&
    exact(other.difference.before) === exact(difference.before);
  const [use] = origin.traced.trail;
  if (!use || !workspace.allSiblingsHave(instance, `${use.expression.start} ${exact(returned)}`, isAlike))
    return undefined;

  const written = (to: Hop): string | undefined => new Respelling(symptom, workspace).written(returned, to);
  const edits =
    origin.traced.value === null && workspace.isWritable(use.expression)
      ? inPlaceOfNull(symptom, written)
      : passedByCaller(symptom, written);
  return edits && { way: 'in-place', edits, doubts: ['other-environments'] };
}

type Writer = (to: Hop) => string | undefined;

function inPlaceOfNull({ origin: { traced } }: Symptom, written: Writer): Edit[] | undefined {
  const use = traced.trail.find(({ whole }) => whole);
  if (use !== traced.trail[0] || !use || use.expression.file.dialect !== 'hcl') return undefined;
  const { expression, context } = use;
  // A condition that gives null means to leave it unset.
  if (traced.trail.some((hop) => hop.expression.kind === 'conditional')) return undefined;
  const field = optionalBehind(use);
  const text = written(field ? { ...use, context: context.scope.constants } : use);
  if (text === undefined || sourceOf(expression).startsWith('coalesce(')) return undefined;
  if (field) return [insert(field.file, field.end, `, ${text}`)];
  const fallback =
    expression.kind === 'call' && /^(?:try|lookup)$/.test(expression.name) ? expression.parameters.at(-1) : undefined;
  return fallback && fallback === traced.trail.at(-1)?.expression
    ? [replace(fallback, text)]
    : wrap(expression, 'coalesce(', `, ${text})`);
}

/** The type in the `optional(…)` that has no default, if this reference is all that reads that attribute. */
function optionalBehind({ expression, context: { scope } }: Hop): Expression | undefined {
  const [first, name, ...fields] = namesIn(expression);
  const variable = first === 'var' ? scope.module.blocks.get(`var.${name}`) : undefined;
  if (!variable || fields.length === 0) return undefined;
  const inner = (type: Expression | undefined, call: string): Expression | undefined =>
    type?.kind === 'call' && type.name === call ? type.parameters[0] : undefined;
  const field = fields.reduce<Expression | undefined>(
    (type, key) => entryNamed(inner(inner(type, 'optional') ?? type, 'object'), key)?.value,
    argumentOf(variable, 'type')?.value,
  );
  const readsIt = (reference: Expression): boolean =>
    namesIn(reference)
      .slice(2)
      .every((key, at) => at >= fields.length || fields[at] === key);
  const readers = readersOfVariable(scope.module, variable).filter(({ reference }) => readsIt(reference));
  const hasNoDefault = field?.kind === 'call' && field.parameters.length === 1 && field.file.dialect === 'hcl';
  return readers.length === 1 && hasNoDefault ? inner(field, 'optional') : undefined;
}

/** The module's default stays, for its other callers. This works for a downloaded module too. */
function passedByCaller({ origin: { traced } }: Symptom, written: Writer): Edit[] | undefined {
  const found = defaultBehind(traced);
  const { caller, module } = found?.use.context.scope ?? {};
  if (!found || !caller || !module || caller.block.file.dialect !== 'hcl') return undefined;
  const [name = ''] = found.variable.labels;
  const readers = readersOfVariable(module, found.variable).filter(({ isCheck }) => !isCheck);
  const isHandedOn = traced.trail.length === 2;
  if (!isHandedOn || readers.length > 1 || argumentOf(caller.block, name)) return undefined;
  const text = written({
    ...found.use,
    expression: { ...found.use.expression, file: caller.block.file },
    context: caller.context,
  });
  return text === undefined ? undefined : addArgument(caller.block, `${name} = ${text}`);
}
