import type { Mask } from '../mask/mask.js';
import { show, showPath } from '../mask/show.js';
import { differencesOf } from '../plan/diff/differences.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { type ChangeVerdict, keyOfChange, type Verdict } from './model.js';

/** A deployment has no code, so it masks what a new resource is given. This shows those values again by other masks. */
export function withLiterals(verdict: Verdict, plan: Plan, maskOf: (change: ResourceChange) => Mask): Verdict {
  const planned = new Map(plan.changes.map((change) => [keyOfChange(change), change]));
  const shownAgain = (one: ChangeVerdict): ChangeVerdict => {
    const change = planned.get(keyOfChange(one));
    if (!change || one.edits.length === 0) return one;
    const mask = maskOf(change);
    const byPath = new Map(differencesOf(null, change.after).map((given) => [showPath(given.path, mask), given]));
    const edits = one.edits.map((edit) => {
      const given = byPath.get(edit.path);
      return given ? show(given, mask) : edit;
    });
    return { ...one, edits };
  };
  return { ...verdict, changes: verdict.changes.map(shownAgain) };
}
