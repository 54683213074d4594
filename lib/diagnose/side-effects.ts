// The differences that do not drive a change. Calling the resource noise would hide a real edit among them.

import { isTag, looksComputed } from '../knowledge/conventions.js';
import { schemaAt, schemasAlong } from '../knowledge/schema.js';
import { isNeverComputed } from '../knowledge/sites.js';
import { namesOf } from '../plan/path.js';
import { isBlank, isZero, unmarked } from '../plan/value.js';
import type { JudgedAttribute } from './attributes.js';
import { type Node, turnsUnknown } from './cascade/node.js';
import { CAUSE_TRAITS } from './cause-traits.js';

/** It changes nothing; it may change something, unless it survives an apply; or it does change something. */
export type SideEffect = 'none' | 'doubtful' | 'real';

export function sideEffectOf(
  { difference, verdict, mayBeMadeAnew }: JudgedAttribute,
  { knowledge, drivers, change, selfDriven }: Node,
): SideEffect {
  if (verdict.noise || drivers.mirrors.has(difference)) return 'none';
  const [before, after] = [unmarked(difference.before), unmarked(difference.after)];
  const site = { knowledge, type: change.type, names: namesOf(difference.path) };
  const isReplaced = change.action === 'replace';

  if (verdict.cause === 'computed-unknown') {
    // An update gives a new ID, version or time as a matter of course. Any other value that it loses may be an input.
    const isSideEffect = isReplaced || isBlank(before) || looksComputed(site);
    return verdict.survivor && !mayBeMadeAnew && isSideEffect ? 'none' : 'doubtful';
  }
  if (verdict.cause === 'empty-value') {
    // A new object, or a new element of a set, starts without the empty values that a read filled in.
    const startsAnew =
      isReplaced ||
      schemasAlong(site)
        .slice(0, -1)
        .some(({ type }) => type === 'set');
    return selfDriven && after === null && startsAnew ? 'none' : 'doubtful';
  }
  if (verdict.survivor?.noise) return 'doubtful';
  if (!isReplaced || (isZero(before) && isZero(after) && after !== null)) return 'real';
  // A new object starts without what the API filled in, and with what it never returned. An edit looks the same.
  if (after === null) return schemaAt(site)?.computed || verdict.basis === 'fact' ? 'none' : 'doubtful';
  return isBlank(before) && difference.path.length === 1 ? 'doubtful' : 'real';
}

/** Beside the replacement that something else forces, someone has set, changed or taken out this value. */
export function isOwnEdit(
  { difference, verdict, ownEdit }: JudgedAttribute,
  { knowledge, drivers, change }: Node,
): boolean {
  if (ownEdit) return true;
  if (change.action !== 'replace' || drivers.mirrors.has(difference) || turnsUnknown(difference)) return false;
  if (!CAUSE_TRAITS[verdict.cause].isOrdinary) return false;
  if (difference.after !== null) return true;
  const site = { knowledge, type: change.type, names: namesOf(difference.path) };
  return !isZero(unmarked(difference.before)) && (isTag(site) || isNeverComputed(site));
}
