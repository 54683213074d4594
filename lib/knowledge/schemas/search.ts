import { memoized } from '../../util/memoize.js';
import { matchesWildcard } from '../../util/wildcard.js';
import { builtInTable, isBuiltIn, isCloudFormation } from './built-in.js';
import { decodeField, ELEMENTS, type Fields, OBJECT, squashed, type TableLookup } from './table.js';

// Searches the built-in tables by the patterns of a knowledge file, in which `*` stands for any text.

/** awscc's types come out as `awscc_` and the squashed name, which is all that its table has. */
export const typesLike = memoized((pattern): string[] => {
  if (!pattern.includes('*')) return isBuiltIn(pattern) ? [pattern] : [];
  const keys = builtInTable(pattern)?.keys() ?? [];
  if (!isCloudFormation(pattern)) return keys.filter((key) => matchesWildcard(pattern, key));
  return keys.filter((key) => matchesWildcard(squashed(pattern), key)).map((key) => key.replace('awscc', 'awscc_'));
});

/** Whether the type has such a path. No schema lists the keys of a map or of a JSON document, so any will do there. */
export function hasPath(type: string, path: string): boolean {
  const spelled = (name: string): string => (isCloudFormation(type) ? squashed(name) : name);
  const [table, pattern] = [builtInTable(type) as TableLookup, spelled(path)];
  const visited = new Set<string>();

  function isWithin(key: string, start: readonly number[]): boolean {
    if (start.length === 0 || visited.has(`${key} ${start}`)) return false;
    visited.add(`${key} ${start}`);
    return Object.entries<string>(JSON.parse(table.get(key) ?? '{}') as Fields).some(([name, field]) => {
      const reached = advance(pattern, start, name);
      if (reached.includes(pattern.length)) return true;
      const below = advance(pattern, reached, '.');
      const held = decodeField(field).type.replace(/^[LS]+/, '');
      if (held.startsWith(OBJECT)) return isWithin(held, below);
      if (held === ELEMENTS.dynamic) return below.length > 0;
      const mayHoldKeys = held !== ELEMENTS.number && held !== ELEMENTS.bool;
      // The pattern must name what holds the key, or `*.protocl` would pass as a key of any map.
      return mayHoldKeys && below.some((place) => pattern[place - 1] === '.' && pattern[place - 2] !== '*');
    });
  }
  return isWithin(spelled(type), advance(pattern, [0], ''));
}

/** The places in a pattern that can be reached from `start` by reading `text`. */
function advance(pattern: string, start: readonly number[], text: string): number[] {
  const pastStars = (places: readonly number[]): number[] => {
    const all = new Set(places);
    for (const place of all) if (pattern[place] === '*') all.add(place + 1);
    return [...all];
  };
  let places = pastStars(start);
  for (const character of text) {
    if (places.length === 0) break;
    places = pastStars(places.flatMap((at) => (pattern[at] === '*' ? at : pattern[at] === character ? at + 1 : [])));
  }
  return places;
}
