import { looksComputed, looksLikeReference } from '../../knowledge/conventions.js';
import { DEADLINE } from '../../knowledge/hints.js';
import { scalarText } from '../../plan/value.js';
import type { Verdict } from '../evidence.js';
import { type Freshness, freshnessOf } from '../origin.js';
import { because, code, likelyAdvice } from '../phrases.js';
import type { Observation, Rule } from '../rule.js';
import { lastResort } from '../snippets.js';

interface Remedy {
  /** Fits "it takes …". */
  readonly source: string;
  readonly fix: string;
  readonly hcl?: string;
  /** With `ignore_changes`, something would expire, or new code or a new password would never be sent. */
  readonly mustNotBeIgnored?: boolean;
}

const REMEDIES: Readonly<Record<Freshness | 'deadline' | 'other', Remedy>> = {
  time: {
    source: 'the time of the run, as `timestamp()` gives it',
    fix: 'Unless it is meant to change in every run, take the time from the `rfc3339` of a `time_static` resource, whose `triggers` can say when it should move.',
    hcl: 'resource "time_static" "created" {}',
  },
  deadline: {
    source: 'a time that is counted from the run, as `timeadd(timestamp(), …)` gives it',
    fix: 'Count it from the `rfc3339` of a `time_rotating` resource that rotates well before the time is up. A fixed time would run out.',
    mustNotBeIgnored: true,
  },
  uuid: {
    source: 'a new ID in every run, as `uuid()` gives it',
    fix: 'Unless it is meant to change in every run, take the ID from the `result` of a `random_uuid` resource, which keeps it in the state.',
    hcl: 'resource "random_uuid" "this" {}',
  },
  salted: {
    source: 'a hash with a new salt in every run, as `bcrypt()` gives it',
    fix: 'Keep the password, and hash it only once: pass the hash in as a sensitive variable, in place of the call.',
    mustNotBeIgnored: true,
  },
  hash: {
    source: 'the hash of something that is built anew in every run',
    fix: 'Build the archive reproducibly, with fixed file times and order, so that the same code gives the same hash.',
    mustNotBeIgnored: true,
  },
  other: {
    source: 'a new value in every run',
    fix: 'Unless it is meant to change in every run, make it once and keep it, in the state or a secret store.',
  },
};

const isDeadline = (seen: Observation): boolean => DEADLINE.test(seen.names.join('.')) && !looksComputed(seen);

export function volatileInput(seen: Observation, freshness: Freshness | undefined): Verdict {
  const kind = freshness === 'time' && isDeadline(seen) ? 'deadline' : (freshness ?? 'other');
  const { source, fix, hcl, mustNotBeIgnored } = REMEDIES[kind];
  const cost = seen.forcesReplacement
    ? ' A new value replaces it one last time; the present one, written out, does not.'
    : '';
  return likelyAdvice(
    'volatile-input',
    because(seen, `${code(seen.shown.path)} takes ${source}`, true),
    fix + cost + (mustNotBeIgnored ? '' : lastResort(seen)),
    hcl,
  );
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
