import type { Deferral, Quote, Remedy } from '../diagnose/remedy.js';
import { parseAddress, stepsOf } from '../plan/address.js';
import type { ResourceChange } from '../plan/model.js';
import { contains, entryOf } from '../plan/value.js';
import { blockNamedBy, dependsOn } from '../source/dependencies.js';
import type { Module } from '../source/module.js';
import { nameOf } from '../source/module.js';
import { callsAround } from '../source/places.js';
import type { Instance, Scope } from '../source/scope.js';
import type { Block, Expression, Form } from '../source/syntax/tree.js';
import { argumentOf, argumentsWithin, referencesIn, stringOf } from '../source/syntax/tree.js';
import { groupBy } from '../util/group-by.js';
import type { PlannedCode } from './planned-code.js';
import { isInert, isStep } from './triggers.js';

/** One reason in the code why a data source is not read while planning, and the changes that it waits for. */
export type Wait = {
  readonly blockers: readonly ResourceChange[];
  /** What it waits for may make what it reads: in every run, as a build does, or in a new environment. */
  readonly isNeeded: boolean;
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
  if (wait.isNeeded) return { kind: 'none', because: 'must-wait', other: root };
  if (wait.by === 'reference') return { kind: 'stop-waiting', deferral: { by: 'reference' }, root };
  const { block, address } = wait.holder;
  const deferral: Deferral =
    block.type === 'module' ? { by: 'module', caller: parseAddress(address).block } : { by: 'depends_on' };
  return { kind: 'stop-waiting', deferral, root };
}

/** They work from their arguments or from the provider's settings, and read nothing that a resource makes. */
const READS_NOTHING_MADE =
  /_(?:policy_document|regions?|caller_identity|partition|availability_zones|client_config|default_tags|service_principal|cloudinit_config|arn)$|^(?:cloudinit_config|google_iam_policy|google_compute_zones|azurerm_subscription)$/;

/** Unless nothing that is waited for does anything, a read may need it. So may a module's resources, if it is a step. */
function needsOrder({ block, scope }: Instance, references: readonly Expression[], code: PlannedCode): boolean {
  const called = block.type === 'module' ? code.tree.calledBy(scope.module, block) : undefined;
  const readers = called ? blocksUnder(called, code).filter(({ type }) => type === 'data') : [block];
  const waitsFor = (test: (other: Block) => boolean): boolean =>
    references.some((reference) =>
      dependsOn(reference, scope, (other, where) => {
        const inner = other.type === 'module' ? code.tree.calledBy(where.module, other) : undefined;
        return (inner ? blocksUnder(inner, code) : [other]).some((one) => one.type !== 'data' && test(one));
      }),
    );
  const mayReadIt = readers.some(({ labels: [type = ''] }) => !READS_NOTHING_MADE.test(type));
  return mayReadIt ? waitsFor((other) => !isInert(other)) : block.type === 'module' && waitsFor(isStep);
}

/** The resources and data sources of a module and of all that it calls, and the calls whose code is not at hand. */
function blocksUnder(top: Module, { tree }: PlannedCode): Block[] {
  const [modules, blocks] = [new Set([top]), [] as Block[]];
  for (const module of modules) {
    for (const block of module.blocks.values()) {
      const inner = block.type === 'module' ? tree.calledBy(module, block) : undefined;
      if (inner) modules.add(inner);
      else if (['resource', 'data', 'module'].includes(block.type)) blocks.push(block);
    }
  }
  return blocks;
}

function pendingIn(block: Block, scope: Scope, code: PlannedCode): readonly ResourceChange[] {
  const pending = code.once('pending', [], () =>
    groupBy(code.plan.changes, ({ address, action }) => (action === 'read' ? [] : blocksAround(address))),
  );
  return pending.get(scope.prefix + nameOf(block)) ?? [];
}

/** `module.a` and `module.a[0].aws_vpc.b` are among those of `module.a[0].aws_vpc.b[1]`. */
function blocksAround(address: string): string[] {
  const steps = stepsOf(address);
  return steps.map(({ name }, at) => [...steps.slice(0, at).map((step) => step.name + step.key), name].join('.'));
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
  if (items.length === 0 || blockers.some(({ action }) => action === 'create')) return undefined;
  const isNeeded = needsOrder(
    holder,
    items.map((item) => referenceIn(item, scope)),
    code,
  );
  return { by: 'depends_on', holder, items, blockers, isNeeded };
}

/** In JSON syntax, an item of `depends_on` is a string that holds the reference. */
function referenceIn(item: Expression, { configuration }: Scope): Expression {
  const text = item.file.dialect === 'json' ? stringOf(item) : undefined;
  return (text && configuration.parser.expression(item.file, text, item.start + 1)) || item;
}

function waitByReference(reader: Instance, code: PlannedCode): Wait | undefined {
  const { block, scope } = reader;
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
  const isNeeded = needsOrder(
    reader,
    references.map(({ reference }) => reference),
    code,
  );
  return references.length > 0 ? { by: 'reference', references, blockers, isNeeded } : undefined;
}
