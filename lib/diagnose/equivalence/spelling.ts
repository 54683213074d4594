import type { Spelling } from '../../knowledge/fact.js';
import type { Site } from '../../knowledge/lookup.js';
import { ignoresSpelling } from '../../knowledge/sites.js';
import { type Evidence, provedBy, SIGNIFICANT } from '../evidence.js';
import type { Likeness } from '../rule.js';

/** Says how two spellings of a scalar are alike, if they are. */
export type Comparison = (before: string, after: string, site: Site) => Likeness | undefined;

const IGNORED: Readonly<Record<Spelling, string>> = {
  case: 'the service is known to ignore letter case in this attribute',
  'case-and-spaces': 'the service is known to ignore letter case and spaces in this attribute',
  'trailing-dot': 'the service is known to ignore a dot at the end of this attribute',
  'trailing-slash': 'the service is known to ignore a slash at the end of this attribute',
  'version-prefix': 'the service is known to take the start of a version for the one that runs',
  seconds: 'this attribute is known to be a duration, in seconds unless it has a unit',
  number: 'this attribute is known to be read as a number',
  quantity: 'this attribute is known to be read as a quantity',
  'short-name': 'this attribute is known to take the short and the full name of one thing',
  layout: 'the service is known to parse this document',
};

/** A fact about the attribute decides, where there is one; else the guess from its name and its look stands. */
export function unlessKnown(spelling: Spelling, site: Site, guess: Evidence): Evidence {
  const isIgnored = ignoresSpelling(spelling, site);
  if (isIgnored === undefined) return guess;
  return isIgnored ? provedBy('fact', IGNORED[spelling]) : SIGNIFICANT;
}
