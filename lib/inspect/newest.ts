import type { CodeEvidence } from '../diagnose/reason.js';
import { factsAt, siteAt } from '../knowledge/lookup.js';
import { differencesInside } from '../plan/diff/differences.js';
import { isZero, unmarked } from '../plan/value.js';
import { nameOf } from '../source/module.js';
import { routesTo, select, type Traced } from '../source/traced.js';
import type { TracedAttribute } from './traced-attribute.js';

const isSet = ({ missing, value }: Traced): boolean => !missing && (value === undefined || !isZero(value));

/** For a diff that came back: the value is read from a data source that moves on, such as the newest image of a family. */
export function newestEvidence(traced: TracedAttribute): CodeEvidence | undefined {
  const { difference, origin, instance } = traced;
  const edits = (differencesInside(difference) ?? [{ ...difference, path: [] }]).filter(
    ({ before, after }) => !isZero(unmarked(before)) || !isZero(unmarked(after)),
  );
  const [[fact] = [], ...others] = edits.map(({ path }) =>
    factsAt('newest', siteAt(traced, [...difference.path, ...path])),
  );
  if (!fact || origin.rest.length > 0 || !others.every((facts) => facts.includes(fact))) return undefined;
  if (fact.follow && isSet(select(instance.body(), fact.follow))) return undefined;

  const movesOn = ({ reference }: Traced): boolean =>
    reference?.instance.block.type === 'data' &&
    fact.from.some(
      ({ type, with: argument }) =>
        reference.instance.block.labels[0] === type &&
        (!argument || isSet(select(reference.instance.body(), argument))),
    );
  const source = routesTo(origin.traced, movesOn)[0]?.at(-1)?.reference?.instance;
  return source && { kind: 'newest-from', source: nameOf(source.block), follow: fact.follow };
}
