import type { Cause } from './model.js';
import type { Quote } from './remedy.js';

/** What a change made outside Terraform did, where that matters more than that it was made. */
export type HandEffect<Code = Quote> =
  | { readonly did: 'deleted' }
  /** A firewall lets more through. */
  | {
      readonly did: 'opened';
      readonly ports?: Code;
      readonly range?: Code;
      readonly isPublic?: boolean;
      readonly isOutbound?: boolean;
    }
  /** Any other access. */
  | { readonly did: 'granted' }
  /** `name` is the safeguard's or the capacity's, from a knowledge file. */
  | { readonly did: 'switched-off' | 'lowered' | 'raised'; readonly name: string };

/** The signs of a change made by hand, as one plan has them. */
export interface HandChange<Code = Quote> {
  /**
   * What only the stack's history can rule out.
   * - `no-apply`: an apply has just written it, and the service dropped the value or added one of its own.
   * - `clean-plan`: the service has filled it in, at any time since the last plan that left the resource as it was.
   * - `same-code`: someone edited the code. Text does not show the refresh.
   */
  readonly needs?: 'no-apply' | 'clean-plan' | 'same-code';
  readonly effect?: HandEffect<Code>;
  /** The value is sensitive, so it cannot be written into the code. */
  readonly isSecret?: true;
  /** It is no news: it has come back after an apply, or was there before it could be told. Only its effect counts. */
  readonly isBack?: true;
}

/** As much of a verdict as tells. */
export interface HandSigns<Code = unknown> {
  readonly cause: Cause;
  readonly byHand?: HandChange<Code>;
}

/** The one rule for a verdict: it was changed outside Terraform, the plan would undo that, and no better cause is at hand. */
export const isByHand = ({ cause, byHand }: HandSigns): boolean =>
  cause === 'external-change' && byHand !== undefined && !byHand.isBack;

export const hasChangeByHand = (change: HandSigns & { readonly attributes: readonly HandSigns[] }): boolean =>
  [change, ...change.attributes].some(isByHand);

/** In text, what looks like an edit has no such effect until history shows that it is none. */
export const effectOf = <Code>(verdict: HandSigns<Code>): HandEffect<Code> | undefined =>
  isByHand(verdict) || verdict.byHand?.isBack ? verdict.byHand?.effect : undefined;

/** It leaves something open or unguarded, so that the apply which undoes it is the cure and no harm. */
export const exposes = (effect: HandEffect<unknown> | undefined): boolean =>
  effect !== undefined && effect.did !== 'raised' && effect.did !== 'deleted';
