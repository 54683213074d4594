import { type Sighting, type Streak, sameElement, unbrokenRun } from './streak.js';

// Between two plans that want different values of one attribute, the first value may have taken hold, or plainly not.
// Often the plans show neither, so neither function is the other's opposite.

const partsIn = ({ parts = [], substitutes = [] }: Sighting): string[] => [...parts, ...substitutes];

/** All that the earlier plan wanted to change is still as it was: `v1 -> v2`, and then `v1 -> v3`. */
export function nothingTookHold(earlier: Sighting, later: Sighting): boolean {
  // Without `parts`, each new member of a list would seem to replace the same nothing.
  if (!earlier.parts || !later.parts || earlier.planned === undefined || later.planned === undefined) return false;
  if (earlier.parts.length > 0) return earlier.parts.every((part) => partsIn(later).includes(part));
  return earlier.old !== undefined && earlier.old === later.old && sameElement(earlier, later);
}

/** The plans show that an earlier value has stayed: `v1 -> v2`, and then `v2 -> v3`. */
export function tookHold(previous: Sighting, last: Sighting, streak: Streak): boolean {
  if ([previous.action, last.action].sort().join() === 'create,delete') return true;
  const oldChanged = previous.old !== undefined && last.old !== undefined && previous.old !== last.old;
  if (previous.planned === undefined) return oldChanged && (last.planned !== undefined || last.origin === 'work');
  if (previous.planned === last.old) return true;
  // Plans may run ahead of their applies.
  if (
    oldChanged &&
    unbrokenRun(streak)
      .slice(0, -1)
      .some(({ planned }) => planned === last.old)
  )
    return true;
  return partsTookHold(previous, last, streak.stuck?.kind === 'repeating');
}

/** In a list or a document. A diff that only waited for its apply has had it as soon as any part of it is done. */
function partsTookHold(previous: Sighting, last: Sighting, onlyWaited: boolean): boolean {
  if (!previous.parts?.length || !last.parts?.length) return false;
  const isDone = (part: string): boolean => !partsIn(last).includes(part);
  const wasApplied = previous.apply !== undefined && previous.apply.error === undefined;
  if (onlyWaited && wasApplied) return previous.parts.some(isDone);
  // A list that wanted only `a` and now wants only `b` may have had neither.
  const mayHaveMovedOn = !wasApplied && previous.old === last.old;
  return !mayHaveMovedOn && partsIn(previous).every(isDone);
}
