import type { Remedy } from '../diagnose/remedy.js';
import { grantsNothing } from '../knowledge/access.js';
import type { KnownType } from '../knowledge/lookup.js';
import { siteAt } from '../knowledge/lookup.js';
import { schemaAt } from '../knowledge/schema.js';
import { differencesInside } from '../plan/diff/differences.js';
import type { Path } from '../plan/path.js';
import { scalarText, unmarked } from '../plan/value.js';
import type { PlannedCode } from './planned-code.js';
import { resourceWithArn } from './references.js';
import type { TracedAttribute } from './traced-attribute.js';

/**
 * Only one value or one key is left to a controller or a scanner. Rules, members, policies and switches never are,
 * since that is how access is opened.
 */
export function remedyForWriter(traced: TracedAttribute, code: PlannedCode): Remedy['kind'] {
  const { verdict, difference, instance, origin, survived } = traced;
  const { path, shape } = difference;
  const own = verdict.remedy.kind;
  // Two resources of one configuration need one owner, not a blind eye.
  const isOpen = (own === 'find-writer' || own === 'text') && !verdict.rivalAddress;
  if (!survived || !isOpen || origin.instance !== instance) return own;

  const written = unmarked(difference.before);
  const isOneValue = shape === 'value' && scalarText(written) !== undefined && typeof path.at(-1) === 'string';
  const isReachable = ignorablePart(traced, path).length === path.length && path[0] !== 'tags_all';
  if (!isOneValue || typeof written === 'boolean' || differencesInside(difference) || !isReachable) return own;
  const site = siteAt(traced, path);
  const isHarmless =
    grantsNothing(site, written) && (difference.after === null || grantsNothing(site, difference.after));
  // The code says nothing of this argument, so nothing speaks against the value that it has.
  const isUnset = verdict.cause === 'external-change' && origin.isUnset && origin.traced.block;
  if (!isUnset) return isHarmless ? 'ignore' : own;
  // A boundary that the code declares is the user's own. One from elsewhere may be anyone's.
  return grantsNothing(site, written) || resourceWithArn(written, instance, code) ? 'adopt' : own;
}

/** `ignore_changes` cannot reach into a set, so the path stops at an index that is not known to be a list's. */
export function ignorablePart(known: KnownType, path: Path): Path {
  const end = path.findIndex(
    (step, at) => typeof step === 'number' && schemaAt(siteAt(known, path.slice(0, at)))?.type !== 'list',
  );
  return end < 0 ? path : path.slice(0, end);
}
