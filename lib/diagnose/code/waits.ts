import { parseAddress } from '../../plan/address.js';
import type { ResourceChange } from '../../plan/model.js';
import { contains, entryOf } from '../../plan/value.js';
import { blockNamedBy, dependsOn } from '../../source/dependencies.js';
import { nameOf } from '../../source/module.js';
import { callsAround } from '../../source/places.js';
import type { Instance, Scope } from '../../source/scope.js';
import type { Block, Expression, Form } from '../../source/syntax/tree.js';
import { argumentOf, argumentsWithin, referencesIn, stringOf } from '../../source/syntax/tree.js';
import type { Deferral, Quote, Remedy } from '../remedy.js';
import type { PlannedCode } from './planned-code.js';

/** One reason in the code why a data source is not read while planning, and the changes that it waits for. */
export type Wait = {
  readonly blockers: readonly ResourceChange[];
} /** `holder` is the data source, or the call of a module around it. `items` are those of its list that wait. */ & (
  | { readonly by: 'depends_on'; readonly holder: Instance; readonly items: readonly Expression[] }
  | { readonly by: 'reference'; readonly references: readonly PendingReference[] }
);

/** A data source's reference to an attribute that is known, of a resource with a pending change. */
export interface PendingReference {
  readonly reference: Form<'traversal'>;
  readonly resource: Block;
  readonly attribute: string;
  readonly isRepeated: boolean;
}

/** A data source waits for what it, or a module around it, names in `depends_on`, and for what it refers to directly. */
export function waitsOf(reader: Instance, code: PlannedCode): Wait[] {
  const byDependsOn = [reader, ...callsAround(reader)].flatMap((holder) => waitByDependsOn(holder, code) ?? []);
  const byReference = reader.block.type === 'data' ? waitByReference(reader, code) : undefined;
  return byReference ? [...byDependsOn, byReference] : byDependsOn;
}

export function remedyForWait<Code = Quote>(wait: Wait): Remedy<Code> {
  const root = wait.blockers[0]?.address;
  if (wait.by === 'reference') return { kind: 'stop-waiting', deferral: { by: 'reference' }, root };
  const { block, address } = wait.holder;
  const deferral: Deferral =
    block.type === 'module' ? { by: 'module', caller: parseAddress(address).block } : { by: 'depends_on' };
  return { kind: 'stop-waiting', deferral, root };
}

function pendingIn(block: Block, scope: Scope, { plan }: PlannedCode): ResourceChange[] {
  const name = scope.prefix + nameOf(block);
  const isInside = (address: string): boolean =>
    address.startsWith(name) && /^(?:$|[.[])/.test(address.slice(name.length));
  return plan.changes.filter(({ address, action }) => action !== 'read' && isInside(address));
}

function waitByDependsOn(holder: Instance, code: PlannedCode): Wait | undefined {
  const { block, scope } = holder;
  const list = argumentOf(block, 'depends_on')?.value;
  if (list?.kind !== 'tuple') return undefined;
  const blockers: ResourceChange[] = [];
  const waits = (item: Expression): boolean =>
    dependsOn(referenceIn(item, scope), scope, (other, where) => {
      const pending = pendingIn(other, where, code);
      blockers.push(...pending);
      return pending.length > 0;
    });
  const items = list.items.filter(waits);
  // What is yet to be created may well be what the data source reads.
  const isNeeded = blockers.some(({ action }) => action === 'create');
  return items.length === 0 || isNeeded ? undefined : { by: 'depends_on', holder, items, blockers };
}

/** In JSON syntax, an item of `depends_on` is a string that holds the reference. */
function referenceIn(item: Expression, { configuration }: Scope): Expression {
  const text = item.file.dialect === 'json' ? stringOf(item) : undefined;
  return (text && configuration.parser.expression(item.file, text, item.start + 1)) || item;
}

function waitByReference({ block, scope }: Instance, code: PlannedCode): Wait | undefined {
  const all = argumentsWithin(block)
    .filter(({ name, file }) => name !== 'depends_on' && file.dialect === 'hcl')
    .flatMap(({ value }) => referencesIn(value));
  const references: PendingReference[] = [];
  const blockers: ResourceChange[] = [];
  for (const reference of all) {
    const resource = blockNamedBy(reference, scope);
    const pending = resource?.type === 'resource' ? pendingIn(resource, scope, code) : [];
    if (!resource || pending.length === 0) continue;
    const isRepeated = (argumentOf(resource, 'count') ?? argumentOf(resource, 'for_each')) !== undefined;
    const attribute = stringOf(reference.steps[isRepeated ? 2 : 1]?.key);
    // Where the value itself is unknown, the read must wait whatever way it takes.
    if (!attribute || pending.some(({ after }) => after === null || contains(entryOf(after, attribute), 'unknown')))
      return undefined;
    references.push({ reference, resource, attribute, isRepeated });
    blockers.push(...pending);
  }
  return references.length > 0 ? { by: 'reference', references, blockers } : undefined;
}
