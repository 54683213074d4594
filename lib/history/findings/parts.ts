import type { StuckAttribute } from './finding.js';
import { appliedBy, type Sighting, type Streak, sameDiff, unbrokenRun } from './streak.js';

// A part is the unit of news, of a snooze and of an ignore rule: a stuck attribute, named by its fingerprint's key, or
// an element of one, named `key/element`. In a list of parts, `key/*` stands for every element of that attribute.

export const attributeOf = (part: string): string => part.split('/')[0] as string;
export const anyElementOf = (part: string): string => `${attributeOf(part)}/*`;

export const partsIn = (stuck: readonly StuckAttribute[]): string[] => [
  ...new Set(stuck.flatMap(({ parts }) => parts)),
];

/** The attributes with a part that is proved stuck, and is not among these. */
export function stuckBeyond(covered: readonly string[], stuck: readonly StuckAttribute[]): StuckAttribute[] {
  const known = new Set(covered);
  const isKnown = (part: string): boolean => known.has(part) || known.has(anyElementOf(part));
  return stuck.filter(({ parts, unproved }) => parts.some((part) => !isKnown(part) && !unproved?.includes(part)));
}

export interface ProofRules {
  /** When the plan was made; infinite where that is not known. */
  readonly time: number;
  readonly repeatAfter: number;
}

/**
 * The parts of a stuck attribute's last diff. A member that is added to a list beside a stuck one is ordinary work,
 * until it comes back too.
 * @param elements undefined where the action itself is the change
 */
export function partsOf(
  streak: Streak,
  elements: readonly string[] | undefined,
  { time, repeatAfter }: ProofRules,
): Pick<StuckAttribute, 'parts' | 'unproved'> {
  const { key, sightings, stuck } = streak;
  const partOf = (element: string): string => `${key}/${element.split(':')[0]}`;
  const parts = [key, ...(elements ?? []).map(partOf)];
  const applied = sightings.slice(0, -1).filter((sighting) => appliedBy(sighting, time));
  const inARow = unbrokenRun(streak).slice(-repeatAfter);
  // While applies fail on a resource all its diffs are `failing`, even the edit that is meant to put that right.
  const isUntried = applied.length === 0 && inARow.length < repeatAfter;
  if (stuck?.kind === 'failing' && (!elements || isUntried)) return { parts, unproved: parts };

  const hasComeBack = (element: string): boolean => {
    const shows = (sighting: Sighting): boolean =>
      sighting.elements?.includes(element) || sameDiff(sighting, sightings.at(-1) as Sighting);
    return applied.some(shows) || (inARow.length === repeatAfter && inARow.every(shows));
  };
  const unproved = elements?.filter((element) => !hasComeBack(element)).map(partOf);
  return unproved?.length ? { parts, unproved } : { parts };
}

/**
 * Of the edits of one list, those that have come back. The others are not blamed, rated or recorded as told. One that
 * looks machine-made stays, behind them, since it may be new in every plan.
 */
export function withoutWork({ sightings }: Streak, edits: readonly StuckAttribute[]): StuckAttribute[] {
  const isFresh = ({ kind, parts, unproved = [] }: StuckAttribute): boolean =>
    (kind === 'perpetual' || kind === 'repeating') && unproved.length > 0 && unproved.length === parts.length - 1;
  const lasting = edits.filter((edit) => !isFresh(edit));
  const isWork = lasting.length > 0 && sightings.at(-1)?.origin === 'work';
  return isWork ? lasting : [...lasting, ...edits.filter(isFresh)];
}
