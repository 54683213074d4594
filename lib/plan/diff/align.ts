import { groupBy } from '../../util/group-by.js';
import { entryOf, is, scalarText, type Value } from '../value.js';
import { canonical, exact } from './canonical.js';

export interface Element {
  readonly value: Value;
  readonly index: number;
}

export type AlignedPair = readonly [before: Element, after: Element];

export interface Alignment {
  readonly edited: readonly AlignedPair[];
  readonly removed: readonly Element[];
  readonly added: readonly Element[];
  /** The elements that stay are in another order. */
  readonly moved: boolean;
}

/** Pairing by similarity compares every old element with every new one, so it is done only for short lists. */
const MOST_COMPARISONS = 2500;

/** What an element is called. Text shows `name` and `id` even where they do not change. */
export const labelOf = (value: Value): string | undefined =>
  scalarText(entryOf(value, 'name')) || scalarText(entryOf(value, 'id')) || undefined;

/** Ways to recognise an element on the other side, the surest first. */
const IDENTITIES: readonly ((value: Value) => string | undefined)[] = [
  (value) => (is(value, 'mapping') ? value.twin?.toString() : undefined),
  canonical,
  labelOf,
  (value) => scalarText(entryOf(value, 'key')),
  (value) => (typeof value === 'string' ? lastPartOf(value) : undefined),
];

/** The same for `arn:aws:iam::1:role/App` and `app`, and for `Example.com.` and `example.com`. */
function lastPartOf(identifier: string): string | undefined {
  // Bounded: by the last 200 characters.
  const end = identifier.slice(-200).replace(/[./]+$/, '');
  return end.toLowerCase().split(/[:/]/).at(-1);
}

export function elementsOf(items: readonly Value[]): Element[] {
  let next = 0;
  return items.map((value) => {
    const index = next;
    next += is(value, 'withheld') ? value.count : 1;
    return { value, index };
  });
}

/** Finds what became of each element. A plan does not say whether it is a list or a set, so position counts last. */
export function align(before: readonly Value[], after: readonly Value[]): Alignment {
  let removed = elementsOf(before);
  let added = elementsOf(after);
  const pairs: AlignedPair[] = [];
  const take = (found: AlignedPair[]): void => {
    const taken = new Set(found.flat());
    for (const pair of found) pairs.push(pair);
    removed = removed.filter((element) => !taken.has(element));
    added = added.filter((element) => !taken.has(element));
  };

  take(pairBy(removed, added, exact));
  const unchanged = pairs.length;
  for (const identity of IDENTITIES) if (removed.length > 0 && added.length > 0) take(pairBy(removed, added, identity));
  if (removed.length * added.length <= MOST_COMPARISONS) take(pairBySimilarity(removed, added));
  if (removed.length === added.length) take(removed.map((element, at) => [element, added[at] as Element]));

  return { edited: pairs.slice(unchanged).sort(byNewIndex), removed, added, moved: isOutOfOrder(pairs) };
}

const byNewIndex = (one: AlignedPair, other: AlignedPair): number => one[1].index - other[1].index;

export function isOutOfOrder(pairs: readonly AlignedPair[]): boolean {
  const oldIndexes = pairs.toSorted(byNewIndex).map(([{ index }]) => index);
  return oldIndexes.some((index, at) => index < (oldIndexes[at - 1] ?? 0));
}

/** Pairs the elements that have the same identity, in the order in which they come. */
export function pairBy(
  before: readonly Element[],
  after: readonly Element[],
  identity: (value: Value) => string | undefined,
): AlignedPair[] {
  const waiting: Map<string | undefined, Element[]> = groupBy(
    before.toReversed(),
    ({ value }) => identity(value) ?? [],
  );
  return after.flatMap((element): AlignedPair[] => {
    const match = waiting.get(identity(element.value))?.pop();
    return match ? [[match, element]] : [];
  });
}

function pairBySimilarity(before: readonly Element[], after: readonly Element[]): AlignedPair[] {
  const traitsOf = ({ value }: Element): Set<string> => {
    const entries = is(value, 'mapping') ? [...value.entries] : [];
    return new Set(
      entries.map(([key, entry]) => `${key}=${canonical(entry).toLowerCase()}`).filter((t) => !t.endsWith('=')),
    );
  };
  const newTraits = after.map(traitsOf);
  const candidates = before.flatMap((old) => {
    const traits = [...traitsOf(old)];
    return after.map((element, at) => {
      const others = newTraits[at] as Set<string>;
      const share = traits.filter((trait) => others.has(trait)).length / Math.max(traits.length, others.size, 1);
      return { pair: [old, element] as AlignedPair, share };
    });
  });
  const taken = new Set<Element>();
  return candidates
    .filter(({ share }) => share >= 0.5)
    .sort((one, other) => other.share - one.share)
    .filter(({ pair }) => !pair.some((element) => taken.has(element)) && taken.add(pair[0]).add(pair[1]))
    .map(({ pair }) => pair);
}
