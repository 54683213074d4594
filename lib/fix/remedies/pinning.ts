import { hasUnknownKey } from '../../inspect/planned-code.js';
import { durationsAlong, type Purpose, purposeOf, shiftAlong } from '../../inspect/purpose.js';
import { snakeCase } from '../../knowledge/conventions.js';
import type { Mask } from '../../mask/masker.js';
import { isFitForPatch } from '../../mask/show.js';
import { overlaps } from '../../plan/path.js';
import { contains, type Value } from '../../plan/value.js';
import { valueAt, volatileCall } from '../../source/origin.js';
import type { Reader } from '../../source/readers/flow.js';
import type { Form } from '../../source/syntax/tree.js';
import { routesTo, type Traced } from '../../source/traced.js';
import type { Use } from '../../source/uses.js';
import { variationOf } from '../../source/variation.js';
import type { Proposal } from '../fix.js';
import { type EditSite, holderName, sitesAlong } from '../substitution.js';
import type { Subject } from '../symptom.js';
import type { Workspace } from '../workspace.js';
import { resultBehind } from './earlier-result.js';
import { type Earlier, keptHash, type Pin, randomUuid, timeRotating, timeStatic } from './keepers.js';

/** A use of a call's result, and the way from it to the call. */
interface Taker extends Use {
  readonly route: readonly Traced[];
}

/** Takes the call's result from a resource that keeps it, as near to the call as all that read it there want that. */
export function pinned(
  { mask }: Subject,
  route: readonly Traced[],
  purpose: Purpose,
  workspace: Workspace,
): Proposal | undefined {
  const call = volatileCall(route.at(-1) as Traced) as Form<'call'>;
  const nearestName = route.flatMap(({ trail }) => trail.flatMap((hop) => holderName(hop) ?? [])).at(-1);
  const pinAt = (site: EditSite): Proposal | undefined => {
    const takers = takersOf(site, call, purpose, workspace);
    if (!takers) return undefined;
    const earlier = takers.flatMap((taker) => earlierResults(taker, site, call, mask, workspace));
    const pin: Pin = { site, wish: snakeCase(holderName(site.hop) ?? nearestName ?? 'this'), earlier };
    if (call.name === 'bcrypt') return keptHash(pin, call, workspace);
    // A `random_uuid` shows its result in every log.
    if (call.name === 'uuid')
      return takers.some((taker) => isSecret(taker, workspace)) ? undefined : randomUuid(pin, workspace);
    return purpose === 'deadline'
      ? timeRotating(pin, shortestTerm(takers, workspace), workspace)
      : timeStatic(pin, workspace);
  };
  for (const site of sitesAlong(route, call)) {
    const proposal = workspace.once(`pinned ${purpose}`, [site.hop.expression, call], () => pinAt(site));
    if (proposal) return proposal;
  }
  return undefined;
}

/** Undefined unless all that may read it, in any workspace, have it for this same purpose. */
function takersOf({ hop }: EditSite, call: Form<'call'>, purpose: Purpose, workspace: Workspace): Taker[] | undefined {
  const readership = workspace.isWritable(hop.expression) ? workspace.readersOf(hop.expression) : undefined;
  if (!readership) return undefined;
  const takers = readership.uses.map((use) => ({
    ...use,
    route: routesTo(use.traced, (traced) => volatileCall(traced) === call)[0] ?? [],
  }));
  const takesKeptValue = ({ instance, path, route }: Taker): boolean => {
    const { block, scope } = instance;
    // Another root may take an output for a trigger.
    if (block.type === 'output') return !workspace.tree.otherRoots.mayReadOutput(block.labels[0] ?? '');
    if (block.type === 'provider' && path[0] !== 'default_tags') return false;
    // One that does not change ignores the value, and wants a new one when it is made again.
    const isSwitchedOff = hasUnknownKey(instance) && workspace.unchangedStatesOf(instance).length === 0;
    const changes = block.type === 'provider' || isSwitchedOff || workspace.changesOf(instance).length > 0;
    return block.type !== 'module' && changes && purposeOf({ module: scope.module, block, path }, route) === purpose;
  };
  // With no route to look at, a `timeadd()` on the way to a reader may make a deadline of it.
  const mayBeShifted = readership.functions.has('timeadd');
  const wouldTakeKeptValue = ({ module, block, name, path, as }: Reader): boolean => {
    const isCheck = block.type === 'variable' || name === 'lifecycle' || name === 'precondition';
    const isArgument = (block.type === 'resource' || block.type === 'data') && as !== 'chosen' && !mayBeShifted;
    return (
      isCheck || (isArgument && purpose === 'record' && purposeOf({ module, block, path: [name, ...path] }) === purpose)
    );
  };
  return takers.every(takesKeptValue) && readership.others.every(wouldTakeKeptValue) ? takers : undefined;
}

const isSecret = ({ instance, path }: Use, workspace: Workspace): boolean =>
  workspace
    .changesOf(instance)
    .some(({ before }) => contains(valueAt(before, path), 'sensitive') || contains(valueAt(before, path), 'withheld'));

/** In seconds. Not a number if another workspace may have a shorter one. */
function shortestTerm(takers: readonly Taker[], { tree }: Workspace): number {
  const terms = takers
    .filter(({ instance }) => instance.block.type !== 'output')
    .map(({ route }) =>
      durationsAlong(route).every((one) => variationOf(one, tree) === 'fixed') ? shiftAlong(route) : Number.NaN,
    );
  return terms.reduce((least, term) => Math.min(least, term), terms[0] ?? Number.NaN);
}

function earlierResults(taker: Taker, site: EditSite, call: Form<'call'>, mask: Mask, workspace: Workspace): Earlier[] {
  const { instance, path, route } = taker;
  const hop = route.flatMap(({ trail }) => trail).find(({ expression }) => expression === site.hop.expression);
  // An ID may serve as a token. A time is no secret, unless it is marked as one.
  const mayBeWritten = (value: Value): boolean =>
    call.name === 'uuid' ? isFitForPatch(value, path, mask) : !contains(value, 'sensitive');
  // What this environment has now would be wrong for any other that shares the code.
  const isOnlyEnvironment = workspace.tree.hasOneEnvironment && !workspace.tree.isShared(site.hop.expression.file.path);
  const resultIn = (value: Value): string | undefined =>
    isOnlyEnvironment && mayBeWritten(value) ? resultBehind(route, value) : undefined;
  if (instance.block.type === 'provider') {
    const paths = ['tags_all', 'tags'].map((name) => [name, ...path.slice(3)]);
    const tags = workspace.plan.changes.flatMap(({ before }) => paths.map((one) => valueAt(before, one)));
    return [{ hop, result: resultIn(tags.find((tag) => tag !== null) ?? null), need: 'known' }];
  }
  return workspace.changesOf(instance).map(({ before, action, replacePaths }) => {
    const isReplaced =
      action === 'replace' && (replacePaths.length === 0 || replacePaths.some((one) => overlaps(one, path)));
    if (!isReplaced && !workspace.replacesAFollower) return {};
    return { hop: hasUnknownKey(instance) ? undefined : hop, result: resultIn(valueAt(before, path)), need: 'same' };
  });
}
