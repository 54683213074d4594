import { decimal, is, scalarText, unmarked, type Value } from '../plan/value.js';
import type { Configuration } from './configuration.js';
import type { Module } from './module.js';
import type { Block, Expression, ParsedFile, Range, Scalar, Step } from './syntax/tree.js';

export type Lazy = () => Traced;

/** One instance of a module: what `var.a`, `local.b` and `aws_vpc.c` mean in it. */
export interface Scope {
  readonly configuration: Configuration;
  readonly module: Module;
  readonly caller?: Instance;
  /** What its addresses start with: `module.app["blue"].` */
  readonly prefix: string;
  readonly context: EvalContext;
  /** For defaults and variable files, in which nothing may be referred to or called. */
  readonly constants: EvalContext;
  /** What the first name of a reference stands for. */
  namespace(first: string): Traced;
  instance(block: Block, key: string): Instance;
  instancesOf(block: Block): Instance[];
  /** The scope inside an instance of a module call. Undefined where its code is not at hand. */
  enter(call: Instance): Scope | undefined;
  /** A Terragrunt file has locals of its own, as a module does. */
  scopeOfFile(file: ParsedFile): Scope;
  /** The result of a function such as `templatefile()`. Undefined for one that reads no file. */
  callIntoFile(name: string, parameters: readonly Traced[]): Traced | undefined;
}

/** A block with one key of its `count` or `for_each`, if it has either. */
export interface Instance {
  readonly scope: Scope;
  readonly block: Block;
  /** As a plan writes it. Keys that the code does not tell are `[*]`. */
  readonly address: string;
  /** With its brackets, or empty. */
  readonly key: string;
  readonly context: EvalContext;
  /** Its arguments and nested blocks, as one object. */
  readonly body: Lazy;
}

/** What the names in an expression stand for. `bindings` has `each`, `count` and the variables of loops. */
export interface EvalContext {
  readonly scope: Scope;
  readonly bindings: ReadonlyMap<string, Lazy>;
}

/** One expression on the way from a use of a value to its birth. */
export interface Hop {
  readonly expression: Expression;
  readonly context: EvalContext;
  /** The expression gives this very value, and not a collection that holds it. */
  readonly whole: boolean;
  /** The argument, or the entry of an object, whose value the expression is. */
  readonly holder?: Range;
}

/** A value as far as the code tells it, with the way to where it is born. */
export interface Traced {
  readonly trail: readonly Hop[];
  /** A string, number, boolean or null, where it is known. */
  readonly value?: Scalar;
  readonly shape?: 'list' | 'set' | 'object';
  /** The members of a list are under `0`, `1` and so on. */
  readonly members?: ReadonlyMap<string, Lazy>;
  /** There may be further members, which come from `inputs`. */
  readonly open?: boolean;
  /** What it is computed from. */
  readonly inputs?: () => readonly Traced[];
  /** It is a key that its collection does not have. */
  readonly missing?: boolean;
  /** The plan has another value for a variable on the way than the code gives it. */
  readonly isOverruled?: boolean;
  /** It is the body of a block. */
  readonly block?: Block;
  /** It is a resource, a data source or a module call; with `attribute`, what that gives. */
  readonly reference?: { readonly instance: Instance; readonly attribute?: string; readonly step?: Step };
  /** Gives members that cannot be listed, such as the attributes of a resource. */
  readonly memberAt?: (key: string, step?: Step) => Traced;
}

export const NOTHING_KNOWN: Traced = { trail: [] };

/** Computed once. A value that needs itself is left unknown. */
export function lazy(compute: Lazy): Lazy {
  let result: Traced | undefined;
  return () => {
    if (!result) {
      result = NOTHING_KNOWN;
      result = compute();
    }
    return result;
  };
}

export const computedFrom = (...inputs: Traced[]): Traced => ({ trail: [], inputs: () => inputs });

export const known = (value: Scalar): Traced => ({ trail: [], value });

export const listOf = (items: readonly Lazy[]): Traced => ({
  trail: [],
  shape: 'list',
  members: new Map(items.map((item, at) => [String(at), item])),
});

export const objectOf = (members: Iterable<readonly [string, Lazy]>): Traced => ({
  trail: [],
  shape: 'object',
  members: new Map(members),
});

/** A collection to which these values, which could not be taken apart, may add. */
export const withRest = (collection: Traced, rest: readonly Traced[]): Traced =>
  rest.length === 0 ? collection : { ...collection, open: true, inputs: () => rest };

export const isListed = (traced: Traced): boolean => traced.members !== undefined && !traced.open;

export const textIn = ({ value }: Traced): string | undefined => (value === undefined ? undefined : scalarText(value));

export const birthOf = (traced: Traced): Hop | undefined => traced.trail.at(-1);

/** The expression that is the value itself, if the trail gets that far. */
export function bornAs(traced: Traced): Expression | undefined {
  const birth = birthOf(traced);
  return birth?.whole ? birth.expression : undefined;
}

const selections = new WeakMap<Traced, Map<string, Traced>>();

