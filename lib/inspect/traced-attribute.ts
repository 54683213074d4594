import type { JudgedAttribute } from '../diagnose/attributes.js';
import type { Node } from '../diagnose/cascade/node.js';
import type { Cause } from '../diagnose/model.js';
import type { KnownType } from '../knowledge/lookup.js';
import { factsAt } from '../knowledge/lookup.js';
import { schemaAt } from '../knowledge/schema.js';
import type { Difference } from '../plan/diff/differences.js';
import type { ResourceChange } from '../plan/model.js';
import type { Path } from '../plan/path.js';
import { namesOf } from '../plan/path.js';
import { contains, isBlank, isZero, scalarText, unmarked } from '../plan/value.js';
import type { Origin } from '../source/origin.js';
import { originOf, volatileRoutes } from '../source/origin.js';
import type { Instance } from '../source/scope.js';
import { compare } from '../source/traced.js';

/** A changed resource, and its block in the code. */
export interface TracedChange extends KnownType {
  readonly change: ResourceChange;
  readonly instance: Instance;
}

/** One changed attribute, and how far the code leads towards it. */
export interface TracedAttribute extends TracedChange, JudgedAttribute {
  readonly path: Path;
  readonly origin: Origin;
  /** It only seems to go, because one of the provider's `default_tags` is unknown. `origin` is that of all of them. */
  readonly isDefaultTag?: boolean;
}

/** An element that the plan removes is not in the code, so its list stands for it. */
export const pathInCode = ({ shape, path }: Difference): Path => (shape === 'removed' ? path.slice(0, -1) : path);

const RESPELLINGS: readonly Cause[] = ['identifier-form', 'equivalent-document', 'value-format', 'reordered'];

/** For what drives a change, and what would drive it next: a respelled value, or one that is new in every run. */
export function traceAttribute(
  subject: TracedChange,
  node: Node,
  judged: JudgedAttribute,
): TracedAttribute | undefined {
  const { change, instance } = subject;
  const { difference, drives, verdict } = judged;
  if (node.drivers.mirrors.has(difference) || isOnlyRedrawn(subject, difference, node.differences)) return undefined;
  const path = pathInCode(difference);
  const origin = originOf(instance, path, change.after);
  if (origin.instance !== instance && difference.after === null && !isBlank(difference.before)) {
    const allTags = ['tags_all'];
    return {
      ...subject,
      ...judged,
      path: allTags,
      origin: originOf(instance, allTags, change.after),
      isDefaultTag: true,
    };
  }
  const isSet = !isZero(unmarked(difference.before)) && !isZero(unmarked(difference.after));
  const isRespelled = isSet && RESPELLINGS.includes(verdict.cause);
  const matters = drives || isRespelled || (!origin.isUnset && volatileRoutes(origin.traced).length > 0);
  return matters ? { ...subject, ...judged, path, origin } : undefined;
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
export function differsFromCode({
  origin: { traced, rest, isUnset },
  difference: { shape, after },
}: TracedAttribute): boolean {
  if (traced.isOverruled) return true;
  if (shape !== 'value' || contains(after, 'unknown')) return false;
  // A provider may plan a default for an argument that is left out, but not inside a block that is.
  if (rest.length > 0) return isUnset && typeof rest[1] === 'number' && !isZero(unmarked(after));
  return after === null ? !isZero(traced.value ?? null) : compare(traced, after).different > 0;
}

/** A value that could not be read exactly, or that this code does not give, proves nothing of the code. */
export const isFollowedInCode = (traced: TracedAttribute): boolean =>
  traced.instance.block.type !== 'module' && !traced.change.approximate && !differsFromCode(traced);
