import { parseAddress, stepsOf } from '../plan/address.js';
import type { Path } from '../plan/path.js';
import { entryOf, is, unmarked, type Value } from '../plan/value.js';
import type { Instance, Scope } from './scope.js';
import { argumentOf, type Block, type Form, namesIn, type Range, stringOf } from './syntax/tree.js';
import { bornAs, compare, membersOf, routesTo, select, type Traced } from './traced.js';

/** Functions that give another result in every run. */
const VOLATILE = new Set(['timestamp', 'plantimestamp', 'uuid', 'bcrypt']);

/** A resource's own block, or the call of the module around it whose code is not at hand. */
export function instanceAt(root: Scope, address: string): Instance | undefined {
  const { modules, data, type, name, key } = parseAddress(address);
  let scope = root;
  for (const step of modules.map((module) => stepsOf(module)[1] as { name: string; key: string })) {
    const call = keyedInstance(scope, `module.${step.name}`, step.key);
    const inner = call && scope.enter(call);
    if (!inner) return call;
    scope = inner;
  }
  return keyedInstance(scope, `${data ? 'data.' : ''}${type}.${name}`, key);
}

function keyedInstance(scope: Scope, name: string, key: string): Instance | undefined {
  const block = scope.module.blocks.get(name);
  const repeater = key === '' ? undefined : key.startsWith('["') ? 'for_each' : 'count';
  const fits = ['count', 'for_each'].every((one) => (argumentOf(block, one) !== undefined) === (one === repeater));
  return block && fits ? scope.instance(block, key) : undefined;
}

/** How far the code leads towards an attribute. */
export interface Origin {
  /** The attribute's value or, if `rest` is not empty, the last thing reached above it. */
  readonly traced: Traced;
  readonly rest: Path;
  /** The innermost block on the way. */
  readonly block: Block;
  /** The code plainly does not set it. */
  readonly isUnset: boolean;
  /** The resource or, for a default tag, its provider. */
  readonly instance: Instance;
}

/** `planned` is all of the resource's planned value, by which the elements of sets are told apart. */
export function originOf(instance: Instance, path: Path, planned: Value): Origin {
  const [first, ...below] = path;
  if (first !== 'tags_all' && first !== 'tags') return descend(instance, instance.body(), path, planned);
  const own = descend(instance, instance.body(), ['tags', ...below], planned);
  // While a default tag is unknown, the plan shows each of them as leaving the resource's own `tags`.
  const mayInherit = below.length === 0 ? first === 'tags_all' : own.isUnset;
  const provider = mayInherit ? providerOf(instance) : undefined;
  const inherited = provider && descend(provider, provider.body(), ['default_tags', 0, 'tags', ...below], null);
  if (!inherited || inherited.isUnset) return own;
  return own.isUnset || volatileRoutes(own.traced).length === 0 ? inherited : own;
}

/** The same from any body, such as the object in a `jsonencode()`. */
export function descend(instance: Instance, body: Traced, path: Path, planned: Value): Origin {
  let [traced, value, block] = [body, planned, instance.block];
  for (const [at, step] of path.entries()) {
    value = valueAt(value, [step]);
    const next = typeof step === 'number' ? elementOf(traced, step, value) : select(traced, step);
    if (!next || next.missing) return { instance, traced, block, rest: path.slice(at), isUnset: next !== undefined };
    traced = next;
    if (traced.shape === 'object' && traced.block) block = traced.block;
  }
  return { instance, traced, block, rest: [], isUnset: false };
}

export function valueAt(whole: Value, path: Path): Value {
  return path.reduce<Value>((marked, step) => {
    const value = unmarked(marked);
    if (typeof step === 'string') return entryOf(value, step);
    return is(value, 'list') ? (value.items[step] ?? null) : null;
  }, whole);
}

/** A plan lists a set in an order of its own, so an element is known by its values. Undefined if that cannot be done. */
function elementOf(list: Traced, index: number, planned: Value): Traced | undefined {
  // JSON syntax writes a lone block as an object.
  if (list.shape === 'object') return list;
  if (!list.members) return select(list, String(index));
  const items = membersOf(list);
  if (items.length === 1 && !list.open) return items[0];
  const scores = items.map((item) => compare(item, planned)).map(({ same, different }) => same - 2 * different);
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  const fitting = items.filter((_, at) => scores[at] === best);
  if (fitting.length === 1 && (best > 0 || !list.open)) return fitting[0];
  return list.open ? undefined : fitting.find((item) => item === items[index]);
}

/** The `provider` block that configures a resource: named by it, handed to its module, or inherited. */
export function providerOf(instance: Instance): Instance | undefined {
  const found = providerBehind(instance);
  return typeof found === 'string' ? undefined : found;
}

/** The same for two resources of one provider configuration, also where that has no block. */
export function providerAddressOf(instance: Instance): string {
  const found = providerBehind(instance);
  return typeof found === 'string' ? found : found.address;
}

/** Without a block, the name that the root module has for it. */
function providerBehind({ scope: start, block }: Instance): Instance | string {
  const chosen = argumentOf(block, 'provider')?.value;
  let name = chosen ? (stringOf(chosen) ?? namesIn(chosen).join('.')) : (block.labels[0]?.split('_')[0] ?? '');
  for (let scope: Scope | undefined = start; scope; scope = scope.caller?.scope) {
    const provider = scope.module.blocks.get(`provider.${name}`);
    if (provider && provider.attributes.length + provider.blocks.length > 0) return scope.instance(provider, '');
    const handed = argumentOf(scope.caller?.block, 'providers')?.value;
    const entry =
      handed?.kind === 'object' && handed.entries.find(({ key }) => (stringOf(key) ?? namesIn(key).join('.')) === name);
    if (entry) name = namesIn(entry.value).join('.');
  }
  return name;
}

export function volatileCall(traced: Traced): Form<'call'> | undefined {
  const expression = bornAs(traced);
  return expression?.kind === 'call' && VOLATILE.has(expression.name) ? expression : undefined;
}

/** The ways from a value to the calls, such as `timestamp()`, that make it new in every run. */
export const volatileRoutes = (traced: Traced): Traced[][] =>
  routesTo(traced, (part) => volatileCall(part) !== undefined);

/** The places that a route passes, from the resource to the birth of the value. */
export const placesAlong = (route: readonly Traced[]): Range[] =>
  route.flatMap(({ trail }) => trail.map(({ expression }) => expression));

/** The places from the resource to where its attribute is born, or as far as the code leads. Never empty. */
export function trailOf({ traced, block, rest, isUnset }: Origin, planned: Value): Range[] {
  const [volatile] = isUnset ? [] : volatileRoutes(traced);
  if (volatile) return placesAlong(volatile);
  // A value that is not the plan's was overruled by `-var` or the like, so its line is not the one to name.
  const isOverruled = rest.length === 0 && compare(traced, planned).different > 0;
  const variable = traced.trail.findIndex(({ context }) => context === context.scope.constants);
  const hops = isOverruled && variable > 0 ? traced.trail.slice(0, variable) : traced.trail;
  // The call of a template says more than the template's first line.
  const places = hops
    .map(({ expression }) => expression)
    .filter(({ file, start }) => file.dialect !== 'template' || start > 0);
  return places.length > 0 ? places : [traced.block ?? block];
}
