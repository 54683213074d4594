import { parseAddress } from '../address.js';
import type { Action, ResourceChange } from '../model.js';
import { isAllStars } from '../starred.js';
import { REPLACE_AND_FORGET } from '../tally.js';
import { stringsIn } from '../value.js';
import {
  arrayIn,
  type JsonObject,
  objectIn,
  type PackedJson,
  stringIn,
  stringsAmong,
  toAttributes,
  unpack,
} from './lossless.js';

const SIMPLE_ACTIONS = new Set(['create', 'update', 'delete', 'read', 'forget']);
const NOT_CHANGES = new Set(['no-op', 'open', 'renew', 'close']);

export function actionOf(entry: JsonObject): Action | undefined {
  const actions = stringsAmong(objectIn(entry.change).actions);
  if (actions.length > 1) return 'replace';
  const [action = 'no-op'] = actions;
  if (NOT_CHANGES.has(action) || entry.mode === 'ephemeral') return undefined;
  // Plans of 0.12 "delete" a data source that is no longer configured.
  if (entry.mode === 'data' && action === 'delete') return undefined;
  // An action from a later release is still a change: it must not make the resource look clean.
  return SIMPLE_ACTIONS.has(action) ? (action as Action) : 'update';
}

/** Reads an entry of `resource_changes` or `resource_drift`. Empty if it changes nothing. */
export function readChange(entry: JsonObject): ResourceChange[] {
  const action = actionOf(entry);
  if (!action) return [];
  const change = objectIn(entry.change);
  const address = String(entry.address);
  const forgetsOld = action === 'replace' && arrayIn(change.actions).includes('forget');
  const after = toAttributes(change.after, change.after_sensitive, change.after_unknown);
  return [
    {
      address,
      deposed: stringIn(entry.deposed),
      type: stringIn(entry.type) ?? parseAddress(address).type,
      action,
      reason: forgetsOld ? REPLACE_AND_FORGET : stringIn(entry.action_reason),
      ...(action === 'replace' && arrayIn(change.actions)[0] === 'create' && { createsFirst: true as const }),
      before: toAttributes(change.before, change.before_sensitive),
      after,
      replacePaths: arrayIn(change.replace_paths).map((path) =>
        arrayIn(path).filter((step) => typeof step === 'string' || typeof step === 'number'),
      ),
      // In a plan that was copied from a CI log, two starred-out values look equal and may not be.
      ...(stringsIn(after).some(isAllStars) && { approximate: true }),
    },
  ];
}

/** The same, for entries that are looked at one after another: only the last that was asked for has its values in memory. */
export function readPackedChanges(entries: readonly PackedJson[]): ResourceChange[] {
  let last: { packed: PackedJson; changes: ResourceChange[] } | undefined;
  const read = (packed: PackedJson): ResourceChange[] => {
    if (last?.packed !== packed) last = { packed, changes: readChange(unpack(packed)) };
    return last.changes;
  };
  return entries.flatMap((packed) =>
    read(packed).map(({ before: _, after: __, ...rest }) => ({
      ...rest,
      get before() {
        return (read(packed)[0] as ResourceChange).before;
      },
      get after() {
        return (read(packed)[0] as ResourceChange).after;
      },
    })),
  );
}
