import type { Attribute, Diagnosis } from '../analysis/diagnosis.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import { NOTHING, type ShownChange } from '../mask/masked.js';
import type { ShownVerdict } from '../mask/verdict.js';
import type { Advice } from './advice/advice.js';
import { basisWords } from './advice/basis.js';
import { listOf, type Part, prose, type Span, text } from './message.js';
import { count, DONE } from './words.js';

type Shown = Pick<Attribute, 'path' | 'before' | 'after' | 'inside' | 'masked' | 'element' | 'forcesReplacement'>;
/** A change that only follows another. */
type Dependant = Pick<Diagnosis, 'address' | 'action' | 'chain' | 'cause'>;

/** Two strings that read the same would look like no change at all. A bare mask on each side is Terraform's own way. */
const unseenEdit = ({ before, after, masked }: ShownChange): string | undefined =>
  masked === 'edited' && before === after && before.startsWith('"') ? 'the masked part is edited' : undefined;

const noteOf = (...notes: (string | undefined)[]): string | undefined => notes.filter(Boolean).join(', ') || undefined;

export function diffParts(attributes: readonly Shown[], most: number): Part[] {
  const changes = attributes.slice(0, most).flatMap(({ inside, forcesReplacement, ...shown }) => {
    const { path, before, after } = shown;
    const forces = forcesReplacement ? 'forces replacement' : undefined;
    if (!inside?.length) return [{ path, before, after, note: noteOf(shown.element, unseenEdit(shown), forces) }];
    const note = noteOf(shown.element, forces);
    return [
      { path, before: NOTHING, after: NOTHING, note },
      ...inside
        .slice(0, most)
        .map((inner) => ({ ...inner, nested: true, note: noteOf(inner.element, unseenEdit(inner)) })),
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

export function adviceParts(verdict: ShownVerdict, advice: Advice): Part[] {
  // That a value changes needs no grounds.
  const isPlain = CAUSE_TRAITS[verdict.cause].isOrdinary && verdict.basis === 'structure';
  const basis = isPlain ? [] : [text('Basis', prose(basisWords(verdict)), true)];
  return [text('Why', prose(advice.why)), ...fixParts(advice), ...basis];
}

export const patchPart = (patch: string): Part => ({
  is: 'hcl',
  code: patch.replaceAll('\r', '').replaceAll('\t', '  ').trimEnd(),
  isPatch: true,
});

export function followerParts<One extends Dependant>(
  followers: readonly One[],
  most: number,
  adviceOn: (follower: One) => Advice,
): Part[] {
  if (followers.length === 0) return [];
  const via = ({ chain = [] }: Dependant): Span[] =>
    chain.flatMap((step, at) => [at === 0 ? ', through ' : ' → ', { code: step }]);
  const deferred = followers.filter(({ cause }) => cause === 'deferred-read');
  const remedies = [...new Map(deferred.map(adviceOn).map((one) => [one.fix, one])).values()].slice(0, 2);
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
