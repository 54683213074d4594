import type { Diagnosis } from '../analysis/diagnosis.js';
import type { CodeLocation, Mode } from '../plan/model.js';
import type { AuthoredChange, Comeback, KnownChange } from '../review/authorship.js';
import type { KnownDiff, Verdict } from '../review/model.js';
import type { Advice } from './advice/advice.js';
import { adviceOf } from './advice/advice.js';
import { adviceOnFix } from './advice/patch.js';
import type { CodePatch, ExplainedPlan } from './explanation.js';
import { type Card, type Detail, joined, listOf, type Message, type Part, prose, type Span, text } from './message.js';
import { adviceParts, diffParts, patchPart } from './parts.js';
import { count, DONE, span } from './words.js';

export interface ReviewedPlan extends ExplainedPlan {
  /** What the comment calls it. */
  readonly name: string;
  readonly verdict: Verdict;
  readonly authored: readonly AuthoredChange[];
  readonly known: readonly KnownChange[];
  readonly now: number;
  /** The line of code behind a change, or behind one of its attributes, where the code is at hand. */
  sourceOf(address: string, path?: string): (CodeLocation & { readonly url?: string }) | undefined;
  /** What ends a change that is proved to come back. */
  patchOf(address: string): CodePatch | undefined;
}

const MODE_WARNINGS: Readonly<Record<Mode, string | undefined>> = {
  complete: undefined,
  targeted: 'the plan is targeted, and says nothing of what it leaves out',
  'refresh-only': 'the plan is refresh-only, and shows no change to the code',
  destroy: 'the plan destroys the stack',
  errored: 'planning failed, so changes may be missing',
  fragment: 'this is only part of a plan, so changes may be missing',
};

/** "2 changes are yours; 5 were there before". A plan that is not whole never reads as having none. */
export function reviewSummary({ authored, known, mode }: ReviewedPlan): string {
  const warning = MODE_WARNINGS[mode];
  const none = known.length > 0 ? 'no change is yours' : 'no changes';
  const yours = authored.length > 0 ? `${count(authored.length, 'change is', 'changes are')} yours` : !warning && none;
  const before = known.length > 0 && `${known.length} ${known.length === 1 ? 'was' : 'were'} there before`;
  return [warning, yours, before].filter(Boolean).join('; ');
}

export function reviewMessage(plan: ReviewedPlan, detail: Detail): Message {
  const { authored, known, verdict } = plan;
  const rest = authored.slice(detail.cards);
  const inSight = known.filter(({ change }) => change.severity === 'critical');
  const cards = [
    ...authored.slice(0, detail.cards).map((one) => authoredCard(one, plan, detail)),
    ...cardOf(rest, 'plain', `${count(rest.length, 'more change')} of yours`, [
      listOf(rest, detail.items, ({ change, severity }) => [`${severity}: `, ...actionSpans(change)]),
    ]),
    ...returningCard(plan, detail),
    ...cardOf(inSight, 'critical', 'Not yours, but an apply of this pull request destroys data', [
      listOf(inSight, detail.items, (one) => knownSpans(one, plan)),
    ]),
    ...cardOf(verdict.ended, 'good', `This ends ${count(verdict.ended.length, 'diff')} that kept coming back`, [
      listOf(verdict.ended, detail.items, (diff) => [{ code: diff.address }, ` (${historyOf(diff, plan.now)})`]),
    ]),
    ...blindCard(plan, detail),
    ...knownCard(plan, detail),
  ];
  const notes = [...verdict.notes, ...plan.notes];
  return {
    title: [{ code: plan.name }, `: ${reviewSummary(plan)}`],
    cards,
    footer: notes.length > 0 ? prose(notes.join(' ')) : undefined,
  };
}

/** For a file, or a unit of it, that gave no plan. It takes the place of an earlier comment that would mislead. */
export const unreadMessage = (name: string, errors: readonly string[]): Message => ({
  title: [{ code: name }, ': a plan could not be read, so its changes are not shown'],
  cards: [{ tone: 'trouble', heading: ['Why'], parts: [{ is: 'list', items: errors.map(prose) }] }],
});

const cardOf = (items: readonly unknown[], tone: Card['tone'], heading: string, parts: Part[]): Card[] =>
  items.length > 0 ? [{ tone, heading: [heading], parts }] : [];

export const actionSpans = ({ address, deposed, action }: Diagnosis): Span[] => [
  { code: address },
  `${deposed ? ' (its deposed object)' : ''} is ${DONE[action]}`,
];

function codeParts(plan: ReviewedPlan, places: readonly (readonly [address: string, path?: string])[]): Part[] {
  const sources = places.flatMap(([address, path]) => plan.sourceOf(address, path) ?? []);
  const spans = new Map(
    sources.map(({ file, line, url }): [string, Span[]] => {
      const place = `${file}:${line}`;
      return [place, [url ? { link: url, text: place } : { code: place }]];
    }),
  );
  return spans.size > 0 ? [text('Code', joined([...spans.values()], ', '))] : [];
}

