import { looksStateful } from '../knowledge/conventions.js';
import type { KnownType } from '../knowledge/lookup.js';
import { isKnownStateful } from '../knowledge/lookup.js';
import type { Action } from '../plan/model.js';
import type { Severity } from './model.js';

export const holdsData = (known: KnownType): boolean => isKnownStateful(known) || looksStateful(known.type);

/** Noise that destroys something is as bad as any other cause that does. */
export function severityOf(known: KnownType, action: Action, noise: boolean): Severity {
  if (action === 'replace' || action === 'delete') return holdsData(known) ? 'critical' : 'high';
  return noise || action === 'read' ? 'low' : 'medium';
}
