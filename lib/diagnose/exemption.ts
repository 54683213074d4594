import { namesAccess } from '../knowledge/access.js';
import { factsAt } from '../knowledge/lookup.js';
import { differencesInside } from '../plan/diff/differences.js';
import { namesOf } from '../plan/path.js';
import type { Cause } from './model.js';
import type { Observation } from './rule.js';
import type { Verdict } from './verdict.js';

/** The service or a controller writes the value. */
const WRITTEN_BY_OTHERS: readonly Cause[] = ['server-default', 'competing-owner', 'external-change'];

/** Where `ignore_changes` has no effect, a field that others write goes into the provider's own list. */
export function withExemption(verdict: Verdict, seen: Observation): Verdict {
  const [fact] = factsAt('exemption', seen);
  if (!fact) return verdict;
  const parts = differencesInside(seen.difference) ?? [{ ...seen.difference, path: [] }];
  const isHarmless = parts.every(
    ({ path, shape }) => shape === 'value' && !namesAccess({ ...seen, names: [...seen.names, ...namesOf(path)] }),
  );
  const exempt = (one: Verdict): Verdict => {
    // A refresh alone has shown a change, but not that it is the service's or a controller's.
    const fits = isHarmless && WRITTEN_BY_OTHERS.includes(one.cause) && one.grounds !== 'refreshed';
    const remedy = fits ? ({ kind: 'exempt', list: fact.list, defaults: fact.defaults } as const) : one.remedy;
    return { ...one, remedy, survivor: one.survivor && exempt(one.survivor) };
  };
  return exempt(verdict);
}
