import { posix } from 'node:path';
import { matchesWildcard } from '../../util/wildcard.js';
import { TERRAGRUNT_FILE } from '../configuration.js';
import { iteratorOf, kindOf, type Module, nameOf } from '../module.js';
import { argumentOf, type Block, type Expression, type Form, partsOf, referencesIn, stringOf } from '../syntax/tree.js';
import { comparesWithNothing, hasFallback, isLength, positionsIn, unifies } from './enclosing.js';
import type { ModuleCall, ModuleTree } from './module-tree.js';
import {
  ANY,
  afterSteps,
  afterType,
  changesKeys,
  type EditKind,
  inMember,
  inside,
  isWildcard,
  keepsBeingSet,
  MEMBER,
  type ValuePosition,
} from './position.js';
import type { ArgumentSite } from './references.js';

/** An argument that a value ends up in: of a resource, a provider, a root's output, a `validation` and so on. */
export interface Reader {
  readonly module: Module;
  /** The block at the top of its file. */
  readonly block: Block;
  /** The argument, or the kind of the nested block. */
  readonly name: string;
  readonly as: ValuePosition['as'];
  /** The keys under the argument, where the syntax tells them. */
  readonly path: readonly string[];
}

export interface Flow {
  readonly readers: ReadonlySet<Reader>;
  /** Each reference that hands the value on, and the readers that it hands it to. */
  readonly references: ReadonlyMap<Expression, readonly Reader[]>;
  /** The functions that the value passes through. */
  readonly functions: ReadonlySet<string>;
  /** Another value may come through if it is taken out: an earlier map's in `merge()`, or the fallback of a `lookup()`. */
  readonly hidesAnother: boolean;
  /** Its type must agree with another value's, as in the two branches of a condition. */
  readonly isUnified: boolean;
  /** Readers of one text that has it in several places, such as a document. Not all of those need have the diff. */
  readonly repeating: ReadonlySet<Reader>;
}

/** A module, and the calls through which the value came down into it. */
interface CallFrame {
  readonly module: Module;
  readonly from?: { readonly call: Block; readonly frame: CallFrame };
}

/** Functions that read the file that their first parameter names. */
const READS_A_FILE = /^(?:file|templatefile$)/;

/**
 * All that may read an expression's value in any workspace. It goes by syntax alone, so a reference counts though its
 * `count` is 0 or its condition is false. Undefined if code that is not at hand may read it too.
 */
export function flowOf(expression: Expression, kind: EditKind, tree: ModuleTree): Flow | undefined {
  const search = new FlowSearch(tree, kind);
  const readers = new Set(search.from(expression));
  const { references, functions, hidesAnother, isUnified, repeating } = search;
  return search.escapes ? undefined : { readers, references, functions, hidesAnother, isUnified, repeating };
}

class FlowSearch {
  readonly references = new Map<Expression, Reader[]>();
  readonly functions = new Set<string>();
  hidesAnother = false;
  isUnified = false;
  readonly repeating = new Set<Reader>();
  /** The value gets to where another root, or a file that cannot be read, may take it. */
  escapes = false;
  private readonly tree: ModuleTree;
  private readonly kind: EditKind;
  private readonly visited = new Map<CallFrame, Map<Expression, Map<string, Reader[]>>>();
  private readonly frames = new Map<CallFrame | undefined, Map<Block | Module, CallFrame>>();

  constructor(tree: ModuleTree, kind: EditKind) {
    this.tree = tree;
    this.kind = kind;
  }

  from(expression: Expression): Reader[] {
    const module = this.tree.moduleOf(expression.file);
    if (module) return this.up(expression, { path: [], as: 'itself' }, this.frameOf(module));
    return this.fromFile(expression.file.path);
  }

  /** A template or a document is read by each call whose path may be its own. */
  private fromFile(path: string): Reader[] {
    if (this.tree.isShared(path)) return this.escape();
    return this.tree.modules.flatMap((module) => {
      const references = this.tree.referencesIn(module);
      if (module.isIncomplete) return this.escape();
      return [...references.expressions].flatMap((text) => {
        const pattern = posix.basename(patternOf(text));
        if (!/[^*]/.test(pattern) || !matchesWildcard(pattern, posix.basename(path))) return [];
        const call = references.parentOf(text);
        if (call && 'kind' in call && call.kind === 'call' && READS_A_FILE.test(call.name))
          return this.through(call, [{ path: [], as: 'computed' }], this.frameOf(module));
        // The end of a template is looked at with all of it. A path that is kept in a local may go anywhere.
        const isPart = call && 'kind' in call && call.kind === 'template';
        return isPart || pattern.includes('*') ? [] : this.escape();
      });
    });
  }

