import { isFreeText, isKnownToBeRewritten } from '../../knowledge/sites.js';
import { type Difference, differencesInside } from '../../plan/diff/differences.js';
import { namesOf } from '../../plan/path.js';
import { scalarText } from '../../plan/value.js';
import { compareIdentifiers, type Naming } from '../equivalence/identifiers.js';
import { unlessKnown } from '../equivalence/spelling.js';
import { type Evidence, POSSIBLE, provedBy, weakest } from '../evidence.js';
import { because, code, likelyAdvice, serviceOf } from '../phrases.js';
import type { Observation, Rule } from '../rule.js';
import { asReturned, lastResort } from '../snippets.js';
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

/** A proof takes two things: that both forms name one thing, and that the attribute is a reference and not mere text. */
function evidenceFor({ evidence, isSameThing }: Naming, seen: Observation): Evidence {
  const guess = weakest(evidence, [isFreeText(seen) ? POSSIBLE : undefined]);
  if (!isSameThing) return guess;
  return isKnownToBeRewritten('identifier-form', seen)
    ? provedBy('fact', 'the service is known to return this attribute in its other form')
    : unlessKnown('short-name', seen, guess);
}

export const identifierForm: Equivalence = (seen) => {
  const naming = namingOf(seen);
  if (!naming) return undefined;
  const { long, short, thing, returnsLong, longAttribute } = naming;
  const [given, returned] = returnsLong ? [short, long] : [long, short];
  const path = code(seen.shown.path);
  const reason = `the configuration gives ${thing ? `the ${thing}'s` : 'the'} ${given} and ${serviceOf(seen.type)} returns its ${returned}`;
  const found = {
    evidence: evidenceFor(naming, seen),
    cause: 'identifier-form',
    why: because(seen, reason, returnsLong || seen.drift !== undefined),
  } as const;
  if (naming.pinsVersion && returnsLong) {
    const fix = `Give ${path} the ${returned} from the resource or data source that knows the current one. Written out, it would stay at this version.`;
    return { ...found, fix: fix + lastResort(seen) };
  }
  const givenBy =
    returnsLong && longAttribute
      ? `, as the ${code(longAttribute)} attribute of the ${thing ?? 'resource'} gives it`
      : '';
  return { ...found, fix: `Use the ${returned} for ${path}${givenBy}.`, hcl: asReturned(seen) };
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
  return likelyAdvice(
    'identifier-form',
    because(seen, `${code(seen.shown.path)} names a principal by its canonical user ID, and AWS returns its ARN`, true),
    'Name it as an `AWS` principal, by the `iam_arn` of the origin access identity.',
  );
};
