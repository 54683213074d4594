import type { Difference } from '../../plan/diff/differences.js';
import type { Plan, ResourceChange } from '../../plan/model.js';
import type { Deferral } from '../remedy.js';
import { isTriggered, type Node, turnsUnknown } from './node.js';
import { type Source, Sources } from './sources.js';
import type { Upstream } from './upstream.js';

/** Where a change that only follows another comes from. */
export interface Lineage {
  readonly parent?: ResourceChange;
  /** The managed resource at the top. */
  readonly root?: ResourceChange;
  /** The last few steps down to the parent, without the root. */
  readonly chain: readonly string[];
  readonly certain: boolean;
  /** The link to the parent is a reference in the configuration. */
  readonly byReference?: boolean;
  /** What holds back the first of the deferred reads that lead here. */
  readonly deferral?: Deferral;
  /** The last few deferred reads that lead straight here, the nearest first. */
  readonly reads: readonly ResourceChange[];
}

const MOST_CHAIN = 4;

export class Cascade {
  private readonly sources = new Map<Difference, Source>();
  private readonly upstreams = new Map<Node, Upstream>();
  private readonly lineages = new Map<Node, Lineage | undefined>();

  constructor(plan: Plan, nodes: readonly Node[]) {
    const sources = new Sources(plan, nodes);
    for (const node of nodes) {
      if (node.change.action === 'read') this.upstreams.set(node, sources.ofRead(node));
      if (isTriggered(node)) this.upstreams.set(node, sources.ofTrigger(node));
      for (const difference of node.differences.filter(turnsUnknown))
        this.sources.set(difference, sources.ofUnknown(node, difference));
      const fed = node.drivers.driving
        .map((difference) => this.sources.get(difference))
        .filter((source) => source?.from === 'upstream');
      const upstream = fed.find(({ certain }) => certain) ?? fed[0];
      if (upstream && !node.selfDriven) this.upstreams.set(node, upstream);
    }
    for (const node of this.upstreams.keys()) this.trace(node);
  }

  sourceOf(difference: Difference): Source | undefined {
    return this.sources.get(difference);
  }

  /** Undefined for a change that follows nothing. */
  lineageOf(node: Node): Lineage | undefined {
    return this.lineages.get(node);
  }

  lineageBehind({ node, certain, byReference, deferral }: Upstream): Lineage {
    if (!node) return { chain: [], certain, byReference, deferral, reads: [] };
    const above = this.lineages.get(node);
    const isRead = node.change.action === 'read';
    const root = above?.root ?? (isRead ? undefined : node.change);
    return {
      parent: node.change,
      root,
      chain: root === node.change ? [] : [...(above?.chain ?? []), node.change.address].slice(-MOST_CHAIN),
      certain: certain && (above?.certain ?? true),
      byReference,
      deferral: (isRead ? above?.deferral : undefined) ?? deferral,
      reads: isRead ? [node.change, ...(above?.certain ? above.reads : [])].slice(0, MOST_CHAIN) : [],
    };
  }

  /** A loop, as chains can be thousands long. Matching values can make a circle, which is cut where it closes. */
  private trace(start: Node): void {
    const path = new Set<Node>();
    let node: Node | undefined = start;
    for (; node && !this.lineages.has(node) && !path.has(node); node = this.upstreams.get(node)?.node) path.add(node);
    const closesCircle = node !== undefined && path.has(node);
    [...path].reverse().forEach((step, at) => {
      const upstream = this.upstreams.get(step);
      this.lineages.set(
        step,
        upstream && this.lineageBehind(at === 0 && closesCircle ? { ...upstream, node: undefined } : upstream),
      );
    });
  }
}
