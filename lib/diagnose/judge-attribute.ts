import { isTag } from '../knowledge/conventions.js';
import { namesOf } from '../plan/path.js';
import { contains, isZero, unmarked } from '../plan/value.js';
import { evidentOwner, otherOwner } from './causes/competing-owner.js';
import { emptyValue } from './causes/empty-value.js';
import { type Equivalence, type Equivalent, verdictOn, verdictOnSurvivor } from './causes/equivalence.js';
import { equivalentDocument } from './causes/equivalent-document.js';
import {
  automaticUpgrade,
  externalChange,
  grantedOutside,
  newerRevision,
  stampedOutside,
} from './causes/external-change.js';
import { changedByHand, mayBeChangedByHand } from './causes/hand-change.js';
import { identifierForm, principalForm } from './causes/identifier-form.js';
import { anyQuirk, evidentQuirk, isKnownNotToPersist, knownRewrite, withQuirk } from './causes/known-quirk.js';
import { localPath } from './causes/local-path.js';
import { misplacedValue } from './causes/misplaced-value.js';
import { accessNotRevoked, neverReturned, notPersisted } from './causes/not-persisted.js';
import { realChange } from './causes/real-change.js';
import { orderIsFree, reordered } from './causes/reordered.js';
import { rivalInPlan } from './causes/rival.js';
import { sensitivityOnly } from './causes/sensitivity-only.js';
import { anyDefault, knownDefault } from './causes/server-default.js';
import { tagConflict, unknownDefaultTags } from './causes/tag-conflict.js';
import { valueFormat } from './causes/value-format.js';
import { anyFreshValue, freshValue } from './causes/volatile-input.js';
import { LIKELY, surest, weakest } from './evidence.js';
import type { Observation, Rule } from './rule.js';
import type { Verdict } from './verdict.js';

const EQUIVALENCES: readonly Equivalence[] = [
  sensitivityOnly,
  emptyValue,
  reordered,
  identifierForm,
  localPath,
  equivalentDocument,
  valueFormat,
];
const BEFORE_LOOK_ALIKES: readonly Rule[] = [rivalInPlan, unknownDefaultTags, tagConflict, misplacedValue];
const FROM_ONE_PLAN: readonly Rule[] = [evidentOwner, knownDefault, externalChange, evidentQuirk, freshValue];
const ONCE_IT_SURVIVES: readonly Rule[] = [
  knownRewrite,
  stampedOutside,
  otherOwner,
  anyQuirk,
  automaticUpgrade,
  newerRevision,
  principalForm,
  grantedOutside,
];
/** What is left to guess at, where no refresh has shown an outside change. */
const LAST_GUESSES: readonly Rule[] = [neverReturned, accessNotRevoked, anyFreshValue, anyDefault];

function first(rules: readonly Rule[], seen: Observation): Verdict | undefined {
  for (const rule of rules) {
    const verdict = rule(seen);
    if (verdict) return verdict;
  }
  return undefined;
}

/** Explains an attribute whose planned value is known. */
export function judgeAttribute(seen: Observation): Verdict {
  const evident = first(BEFORE_LOOK_ALIKES, seen);
  if (evident) return evident;

  const alike = equivalenceOf(seen);
  if (alike?.evidence.certainty === 'proved') return verdictOn(alike);
  const lookAlike = alike && survivingLookAlike(seen, alike);
  if (alike?.evidence.certainty === 'likely' || alike?.evidence.certainty === 'unprovable')
    return { ...verdictOn(alike), survivor: lookAlike ?? anyQuirk(seen) };

  const verdict = first(FROM_ONE_PLAN, seen);
  if (verdict && verdict.cause !== 'external-change') return verdict;
  const survivor = lookAlike ?? first(ONCE_IT_SURVIVES, seen);
  const mayBeRespelled = alike !== undefined && alike.evidence.certainty !== 'significant';
  if (verdict) {
    const signs = verdict.grounds === 'refreshed' && !onlyRespelled(seen) ? changedByHand(seen, survivor) : undefined;
    const byHand = signs && alike ? { ...signs, needs: 'clean-plan' as const } : signs;
    return { ...verdict, byHand, survivor: survivor ?? mistakenForDrift(seen), isKnownToReturn: tellsMore(survivor) };
  }
  const known = survivor ?? first(LAST_GUESSES, seen);
  const byHand = mayBeRespelled ? undefined : mayBeChangedByHand(seen);
  return { ...realChange(seen), byHand, survivor: known ?? notPersisted(seen), isKnownToReturn: known && true };
}

/** The plan edits a value, and all that the refresh found there is the saved one in another spelling. */
function onlyRespelled(seen: Observation): boolean {
  const { drift } = seen;
  if (drift?.shape !== 'value') return drift?.shape === 'marking';
  const difference = { ...drift, before: drift.after, after: drift.before };
  const alike = equivalenceOf({ ...seen, difference, before: unmarked(drift.after), after: unmarked(drift.before) });
  return alike !== undefined && ['proved', 'likely', 'unprovable'].includes(alike.evidence.certainty);
}

/** Beside what the refresh has shown, a guess at another writer adds nothing. */
const tellsMore = (survivor: Verdict | undefined): true | undefined =>
  survivor && survivor.basis !== 'name' ? true : undefined;

function equivalenceOf(seen: Observation): Equivalent | undefined {
  const { shape, reordered: listsAround } = seen.difference;
  if (shape !== 'marking' && shape !== 'order' && contains(seen.after, 'unknown')) return undefined;
  const found = surest(EQUIVALENCES.map((rule) => rule(seen)));
  if (!found) return undefined;
  // What holds for one value does not cover the order of the lists around it, or lines that could not be read.
  const orders = listsAround.map((path) => orderIsFree({ ...seen, names: namesOf(path) }));
  const evidence = weakest(found.evidence, [...orders, seen.change.approximate ? LIKELY : undefined]);
  return withQuirk(seen, { ...found, evidence });
}

/** A fact that the value is dropped, or that the difference has an effect, outweighs the likeness. */
function survivingLookAlike(seen: Observation, alike: Equivalent): Verdict | undefined {
  if (isKnownNotToPersist(seen)) return undefined;
  if (alike.evidence.certainty === 'significant')
    return alike.cause === 'reordered' ? verdictOnSurvivor(alike) : undefined;
  return seen.change.approximate ? verdictOn(alike) : verdictOnSurvivor(alike);
}

/** The state holds what was applied until the next refresh, so a value that the API drops or fills in looks like drift. */
function mistakenForDrift(seen: Observation): Verdict | undefined {
  if (isTag(seen) || seen.difference.shape === 'removed') return undefined;
  return isZero(seen.before) ? (neverReturned(seen) ?? notPersisted(seen)) : anyDefault(seen);
}
