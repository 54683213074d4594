import { code, listed } from '../../diagnose/phrases.js';
import type { ResourceChange } from '../../plan/model.js';
import { contains, entryOf } from '../../plan/value.js';
import { blockNamedBy, dependsOn } from '../../source/dependencies.js';
import { nameOf } from '../../source/module.js';
import { callsAround } from '../../source/places.js';
import type { Instance, Scope } from '../../source/scope.js';
import { lineAt } from '../../source/syntax/lines.js';
import {
  argumentOf,
  argumentsWithin,
  type Block,
  type Expression,
  type Form,
  type Range,
  referencesIn,
  sourceOf,
  stringOf,
} from '../../source/syntax/tree.js';
import { addTopLevelBlock, remove, replace } from '../editing/edits.js';
import { blockText } from '../editing/hcl.js';
import type { Edit, Proposal } from '../fix.js';
import type { Subject } from '../symptom.js';
import type { Workspace } from '../workspace.js';

const cause = 'deferred-read';

/** One reason why a data source is not read while planning, and the changes that it waits for. */
export interface Deferral extends Proposal {
  readonly blockers: readonly ResourceChange[];
}

/** A data source waits for what it, or a module around it, names in `depends_on`, and for what it refers to directly. */
export function deferredRead({ instance }: Subject, workspace: Workspace): Deferral[] {
  const throughDependsOn = [instance, ...callsAround(instance)].flatMap(
    (holder) => narrowed(holder, instance, workspace) ?? [],
  );
  return [...throughDependsOn, ...(instance.block.type === 'data' ? throughLocals(instance, workspace) : [])];
}

function pendingIn(block: Block, scope: Scope, { plan }: Workspace): ResourceChange[] {
  const name = scope.prefix + nameOf(block);
  const isInside = (address: string): boolean =>
    address.startsWith(name) && /^(?:$|[.[])/.test(address.slice(name.length));
  return plan.changes.filter(({ address, action }) => action !== 'read' && isInside(address));
}

function narrowed({ block, scope }: Instance, reader: Instance, workspace: Workspace): Deferral | undefined {
  const argument = argumentOf(block, 'depends_on');
  if (argument?.value.kind !== 'tuple') return undefined;
  const { items } = argument.value;
  const blockers: ResourceChange[] = [];
  const waits = (item: Expression): boolean =>
    dependsOn(referenceIn(item, scope), scope, (other, where) => {
      const pending = pendingIn(other, where, workspace);
      blockers.push(...pending);
      return pending.length > 0;
    });
  const dropped = items.filter(waits);
  // What is yet to be created may well be what the data source reads.
  if (dropped.length === 0 || blockers.some(({ action }) => action === 'create')) return undefined;

  const kept = items.filter((item) => !dropped.includes(item));
  const isOneLine = lineAt(argument.file, argument.start) === lineAt(argument.file, argument.end);
  const isJson = argument.file.dialect === 'json';
  // JSON has no comments to keep, and its commas are easier to write anew than to take out.
  const narrowing = isJson
    ? [inJson(argument.value, kept)]
    : isOneLine
      ? [replace(argument.value, `[${kept.map(sourceOf).join(', ')}]`)]
      : dropped.map(remove);
  const names = listed(dropped.map((item) => code(sourceOf(referenceIn(item, scope)))));
  const [who, risk] =
    block.type === 'module'
      ? [`every data source in ${code(nameOf(block))}`, 'nothing in the module']
      : [code(nameOf(block)), 'the read no longer'];
  return {
    cause,
    safety: 'review',
    why: `\`depends_on\` makes ${who} wait for ${names}, which always has a change pending, so all that is built on it is unknown. Check that ${risk} needs to come after that.`,
    edits: kept.length === 0 && !isJson ? [remove(argument)] : narrowing,
    trail: [reader.block, argument],
    blockers,
  };
}

/** In JSON syntax, an item of `depends_on` is a string that holds the reference. */
function referenceIn(item: Expression, { configuration }: Scope): Expression {
  const text = item.file.dialect === 'json' ? stringOf(item) : undefined;
  return (text && configuration.parser.expression(item.file, text, item.start + 1)) || item;
}

/** The list with only these items, in the layout that it has. */
function inJson(list: Form<'tuple'>, kept: readonly Expression[]): Edit {
  const { file, items } = list;
  const [first, second] = items as [Expression, Expression?];
  if (kept.length === 0 || !second) return replace(list, '[]');
  const all = { file, start: first.start, end: (items.at(-1) as Expression).end };
  return replace(all, kept.map(sourceOf).join(file.text.slice(first.end, second.start)));
}

/** A data source does not wait for a resource whose value reaches it through a local. */
function throughLocals({ block, scope }: Instance, workspace: Workspace): Deferral[] {
  const references = argumentsWithin(block)
    .filter(({ name, file }) => name !== 'depends_on' && file.dialect === 'hcl')
    .flatMap(({ value }) => referencesIn(value));
  const edits: Edit[] = [];
  const places: Range[] = [];
  const blockers: ResourceChange[] = [];
  for (const reference of references) {
    const resource = blockNamedBy(reference, scope);
    const pending = resource?.type === 'resource' ? pendingIn(resource, scope, workspace) : [];
    if (!resource || pending.length === 0) continue;
    const isRepeated = argumentOf(resource, 'count') ?? argumentOf(resource, 'for_each');
    const attribute = stringOf(reference.steps[isRepeated ? 2 : 1]?.key);
    // A local does not help where the value itself is unknown.
    if (!attribute || pending.some(({ after }) => after === null || contains(entryOf(after, attribute), 'unknown')))
      return [];
    const passed = { ...reference, end: reference.steps[isRepeated ? 0 : 1]?.end ?? reference.end };
    const wish = `${resource.labels[1]}_${isRepeated ? 'instances' : attribute}`;
    const first = references.find((other) => sourceOf(other).startsWith(sourceOf(passed))) ?? reference;
    const name = workspace.nameFor(scope.module, 'local', wish, first);
    const locals = blockText('locals', [
      '# A data source does not wait for a resource that it reads through a local.',
      `${name} = ${sourceOf(passed)}`,
    ]);
    edits.push(replace(passed, `local.${name}`), addTopLevelBlock(scope.module, locals, block));
    places.push(reference);
    blockers.push(...pending);
  }
  const names = listed([...new Set(blockers.map(({ address }) => code(address)))]);
  const why = `${code(nameOf(block))} refers to ${names}, which always has a change pending, so it is not read until apply. Through a local, it gets the same value without waiting.`;
  return places[0] ? [{ cause, safety: 'review', why, edits, trail: [block, places[0]], blockers }] : [];
}
