import { maskPatterns } from '../mask/patterns.js';
import { differencesOf } from '../plan/diff/differences.js';
import type { Environment } from '../plan/model.js';
import { formatPath } from '../plan/path.js';
import type { Value } from '../plan/value.js';
import type { Advice } from './model.js';
import { code, listed } from './phrases.js';
import { type Subject, withUpgrade } from './upgrade.js';

/** What lies beside a plan. It may arrive after the plan, so it is added to advice that is already made. */
export interface SideFiles extends Environment {
  /** From dumps of the provider's prior and proposed state: what the first has and the second leaves null. */
  readonly filledIn?: readonly string[];
}

/** Gives paths and no values, because the dumps do not mark what is sensitive. */
export function filledIn(prior: Value, proposed: Value): string[] {
  const dropped = differencesOf(prior, proposed).filter(({ after }) => after === null);
  return dropped.map(({ path }) => maskPatterns(formatPath(path)));
}

/** Adds what only the files beside a plan tell: what set a diff off, and the release that ends it. */
export function annotate<Given extends Advice>(advice: Given, subject: Subject, around: SideFiles): Given {
  const isUnexplained = advice.cause === 'computed-unknown';
  const annotated = isUnexplained ? { ...advice, ...triggersOf(advice, subject.type, around) } : advice;
  return { ...annotated, ...withUpgrade(annotated, subject, around) };
}

function triggersOf({ why }: Advice, type: string, { triggers, filledIn: filled = [] }: SideFiles): Partial<Advice> {
  const named = Object.hasOwn(triggers, type) ? triggers[type] : undefined;
  const culprits = filled.length > 0 ? filled : named;
  if (!culprits) return {};
  return {
    why: named ? `${why} The debug log shows that ${listed(named.map(code))} set it off.` : why,
    fix: `The API fills in values that the configuration leaves null, ${filled.length > 0 ? 'namely' : 'under'} ${listed(culprits.map(code), 12)}. Spell them out as \`terraform state show\` prints them.`,
  };
}
