import { isTag, leafOf } from '../../knowledge/conventions.js';
import { HAS_REVISIONS, UPGRADED_BY_SERVICE } from '../../knowledge/hints.js';
import { freshnessIn } from '../../knowledge/machine-made.js';
import { isFreeText } from '../../knowledge/sites.js';
import { compareVersions } from '../../knowledge/versions.js';
import { canonical } from '../../plan/diff/canonical.js';
import { differencesInside } from '../../plan/diff/differences.js';
import { namesOf } from '../../plan/path.js';
import { entryOf, is, isBlank, scalarText, type Value } from '../../plan/value.js';
import { ignorableOf, isReadOnly, READ_ONLY, settingOf } from '../quotes.js';
import type { Remedy } from '../remedy.js';
import type { Observation, Rule } from '../rule.js';
import { certainVerdict, likelyVerdict, restingOn } from '../verdict.js';

const DATE = /(?<![\w.])(?:20\d\d[-/]\d\d[-/]\d\d|\d\d?[./]\d\d?[./]20\d\d)(?![\d.])/;

/** A scanner's timestamp is another one tomorrow, so it cannot be adopted. */
export function isStamp({ before, names }: Observation): boolean {
  const text = scalarText(before);
  return text !== undefined && text.length <= 500 && (DATE.test(text) || freshnessIn(before, names) === 'time');
}

function remedyFor(seen: Observation): Remedy {
  if (isReadOnly(seen)) return READ_ONLY;
  if (isStamp(seen)) return { kind: 'find-writer', goal: 'stop-stamp', ignorable: ignorableOf(seen) };
  // Free text may come back as a stand-in, such as `REDACTED`.
  const mayBeAdopted = !takesAccessAway(seen) && (!isFreeText(seen) || isTag(seen));
  return { kind: 'find-writer', goal: 'adopt-or-undo', setting: mayBeAdopted ? settingOf(seen) : undefined };
}

export const externalChange: Rule = (seen) => {
  const { drift } = seen;
  // A refresh that turns null into [] has found no change.
  if (!drift || (isBlank(drift.before) && isBlank(drift.after)) || !undoesRefresh(seen)) return undefined;
  const verdict = certainVerdict('external-change', { kind: 'outside', what: 'changed' }, remedyFor(seen));
  return restingOn('structure', 'refreshed', verdict);
};

/** The code may have been edited in the same list that the refresh found changed. */
function undoesRefresh(seen: Observation): boolean {
  const { resourceDrift, drift, difference, format, names } = seen;
  if (!resourceDrift || !drift) return false;
  if (format !== 'json' || (difference.shape !== 'added' && difference.shape !== 'removed')) return true;
  const [element, gained] = difference.shape === 'removed' ? [difference.before, 1] : [difference.after, -1];
  const countIn = (side: Value): number => countsAt(side, names).get(canonical(element)) ?? 0;
  return Math.sign(countIn(resourceDrift.after) - countIn(resourceDrift.before)) === gained;
}

const counted = new WeakMap<object, Map<string, Map<string, number>>>();

/** How often each element occurs in the lists at a place. A list may have thousands that differ, so it is counted once. */
function countsAt(resource: Value, names: readonly string[]): ReadonlyMap<string, number> {
  if (!is(resource, 'mapping')) return new Map();
  const known = counted.get(resource) ?? new Map<string, Map<string, number>>();
  const counts = known.get(names.join('\0')) ?? new Map<string, number>();
  if (counts.size > 0) return counts;
  const itemsOf = (value: Value): Value[] => (is(value, 'list') ? value.items.flatMap(itemsOf) : [value]);
  const elements = names.reduce<Value[]>(
    (values, name) => values.flatMap((one) => itemsOf(entryOf(one, name))),
    [resource],
  );
  for (const text of elements.map(canonical)) counts.set(text, (counts.get(text) ?? 0) + 1);
  counted.set(resource, known.set(names.join('\0'), counts));
  return counts;
}

/** For a diff that came back: the plan takes a time away, or goes back to an older one. */
export const stampedOutside: Rule = (seen) => {
  if (!isStamp(seen)) return undefined;
  const [old = '', planned = ''] = [scalarText(seen.before), scalarText(seen.after)];
  const goesBack = Date.parse(old) > Date.parse(planned) || Number(old) > Number(planned || Number.NaN);
  if (!goesBack && !(seen.after === null && isTag(seen))) return undefined;
  return likelyVerdict('external-change', { kind: 'outside', what: 'stamped' }, remedyFor(seen));
};

/** The plan takes a statement, a principal or an action out of a policy. No service grants those by default. */
const takesAccessAway = ({ difference }: Observation): boolean =>
  (differencesInside(difference) ?? []).some(
    ({ path, before, after }) =>
      after === null && !isBlank(before) && /^Statement(?:$|\.(?:Principal|Action)\b)/.test(namesOf(path).join('.')),
  );

/** For a diff that came back. */
export const grantedOutside: Rule = (seen) => {
  if (!takesAccessAway(seen)) return undefined;
  return likelyVerdict(
    'external-change',
    { kind: 'outside', what: 'granted' },
    { kind: 'find-writer', goal: 'stop-grant' },
  );
};

/** What follows the last colon of a layer's ARN, a task definition or an image, where the rest stays. */
function revisionsOf(before: string, after: string): [string, string] | undefined {
  const [old, planned] = [before, after].map((text) => /^(.+):(v?\d[\d.]*)$/.exec(text));
  return old && planned && old[1] === planned[1] ? [old[2] as string, planned[2] as string] : undefined;
}

/** For a diff that came back: each apply goes back to an older revision, and a pipeline publishes the next. */
export const newerRevision: Rule = (seen) => {
  const revisions = revisionsOf(scalarText(seen.before) ?? '', scalarText(seen.after) ?? '');
  if (!revisions || !HAS_REVISIONS.test(leafOf(seen)) || compareVersions(...revisions) <= 0) return undefined;
  const remedy: Remedy = { kind: 'find-writer', goal: 'one-deployer', ignorable: ignorableOf(seen) };
  return likelyVerdict('external-change', { kind: 'outside', what: 'deployed' }, remedy);
};

/** For a diff that came back: services upgrade themselves, and do not go back. */
export const automaticUpgrade: Rule = (seen) => {
  const [before = '', after = ''] = [scalarText(seen.before), scalarText(seen.after)];
  if (!UPGRADED_BY_SERVICE.test(leafOf(seen)) || !/^v?\d/.test(after) || compareVersions(before, after) <= 0)
    return undefined;
  const remedy: Remedy = { kind: 'adopt', what: 'version', setting: settingOf(seen) };
  return likelyVerdict('external-change', { kind: 'outside', what: 'upgraded' }, remedy);
};
