import { decimal, is } from '../plan/value.js';
import { groupBy } from '../util/group-by.js';
import { listOf, type Traced, textIn } from './traced.js';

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

/** The first of each text. */
export function withoutRepeats(items: readonly Traced[]): Traced[] {
  const repeats = new Set([...groupBy(items, (item) => textIn(item) ?? []).values()].flatMap((same) => same.slice(1)));
  return items.filter((item) => !repeats.has(item));
}

/** Its members stay in the order that they are written in. A loop sorts them. */
export function asSet(list: Traced): Traced {
  if (!list.members) return list;
  // Copies, because one value may be in a list twice.
  const items = [...list.members.values()].map((item) => ({ ...item() }));
  const { members } = listOf(withoutRepeats(items).map((item) => () => item));
  return { ...list, shape: 'set', members };
}