/** A member, whose trail leads through its collection. */
export function select(collection: Traced, key: string, step?: Step): Traced {
  // A name such as `local` has no trail to add, and remembers its own members.
  if (collection.memberAt && collection.trail.length === 0) return collection.memberAt(key, step);
  const cached = selections.get(collection) ?? new Map<string, Traced>();
  selections.set(collection, cached);
  const earlier = collection.memberAt ? undefined : cached.get(key);
  if (earlier) return earlier;
  const member = collection.members?.get(key)?.() ?? collection.memberAt?.(key, step) ?? unlisted(collection);
  const way = collection.trail.map((hop) => (hop.whole ? { ...hop, whole: false } : hop));
  const selected = {
    ...member,
    trail: [...way, ...member.trail],
    isOverruled: member.isOverruled ?? collection.isOverruled,
  };
  cached.set(key, selected);
  return selected;
}

function unlisted(collection: Traced): Traced {
  if (collection.missing || collection.value === null || isListed(collection)) return { trail: [], missing: true };
  return collection.members ? { trail: [], inputs: collection.inputs } : computedFrom(collection);
}

export const keysOf = (collection: Traced): string[] => [...(collection.members?.keys() ?? [])];

export const membersOf = (collection: Traced): Traced[] => keysOf(collection).map((key) => select(collection, key));

/** All that a value is made of, one level down. */
export const ingredientsOf = (traced: Traced): Traced[] => [...membersOf(traced), ...(traced.inputs?.() ?? [])];

/** Terraform goes through an object by its keys, and through a set of strings by those. */
export function keysInTurn(collection: Traced): string[] {
  const keys = keysOf(collection);
  if (collection.shape !== 'set') return collection.shape === 'object' ? keys.sort() : keys;
  const items = keys.map((key) => ({ key, text: select(collection, key).value }));
  if (items.some(({ text }) => typeof text !== 'string')) return keys;
  return items.sort((one, other) => (String(one.text) < String(other.text) ? -1 : 1)).map(({ key }) => key);
}

/** The keys and values that a loop over a collection sees. Of one that is not listed, a last pair stands for the rest. */
export function pairsOf(collection: Traced): { key: Traced; value: Lazy }[] {
  const pairs = keysInTurn(collection).map((name) => {
    const value = (): Traced => select(collection, name);
    if (collection.shape === 'set') return { key: value(), value };
    return { key: known(collection.shape === 'list' ? decimal(name) : name), value };
  });
  if (isListed(collection) || collection.value === null) return pairs;
  const rest = select(collection, ANY_KEY);
  return [...pairs, { key: rest, value: () => rest }];
}

/** Stands for whichever key, where the code does not tell the keys. */
export const ANY_KEY = '*';

/** A value that comes from the plan, and so has no trail. */
export function fromValue(marked: Value | undefined): Traced {
  const value = marked === undefined ? undefined : unmarked(marked);
  if (is(value, 'list')) return listOf(value.items.map((item) => () => fromValue(item)));
  if (is(value, 'mapping')) return objectOf([...value.entries].map(([key, entry]) => [key, () => fromValue(entry)]));
  return value === null || typeof value !== 'object' || is(value, 'number') ? { trail: [], value } : NOTHING_KNOWN;
}

/** Terraform converts between `1`, `1.0` and `"1"` as a type asks, but `"1.0"` is not `"1"`. */
export function isSameScalar(one: Value, other: Value): boolean {
  const [left, right] = [scalarText(one), scalarText(other)];
  if (left === undefined || right === undefined) return one === other;
  return (
    left === right || ((is(one, 'number') || is(other, 'number')) && left !== '' && Number(left) === Number(right))
  );
}

/** How many scalars the code and a value of the plan have in common, and in how many they differ. */
export function compare(traced: Traced, marked: Value): { same: number; different: number } {
  const value = unmarked(marked);
  if (traced.value !== undefined && traced.value !== null && scalarText(value) !== undefined) {
    const isSame = isSameScalar(traced.value, value);
    return { same: Number(isSame), different: Number(!isSame) };
  }
  const sum = { same: 0, different: 0 };
  for (const key of keysOf(traced)) {
    const member = select(traced, key);
    const others = is(value, 'list') ? value.items : is(value, 'mapping') ? [value.entries.get(key) ?? null] : [];
    // The plan lists a set in an order of its own, so an item is compared with the one that fits it best.
    const [best] = others.map((other) => compare(member, other)).sort((a, b) => a.different - b.different);
    sum.same += best?.same ?? 0;
    sum.different += best?.different ?? 0;
  }
  return sum;
}

/** The shortest way from a value to each ingredient, however deep, that passes the test. */
export function routesTo(start: Traced, test: (traced: Traced) => boolean): Traced[][] {
  const parents = new Map<Traced, Traced | undefined>([[start, undefined]]);
  const routes: Traced[][] = [];
  for (const traced of parents.keys()) {
    if (test(traced)) {
      const route: Traced[] = [];
      for (let step: Traced | undefined = traced; step; step = parents.get(step)) route.unshift(step);
      routes.push(route);
    } else {
      for (const next of ingredientsOf(traced)) if (!parents.has(next)) parents.set(next, traced);
    }
  }
  return routes;
}
