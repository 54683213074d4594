import { contains, entryOf, is, list, mapping, type Value } from '../value.js';
import { type AlignedPair, type Element, elementsOf, isOutOfOrder, pairBy } from './align.js';
import { exact, same } from './canonical.js';

const NO_PLACES: ReadonlySet<string> = new Set();

/** The same elements, as far as they are shown, and not all in their old places. */
export function isPermutation(before: readonly Value[], after: readonly Value[]): boolean {
  if (before.length !== after.length || before.length < 2) return false;
  const shown = (value: Value): string => exact(shownPart(value, NO_PLACES));
  const [old, planned] = [before.map(shown), after.map(shown)];
  if (old.every((text, at) => text === planned[at])) return false;
  planned.sort();
  return old.sort().every((text, at) => text === planned[at]);
}

/**
 * Pairs the elements of a list that changes its order while some of its values turn unknown:
 * `[{ name = "a", arn = "1" }, { name = "b", arn = "2" }]` to `[{ name = "b", arn = ? }, { name = "a", arn = ? }]`.
 */
export function pairsAmongUnknowns(before: readonly Value[], after: readonly Value[]): AlignedPair[] | undefined {
  if (before.length !== after.length || before.length < 2 || !after.some(hasUnknown)) return undefined;
  const places = new Set(after.flatMap((item) => unknownPlacesIn(item)));
  const [old, planned] = [elementsOf(before), elementsOf(after)];
  const unknown = planned.filter(({ value }) => is(value, 'unknown'));
  const known = planned.filter(({ value }) => !is(value, 'unknown'));
  const pairs = pairBy(old, known, (value) => exact(shownPart(value, places)));
  if (pairs.length < known.length || !isOutOfOrder(pairsWithTellingOrder(pairs))) return undefined;
  if (!pairs.every(([from, to]) => staysOrTurnsUnknown(from.value, to.value))) return undefined;

  const paired = new Set(pairs.map(([from]) => from));
  const rest = old.filter((element) => !paired.has(element));
  return [...pairs, ...rest.map((from, at): AlignedPair => [from, unknown[at] as Element])];
}

/** An attribute that is unknown in one element was left out of the pairing, and may be edited in another. */
function staysOrTurnsUnknown(before: Value, after: Value): boolean {
  if (is(before, 'list') && is(after, 'list') && before.items.length === after.items.length)
    return after.items.every((item, at) => staysOrTurnsUnknown(before.items[at] as Value, item));
  if (!is(before, 'mapping') || !is(after, 'mapping')) return is(after, 'unknown') || same(before, after);
  const keys = new Set([...before.entries.keys(), ...after.entries.keys()]);
  return [...keys].every((key) => staysOrTurnsUnknown(entryOf(before, key), entryOf(after, key)));
}

const hasUnknown = (value: Value): boolean => contains(value, 'unknown');

/**
 * A set is sorted by its values, so an element of a set moves merely because a part of it turns unknown. Text shows
 * a list by editing its elements in place. In JSON, a provider that computes an attribute does so for every element.
 */
function pairsWithTellingOrder(pairs: readonly AlignedPair[]): readonly AlignedPair[] {
  const planned = pairs.map(([, { value }]) => value);
  const isEditedInPlace = planned.some((value) => is(value, 'mapping') && value.twin !== undefined);
  const isComputedInAll = planned.every((value) => is(value, 'mapping') && !value.whole && hasUnknown(value));
  return isEditedInPlace || isComputedInAll ? pairs : pairs.filter(([, { value }]) => !hasUnknown(value));
}

function unknownPlacesIn(value: Value, place = ''): string[] {
  if (is(value, 'list')) return value.items.flatMap((item) => unknownPlacesIn(item, place));
  if (is(value, 'mapping'))
    return [...value.entries].flatMap(([key, entry]) => unknownPlacesIn(entry, `${place}.${key}`));
  return is(value, 'unknown') ? [place] : [];
}

/** A value without the marks of the text reader, and without the entries at the places in `leftOut`. */
function shownPart(value: Value, leftOut: ReadonlySet<string>, place = ''): Value {
  if (is(value, 'list')) return list(value.items.map((item) => shownPart(item, leftOut, place)));
  if (!is(value, 'mapping')) return value;
  const kept = [...value.entries].filter(([key]) => !leftOut.has(`${place}.${key}`));
  return mapping(kept.map(([key, entry]) => [key, shownPart(entry, leftOut, `${place}.${key}`)]));
}
