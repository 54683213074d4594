import type { Comeback } from '../analysis/returning.js';
import { hasChangeByHand, isByHand } from '../diagnose/by-hand.js';
import { MOST_SIGNED_CHANGES } from '../identity/signature.js';
import type { Mode } from '../plan/model.js';
import type { AuthoredStep, ReviewedStep } from '../review/authorship.js';
import type { KnownDiff, ReviewNote } from '../review/model.js';
import type { Review } from '../review/review.js';
import { shortened } from '../util/shorten.js';
import { briefAdviceOf } from './advice/action.js';
import { deedWords, undoingWords } from './advice/by-hand.js';
import { adviceOnFix } from './advice/patch.js';
import { termsOf } from './advice/subject.js';
import type { CodePatch, ExplainedChange, ExplainedPlan } from './explanation.js';
import { tagOf } from './headings.js';
import { type Card, type Detail, listOf, type Message, type Part, prose, type Span, someOf, text } from './message.js';
import { briefAdviceParts, diffParts, patchPart } from './parts.js';
import { planNoteText } from './plan-notes.js';
import { authoredCard, codeParts, IN_JSON, missingSpans, type SourceOf, stepSpans } from './review-step.js';
import { andMore, count, span } from './words.js';

export interface ReviewedPlan extends ExplainedPlan {
  /** What the comment calls it. */
  readonly name: string;
  readonly review: Review;
  /** Of the code of both branches. */
  readonly comparison: 'done' | 'no-code' | 'not-asked';
  readonly now: number;
  readonly sourceOf: SourceOf;
}

const MODE_WARNINGS: Readonly<Record<Mode, string | undefined>> = {
  complete: undefined,
  targeted: 'the plan is targeted, and says nothing of what it leaves out',
  'refresh-only': 'the plan is refresh-only, and shows no change to the code',
  destroy: 'the plan destroys the stack',
  errored: 'planning failed, so changes may be missing',
  fragment: 'this is only part of a plan, so changes may be missing',
};

const ALL_YOURS = 'so every change counts as yours.';

const NOTES: Readonly<Record<ReviewNote, string>> = {
  'no-history': `No plan of this stack has been dropped under this name, ${ALL_YOURS}`,
  'no-recent-plan': `The history has no recent, complete plan of the tracked branch, ${ALL_YOURS}`,
  unsigned: `The tracked branch's plan lacks what a review compares, as does one with no values or more than ${MOST_SIGNED_CHANGES} changes, ${ALL_YOURS}`,
  destroys: `The baseline destroys the stack, ${ALL_YOURS}`,
  'no-such-unit': `The baseline does not hold exactly one plan of this unit, ${ALL_YOURS}`,
  'partial-baseline': 'The baseline is not a complete plan: what it leaves out counts as yours.',
  'mixed-formats':
    'One plan is text and the other JSON. Text hides secrets and the positions in a list, so use JSON for both to compare those too.',
};

const WHY_UNSEEN: Readonly<Record<ReviewedPlan['comparison'], string>> = {
  'not-asked': 'Give `--base-ref`, and the code behind them is compared.',
  'no-code': 'The code was not compared: `--dir` must be the root module of this plan, on both branches.',
  done: 'They depend on something outside the code, such as a `-var`, a `--var-file` that was not given, or a file that git does not track.',
};

export const reviewNotes = ({ review, notes }: ReviewedPlan): string[] => [
  ...review.notes.map((note) => NOTES[note]),
  ...notes.map(planNoteText),
];

const unseenIn = ({ standings }: ReviewedStep): string[] =>
  [...standings].flatMap(([path, standing]) => (standing === 'unseen' ? path : []));

/** "2 changes are yours; 5 were there before". A plan that is not whole, or hides a value, never reads as having none. */
export function reviewSummary({ review: { steps, authored, known, doubtful }, mode }: ReviewedPlan): string {
  const warning = MODE_WARNINGS[mode];
  const unseen = steps.flatMap(unseenIn).length;
  const doubts = [
    unseen > 0 && `${count(unseen, 'hidden value')} could hold an edit`,
    doubtful.length > 0 && `${count(doubtful.length, 'change')} may be cancelled`,
  ].filter(Boolean);
  const plain = known.length > 0 ? 'no change is yours' : 'no changes';
  const none = doubts.length > 0 ? `nothing of yours shows, but ${doubts.join(' and ')}` : plain;
  const yours = authored.length > 0 ? `${count(authored.length, 'change is', 'changes are')} yours` : !warning && none;
  const before = known.length > 0 && `${known.length} ${known.length === 1 ? 'was' : 'were'} there before`;
  return [warning, yours, before].filter(Boolean).join('; ');
}

