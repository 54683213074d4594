import { effectOf, exposes } from './by-hand.js';
import type { Impact, Loss } from './loss.js';
import { holdsData, lossOf } from './loss.js';
import type { Severity } from './model.js';

export interface Rating {
  readonly severity: Severity;
  readonly loss?: Loss;
}

/** The one rating of a change, for a plan, a review and a finding alike. Noise that destroys is as bad as any cause. */
export function rate(impact: Impact & { readonly noise: boolean; readonly isFailing?: boolean }): Rating {
  const { action, forgets, noise, isFailing } = impact;
  const loss = lossOf(impact);
  const destroys = (action === 'replace' || action === 'delete') && !forgets;
  // What was done outside is rated too, and not only the apply that undoes it.
  const effects = impact.attributes.map(effectOf);
  const isDeleted = effects.some((effect) => effect?.did === 'deleted');
  if (loss?.of === 'data' || (isDeleted && holdsData(impact))) return { severity: 'critical', loss };
  if (destroys || loss || isFailing || isDeleted || effects.some(exposes)) return { severity: 'high', loss };
  return { severity: noise || action === 'read' ? 'low' : 'medium' };
}
