import { posix } from 'node:path';
import { stepsOf } from '../plan/address.js';
import { decimal, is } from '../plan/value.js';
import type { Configuration } from './configuration.js';
import { bind, trace } from './evaluate.js';
import { callIntoFile } from './file-functions.js';
import { iteratorOf, kindOf, Module, nameOf } from './module.js';
import { NOT_VALUES } from './readers/references.js';
import { argumentOf, type Block, blocksOf, type ParsedFile, type Step } from './syntax/tree.js';
import {
  ANY_KEY,
  computedFrom,
  type EvalContext,
  fromValue,
  type Instance,
  isListed,
  known,
  type Lazy,
  lazy,
  listOf,
  NOTHING_KNOWN,
  objectOf,
  pairsOf,
  type Scope,
  select,
  type Traced,
  textIn,
  withRest,
} from './traced.js';
import { variableIn } from './variables.js';

export type { Instance, Scope };

/** A larger `count` is taken for unknown, so that one instance stands for all. */
const MOST_INSTANCES = 5000;
const MOST_NESTED_MODULES = 20;

const names = (memberAt: (name: string) => Traced): Traced => ({ trail: [], memberAt });

const fileScopes = new WeakMap<ParsedFile, Scope>();

/** That of the root module. Undefined if there is no code. */
export function rootScope(configuration: Configuration): Scope | undefined {
  const { root } = configuration;
  return root && new ModuleScope(configuration, root);
}

class ModuleScope implements Scope {
  readonly configuration: Configuration;
  readonly module: Module;
  readonly caller?: Instance;
  readonly prefix: string;
  readonly context: EvalContext = { scope: this, bindings: new Map() };
  readonly constants: EvalContext = { scope: this, bindings: new Map() };
  private readonly values = new Map<string, Lazy>();
  private readonly instances = new Map<string, Instance>();
  private readonly children = new Map<Instance, ModuleScope | undefined>();

  constructor(configuration: Configuration, module: Module, caller?: Instance) {
    this.configuration = configuration;
    this.module = module;
    this.caller = caller;
    this.prefix = caller ? `${caller.address}.` : '';
  }

  namespace(first: string): Traced {
    if (first === 'var') return names((name) => this.once(`var.${name}`, () => variableIn(this, name)));
    if (first === 'local') return names((name) => this.once(`local.${name}`, () => this.local(name)));
    if (first === 'data') return names((type) => this.namespace(`data.${type}`));
    if (first === 'path') return names((name) => (name === 'cwd' ? NOTHING_KNOWN : known(this.pathOf(name))));
    return names((name) => this.once(`${first}.${name}`, () => this.referenceTo(`${first}.${name}`)));
  }

  instance(block: Block, key: string): Instance {
    const address = this.prefix + nameOf(block) + key;
    const earlier = this.instances.get(address);
    if (earlier) return earlier;
    const context = key === '' ? this.context : bind(this.context, [this.iterator(block, key)]);
    const instance = { scope: this, block, address, key, context, body: lazy(() => bodyOf(block, context)) };
    this.instances.set(address, instance);
    return instance;
  }

  instancesOf(block: Block): Instance[] {
    const repeater = this.repeaterOf(block);
    if (!repeater) return [this.instance(block, '')];
    if (argumentOf(block, 'count')) {
      const length = Number(textIn(repeater));
      if (!(length <= MOST_INSTANCES)) return [this.instance(block, `[${ANY_KEY}]`)];
      return Array.from({ length }, (_, at) => this.instance(block, `[${at}]`));
    }
    const keys = pairsOf(repeater).map(({ key }) => textIn(key));
    return [...new Set(keys)].map((key) =>
      this.instance(block, `[${key === undefined ? ANY_KEY : JSON.stringify(key)}]`),
    );
  }

  enter(call: Instance): ModuleScope | undefined {
    if (!this.children.has(call)) {
      const calls = stepsOf(call.address).flatMap(({ name }, at) => (at % 2 === 1 ? [name] : []));
      const isTooDeep = calls.length > MOST_NESTED_MODULES;
      const module = isTooDeep ? undefined : this.configuration.called(this.module, call.block, calls.join('.'));
      this.children.set(call, module && new ModuleScope(this.configuration, module, call));
    }
    return this.children.get(call);
  }

  scopeOfFile(file: ParsedFile): Scope {
    const scope =
      fileScopes.get(file) ?? new ModuleScope(this.configuration, new Module(posix.dirname(file.file.path), [file]));
    fileScopes.set(file, scope);
    return scope;
  }

  callIntoFile(name: string, parameters: readonly Traced[]): Traced | undefined {
    return callIntoFile(name, parameters, this);
  }

  private once(name: string, compute: Lazy): Traced {
    const value = this.values.get(name) ?? lazy(compute);
    this.values.set(name, value);
    return value();
  }

  private local(name: string): Traced {
    const local = this.module.locals.get(name);
    return local ? trace(local.value, this.context, local) : NOTHING_KNOWN;
  }

