import type { HandChange } from './by-hand.js';
import type { Grounds } from './grounds.js';
import type { Basis, Cause, ProvingBasis } from './model.js';
import { CAUSES } from './model.js';
import type { Reason } from './reason.js';
import type { Quote, Remedy } from './remedy.js';

/**
 * Why a value changes, and what ends that. It is data: `report/` words it, and `fix/` performs its remedy.
 * Only a `Code` holds values of the plan. It is a `Quote` here, and masked text in what is stored or shown.
 */
export interface Verdict<Code = Quote> {
  readonly cause: Cause;
  /** The old and the new value are proved to mean the same. */
  readonly noise: boolean;
  /** The cause fits, but nothing proves it. */
  readonly likely: boolean;
  readonly basis: Basis;
  readonly grounds?: Grounds;
  readonly reason: Reason;
  readonly remedy: Remedy<Code>;
  /** A reported behaviour of this attribute that fits, in the words of the knowledge files. */
  readonly quirk?: string;
  /** A reported bug that fits, if the provider's version does. */
  readonly bug?: KnownBug;
  /** Another resource of the same plan that writes the same thing. */
  readonly rivalAddress?: string;
  /** What explains it better once it has come back after an apply. */
  readonly survivor?: Verdict<Code>;
  /** `survivor` is a known way of coming back, and not only the guess that fits any attribute. */
  readonly isKnownToReturn?: boolean;
  /** No apply has been seen, so what looks like the service's doing may be someone's edit. */
  readonly mayBeAnEdit?: boolean;
  /** Ask `isByHand`: in text, any edit has these signs. */
  readonly byHand?: HandChange<Code>;
}

export interface KnownBug {
  readonly provider: string;
  readonly since?: string;
  readonly fixedIn?: string;
  readonly source: string;
}

/** A guess from names and the look of the values. */
export const likelyVerdict = <Code = Quote>(cause: Cause, reason: Reason, remedy: Remedy<Code>): Verdict<Code> => ({
  cause,
  noise: false,
  likely: true,
  basis: 'name',
  reason,
  remedy,
});

/** For what the plan shows beyond doubt. */
export const certainVerdict = <Code = Quote>(cause: Cause, reason: Reason, remedy: Remedy<Code>): Verdict<Code> => ({
  cause,
  noise: false,
  likely: false,
  basis: 'structure',
  reason,
  remedy,
});

/** The same verdict, on better grounds than a name. */
export const restingOn = <Code>(basis: ProvingBasis, grounds: Grounds, verdict: Verdict<Code>): Verdict<Code> => ({
  ...verdict,
  basis,
  grounds,
});

/** The verdict alone, out of an attribute or a change, without what it would become after an apply. */
export function verdictIn<Code>(holder: Verdict<Code>): Verdict<Code> {
  const { cause, noise, likely, basis, grounds, reason, remedy, quirk, bug, rivalAddress, byHand } = holder;
  return { cause, noise, likely, basis, grounds, reason, remedy, quirk, bug, rivalAddress, byHand };
}

type RankedVerdict = Pick<Verdict, 'noise' | 'cause'>;

/** What is not noise explains a change before what is, and within each, by the order of the causes. */
export const byWeight = (one: RankedVerdict, other: RankedVerdict): number =>
  Number(one.noise) - Number(other.noise) || CAUSES.indexOf(one.cause) - CAUSES.indexOf(other.cause);
