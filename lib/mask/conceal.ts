import type { Difference } from '../plan/diff/differences.js';
import { documentIn } from '../plan/json/lossless.js';
import type { ResourceChange } from '../plan/model.js';
import { entryOf, is, type Value } from '../plan/value.js';
import type { Mask } from './mask.js';
import { MASK } from './patterns.js';
import {
  isSecretPlace,
  type Place,
  placeAt,
  placeOfContent,
  placeOfDifference,
  placeOfEntry,
  placeOfItem,
} from './place.js';

const CONCEALED: Value = { kind: 'sensitive', value: null };

/** The very same value, if there is no secret in it. */
function concealed(value: Value, place: Place, mask: Mask): Value {
  if (is(value, 'sensitive')) return CONCEALED;
  if (typeof value === 'string' && mask.hides(value, place)) return CONCEALED;
  if (is(value, 'number')) return isSecretPlace(place) && mask.number(value.digits, place) === MASK ? CONCEALED : value;
  const content = is(value, 'decoded') ? value.value : documentIn(value);
  if (content !== undefined) {
    const rest = concealed(content, placeOfContent(place), mask);
    return rest === content ? value : { kind: 'decoded', value: rest };
  }
  // The rest of a script still counts, so that an edit beside its password shows.
  if (typeof value === 'string') return mask.withoutSecrets(value);
  if (is(value, 'list')) {
    const items = value.items.map((item) => concealed(item, placeOfItem(place), mask));
    return items.every((item, at) => item === value.items[at]) ? value : { ...value, items };
  }
  if (!is(value, 'mapping')) return value;
  const entries = [...value.entries].map(
    ([key, entry]) => [key, concealed(entry, placeOfEntry(value, key, place), mask)] as const,
  );
  return entries.every(([key, entry]) => entry === value.entries.get(key))
    ? value
    : { ...value, entries: new Map(entries) };
}

/** For a surer reason than that nothing vouches for it: a mark, a copy of one, a name or a known syntax. */
export const holdsSecret = (value: Value, place: Place, mask: Mask): boolean => concealed(value, place, mask) !== value;

/**
 * Takes the secrets out of the differences of one resource, for hashes that others may compare their own plans with.
 * Whoever can do that could otherwise try passwords until one is called known.
 */
export const concealerFor =
  (maskOf: (change: ResourceChange) => Mask) =>
  (change: ResourceChange): ((difference: Difference) => Difference) => {
    const mask = maskOf(change);
    const byArgument = new Map<string, boolean>();
    const isBesideSecret = ({ path }: Difference): boolean => {
      const name = String(path[0]);
      const [value, place] = [entryOf(change.after, name), placeAt(mask.top, [name])];
      if (!byArgument.has(name)) byArgument.set(name, holdsSecret(value, place, mask));
      return byArgument.get(name) ?? true;
    };
    return (difference) => {
      const place = placeOfDifference(mask.top, difference);
      const [before, after] = [concealed(difference.before, place, mask), concealed(difference.after, place, mask)];
      // An element with no name is known by what stays unchanged in it, which may be its password.
      const neighbours = difference.neighbours !== '' && isBesideSecret(difference) ? '' : difference.neighbours;
      const isSame = before === difference.before && after === difference.after && neighbours === difference.neighbours;
      return isSame ? difference : { ...difference, before, after, neighbours };
    };
  };
