import type { Plan } from '../model.js';
import { Refusal } from '../refusal.js';
import { objectIn, stringIn } from './lossless.js';
import { readJsonPlan } from './plan.js';
import type { Selection } from './selection.js';

export interface JsonDocument {
  readonly plan?: Plan;
  readonly versions: readonly (readonly [name: string, version: string])[];
  /** Why the document is not a plan. It is reported only if the file holds nothing else. */
  readonly refusal?: Refusal;
}

const VERSION = /^\d[\w.+-]{0,40}$/;

export function readJsonDocument(selection: Selection, unit: string | undefined): JsonDocument {
  const { top } = selection;
  const versions = [
    ['terraform', top.terraform_version],
    ...Object.entries(objectIn(top.provider_selections)),
  ] as const;
  const known = versions
    .map(([source, version]) => [source.slice(source.lastIndexOf('/') + 1), stringIn(version) ?? ''] as const)
    .filter(([, version]) => VERSION.test(version));

  if (top.planned_values || top.resource_changes) return { plan: readJsonPlan(selection, unit), versions: known };
  if (top.encryption_version) return { versions: [], refusal: new Refusal({ reason: 'encrypted' }) };
  if (top.provider_selections) return { versions: known };
  if (top.provider_schemas) return { versions: [], refusal: new Refusal({ reason: 'schema' }) };
  if (top.values || top.lineage || top.format_version) {
    return { versions: [], refusal: new Refusal({ reason: 'state' }) };
  }
  return { versions: known };
}
