import type { Diagnosis } from '../analysis/diagnosis.js';
import { type Comeback, comebackOf } from '../analysis/returning.js';
import type { Severity } from '../diagnose/model.js';
import { rate } from '../diagnose/severity.js';
import type { PlanStep } from '../identity/signature.js';
import type { ShownDiff } from '../mask/masked.js';
import { showInFull } from '../mask/show-in-full.js';
import { parseAddress } from '../plan/address.js';
import type { Difference } from '../plan/diff/differences.js';
import { OUTPUT, type Plan } from '../plan/model.js';
import { entryOf, is, isBlank } from '../plan/value.js';
import type { ShownBranchEdit } from './code/behind.js';
import { originalOf } from './ignored.js';
import { type Aspect, isKnown, type JudgeOptions, TRIGGER, type WeighedChange } from './judge.js';
import { type Standing, standingOf } from './known.js';
import type { KnownDiff, MissingChange } from './model.js';

/** One thing that a plan does, and whose it is. */
export interface ReviewedStep extends PlanStep {
  /** For a change to a resource. */
  readonly diagnosis?: Diagnosis;
  /** The tracked branch has all of it too. */
  readonly known: boolean;
  readonly standings: ReadonlyMap<string, Standing>;
  /** The paths that a rule of the tracked branch covers. */
  readonly ignored?: readonly string[];
  readonly diff?: KnownDiff;
  /** The address that it is moved from, or the ID that it is imported from. */
  readonly from?: string;
}

/** What the author does to one resource or output, without what the tracked branch does to it too. */
export interface AuthoredStep extends ReviewedStep {
  readonly severity: Severity;
  readonly noise: boolean;
  /** What matters most comes first. */
  readonly edits: readonly (ShownDiff & { readonly forcesReplacement?: boolean })[];
  /** How many further values the provider makes anew. */
  readonly sideEffects: number;
  /** The edits behind values that no plan shows. */
  readonly code: readonly ShownBranchEdit[];
  readonly variables: readonly string[];
  /** Those of the author's changes that its unknown values come from, or may. */
  readonly follows: readonly string[];
  /** The deferred reads among them that the author has edited. */
  readonly reads?: readonly AuthoredStep[];
  /** The tracked branch has just applied the same, and has not been seen to plan it again. */
  readonly wasApplied?: boolean;
  /** The tracked branch replaces it in the other order. */
  readonly newOrder?: 'creates-first' | 'destroys-first';
  /** What the tracked branch would do to it, and this plan does not. */
  readonly cancels?: MissingChange;
  readonly comeback?: Comeback;
}

const WEAKEST_LAST: readonly Standing[] = ['known', 'unseen', 'yours'];

export function stepOf(weighed: WeighedChange): ReviewedStep {
  const { change, diagnosis, match, aspects } = weighed;
  const standings = aspects
    .map((aspect) => [aspect.path, standingOf(aspect)] as const)
    .sort(([, one], [, other]) => WEAKEST_LAST.indexOf(one) - WEAKEST_LAST.indexOf(other));
  const { address, deposed, action } = change;
  return {
    address,
    deposed,
    action,
    diagnosis,
    known: isKnown(weighed),
    standings: new Map(standings),
    ignored: aspects.flatMap(({ path, match: found }) => (found === 'ignored' ? path : [])),
    diff: match.diff,
  };
}

