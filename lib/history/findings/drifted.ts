import type { Attribute } from '../../analysis/diagnosis.js';
import { isByHand } from '../../diagnose/by-hand.js';
import type { AttributeFingerprint } from '../../identity/fingerprint.js';
import { opposes } from '../../identity/ownership.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import { groupBy } from '../../util/group-by.js';
import type { Run, StoredChange } from '../runs/run.js';
import { attributionAfter } from './attribution.js';
import { type DriftMemory, isRuledIn, placeOfDiff } from './drift-memory.js';
import type { FirstSeen, Resolution, StuckAttribute } from './finding.js';
import { refineAdvice } from './refine-advice.js';
import { type ResourceHistory, shownPartOf } from './resource-history.js';
import type { StackState } from './stack-state.js';
import { type Sighting, sameDiff } from './streak.js';

// The kind `drifted` needs no streak: it opens on one plan, and stays until a plan no longer has that diff.

/** One attribute's or one element's diff in a plan, or the action where no attribute drives the change. */
interface Diff {
  readonly trace: AttributeFingerprint;
  readonly attribute?: Attribute;
  readonly elements: readonly string[];
  /** As in parts.ts. */
  readonly parts: readonly string[];
}

/** A plan that is being taken in. `state` is the stack's, before it. */
export interface DriftContext {
  readonly run: Run;
  readonly state: StackState;
  readonly since: FirstSeen;
}

function diffsOf({ traces, attributes }: StoredChange): Diff[] {
  return traces.flatMap((trace) =>
    (trace.attributes.length > 0 ? trace.attributes : [-1]).map((position, at) => {
      const elements = trace.elements?.[at] ?? [];
      const parts = [trace.key, ...elements.map((element) => `${trace.key}/${element.split(':')[0]}`)];
      return { trace, attribute: attributes[position], elements, parts };
    }),
  );
}

/** The names under which a refresh-only plan's drift is remembered. */
export const foundIn = (change: StoredChange): string[] => diffsOf(change).map((diff) => nameOf(change, diff));

const nameOf = ({ address }: StoredChange, { attribute, parts }: Diff): string =>
  placeOfDiff(address, attribute) + (parts[1]?.split('/')[1] ?? '');

export const driftedIn = ({ finding }: ResourceHistory): StuckAttribute[] =>
  finding?.status === 'open' ? finding.stuck.filter(({ kind }) => kind === 'drifted') : [];

/**
 * The attributes of a resource that are drifted after a plan: those that still are, and those that it shows first.
 * @param resource as it was before the plan
 */
export function driftedAfter(resource: ResourceHistory, change: StoredChange, context: DriftContext): StuckAttribute[] {
  const earlier = driftedIn(resource);
  if (earlier.length === 0 && ![change, ...change.attributes].some(({ byHand }) => byHand)) return [];
  const isRefresh = context.run.mode === 'refresh-only';
  const byPart = new Map(earlier.flatMap((one) => provedIn(one).map((part) => [part, one])));
  const shown = diffsOf(change).flatMap((diff): StuckAttribute[] => {
    const known = (diff.elements.length > 0 ? diff.parts.slice(1) : diff.parts)
      .map((part) => byPart.get(part))
      .find(Boolean);
    // What an ordinary plan has shown is for the next ordinary plan to change.
    if (known && isRefresh && !known.drift?.isOfRefresh) return [];
    const goesOn = known && isStillThere(known, diff, change) ? known : undefined;
    return goesOn || isFirstSight(resource, change, diff, context) ? [stuckFrom(change, diff, goesOn, context)] : [];
  });
  return isRefresh ? shown : [...shown, ...earlier.filter((one) => isHidden(one, resource, change))];
}

const provedIn = ({ parts, unproved }: StuckAttribute): string[] => parts.filter((part) => !unproved?.includes(part));

/** A new value on both sides is a later edit of the code, unless the refresh says otherwise. */
function isStillThere({ drift }: StuckAttribute, { trace, attribute, elements }: Diff, change: StoredChange): boolean {
  const isSameLiveValue = trace.old !== undefined && trace.old === drift?.old;
  return elements.length > 0 || isSameLiveValue || trace.planned === drift?.planned || isByHand(attribute ?? change);
}

/** The plan changes the resource in a way that does not compare the attribute. */
function isHidden(
  one: StuckAttribute,
  resource: ResourceHistory,
  { traces, action, otherKeys }: StoredChange,
): boolean {
  const [key = ''] = one.parts;
  if (traces.some((trace) => trace.key === key) || wasApplied(one, resource)) return false;
  const isWholesale = one.attribute !== undefined && (action === 'replace' || action === 'delete');
  return traces.length === 0 || isWholesale || (otherKeys?.includes(key) ?? false);
}

function wasApplied({ parts: [key], drift }: StuckAttribute, { streaks }: ResourceHistory): boolean {
  const last = streaks.find((streak) => streak.key === key)?.sightings.at(-1);
  return (
    last?.apply !== undefined &&
    last.apply.error === undefined &&
    last.planned === drift?.planned &&
    !drift?.isOfRefresh
  );
}

