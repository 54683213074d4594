import type { Difference } from '../plan/diff/differences.js';
import { differencesInside } from '../plan/diff/differences.js';
import { documentIn } from '../plan/json/lossless.js';
import { formatPath, type Path } from '../plan/path.js';
import { is, isBlank, type Value } from '../plan/value.js';
import { shorten, shortened } from '../util/shorten.js';
import { asMasked } from './brand.js';
import type { Mask } from './mask.js';
import type { ShownChange, ShownDiff } from './masked.js';
import { type Place, placeOfContent, placeOfDifference, placeOfEntry, placeOfItem } from './place.js';
import { literal, MOST_CHARACTERS, quote, type Room, show, showAt, textIn } from './show.js';

/** No comment has room for more, and these bounds keep a value of megabytes quick. */
const FULL: Room = { parts: 2000, characters: 4000 };

/** As `show`, for a reviewer: with every part of a document, and with a long new value taken apart and not cut. */
export function showInFull(difference: Difference, mask: Mask): ShownDiff {
  const shown = show(difference, mask, FULL);
  const place = placeOfDifference(mask.top, difference);
  const inner = shown.inside && differencesInside(difference);
  const parts = inner
    ? inner.slice(0, FULL.parts).flatMap((part) => partsOf(part, placeOfContent(place), mask))
    : (shown.inside ?? takenApart(difference, place, mask));
  if (parts.length === 0) return shown;
  const { shown: inside, more } = shortened(parts, FULL.parts);
  return { ...shown, inside, moreInside: more + (shown.moreInside ?? 0) || undefined };
}

/** One change inside a document, which may be to a script or a long new statement. */
function partsOf(part: Difference, top: Place, mask: Mask): ShownChange[] {
  const { inside, moreInside: _, ...shown } = showAt(top, part, mask, FULL);
  const lines = Array.isArray(inside) ? inside : undefined;
  const parts = lines ?? takenApart(part, placeOfDifference(top, part), mask);
  const joint = (path: string): string => (path.startsWith('line ') ? ', ' : path.startsWith('[') ? '' : '.');
  return parts.length > 0
    ? parts.map((one) => ({ ...one, path: asMasked(shown.path + joint(one.path) + one.path) }))
    : [shown];
}

/** None unless the value is added or removed as a whole, and is too long for one line. */
function takenApart({ before, after }: Difference, place: Place, mask: Mask): ShownChange[] {
  if (!isBlank(before) && !isBlank(after)) return [];
  const isAdded = isBlank(before);
  const leaves = leavesOf(isAdded ? after : before, place, mask, []);
  const nothing = asMasked('null');
  return (leaves[0]?.path === '' ? [] : leaves).map(({ path, text }) => {
    const value = asMasked(shorten(text, FULL.characters));
    return { path: asMasked(path), before: isAdded ? nothing : value, after: isAdded ? value : nothing };
  });
}

function leavesOf(value: Value, place: Place, mask: Mask, steps: Path): { path: string; text: string }[] {
  const [path, text] = [formatPath(steps), literal(value, place, mask)];
  if (text.length <= MOST_CHARACTERS) return [{ path, text }];
  const document = documentIn(value);
  if (document !== undefined) return leavesOf(document, placeOfContent(place), mask, steps);
  if (is(value, 'list'))
    return value.items.flatMap((item, at) => leavesOf(item, placeOfItem(place), mask, [...steps, at]));
  if (is(value, 'mapping'))
    return [...value.entries].flatMap(([key, entry]) => {
      const inner = placeOfEntry(value, key, place);
      return isBlank(entry) ? [] : leavesOf(entry, inner, mask, [...steps, mask.key(key, inner)]);
    });
  const script = textIn(value, place, mask);
  if (!script || script.lines.length < 2) return [{ path, text }];
  return script.lines.flatMap((line, at) =>
    line.trim() === '' ? [] : { path: `${path && `${path}, `}line ${at + 1}`, text: quote(script.masked(at)) },
  );
}