export function authoredStepOf(
  weighed: WeighedChange,
  sources: ReadonlyMap<string, readonly WeighedChange[]>,
  plan: Plan,
  options: JudgeOptions,
): AuthoredStep {
  const { change, diagnosis, match, aspects } = weighed;
  const own = aspects.filter((aspect) => standingOf(aspect) === 'yours');
  const mask = options.maskOf(change);
  const given = plan.configuration.get(parseAddress(change.address).block)?.arguments;
  // A known diff is the reason for an action that the tracked branch does not take.
  const explains = (aspect: Aspect): boolean => !match.sameAction && Boolean(aspect.attribute?.drives);
  const diffs = aspects
    .filter((aspect) => standingOf(aspect) === 'yours' || explains(aspect))
    .filter((aspect): aspect is DifferenceAspect => aspect.difference !== undefined);
  const shown = diffs.filter((diff) => isWorthALine(diff, weighed));
  const rank = ({ attribute, difference }: DifferenceAspect): number =>
    attribute?.drives ? 0 : attribute?.ownEdit || given?.has(String(difference.path[0])) ? 1 : 2;
  const knownParts = new Map<string, readonly string[]>(match.parts);
  const edits = shown
    .toSorted((one, other) => rank(one) - rank(other))
    .map(({ difference, attribute, path }) => {
      const { inside = attribute?.inside, moreInside, ...values } = showInFull(difference, mask);
      const theirs = new Set(knownParts.get(path));
      return {
        ...values,
        inside: inside?.toSorted((one, other) => Number(theirs.has(one.path)) - Number(theirs.has(other.path))),
        moreInside: inside === attribute?.inside ? attribute?.moreInside : moreInside,
        forcesReplacement: attribute?.forcesReplacement,
      };
    });

  // What comes back on the tracked branch too is not new, whatever the author has edited behind it.
  const matched = new Map(match.paths);
  const attributes = diagnosis?.attributes.filter(({ path }) => !matched.has(path)) ?? [];
  const isNew = !match.wasApplied && (attributes.length > 0 || !match.diff);
  const { key } = parseAddress(change.address);
  // Of the instances of a block, that with its own key is most likely meant.
  const follows = own.flatMap(({ leads }) =>
    leads.flatMap(({ place }) => (sources.get(place + key) ?? sources.get(place))?.[0]?.change.address ?? []),
  );
  return {
    ...stepOf(weighed),
    ...ratingOf(weighed, own, options),
    edits,
    sideEffects: diagnosis?.action === 'create' || diagnosis?.action === 'read' ? 0 : diffs.length - shown.length,
    code: options.code?.show(own, mask) ?? [],
    variables: [...new Set(own.flatMap(({ code }) => code?.variables ?? []))],
    follows: [...new Set(follows)].filter((address) => address !== change.address),
    wasApplied: match.wasApplied && !match.sameAction,
    newOrder: match.otherOrder ? (change.createsFirst ? 'creates-first' : 'destroys-first') : undefined,
    comeback: diagnosis && isNew ? comebackOf(diagnosis, attributes) : undefined,
  };
}

type DifferenceAspect = Aspect & { readonly difference: Difference };

function isWorthALine({ difference, attribute, isComputed, match }: DifferenceAspect, weighed: WeighedChange): boolean {
  const { path, before, after } = difference;
  if (attribute?.drives) return true;
  if (isBlank(before) && isBlank(after)) return false;
  const original = originalOf(path);
  if (original && weighed.aspects.some((other) => other.path === original)) return false;
  // Beside a known replacement, a value that only now turns unknown is an argument that was taken out.
  const isTakenOut = weighed.match.sameAction && weighed.change.action === 'replace';
  return match !== undefined || isTakenOut || !is(after, 'unknown') || !isComputed;
}

/** An edit beside a known replacement is rated as the update that it would be alone. */
function ratingOf(
  { change, diagnosis, match }: WeighedChange,
  own: readonly Aspect[],
  { knowledge }: JudgeOptions,
): Pick<AuthoredStep, 'severity' | 'noise'> {
  if (!diagnosis) {
    const isMadePublic = entryOf(change.before, 'sensitive') === true && entryOf(change.after, 'sensitive') === false;
    const onlyFollows = change.type === OUTPUT && is(entryOf(change.after, 'value'), 'unknown');
    return { severity: isMadePublic ? 'high' : onlyFollows ? 'low' : 'medium', noise: false };
  }
  const attributes = own.flatMap(({ attribute }) => attribute ?? []);
  if (!match.sameAction) return { severity: diagnosis.severity, noise: diagnosis.noise && !match.otherOrder };
  const drives = attributes.some((attribute) => attribute.drives) || own.some(({ path }) => path === TRIGGER);
  const noise = own.every((aspect) => aspect.attribute?.noise && !aspect.match);
  const action = drives || change.action === 'read' ? change.action : 'update';
  return { severity: rate({ ...diagnosis, knowledge, action, attributes, noise }).severity, noise };
}