function isFirstSight(resource: ResourceHistory, change: StoredChange, diff: Diff, context: DriftContext): boolean {
  const { run, state, since } = context;
  const { trace, attribute } = diff;
  const { byHand } = attribute ?? change;
  const watch = state.drift ?? {};
  if (!byHand || byHand.isBack || change.deposed) return false;
  if (byHand.needs === 'same-code' && (trace.origin !== 'work' || trace.planned === undefined)) return false;
  if (run.mode === 'refresh-only') {
    const isKnown = watch.found?.includes(nameOf(change, diff));
    if (isKnown || watch.leftAlone?.includes(placeOfDiff(change.address, attribute))) return false;
  }

  const inLastPlan = resource.streaks.filter(({ lastPlan }) => lastPlan === state.plans);
  const previous = inLastPlan.find(({ key }) => key === trace.key)?.sightings.at(-1);
  if (previous && wasShown(diff, previous, change)) return false;
  const isPublic = byHand.effect?.did === 'opened' && byHand.effect.isPublic;
  if (!isPublic && undoesLastPlan(change, diff, watch)) return false;

  const past = {
    wasJustWritten: previous !== undefined || inLastPlan.some(({ sightings }) => sightings.at(-1)?.action !== 'update'),
    wasClean: inLastPlan.length === 0 && (state.plans > 0 || watch.found !== undefined),
    isUpgrade: since.upgrades.length > 0,
  };
  return isRuledIn(byHand, past, watch, run.label.commit);
}

/** A diff that was not told at first sight is left to the other kinds: it may have survived an apply that nobody reported. */
function wasShown({ trace, elements }: Diff, previous: Sighting, { action }: StoredChange): boolean {
  const isSame = sameDiff(previous, {
    ...previous,
    action,
    planned: trace.planned,
    old: trace.old,
    detail: trace.detail,
    edits: trace.edits,
  });
  if (isSame || elements.length === 0 || !previous.elements) return isSame && previous.old === trace.old;
  return elements.every((element) => previous.elements?.includes(element));
}

/** Another resource of the stack has just written the opposite, as a security group does that takes a rule away. */
const undoesLastPlan = ({ address, type, claims }: StoredChange, { trace }: Diff, watch: DriftMemory): boolean =>
  claims
    .filter(({ attribute = trace.key }) => attribute === trace.key)
    .some((claim) => watch.claims?.some((other) => other.address !== address && opposes({ type, claim }, other)));

function stuckFrom(
  change: StoredChange,
  diff: Diff,
  known: StuckAttribute | undefined,
  context: DriftContext,
): StuckAttribute {
  const { run, state, since } = context;
  const { trace, attribute, parts } = diff;
  const isOfRefresh = run.mode === 'refresh-only' || undefined;
  const isUndated = isOfRefresh && (known ? known.evidence.caveat === 'undated' : state.drift?.isUndated);
  const own: ShownVerdict = attribute ?? change;
  // A refresh-only plan also finds old drift, which the last ordinary plan may have left alone.
  const cleanAt = known ? known.drift?.cleanAt : isOfRefresh ? undefined : state.drift?.plannedAt;
  // After `apply -refresh-only`, or in text, the plan no longer shows what an earlier one did.
  const advice = known && !isByHand(own) ? known.advice : refineAdvice(change, attribute, 'drifted');
  // An element that the code adds is shown in place of one that was added by hand: `by-hand -> new`.
  const unproved = known && !isByHand(own) ? parts.filter((part) => !provedIn(known).includes(part)) : [];
  return {
    kind: 'drifted',
    evidence: {
      plans: (known?.evidence.plans ?? 0) + 1,
      comebacks: 0,
      appliedIn: [],
      caveat: isUndated ? 'undated' : undefined,
    },
    since: known?.since ?? since,
    // That it was changed by hand is news of its own, even where the attribute has been told to wait for an apply.
    parts: [...parts, `${trace.key} by hand`],
    ...(unproved.length > 0 && { unproved }),
    advice,
    attribute: attribute && shownPartOf(attribute),
    drift: { old: trace.old, planned: trace.planned, isOfRefresh, cleanAt },
    who: attributionAfter(change, known?.drift?.old === trace.old ? known?.who : undefined, cleanAt),
  };
}

/**
 * How a resource's drift ended, now that a plan has none of it. Undefined where the plans do not tell: with a new commit,
 * the code may have taken the value, and an apply that nobody reported may have saved it.
 */
export function endOfDrift(resource: ResourceHistory, { run, state }: DriftContext): Resolution['reason'] | undefined {
  const ended = driftedIn(resource);
  const { leftAlone } = run.plan;
  const isLeft = ({ attribute }: StuckAttribute): boolean =>
    leftAlone?.includes(placeOfDiff(resource.address, attribute)) ?? false;
  if (ended.length === 0) return undefined;
  if (ended.some(isLeft)) return ended.every(isLeft) ? 'kept' : undefined;
  if (ended.every((one) => wasApplied(one, resource))) return 'undone';
  const [commit, last] = [run.label.commit, resource.finding?.lastSeen.commit ?? state.drift?.commit];
  // Text does not show drift that is left alone, and a refresh-only plan did not say that it would be put back.
  const isPlain = leftAlone !== undefined || (commit !== undefined && !ended.some(({ drift }) => drift?.isOfRefresh));
  return isPlain && commit === last ? 'undone' : undefined;
}

/** So many objects that vanish in one plan are more often a wrong account or region than as many deletions. */
const MANY_DELETED = 5;

/** Puts the findings of a plan's deleted objects under the first of them, so that they are told as one. */
export function groupDeletions(tracks: Map<string, ResourceHistory>, changes: readonly StoredChange[]): void {
  const deleted = changes.flatMap(({ address, action }) => {
    const resource = action === 'create' ? tracks.get(address) : undefined;
    return resource && driftedIn(resource).length > 0 ? resource : [];
  });
  const byRun = groupBy(deleted, (resource) => String(driftedIn(resource)[0]?.since.run.at));
  for (const together of [...byRun.values()].filter(({ length }) => length >= MANY_DELETED)) {
    const first = together[0]?.address;
    for (const { finding, ...resource } of together) {
      const root = resource.address === first ? undefined : first;
      tracks.set(resource.address, { ...resource, finding: finding && { ...finding, root } });
    }
  }
}
