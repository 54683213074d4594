import { namesAccess } from '../../knowledge/access.js';
import { leafOf, looksLikeUsersData } from '../../knowledge/conventions.js';
import { BOOKKEEPING, NOT_CHOSEN, SYSTEM_KEY, VENDORS_KEY } from '../../knowledge/hints.js';
import { factsAt, type Site } from '../../knowledge/lookup.js';
import { freshnessIn } from '../../knowledge/machine-made.js';
import { schemaAt } from '../../knowledge/schema.js';
import { isInUsersMap, isKnownDefault } from '../../knowledge/sites.js';
import { type Difference, differencesInside } from '../../plan/diff/differences.js';
import { documentIn } from '../../plan/json/lossless.js';
import { namesOf } from '../../plan/path.js';
import { is, isZero, scalarText, unmarked, type Value } from '../../plan/value.js';
import { turnsUnknown } from '../cascade/node.js';
import { isPolicy } from '../equivalence/policy.js';
import { revokesAccess } from '../loss.js';
import { ignorableOf, isReadOnly, READ_ONLY, settingOf } from '../quotes.js';
import type { Remedy } from '../remedy.js';
import type { Observation, Rule } from '../rule.js';
import { isLeftOut } from '../rule.js';
import type { Verdict } from '../verdict.js';
import { likelyVerdict, restingOn } from '../verdict.js';
import { innerEvidence, within } from './equivalent-document.js';
import { withQuirk } from './known-quirk.js';

/** Looking at each beside each is only quick for a few. */
const MOST_COMPANIONS = 50;

const isBookkeeping = (site: Site): boolean => site.names.length > 1 && BOOKKEEPING.test(leafOf(site));

/** A time, a generated ID or a key under the platform's own prefix. Copied, it is refused or soon out of date. */
const isServicesOwn = (seen: Observation): boolean =>
  isBookkeeping(seen) ||
  SYSTEM_KEY.test(seen.names.at(-1) ?? '') ||
  (scalarText(seen.before) !== undefined && freshnessIn(seen.before, seen.names) === 'time');

/** Copied, its value may not fit another environment. One that is always the same, or is about access, is spelled out. */
function isVendorsKey(seen: Observation): boolean {
  const key = seen.names.at(-1) ?? '';
  const isDefault = isKnownDefault(seen, scalarText(seen.before) ?? '');
  return VENDORS_KEY.test(key) && !isDefault && !namesAccess({ ...seen, names: [key] });
}

/** A text of settings, such as YAML or `a=1;b=2`, that the service returns with more of them. */
function losesOnlySettings({ before, after }: Observation): boolean {
  if (typeof before !== 'string' || typeof after !== 'string' || after.length >= before.length) return false;
  const [old = [], planned = []] = [before, after].map((text) => text.split(/[\n;]/).filter((line) => line.trim()));
  const [kept, returned] = [new Set(planned), new Set(old)];
  const lost = old.filter((line) => !kept.has(line));
  const isSetting = (line: string): boolean => /^[\s-]{0,80}[\w./-]{1,100}[:=]/.test(line);
  return lost.length > 0 && lost.every(isSetting) && planned.every((line) => returned.has(line));
}

function remedyFor(seen: Observation): Remedy {
  if (isReadOnly(seen)) return READ_ONLY;
  const ignorable = ignorableOf(seen);
  if (isServicesOwn(seen) || (ignorable && isVendorsKey(seen)))
    return ignorable ? { kind: 'ignore', leftTo: 'service', ignorable } : { kind: 'none', because: 'services-own' };
  const holdsServicesOwn = differencesInside(seen.difference)?.some(
    (inner) => inner.after === null && isServicesOwn(within(seen, inner)),
  );
  return {
    kind: 'spell-out',
    what: holdsServicesOwn ? 'default-without-ids' : 'default',
    setting: settingOf(seen),
    ignorable,
  };
}

const filledIn = (seen: Observation): Verdict =>
  withQuirk(seen, likelyVerdict('server-default', { kind: 'filled-in' }, remedyFor(seen)));

const unsets = ({ before, after }: Observation): boolean =>
  isZero(after) && !isZero(before) && after !== false && scalarText(after) !== '0';

