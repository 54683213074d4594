import type { Action } from '../plan/model.js';
import { effectOf } from './by-hand.js';
import { CAUSE_TRAITS } from './cause-traits.js';
import type { Verdict } from './verdict.js';
import { likelyVerdict, verdictIn } from './verdict.js';

/** The verdict on an attribute, or on a change without any, once the same diff is back after its apply. */
export function afterItsApply<Code>(verdict: Verdict<Code>, action: Action): Verdict<Code> {
  const survivor = verdict.survivor ?? (CAUSE_TRAITS[verdict.cause].isOrdinary ? unexplained<Code>(action) : verdict);
  // What a name only suggested has now been seen.
  const isGuess = survivor.basis === 'name' && !CAUSE_TRAITS[survivor.cause].isFollower;
  const basis = isGuess ? 'history' : survivor.basis;
  return withEffectOf(verdict, { ...verdictIn(survivor), basis, bug: survivor.bug ?? verdict.bug });
}

/** A change that comes back is no longer one person's, but a port that is opened again is as open as it was. */
export function withEffectOf<Code>(first: Verdict<Code>, back: Verdict<Code>): Verdict<Code> {
  const effect = effectOf(first);
  const hasWriter = back.cause === 'external-change' || (back.cause === 'competing-owner' && !back.rivalAddress);
  return { ...back, byHand: effect && hasWriter ? { effect, isBack: true } : undefined };
}

const unexplained = <Code>(action: Action): Verdict<Code> =>
  action === 'create'
    ? likelyVerdict(
        'external-change',
        { kind: 'resource', is: 'deleted-after-each-apply' },
        { kind: 'find-writer', goal: 'confirm-deletion' },
      )
    : likelyVerdict('not-persisted', { kind: 'not-kept', how: 'no-effect' }, { kind: 'check', what: 'saved-state' });

/** The verdict on a diff that has not been seen to survive an apply. It keeps a known way of coming back. */
export const beforeAnyApply = <Code>(verdict: Verdict<Code>): Verdict<Code> => ({
  ...verdictIn(verdict),
  mayBeAnEdit: (verdict.likely && CAUSE_TRAITS[verdict.cause].mayBeAnEdit) || undefined,
  survivor: verdict.isKnownToReturn ? verdict.survivor : undefined,
  isKnownToReturn: verdict.isKnownToReturn,
});
