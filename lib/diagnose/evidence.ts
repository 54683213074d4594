import type { Grounds } from './grounds.js';
import type { ProvingBasis } from './model.js';

/** How sure it is that two values mean the same. */
export type Evidence =
  /** Noise. */
  | { readonly certainty: 'proved'; readonly basis: Exclude<ProvingBasis, 'history'>; readonly grounds: Grounds }
  /** The cause is named, and becomes noise once the diff has survived its apply. */
  | { readonly certainty: 'likely' }
  /** The cause is named, and stays likely: only a fact could make it noise. An order and a `false` are such. */
  | { readonly certainty: 'unprovable' }
  /** A real change until the diff has survived its apply, and noise from then on. */
  | { readonly certainty: 'possible' }
  /**
   * A real change until the diff has survived its apply, and likely from then on. The difference is apt to have an
   * effect, so an apply that did not take hold explains its return as well as a respelling does.
   */
  | { readonly certainty: 'doubtful' }
  /** The values look alike, and the difference has an effect: it is never noise. */
  | { readonly certainty: 'significant' };

export const LIKELY = { certainty: 'likely' } as const satisfies Evidence;
export const UNPROVABLE = { certainty: 'unprovable' } as const satisfies Evidence;
export const POSSIBLE = { certainty: 'possible' } as const satisfies Evidence;
export const DOUBTFUL = { certainty: 'doubtful' } as const satisfies Evidence;
export const SIGNIFICANT = { certainty: 'significant' } as const satisfies Evidence;

export const provedBy = (basis: Exclude<ProvingBasis, 'history'>, grounds: Grounds): Evidence => ({
  certainty: 'proved',
  basis,
  grounds,
});

const SUREST_FIRST: readonly Evidence['certainty'][] = [
  'proved',
  'likely',
  'unprovable',
  'possible',
  'doubtful',
  'significant',
];
const doubtIn = ({ certainty }: Evidence): number => SUREST_FIRST.indexOf(certainty);

/** A claim that rests on several things is as sure as the least sure of them; the first, among equals. */
export const weakest = (first: Evidence, others: readonly (Evidence | undefined)[]): Evidence =>
  others.reduce<Evidence>((least, one) => (one ? weaker(least, one) : least), first);

function weaker(one: Evidence, other: Evidence): Evidence {
  const both = [one.certainty, other.certainty];
  // The one is a real change before an apply, and the other is no noise after it.
  if (both.includes('possible') && both.includes('unprovable')) return DOUBTFUL;
  return doubtIn(other) > doubtIn(one) ? other : one;
}

/** The surest of the likenesses that were found; the first, among equals. */
export function surest<Found extends { readonly evidence: Evidence }>(
  found: readonly (Found | undefined)[],
): Found | undefined {
  return SUREST_FIRST.map((certainty) => found.find((one) => one?.evidence.certainty === certainty)).find(Boolean);
}