/** Whether each value that is set in a removed block, or the one value, passes the test. */
function everyLeaf(value: Value, site: Site, test: (text: string, site: Site) => boolean): boolean {
  if (isZero(value)) return true;
  if (is(value, 'list')) return value.items.every((item) => everyLeaf(item, site, test));
  if (!is(value, 'mapping')) return test(scalarText(value) ?? '', site);
  return [...value.entries].every(([key, entry]) => everyLeaf(entry, { ...site, names: [...site.names, key] }, test));
}

function isDefaultByFact(text: string, site: Site): boolean {
  if (isKnownDefault(site, text) || factsAt('default', site).some(({ values }) => !values)) return true;
  return schemaAt(site)?.readOnly === true;
}

function looksLikeDefault(text: string, site: Site): boolean {
  if (isDefaultByFact(text, site)) return true;
  if (looksLikeUsersData(site)) return SYSTEM_KEY.test(site.names.at(-1) ?? '');
  return NOT_CHOSEN.test(text) || isBookkeeping(site);
}

/** The plan keeps a computed value that is left out, unless it lies in a block that the provider plans anew. */
const dropsComputedValue = (seen: Observation): boolean =>
  seen.names.length > 1 &&
  seen.after === null &&
  seen.difference.shape === 'value' &&
  unsets(seen) &&
  schemaAt(seen)?.computed === true;

/** Of the attribute itself; or, in a document, of some part, and of every part that no other rule explains. */
function holds(seen: Observation, test: (part: Observation) => boolean): boolean {
  const inside = differencesInside(seen.difference);
  if (!inside) return test(seen);
  const passes = (inner: Difference): boolean => test(within(seen, inner));
  const looksAlike = (inner: Difference): boolean =>
    (innerEvidence(seen, inner)?.certainty ?? 'significant') !== 'significant';
  return inside.some(passes) && inside.every((inner) => passes(inner) || looksAlike(inner));
}

/** It takes one value out of a block or a document that stays, and no key of the user's. */
const dropsNestedValue = (seen: Observation): boolean =>
  seen.names.length > 1 && seen.after === null && seen.difference.shape === 'value' && !isInUsersMap(seen);

const isDefaultOrEmpty = (part: Observation): boolean =>
  isZero(part.before)
    ? Boolean(part.inDocument)
    : everyLeaf(part.before, part, looksLikeDefault) || dropsComputedValue(part);

/** Nested values go and nothing else changes, and some are plainly defaults: the rest are apt to be the same. */
function goesWithDefaults(seen: Observation): boolean {
  const inside = differencesInside(seen.difference);
  if (inside ? isPolicy(documentIn(seen.before) ?? null) : !dropsNestedValue(seen)) return false;
  if ((inside ?? seen.differences).length > MOST_COMPANIONS) return false;
  const parts = inside
    ? inside.filter((inner) => inner.shape !== 'order').map((inner) => within(seen, inner))
    : seen.differences.filter((other) => !turnsUnknown(other)).map((other) => beside(seen, other));
  return parts.every(dropsNestedValue) && parts.some(isDefaultOrEmpty) && parts.some(unsets);
}

const beside = (seen: Observation, difference: Difference): Observation => ({
  ...seen,
  names: namesOf(difference.path),
  difference,
  before: unmarked(difference.before),
  after: unmarked(difference.after),
});

export const knownDefault: Rule = (seen) => {
  const removesOnly = (test: (text: string, site: Site) => boolean): boolean =>
    holds(seen, (part) => unsets(part) && everyLeaf(part.before, part, test));
  if (removesOnly(isDefaultByFact)) return restingOn('fact', 'known-default', filledIn(seen));
  if (dropsComputedValue(seen)) return restingOn('fact', 'schema-computed', filledIn(seen));
  if (revokesAccess(seen)) return undefined;
  return removesOnly(looksLikeDefault) || goesWithDefaults(seen) ? filledIn(seen) : undefined;
};

/** For a diff that came back: whatever is unset, and returns. An older provider plans `0` or `false` for unset. */
export const anyDefault: Rule = (seen) => {
  if (revokesAccess(seen)) return undefined;
  const isUnset = seen.after === null || (isLeftOut(seen) && isZero(seen.after) && !isZero(seen.before));
  return isUnset || losesOnlySettings(seen) || holds(seen, unsets) ? filledIn(seen) : undefined;
};
