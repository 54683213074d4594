import { schemaAt } from '../../knowledge/schema.js';
import { isFreeText, isKnownToBeRewritten } from '../../knowledge/sites.js';
import { type Difference, differencesInside } from '../../plan/diff/differences.js';
import { namesOf } from '../../plan/path.js';
import { scalarText } from '../../plan/value.js';
import { compareIdentifiers, type Naming } from '../equivalence/identifiers.js';
import { unlessKnown } from '../equivalence/spelling.js';
import { type Evidence, POSSIBLE, provedBy, weakest } from '../evidence.js';
import { ignorableOf, settingOf } from '../quotes.js';
import type { Remedy } from '../remedy.js';
import type { Observation, Rule } from '../rule.js';
import { likelyVerdict } from '../verdict.js';
import type { Equivalence } from './equivalence.js';

const MOST_CHARACTERS = 2048;

function namingOf(seen: Observation): (Naming & { returnsLong: boolean }) | undefined {
  const { before, after } = seen;
  if (typeof before !== 'string' || typeof after !== 'string' || !before || !after) return undefined;
  if (before.length + after.length > MOST_CHARACTERS || before.toLowerCase() === after.toLowerCase()) return undefined;
  const orders = before.length >= after.length ? [true, false] : [false, true];
  for (const returnsLong of orders) {
    const naming = returnsLong ? compareIdentifiers(before, after, seen) : compareIdentifiers(after, before, seen);
    if (naming) return { ...naming, returnsLong };
  }
  return undefined;
}

const isArgumentForAnId = (seen: Observation): boolean =>
  schemaAt(seen)?.inUserMap === false && /_(?:id|arn)$/.test(seen.names.at(-1) ?? '');

/** A proof takes two things: that both forms name one thing, and that the attribute is a reference and not mere text. */
function evidenceFor({ evidence, isSameThing }: Naming, seen: Observation): Evidence {
  const guess = weakest(evidence, [isFreeText(seen) && !isArgumentForAnId(seen) ? POSSIBLE : undefined]);
  if (!isSameThing) return guess;
  return isKnownToBeRewritten('identifier-form', seen)
    ? provedBy('fact', 'known-other-form')
    : unlessKnown('short-name', seen, guess);
}

/** A shorter form is a part of what the user wrote. A longer one, written out, would bring an account into the code. */
function remedyFor(
  seen: Observation,
  { pinsVersion, returnsLong, longAttribute }: Naming & { returnsLong: boolean },
): Remedy {
  if (String(seen.after).includes(String(seen.before))) return { kind: 'write-as-returned', setting: settingOf(seen) };
  if (pinsVersion && returnsLong) return { kind: 'use-attribute', moves: true, ignorable: ignorableOf(seen) };
  return { kind: 'use-attribute', attribute: returnsLong ? longAttribute : undefined };
}

export const identifierForm: Equivalence = (seen) => {
  const naming = namingOf(seen);
  if (!naming) return undefined;
  const { long, short, thing, returnsLong } = naming;
  const [given, returned] = returnsLong ? [short, long] : [long, short];
  return {
    evidence: evidenceFor(naming, seen),
    cause: 'identifier-form',
    reason: { kind: 'other-form', given, returned, thing, recurs: returnsLong || seen.drift !== undefined },
    remedy: remedyFor(seen, naming),
  };
};

/** For a diff that came back: S3 is given a CloudFront identity's canonical user ID, and returns its ARN. */
export const principalForm: Rule = (seen) => {
  const inside = differencesInside(seen.difference) ?? [];
  const at = (kind: string): Difference[] =>
    inside.filter(({ path }) => namesOf(path).join('.') === `Statement.Principal.${kind}`);
  const given = at('CanonicalUser').filter(({ before }) => before === null);
  const returned = at('AWS').filter(
    ({ before, after }) => after === null && scalarText(before)?.includes(':cloudfront:'),
  );
  if (given.length === 0 || given.length !== returned.length || inside.length !== 2 * given.length) return undefined;
  return likelyVerdict('identifier-form', { kind: 'canonical-user' }, { kind: 'use-attribute', attribute: 'iam_arn' });
};
