import type { TracedAttribute } from '../inspect/traced-attribute.js';
import { trailOf } from '../source/origin.js';
import { lastOwnPlace } from '../source/places.js';
import { locationOf } from '../source/syntax/lines.js';
import type { Range } from '../source/syntax/tree.js';
import { groupBy } from '../util/group-by.js';
import { editKey } from './apply.js';
import type { Checked, Fix, Safety } from './fix.js';
import type { Subject, Symptom } from './symptom.js';

/** The entry for what became of one remedy. Without a symptom, it is of the resource as a whole. */
export function fixFrom(attempt: Checked, subject: Subject | Symptom, verdict: Fix['verdict']): Fix {
  const { instance, change, diagnosis } = subject;
  const trail = attempt.trail ?? ('attribute' in subject ? trailToValue(subject) : []);
  const source = lastOwnPlace(instance, trail);
  const way = trail.slice(0, Math.max(trail.lastIndexOf(source), 0)).reverse();
  const lines = new Map([source, ...way].map((place) => [lineKey(place), place]));
  lines.delete(lineKey(source));
  const attributes = 'attribute' in subject ? [subject.attribute] : [];
  const entry = { addresses: [change.address], diagnosis, attributes, source, via: [...lines.values()] };
  if ('declined' in attempt)
    return { ...entry, verdict, safety: 'manual', edits: [], doubts: [], declined: attempt.declined };
  const { safety, edits, doubts = [], init } = attempt;
  return {
    ...entry,
    verdict: { ...verdict, remedy: { ...verdict.remedy, way: attempt.way } },
    safety,
    edits,
    doubts,
    init,
  };
}

const trailToValue = ({ instance, origin, difference }: TracedAttribute): Range[] =>
  instance.block.type === 'module' ? [] : trailOf(origin, difference.after);

const lineKey = (place: Range): string => Object.values(locationOf(place)).join(':');

const SAFEST_FIRST: readonly Safety[] = ['safe', 'review', 'manual'];

/** One entry for each patch, or for each place and cause that has none. */
export function merged(fixes: readonly Fix[]): Fix[] {
  const keyOf = ({ edits, verdict, source }: Fix): string =>
    edits.map(editKey).join() || `${verdict.cause} ${lineKey(source)}`;
  return [...groupBy(fixes, keyOf).values()]
    .map((group) => {
      const byPath = groupBy(
        group.flatMap(({ attributes }) => attributes),
        ({ path }) => path,
      );
      return {
        // A doubt about one instance is a doubt about the patch.
        ...(group.find(({ safety }) => safety !== 'safe') ?? (group[0] as Fix)),
        addresses: [...new Set(group.flatMap(({ addresses }) => addresses))],
        attributes: [...byPath.values()].flatMap((same) => same.slice(0, 1)),
      };
    })
    .sort(
      (one, other) =>
        SAFEST_FIRST.indexOf(one.safety) - SAFEST_FIRST.indexOf(other.safety) ||
        one.source.file.path.localeCompare(other.source.file.path) ||
        one.source.start - other.source.start,
    );
}