function authoredCard(authored: AuthoredChange, plan: ReviewedPlan, { items }: Detail): Card {
  const { change, verdict, attributes, reads, severity, noise } = authored;
  const own = verdict.edits.map((edit) => ({ ...edit, forcesReplacement: false }));
  const shown = own.length > 0 ? own : attributes;
  const readParts = reads.flatMap(({ address, edits }) => [
    text(undefined, ['It comes from ', { code: address }, ', which is now given:']),
    ...diffParts(
      edits.map((edit) => ({ ...edit, forcesReplacement: false })),
      items,
    ),
  ]);
  const older = change.attributes.filter(({ drives, path }) => drives && verdict.knownPaths.includes(path)).length;
  const places = [
    ...reads.flatMap(({ address, edits }) => edits.slice(0, items).map(({ path }) => [address, path] as const)),
    ...(own.length > 0 || attributes.length === 0
      ? [[change.address] as const]
      : attributes.slice(0, items).map(({ path }) => [change.address, path] as const)),
  ];
  return {
    tone: severity,
    badge: severity,
    heading: [...actionSpans(change), noise ? ' (noise)' : ''],
    parts: [
      ...diffParts(shown, items),
      ...readParts,
      ...codeParts(plan, places),
      ...(older > 0
        ? [
            text(
              undefined,
              [`${count(older, 'more attribute changes', 'more attributes change')} without your edit too`],
              true,
            ),
          ]
        : []),
    ],
  };
}

/** One patch may end many instances, and is shown only under the first. */
function patchesOnce(): (fix: ReturnType<ReviewedPlan['patchOf']>) => Part[] {
  const shown = new Set<string>();
  return (fix) => {
    if (!fix) return [];
    if (shown.has(fix.patch)) return [text('Patch', ['the same as above.'])];
    shown.add(fix.patch);
    const advice = adviceOnFix(fix.fix);
    return [text('Patch', prose(`${advice.why} ${advice.fix}`)), patchPart(fix.patch)];
  };
}

/** The code may prove what the plan alone does not, unless the patch is for a known diff beside the author's edit. */
export const isLikelyToComeBack = ({ change, verdict, comeback }: AuthoredChange, plan: ReviewedPlan): boolean =>
  comeback !== undefined || (!verdict.sameAction && plan.patchOf(change.address) !== undefined);

export const adviceOnComeback = ({ verdict, attribute }: Comeback, change: Diagnosis): Advice =>
  adviceOf(verdict, { ...change, attribute });

function returningCard(plan: ReviewedPlan, { cards }: Detail): Card[] {
  const all = plan.authored.filter((one) => isLikelyToComeBack(one, plan));
  const partsOfPatch = patchesOnce();
  const parts = all.slice(0, cards).flatMap(({ change, comeback }) => {
    const { address } = change;
    const fix = plan.patchOf(address);
    return [
      text(undefined, [{ code: address }, ...(comeback ? [', at ', { code: comeback.attribute.path }] : [])]),
      ...(fix ? partsOfPatch(fix) : comeback ? adviceParts(comeback.verdict, adviceOnComeback(comeback, change)) : []),
    ];
  });
  return cardOf(
    all,
    'trouble',
    `${count(all.length, 'change is', 'changes are')} likely to come back after the apply`,
    parts,
  );
}

/** Kept in sight: it is the one way in which an edit can be missing from the comment. */
function blindCard({ verdict }: ReviewedPlan, { items }: Detail): Card[] {
  const blind = verdict.changes.filter(({ blindPaths }) => blindPaths.length > 0);
  return cardOf(
    blind,
    'plain',
    'The plan hides these new values on both branches, so an edit inside them would not show',
    [
      listOf(blind, items, ({ address, blindPaths }) => [
        { code: address },
        ': ',
        ...joined(
          blindPaths.slice(0, items).map((path) => [{ code: path }]),
          ', ',
        ),
      ]),
    ],
  );
}

const historyOf = ({ kind, cause, since }: KnownDiff, now: number): string =>
  kind && since !== undefined ? `${kind} for ${span(Math.max(0, now - since))}, ${cause}` : cause;

const knownSpans = ({ change, verdict }: KnownChange, { now }: ReviewedPlan): Span[] => [
  ...actionSpans(change),
  ` (${historyOf(verdict.diff ?? change, now)})`,
];

function knownCard(plan: ReviewedPlan, { cards, items }: Detail): Card[] {
  const partsOfPatch = patchesOnce();
  const partsOf = (one: KnownChange): Part[] => {
    const { address, attributes } = one.change;
    const driving = attributes.filter(({ drives }) => drives);
    return [
      text(undefined, knownSpans(one, plan)),
      ...diffParts(driving, Math.ceil(items / 4)),
      ...codeParts(plan, [[address, driving[0]?.path]]),
      ...partsOfPatch(plan.patchOf(address)),
    ];
  };
  const rest = plan.known.slice(cards);
  const parts = [
    ...plan.known.slice(0, cards).flatMap(partsOf),
    ...(rest.length > 0 ? [listOf(rest, items, (one) => knownSpans(one, plan))] : []),
  ];
  const heading = `${count(plan.known.length, 'change was', 'changes were')} there before`;
  return cardOf(plan.known, 'plain', heading, parts).map((card) => ({ ...card, folded: true }));
}
