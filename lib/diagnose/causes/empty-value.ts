import { leafOf } from '../../knowledge/conventions.js';
import { PRESENCE_COUNTS, ZERO_IS_A_VALUE } from '../../knowledge/hints.js';
import { factsAt, type Site } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { isKnownDefault, isUsersKey, providersPart } from '../../knowledge/sites.js';
import type { Difference } from '../../plan/diff/differences.js';
import { namesOf } from '../../plan/path.js';
import { is, isBlank, isZero, scalarText, type Value } from '../../plan/value.js';
import { type Evidence, LIKELY, POSSIBLE, provedBy, SIGNIFICANT, weakest } from '../evidence.js';
import { because, code, serviceOf } from '../phrases.js';
import type { Observation } from '../rule.js';
import { asReturned, isReadOnly, lastResort } from '../snippets.js';
import { isLeftOut } from './configured.js';
import type { Equivalence } from './equivalence.js';

/** How sure it is that this empty value means the same as none. `ifSuspect` stands where its name says otherwise. */
function evidenceFor(value: Value, site: Site, ifSuspect: Evidence): Evidence {
  if (factsAt('meaningful-empty', site).length > 0) return SIGNIFICANT;
  const text = scalarText(value);
  if (text !== undefined) {
    if (isKnownDefault(providersPart(site), text)) return provedBy('fact', 'that value is the known default');
    return is(value, 'number') && ZERO_IS_A_VALUE.test(leafOf(site)) ? ifSuspect : LIKELY;
  }
  if (is(value, 'list'))
    return weakest(
      LIKELY,
      value.items.map((block) => evidenceFor(block, site, ifSuspect)),
    );
  if (!is(value, 'mapping')) return LIKELY;
  if (PRESENCE_COUNTS.test(leafOf(site))) return ifSuspect;
  if (isBlank(value) && schemaAt(site)?.type === 'map' && !isUsersKey(site))
    return provedBy('fact', "the provider's schema says that this is a map, and it has no keys either way");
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

function fixFor(seen: Observation): string {
  const { before, after, shown, difference } = seen;
  const path = code(shown.path);
  if (isReadOnly(seen)) return `${path} cannot be configured, so only the provider can end this.`;
  if (difference.shape === 'removed') return `Add ${path} to the configuration, as it is returned.${lastResort(seen)}`;
  if (before !== null) return `Set ${path} to ${code(shown.before)}, as it is returned.`;
  if (isLeftOut(seen))
    return `The configuration does not set ${path}: the value is the provider's default, so only the provider can end this.${lastResort(seen)}`;
  if (schemaAt(seen)?.required) return `${path} is required, so only the provider can end this.${lastResort(seen)}`;
  if (difference.shape === 'added')
    return `A block can switch something on just by being there, so check in the provider's docs what an empty ${path} does. Leave it out only if that is nothing.${lastResort(seen)}`;
  // What is left out takes its default, which need not be `false` or `0`.
  const check = isBlank(after) ? '' : ' Check that the plan is then empty: if it is not, the default is another value.';
  return `Where the configuration sets ${path} to this, leave it out.${check}`;
}

export const emptyValue: Equivalence = (seen) => {
  const { before, after, shown, difference } = seen;
  if (!isZero(before) || !isZero(after)) return undefined;
  if (difference.shape !== 'value' && !is(before ?? after, 'mapping')) return undefined;
  // An API returns 0 for what was never set. A configured 0 that does not come back may never have been sent.
  const [first = LIKELY, ...others] = [
    ...(before === null ? [] : [evidenceFor(before, seen, POSSIBLE)]),
    ...(after === null ? [] : [evidenceFor(after, seen, SIGNIFICANT)]),
  ];
  const said = (text: string): string => (text === 'null' ? 'nothing' : code(text));
  return {
    evidence: tradesPlaces(seen) ? SIGNIFICANT : weakest(first, others),
    cause: 'empty-value',
    why: because(
      seen,
      `the plan has ${said(shown.after)} for ${code(shown.path)} and ${serviceOf(seen.type)} returns ${said(shown.before)}: two ways to say "not set"`,
    ),
    fix: fixFor(seen),
    hcl: asReturned(seen),
  };
};
