import type { Path } from '../plan/path.js';
import { groupBy } from '../util/group-by.js';
import type { Configuration } from './configuration.js';
import { Reach } from './reach.js';
import type { Instance, Scope } from './scope.js';
import { argumentOf, type Expression } from './syntax/tree.js';
import { ingredientsOf, keysOf, select, type Traced } from './traced.js';

/** An argument that an expression has a part in. */
export interface Use {
  readonly instance: Instance;
  readonly path: Path;
  readonly traced: Traced;
}

/** The instances of all blocks in a scope, and in the modules that it calls. */
export function instancesUnder(scope: Scope): Instance[] {
  const own = [...scope.module.blocks.values()].flatMap((block) => scope.instancesOf(block));
  const inner = own.flatMap((instance) => (instance.block.type === 'module' && scope.enter(instance)) || []);
  return [...own, ...inner.flatMap(instancesUnder)];
}

/** Whether its arguments go somewhere that no trail leads on from: to a provider, to the user, or into unread code. */
function isEndpoint(instance: Instance): boolean {
  const { block, scope } = instance;
  if (block.type === 'module') return !scope.enter(instance);
  return block.type === 'output' ? !scope.caller : block.type !== 'variable';
}

function leavesOf(instance: Instance, traced: Traced, path: Path): Use[] {
  const own = { instance, path, traced };
  const members = keysOf(traced).flatMap((key) =>
    leavesOf(instance, select(traced, key), [...path, traced.shape === 'object' ? key : Number(key)]),
  );
  if (members.length === 0) return [own];
  const rest = traced.inputs?.() ?? [];
  return [...members, ...rest.map((input) => ({ ...own, traced: { trail: [], inputs: () => [input] } }))];
}

function usesIn(instance: Instance): Use[] {
  const body = instance.body();
  if (isEndpoint(instance)) return leavesOf(instance, body, []);
  // The keys of a module's instances are in the addresses of all that is in them.
  const repeaters = instance.block.type === 'module' ? ['count', 'for_each'] : [];
  return repeaters
    .filter((name) => argumentOf(instance.block, name))
    .flatMap((name) => leavesOf(instance, select(body, name), [name]));
}

/** Tells what else would change with an expression, by following every argument of the modules that it may get into. */
export class Uses {
  private readonly configuration: Configuration;
  private readonly reach: Reach;
  /** The instances whose arguments have not been followed yet, by their scope's prefix. */
  private readonly waiting: Map<string, Instance[]>;
  private readonly leaves = new Map<Traced, Use[]>();
  private readonly consulted = new Set<Traced>();
  private readonly visited = new Set<Traced>();
  /** For each expression, the values on whose trails it lies. */
  private readonly passing = new Map<Expression, Traced[]>();
  /** For each value, those that are made of it. */
  private readonly consumers = new Map<Traced, Traced[]>();
  private consultedSoFar = 0;

  constructor(root: Scope, instances: readonly Instance[]) {
    this.configuration = root.configuration;
    this.waiting = groupBy(instances, ({ scope }) => scope.prefix);
    this.reach = new Reach([...new Set(instances.map(({ scope }) => scope))]);
  }

  /** Undefined if it also decides a condition or a key, so that there is no telling what a change would do. */
  of(expression: Expression): Use[] | undefined {
    if (this.waiting.size > 0) for (const scope of this.reach.of(expression)) this.follow(scope);
    const reached = new Set(this.passing.get(expression));
    for (const traced of reached) {
      if (this.consulted.has(traced)) return undefined;
      for (const consumer of this.consumers.get(traced) ?? []) reached.add(consumer);
    }
    return [...reached].flatMap((traced) => this.leaves.get(traced) ?? []);
  }

  private follow({ prefix }: Scope): void {
    const uses = this.waiting.get(prefix)?.flatMap(usesIn) ?? [];
    this.waiting.delete(prefix);
    for (const use of uses) {
      append(this.leaves, use.traced, use);
      this.visit(use.traced);
    }
    // Each visit may add to this list.
    const { consulted } = this.configuration;
    while (this.consultedSoFar < consulted.length) {
      const traced = consulted[this.consultedSoFar++] as Traced;
      this.consulted.add(traced);
      this.visit(traced);
    }
  }

  private visit(traced: Traced): void {
    if (this.visited.has(traced)) return;
    this.visited.add(traced);
    for (const { expression } of traced.trail) append(this.passing, expression, traced);
    for (const ingredient of ingredientsOf(traced)) {
      append(this.consumers, ingredient, traced);
      this.visit(ingredient);
    }
  }
}

/** The values of a `for_each` map matter only where `each.value` is used. The items of a set are keys as well. */
export const isValueOfForEach = ({ path }: Use): boolean => path[0] === 'for_each' && typeof path[1] === 'string';

function append<Key, Item>(index: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!index.get(key)?.push(item)) index.set(key, [item]);
}
