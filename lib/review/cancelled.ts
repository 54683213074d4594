import type { Mask } from '../mask/mask.js';
import { isWhole, showValue, UNKNOWN_TEXT } from '../mask/show.js';
import { parseAddress } from '../plan/address.js';
import { OUTPUT, type Plan, type ResourceChange } from '../plan/model.js';
import { parsePath } from '../plan/path.js';
import { contains, is, type Value } from '../plan/value.js';
import { valueAt } from '../source/origin.js';
import type { JudgeOptions } from './judge.js';
import type { MissingChange } from './model.js';

export interface Absences {
  /** They still wait on the tracked branch, so the pull request calls them off. */
  readonly cancelled: readonly MissingChange[];
  /** Nothing tells whether they were applied since. */
  readonly doubtful: readonly MissingChange[];
}

type ChangeProgress = 'waits' | 'done' | 'untold';

/** The change to a resource or, where the plan leaves it alone, one with no values, by which to find its mask. */
export function changeAt({ changes }: Plan): (address: string) => ResourceChange {
  const byAddress = new Map(changes.filter(({ deposed }) => !deposed).map((change) => [change.address, change]));
  const none = { action: 'update', before: null, after: null, replacePaths: [] } as const;
  return (address) => byAddress.get(address) ?? { ...none, address, type: parseAddress(address).type };
}

/** Tells what a pull request cancels from what was applied after the baseline was planned, by the state in its plan. */
export function absencesIn(plan: Plan, { match, maskOf, code }: JudgeOptions): Absences {
  const find = changeAt(plan);
  const moved = new Set(plan.moves.map(([, to]) => to));
  const progressOf = (missing: MissingChange): ChangeProgress => {
    const { address, action, isPartial } = missing;
    const change = find(address);
    const state = plan.state?.get(address) ?? change.before;
    if (change.type === OUTPUT || action === 'invoke' || (isPartial && action === 'create')) return 'untold';
    if (action === 'update' || action === 'replace') {
      const progress = state ? progressOfValues(missing, state, maskOf(change)) : 'untold';
      // Had it been applied, other code for that value would show as a diff.
      const isEdited = ({ path }: { path: string }): boolean =>
        Boolean(code?.behind(change, parsePath(path))?.edits.length);
      return progress === 'untold' && missing.attributes.some(isEdited) ? 'waits' : progress;
    }
    if (!plan.state?.size) return 'untold';
    const removes = action === 'delete' || action === 'forget';
    return Boolean(state) === removes || moved.has(address) ? 'waits' : 'done';
  };
  const all = match.missing.map((missing) => ({ missing, progress: progressOf(missing) }));
  const having = (progress: ChangeProgress): MissingChange[] =>
    all.filter((one) => one.progress === progress).map(({ missing }) => missing);
  // One apply does all of a plan, so what is done speaks for the rest, though not for certain.
  const isCurrent = match.isCurrent && having('done').length === 0;
  return {
    cancelled: [...having('waits'), ...(isCurrent ? having('untold') : [])],
    doubtful: isCurrent ? [] : having('untold'),
  };
}

/** A baseline has only masked values, so the state's are masked alike. Two that then read the same tell nothing. */
function progressOfValues({ attributes }: MissingChange, state: Value, mask: Mask): ChangeProgress {
  const all = attributes.map((attribute): ChangeProgress => {
    if (!('before' in attribute) || attribute.before === attribute.after) return 'untold';
    const path = parsePath(attribute.path);
    const value = valueAt(state, path);
    // Text leaves out what does not change.
    if ((value === null && isPartial(state)) || contains(value, 'withheld')) return 'untold';
    const shown = showValue(value, path, mask);
    if (shown === attribute.before) return attribute.masked ? 'untold' : 'waits';
    return shown === attribute.after || (attribute.after === UNKNOWN_TEXT && isWhole(shown)) ? 'done' : 'untold';
  });
  if (all.includes('waits')) return 'waits';
  return all.length > 0 && all.every((one) => one === 'done') ? 'done' : 'untold';
}

const isPartial = (state: Value): boolean => is(state, 'mapping') && state.partial === true;