  private escape(): Reader[] {
    this.escapes = true;
    return [];
  }

  /** Takes the value from an expression to the one around it, and on. */
  private up(expression: Expression, position: ValuePosition, frame: CallFrame): Reader[] {
    if (this.escapes) return [];
    this.tree.configuration.spend();
    const seen = entryOf(
      entryOf(this.visited, frame, () => new Map()),
      expression,
      () => new Map<string, Reader[]>(),
    );
    const key = JSON.stringify(position);
    const earlier = seen.get(key);
    if (earlier && position.as === 'computed') for (const reader of earlier) this.repeating.add(reader);
    if (earlier) return earlier;
    seen.set(key, []);
    const parent = this.tree.referencesIn(frame.module).parentOf(expression);
    if (!parent) return this.escape();
    const found =
      'kind' in parent ? this.into(parent, expression, position, frame) : this.intoArgument(parent, position, frame);
    const readers = found.length > 1 ? [...new Set(found)] : found;
    seen.set(key, readers);
    return readers;
  }

  private into(parent: Expression, part: Expression, position: ValuePosition, frame: CallFrame): Reader[] {
    if (parent.kind === 'for' && part === parent.collection) return this.intoLoop(parent, position, frame);
    if (parent.kind === 'call') this.functions.add(parent.name);
    this.hidesAnother ||= parent.kind === 'call' && hasFallback(parent, part);
    this.isUnified ||= position.as === 'itself' && unifies(parent, part);
    const above = this.tree.referencesIn(frame.module).parentOf(parent);
    const isLengthOfSet = isLength(parent) && above && 'kind' in above && comparesWithNothing(above);
    if (isLengthOfSet && keepsBeingSet(position, this.kind)) return [];
    return positionsIn(parent, part, position, this.kind).flatMap((next) => this.up(parent, next, frame));
  }

  private intoLoop(loop: Form<'for'>, position: ValuePosition, frame: CallFrame): Reader[] {
    const [valueName, keyName] = loop.names.toReversed();
    const references = partsOf(loop).slice(1).flatMap(referencesIn);
    const named = (name: string | undefined): Form<'traversal'>[] => references.filter(({ base }) => base === name);
    const item = inMember(position);
    return [
      ...this.bound(named(valueName), item, frame),
      ...this.bound(named(keyName), position.path[0] === MEMBER ? item : [], frame),
      // An edit of the whole collection, such as of its order, changes the result even if no item is used.
      ...(position.path.length === 0 ? this.up(loop, position, frame) : []),
    ];
  }

  private intoArgument({ argument, blocks }: ArgumentSite, position: ValuePosition, frame: CallFrame): Reader[] {
    const { name, file } = argument;
    const [block, nested] = blocks;
    const { module } = frame;
    if (!block) return this.intoRoot(name, file.path, position);
    if (block.type === 'locals') return this.named(['local', name], position, frame);
    if (file.path.endsWith('.hcl')) return this.escape();

    const reader = (as = position.as): Reader[] => {
      const own = module.blocks.get(nameOf(block)) ?? block;
      return [{ module, block: own, name: nested ? kindOf(nested) : name, as, path: nested ? [] : position.path }];
    };
    const innermost = blocks.at(-1) as Block;
    if (name === 'for_each' && (!nested || innermost.type === 'dynamic')) {
      // The keys of a resource's instances are in their addresses. Those of a `dynamic` block are only for its content.
      const hasOtherKeys = changesKeys(position, this.kind);
      const keys = hasOtherKeys && !(nested && position.path[0] === MEMBER) ? reader('chosen') : [];
      const names = position.path[0] === MEMBER ? ['key', 'value'] : ['value'];
      const each = inMember(position).flatMap((item) => names.map((one) => inside(one, item)));
      const references = this.tree.referencesIn(module).inside(innermost, nested ? iteratorOf(innermost) : 'each');
      return [...keys, ...this.bound(references, each, frame)];
    }
    if (nested) return reader();
    if (name === 'count') return reader('chosen');
    // A variable file that cannot be read may overrule a default, which is then not what this plan took.
    if (block.type === 'variable' && module === this.tree.root && this.tree.hasUnreadableInputs) return this.escape();
    if (block.type === 'variable') return this.intoVariable(block.labels[0] ?? '', position, frame);
    if (block.type === 'output' && name === 'value')
      return module === this.tree.root ? reader() : this.outOf(block.labels[0] ?? '', position, frame);
    const called = block.type === 'module' ? this.tree.calledBy(module, block) : undefined;
    return called ? this.intoVariable(name, position, this.frameOf(called, { call: block, frame })) : reader();
  }

