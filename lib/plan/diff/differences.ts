import { documentIn } from '../json/lossless.js';
import type { Path } from '../path.js';
import { entryOf, is, isBlank, type List, type Mapping, mapping, unmarked, type Value } from '../value.js';
import { align, labelOf } from './align.js';
import { canonical, same } from './canonical.js';
import { isPermutation, pairsAmongUnknowns } from './reorder.js';

/** One smallest thing that changes in a resource. */
export interface Difference {
  readonly path: Path;
  readonly before: Value;
  readonly after: Value;
  /** A value is edited; a list gains or loses an element; a list changes its order; only the sensitive mark changes. */
  readonly shape: 'value' | 'added' | 'removed' | 'order' | 'marking';
  /** The names of the list elements that it lies in, which tell it from the same attribute of another element. */
  readonly labels: readonly string[];
  /** The same for elements that have no name: what stays unchanged in them. */
  readonly neighbours: string;
  /** The lists around it whose order changes as well. */
  readonly reordered: readonly Path[];
  /** For an element that is added, removed, or a word in place of another: its list as it was. */
  readonly oldList?: List['items'];
}

type DifferencePlace = Pick<Difference, 'path' | 'labels' | 'neighbours' | 'reordered'> & {
  readonly whole?: ReadonlySet<string>;
};

const differenceAt = (
  { path, labels, neighbours, reordered }: DifferencePlace,
  before: Value,
  after: Value,
  shape: Difference['shape'],
): Difference => ({ path, labels, neighbours, reordered, before, after, shape });

/** @param whole the elements, in `canonical` form, that are known to come or go whole, however like another they look */
export function differencesOf(before: Value, after: Value, whole?: ReadonlySet<string>): Difference[] {
  const found: Difference[] = [];
  compare(before, after, { path: [], labels: [], neighbours: '', reordered: [], whole }, found);
  return found;
}

/** What changes inside a JSON document, with paths from the document's top. Undefined for any other value. */
export function differencesInside(difference: Difference): readonly Difference[] | undefined {
  if (insides.has(difference)) return insides.get(difference);
  const [old, planned] = [documentIn(unmarked(difference.before)), documentIn(unmarked(difference.after))];
  if (old === undefined || planned === undefined) return undefined;
  return insides.set(difference, differencesOf(old, planned)).get(difference);
}

const insides = new WeakMap<Difference, readonly Difference[]>();

function compare(before: Value, after: Value, place: DifferencePlace, found: Difference[]): void {
  if (same(before, after)) return;
  if (is(before, 'sensitive') || is(after, 'sensitive') || is(before, 'withheld')) {
    // The keys and the length of a secret are secret too, so it is never taken apart.
    const shape = same(unmarked(before), unmarked(after)) ? 'marking' : 'value';
    found.push(differenceAt(place, before, after, shape));
  } else if (bothAre('mapping', before, after)) {
    compareMappings(is(before, 'mapping') ? before : mapping(), is(after, 'mapping') ? after : mapping(), place, found);
  } else if (bothAre('list', before, after)) {
    compareLists(before, after, place, found);
  } else {
    found.push(differenceAt(place, before, after, 'value'));
  }
}

/** Null counts as an empty mapping or list, if the other side has content. */
function bothAre(kind: 'mapping' | 'list', before: Value, after: Value): boolean {
  if (before === null || after === null) return is(before ?? after, kind) && !isBlank(before ?? after);
  return is(before, kind) && is(after, kind);
}

function compareMappings(before: Mapping, after: Mapping, place: DifferencePlace, found: Difference[]): void {
  const keys: string[] = [];
  before.entries.forEach((old, key) => {
    if (!same(old, entryOf(after, key))) keys.push(key);
  });
  after.entries.forEach((planned, key) => {
    if (planned !== null && !before.entries.has(key)) keys.push(key);
  });
  for (const key of keys.sort())
    compare(entryOf(before, key), entryOf(after, key), { ...place, path: [...place.path, key] }, found);
}

function compareLists(before: Value, after: Value, place: DifferencePlace, found: Difference[]): void {
  const [old, planned] = [itemsOf(before), itemsOf(after)];
  if (isPermutation(old, planned)) {
    found.push(differenceAt(place, before, after, 'order'));
    return;
  }
  const pairs = pairsAmongUnknowns(old, planned);
  if (pairs) {
    found.push(differenceAt(place, before, after, 'order'));
    for (const [from, to] of pairs) compare(from.value, to.value, { ...place, path: [...place.path, to.index] }, found);
    return;
  }
  const { edited, removed, added, moved } = align(old, planned);
  const reordered = moved ? [...place.reordered, place.path] : place.reordered;
  const at = (index: number): DifferencePlace => ({ ...place, reordered, path: [...place.path, index] });

  const isWhole = ({ value }: { value: Value }): boolean => place.whole?.has(canonical(value)) ?? false;
  const apart = edited.filter((pair) => pair.some(isWhole));

  for (const [from, to] of edited.filter((pair) => !pair.some(isWhole))) {
    if (isWord(from.value) && isWord(to.value)) {
      found.push({ ...differenceAt(at(to.index), from.value, to.value, 'value'), oldList: old });
      continue;
    }
    const shownWhole = is(to.value, 'mapping') && to.value.whole;
    const label = labelOf(to.value);
    // A lone block is often a wrapper, such as `spec`, in which other things change from run to run.
    const alone = planned.length === 1 && !shownWhole;
    const identity = label
      ? { labels: [...place.labels, label] }
      : { neighbours: place.neighbours + (alone ? '' : unchangedIn(from.value, to.value)) };
    compare(from.value, to.value, { ...at(to.index), ...identity }, found);
  }
  for (const { value, index } of [...removed, ...apart.map(([from]) => from)])
    found.push({ ...differenceAt(at(index), value, null, 'removed'), oldList: old });
  for (const { value, index } of [...added, ...apart.map(([, to]) => to)])
    found.push({ ...differenceAt(at(index), null, value, 'added'), oldList: old });
}

const isWord = (value: Value): boolean =>
  is(value, 'number') || (typeof value === 'string' && !value.includes('\n') && documentIn(value) === undefined);

const itemsOf = (value: Value): List['items'] => (is(value, 'list') ? value.items : []);

function unchangedIn(before: Value, after: Value): string {
  if (!is(before, 'mapping') || !is(after, 'mapping')) return '';
  const stays = ([key, value]: [string, Value]): boolean =>
    canonical(value) === canonical(before.entries.get(key) ?? null);
  return canonical(mapping([...after.entries].filter(stays)));
}
