import { leftAloneIn } from '../left-alone.js';
import { type Import, MODES, type Mode, type Plan, type RelatedResource } from '../model.js';
import { Refusal } from '../refusal.js';
import { list, mapping } from '../value.js';
import { actionOf, readPackedChanges } from './change.js';
import { arrayIn, type Json, type JsonObject, objectIn, stringIn, stringifyJson, stringsAmong } from './lossless.js';
import { readOutputs } from './outputs.js';
import { readConfiguration } from './references.js';
import type { Selection } from './selection.js';

export function readJsonPlan(selection: Selection, unit: string | undefined): Plan {
  const { top, entries, changes, state } = selection;
  const [, major = ''] = /^(\d+)\./.exec(stringIn(top.format_version) ?? '') ?? [];
  if (Number(major) > 1) throw new Refusal({ reason: 'too-new', version: major });

  const mode = modeOf(selection);
  const time = Date.parse(stringIn(top.timestamp) ?? '');
  const carriedSecrets = stringsAmong(objectIn(top.driftwatch).sensitive);
  return {
    format: 'json',
    unit,
    mode,
    time: Number.isNaN(time) ? undefined : time,
    changes,
    drift: readPackedChanges(selection.driftFor(mode)),
    leftAlone: leftAloneOf(selection, mode),
    moves: entries.flatMap(({ address, previous_address: from }) =>
      typeof from === 'string' ? [[from, String(address)] as const] : [],
    ),
    imports: entries.flatMap(readImport),
    outputs: readOutputs(selection.outputs, objectIn(selection.configuration.outputs)),
    invocations: [...selection.invocations],
    configuration: readConfiguration(selection.configuration),
    related: [...state.related, ...arrayIn(objectIn(top.driftwatch).related).map(readCarried)],
    ...(state.values && { state: state.values, variables: selection.variableValues() }),
    secrets: [...selection.secrets, ...carriedSecrets],
    notes: [],
  };
}

export function leftAloneOf({ top, drift, changes }: Selection, mode: Mode): string[] | undefined {
  if (mode !== 'complete') return undefined;
  const carried = stringsAmong(objectIn(top.driftwatch).leftAlone);
  return carried.length > 0 ? carried : leftAloneIn(readPackedChanges(drift.map(({ packed }) => packed)), changes);
}

function readImport({ address, change }: JsonObject): Import[] {
  const { importing } = objectIn(change);
  const { id, identity } = objectIn(importing);
  return importing ? [{ address: String(address), id: identity ? stringifyJson(identity) : stringIn(id) }] : [];
}

/** A related resource as `slimPlan` writes it. */
function readCarried(entry: Json): RelatedResource {
  const { address, type, shared } = objectIn(entry);
  const values = mapping([['shared', list(stringsAmong(shared))]]);
  return { address: stringIn(address) ?? '', type: stringIn(type) ?? '', values };
}

/** No key gives the mode, and OpenTofu does not even write `complete`. So it is told from what the plan leaves out. */
function modeOf({ top, entries, drift, managed, state, isInvocation }: Selection): Mode {
  const carried = MODES.find((mode) => mode === objectIn(top.driftwatch).mode);
  if (carried) return carried;
  if (top.errored === true) return 'errored';
  if (top.complete === false || isInvocation) return 'targeted';

  const pending = entries.filter((entry) => entry.mode !== 'data' && actionOf(entry));
  // The state in a plan is the refreshed one, which is empty if every object was deleted outside.
  const hadResources = state.managedCount > 0 || drift.length > 0;
  if (hadResources && managed.planned === 0 && pending.length === 0) return 'refresh-only';
  if (top.complete !== true && managed.planned < state.managedCount) return 'targeted';

  // An ordinary plan gives an `action_reason` for each deletion, and `plan -destroy` does not.
  const current = pending.filter(({ deposed }) => !deposed);
  const destroysAll = current.every((entry) => actionOf(entry) === 'delete' && !entry.action_reason);
  return current.length > 0 && managed.unchanged === 0 && destroysAll ? 'destroy' : 'complete';
}
