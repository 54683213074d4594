import type { Impact, Loss } from './loss.js';
import { lossOf } from './loss.js';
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
  if (loss?.of === 'data') return { severity: 'critical', loss };
  if (destroys || loss || isFailing) return { severity: 'high', loss };
  return { severity: noise || action === 'read' ? 'low' : 'medium' };
}
