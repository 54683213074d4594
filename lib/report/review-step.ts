// One entry of a review.

import type { PlanStep } from '../identity/signature.js';
import type { ShownDiff } from '../mask/masked.js';
import { type CodeLocation, OUTPUT } from '../plan/model.js';
import type { AuthoredStep } from '../review/authorship.js';
import type { ShownBranchEdit } from '../review/code/behind.js';
import type { MissingChange } from '../review/model.js';
import { shortened } from '../util/shorten.js';
import { adviceOnChange } from './advice/advice.js';
import { type Card, joined, type Part, prose, type Span, someOf, text } from './message.js';
import { diffParts, patchPart } from './parts.js';
import { andMore, count, DONE } from './words.js';

/** The line of code behind a change, or behind one of its attributes, where the code is at hand. */
export type SourceOf = (address: string, path?: string) => (CodeLocation & { readonly url?: string }) | undefined;

export const IN_JSON = 'with `--format json`';
const IN_THE_DIFF = "in the pull request's diff";

const ORDERS = {
  'creates-first': 'The new object is now created before the old one is destroyed.',
  'destroys-first': 'The old object is now destroyed before the new one is created.',
};

function doneTo({ address, action }: PlanStep): string {
  if (action === 'import' || action === 'move' || action === 'invoke') return `${action.replace(/e$/, '')}ed`;
  if (!address.startsWith(`${OUTPUT}.`)) return DONE[action];
  return action === 'create' ? 'added' : action === 'delete' ? 'removed' : 'changed';
}

export function stepSpans(step: PlanStep & Pick<AuthoredStep, 'from' | 'cancels'>): Span[] {
  const { address, deposed, from, cancels } = step;
  return [
    { code: address },
    `${deposed ? ' (its deposed object)' : ''} is ${cancels && !cancels.isPartial ? 'no longer ' : ''}${doneTo(step)}`,
    ...(from ? [' from ', { code: from }] : []),
  ];
}

export const missingSpans = (missing: MissingChange, most: number): Span[] => [
  ...stepSpans(missing),
  missing.attributes.length > 0 ? ': ' : '',
  ...someOf(missing.attributes, most, ({ path }) => [{ code: path }]),
];

export function codeParts(sourceOf: SourceOf, places: readonly (readonly [address: string, path?: string])[]): Part[] {
  const sources = places.flatMap(([address, path]) => sourceOf(address, path) ?? []);
  const spans = new Map(
    sources.map(({ file, line, url }): [string, Span[]] => {
      const place = `${file}:${line}`;
      return [place, [url ? { link: url, text: place } : { code: place }]];
    }),
  );
  return spans.size > 0 ? [text('Code', joined([...spans.values()], ', '))] : [];
}

const remark = (words: string, isDue: unknown): Part[] => (isDue ? [text(undefined, prose(words), true)] : []);

export function authoredCard(step: AuthoredStep, sourceOf: SourceOf, most: number): Card {
  const { diagnosis, severity, noise, reads = [], sideEffects, standings, newOrder } = step;
  const readParts = reads.flatMap((read) => [
    text(undefined, ['It comes from ', { code: read.address }, ', which is now given:']),
    ...editParts(read, most),
  ]);
  const follows = step.follows.filter((source) => !reads.some((read) => read.address === source));
  const shownPaths = new Set(step.edits.map(({ path }) => path));
  const older =
    diagnosis?.attributes.filter(
      ({ drives, path }) => drives && !shownPaths.has(path) && standings.get(path) !== 'yours',
    ).length ?? 0;
  const placesIn = (one: AuthoredStep): (readonly [string, string?])[] => [
    ...shortened(one.edits, most).shown.map(({ path }) => [one.address, path] as const),
    ...(one.edits.length === 0 ? [[one.address] as const] : []),
  ];
  return {
    tone: severity,
    badge: severity,
    heading: [...stepSpans(step), noise ? ' (noise)' : ''],
    parts: [
      ...(newOrder ? [text(undefined, [ORDERS[newOrder]])] : []),
      ...editParts(step, most),
      ...whyParts(step),
      ...(follows.length > 0 && step.action !== 'create'
        ? [
            text(
              'Follows',
              someOf(follows, most, (source) => [{ code: source }]),
            ),
          ]
        : []),
      ...readParts,
      ...cancelParts(step.cancels, most),
      ...codeParts(sourceOf, diagnosis ? [...reads, step].flatMap(placesIn) : []),
      ...remark(
        'The tracked branch has just applied the same, and it has not been seen to come back.',
        step.wasApplied,
      ),
      ...remark(`${count(older, 'more attribute changes', 'more attributes change')} without your edit too`, older),
      ...remark(
        `${count(sideEffects, 'more attribute changes', 'more attributes change')} as a side effect`,
        sideEffects,
      ),
    ],
  };
}

/** A replacement that no value of the author's explains, as by `-replace` or a trigger. */
function whyParts({ action, diagnosis, edits, code, follows, newOrder, cancels }: AuthoredStep): Part[] {
  const isExplained = edits.length + code.length + follows.length > 0 || newOrder || cancels;
  return action === 'replace' && diagnosis && !isExplained ? [text('Why', prose(adviceOnChange(diagnosis).why))] : [];
}

function editParts({ edits, code, variables }: AuthoredStep, most: number): Part[] {
  const { shown, more } = shortened(code, most);
  const names = someOf(variables, most, (name) => [{ code: `var.${name}` }]);
  return [
    ...diffParts(edits, most, IN_JSON),
    ...shown.flatMap((edit) => codeEditParts(edit, most)),
    ...remark(andMore(more, 'edit', IN_THE_DIFF), more),
    ...(names.length > 0 ? [text('Behind', ['the two plans were made with different values of ', ...names])] : []),
  ];
}

function codeEditParts({ file, line, lines }: ShownBranchEdit, most: number): Part[] {
  const { shown, more } = shortened(lines, most);
  return [
    text('Behind', [{ code: line ? `${file}:${line}` : file }, ' is edited']),
    ...(shown.length > 0 ? [patchPart(shown.join('\n'))] : []),
    ...remark(andMore(more, 'line', IN_THE_DIFF), more),
  ];
}

function cancelParts(cancels: MissingChange | undefined, most: number): Part[] {
  if (!cancels) return [];
  const withValues = cancels.attributes.filter((one): one is ShownDiff => 'before' in one);
  const others = cancels.attributes.filter((one) => !('before' in one));
  const paths = someOf(others, most, ({ path }) => [{ code: path }]);
  return [
    text('Cancels', ['a change that waits on the tracked branch', ...(others.length > 0 ? [', to ', ...paths] : [])]),
    ...diffParts(withValues, most, IN_JSON),
  ];
}
