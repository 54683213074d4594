import { quoted } from '../../plan/hcl.js';
import type { Module } from '../../source/module.js';
import {
  type Argument,
  argumentOf,
  type Block,
  encloses,
  entryNamed,
  type Form,
  stringOf,
} from '../../source/syntax/tree.js';
import type { EvalContext, Hop } from '../../source/traced.js';
import { groupBy } from '../../util/group-by.js';
import { addArgument, addTopLevelBlock } from '../editing/edits.js';
import { blockText, copyOf } from '../editing/hcl.js';
import type { Edit, Proposal } from '../fix.js';
import type { EditSite } from '../substitution.js';
import type { Workspace } from '../workspace.js';

// The resources that make a value once, and keep it in the state.

/** What one use of a call had for its result at the last apply. */
export interface Earlier {
  readonly hop?: Hop;
  /** Only where it may be written into the code. */
  readonly result?: string;
  /** Another result would replace a resource; or one that is unknown while planning fails the apply, as a default tag does. */
  readonly need?: 'same' | 'known';
}

/** A call that is to give way to a resource, and a wish for that resource's name. */
export interface Pin {
  readonly site: EditSite;
  readonly wish: string;
  readonly earlier: readonly Earlier[];
}

/** The one result that keeps every resource; null if there is none, and undefined if any will do. */
function resultToKeep(earlier: readonly Earlier[]): string | null | undefined {
  const needed = new Set(earlier.filter(({ need }) => need).map(({ result }) => result));
  return needed.size > 1 || needed.has(undefined) ? null : [...needed][0];
}

const FIRST_PLANS_TIME = ['rfc3339 = plantimestamp()', '', blockText('lifecycle', ['ignore_changes = [rfc3339]'])];

export function timeStatic(pin: Pin, workspace: Workspace): Proposal | undefined {
  const time = resultToKeep(pin.earlier);
  if (time)
    return { way: 'time-static-kept', ...timeResource('time_static', [`rfc3339 = ${quoted(time)}`], pin, workspace) };
  if (time === null && (pin.earlier.some(({ need }) => need === 'same') || !workspace.admitsTerraform('1.5')))
    return undefined;
  return { way: 'time-static', ...timeResource('time_static', time === null ? FIRST_PLANS_TIME : [], pin, workspace) };
}

const ROTATION_UNITS = Object.entries({ days: 86_400, hours: 3600, minutes: 60 });

/** It rotates when half of the term is up, which leaves the other half for an apply. */
export function timeRotating(pin: Pin, term: number, workspace: Workspace): Proposal | undefined {
  const [unit, seconds = 1] = ROTATION_UNITS.find(([, length]) => term / 2 >= length) ?? [];
  if (!unit || pin.earlier.some(({ need }) => need)) return undefined;
  const period = `rotation_${unit} = ${Math.floor(term / 2 / seconds)}`;
  return { way: 'time-rotating', ...timeResource('time_rotating', [period], pin, workspace) };
}

function timeResource(
  type: string,
  lines: readonly string[],
  { site, wish }: Pin,
  workspace: Workspace,
): Omit<Proposal, 'way'> {
  const { expression, context } = site.hop;
  const { module } = context.scope;
  const name = workspace.nameFor(module, type, wish, expression);
  const resource = addTopLevelBlock(module, blockText(`resource "${type}" "${name}"`, lines), expression);
  return { edits: [site.edit(`${type}.${name}.rfc3339`), resource, ...requiring(module, 'time')], init: 'install' };
}

/** How a new resource gets an instance for each one of the block that the call is in. */
interface Repetition {
  readonly owner?: Block;
  readonly repeater?: Argument;
  readonly lines: readonly string[];
  readonly index: string;
}

/** Undefined inside a loop: each turn has a value of its own, and a resource takes only `count` and `for_each`. */
function repetitionAt({ expression, context: { scope, bindings } }: Hop): Repetition | undefined {
  if ([...bindings.keys()].some((binding) => binding !== 'each' && binding !== 'count')) return undefined;
  const owner = [...scope.module.blocks.values()].find((block) => encloses(block, expression));
  if (bindings.size === 0) return { owner, lines: [], index: '' };
  const repeater = argumentOf(owner, 'count') ?? argumentOf(owner, 'for_each');
  if (repeater?.file.dialect !== 'hcl') return undefined;
  const index = repeater.name === 'count' ? '[count.index]' : '[each.key]';
  return { owner, repeater, lines: [`${repeater.name} = ${copyOf(repeater.value)}`], index };
}

