import type { Advice } from '../../../diagnose/model.js';
import { maskError } from '../../../mask/error.js';
import type { Masked, ShownChange } from '../../../mask/masked.js';
import { MASKING_VERSION, maskStored } from '../../../mask/stored.js';

// Older releases masked less: 0.1.0 showed the password of `user:password`.

/** An attribute's values, and the advice that may quote them. */
export function maskedAgain<Shown extends ShownChange, Said extends Advice>(
  attribute: Shown,
  advice: Said,
): { attribute: Shown; advice: Said } {
  const masked = maskStored({ attribute, advice, evidence: {} });
  return { attribute: { ...masked.attribute, masking: MASKING_VERSION }, advice: masked.advice };
}

export const withMaskedError = <Holder extends { readonly error?: Masked }>(holder: Holder): Holder =>
  holder.error === undefined ? holder : { ...holder, error: maskError(holder.error) };
