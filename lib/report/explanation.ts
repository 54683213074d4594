import type { DiagnosedPlan, Diagnosis } from '../analysis/diagnosis.js';
import type { Annotations } from '../diagnose/annotate.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { Fix } from '../fix/fix.js';
import { type FindingGroup, groupUnderRoots } from '../history/news/finding-groups.js';
import { isCodeEvidence } from '../inspect/evidence.js';
import type { CodePlace, Mode } from '../plan/model.js';
import type { Advice } from './advice/advice.js';
import { adviceOf, adviceOnAttribute, adviceOnChange } from './advice/advice.js';
import { basisWords } from './advice/basis.js';
import { lossWords } from './advice/loss.js';
import { type Card, listOf, type Message, type Part, prose, type Span, text } from './message.js';
import { adviceParts, diffParts, followerParts, patchPart } from './parts.js';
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

const heading = (change: Diagnosis): Span[] => [
  { code: change.address },
  `${change.deposed ? ' (its deposed object)' : ''} is ${DONE[change.action]}`,
  change.cause === 'real-change' && !change.likely ? '' : ` (${causeLabel(change)})`,
];

const hasOwnEdit = ({ attributes }: Diagnosis): boolean => attributes.some(({ ownEdit }) => ownEdit);

/** `unfolded`: also give harmless updates a card of their own. */
export function explanation(plan: ExplainedPlan, unfolded: boolean): Message {
  const { file, unit, mode, changes, drift = [], notes } = plan;
  // A deferred read is shown as a link in the chain of whatever follows it.
  const chained = new Set(changes.flatMap(({ action, chain }) => (action === 'read' ? [] : (chain ?? []))));
  const shown = changes.filter(({ address, action }) => action !== 'read' || !chained.has(address));
  // A follower with an edit of its own gets a card, since a line under its root would hide the edit.
  const groups = groupUnderRoots(shown.map((change) => (hasOwnEdit(change) ? { ...change, root: undefined } : change)));
  const isFolded = ({ head, followers, severity }: FindingGroup<Diagnosis>): boolean =>
    !unfolded && head.noise && severity === 'low' && followers.length === 0 && groups.length > 1;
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
        ...prose(noiseWords(change)),
      ]),
    ],
    folded: true,
  };
  const remarks = [MODE_NOTES[mode], ...notes].filter(Boolean);
  return {
    title: [{ code: unit ? `${file} [${unit}]` : file }, `: ${summaryOf(plan)}`],
    cards: [
      ...drift.map(driftCard),
      ...groups.filter((group) => !isFolded(group)).map(changeCard),
      ...(noise.length > 0 ? [noiseCard] : []),
    ],
    footer: remarks.length > 0 ? prose(remarks.join(' ')) : undefined,
  };
}

function noiseWords(change: ExplainedChange): string {
  const { why, fix } = adviceOnChange(change);
  return `${why} ${fix} Basis: ${basisWords(change)}.`;
}

/** One patch may end several changes of a card, and is shown once. */
function patchParts(changes: readonly ExplainedChange[]): Part[] {
  const all = changes.flatMap(({ patches = [] }) => patches);
  return [...new Set(all)].flatMap(({ fix, patch }) => [
    text(
      'Patch',
      prose(fix.safety === 'safe' ? 'Safe: `fix --write` makes it.' : 'For review: `fix --write --all` makes it.'),
    ),
    patchPart(patch),
  ]);
}

function placeSpans(change: ExplainedChange): Span[] {
  const place = mainPlaceOf(change);
  return place ? [{ code: `${place.file}:${place.line}` }] : [];
}

const driftCard = (drift: Diagnosis): Card => ({
  tone: drift.severity,
  badge: 'drift',
  heading: [{ code: drift.address }, ` was ${drift.action === 'delete' ? 'deleted' : 'changed'} outside Terraform`],
  parts: [
    ...diffParts(drift.attributes, MOST_ATTRIBUTES),
    ...whoParts(drift),
    ...adviceParts(drift, adviceOf(drift, drift)),
  ],
});

const ifItComesBackParts = ({ ifItComesBack }: Advice): Part[] =>
  ifItComesBack ? [text(undefined, prose(`If this comes back after its apply: ${ifItComesBack}`), true)] : [];

function changeCard({ head, followers, severity }: FindingGroup<ExplainedChange>): Card {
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
  const advice = adviceOnChange(head);
  const harm = head.loss?.of === 'attribute' ? [text('Harm', prose(lossWords(head.loss, driving)))] : [];
  const isPlain = head.cause === 'real-change' && !head.likely && saysNoMore;
  const sideEffects = rest.filter(({ ownEdit, reason }) => !ownEdit && !isCodeEvidence(reason)).length;
  const place = placeSpans(head);
  return {
    tone: severity,
    badge: severity,
    heading: heading(head),
    parts: [
      ...diffParts([...driving, ...edits], MOST_ATTRIBUTES),
      ...(sideEffects > 0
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
      ...(place.length > 0 ? [text('Code', place)] : []),
      ...(isPlain ? [] : adviceParts(head, advice)),
      ...ifItComesBackParts(advice),
      ...others.flatMap((one) => adviceParts(one, adviceOnAttribute(one, head))),
      ...followerParts(followers, MOST_FOLLOWERS, adviceOnChange),
      ...patchParts([head, ...followers]),
    ],
  };
}

function summaryOf({ changes, drift = [], mode }: ExplainedPlan): string {
  if (drift.length > 0) return `${count(drift.length, 'resource')} changed outside Terraform`;
  if (changes.length === 0) return mode === 'errored' ? 'planning failed' : 'no changes';
  const harmless = changes.filter((change) => change.noise).length;
  return count(changes.length, 'change') + (harmless > 0 ? `, ${harmless} of them noise` : '');
}
