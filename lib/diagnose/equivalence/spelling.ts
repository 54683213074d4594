import type { Spelling } from '../../knowledge/fact.js';
import type { Site } from '../../knowledge/lookup.js';
import { ignoresSpelling } from '../../knowledge/sites.js';
import { type Evidence, provedBy, SIGNIFICANT } from '../evidence.js';
import type { Likeness } from '../rule.js';

/** Says how two spellings of a scalar are alike, if they are. */
export type Comparison = (before: string, after: string, site: Site) => Likeness | undefined;

/** A fact about the attribute decides, where there is one; else the guess from its name and its look stands. */
export function unlessKnown(spelling: Spelling, site: Site, guess: Evidence): Evidence {
  const isIgnored = ignoresSpelling(spelling, site);
  if (isIgnored === undefined) return guess;
  return isIgnored ? provedBy('fact', `ignores-${spelling}`) : SIGNIFICANT;
}
