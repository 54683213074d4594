import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { Cause } from '../diagnose/model.js';
import { verdictIn } from '../diagnose/verdict.js';
import { isCodeEvidence } from '../inspect/evidence.js';
import type { ShownVerdict } from '../mask/verdict.js';
import type { Attribute, Diagnosis } from './diagnosis.js';

/** Why one apply is unlikely to end a change, and what would. */
export interface Comeback {
  /** None where the action itself comes back, as the creation of a rival does. */
  readonly attribute?: Attribute;
  readonly verdict: ShownVerdict;
}

/** Whether a diff with this cause can be one that its apply does not end. */
export const mayComeBack = (cause: Cause): boolean =>
  !CAUSE_TRAITS[cause].endsWithItsApply && !CAUSE_TRAITS[cause].isFollower && cause !== 'sensitivity-only';

/** Someone who reorders a list or reformats a policy makes the same diff as a service that does. Only a fact tells. */
function isExpectedBack({ cause, basis }: ShownVerdict, hasCode: boolean): boolean {
  if (!mayComeBack(cause)) return false;
  if (basis !== 'name' && basis !== 'structure') return cause !== 'computed-unknown' || basis === 'history';
  // A value only looks made anew, where the code would have shown the call that makes it.
  if (cause === 'volatile-input') return !hasCode;
  return !CAUSE_TRAITS[cause].mayBeAnEdit && cause !== 'computed-unknown';
}

/** Of these attributes of a change, or of the change as a whole if none drives it. */
export function comebackOf(
  change: Diagnosis & { readonly places?: readonly unknown[] },
  attributes = change.attributes,
): Comeback | undefined {
  const isBack = (verdict: ShownVerdict): boolean => isExpectedBack(verdict, Boolean(change.places?.length));
  // A new resource has no driver, but its code may show what will change in every run.
  const telling = attributes.filter(({ drives, reason }) => drives || isCodeEvidence(reason));
  const evident = telling.find(isBack);
  if (evident) return { attribute: evident, verdict: verdictIn(evident) };
  // It looks like ordinary work, and this very attribute is known not to take hold.
  const reported = telling.find(({ survivor }) => survivor?.basis === 'fact' && isBack(survivor));
  if (reported?.survivor) return { attribute: reported, verdict: reported.survivor };
  const isUndriven = !change.attributes.some(({ drives }) => drives);
  return isUndriven && isBack(change) ? { verdict: verdictIn(change) } : undefined;
}
