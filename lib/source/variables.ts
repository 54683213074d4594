import { asPrimitive, asSet } from './conversions.js';
import { trace } from './evaluate.js';
import { argumentOf, type Expression, entryNamed, namesIn, partsOf, stringOf } from './syntax/tree.js';
import { terragruntFiles, terragruntInput } from './terragrunt.js';
import type { Scope } from './traced.js';
import { compare, type EvalContext, fromValue, isListed, known, type Lazy, lazy, type Traced } from './traced.js';

/** The value of an input variable: from the module's call, a variable file or Terragrunt, or else its default. */
export function variableIn(scope: Scope, name: string): Traced {
  const block = scope.module.blocks.get(`var.${name}`);
  const fallback = argumentOf(block, 'default');
  const given = scope.caller ? passed(scope, name) : assigned(scope, name);
  const nullable = argumentOf(block, 'nullable')?.value;
  const refusesNull = fallback && given?.value === null && nullable?.kind === 'literal' && nullable.value === false;
  const traced = given && !refusesNull ? given : fallback && trace(fallback.value, scope.constants, fallback);

  // `-var` and `TF_VAR_` leave no trace in the code, but the plan has what came of them.
  const planned = scope.caller ? undefined : scope.configuration.inputs.variables?.get(name);
  const isOverruled =
    planned !== undefined &&
    traced !== undefined &&
    (compare(traced, planned).different > 0 || (isEmpty(traced) && !isEmpty(fromValue(planned))));
  if (!traced || isOverruled) return { ...fromValue(planned), isOverruled: isOverruled && !hasUnreadableInputs(scope) };
  return converted(traced, argumentOf(block, 'type')?.value, scope.constants);
}

/** A variable file or a Terragrunt file cannot be read, and may set any variable of the root module. */
export const hasUnreadableInputs = (root: Scope): boolean =>
  [...root.configuration.variableFiles, ...terragruntFiles(root)].some(({ error }) => error);

const isEmpty = (traced: Traced): boolean => traced.value === null || (isListed(traced) && traced.members?.size === 0);

function passed({ caller }: Scope, name: string): Traced | undefined {
  const argument = argumentOf(caller?.block, name);
  return caller && argument && trace(argument.value, caller.context, argument);
}

function assigned(root: Scope, name: string): Traced | undefined {
  const argument = root.configuration.assigned(name);
  return argument ? trace(argument.value, root.constants, argument) : terragruntInput(root, name);
}

/** Applies what a type does to a value: `set(…)` makes a set, `object(…)` drops other keys, and `optional(…)` fills in. */
function converted(traced: Traced, type: Expression | undefined, context: EvalContext): Traced {
  if (type?.kind === 'traversal') return asPrimitive(traced, namesIn(type)[0] ?? '');
  if (type?.kind !== 'call') return traced;
  const [inner] = type.parameters;
  if (type.name === 'optional') return converted(traced, inner, context);
  if (!traced.members) return traced;
  const members = new Map<string, Lazy>(traced.members);
  if (type.name === 'object' && inner?.kind === 'object') {
    for (const name of members.keys()) if (!entryNamed(inner, name)) members.delete(name);
    for (const { key, value: field } of inner.entries) {
      const name = stringOf(key) ?? '';
      const [given, isOptional] = [members.get(name), field.kind === 'call' && field.name === 'optional'];
      const fallback = isOptional ? partsOf(field)[1] : undefined;
      if (!given && (traced.open || !isOptional)) continue;
      const filledIn = (): Traced => {
        const value = given?.() ?? known(null);
        return value.value === null && fallback ? trace(fallback, context) : value;
      };
      members.set(
        name,
        lazy(() => converted(filledIn(), field, context)),
      );
    }
  } else {
    for (const [key, member] of members)
      members.set(
        key,
        lazy(() => converted(member(), inner, context)),
      );
  }
  return type.name === 'set' ? asSet({ ...traced, members }) : { ...traced, members };
}
