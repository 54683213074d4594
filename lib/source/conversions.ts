import { decimal, is } from '../plan/value.js';
import { groupBy } from '../util/group-by.js';
import { type Context, listOf, type Traced, textIn } from './traced.js';

const NUMBER = /^-?\d{1,30}(?:\.\d{1,30})?$/;

/** Wherever a boolean is asked for, `"true"` and `"false"` will do. */
export function truthOf({ value }: Traced): boolean | undefined {
  if (value === 'true' || value === 'false') return value === 'true';
  return typeof value === 'boolean' ? value : undefined;
}

/** A scalar as a `string`, a `number` or a `bool`. `==` converts nothing, so the type decides conditions. */
export function asPrimitive(traced: Traced, type: string): Traced {
  const text = textIn(traced);
  if (text === undefined) return traced;
  if (type === 'string' && typeof traced.value !== 'string') return { ...traced, value: text };
  if (type === 'bool' && typeof traced.value !== 'boolean') return { ...traced, value: truthOf(traced) };
  if (type === 'number' && !is(traced.value, 'number'))
    return { ...traced, value: NUMBER.test(text) ? decimal(text) : undefined };
  return traced;
}

/** The first of each text. Items that are alike count as conditions, since an edit of one would make two of them. */
export function withoutRepeats(items: readonly Traced[], { scope }: Context): Traced[] {
  const alike = [...groupBy(items, (item) => textIn(item) ?? []).values()].filter(({ length }) => length > 1);
  for (const item of alike.flat()) scope.configuration.consulted.push(item);
  const repeats = new Set(alike.flatMap((same) => same.slice(1)));
  return items.filter((item) => !repeats.has(item));
}

/** Its members stay in the order that they are written in. A loop sorts them. */
export function asSet(list: Traced, context: Context): Traced {
  if (!list.members) return list;
  // Copies, because one value may be in a list twice.
  const items = [...list.members.values()].map((item) => ({ ...item() }));
  const { members } = listOf(withoutRepeats(items, context).map((item) => () => item));
  return { ...list, shape: 'set', members };
}
