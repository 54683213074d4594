import { leafOf, looksLikeUsersData } from '../../knowledge/conventions.js';
import { BOOKKEEPING, NOT_CHOSEN, SYSTEM_KEY } from '../../knowledge/hints.js';
import { factsAt, type Site } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { isInUsersMap, isKnownDefault } from '../../knowledge/sites.js';
import { type Difference, differencesInside } from '../../plan/diff/differences.js';
import { documentIn } from '../../plan/json/lossless.js';
import { namesOf } from '../../plan/path.js';
import { is, isZero, scalarText, unmarked, type Value } from '../../plan/value.js';
import { turnsUnknown } from '../cascade/node.js';
import { isPolicy } from '../equivalence/policy.js';
import type { Verdict } from '../evidence.js';
import { freshnessIn } from '../origin.js';
import { because, code, likelyAdvice, listed, restingOn, serviceOf } from '../phrases.js';
import type { Observation, Rule } from '../rule.js';
import { asReturned, ignoreChanges, ignoring, isReadOnly, lastResort } from '../snippets.js';
import { isLeftOut } from './configured.js';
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

function whatIsRemoved({ shown, difference }: Observation): string {
  if (difference.shape === 'removed') return `what the plan takes out of ${code(shown.path.replace(/\[\d+\]$/, ''))}`;
  const parts = (shown.inside ?? []).filter(({ after }) => after === 'null').map(({ path }) => code(path));
  return parts.length > 0 ? `${listed(parts)} of ${code(shown.path)}` : code(shown.path);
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

function fixFor(seen: Observation): Pick<Verdict, 'fix' | 'hcl'> {
  const path = code(seen.shown.path);
  if (isReadOnly(seen)) return { fix: `${path} cannot be configured, so only the provider can end this.` };
  if (isServicesOwn(seen)) {
    const how = ignoring(seen) ?? 'only the provider can end this';
    return { fix: `${path} is the service's own, and not for you to set: ${how}.`, hcl: ignoreChanges(seen) };
  }
  const fix = `If the returned value is the one that you want, spell out ${whatIsRemoved(seen)} in the configuration.`;
  const holdsServicesOwn = differencesInside(seen.difference)?.some(
    (inner) => inner.after === null && isServicesOwn(within(seen, inner)),
  );
  const except = holdsServicesOwn
    ? ' Do not copy an ID or a time that the service made: it may be refused, or be another after the next apply.'
    : '';
  return { fix: fix + except + lastResort(seen), hcl: asReturned(seen) };
}

function adviceFor(seen: Observation): Verdict {
  const reason = `${serviceOf(seen.type)} fills in what the configuration leaves out of ${code(seen.shown.path)}, and the plan removes it`;
  const { fix, hcl } = fixFor(seen);
  return withQuirk(seen, likelyAdvice('server-default', because(seen, reason), fix, hcl));
}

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
  if (removesOnly(isDefaultByFact)) return restingOn('fact', 'that value is a known default', adviceFor(seen));
  if (dropsComputedValue(seen))
    return restingOn('fact', "the provider's schema says that it computes this value", adviceFor(seen));
  return removesOnly(looksLikeDefault) || goesWithDefaults(seen) ? adviceFor(seen) : undefined;
};

/** For a diff that came back: whatever is unset, and returns. An older provider plans `0` or `false` for unset. */
export const anyDefault: Rule = (seen) => {
  const isUnset = seen.after === null || (isLeftOut(seen) && isZero(seen.after) && !isZero(seen.before));
  return isUnset || losesOnlySettings(seen) || holds(seen, unsets) ? adviceFor(seen) : undefined;
};
