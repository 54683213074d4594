import type { Configured, Plan, Reference } from '../../plan/model.js';
import { childrenOf, contains, entryOf, is, isZero, scalarText } from '../../plan/value.js';
import { groupBy } from '../../util/group-by.js';
import type { Deferral, DirectReference } from '../remedy.js';
import type { Node } from './node.js';
import type { ReferenceIndex } from './references.js';
import type { Upstream } from './upstream.js';
import { textsOf, ValueIndex } from './value-index.js';

const moduleOf = ({ address }: Node): string => address.modules.join('.');

const needsUnknownValue = ({ change }: Node): boolean => change.reason === 'read_because_config_unknown';

/** As `aws_region` has none: it refers to nothing, so only a `depends_on` can make it wait. */
const hasNoArguments = (node: Node): boolean =>
  !needsUnknownValue(node) &&
  [...childrenOf(node.change.after)].every((value) => is(value, 'unknown') || isZero(value));

/** Works out what each deferred data source waits for. */
export class Deferrals {
  private readonly plan: Plan;
  private readonly references: ReferenceIndex;
  private readonly names: ValueIndex;
  private readonly onlyChange: Node | undefined;
  /** By the outermost module. */
  private readonly changesByModule: ReadonlyMap<string, readonly Node[]>;
  /** By module: the reads that wait although their arguments are known. */
  private readonly waitingReads: ReadonlyMap<string, readonly Node[]>;
  private readonly waitingModules: ReadonlySet<string>;

  constructor(plan: Plan, nodes: readonly Node[], references: ReferenceIndex, onlyChange: Node | undefined) {
    const reads = nodes.filter(({ change }) => change.action === 'read');
    this.plan = plan;
    this.references = references;
    this.names = ValueIndex.ofNames(reads.length > 0 ? nodes : []);
    this.onlyChange = onlyChange;
    this.changesByModule = groupBy(reads.length > 0 ? nodes : [], ({ change, address }) =>
      change.action === 'read' ? [] : [address.modules[0] ?? ''],
    );
    this.waitingReads = groupBy(reads, (read) => (needsUnknownValue(read) ? [] : [moduleOf(read)]));
    this.waitingModules = new Set(reads.filter(hasNoArguments).map(moduleOf));
  }

  of(read: Node): Upstream {
    const configured = this.plan.configuration.get(read.address.block);
    return (configured && this.byConfiguration(read, configured)) ?? this.byValues(read);
  }

  private byConfiguration(read: Node, { arguments: given, dependsOn, inherited }: Configured): Upstream | undefined {
    const own = [...given.values()].flatMap((references) => references ?? []);
    const waitsFor = (references: readonly Reference[], deferral: (node: Node) => Deferral): Upstream | undefined => {
      const node = this.references.find(references, read, false);
      return node && { from: 'upstream', node, certain: true, byReference: true, deferral: deferral(node) };
    };
    const unknownFrom = needsUnknownValue(read) ? this.references.find(own, read, true) : undefined;
    if (unknownFrom)
      return {
        from: 'upstream',
        node: unknownFrom,
        certain: true,
        byReference: true,
        deferral: { by: 'unknown-value' },
      };

    // A `depends_on` defers it whatever becomes of its references, so that comes first.
    for (const reference of inherited) {
      const found = waitsFor([reference], () => ({ by: 'module', caller: reference.caller ?? moduleOf(read) }));
      if (found) return found;
    }
    return (
      waitsFor(dependsOn, () => ({ by: 'depends_on' })) ??
      waitsFor(own, (node) => {
        if (needsUnknownValue(read)) return { by: 'unknown-value' };
        const used = own.find((one) => one.to === 'resource' && one.block === node.address.block);
        return {
          by: 'reference',
          reference: directReference(read, node, used?.to === 'resource' ? used.attribute : undefined),
        };
      })
    );
  }

  /** What a module waits for lies outside it. Undefined unless only one change does. */
  private changeOutside(module: string): Node | undefined {
    if (this.changesByModule.size > 2) return undefined;
    const others = [...this.changesByModule].filter(([name]) => name !== module);
    const changes = others.length === 1 ? others[0]?.[1] : undefined;
    return changes?.length === 1 ? changes[0] : undefined;
  }

  private byValues(read: Node): Upstream {
    const texts = textsOf(read.change.after);
    const named = this.names.sourceOf(texts, '', read);
    const upstream = { from: 'upstream', node: named ?? this.onlyChange, certain: named !== undefined } as const;
    const module = moduleOf(read);
    if (module && this.waitingModules.has(module)) {
      const caller = read.address.block
        .split('.')
        .slice(0, 2 * read.address.modules.length)
        .join('.');
      const outside = this.changeOutside(read.address.modules[0] ?? '');
      const source = outside ? { node: outside, certain: false } : {};
      return {
        ...upstream,
        ...(named && moduleOf(named) !== module ? {} : source),
        deferral: { by: 'module', caller, mayBeOuter: read.address.modules.length > 1 },
      };
    }
    if (needsUnknownValue(read)) {
      // Where what changes has no unknown value to give, it comes from another data source, as a merged policy does.
      const givesUnknown = !upstream.node || contains(upstream.node.change.after, 'unknown');
      const other = givesUnknown ? undefined : this.waitingReads.get(module)?.[0];
      return { ...upstream, ...(other && { node: other, certain: false }), deferral: { by: 'unknown-value' } };
    }
    if (hasNoArguments(read)) return { ...upstream, deferral: { by: 'depends_on' } };
    const isUsed = (attribute: string): boolean => {
      const value = scalarText(entryOf(named?.change.before ?? null, attribute));
      return Boolean(value) && texts.some((text) => text.startsWith(value ?? ''));
    };
    const reference = named && directReference(read, named, ['arn', 'id', 'name'].find(isUsed));
    return { ...upstream, deferral: { by: 'unclear', reference } };
  }
}

const directReference = (read: Node, target: Node, attribute: string | undefined): DirectReference | undefined =>
  attribute && !target.address.data && moduleOf(read) === moduleOf(target)
    ? { address: target.change.address, attribute }
    : undefined;
