import type { Path } from '../plan/path.js';
import type { Module } from './module.js';
import { type Flow, flowOf, type Reader } from './readers/flow.js';
import { ModuleTree } from './readers/module-tree.js';
import type { EditKind } from './readers/position.js';
import type { Instance, Scope } from './scope.js';
import type { Block, Expression } from './syntax/tree.js';
import { ingredientsOf, keysOf, select, type Traced } from './traced.js';

/** An argument of one instance that an expression has a part in. */
export interface Use {
  readonly instance: Instance;
  readonly path: Path;
  readonly traced: Traced;
}

/** All that an edit of an expression may change. */
export interface Readership extends Pick<Flow, 'functions' | 'hidesAnother' | 'isUnified'> {
  /** What takes its value in this plan. */
  readonly uses: readonly Use[];
  /** What may take it in another plan, as a resource with `count = 0` does, or has it for a condition or a key. */
  readonly others: readonly Reader[];
}

function scopesUnder(scope: Scope): Scope[] {
  const inner = scope.module.calls.flatMap((call) => scope.instancesOf(call).flatMap((one) => scope.enter(one) ?? []));
  return [scope, ...inner.flatMap(scopesUnder)];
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

/** The syntax tells which arguments may read an expression. Only those are evaluated, to see which do in this plan. */
export class Uses {
  private readonly root: Scope;
  private knownTree?: ModuleTree;
  private scopes?: Map<Module, Scope[]>;
  private readonly instances = new Map<Block, Instance[]>();
  private readonly followed = new Map<Block, Set<string>>();
  private readonly leaves = new Map<Traced, Use[]>();
  private readonly visited = new Set<Traced>();
  /** For each expression, the values on whose trails it lies. */
  private readonly passing = new Map<Expression, Traced[]>();
  /** For each value, those that are made of it. */
  private readonly consumers = new Map<Traced, Traced[]>();

  constructor(root: Scope) {
    this.root = root;
  }

  get tree(): ModuleTree {
    this.knownTree ??= new ModuleTree(this.root);
    return this.knownTree;
  }

  /** In every instance of its module. */
  instancesOf(module: Module, block: Block): readonly Instance[] {
    if (!this.scopes) {
      this.scopes = new Map();
      for (const scope of scopesUnder(this.root)) append(this.scopes, scope.module, scope);
    }
    const scopes = this.scopes.get(module) ?? [];
    const instances = this.instances.get(block) ?? scopes.flatMap((scope) => scope.instancesOf(block));
    this.instances.set(block, instances);
    return instances;
  }

  /** Undefined if code that is not at hand may read it too: another root's, or a file that cannot be read. */
  readersOf(given: Expression, kind: EditKind = 'content'): Readership | undefined {
    const home = this.tree.moduleOf(given.file);
    const expression = (home && this.tree.referencesIn(home).written(given)) ?? given;
    const flow = flowOf(expression, kind, this.tree);
    if (!flow) return undefined;
    for (const reader of flow.readers) if (reader.as !== 'chosen') this.follow(reader);

    // A document that `file()` reads is on no trail, but the call is.
    const starts = home ? [expression] : [...flow.references.keys()].filter(({ kind }) => kind === 'call');
    const reached = new Set(starts.flatMap((start) => this.passing.get(start) ?? []));
    const taken = new Set<Expression>();
    for (const traced of reached) {
      for (const hop of traced.trail) taken.add(hop.expression);
      for (const consumer of this.consumers.get(traced) ?? []) reached.add(consumer);
    }
    const uses = [...reached].flatMap((traced) => this.leaves.get(traced) ?? []);
    const served = new Set(uses.map(({ instance }) => instance.block));
    const others = new Set([
      ...flow.repeating,
      ...[...flow.readers].filter(({ as, block }) => as === 'chosen' || !served.has(block)),
      ...[...flow.references].flatMap(([reference, readers]) => (taken.has(reference) ? [] : readers)),
    ]);
    const { functions, hidesAnother, isUnified } = flow;
    return { uses, others: [...others], functions, hidesAnother, isUnified };
  }

  private follow({ module, block, name }: Reader): void {
    const names = this.followed.get(block) ?? new Set();
    if (names.has(name)) return;
    this.followed.set(block, names.add(name));
    for (const instance of this.instancesOf(module, block)) {
      for (const use of leavesOf(instance, select(instance.body(), name), [name])) {
        append(this.leaves, use.traced, use);
        this.visit(use.traced);
      }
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

function append<Key, Item>(index: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!index.get(key)?.push(item)) index.set(key, [item]);
}