  /** From a variable file, or from Terragrunt's `inputs`. */
  private intoRoot(name: string, path: string, position: ValuePosition): Reader[] {
    const frame = this.frameOf(this.tree.root);
    if (this.tree.isShared(path)) return this.escape();
    if (!path.endsWith('.hcl')) return this.intoVariable(name, position, frame);
    if (name !== 'inputs' || path !== TERRAGRUNT_FILE) return this.escape();
    const [first = ANY] = position.path;
    const variables = [...frame.module.blocks.values()].filter(({ type }) => type === 'variable');
    const names = isWildcard(first) ? variables.map(({ labels }) => labels[0] ?? '') : [first];
    return names.flatMap((one) => inMember(position).flatMap((item) => this.intoVariable(one, item, frame)));
  }

  private intoVariable(name: string, position: ValuePosition, frame: CallFrame): Reader[] {
    const type = argumentOf(frame.module.blocks.get(`var.${name}`), 'type')?.value;
    return this.named(['var', name], afterType(position, type), frame);
  }

  private outOf(output: string, position: ValuePosition, { module, from }: CallFrame): Reader[] {
    if (!from && this.tree.isShared(module.directory)) return this.escape();
    const frameOfCall = ({ caller, call }: ModuleCall) => ({ call, frame: this.frameOf(caller) });
    return (from ? [from] : this.tree.callsOf(module).map(frameOfCall)).flatMap(({ call, frame }) => {
      const isRepeated = argumentOf(call, 'count') ?? argumentOf(call, 'for_each');
      const outputs = inside(output, position);
      return this.named(['module', call.labels[0] ?? ''], isRepeated ? inside(ANY, outputs) : outputs, frame);
    });
  }

  /** To each reference to `local.a`, `var.b` or `module.c`. */
  private named([kind, name]: readonly [string, string], position: ValuePosition, frame: CallFrame): Reader[] {
    if (this.tree.mayBeReadUnseen(frame.module, `${kind}.${name}`)) return this.escape();
    const references = this.tree.referencesIn(frame.module).to([kind, name, ...position.path], isWildcard);
    return this.bound(references, [inside(name, position)], frame);
  }

  /** `positions` are where the value lies in what the first name of these references stands for. */
  private bound(
    references: readonly Form<'traversal'>[],
    positions: readonly ValuePosition[],
    frame: CallFrame,
  ): Reader[] {
    return references.flatMap((reference) =>
      this.through(
        reference,
        positions.flatMap((position) => afterSteps(position, reference.steps)),
        frame,
      ),
    );
  }

  private through(reference: Expression, positions: readonly ValuePosition[], frame: CallFrame): Reader[] {
    const readers = positions.flatMap((position) => this.up(reference, position, frame));
    if (readers.length > 0) this.references.set(reference, [...(this.references.get(reference) ?? []), ...readers]);
    return readers;
  }

  private frameOf(module: Module, from?: CallFrame['from']): CallFrame {
    const frames = entryOf(this.frames, from?.frame, () => new Map<Block | Module, CallFrame>());
    return entryOf(frames, from?.call ?? module, () => ({ module, from }));
  }
}

/** A text with `*` for each part that is computed. */
function patternOf(expression: Expression): string {
  if (expression.kind !== 'template') return stringOf(expression) ?? '*';
  return expression.parts.map((part) => stringOf(part) ?? '*').join('');
}

function entryOf<Key, Item>(map: Map<Key, Item>, key: Key, make: () => Item): Item {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Item;
}
