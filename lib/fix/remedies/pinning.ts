import { hasUnknownKey } from '../../diagnose/code/planned-code.js';
import { isTrigger } from '../../diagnose/code/triggers.js';
import { snakeCase } from '../../knowledge/conventions.js';
import type { Mask } from '../../mask/masker.js';
import { isFitForPatch } from '../../mask/show.js';
import { quoted } from '../../plan/hcl.js';
import { overlaps } from '../../plan/path.js';
import { contains, type Value } from '../../plan/value.js';
import type { Module } from '../../source/module.js';
import { valueAt, volatileCall } from '../../source/origin.js';
import { argumentOf, encloses, entryNamed, type Form, stringOf } from '../../source/syntax/tree.js';
import { type Hop, routesTo, type Traced } from '../../source/traced.js';
import { isValueOfForEach, type Use } from '../../source/uses.js';
import { addArgument, addTopLevelBlock } from '../editing/edits.js';
import { blockText, copyOf } from '../editing/hcl.js';
import type { Edit, Proposal } from '../fix.js';
import { holderName, type Site, sitesAlong } from '../substitution.js';
import type { Subject } from '../symptom.js';
import type { Workspace } from '../workspace.js';
import { resultBehind } from './earlier-result.js';

/** What one use of a call had for its result at the last apply. */
interface Earlier {
  readonly hop?: Hop;
  readonly result?: string;
  /** Another result would replace the resource, or may replace one that is built on it. */
  readonly mustStay: boolean;
}

/** Takes the call's result from a resource that keeps it, for all uses of it that are not triggers. */
export function pinned(
  { mask }: Subject,
  route: readonly Traced[],
  call: Form<'call'>,
  workspace: Workspace,
): Proposal | undefined {
  const mayBePinned = ({ instance, path }: Use): boolean => {
    const { type } = instance.block;
    if (type === 'output' || type === 'provider') return type === 'output' || path[0] === 'default_tags';
    return (
      (type === 'resource' || type === 'data') && workspace.changesOf(instance).length > 0 && !isTrigger(instance, path)
    );
  };
  const patchAt = (site: Site): Proposal | undefined => {
    const uses = workspace.usesOf(site.hop.expression)?.filter((use) => !isValueOfForEach(use)) ?? [];
    const earlier = uses.flatMap((use) => earlierResults(use, site.hop, call, mask, workspace));
    const nearestName = route.flatMap(({ trail }) => trail.flatMap((hop) => holderName(hop) ?? [])).at(-1);
    const name = snakeCase(holderName(site.hop) ?? nearestName ?? 'this');
    return (call.name === 'uuid' ? randomUuid : timeStatic)(site, name, earlier, workspace);
  };
  const site = [...sitesAlong(route, call)].find(({ hop: { expression } }) =>
    workspace.once('may be pinned', [expression], () => workspace.servesOnly(expression, mayBePinned)),
  );
  return site && workspace.once('pinned', [site.hop.expression, call], () => patchAt(site));
}

function earlierResults(use: Use, site: Hop, call: Form<'call'>, mask: Mask, workspace: Workspace): Earlier[] {
  const [route] = routesTo(use.traced, (traced) => volatileCall(traced) === call);
  const hop = route?.flatMap(({ trail }) => trail).find(({ expression }) => expression === site.expression);
  // An ID may serve as a token. A time is no secret, unless it is marked as one.
  const mayBeWritten = (value: Value): boolean =>
    call.name === 'uuid' ? isFitForPatch(value, use.path, mask) : !contains(value, 'sensitive');
  const resultIn = (value: Value): string | undefined =>
    route && mayBeWritten(value) ? resultBehind(route, value) : undefined;
  if (use.instance.block.type === 'provider') {
    // A default tag that is unknown while planning fails the apply. Each resource holds it in `tags_all`.
    const paths = ['tags_all', 'tags'].map((name) => [name, ...use.path.slice(3)]);
    const tags = workspace.plan.changes.flatMap(({ before }) => paths.map((path) => valueAt(before, path)));
    return [{ hop, result: resultIn(tags.find((tag) => tag !== null) ?? null), mustStay: true }];
  }
  return workspace.changesOf(use.instance).map(({ before, action, replacePaths }) => ({
    hop: hasUnknownKey(use.instance) ? undefined : hop,
    result: resultIn(valueAt(before, use.path)),
    mustStay:
      workspace.replacesAFollower ||
      (action === 'replace' && (replacePaths.length === 0 || replacePaths.some((path) => overlaps(path, use.path)))),
  }));
}

