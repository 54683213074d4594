import { exact } from '../plan/diff/canonical.js';
import { valueAt } from '../source/origin.js';
import type { Proposal } from './fix.js';
import type { Symptom } from './symptom.js';
import type { Workspace } from './workspace.js';

type Judged = Pick<Proposal, 'safety' | 'why'>;

/** Writing what is returned is safe only if it is known to mean what the code has. */
export function asRespelling({ attribute }: Symptom, why: string): Judged {
  if (attribute.noise) return { safety: 'safe', why };
  return { safety: 'review', why: `${why} The difference can have an effect, so check that the two act alike.` };
}

/** The refresh found the value, and no fact says that the service fills it in: it may be someone's doing. */
export function mayBeAnothers({ attribute, change, path }: Symptom, { plan }: Workspace): boolean {
  const drift = plan.drift.find(({ address }) => address === change.address);
  if (!drift || attribute.basis === 'fact') return false;
  return exact(valueAt(drift.before, path)) !== exact(valueAt(drift.after, path));
}

export function asDefault(symptom: Symptom, workspace: Workspace, why: string): Judged {
  if (!mayBeAnothers(symptom, workspace)) return { safety: 'safe', why };
  return {
    safety: 'review',
    why: `${why} It was set after the apply, so it may be someone's doing: check that it is right.`,
  };
}
