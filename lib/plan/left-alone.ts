// Terraform lists what the refresh found even where the plan does nothing about it, as under `ignore_changes`. Such a
// resource's values are of no use, so only the places are kept, and `push` sends only those.
import { hash } from '../util/hash.js';
import { differencesOf } from './diff/differences.js';
import type { ResourceChange } from './model.js';
import { namesOf, type Path } from './path.js';
import { isBlank } from './value.js';

export const MOST_LEFT_ALONE = 1000;

/** Names an attribute of a resource, whichever element of a list it is in. The empty path is the whole object. */
export const placeKey = (address: string, path: Path): string => hash(JSON.stringify([address, namesOf(path)]), 11);

function placesOf({ address, action, before, after }: ResourceChange): string[] {
  if (action !== 'update') return [placeKey(address, [])];
  const real = differencesOf(before, after).filter((one) => !(isBlank(one.before) && isBlank(one.after)));
  return real.map(({ path }) => placeKey(address, path));
}

/** The places that the refresh found changed, and that the plan does not put back. */
export function leftAloneIn(drift: readonly ResourceChange[], changes: readonly ResourceChange[]): string[] {
  const planned = new Map(drift.length > 0 ? changes.map((change) => [change.address, change]) : []);
  const found = new Set<string>();
  for (const one of drift) {
    if (found.size >= MOST_LEFT_ALONE) break;
    const change = planned.get(one.address);
    if (change && change.action !== 'update') continue;
    const undone = new Set(change && placesOf(change));
    for (const place of placesOf(one)) if (!undone.has(place)) found.add(place);
  }
  return [...found];
}
