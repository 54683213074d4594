import { looksLikeUsersData } from '../../knowledge/conventions.js';
import { isUsersKey } from '../../knowledge/sites.js';
import { is, scalarText } from '../../plan/value.js';
import { hostNames, ipAddresses, urls } from '../equivalence/addresses.js';
import { durations, instants, numbers, quantities, versions } from '../equivalence/amounts.js';
import { type Comparison, unlessKnown } from '../equivalence/spelling.js';
import { letterCase, separators, synonyms, whiteSpace, wrappings } from '../equivalence/words.js';
import { DOUBTFUL, type Evidence, LIKELY, surest } from '../evidence.js';
import { because, code, serviceOf } from '../phrases.js';
import { type Likeness, likeness, type Observation } from '../rule.js';
import { asReturned, isReadOnly, lastResort } from '../snippets.js';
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
  if (before === after) return likeness(unlessKnown('number', seen, LIKELY), 'whether the value is in quotes');
  const comparisons = before.length + after.length > SHORT ? FOR_ANY_TEXT : FOR_SHORT_TEXT;
  return surest(comparisons.map((compare) => compare(before, after, seen)));
}

/** No service has a reason to respell a variable or a label, and the program that reads it may tell the two apart. */
function evidenceFor({ evidence }: Likeness, seen: Observation): Evidence {
  const isUsersText = isUsersKey(seen) && looksLikeUsersData(seen);
  return evidence.certainty === 'possible' && isUsersText ? DOUBTFUL : evidence;
}

export const valueFormat: Equivalence = (seen) => {
  const alike = likenessOf(seen);
  if (!alike) return undefined;
  const path = code(seen.shown.path);
  const otherFix = isReadOnly(seen) ? `${path} cannot be configured, so only the provider can end this.` : alike.fix;
  const ifRefused = alike.mayBeRefused
    ? ` If the provider refuses that spelling, only the provider can end this.${lastResort(seen)}`
    : '';
  return {
    evidence: evidenceFor(alike, seen),
    cause: 'value-format',
    why: because(seen, `the configured and the returned ${path} differ only in ${alike.how}`, seen.drift !== undefined),
    fix: otherFix ?? `Write ${path} as ${serviceOf(seen.type)} returns it. ${alike.remedy ?? ''}`.trim() + ifRefused,
    hcl: otherFix ? undefined : asReturned(seen),
  };
};