export function reviewMessage(plan: ReviewedPlan, detail: Detail): Message {
  const { authored, known, ended, doubtful } = plan.review;
  const { items } = detail;
  const { shown, more } = shortened(authored, detail.cards);
  const rest = authored.slice(shown.length);
  const inSight = known.filter(({ diagnosis }) => diagnosis?.loss?.of === 'data');
  const cards = [
    ...shown.map((one) => authoredCard(one, plan.sourceOf, items)),
    ...cardOf(rest, 'plain', `${count(more, 'more change')} of yours`, [
      listOf(rest, items, (one) => [`${one.severity}: `, ...stepSpans(one)], IN_JSON),
    ]),
    ...byHandCard(plan, detail),
    ...returningCard(plan, detail),
    ...cardOf(inSight, 'critical', 'Not yours, but an apply of this pull request destroys data', [
      listOf(inSight, items, (one) => knownSpans(one, plan), IN_JSON),
    ]),
    ...cardOf(
      ended,
      'good',
      `This ends ${count(ended.length, 'diff')}${ended.some(({ kind }) => kind === 'drifted') ? '' : ' that kept coming back'}`,
      [listOf(ended, items, (diff) => endedSpans(diff, plan.now, items), IN_JSON)],
    ),
    ...cardOf(
      doubtful,
      'plain',
      "The tracked branch's last plan had these: they were applied since, or this cancels them",
      [listOf(doubtful, items, (one) => missingSpans(one, items), IN_JSON)],
    ),
    ...unseenCard(plan, detail),
    ...knownCard(plan, detail),
  ];
  const notes = reviewNotes(plan);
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

/** What ends a change; of the author's, what ends the part that will come back. */
export function patchOf({
  diagnosis,
  comeback,
}: ReviewedStep & { readonly comeback?: Comeback }): CodePatch | undefined {
  const { patches = [] } = (diagnosis ?? {}) as Partial<ExplainedChange>;
  const path = comeback?.attribute?.path;
  return patches.find(({ fix }) => path === undefined || fix.attributes.some((one) => one.path === path));
}

/** One patch may end many instances, and is shown only under the first. */
function patchesOnce(): (patch: CodePatch | undefined) => Part[] {
  const shown = new Set<string>();
  return (found) => {
    if (!found) return [];
    if (shown.has(found.patch)) return [text('Patch', ['the same as above.'])];
    shown.add(found.patch);
    const advice = adviceOnFix(found.fix);
    return [text('Patch', prose(`${advice.why} ${advice.fix}`)), patchPart(found.patch)];
  };
}

function returningCard({ review }: ReviewedPlan, { cards }: Detail): Card[] {
  const all = review.authored.filter(({ comeback }) => comeback);
  const partsOfPatch = patchesOnce();
  const partsOf = (step: AuthoredStep): Part[] => {
    const { address, diagnosis, comeback } = step;
    if (!comeback || !diagnosis) return [];
    const { verdict, attribute } = comeback;
    const patch = patchOf(step);
    return [
      text(undefined, [{ code: address }, ...(attribute ? [', at ', { code: attribute.path }] : [])]),
      ...(patch ? partsOfPatch(patch) : briefAdviceParts(verdict, briefAdviceOf(verdict, { ...diagnosis, attribute }))),
    ];
  };
  const { shown, more } = shortened(all, cards);
  return cardOf(
    all,
    'trouble',
    `${count(all.length, 'change is', 'changes are')} likely to come back after the apply`,
    [...shown.flatMap(partsOf), ...(more > 0 ? [text(undefined, prose(andMore(more, '', IN_JSON)), true)] : [])],
  );
}

/** In sight whoever's they are: the author decides, by merging, that somebody's change is undone. */
function byHandCard({ review }: ReviewedPlan, { items }: Detail): Card[] {
  const all = [...review.authored, ...review.known].flatMap(({ diagnosis, diff, ignored = [] }) => {
    // Text does not show the refresh, but the stack's history may know.
    const isUndone = diagnosis && (hasChangeByHand(diagnosis) || diff?.kind === 'drifted');
    const attribute = diagnosis?.attributes.find((one) => isByHand(one) && !ignored.includes(one.path));
    return isUndone && (attribute || ignored.length === 0) ? { diagnosis, attribute } : [];
  });
  const spansOf = ({ diagnosis, attribute }: (typeof all)[number]): Span[] => {
    const [verdict, terms] = [attribute ?? diagnosis, termsOf({ ...diagnosis, attribute })];
    return [
      { code: diagnosis.address },
      ': ',
      ...prose(`${deedWords(verdict, terms)}. ${undoingWords(verdict, terms)}`),
    ];
  };
  const keep = 'To keep one, run `driftwatch fix tfplan --adopt` with its address, and commit that first.';
  return cardOf(all, 'high', `An apply of this pull request undoes ${count(all.length, 'change')} made by hand`, [
    listOf(all, items, spansOf, IN_JSON),
    text(undefined, prose(keep), true),
  ]);
}

/** Kept in sight: it is the one way in which an edit can be missing from the rest of the comment. */
function unseenCard({ review, comparison }: ReviewedPlan, { items }: Detail): Card[] {
  const all = review.steps.filter((step) => unseenIn(step).length > 0);
  const spansOf = (step: ReviewedStep): Span[] => [
    { code: step.address },
    ': ',
    ...someOf(unseenIn(step), items, (path) => [{ code: path }]),
  ];
  return cardOf(
    all,
    'plain',
    'The plan hides these new values on both branches, so an edit inside them would not show',
    [listOf(all, items, spansOf, IN_JSON), text(undefined, prose(WHY_UNSEEN[comparison]), true)],
  );
}

const historyOf = ({ kind, cause, since }: Pick<KnownDiff, 'kind' | 'cause' | 'since'>, now: number): string =>
  kind && since !== undefined ? `, for ${span(Math.max(0, now - since))} ${tagOf({ kind, cause })}` : ` [${cause}]`;

const endedSpans = (diff: Review['ended'][number], now: number, most: number): Span[] => [
  { code: diff.address },
  diff.paths.length > 0 ? ': ' : '',
  ...someOf(diff.paths, most, (path) => [{ code: path }]),
  historyOf(diff, now),
];

/** Its age is the history's, and its cause that of today's plan and code. */
const knownSpans = (step: ReviewedStep, { now }: ReviewedPlan): Span[] => [
  ...stepSpans(step),
  step.diagnosis ? historyOf({ ...step.diff, cause: causeOf(step, step.diagnosis) }, now) : '',
];

const causeOf = ({ diff }: ReviewedStep, { basis, cause }: ExplainedChange): KnownDiff['cause'] =>
  basis === 'source' || !diff?.id ? cause : diff.cause;

function knownCard(plan: ReviewedPlan, { cards, items }: Detail): Card[] {
  const { known } = plan.review;
  const partsOfPatch = patchesOnce();
  const partsOf = (step: ReviewedStep): Part[] => {
    const driving = step.diagnosis?.attributes.filter(({ drives }) => drives) ?? [];
    return [
      text(undefined, knownSpans(step, plan)),
      ...diffParts(driving, Math.ceil(items / 4)),
      ...codeParts(plan.sourceOf, step.diagnosis ? [[step.address, driving[0]?.path]] : []),
      ...partsOfPatch(patchOf(step)),
    ];
  };
  const { shown } = shortened(known, cards);
  const rest = known.slice(shown.length);
  const parts = [
    ...shown.flatMap(partsOf),
    ...(rest.length > 0 ? [listOf(rest, items, (one) => knownSpans(one, plan), IN_JSON)] : []),
  ];
  const heading = `${count(known.length, 'change was', 'changes were')} there before`;
  return cardOf(known, 'plain', heading, parts).map((card) => ({ ...card, folded: true }));
}
