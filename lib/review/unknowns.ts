// A value that is unknown on both branches looks the same whatever the author did to it. These ask what lies behind it.
import type { Attribute } from '../analysis/diagnosis.js';
import { parseAddress } from '../plan/address.js';
import type { Difference } from '../plan/diff/differences.js';
import type { Plan, Reference, ResourceChange } from '../plan/model.js';
import { contains, entryOf } from '../plan/value.js';
import { groupBy } from '../util/group-by.js';

export const isBlind = ({ after, shape }: Difference): boolean =>
  shape !== 'order' && shape !== 'marking' && (contains(after, 'unknown') || contains(after, 'withheld'));

/** Two instances of one module call cannot refer to each other. */
function mayRefer(address: string, other: string): boolean {
  const others = parseAddress(other).modules;
  const parting = parseAddress(address).modules.findIndex((step, at) => step !== others[at]);
  const callOf = (step = ''): string | undefined => step.split('[')[0];
  return parting < 0 || callOf(parseAddress(address).modules[parting]) !== callOf(others[parting]);
}

export class Unknowns {
  private readonly plan: Plan;
  private readonly byBlock: ReadonlyMap<string, readonly ResourceChange[]>;

  constructor(plan: Plan) {
    this.plan = plan;
    this.byBlock = groupBy(plan.changes, ({ address }) => parseAddress(address).block);
  }

  /** Those of the author's changes that an unknown value comes from, or may come from. */
  sourcesAmong(
    authored: ReadonlySet<ResourceChange>,
    change: ResourceChange,
    difference: Difference,
    attribute: Attribute | undefined,
  ): ResourceChange[] {
    if (!contains(difference.after, 'unknown')) return [];
    const references = this.referencesOf(change, difference);
    const named = (references ?? []).flatMap((one) => this.changesAt(one, change)).filter((one) => authored.has(one));
    // Text has no references, and JSON does not spell out locals: then any read of the author's may be the source.
    const isTraced = references?.every(({ to }) => to === 'resource') ?? false;
    const isFromRead = attribute ? attribute.cause === 'deferred-read' : change.action === 'read' && references?.length;
    if (named.length > 0 || isTraced || !isFromRead) return named;
    return [...authored].filter(({ action, address }) => action === 'read' && mayRefer(change.address, address));
  }

  /** The value is one attribute of one other block, and all that this block is given can be compared. */
  isSettled(change: ResourceChange, difference: Difference): boolean {
    const references = this.referencesOf(change, difference);
    if (references?.length !== 1 || references[0]?.to !== 'resource' || typeof difference.before !== 'string')
      return false;
    const sources = this.changesAt(references[0], change);
    return sources.length > 0 && sources.every((source) => !this.isGivenUnknowns(source));
  }

  private isGivenUnknowns({ address, after }: ResourceChange): boolean {
    const given = this.plan.configuration.get(parseAddress(address).block)?.arguments;
    return !given || [...given.keys()].some((name) => contains(entryOf(after, name), 'unknown'));
  }

  private referencesOf({ address }: ResourceChange, { path }: Difference): readonly Reference[] | undefined {
    return this.plan.configuration.get(parseAddress(address).block)?.arguments.get(String(path[0])) ?? undefined;
  }

  private changesAt(reference: Reference, { address }: ResourceChange): ResourceChange[] {
    const instances = reference.to === 'resource' ? (this.byBlock.get(reference.block) ?? []) : [];
    return instances.filter((source) => mayRefer(address, source.address));
  }
}
