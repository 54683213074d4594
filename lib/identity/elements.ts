import { canonical, same } from '../plan/diff/canonical.js';
import type { Difference } from '../plan/diff/differences.js';
import type { Format } from '../plan/model.js';
import { namesOf } from '../plan/path.js';
import type { KeyedHash } from './keyed-hash.js';

/** Past this many, the whole diff stands for its elements. */
const MOST_ELEMENTS = 100;

/** Where a difference lies, in terms that the text and the JSON of a plan share. */
export const placeOf = ({ path, labels }: Pick<Difference, 'path' | 'labels'>): string =>
  JSON.stringify([namesOf(path), labels]);

/** A plan does not tell `a -> b` in a list from `- a` and `+ b`, and the next plan may be read the other way. */
const goingAndComing = (difference: Difference): Difference[] =>
  difference.oldList && difference.shape === 'value'
    ? [
        { ...difference, shape: 'removed', after: null },
        { ...difference, shape: 'added', before: null },
      ]
    : [difference];

/**
 * Names what changes inside one attribute, so that a second stuck rule can be told from the first. An element that a
 * list gains or loses is named by its value. A value that is edited is named by its place, and written `name:planned`.
 * Undefined for an attribute that is one plain value.
 *
 * @param leaves for each of the attribute's differences, the innermost ones in it
 */
export function elementsOf(
  place: string,
  leaves: readonly (readonly Difference[])[],
  planned: string,
  keyedHash: KeyedHash,
): string[][] | undefined {
  if (leaves.reduce((sum, { length }) => sum + length, 0) > MOST_ELEMENTS) return leaves.map(() => [planned]);
  const edits = new Map<string, number>();
  const nameOf = (leaf: Difference): string[] => {
    const where = placeOf(leaf);
    if (leaf.shape === 'added') return [keyedHash(`${where}+${canonical(leaf.after)}`)];
    if (leaf.shape === 'removed') return [keyedHash(`${where}-${canonical(leaf.before)}`)];
    // Text hides the positions of blocks, so edits of `rule[0].port` and `rule[3].port` are only counted.
    const nth = edits.get(where) ?? 0;
    edits.set(where, nth + 1);
    return where === place && nth === 0 ? [] : [`${keyedHash(`${where}#${nth}`)}:${keyedHash(canonical(leaf.after))}`];
  };
  const elements = leaves.map((own) => own.flatMap(goingAndComing).flatMap(nameOf));
  return elements.some(({ length }) => length > 0) ? elements : undefined;
}

/**
 * Names the elements that a list gains or loses, strictly enough to prove that one has come back while others moved on.
 * `--set`, added to a command once more, or one range added to the next unnamed rule, is another edit. Each name starts
 * with a letter for the plan's format, since text hides some of what tells those apart, and then `+` or `-`.
 *
 * A document's elements are left out: a default in one shows beside each release, and goes when nothing else changes.
 */
export function editsOf(
  differences: readonly Difference[],
  format: Format,
  keyedHash: KeyedHash,
): string[] | undefined {
  if (differences.length > MOST_ELEMENTS || !differences.every(({ oldList }) => oldList)) return undefined;
  return differences
    .flatMap(goingAndComing)
    .map(({ shape, before, after, oldList = [], neighbours, ...place }) => {
      const element = shape === 'added' ? after : before;
      const copies = oldList.filter((item) => same(item, element)).length;
      const name = keyedHash(JSON.stringify([placeOf(place), neighbours, canonical(element), copies]));
      return `${format.charAt(0)}${shape === 'added' ? '+' : '-'}${name}`;
    })
    .sort();
}
