import { posix } from 'node:path';
import { decimal } from '../plan/value.js';
import { asPrimitive, asSet, withoutRepeats } from './conversions.js';
import { type Expression, type Form, partsOf, type Scalar } from './syntax/tree.js';
import {
  computedFrom,
  type EvalContext,
  isListed,
  keysInTurn,
  keysOf,
  known,
  type Lazy,
  listOf,
  membersOf,
  NOTHING_KNOWN,
  objectOf,
  select,
  type Traced,
  textIn,
  withRest,
} from './traced.js';

/** Undefined where the parameters are not known well enough. */
type Carrier = (parameters: readonly Traced[]) => Traced | undefined;
type Calculation = (...parameters: Traced[]) => Scalar | undefined;

const MOST_IN_A_RANGE = 1024;

const itemsOf = (collection: Traced): Lazy[] => keysInTurn(collection).map((key) => () => select(collection, key));
const inTurn = (collection: Traced): Traced[] => itemsOf(collection).map((item) => item());
const listing = (items: readonly Traced[]): Traced => listOf(items.map((item) => () => item));
const restOf = (collection: Traced): readonly Traced[] => {
  if (isListed(collection) || collection.value === null) return [];
  return collection.members ? (collection.inputs?.() ?? [NOTHING_KNOWN]) : [collection];
};
const itself: Carrier = ([value]) => value;

/** Undefined unless every item is known. */
function textsIn(list: Traced): string[] | undefined {
  const texts = membersOf(list).map(textIn);
  return isListed(list) && !texts.includes(undefined) ? (texts as string[]) : undefined;
}

/** Whether it is an error, as `[var.a.absent]` and `lower(var.a.absent)` are: a part that fails takes the whole with it. */
function fails(traced: Traced): boolean {
  if (traced.missing) return true;
  const written = traced.trail[0]?.expression;
  if (written?.kind === 'tuple' || written?.kind === 'object')
    return [...(traced.members?.values() ?? [])].some((member) => fails(member()));
  const needsAll = written?.kind === 'template' ? !written.hasDirectives : written?.kind === 'call';
  // Further down the trail, a value's inputs may be the branches of a condition, or the candidates of a `try`.
  const isOwn = (input: Traced): boolean =>
    partsOf(written as Expression).includes(input.trail[0]?.expression as Expression);
  const catches = written?.kind === 'call' && (written.name === 'try' || written.name === 'can');
  return needsAll && !catches && (traced.inputs?.() ?? []).filter(isOwn).some(fails);
}

function flatten(list: Traced): { items: Traced[]; rest: Traced[] } {
  const parts = inTurn(list).map((item) => {
    if (item.shape === 'list' || item.shape === 'set') return flatten(item);
    const mayBeList = item.value === undefined && !item.members && !item.reference;
    return mayBeList ? { items: [], rest: [item] } : { items: [item], rest: [] };
  });
  return { items: parts.flatMap(({ items }) => items), rest: [...restOf(list), ...parts.flatMap(({ rest }) => rest)] };
}

/** The first candidate that is not passed over. One whose value is unknown is taken to be there, if it is no computation. */
const firstUnless =
  (isPassedOver: (candidate: Traced) => boolean): Carrier =>
  (candidates) => {
    const first = candidates.find((candidate) => !isPassedOver(candidate));
    return first && (first.value !== undefined || first.members || first.reference) ? first : undefined;
  };

export function fileIn(path: Traced | undefined): string | undefined {
  const text = path && textIn(path);
  return text === undefined || posix.isAbsolute(text) ? undefined : posix.normalize(text);
}

