import { isOfATurn, type Joiners } from '../../../inspect/members.js';
import { isInModuleCode } from '../../../inspect/planned-code.js';
import { dependsOn } from '../../../source/dependencies.js';
import { nameOf } from '../../../source/module.js';
import { callsAround } from '../../../source/places.js';
import type { Instance, Scope } from '../../../source/scope.js';
import {
  argumentOf,
  argumentsWithin,
  type Block,
  type Expression,
  namesIn,
  referencesIn,
  sourceOf,
} from '../../../source/syntax/tree.js';
import { select, type Traced } from '../../../source/traced.js';
import { extend } from '../../editing/edits.js';
import { copyOf } from '../../editing/hcl.js';
import type { Edit, Proposal } from '../../fix.js';
import type { Symptom } from '../../symptom.js';
import type { Workspace } from '../../workspace.js';

/** Lists each rival's member in the owner too. Both resources stay, so nobody loses access for a moment. */
export function listedToo(symptom: Symptom, joiners: Joiners, workspace: Workspace): Proposal | undefined {
  const edits = atCaller(symptom, joiners, workspace) ?? atBinding(symptom, joiners);
  return edits?.length ? { way: 'in-place', edits } : undefined;
}

/** For a list that a module is given: adds the member where the caller writes both, and so sees both. */
function atCaller(
  { instance, origin }: Symptom,
  { rivals, member }: Joiners,
  workspace: Workspace,
): Edit[] | undefined {
  const list = origin.traced.trail.find((hop) => hop.whole && hop.context.scope !== instance.scope && !isOfATurn(hop));
  if (!list || origin.rest.length > 0 || !isInModuleCode(list) || list.expression.file.dialect !== 'hcl')
    return undefined;
  const { expression, context } = list;
  const isOwn = workspace.readersOf(expression)?.uses.every((use) => use.instance === instance);
  const calls = callsAround(instance).map(({ block }) => block);
  const edits = rivals.map((rival) => {
    const given = alwaysGiven(select(rival.body(), member), rival, context.scope);
    if (!given || dependsOn(given, context.scope, (block) => calls.includes(block))) return undefined;
    const members = `[${copyOf(given)}]`;
    return sourceOf(expression).includes(members) ? [] : extend(expression, 'setunion', members);
  });
  return isOwn && edits.every(Boolean) ? (edits as Edit[][]).flat() : undefined;
}

/** The member as this scope writes it, if no condition there can leave the rival out. Else the list would grant more. */
function alwaysGiven({ trail }: Traced, rival: Instance, scope: Scope): Expression | undefined {
  const at = trail.findIndex((hop) => hop.whole && hop.context.scope === scope);
  const way = trail.slice(0, at).map(({ expression }) => expression.kind);
  const isPlain = way.every((kind) => kind === 'traversal' || kind === 'object' || kind === 'tuple');
  const isSwitched = argumentOf(rival.block, 'count') || callsAround(rival).some(({ key }) => key !== '');
  const isForEachOfOthers =
    argumentOf(rival.block, 'for_each') && namesIn(trail[0]?.expression as Expression)[0] !== 'each';
  const hop = trail[at];
  return hop && isPlain && !isSwitched && !isForEachOfOthers && !isOfATurn(hop) ? hop.expression : undefined;
}

/** The member is taken from the rival itself, so that a workspace without that rival grants nothing. */
function atBinding({ instance, path }: Symptom, joiners: Joiners): Edit[] | undefined {
  const { block, scope } = instance;
  const list = argumentOf(block, String(path[0]))?.value;
  if (list?.file.dialect !== 'hcl' || joiners.rivals.some((rival) => rival.scope !== scope)) return undefined;
  const edits = [...new Set(joiners.rivals.map((rival) => rival.block))].map((rival) => {
    const isCircular = argumentsWithin(rival).some(({ value }) => dependsOn(value, scope, (one) => one === block));
    const members = isCircular ? undefined : membersFrom(rival, block, joiners);
    return members && !sourceOf(list).includes(members) ? extend(list, 'setunion', members) : undefined;
  });
  return edits.every(Boolean) ? (edits as Edit[][]).flat() : undefined;
}

const isRepeated = (block: Block): boolean => Boolean(argumentOf(block, 'count') ?? argumentOf(block, 'for_each'));

/** Where the two are not written alike, another instance or workspace may give the rival another role. */
function membersFrom(rival: Block, owner: Block, { member, shared }: Joiners): string | undefined {
  const tests = shared.flatMap((name) => {
    const [own, theirs] = [owner, rival].map((block) => argumentOf(block, name)?.value);
    if (!own || !theirs || own.kind === 'conditional' || own.kind === 'operation') return [undefined];
    const isOfInstance = referencesIn(own).some(({ base }) => base === 'each' || base === 'count');
    return sourceOf(own) === sourceOf(theirs) && !isOfInstance ? [] : [`one.${name} == ${sourceOf(own)}`];
  });
  if (tests.includes(undefined) || tests.join().includes('\n')) return undefined;
  const name = nameOf(rival);
  if (tests.length === 0 && !isRepeated(rival)) return `[${name}.${member}]`;
  const filter = tests.length > 0 ? ` if ${tests.join(' && ')}` : '';
  return `[for one in ${isRepeated(rival) ? name : `[${name}]`} : one.${member}${filter}]`;
}
