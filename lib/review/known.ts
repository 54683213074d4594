import type { Behind } from './code/behind.js';
import type { Match } from './model.js';

/** `unseen` is known as far as the plans show, and is listed in sight, since an edit inside it would not show. */
export type Standing = 'known' | 'unseen' | 'yours';

export interface Proofs {
  readonly match?: Match;
  /** The code behind it on both branches, where that is at hand. */
  readonly code?: Behind;
  /** It comes from something that the author changes. */
  readonly follows?: boolean;
  /** The provider computes it, and the configuration has no say. */
  readonly isComputed?: boolean;
}

/** The one place that calls a diff known: the tracked branch's next plan would have it, and nothing behind it differs. */
export function standingOf({ match, code, follows, isComputed }: Proofs): Standing {
  if (match === 'same' || match === 'ignored') return 'known';
  const isEdited = follows || (code !== undefined && code.edits.length + code.variables.length > 0);
  if (match !== 'alike' || isEdited) return 'yours';
  return (code ? code.isWhole : isComputed) ? 'known' : 'unseen';
}
