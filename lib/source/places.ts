import { parseAddress } from '../plan/address.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { entryOf, unmarked } from '../plan/value.js';
import { kindOf } from './module.js';
import { instanceAt } from './origin.js';
import type { Instance, Scope } from './scope.js';
import { argumentOf, type Range, stringOf } from './syntax/tree.js';

/** Arguments that say which object a block is about. */
const NAMING = ['name', 'bucket', 'identifier', 'function_name'];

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

/** Whether the code declares every changed resource, with all the arguments that the plan has for it. */
export function isPlannedFrom(root: Scope, plan: Plan): boolean {
  return plan.changes.filter(needsBlock).every((change) => {
    const instance = instanceAt(root, change.address);
    if (!instance || namesAnotherObject(instance, change)) return false;
    const { block } = instance;
    const configured = plan.configuration.get(parseAddress(change.address).block)?.arguments.keys() ?? [];
    const written = new Set([...block.attributes.map(({ name }) => name), ...block.blocks.map(kindOf)]);
    return block.type === 'module' || [...configured].every((name) => written.has(name));
  });
}

/** The calls of the modules around a block, from the inside out. */
export const callsAround = ({ scope: { caller } }: Instance): Instance[] =>
  caller ? [caller, ...callsAround(caller)] : [];

/** The last of these places that the user can edit; for downloaded code, the call that brings it in. */
export function lastOwnPlace(instance: Instance, trail: readonly Range[]): Range {
  const isOwn = ({ file }: Range): boolean => instance.scope.configuration.files.isWritable(file.path);
  const blocks = [instance, ...callsAround(instance)].map(({ block }) => block);
  return trail.findLast(isOwn) ?? blocks.find(isOwn) ?? instance.block;
}
