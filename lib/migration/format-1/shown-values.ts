import { maskError } from '../../mask/error.js';
import type { Masked, ShownChange } from '../../mask/masked.js';
import { maskAgain } from '../../mask/stored.js';
import type { OldAdvice } from './advice.js';

// Older releases masked less: 0.2.0 showed a password that is a plain word.

/** An attribute's values, and the advice that may quote them. */
export function maskedAgain<Shown extends ShownChange, Said extends OldAdvice>(
  type: string,
  { masking: _, ...attribute }: Shown & { readonly masking?: number },
  advice: Said,
): { attribute: Shown; advice: Said } {
  const { shown, prose, keepsSnippet } = maskAgain(attribute, type);
  const hcl = advice.hcl && keepsSnippet(advice.hcl) ? advice.hcl : undefined;
  return {
    attribute: { ...(attribute as Shown), ...shown },
    advice: { ...advice, why: prose(advice.why), fix: prose(advice.fix), hcl },
  };
}

export const withMaskedError = <Holder extends { readonly error?: Masked }>(holder: Holder): Holder =>
  holder.error === undefined ? holder : { ...holder, error: maskError(holder.error) };
