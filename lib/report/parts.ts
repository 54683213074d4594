import type { Diagnosis } from '../analysis/diagnosis.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import { NOTHING, type ShownChange, type ShownDiff } from '../mask/masked.js';
import type { ShownVerdict } from '../mask/verdict.js';
import { shortened } from '../util/shorten.js';
import type { Advice } from './advice/advice.js';
import { basisWords } from './advice/basis.js';
import { listOf, type Part, prose, type Span, text } from './message.js';
import { andMore, count, DONE } from './words.js';

type DiffToShow = ShownDiff & { readonly forcesReplacement?: boolean };
/** A change that only follows another. */
type Dependant = Pick<Diagnosis, 'address' | 'action' | 'chain' | 'cause'>;

/** Two strings that read the same would look like no change at all. A bare mask on each side is Terraform's own way. */
const unseenEdit = ({ before, after, masked }: ShownChange): string | undefined =>
  masked === 'edited' && before === after && before.startsWith('"') ? 'the masked part is edited' : undefined;

const noteOf = (...notes: (string | undefined)[]): string | undefined => notes.filter(Boolean).join(', ') || undefined;

export function diffParts(attributes: readonly DiffToShow[], most: number, where = 'in the plan'): Part[] {
  const { shown, more } = shortened(attributes, most);
  const rest = more > 0 ? [prose(andMore(more, 'attribute', where))] : [];
  const changes = shown.flatMap(({ inside = [], moreInside = 0, forcesReplacement, ...one }) => {
    const { path, before, after } = one;
    const forces = forcesReplacement ? 'forces replacement' : undefined;
    if (inside.length === 0) return [{ path, before, after, note: noteOf(one.element, unseenEdit(one), forces) }];
    const parts = shortened(inside, most);
    const cut = parts.more + moreInside;
    if (cut > 0) rest.push([`${andMore(cut, 'change')} inside `, { code: path }, ...prose(`, ${where}`)]);
    return [
      { path, before: NOTHING, after: NOTHING, note: noteOf(one.element, forces) },
      ...parts.shown.map((inner) => ({ ...inner, nested: true, note: noteOf(inner.element, unseenEdit(inner)) })),
    ];
  });
  return [
    ...(changes.length > 0 ? [{ is: 'diff', changes } as const] : []),
    ...rest.map((spans) => text(undefined, spans, true)),
  ];
}

const fixParts = ({ fix, hcl }: Pick<Advice, 'fix' | 'hcl'>): Part[] => [
  text('Do', prose(fix)),
  ...(hcl ? [{ is: 'hcl', code: hcl } as const] : []),
];

/** A cause that is not proved is not put as a fact. */
export const whyLabel = ({ likely }: Pick<ShownVerdict, 'likely'>): string => (likely ? 'Likely' : 'Why');

export const briefAdviceParts = (verdict: ShownVerdict, advice: Advice): Part[] => [
  text(whyLabel(verdict), prose(advice.why)),
  ...fixParts(advice),
];

export function adviceParts(verdict: ShownVerdict, advice: Advice): Part[] {
  // That a value changes needs no grounds.
  const isPlain = CAUSE_TRAITS[verdict.cause].isOrdinary && verdict.basis === 'structure';
  const basis = isPlain ? [] : [text('Evidence', prose(basisWords(verdict)), true)];
  return [...briefAdviceParts(verdict, advice), ...basis];
}

export const patchPart = (patch: string): Part => ({
  is: 'hcl',
  code: patch.replaceAll('\r', '').replaceAll('\t', '  ').trimEnd(),
  isPatch: true,
});

/** `verbose` adds the way from the root to each, and how to keep a data source from waiting for it. */
export function followerParts<One extends Dependant>(
  followers: readonly One[],
  most: number,
  adviceOn: (follower: One) => Advice,
  verbose: boolean | undefined,
): Part[] {
  if (followers.length === 0) return [];
  const via = ({ chain = [] }: Dependant): Span[] =>
    chain.flatMap((step, at) => [at === 0 ? ', through ' : ' → ', { code: step }]);
  const deferred = followers.filter(({ cause }) => verbose && cause === 'deferred-read');
  const remedies = shortened([...new Map(deferred.map(adviceOn).map((one) => [one.fix, one])).values()], 2);
  const destroyedFirst = followers.toSorted(
    (one, other) => Number(other.action === 'replace') - Number(one.action === 'replace'),
  );
  return [
    text('Effect', [`${count(followers.length, 'resource changes', 'resources change')} only because of this one:`]),
    listOf(destroyedFirst, most, (follower) => [
      { code: follower.address },
      ` is ${DONE[follower.action]}`,
      ...(verbose ? via(follower) : []),
    ]),
    ...remedies.shown.flatMap((remedy) => fixParts(remedy)),
    ...(remedies.more > 0 ? [text(undefined, prose(andMore(remedies.more, 'edit', 'with `--json`')), true)] : []),
  ];
}
