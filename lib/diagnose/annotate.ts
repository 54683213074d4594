import type { Environment } from '../plan/model.js';
import type { Remedy } from './remedy.js';
import type { ReleaseNotes, ReleaseQuery } from './upgrade.js';
import { releaseNotes } from './upgrade.js';
import type { Verdict } from './verdict.js';

/** What lies beside a plan. It may arrive after the plan, so it is added to a verdict that is already made. */
export interface SideFiles extends Environment {
  /** From dumps of the provider's prior and proposed state: the paths that the first has and the second leaves null. */
  readonly filledIn?: readonly string[];
}

/** What only the files beside a plan tell. It is never stored. */
export interface Annotations extends ReleaseNotes {
  /** The attributes that a debug log names as having set the diff off. */
  readonly triggers?: readonly string[];
}

/** Adds what set a diff off, and the release that ends it. That becomes the remedy, unless the user's code has a patch. */
export function annotate<Code, Given extends Verdict<Code>>(
  verdict: Given & Verdict<Code>,
  query: ReleaseQuery,
  around: SideFiles,
): Given & Annotations {
  const isUnexplained = verdict.cause === 'computed-unknown';
  const triggers =
    isUnexplained && Object.hasOwn(around.triggers, query.type) ? around.triggers[query.type] : undefined;
  const leaves = isUnexplained && around.filledIn?.length ? around.filledIn : undefined;
  const names = leaves ?? triggers;
  const own: Remedy<Code> = names
    ? { kind: 'check', what: 'nested-defaults', names, areLeaves: leaves !== undefined }
    : verdict.remedy;

  const notes = releaseNotes(verdict, query, around);
  const remedy: Remedy<Code> = notes.upgrade && !own.way ? { kind: 'upgrade', meanwhile: own } : own;
  return { ...verdict, ...notes, triggers, remedy };
}
