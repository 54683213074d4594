import { looksLikeUsersData } from '../../knowledge/conventions.js';
import { isUsersKey } from '../../knowledge/sites.js';
import { is, scalarText } from '../../plan/value.js';
import { hostNames, ipAddresses, urls } from '../equivalence/addresses.js';
import { durations, instants, numbers, quantities, versions } from '../equivalence/amounts.js';
import { type Comparison, unlessKnown } from '../equivalence/spelling.js';
import { letterCase, separators, synonyms, whiteSpace, wrappings } from '../equivalence/words.js';
import { DOUBTFUL, type Evidence, LIKELY, surest } from '../evidence.js';
import { ignorableOf, isReadOnly, READ_ONLY, settingOf } from '../quotes.js';
import type { Remedy } from '../remedy.js';
import { type Likeness, likeness, type Observation } from '../rule.js';
import type { Equivalence } from './equivalence.js';

const FOR_ANY_TEXT: readonly Comparison[] = [whiteSpace, wrappings];
const FOR_SHORT_TEXT: readonly Comparison[] = [
  synonyms,
  durations,
  quantities,
  numbers,
  versions,
  instants,
  ipAddresses,
  hostNames,
  urls,
  letterCase,
  ...FOR_ANY_TEXT,
  separators,
];
const SHORT = 1000;

function likenessOf(seen: Observation): Likeness | undefined {
  if (is(seen.before, 'decoded') && is(seen.after, 'decoded') && typeof seen.before.value === 'string') {
    return whiteSpace(seen.before.value, `${seen.before.value}\n`, seen);
  }
  const [before, after] = [scalarText(seen.before), scalarText(seen.after)];
  if (!before || !after) return undefined;
  if (before === after) return likeness(unlessKnown('number', seen, LIKELY), 'quoted-or-not');
  const comparisons = before.length + after.length > SHORT ? FOR_ANY_TEXT : FOR_SHORT_TEXT;
  return surest(comparisons.map((compare) => compare(before, after, seen)));
}

/** No service has a reason to respell a variable or a label, and the program that reads it may tell the two apart. */
function evidenceFor({ evidence }: Likeness, seen: Observation): Evidence {
  const isUsersText = isUsersKey(seen) && looksLikeUsersData(seen);
  return evidence.certainty === 'possible' && isUsersText ? DOUBTFUL : evidence;
}

function remedyFor({ difference, hint, mayBeRefused }: Likeness, seen: Observation): Remedy {
  if (isReadOnly(seen)) return READ_ONLY;
  // Copied as it is returned, it may be encoded twice.
  if (difference === 'base64') return { kind: 'check', what: 'encoding' };
  const ignorable = mayBeRefused ? ignorableOf(seen) : undefined;
  return { kind: 'write-as-returned', hint, mayBeRefused, setting: settingOf(seen), ignorable };
}

export const valueFormat: Equivalence = (seen) => {
  const alike = likenessOf(seen);
  if (!alike) return undefined;
  return {
    evidence: evidenceFor(alike, seen),
    cause: 'value-format',
    reason: { kind: 'respelled', difference: alike.difference, recurs: seen.drift && true },
    remedy: remedyFor(alike, seen),
  };
};
