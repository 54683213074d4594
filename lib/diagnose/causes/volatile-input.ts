import { looksComputed, looksLikeReference } from '../../knowledge/conventions.js';
import { DEADLINE } from '../../knowledge/hints.js';
import type { Site } from '../../knowledge/lookup.js';
import type { Freshness } from '../../knowledge/machine-made.js';
import { freshnessOf } from '../../knowledge/machine-made.js';
import { scalarText } from '../../plan/value.js';
import { ignorableOf } from '../quotes.js';
import type { Observation, Rule } from '../rule.js';
import type { Verdict } from '../verdict.js';
import { likelyVerdict } from '../verdict.js';

export const isDeadline = (site: Site): boolean => DEADLINE.test(site.names.join('.')) && !looksComputed(site);

export function volatileInput(seen: Observation, freshness: Freshness | undefined): Verdict {
  const made = freshness === 'time' && isDeadline(seen) ? 'deadline' : (freshness ?? 'other');
  // With `ignore_changes`, something would expire, or new code or a new password would never be sent.
  const mayBeIgnored = made === 'time' || made === 'uuid' || made === 'other';
  const ignorable = mayBeIgnored ? ignorableOf(seen) : undefined;
  return likelyVerdict('volatile-input', { kind: 'made-anew', made }, { kind: 'pin', made, ignorable });
}

/** The kind of machine-made value that both sides are, if the configuration is what makes it. */
function freshnessOfBoth(seen: Observation): Freshness | undefined {
  const [before = '', after = ''] = [scalarText(seen.before), scalarText(seen.after)];
  const freshness = freshnessOf(after, seen);
  if (freshness !== freshnessOf(before, seen)) return undefined;
  // A plan that goes back in time undoes what something else has stamped.
  return freshness === 'time' && Date.parse(before) > Date.parse(after) ? undefined : freshness;
}

/** A salted hash, or the time of the run, that is known while planning. */
export const freshValue: Rule = (seen) => {
  const freshness = freshnessOfBoth(seen);
  const isEvident = freshness === 'salted' || (freshness === 'time' && !isDeadline(seen));
  return isEvident ? volatileInput(seen, freshness) : undefined;
};

/** For a diff that came back: the same code has made another hash, ID or deadline. */
export const anyFreshValue: Rule = (seen) => {
  const freshness = freshnessOfBoth(seen);
  return freshness && !looksLikeReference(seen) ? volatileInput(seen, freshness) : undefined;
};
