import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { Advice, Attribute, Basis, Diagnosis } from '../diagnose/model.js';
import { NOTHING } from '../mask/masked.js';
import { listOf, type Part, prose, type Span, text } from './message.js';
import { count, DONE } from './words.js';

type Shown = Pick<Attribute, 'path' | 'before' | 'after' | 'inside' | 'forcesReplacement'>;
type Follower = Pick<Diagnosis, 'address' | 'action' | 'chain' | 'cause' | 'fix' | 'hcl'>;

export function diffParts(attributes: readonly Shown[], most: number): Part[] {
  const changes = attributes.slice(0, most).flatMap(({ path, before, after, inside, forcesReplacement }) => {
    const note = forcesReplacement ? 'forces replacement' : undefined;
    if (!inside?.length) return [{ path, before, after, note }];
    return [
      { path, before: NOTHING, after: NOTHING, note },
      ...inside.slice(0, most).map((inner) => ({ ...inner, nested: true })),
    ];
  });
  const rest = attributes.length - most;
  return [
    ...(changes.length > 0 ? [{ is: 'diff', changes } as const] : []),
    ...(rest > 0 ? [text(undefined, [`and ${count(rest, 'more attribute')}`], true)] : []),
  ];
}

const fixParts = ({ fix, hcl }: Pick<Advice, 'fix' | 'hcl'>, label = 'Fix'): Part[] => [
  text(label, prose(fix)),
  ...(hcl ? [{ is: 'hcl', code: hcl } as const] : []),
];

const BASIS_WORDS: Readonly<Record<Basis, string>> = {
  history: 'the diff came back after its apply',
  source: 'the configuration shows it',
  fact: 'a documented fact about this attribute',
  structure: 'the plan itself shows it',
  name: 'a guess from names and the look of the values',
};

/** What a verdict rests on, in a few words. The first release stored no basis. */
export const basisWords = ({ basis, grounds }: Pick<Advice, 'basis' | 'grounds'>): string | undefined =>
  grounds ?? (basis && BASIS_WORDS[basis]);

export function adviceParts(advice: Pick<Advice, 'cause' | 'why' | 'fix' | 'hcl' | 'basis' | 'grounds'>): Part[] {
  // That a value changes needs no grounds.
  const isPlain = CAUSE_TRAITS[advice.cause].isOrdinary && advice.basis === 'structure';
  const basis = isPlain ? undefined : basisWords(advice);
  return [text('Why', prose(advice.why)), ...fixParts(advice), ...(basis ? [text('Basis', prose(basis), true)] : [])];
}

export function followerParts(followers: readonly Follower[], most: number): Part[] {
  if (followers.length === 0) return [];
  const via = ({ chain = [] }: Follower): Span[] =>
    chain.flatMap((step, at) => [at === 0 ? ', through ' : ' → ', { code: step }]);
  const deferred = followers.filter(({ cause }) => cause === 'deferred-read');
  const remedies = [...new Map(deferred.map((one) => [one.fix, one])).values()].slice(0, 2);
  const destroyedFirst = followers.toSorted(
    (one, other) => Number(other.action === 'replace') - Number(one.action === 'replace'),
  );
  return [
    text('Cascade', [`${count(followers.length, 'resource changes', 'resources change')} only because of this one:`]),
    listOf(destroyedFirst, most, (follower) => [
      { code: follower.address },
      ` is ${DONE[follower.action]}`,
      ...via(follower),
    ]),
    ...remedies.flatMap((remedy) => fixParts(remedy)),
  ];
}