/** Functions that hand on their parameters, or members of them, so that a trail leads through. */
const CARRIERS = new Map<string, Carrier>(
  Object.entries({
    sensitive: itself,
    nonsensitive: itself,
    tomap: itself,
    tostring: ([value]) => value && asPrimitive(value, 'string'),
    tolist: ([list]) => (list?.shape === 'set' ? undefined : list),
    toset: ([list]) => list && asSet(list),
    distinct: ([list = NOTHING_KNOWN]) => textsIn(list) && listing(withoutRepeats(inTurn(list))),
    compact: ([list = NOTHING_KNOWN]) => {
      const items = inTurn(list).filter(({ value }) => value !== '' && value !== null);
      return withRest(listing(items), restOf(list));
    },
    merge: (maps) => {
      const members = maps.flatMap((map) => keysOf(map).map((key) => [key, () => select(map, key)] as const));
      return withRest(objectOf(members), maps.flatMap(restOf));
    },
    concat: (lists) => withRest(listOf(lists.flatMap(itemsOf)), lists.flatMap(restOf)),
    flatten: ([list = NOTHING_KNOWN]) => {
      const { items, rest } = flatten(list);
      return withRest(listing(items), rest);
    },
    keys: ([map]) => (map && isListed(map) ? listing(keysOf(map).sort().map(known)) : undefined),
    values: ([map]) =>
      map && isListed(map)
        ? listing(
            keysOf(map)
              .sort()
              .map((key) => select(map, key)),
          )
        : undefined,
    zipmap: ([keys = NOTHING_KNOWN, values = NOTHING_KNOWN]) => {
      const names = textsIn(keys);
      return names && objectOf(names.map((name, at) => [name, () => select(values, String(at))]));
    },
    range: ([count, ...others]) => {
      const length = count && others.length === 0 ? Number(textIn(count)) : Number.NaN;
      return length <= MOST_IN_A_RANGE
        ? listing(Array.from({ length }, (_, at) => known(decimal(String(at)))))
        : undefined;
    },
    lookup: ([map, key, fallback]) => {
      const name = key && textIn(key);
      const member = map && name !== undefined ? select(map, name) : undefined;
      return member?.missing ? fallback : member;
    },
    element: ([list, index]) => {
      const at = list && index && isListed(list) ? Number(textIn(index)) % (list.members?.size ?? 0) : Number.NaN;
      return list && at >= 0 ? select(list, String(at)) : undefined;
    },
    // `join("", aws_kms_key.a[*].id)` is the old way to take the one instance that there may be.
    join: ([, list, ...others]) => {
      const [only, ...more] = list && isListed(list) && others.length === 0 ? membersOf(list) : [];
      return only?.reference && more.length === 0 ? only : undefined;
    },
    one: ([list]) => (list && isListed(list) ? (membersOf(list)[0] ?? known(null)) : undefined),
    try: firstUnless(fails),
    coalesce: firstUnless(({ value }) => value === null || value === ''),
    coalescelist: firstUnless((list) => isListed(list) && keysOf(list).length === 0),
  } satisfies Record<string, Carrier>),
);

const onTexts =
  (calculate: (...texts: string[]) => Scalar | undefined): Calculation =>
  (...parameters) => {
    const texts = parameters.map(textIn);
    return texts.includes(undefined) ? undefined : calculate(...(texts as string[]));
  };

const onNumbers = (calculate: (...numbers: number[]) => number): Calculation =>
  onTexts((...texts) => {
    const result = calculate(...texts.map(Number));
    return Number.isFinite(result) ? decimal(String(result)) : undefined;
  });

/** Functions whose results are worked out, since names, keys and conditions are often made with them. */
const CALCULATIONS = new Map<string, Calculation>(
  Object.entries({
    lower: onTexts((text = '') => text.toLowerCase()),
    upper: onTexts((text = '') => text.toUpperCase()),
    trimspace: onTexts((text = '') => text.trim()),
    trimsuffix: onTexts((text = '', end = '') => (text.endsWith(end) ? text.slice(0, text.length - end.length) : text)),
    replace: onTexts((text = '', old = '', fresh = '') =>
      old === '' || old.startsWith('/') ? undefined : text.split(old).join(fresh),
    ),
    format: onTexts((pattern = '', ...values) =>
      /%[^sd]/.test(pattern) ? undefined : pattern.replace(/%[sd]/g, () => values.shift() ?? ''),
    ),
    join: (separator = NOTHING_KNOWN, ...lists) =>
      lists.every(isListed)
        ? onTexts((between = '', ...items) => items.join(between))(separator, ...lists.flatMap(inTurn))
        : undefined,
    length: (value = NOTHING_KNOWN) => {
      const length = isListed(value) ? value.members?.size : textIn(value)?.length;
      return length === undefined ? undefined : decimal(String(length));
    },
    max: onNumbers(Math.max),
    min: onNumbers(Math.min),
    contains: (list = NOTHING_KNOWN, item = NOTHING_KNOWN) =>
      textIn(item) === undefined ? undefined : textsIn(list)?.includes(textIn(item) as string),
    can: (value = NOTHING_KNOWN) =>
      fails(value) ? false : value.value !== undefined || value.members ? true : undefined,
  } satisfies Record<string, Calculation>),
);

export function callFunction({ name, expands }: Form<'call'>, given: readonly Traced[], context: EvalContext): Traced {
  const last = given.at(-1);
  if (expands && !(last && isListed(last))) return computedFrom(...given);
  const parameters = expands ? [...given.slice(0, -1), ...membersOf(last as Traced)] : given;
  const carried = CARRIERS.get(name)?.(parameters) ?? context.scope.callIntoFile(name, parameters);
  return carried ?? { ...computedFrom(...parameters), value: CALCULATIONS.get(name)?.(...parameters) };
}
