import { leafOf } from '../../knowledge/conventions.js';
import { FIRST_MAY_WIN, ORDERED, RANKS } from '../../knowledge/hints.js';
import { factsAt, type Site } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { childrenOf, contains, entryOf, is, scalarText, stringsIn, type Value } from '../../plan/value.js';
import { DOUBTFUL, type Evidence, LIKELY, provedBy, SIGNIFICANT, UNPROVABLE, weakest } from '../evidence.js';
import { isReadOnly, READ_ONLY, settingOf } from '../quotes.js';
import type { Equivalence } from './equivalence.js';

function allDiffer(items: readonly Value[], key: string, pattern: RegExp): boolean {
  const values = items.map((item) => scalarText(entryOf(item, key)) ?? '');
  return values.length > 0 && values.every((value) => pattern.test(value)) && new Set(values).size === values.length;
}

/** Of two variables with one name, the last wins. In Kubernetes, `$(A)` uses a variable before it. */
function dependOnEachOther(items: readonly Value[]): boolean {
  const areVariables = items.every((item) => entryOf(item, 'name') !== null && entryOf(item, 'value') !== null);
  if (items.length > 0 && areVariables && !allDiffer(items, 'name', /^/)) return true;
  return items.some((item) => stringsIn(item).some((text) => text.includes('$(')));
}

/** How sure it is that the order of this list means nothing. */
export function orderIsFree(site: Site, items: readonly Value[] = []): Evidence {
  const facts = factsAt('order', site);
  if (facts.some(({ matters }) => matters)) return SIGNIFICANT;
  const schema = schemaAt(site);
  if (schema?.type === 'set' && schema.source === 'provider') return provedBy('fact', 'schema-set');
  if (dependOnEachOther(items)) return DOUBTFUL;
  if (facts.length > 0) return provedBy('fact', 'known-unordered');

  const looksOrdered = ORDERED.test(leafOf(site)) && !RANKS.some((rank) => allDiffer(items, rank, /^-?\d+$/));
  if (schema?.orderMatters !== false) return looksOrdered ? DOUBTFUL : UNPROVABLE;
  // CloudFormation's flag is also set on cache behaviours, pipeline stages and DNS servers, whose order does count.
  const isWordOrPair = (item: Value): boolean =>
    !is(item, 'mapping') || [...item.entries.keys()].every((key) => /^(?:key|value)$/.test(key));
  const isPlain = items.length > 0 && items.every(isWordOrPair) && !looksOrdered && !FIRST_MAY_WIN.test(leafOf(site));
  return isPlain ? provedBy('fact', 'cloudformation-unordered') : UNPROVABLE;
}

/** Elements that text shows as edited in place keep their hidden parts where they were. */
function doubtThatWholeElementsMove(items: readonly Value[]): Evidence | undefined {
  const partial = items.filter((item) => is(item, 'mapping') && item.partial);
  // Text shows only the changed half of a `{ key, value }` pair. Two such halves that swap are two edits, not a new order.
  const isDetail = (item: Value): boolean =>
    is(item, 'mapping') &&
    item.entries.size === 1 &&
    [...item.entries].some(
      ([key, entry]) => /^(?:key|value)$/i.test(key) || (typeof entry !== 'string' && !/port/.test(key)),
    );
  if (partial.some(isDetail)) return DOUBTFUL;
  return items.some((item) => hidesEntries(item) || contains(item, 'unknown')) ? LIKELY : undefined;
}

const hidesEntries = (value: Value): boolean =>
  (is(value, 'mapping') && Boolean(value.partial)) || [...childrenOf(value)].some(hidesEntries);

/** `"a,b"` and `"b,a"`. */
function haveSameWords(before: Value, after: Value): boolean {
  if (typeof before !== 'string' || typeof after !== 'string') return false;
  const sorted = (text: string): string => text.split(/, ?/).sort().join();
  return before.length === after.length && before.includes(',') && sorted(before) === sorted(after);
}

/** `sort()` takes only strings, and ends the diff only if that is the order in which they are returned. */
const isSorted = (list: Value): boolean =>
  is(list, 'list') &&
  list.items.every((item, at) => typeof item === 'string' && (scalarText(list.items[at - 1] ?? null) ?? '') <= item);

export const reordered: Equivalence = (seen) => {
  const { before, after, difference } = seen;
  const items = difference.shape === 'order' && is(after, 'list') ? after.items : undefined;
  if (!items && !haveSameWords(before, after)) return undefined;
  const evidence = weakest(orderIsFree(seen, items), [items ? doubtThatWholeElementsMove(items) : LIKELY]);
  const found = { evidence, cause: 'reordered', reason: { kind: 'reordered' } } as const;
  if (evidence.certainty === 'significant') return { ...found, remedy: { kind: 'check', what: 'order' } };
  if (isReadOnly(seen)) return { ...found, remedy: READ_ONLY };
  return { ...found, remedy: { kind: 'reorder', isSorted: isSorted(before) || undefined, setting: settingOf(seen) } };
};
