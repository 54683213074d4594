import { schemaAt } from '../../knowledge/schema.js';
import type { ResourceChange } from '../../plan/model.js';
import { REPLACE_AND_FORGET } from '../../plan/tally.js';
import type { Reason } from '../reason.js';
import type { Remedy } from '../remedy.js';
import type { Observation } from '../rule.js';
import type { Verdict } from '../verdict.js';
import { certainVerdict, restingOn } from '../verdict.js';

const APPLY = { kind: 'apply' } as const satisfies Remedy;

export function realChange(seen: Observation): Verdict {
  const { forcesReplacement, mayForceReplacement, change } = seen;
  if (!forcesReplacement && !mayForceReplacement) return certainVerdict('real-change', { kind: 'edited' }, APPLY);
  if (change.reason === REPLACE_AND_FORGET)
    return certainVerdict(
      'create-only',
      { kind: 'edited', effect: 'replaces-and-forgets' },
      { ...APPLY, caution: 'leaves-old' },
    );
  const replaced = certainVerdict(
    'create-only',
    { kind: 'edited', effect: 'replaces' },
    { ...APPLY, caution: 'replaces' },
  );
  if (forcesReplacement) return replaced;
  if (schemaAt(seen)?.createOnly) return restingOn('fact', 'schema-create-only', replaced);
  const reason = { kind: 'edited', effect: 'may-replace' } as const;
  return { ...replaced, likely: true, reason, remedy: { ...APPLY, caution: 'may-replace' } };
}

type Happening = Extract<Reason, { kind: 'resource' }>['is'];

const ordinary = (is: Happening, remedy: Remedy = APPLY): Verdict =>
  certainVerdict('real-change', { kind: 'resource', is }, remedy);

const FILE_IS_ELSEWHERE: Verdict = restingOn(
  'fact',
  'reported',
  certainVerdict('local-path', { kind: 'resource', is: 'on-another-machine' }, { kind: 'do-without-file' }),
);

/** For a change that no attribute drives. */
export function wholeResource(
  { action, reason = '', deposed }: ResourceChange,
  deletedOutside: boolean,
  isLocal: boolean,
): Verdict {
  if (action === 'create' && isLocal)
    return deletedOutside
      ? FILE_IS_ELSEWHERE
      : { ...ordinary('new'), survivor: FILE_IS_ELSEWHERE, isKnownToReturn: true };
  if (action === 'create' && deletedOutside)
    return { ...ordinary('deleted-outside', { kind: 'find-writer', goal: 'stop-deletion' }), cause: 'external-change' };
  if (action === 'create') return ordinary('new');
  if (action === 'forget') return ordinary('forgotten');
  if (deposed) return ordinary('deposed', { ...APPLY, caution: 'deposed' });
  if (action === 'delete') {
    const is = reason.startsWith('delete_because') ? 'out-of-configuration' : 'to-be-destroyed';
    return ordinary(is, { ...APPLY, caution: 'destroys' });
  }
  if (reason === 'replace_because_tainted') return ordinary('tainted');
  if (reason === 'replace_by_request') return ordinary('replaced-on-request');
  return { ...ordinary('without-visible-change', { kind: 'check', what: 'json-plan' }), cause: 'hidden-change' };
}

/** For a plan that lists changes without their values. */
export const VALUELESS: Verdict = { ...ordinary('without-values', { kind: 'check', what: 'values' }), likely: true };
