import { leafOf } from '../../knowledge/conventions.js';
import { PRESENCE_COUNTS, ZERO_IS_A_VALUE } from '../../knowledge/hints.js';
import { factsAt, type Site } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { isKnownDefault, isUsersKey, providersPart } from '../../knowledge/sites.js';
import type { Difference } from '../../plan/diff/differences.js';
import { namesOf } from '../../plan/path.js';
import { is, isBlank, isZero, scalarText, type Value } from '../../plan/value.js';
import { type Evidence, LIKELY, POSSIBLE, provedBy, SIGNIFICANT, UNPROVABLE, weakest } from '../evidence.js';
import { ignorableOf, isReadOnly, READ_ONLY, settingOf } from '../quotes.js';
import type { Remedy } from '../remedy.js';
import type { Observation } from '../rule.js';
import { isLeftOut } from '../rule.js';
import type { Equivalence } from './equivalence.js';

/** How sure it is that this empty value means the same as none. `ifSuspect` stands where its name says otherwise. */
function evidenceFor(value: Value, site: Site, ifSuspect: Evidence): Evidence {
  if (factsAt('meaningful-empty', site).length > 0) return SIGNIFICANT;
  const text = scalarText(value);
  if (text !== undefined) {
    if (isKnownDefault(providersPart(site), text)) return provedBy('fact', 'known-default');
    if (text === '') return LIKELY;
    // The provider may have dropped a `false` or a `0`, and the default may be `true`.
    return weakest(UNPROVABLE, [is(value, 'number') && ZERO_IS_A_VALUE.test(leafOf(site)) ? ifSuspect : undefined]);
  }
  if (is(value, 'list') && isBlank(value))
    return isKnownDefault(providersPart(site), '[]') ? provedBy('fact', 'known-default') : UNPROVABLE;
  if (is(value, 'list'))
    return weakest(
      LIKELY,
      value.items.map((block) => evidenceFor(block, site, ifSuspect)),
    );
  if (!is(value, 'mapping')) return LIKELY;
  if (PRESENCE_COUNTS.test(leafOf(site))) return ifSuspect;
  if (isBlank(value) && schemaAt(site)?.type === 'map' && !isUsersKey(site)) return provedBy('fact', 'schema-map');
  // A block may switch something on by being there, whatever is in it.
  const entries = [...value.entries].filter(([, entry]) => entry !== null);
  return weakest(
    LIKELY,
    entries.map(([key, entry]) => evidenceFor(entry, { ...site, names: [...site.names, key] }, ifSuspect)),
  );
}

/** Looking at each beside each is only quick for a few. */
const MOST_NEIGHBOURS = 200;

/** An empty object goes and another comes beside it, as `allow {}` gives way to `block {}`: its name is the value. */
function tradesPlaces({ difference, differences, inDocument }: Observation): boolean {
  const holderOf = ({ path }: Difference): string => namesOf(path).slice(0, -1).join('.');
  const comes = ({ before, after }: Difference): boolean => before === null && is(after, 'mapping') && isBlank(after);
  const goes = ({ before, after }: Difference): boolean => after === null && is(before, 'mapping') && isBlank(before);
  if (inDocument || differences.length > MOST_NEIGHBOURS || !(comes(difference) || goes(difference))) return false;
  const isOpposite = comes(difference) ? goes : comes;
  return differences.some((other) => isOpposite(other) && holderOf(other) === holderOf(difference));
}

function remedyFor(seen: Observation): Remedy {
  const { before, after, difference } = seen;
  if (isReadOnly(seen)) return READ_ONLY;
  const [setting, ignorable] = [settingOf(seen), ignorableOf(seen)];
  if (difference.shape === 'removed') return { kind: 'spell-out', what: 'empty-element', ignorable };
  if (before !== null) return { kind: 'write-as-returned', setting };
  if (isLeftOut(seen)) return { kind: 'none', because: 'providers-default', ignorable };
  if (schemaAt(seen)?.required) return { kind: 'none', because: 'required', ignorable };
  if (difference.shape === 'added') return { kind: 'omit', what: 'block', ignorable };
  return { kind: 'omit', what: isBlank(after) ? 'value' : 'zero' };
}

export const emptyValue: Equivalence = (seen) => {
  const { before, after, difference } = seen;
  if (!isZero(before) || !isZero(after)) return undefined;
  if (difference.shape !== 'value' && !is(before ?? after, 'mapping')) return undefined;
  // An API returns 0 for what was never set. A configured 0 that does not come back may never have been sent.
  const [first = LIKELY, ...others] = [
    ...(before === null ? [] : [evidenceFor(before, seen, POSSIBLE)]),
    ...(after === null ? [] : [evidenceFor(after, seen, SIGNIFICANT)]),
  ];
  return {
    evidence: tradesPlaces(seen) ? SIGNIFICANT : weakest(first, others),
    cause: 'empty-value',
    reason: { kind: 'empty' },
    remedy: remedyFor(seen),
  };
};
