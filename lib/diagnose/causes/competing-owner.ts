import { isTag, leafOf } from '../../knowledge/conventions.js';
import type { OwnerFact } from '../../knowledge/fact.js';
import { COLLECTIONS, LIST_OF_REFERENCES } from '../../knowledge/hints.js';
import { factsAt } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { compareVersions } from '../../knowledge/versions.js';
import { scalarText } from '../../plan/value.js';
import { ignorableOf } from '../quotes.js';
import type { Remedy } from '../remedy.js';
import type { Observation, Rule } from '../rule.js';
import type { Verdict } from '../verdict.js';
import { likelyVerdict, restingOn } from '../verdict.js';
import { remedyOfFact } from './known-quirk.js';

function fromFact(seen: Observation, fact: OwnerFact): Verdict {
  const { cause, owner, evident } = fact;
  const remedy = remedyOfFact(fact, seen) ?? { kind: 'find-writer', goal: 'agree', ignorable: ignorableOf(seen) };
  return restingOn('fact', 'known-writer', likelyVerdict(cause, { kind: 'known-writer', owner, evident }, remedy));
}

/** A key that nobody writes by hand, which the plan takes away or overwrites. */
export const evidentOwner: Rule = (seen) => {
  const fact = seen.before === null ? undefined : factsAt('owner', seen).find(({ evident }) => evident);
  return fact && fromFact(seen, fact);
};

/** A service raises a version or a size by itself, and never lowers one. */
function asksForMore({ before, after }: Observation): boolean {
  const [old = '', planned = ''] = [scalarText(before), scalarText(after)];
  return /^\d+\.|^\d\d/.test(old) && /^\d/.test(planned) && compareVersions(old, planned) < 0;
}

/** For a diff that came back: who else is known, or is apt, to write this. */
export const otherOwner: Rule = (seen) => {
  const { before, after, difference } = seen;
  if (before === null) return undefined;
  // Where an element is edited, the service has it in another form; a rival adds whole ones.
  const editsElement =
    difference.shape === 'value' &&
    COLLECTIONS.test(seen.names[0] ?? '') &&
    difference.path.slice(0, -1).some(Number.isInteger);
  const [fact] = editsElement ? [] : factsAt('owner', seen);
  if (fact) return fact.cause === 'external-change' && asksForMore(seen) ? undefined : fromFact(seen, fact);
  // A block that there is only one of, such as `retry_policy`, is a setting and has no members.
  const isCollection =
    (COLLECTIONS.test(leafOf(seen)) || LIST_OF_REFERENCES.test(leafOf(seen))) && !schemaAt(seen)?.single;
  const removesMember = difference.shape === 'removed' && (isCollection || scalarText(before)?.startsWith('arn:'));
  const removesKey = after === null && (isTag(seen) || seen.names.at(-2) === 'annotations');
  if (!removesMember && !removesKey) return undefined;
  const remedy: Remedy = { kind: 'find-writer', goal: 'agree', ignorable: removesKey ? ignorableOf(seen) : undefined };
  return likelyVerdict('competing-owner', { kind: 'outside', what: 'added' }, remedy);
};