  private pathOf(name: string): string {
    return ((name === 'root' && this.caller && this.configuration.root) || this.module).directory;
  }

  private repeaterOf(block: Block): Traced | undefined {
    // These are most of a module's blocks, and their bodies are not read until they are needed.
    if (block.type === 'variable' || block.type === 'output') return undefined;
    const argument = argumentOf(block, 'count') ?? argumentOf(block, 'for_each');
    return argument && this.once(`${nameOf(block)}[]`, () => trace(argument.value, this.context, argument));
  }

  private iterator(block: Block, bracketed: string): [string, Lazy] {
    const isAny = bracketed === `[${ANY_KEY}]`;
    const name = isAny ? ANY_KEY : keyIn(bracketed);
    if (argumentOf(block, 'count'))
      return ['count', () => objectOf([['index', () => (isAny ? NOTHING_KNOWN : known(decimal(name)))]])];
    const each = lazy(() => {
      const collection = this.repeaterOf(block) ?? NOTHING_KNOWN;
      const item = collection.shape === 'set' ? itemsByText(collection).get(name) : undefined;
      const value = item ?? lazy(() => select(collection, name));
      const key = item ? value : () => (isAny ? computedFrom(collection) : known(name));
      return objectOf([
        ['key', key],
        ['value', value],
      ]);
    });
    return ['each', each];
  }

  /** A resource, a data source or a module call; with `count` or `for_each`, the collection of its instances. */
  private referenceTo(name: string): Traced {
    const block = this.module.blocks.get(name);
    if (!block) return NOTHING_KNOWN;
    if (!this.repeaterOf(block)) return this.objectFor(this.instance(block, ''));
    const instances = this.instancesOf(block);
    const isCounted = argumentOf(block, 'count') !== undefined;
    if (instances.some(({ key }) => key === `[${ANY_KEY}]`)) {
      const bracketed = (key: string): string => `[${isCounted || key === ANY_KEY ? key : JSON.stringify(key)}]`;
      return names((key) => this.objectFor(this.instance(block, bracketed(key))));
    }
    const members = instances.map((instance) => [keyIn(instance.key), lazy(() => this.objectFor(instance))] as const);
    return { ...objectOf(members), shape: isCounted ? 'list' : 'object' };
  }

  private objectFor(instance: Instance): Traced {
    const inner = instance.block.type === 'module' ? this.enter(instance) : undefined;
    const state = this.configuration.inputs.state?.get(instance.address);
    const memberAt = (attribute: string, step?: Step): Traced => {
      const output = argumentOf(inner?.module.blocks.get(`output.${attribute}`), 'value');
      if (inner && output) return inner.once(`output.${attribute}`, () => trace(output.value, inner.context, output));
      const value = is(state, 'mapping') ? state.entries.get(attribute) : undefined;
      return { ...fromValue(value), reference: { instance, attribute, step } };
    };
    return { trail: [], reference: { instance }, memberAt };
  }
}

const itemsOfSets = new WeakMap<Traced, Map<string | undefined, Lazy>>();

function itemsByText(set: Traced): Map<string | undefined, Lazy> {
  const items = itemsOfSets.get(set) ?? new Map(pairsOf(set).map(({ key, value }) => [textIn(key), value]));
  itemsOfSets.set(set, items);
  return items;
}

/** `a` for `["a"]`, and `0` for `[0]`. */
function keyIn(bracketed: string): string {
  try {
    return String(JSON.parse(bracketed)[0]);
  } catch {
    // Terraform has escapes that JSON lacks.
    return bracketed.slice(2, -2);
  }
}

function bodyOf(block: Block, context: EvalContext): Traced {
  const members = new Map<string, Lazy>();
  for (const argument of block.attributes.filter(({ name }) => !NOT_VALUES.has(name)))
    members.set(
      argument.name,
      lazy(() => trace(argument.value, context, argument)),
    );
  for (const kind of new Set(block.blocks.map(kindOf))) {
    const nested = block.blocks.filter((inner) => kindOf(inner) === kind);
    members.set(
      kind,
      lazy(() => blockList(nested, context)),
    );
  }
  return { ...objectOf(members), block };
}

/** The bodies of nested blocks of one kind, with `dynamic` blocks expanded. */
export function blockList(blocks: readonly Block[], context: EvalContext): Traced {
  const rest: Traced[] = [];
  const items = blocks.flatMap((block): Lazy[] => {
    const [forEach, [content]] = [argumentOf(block, 'for_each'), blocksOf(block, 'content')];
    if (block.type !== 'dynamic' || !forEach || !content) return [lazy(() => bodyOf(block, context))];
    const collection = trace(forEach.value, context, forEach);
    if (!isListed(collection)) rest.push(NOTHING_KNOWN);
    return pairsOf(collection).map(({ key, value }) => {
      const each = objectOf([
        ['key', () => key],
        ['value', value],
      ]);
      return lazy(() => bodyOf(content, bind(context, [[iteratorOf(block), () => each]])));
    });
  });
  return { ...withRest(listOf(items), rest), block: blocks[0] };
}
