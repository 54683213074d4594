import type { Attribute, DiagnosedPlan, Diagnosis } from '../analysis/diagnosis.js';
import type { Annotations } from '../diagnose/annotate.js';
import { isByHand } from '../diagnose/by-hand.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { Fix } from '../fix/fix.js';
import { type FindingGroup, groupUnderRoots } from '../history/news/finding-groups.js';
import { isCodeEvidence } from '../inspect/evidence.js';
import type { CodePlace, Mode } from '../plan/model.js';
import { briefAdviceOf, briefAdviceOnChange } from './advice/action.js';
import type { Advice } from './advice/advice.js';
import { adviceOf, adviceOnAttribute, adviceOnChange } from './advice/advice.js';
import { basisWords } from './advice/basis.js';
import { briefLossWords, lossWords } from './advice/loss.js';
import { sentences } from './advice/subject.js';
import { type Card, listOf, type Message, type Part, prose, type Span, text } from './message.js';
import { adviceParts, briefAdviceParts, diffParts, followerParts, patchPart } from './parts.js';
import { planNoteText } from './plan-notes.js';
import { saidOnce } from './said-once.js';
import { whoParts } from './who.js';
import { causeLabel, count, DONE } from './words.js';

/** A change, with its lines of code and its patches where the code is at hand. */
export interface ExplainedChange extends Diagnosis, Annotations {
  readonly places?: readonly CodePlace[];
  readonly patches?: readonly CodePatch[];
}

/** What `fix` would write for a change. */
export interface CodePatch {
  readonly fix: Fix;
  /** A unified diff. */
  readonly patch: string;
}

export interface ExplainedPlan extends DiagnosedPlan {
  readonly file: string;
  readonly changes: readonly ExplainedChange[];
  /** What a refresh-only plan found changed outside Terraform. */
  readonly drift?: readonly Diagnosis[];
}

/** The line where the value that drives a change is born, else that of its resource. */
export function mainPlaceOf({ places = [], attributes }: ExplainedChange): CodePlace | undefined {
  const driving = attributes.find(({ drives }) => drives)?.path;
  return places.find(({ attribute }) => attribute === driving) ?? places.find(({ attribute }) => !attribute);
}

const MODE_NOTES: Readonly<Record<Mode, string>> = {
  complete: '',
  targeted: 'This plan is targeted: it says nothing of the resources that it leaves out.',
  'refresh-only': 'This plan is refresh-only: it proposes no changes.',
  destroy: 'This plan destroys the stack.',
  errored: 'Planning failed, so changes may be missing.',
  fragment: 'This is only part of a plan, so changes may be missing.',
};

const MOST_ATTRIBUTES = 12;
const MOST_FOLLOWERS = 25;

export interface ExplainView {
  /** Also give harmless updates a card of their own. */
  readonly unfolded?: boolean;
  /** All of the evidence and the advice, in place of the one thing to do. */
  readonly verbose?: boolean;
  /** The command that patches this plan's code, ready to be pasted. */
  readonly fixCommand?: string;
}

const heading = (change: Diagnosis): Span[] => [
  { code: change.address },
  `${change.deposed ? ' (its deposed object)' : ''} is ${DONE[change.action]}`,
  change.cause === 'real-change' && !change.likely ? '' : ` [${causeLabel(change)}]`,
];

const hasOwnEdit = ({ attributes }: Diagnosis): boolean => attributes.some(({ ownEdit }) => ownEdit);

export function explanation(plan: ExplainedPlan, view: ExplainView = {}): Message {
  const { file, unit, mode, changes, drift = [], notes } = plan;
  // A deferred read is shown as a link in the chain of whatever follows it.
  const chained = new Set(changes.flatMap(({ action, chain }) => (action === 'read' ? [] : (chain ?? []))));
  const shown = changes.filter(({ address, action }) => action !== 'read' || !chained.has(address));
  // A follower with an edit of its own gets a card, since a line under its root would hide the edit.
  const groups = groupUnderRoots(shown.map((change) => (hasOwnEdit(change) ? { ...change, root: undefined } : change)));
  const isFolded = ({ head, followers, severity }: FindingGroup<Diagnosis>): boolean =>
    !view.unfolded && head.noise && severity === 'low' && followers.length === 0 && groups.length > 1;
  const noise = groups.filter(isFolded).map(({ head }) => head);
  const noiseCard: Card = {
    tone: 'low',
    badge: 'noise',
    heading: [`${count(noise.length, 'update means', 'updates mean')} no change`],
    parts: [
      listOf(noise, noise.length, (change) => [
        { code: change.address },
        ...placeSpans(change).flatMap((span) => [' (', span, ')']),
        ': ',
        ...prose(noiseWords(change, view)),
      ]),
    ],
    folded: true,
  };
  const hasMore = !view.verbose && changes.some(({ cause }) => cause !== 'real-change');
  const remarks = [
    MODE_NOTES[mode],
    ...notes.map(planNoteText),
    hasMore && '`--verbose` adds the evidence and the other ways out.',
  ].filter(Boolean);
  return {
    title: [{ code: unit ? `${file} [${unit}]` : file }, `: ${summaryOf(plan)}`],
    cards: saidOnce([
      ...drift.map((one) => driftCard(one, view)),
      ...groups.filter((group) => !isFolded(group)).map((group) => changeCard(group, view)),
      ...(noise.length > 0 ? [noiseCard] : []),
    ]),
    footer: remarks.length > 0 ? prose(remarks.join(' ')) : undefined,
  };
}