/** The one result that keeps every resource; null if there is none, and undefined if any will do. */
function resultToKeep(earlier: readonly Earlier[]): string | null | undefined {
  const needed = new Set(earlier.filter(({ mustStay }) => mustStay).map(({ result }) => result));
  if (needed.size > 1 || needed.has(undefined)) return null;
  // Of times, the latest is the one that lost least to formatting.
  return (
    [...needed][0] ??
    earlier
      .flatMap(({ result }) => result ?? [])
      .sort()
      .at(-1)
  );
}

function timeStatic(
  { hop, edit }: Site,
  wish: string,
  earlier: readonly Earlier[],
  workspace: Workspace,
): Proposal | undefined {
  const time = resultToKeep(earlier);
  if (time === null) return undefined;
  const { module } = hop.context.scope;
  const name = workspace.nameFor(module, 'time_static', wish, hop.expression);
  const resource = blockText(`resource "time_static" "${name}"`, time ? [`rfc3339 = ${quoted(time)}`] : []);
  return {
    way: time ? 'time-static-kept' : 'time-static',
    safety: 'review',
    edits: [
      edit(`time_static.${name}.rfc3339`),
      addTopLevelBlock(module, resource, hop.expression),
      ...requiring(module, 'time'),
    ],
    init: 'install',
  };
}

function randomUuid(
  { hop, edit }: Site,
  wish: string,
  earlier: readonly Earlier[],
  workspace: Workspace,
): Proposal | undefined {
  const { scope, bindings } = hop.context;
  // Each turn of a loop has an ID of its own, and only `count` and `for_each` can be given to a resource.
  if ([...bindings.keys()].some((binding) => binding !== 'each' && binding !== 'count')) return undefined;
  const owner = [...scope.module.blocks.values()].find((block) => encloses(block, hop.expression));
  const repeater = bindings.size > 0 ? (argumentOf(owner, 'count') ?? argumentOf(owner, 'for_each')) : undefined;
  if (bindings.size > 0 && repeater?.file.dialect !== 'hcl') return undefined;
  const name = workspace.nameFor(scope.module, 'random_uuid', owner?.labels.at(-1) ?? wish, hop.expression);

  const addressOf = ({ hop: at }: Earlier): string => {
    const instance =
      at && owner && repeater && at.context.scope.instancesOf(owner).find(({ context }) => context === at.context);
    return at ? `${at.context.scope.prefix}random_uuid.${name}${instance?.key ?? ''}` : '';
  };
  const imports: string[] = [];
  for (const address of new Set(earlier.map(addressOf))) {
    const own = earlier.filter((one) => addressOf(one) === address);
    const canImport = address !== '' && workspace.admitsTerraform('1.5');
    const id = resultToKeep(canImport ? own : own.map(({ mustStay }) => ({ mustStay })));
    if (id === null) return undefined;
    if (id) imports.push(blockText('import', [`to = ${address}`, `id = ${quoted(id)}`]));
  }
  const index = repeater ? (repeater.name === 'count' ? '[count.index]' : '[each.key]') : '';
  const resource = blockText(
    `resource "random_uuid" "${name}"`,
    repeater ? [`${repeater.name} = ${copyOf(repeater.value)}`] : [],
  );
  return {
    way: imports.length > 0 ? 'random-uuid-imported' : 'random-uuid',
    safety: 'review',
    edits: [
      edit(`random_uuid.${name}${index}.result`),
      addTopLevelBlock(scope.module, resource, hop.expression),
      ...imports.map((block) => addTopLevelBlock(workspace.root.module, block, hop.expression)),
      ...requiring(scope.module, 'random'),
    ],
    init: 'install',
  };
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
