import { nodeOf } from '../diagnose/cascade/node.js';
import type { Attribute, Cause, Diagnosis } from '../diagnose/model.js';
import type { KnownType } from '../knowledge/lookup.js';
import { factsAt } from '../knowledge/lookup.js';
import { schemaAt } from '../knowledge/schema.js';
import type { Mask } from '../mask/masker.js';
import type { Difference } from '../plan/diff/differences.js';
import type { ResourceChange } from '../plan/model.js';
import { namesOf, type Path } from '../plan/path.js';
import { contains, isBlank, isZero, scalarText, unmarked } from '../plan/value.js';
import { type Origin, originOf, volatileRoutes } from '../source/origin.js';
import { differencesByPath } from '../source/places.js';
import type { Instance } from '../source/scope.js';
import { compare } from '../source/traced.js';

/** A changed resource, and its block in the code. */
export interface Subject extends KnownType {
  readonly change: ResourceChange;
  readonly diagnosis: Diagnosis;
  readonly instance: Instance;
  readonly mask: Mask;
}

/** One changed attribute, and how far the code leads towards it. */
export interface Symptom extends Subject {
  readonly attribute: Attribute;
  readonly cause: Cause;
  readonly difference: Difference;
  /** The difference's path; for an element that the plan removes, and that is therefore not in the code, its list's. */
  readonly path: Path;
  readonly origin: Origin;
  /** It is known to have come back after an apply. */
  readonly survived: boolean;
}

const RESPELLINGS: readonly Cause[] = ['identifier-form', 'equivalent-document', 'value-format', 'reordered'];

/** What drives a change, and what would drive it next: a respelled value, or one that is new in every run. */
export function symptomsOf(subject: Subject, survived: (attribute: Attribute) => boolean): Symptom[] {
  const { change, diagnosis, instance } = subject;
  const node = nodeOf(change, subject.knowledge);
  const differences = differencesByPath(node.differences);
  return diagnosis.attributes.flatMap((attribute): Symptom[] => {
    const difference = differences.get(attribute.path)?.shift();
    if (!difference || node.drivers.mirrors.has(difference)) return [];
    if (isOnlyRedrawn(subject, difference, node.differences)) return [];
    const path = difference.shape === 'removed' ? difference.path.slice(0, -1) : difference.path;
    const origin = originOf(instance, path, change.after);
    const symptom = {
      ...subject,
      attribute,
      cause: attribute.cause,
      difference,
      path,
      origin,
      survived: survived(attribute),
    };
    if (origin.instance !== instance && difference.after === null && !isBlank(difference.before)) {
      // One unknown default tag makes all of them seem to leave the resource.
      const allTags = ['tags_all'];
      return [
        { ...symptom, cause: 'upstream-change', path: allTags, origin: originOf(instance, allTags, change.after) },
      ];
    }
    const isSet = !isZero(unmarked(difference.before)) && !isZero(unmarked(difference.after));
    const isRespelled = isSet && RESPELLINGS.includes(attribute.cause);
    const matters = attribute.drives || isRespelled || (!origin.isUnset && volatileRoutes(origin.traced).length > 0);
    return matters ? [symptom] : [];
  });
}

/** A set that gains or loses an element is planned anew, with `tcp` for `6`, though the provider takes them for one. */
function isOnlyRedrawn({ knowledge, type }: KnownType, difference: Difference, all: readonly Difference[]): boolean {
  const names = namesOf(difference.path);
  const texts = [difference.before, difference.after].map((value) => scalarText(value) ?? '');
  const areSynonyms = factsAt('synonyms', { knowledge, type, names }).some(({ groups }) =>
    groups.some((group) => texts.every((text) => group.includes(text))),
  );
  return (
    areSynonyms &&
    schemaAt({ knowledge, type, names: names.slice(0, 1) })?.type === 'set' &&
    all.some(({ shape, path }) => (shape === 'added' || shape === 'removed') && path[0] === names[0])
  );
}

/** The code gives another value than the plan has: it has changed since, or a variable was set in some other way. */
export function differsFromCode({ origin: { traced, rest, isUnset }, difference: { shape, after } }: Symptom): boolean {
  if (traced.isOverruled) return true;
  if (shape !== 'value' || contains(after, 'unknown')) return false;
  // A provider may plan a default for an argument that is left out, but not inside a block that is.
  if (rest.length > 0) return isUnset && typeof rest[1] === 'number' && !isZero(unmarked(after));
  return after === null ? !isZero(traced.value ?? null) : compare(traced, after).different > 0;
}

/** Whether the diff is more than someone's edit that has yet to be applied. */
export const isProved = ({ survived, attribute }: Symptom): boolean => survived || attribute.noise;