export function randomUuid({ site: { hop, edit }, wish, earlier }: Pin, workspace: Workspace): Proposal | undefined {
  const repetition = repetitionAt(hop);
  if (!repetition) return undefined;
  const { owner, repeater, lines, index } = repetition;
  const { module } = hop.context.scope;
  const name = workspace.nameFor(module, 'random_uuid', owner?.labels.at(-1) ?? wish, hop.expression);

  const instances = owner && repeater ? workspace.uses.instancesOf(module, owner) : [];
  const keys = new Map<EvalContext, string>(instances.map(({ context, key }) => [context, key]));
  const addressOf = ({ hop: at }: Earlier): string =>
    at ? `${at.context.scope.prefix}random_uuid.${name}${keys.get(at.context) ?? ''}` : '';
  const imports: string[] = [];
  for (const [address, own] of groupBy(earlier, addressOf)) {
    const id = resultToKeep(own);
    if (id === null || (id && (address === '' || !workspace.admitsTerraform('1.5')))) return undefined;
    if (id) imports.push(blockText('import', [`to = ${address}`, `id = ${quoted(id)}`]));
  }
  return {
    way: imports.length > 0 ? 'random-uuid-imported' : 'random-uuid',
    edits: [
      edit(`random_uuid.${name}${index}.result`),
      addTopLevelBlock(module, blockText(`resource "random_uuid" "${name}"`, lines), hop.expression),
      ...imports.map((block) => addTopLevelBlock(workspace.root.module, block, hop.expression)),
      ...requiring(module, 'random'),
    ],
    init: 'install',
  };
}

/** Hashes a password once, and again whenever it changes. One that is written out would then stand in two places. */
export function keptHash(
  { site: { hop, edit }, wish, earlier }: Pin,
  call: Form<'call'>,
  workspace: Workspace,
): Proposal | undefined {
  const [password] = call.parameters;
  const repetition = hop.expression === call && call.file.dialect === 'hcl' ? repetitionAt(hop) : undefined;
  if (
    !repetition ||
    password?.kind !== 'traversal' ||
    earlier.some(({ need }) => need) ||
    !workspace.admitsTerraform('1.4')
  )
    return undefined;
  // Under a condition, there may be no password to hash in another workspace.
  if (workspace.tree.isUnderCondition(call)) return undefined;
  const { module } = hop.context.scope;
  const name = workspace.nameFor(module, 'terraform_data', `${repetition.owner?.labels.at(-1) ?? wish}_hash`, call);
  const resource = blockText(`resource "terraform_data" "${name}"`, [
    ...repetition.lines.flatMap((line) => [line, '']),
    `input = sensitive(${copyOf(call)})`,
    `triggers_replace = sensitive(sha256(${copyOf(password)}))`,
    '',
    blockText('lifecycle', ['ignore_changes = [input]']),
  ]);
  const edits = [edit(`terraform_data.${name}${repetition.index}.input`), addTopLevelBlock(module, resource, call)];
  return { way: 'kept-hash', edits };
}

/** Lists one of HashiCorp's providers where the module lists any, from the registry that its others come from. */
function requiring({ requiredProviders }: Module, provider: string): Edit[] {
  const [block] = requiredProviders;
  if (block?.file.dialect !== 'hcl' || requiredProviders.some((one) => argumentOf(one, provider))) return [];
  const sources = block.attributes.map(({ value }) => stringOf(entryNamed(value, 'source')?.value) ?? '');
  const registry = sources.find((source) => source.includes('/hashicorp/'))?.split('/')[0];
  const source = [registry ?? [], 'hashicorp', provider].flat().join('/');
  return addArgument(block, blockText(`${provider} =`, [`source = ${quoted(source)}`]));
}
