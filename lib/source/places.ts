import { parseAddress } from '../plan/address.js';
import { type Difference, differencesOf } from '../plan/diff/differences.js';
import type { CodePlace, Plan, ResourceChange } from '../plan/model.js';
import { formatPath } from '../plan/path.js';
import { entryOf, unmarked } from '../plan/value.js';
import { groupBy } from '../util/group-by.js';
import { kindOf } from './module.js';
import { instanceAt, originOf, trailOf } from './origin.js';
import type { Instance, Scope } from './scope.js';
import { locationOf } from './syntax/lines.js';
import { argumentOf, type Range, stringOf } from './syntax/tree.js';

/** Arguments that say which object a block is about. */
const NAMING = ['name', 'bucket', 'identifier', 'function_name'];

export interface PlacedChange extends Pick<ResourceChange, 'address' | 'deposed'> {
  readonly attributes: readonly { readonly path: string; readonly drives: boolean }[];
}

/** A change of these kinds may have no block any more. */
export const needsBlock = ({ action, deposed }: ResourceChange): boolean =>
  action !== 'delete' && action !== 'forget' && !deposed;

/** A block with the same address can be another stack's: `aws_s3_bucket.this` is in many. */
export function namesAnotherObject({ block }: Instance, { after }: ResourceChange): boolean {
  return NAMING.some((name) => {
    const [written, planned] = [stringOf(argumentOf(block, name)?.value), unmarked(entryOf(after, name))];
    if (block.type === 'module' || !written || typeof planned !== 'string') return false;
    // A provider may keep its own spelling of a name, in another case or with a suffix.
    const [one, other] = [written.toLowerCase(), planned.toLowerCase()];
    return !one.includes(other) && !other.includes(one);
  });
}

function isPlannedFrom(root: Scope, plan: Plan): boolean {
  return plan.changes.filter(needsBlock).every((change) => {
    const instance = instanceAt(root, change.address);
    if (!instance || namesAnotherObject(instance, change)) return false;
    const { block } = instance;
    const configured = plan.configuration.get(parseAddress(change.address).block)?.arguments.keys() ?? [];
    const written = new Set([...block.attributes.map(({ name }) => name), ...block.blocks.map(kindOf)]);
    return block.type === 'module' || [...configured].every((name) => written.has(name));
  });
}

/** The raw differences of a change, by their paths as a diagnosis writes them. */
export const differencesByPath = (differences: readonly Difference[]): Map<string, Difference[]> =>
  groupBy(differences, ({ path }) => formatPath(path));

/** The calls of the modules around a block, from the inside out. */
export const callsAround = ({ scope: { caller } }: Instance): Instance[] =>
  caller ? [caller, ...callsAround(caller)] : [];

/** The last of these places that the user can edit; for downloaded code, the call that brings it in. */
export function lastOwnPlace(instance: Instance, trail: readonly Range[]): Range {
  const isOwn = ({ file }: Range): boolean => instance.scope.configuration.files.isWritable(file.path);
  const blocks = [instance, ...callsAround(instance)].map(({ block }) => block);
  return trail.findLast(isOwn) ?? blocks.find(isOwn) ?? instance.block;
}

/** Where each changed resource is declared, and where its driving attributes are born. None if the code is another plan's. */
export function* placesOf(root: Scope, plan: Plan, changes: readonly PlacedChange[]): Generator<CodePlace> {
  if (!isPlannedFrom(root, plan)) return;
  const planned = new Map(plan.changes.filter(needsBlock).map((change) => [change.address, change]));
  for (const { address, attributes, deposed } of changes) {
    const change = deposed ? undefined : planned.get(address);
    const instance = change && instanceAt(root, address);
    if (!instance) continue;
    yield { address, ...locationOf(lastOwnPlace(instance, [])) };
    if (instance.block.type === 'module') continue;
    const differences = differencesByPath(
      /^(?:update|replace)$/.test(change.action) ? differencesOf(change.before, change.after) : [],
    );
    for (const path of new Set(attributes.filter(({ drives }) => drives).map((attribute) => attribute.path))) {
      const [difference] = differences.get(path) ?? [];
      if (!difference) continue;
      const where = difference.shape === 'removed' ? difference.path.slice(0, -1) : difference.path;
      const trail = trailOf(originOf(instance, where, change.after), difference.after);
      yield { address, attribute: path, ...locationOf(lastOwnPlace(instance, trail)) };
    }
  }
}
