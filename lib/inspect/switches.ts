import type { CodeEvidence } from '../diagnose/reason.js';
import { siteAt } from '../knowledge/lookup.js';
import { schemaAt } from '../knowledge/schema.js';
import { isInUsersMap } from '../knowledge/sites.js';
import { originOf } from '../source/origin.js';
import { keysOf, select } from '../source/traced.js';
import type { TracedAttribute } from './traced-attribute.js';

/** `enabled` switches its whole nested block; `backup_enabled` and `enable_backup` switch each `backup_…`. */
function switches(argument: string, name: string, isNested: boolean): boolean {
  const feature = argument.replace(/^enabled?(?:_|$)|_enabled$/, '');
  return feature !== argument && argument !== name && (feature ? name.startsWith(`${feature}_`) : isNested);
}

/** For a value that did not take hold, for no known reason: it is a setting of something that is switched off. */
export function switchEvidence(traced: TracedAttribute): CodeEvidence | undefined {
  const { verdict, difference, instance, change, origin } = traced;
  const isUnexplained = verdict.cause === 'not-persisted' && verdict.remedy.kind === 'check';
  const end = difference.path.findLastIndex((step) => typeof step === 'string');
  const [name, site] = [String(difference.path[end]), siteAt(traced, difference.path)];
  // A `false` that is left out would take its default, which may be `true`.
  if (!isUnexplained || origin.rest.length > 0 || difference.after === null || difference.after === false)
    return undefined;
  if (schemaAt(site)?.required || isInUsersMap(site)) return undefined;
  const { traced: body, rest } = originOf(instance, difference.path.slice(0, end), change.after);
  const isOff = (argument: string): boolean =>
    switches(argument, name, end > 0) && select(body, argument).value === false;
  const by = body.block && rest.length === 0 ? keysOf(body).find(isOff) : undefined;
  return by ? { kind: 'switched-off', by } : undefined;
}
