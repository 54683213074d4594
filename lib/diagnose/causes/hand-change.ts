import { leafOf, looksComputed } from '../../knowledge/conventions.js';
import { factsAt, isLocal, type KnownType } from '../../knowledge/lookup.js';
import { holdsARelease } from '../../knowledge/machine-made.js';
import { schemaAt, schemasAlong } from '../../knowledge/schema.js';
import { isInUsersMap } from '../../knowledge/sites.js';
import { parseAddress } from '../../plan/address.js';
import { differencesInside } from '../../plan/diff/differences.js';
import type { Format } from '../../plan/model.js';
import { namesOf } from '../../plan/path.js';
import { contains, entryOf, is, isBlank, isZero, stringsIn, unmarked, type Value } from '../../plan/value.js';
import { exposes, type HandChange } from '../by-hand.js';
import { effectAt } from '../hand-effect.js';
import { isReadOnly } from '../quotes.js';
import type { Observation } from '../rule.js';
import type { Verdict } from '../verdict.js';
import { isStamp } from './external-change.js';

/** For an attribute that the refresh found changed, and that has no better cause. `survivor` is how it could come back. */
export function changedByHand(seen: Observation, survivor: Verdict | undefined): HandChange | undefined {
  // A provider that has learned a new attribute reads `false` or `0` where the state had nothing.
  const isNewlyRead = seen.drift?.shape === 'value' && isBlank(seen.drift.before) && isZero(unmarked(seen.drift.after));
  if (isNewlyRead || (seen.isOfRefreshOnly && wouldBeLeftAlone(seen))) return undefined;
  const found = signsOf(seen);
  const isSecret = [seen.difference.before, seen.difference.after].some((side) => contains(side, 'sensitive'));
  const signs = found && { ...found, isSecret: isSecret || undefined };
  if (!signs || exposes(signs.effect)) return signs;
  // This very attribute is reported to be rewritten by its service.
  return survivor?.grounds === 'reported' ? { ...signs, needs: 'clean-plan' } : signs;
}

/** Text hides the refresh, so any edit that no release and no machine would make may be the undoing of one. */
export function mayBeChangedByHand(seen: Observation): HandChange | undefined {
  const { format, difference, names } = seen;
  if (format !== 'text' || contains(difference.after, 'unknown') || contains(difference.after, 'withheld'))
    return undefined;
  const hasRelease = (differencesInside(difference) ?? [{ ...difference, path: [] }]).some(
    ({ path, labels, before, after }) =>
      [before, after].some((side) => isRelease(side, [...names, ...namesOf(path), ...labels.slice(-1)])),
  );
  const signs = hasRelease ? undefined : signsOf(seen);
  return signs && { ...signs, needs: 'same-code' };
}

function isRelease(value: Value, names: readonly string[]): boolean {
  const texts = is(value, 'number') ? [value.digits] : stringsIn(value);
  return texts.some((text) => holdsARelease(text, names));
}

/** For a resource that the plan creates. A fresh runner lacks every local file, and a `time_rotating` deletes itself. */
export function deletedByHand(known: KnownType, isGone: boolean, format: Format): HandChange | undefined {
  if (isLocal(known) || (!isGone && format !== 'text')) return undefined;
  return { needs: isGone ? undefined : 'same-code', effect: { did: 'deleted' } };
}

function signsOf(seen: Observation): HandChange | undefined {
  if (isReadOnly(seen) || isLocal(seen) || parseAddress(seen.change.address).data) return undefined;
  const effect = effectAt(seen);
  // A controller scales and stamps, but does not open access. Where the other writer is a resource, none was found.
  const hasController = isStamp(seen) || factsAt('owner', seen).some(({ rivalTypes }) => !rivalTypes);
  if (hasController && !exposes(effect)) return undefined;

  const { before: live, after: planned, difference } = seen;
  const isMember = difference.shape === 'removed' && !schemaAt(seen)?.single;
  if (effect?.did === 'opened' || effect?.did === 'granted') return { effect };
  const inside = differencesInside(difference);
  const isFilledIn = inside ? inside.every((one) => one.after === null && one.shape === 'value') : planned === null;
  if (isFilledIn && !effect && !isMember && !isInUsersMap(seen)) return { needs: 'clean-plan' };
  const hasEmptySide = (inside ?? [{ before: live, after: planned }]).every(
    (one) => isZero(one.before) || isZero(one.after),
  );
  return { effect, needs: hasEmptySide ? 'no-apply' : undefined };
}

/** A refresh-only plan does not say what an ordinary one would do. That keeps whatever the code leaves to the provider. */
function wouldBeLeftAlone(seen: Observation): boolean {
  const { configured, names, resourceDrift } = seen;
  const [top] = schemasAlong(seen);
  const name = names[0] ?? '';
  if (!top && looksComputed(seen)) return true;
  if (!configured || configured.arguments.has(name) || top?.block || top?.computed === false) return false;
  if (!top) return !isInUsersMap(seen) && leafOf(seen) === name;
  // A plan's configuration leaves out `dynamic` blocks, so rules that were there before may well be in the code.
  const saved = entryOf(resourceDrift?.before ?? null, name);
  return !(is(saved, 'list') && is(saved.items[0] ?? null, 'mapping') && exposes(effectAt(seen)));
}
