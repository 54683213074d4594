import type { ShownDiff } from '../mask/masked.js';
import type { AuthoredStep, ReviewedStep } from '../review/authorship.js';
import { type KnownDiff, keyOfStep, type MissingChange } from '../review/model.js';
import { isAuthored } from '../review/review.js';
import { iso } from './finding-json.js';
import { planJson, valuesJson } from './plan-json.js';
import { patchOf, type ReviewedPlan, reviewNotes, reviewSummary } from './review.js';

// These shapes are public: fields may be added, and none may change or go.

const knownDiffJson = ({ address, cause, id, kind, since }: KnownDiff): object => ({
  address,
  cause,
  id: id ?? null,
  kind: kind ?? null,
  since: since === undefined ? null : iso(since),
});

const diffJson = (diff: ShownDiff): object => ({
  ...valuesJson(diff),
  inside: diff.inside?.map(valuesJson),
  moreInside: diff.moreInside,
});

const missingJson = ({ address, deposed, action, attributes }: MissingChange, certain: boolean): object => ({
  address,
  deposed,
  action,
  certain,
  attributes: attributes.map((one) => ('before' in one ? diffJson(one) : one)),
});

function authorshipJson(step: ReviewedStep): object {
  const own: Partial<AuthoredStep> = isAuthored(step) ? step : {};
  return {
    known: step.known,
    unseen: [...step.standings].flatMap(([path, standing]) => (standing === 'unseen' ? path : [])),
    edits: own.edits?.map(diffJson) ?? [],
    code: own.code?.map(({ file, line, lines }) => ({ file, line: line ?? null, diff: lines.join('\n') })) ?? [],
    variables: own.variables ?? [],
    follows: own.follows ?? [],
  };
}

/** What `explain` gives, with who each change and attribute belongs to. */
export function reviewJson(plan: ReviewedPlan): object {
  const { steps, ended, doubtful } = plan.review;
  const explained = planJson(plan) as { changes: readonly { attributes: readonly { path: string }[] }[] };
  const stepAt = new Map(steps.filter(({ diagnosis }) => diagnosis).map((step) => [keyOfStep(step), step]));
  const changes = plan.changes.map((change, at) => {
    const step = stepAt.get(keyOfStep(change)) as ReviewedStep;
    const { diff, standings } = step;
    const json = explained.changes[at];
    return {
      ...json,
      ...authorshipJson(step),
      finding: diff?.id ? knownDiffJson(diff) : null,
      likelyToComeBack: isAuthored(step) && step.comeback !== undefined,
      source: plan.sourceOf(change.address) ?? null,
      patch: patchOf(step)?.patch ?? null,
      attributes: json?.attributes.map((attribute) => ({
        ...attribute,
        known: (standings.get(attribute.path) ?? (step.known ? 'known' : 'yours')) !== 'yours',
        hidesEdits: standings.get(attribute.path) === 'unseen',
      })),
    };
  });
  const cancelled = steps.filter(isAuthored).flatMap(({ cancels }) => cancels ?? []);
  const others = steps.filter((step) => !step.diagnosis && !(isAuthored(step) && step.cancels?.isPartial === false));
  return {
    ...explained,
    summary: reviewSummary(plan),
    notes: reviewNotes(plan),
    changes,
    others: others.map((step) => ({
      address: step.address,
      action: step.action,
      from: step.from,
      ...authorshipJson(step),
    })),
    cancels: [...cancelled.map((one) => missingJson(one, true)), ...doubtful.map((one) => missingJson(one, false))],
    ends: ended.map(knownDiffJson),
  };
}
