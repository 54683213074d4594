import assert from 'node:assert';
import type { Mode } from '../model.js';
import { sharedWith } from '../related.js';
import { type JsonObject, objectIn, stringifyJson, toValue, unpack } from './lossless.js';
import { withoutSecretValues } from './outputs.js';
import { leftAloneOf } from './plan.js';
import type { Selection } from './selection.js';

/**
 * A JSON plan without its variables, state, constants and no-ops. What these showed is carried under one key
 * of our own: the plan's mode, which values in its changes are copies of secrets, the related resources,
 * and where it leaves drift alone.
 */
export function slimPlan(selection: Selection, mode: Mode, sensitive: readonly string[]): string {
  const { top, entries, configuration, keepsJson } = selection;
  // A plan that is to be written again must have been read with `keepJson`.
  assert(keepsJson);
  const leftAlone = leftAloneOf(selection, mode);
  return stringifyJson({
    format_version: top.format_version ?? '1.0',
    terraform_version: top.terraform_version,
    timestamp: top.timestamp,
    driftwatch: {
      mode,
      sensitive,
      related: relatedIn(selection, mode),
      leftAlone: leftAlone?.length ? leftAlone : undefined,
    },
    resource_changes: entries,
    resource_drift: selection.driftFor(mode).map(unpack),
    output_changes: withoutSecretValues(selection.outputs),
    action_invocations: [...selection.invocations].map((address) => ({ address })),
    configuration: { root_module: configuration },
  });
}

/** Only the values that a changed resource has too can show a rival, and those give away nothing new. */
function relatedIn({ entries, drift, state }: Selection, mode: Mode): JsonObject[] | undefined {
  if (state.related.length === 0) return undefined;
  const live =
    mode === 'refresh-only'
      ? drift.map(({ packed }) => objectIn(unpack(packed).change).after)
      : entries.map(({ change }) => objectIn(change).before);
  const sharedOf = sharedWith(live.map((values) => toValue(values)));
  return state.related
    .map((resource) => ({ address: resource.address, type: resource.type, shared: sharedOf(resource) }))
    .filter(({ shared }) => shared.length > 0);
}
