import { keyFor } from '../../plan/hcl.js';
import type { Scope } from '../../source/scope.js';
import { type Argument, argumentOf, encloses, type Range } from '../../source/syntax/tree.js';
import { terragruntFiles } from '../../source/terragrunt.js';
import { groupBy } from '../../util/group-by.js';
import { editKey } from '../apply.js';
import { addArgument, addMember, insert } from '../editing/edits.js';
import { withReplaced } from '../editing/hcl.js';
import type { DeclineReason, Edit } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';

/** A variable's value that other environments or other calls may have too. */
interface CommonValue {
  readonly name: string;
  readonly scope: Scope;
  readonly argument: Argument;
}

export function defaultAround(range: Range, scope: Scope): CommonValue | undefined {
  const variable = [...scope.module.blocks.values()].find(
    (block) => block.type === 'variable' && encloses(block, range),
  );
  const argument = argumentOf(variable, 'default');
  return argument && encloses(argument, range) ? { name: variable?.labels[0] ?? '', scope, argument } : undefined;
}

/** A default, or a value in a variable file that a later `--var-file` is laid over. */
function commonValueAround(range: Range, scope: Scope): CommonValue | undefined {
  const own = defaultAround(range, scope);
  if (own || scope.caller) return own ?? (scope.caller && commonValueAround(range, scope.caller.scope));
  const { variableFiles, inputs } = scope.configuration;
  const earlier = inputs.varFiles?.length ? variableFiles.slice(0, -1) : [];
  const argument = earlier.flatMap(({ attributes }) => attributes).find((one) => encloses(one, range));
  return argument && { name: argument.name, scope, argument };
}

/**
 * Moves the edits of a common value to where this environment sets its own: the edited value is given in the module's
 * call, or in the variable file. Nothing that another stack reads is edited.
 * @param overridden what earlier patches of this run have given to each variable
 */
export function forThisEnvironment(
  edits: readonly Edit[],
  { instance }: Symptom,
  workspace: Workspace,
  overridden: Map<string, string>,
): Edit[] | DeclineReason {
  const placed = [...new Map(edits.map((edit) => [editKey(edit), edit])).values()].map((edit) => ({
    edit,
    common: commonValueAround(edit, instance.scope),
  }));
  const moved = placed.flatMap(({ edit, common }) => (common ? [] : edit));
  for (const [key, same] of groupBy(placed, ({ common }) => (common ? common.scope.prefix + common.name : []))) {
    const common = same[0]?.common as CommonValue;
    const text = withReplaced(
      common.argument.value,
      same.map(({ edit }) => edit),
    ).replaceAll('\n  ', common.scope.caller ? '\n  ' : '\n');
    if ((overridden.get(key) ?? text) !== text) return 'shared-value';
    overridden.set(key, text);
    const given = common.scope.caller ? inCall(common, text, workspace) : inVariableFile(common, text, workspace);
    if (typeof given === 'string') return given;
    moved.push(...given);
  }
  // An `optional()` in a variable's type is a default too.
  const isInVariable = (edit: Edit): boolean =>
    workspace.tree.modules.some(({ blocks }) =>
      [...blocks.values()].some((one) => one.type === 'variable' && encloses(one, edit)),
    );
  return moved.some((edit) => workspace.tree.isShared(edit.file.path) || isInVariable(edit)) ? 'shared-value' : moved;
}

function inCall({ name, scope: { caller } }: CommonValue, text: string, workspace: Workspace): Edit[] | DeclineReason {
  if (!caller || workspace.siblingsOf(caller).length > 1 || argumentOf(caller.block, name)) return 'shared-value';
  return caller.block.file.dialect === 'hcl' ? addArgument(caller.block, `${name} = ${text}`) : 'no-safe-edit';
}

function inVariableFile({ name, scope }: CommonValue, text: string, { tree }: Workspace): Edit[] | DeclineReason {
  const inputs = argumentOf(terragruntFiles(scope)[0], 'inputs')?.value;
  const last = scope.configuration.variableFiles.at(-1);
  if (!last && inputs?.kind === 'object') return addMember(inputs, `${keyFor(name)} = ${text}`);
  if (!last || !tree.isOfOneEnvironment(last.file.path)) return 'no-variable-file';
  const { file, attributes } = last;
  if (file.dialect === 'json') {
    const line = `\n  ${JSON.stringify(name)}: ${text}${attributes.length > 0 ? ',' : '\n'}`;
    return [insert(file, file.text.indexOf('{') + 1, line)];
  }
  const gap = file.text === '' || file.text.endsWith('\n') ? '' : '\n';
  return [insert(file, file.text.length, `${gap}${name} = ${text}\n`)];
}
