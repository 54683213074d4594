import type { Site } from '../knowledge/lookup.js';
import { schemaAt } from '../knowledge/schema.js';
import { canonical } from '../plan/diff/canonical.js';
import type { Path } from '../plan/path.js';
import { namesOf } from '../plan/path.js';
import type { Mapping, Value } from '../plan/value.js';
import { entryOf, is, isBlank, stringsIn } from '../plan/value.js';
import { valueAt } from '../source/origin.js';
import type { TracedAttribute } from './traced-attribute.js';

/** An ID such as `sg-0a1b2c3d`, or an ARN. Two arguments hold one by no accident, as they might a name. */
const IDENTIFIER = /^(?:[a-z]+(?:-[a-z]+)?-[\da-f]{8,17}$|arn:)/;

/** The value at `path` comes back in the argument `to` beside it: a NAT gateway in `gateway_id`, say. */
export interface Misplacement {
  readonly path: Path;
  readonly to: string;
}

/** Looks at the object that the difference lies in, before and after, for a value that has changed its key. */
export function moveOf({ knowledge, change, difference }: TracedAttribute): Misplacement | undefined {
  const isElement = is(difference.after, 'mapping') || is(difference.before, 'mapping');
  const end = isElement ? difference.path.length : difference.path.findLastIndex((step) => typeof step === 'string');
  const place = difference.path.slice(0, end);
  const isInList = typeof place.at(-1) === 'number';
  const objectsOf = (side: Value): [Path, Mapping][] => {
    const found = valueAt(side, isInList ? place.slice(0, -1) : place);
    const objects: [Path, Value][] = is(found, 'list')
      ? found.items.map((item, at) => [[...place.slice(0, -1), at], item])
      : [[place, found]];
    return objects.filter((pair): pair is [Path, Mapping] => is(pair[1], 'mapping'));
  };
  for (const [path, planned] of objectsOf(change.after)) {
    for (const [, returned] of objectsOf(change.before)) {
      const [from, to] = movedKeys(planned, returned, { knowledge, type: change.type, names: namesOf(path) }) ?? [];
      const isThisOne = isElement || difference.path[end] === from || difference.path[end] === to;
      if (from && to && isThisOne) return { path: [...path, from], to };
    }
  }
  return undefined;
}

function movedKeys(
  planned: Mapping,
  returned: Mapping,
  { knowledge, type, names }: Site,
): [string, string] | undefined {
  for (const [from, value] of planned.entries) {
    const texts = stringsIn(value);
    const isLost = !stringsIn(entryOf(returned, from)).some((text) => texts.includes(text));
    if (texts.length === 0 || !texts.every((text) => IDENTIFIER.test(text)) || !isLost) continue;
    const holders = [...returned.entries].filter(([to, old]) => {
      const [now, schema] = [entryOf(planned, to), schemaAt({ knowledge, type, names: [...names, to] })];
      const isFree = isBlank(now) || is(now, 'unknown') || canonical(now) === canonical(old);
      return (
        isFree &&
        schema?.readOnly === false &&
        to !== 'id' &&
        stringsIn(old).sort().join() === texts.toSorted().join() &&
        is(old, 'list') === is(value, 'list')
      );
    });
    if (holders.length === 1 && holders[0]) return [from, holders[0][0]];
  }
  return undefined;
}
