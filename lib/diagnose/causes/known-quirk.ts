import type { NamedRemedy, QuirkFact } from '../../knowledge/fact.js';
import { factsAt } from '../../knowledge/lookup.js';
import { providerNameOf } from '../../plan/address.js';
import { type Difference, differencesInside } from '../../plan/diff/differences.js';
import { namesOf } from '../../plan/path.js';
import { isZero, scalarText, stringsIn, unmarked } from '../../plan/value.js';
import { valueAt } from '../../source/origin.js';
import { matchesWildcard } from '../../util/wildcard.js';
import { CAUSE_TRAITS } from '../cause-traits.js';
import type { Cause } from '../model.js';
import { ignorableOf, settingOf } from '../quotes.js';
import type { Remedy } from '../remedy.js';
import type { Observation, Rule } from '../rule.js';
import type { KnownBug, Verdict } from '../verdict.js';
import { likelyVerdict, restingOn } from '../verdict.js';

function shapeOf({ before, after }: Difference): QuirkFact['shape'] {
  if (before === null && after !== '') return 'set';
  return isZero(unmarked(after)) ? 'unset' : isZero(unmarked(before)) ? 'set' : 'edit';
}

/** One item of a list may come back as many, as `ALL` does, so for a list all of its planned items count. */
function isAboutValues(
  { rewrites }: QuirkFact,
  { before, after, shape, path }: Difference,
  { change }: Observation,
): boolean {
  if (!rewrites) return true;
  const planned = stringsIn(shape === 'value' ? after : valueAt(change.after, path.slice(0, -1)));
  return rewrites.some(
    ([given, returned]) =>
      planned.some((text) => matchesWildcard(given, text)) &&
      (before === null ? shape === 'added' : matchesWildcard(returned, scalarText(before) ?? '')),
  );
}

/** What is dropped unless a sibling has some value is not to blame where it has that, or for a part of it. */
function isKept({ remedy, paths }: QuirkFact, { names, change, difference: { path } }: Observation): boolean {
  if (remedy?.kind !== 'omit' || !remedy.unless) return false;
  const sibling = valueAt(change.after, [
    ...path.slice(0, path.lastIndexOf(names.at(-1) ?? '')),
    remedy.unless.argument,
  ]);
  return !paths.includes(names.join('.')) || remedy.unless.values.includes(scalarText(sibling) ?? '');
}

/** The quirks of the attribute itself, and of what changes inside it if it is a document. */
function quirksAt(seen: Observation): QuirkFact[] {
  const matching = (difference: Difference, names: readonly string[]): QuirkFact[] =>
    factsAt('quirk', { ...seen, names }).filter(
      (quirk) =>
        (!quirk.shape || quirk.shape === shapeOf(difference)) &&
        isAboutValues(quirk, difference, seen) &&
        !isKept(quirk, seen),
    );
  const own = matching(seen.difference, seen.names);
  const [first = [], ...others] = (differencesInside(seen.difference) ?? []).map((inner) =>
    matching(inner, [...seen.names, ...namesOf(inner.path)]),
  );
  // One real edit inside a document is enough to make it a real change.
  return [...own, ...(others.every(({ length }) => length > 0) ? first : [])];
}

/** A quirk of a whole provider says too little to explain one attribute. */
const specificQuirksAt = (seen: Observation): QuirkFact[] =>
  quirksAt(seen).filter(({ types }) => !types.some((type) => /^[a-z]+_\*$/.test(type)));

const explaining = (seen: Observation): QuirkFact[] =>
  specificQuirksAt(seen).filter(({ cause }) => cause !== 'computed-unknown');

function namedRemedy(named: NamedRemedy, seen: Observation): Remedy {
  switch (named.kind) {
    case 'none':
      return { kind: 'none', because: 'provider-bug' };
    case 'write-as-returned':
      return { kind: named.kind, setting: settingOf(seen) };
    case 'spell-out':
      return { kind: named.kind, what: 'default', setting: settingOf(seen) };
    case 'omit':
      return { ...named, what: 'value' };
    case 'ignore':
      return { kind: named.kind, leftTo: 'writer', ignorable: ignorableOf(seen) };
    case 'move-argument':
      return { ...named, from: seen.names.at(-1) ?? '' };
    case 'use-attribute':
    case 'log-in-at-provider':
      return named;
  }
}

/** The remedy that a fact names, or else its words alone. */
export function remedyOfFact(
  { remedy, fix }: Pick<QuirkFact, 'remedy' | 'fix'>,
  seen: Observation,
): Remedy | undefined {
  if (remedy) return { ...namedRemedy(remedy, seen), wording: fix };
  return fix === undefined ? undefined : { kind: 'text', wording: fix };
}

function verdictOf(seen: Observation, quirk: QuirkFact): Verdict {
  const remedy = remedyOfFact(quirk, seen) ?? { kind: 'none', because: 'provider-bug', ignorable: ignorableOf(seen) };
  return restingOn('fact', 'reported', likelyVerdict(quirk.cause, { kind: 'text', why: quirk.why }, remedy));
}

/** A value that is known never to come back, or always to be filled in. An edit could as well be real. */
export const evidentQuirk: Rule = (seen) => {
  const quirk = explaining(seen).find(
    ({ shape, conditional, rewrites }) => !conditional && (rewrites || shape === 'set' || shape === 'unset'),
  );
  return quirk && verdictOf(seen, quirk);
};

/** For a diff that came back: these very values are known to be rewritten, so no other writer need be suspected. */
export const knownRewrite: Rule = (seen) => {
  const quirk = explaining(seen).find(({ rewrites }) => rewrites);
  return quirk && verdictOf(seen, quirk);
};

/** For a diff that came back. */
export const anyQuirk: Rule = (seen) => explaining(seen).map((quirk) => verdictOf(seen, quirk))[0];

/** The service is known not to keep what is configured here, so a value that comes back is not merely respelled. */
export const isKnownNotToPersist = (seen: Observation): boolean =>
  seen.after !== null && explaining(seen).some(({ cause }) => cause === 'not-persisted');

/** Adds what is known of this very attribute to what a general rule has found. */
export function withQuirk<Found extends Pick<Verdict, 'cause' | 'remedy' | 'quirk'>>(
  seen: Observation,
  found: Found,
): Found {
  const isUnknown = found.cause === 'computed-unknown';
  const quirks = isUnknown ? quirksAt(seen).filter(({ cause }) => cause === found.cause) : explaining(seen);
  const quirk =
    quirks.find(({ cause }) => cause === found.cause) ??
    // A reported respelling or default fits a look-alike of another kind too.
    quirks.find(
      ({ cause }) =>
        CAUSE_TRAITS[found.cause].canBeNoise && (cause === 'server-default' || CAUSE_TRAITS[cause].canBeNoise),
    );
  if (!quirk) return found;
  // A fact with words alone says more of the remedy that the rule has found.
  const remedy = quirk.remedy ? remedyOfFact(quirk, seen) : { ...found.remedy, wording: quirk.fix };
  return { ...found, quirk: quirk.why, remedy };
}

export function knownBug(seen: Observation, cause: Cause): KnownBug | undefined {
  const quirk = quirksAt(seen).find((candidate) => candidate.cause === cause);
  return (
    quirk && { provider: providerNameOf(seen.type), since: quirk.since, fixedIn: quirk.fixedIn, source: quirk.source }
  );
}