function noiseWords(change: ExplainedChange, { verbose }: ExplainView): string {
  const { why, fix } = verbose ? adviceOnChange(change) : briefAdviceOnChange(change);
  return sentences(why, fix, verbose && `Evidence: ${basisWords(change)}.`);
}

/** One patch may end several changes of a card, and is shown once. */
function patchParts(changes: readonly ExplainedChange[], { fixCommand }: ExplainView): Part[] {
  const all = changes.flatMap(({ patches = [] }) => patches);
  return [...new Set(all)].flatMap(({ fix, patch }) => [
    text('Patch', [
      fix.safety === 'safe' ? 'Safe' : 'For review',
      ...(fixCommand ? [': ', { code: `${fixCommand} --write${fix.safety === 'safe' ? '' : ' --all'}` }] : ['.']),
    ]),
    patchPart(patch),
  ]);
}

function placeSpans(change: ExplainedChange): Span[] {
  const place = mainPlaceOf(change);
  return place ? [{ code: `${place.file}:${place.line}` }] : [];
}

const driftCard = (drift: Diagnosis, { verbose }: ExplainView): Card => ({
  tone: drift.severity,
  badge: 'drift',
  heading: [{ code: drift.address }, ` was ${drift.action === 'delete' ? 'deleted' : 'changed'} outside Terraform`],
  parts: [
    ...diffParts(drift.attributes, MOST_ATTRIBUTES),
    ...whoParts(drift),
    ...(verbose ? adviceParts : briefAdviceParts)(drift, adviceOf(drift, drift)),
  ],
});

const ifItComesBackParts = ({ ifItComesBack }: Advice): Part[] =>
  ifItComesBack ? [text(undefined, prose(`If this comes back after its apply: ${ifItComesBack}`), true)] : [];

/** An attribute with another cause than the one that leads its change. */
function furtherCauseParts(attribute: Attribute, change: Diagnosis, { verbose }: ExplainView): Part[] {
  const { why, fix } = verbose
    ? adviceOnAttribute(attribute, change)
    : briefAdviceOf(attribute, { ...change, attribute, attributes: undefined });
  // The apply that would undo it is the one that the advice above warns of.
  const isHeld = isByHand(attribute) && change.remedy.kind === 'keep-one-owner';
  return [
    text('Also', prose(why)),
    text('Do', prose(isHeld ? 'Undo that by hand, or apply once the above is settled.' : fix)),
  ];
}

function changeCard({ head, followers, severity }: FindingGroup<ExplainedChange>, view: ExplainView): Card {
  const { verbose } = view;
  const driving = head.attributes.filter(({ drives }) => drives);
  const rest = head.attributes.filter(({ drives }) => !drives);
  // Beside a replacement, what people changed themselves is still worth a line.
  const edits = rest.filter(({ ownEdit }) => ownEdit);
  const explained = head.attributes.filter(({ drives, reason }) => drives || isCodeEvidence(reason));
  const others = [...new Map(explained.map((one) => [one.cause, one])).values()].filter(
    ({ cause }) => cause !== head.cause && !CAUSE_TRAITS[cause].isOrdinary,
  );
  // "Apply it" goes without saying, unless the files beside the plan have added to it.
  const saysNoMore = driving[0] ? !head.upgrade && !head.aside : head.action === 'create';
  const subject = { ...head, fixCommand: view.fixCommand };
  const advice = verbose ? adviceOnChange(subject) : briefAdviceOnChange(subject);
  const partsOf = verbose ? adviceParts : briefAdviceParts;
  const harmWords = verbose ? lossWords : briefLossWords;
  const harm = head.loss?.of === 'attribute' ? [text('Harm', prose(harmWords(head.loss, driving)))] : [];
  const isPlain = head.cause === 'real-change' && !head.likely && saysNoMore;
  const sideEffects = rest.filter(({ ownEdit, reason }) => !ownEdit && !isCodeEvidence(reason)).length;
  const place = placeSpans(head);
  return {
    tone: severity,
    badge: severity,
    heading: heading(head),
    parts: [
      ...diffParts([...driving, ...edits], MOST_ATTRIBUTES),
      ...(verbose && sideEffects > 0
        ? [
            text(
              undefined,
              [`${count(sideEffects, 'more attribute changes', 'more attributes change')} as a side effect`],
              true,
            ),
          ]
        : []),
      ...whoParts(head),
      ...harm,
      ...(isPlain ? [] : partsOf(head, advice)),
      ...ifItComesBackParts(advice),
      ...others.flatMap((one) => furtherCauseParts(one, subject, view)),
      ...followerParts(followers, MOST_FOLLOWERS, adviceOnChange, verbose),
      ...(place.length > 0 ? [text('Where', place)] : []),
      ...patchParts([head, ...followers], view),
    ],
  };
}

function summaryOf({ changes, drift = [], mode }: ExplainedPlan): string {
  if (drift.length > 0) return `${count(drift.length, 'resource')} changed outside Terraform`;
  if (changes.length === 0) return mode === 'errored' ? 'planning failed' : 'no changes';
  const harmless = changes.filter((change) => change.noise).length;
  return count(changes.length, 'change') + (harmless > 0 ? `, ${harmless} of them noise` : '');
}
