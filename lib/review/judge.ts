import type { Attribute, Diagnosis } from '../analysis/diagnosis.js';
import type { KeyedHash } from '../identity/keyed-hash.js';
import { type Concealer, type DiffSignature, diffSignaturesOf, signatureOf } from '../identity/signature.js';
import { MIRRORS } from '../knowledge/conventions.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { concealerFor } from '../mask/conceal.js';
import { masksFor } from '../mask/masker.js';
import { show } from '../mask/show.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { formatPath } from '../plan/path.js';
import { is, isBlank, unmarked } from '../plan/value.js';
import { groupBy } from '../util/group-by.js';
import { type Baseline, type ChangeVerdict, type KnownDiff, keyOfChange, type Verdict } from './model.js';
import { isBlind, Unknowns } from './unknowns.js';

export interface ReviewContext {
  readonly baseline: Baseline;
  readonly keyedHash: KeyedHash;
  readonly knowledge: Knowledge;
  /** Whether an ignore rule covers this attribute of this resource. */
  isIgnored(address: string, attribute: Attribute): boolean;
}

interface JudgedDiff extends DiffSignature {
  readonly attribute?: Attribute;
  known: boolean;
  /** It is known by its pattern, and the fresh part may also hold an edit, as a hash does. */
  readonly churns: boolean;
}

interface JudgedChange {
  readonly change: ResourceChange;
  readonly diffs: readonly JudgedDiff[];
  /** The tracked branch does the same to this resource, whatever the values. */
  readonly sameAction: boolean;
  /** The addresses of the author's changes that its unknown values come from. */
  readonly follows: Set<string>;
  readonly diff?: Baseline['diffs'][number];
}

const MOST_EDITS = 12;
const MIXED_FORMATS =
  'One plan is text and the other JSON. Text hides secrets and the positions in a list, so use JSON for both to compare those too.';

const isKnown = ({ sameAction, diffs }: JudgedChange): boolean => sameAction && diffs.every(({ known }) => known);

/** Tells the author's changes from those that the tracked branch has too. When in doubt, a change is the author's. */
export function judgePlan(plan: Plan, diagnoses: readonly Diagnosis[], context: ReviewContext): Verdict {
  const { baseline, knowledge } = context;
  const maskOf = masksFor(plan, { knowledge });
  const judged = compareAll(plan, diagnoses, context, baseline.concealsSecrets ? concealerFor(maskOf) : undefined);
  const unknowns = new Unknowns(plan);
  spreadAuthorship(judged, unknowns);

  const isMixed = plan.format !== baseline.format && plan.format !== 'stream' && baseline.signatures.length > 0;
  const changes = judged.map((one): ChangeVerdict => {
    const { change, diffs } = one;
    const authored = new Set(diffs.filter(({ known }) => !known).map(({ attribute }) => attribute?.path));
    const isHiding = ({ difference, churn, churns, isConcealed }: JudgedDiff): boolean =>
      isConcealed ||
      (isBlind(difference) && !unknowns.isSettled(change, difference)) ||
      (churns && !churn?.isPlanTime) ||
      (isMixed && is(difference.after, 'sensitive'));
    const known = diffs.filter(({ attribute }) => attribute && !authored.has(attribute.path));
    const edits = change.action === 'create' || change.action === 'read' ? diffs.filter(isNewArgument) : [];
    return {
      address: change.address,
      deposed: change.deposed,
      known: isKnown(one),
      sameAction: one.sameAction,
      knownPaths: pathsOf(known),
      blindPaths: pathsOf(known.filter((diff) => isGiven(diff) && isHiding(diff))),
      edits: edits.slice(0, MOST_EDITS).map(({ difference }) => show(difference, maskOf(change))),
      follows: [...one.follows],
      diff: one.diff && publicPartOf(one.diff),
    };
  });
  const notes = [...baseline.notes, ...(isMixed ? [MIXED_FORMATS] : [])];
  return { unit: plan.unit, changes, ended: endedBy(plan, judged, baseline), notes };
}

const pathsOf = (diffs: readonly JudgedDiff[]): string[] => [
  ...new Set(diffs.flatMap(({ attribute }) => attribute?.path ?? [])),
];

/** The configuration gives it: it is not computed by the provider, or a copy such as `tags_all`. */
const isGiven = ({ attribute, difference }: JudgedDiff): boolean =>
  attribute?.drives || (attribute?.cause !== 'computed-unknown' && !MIRRORS.has(String(difference.path[0])));

const isNewArgument = ({ known, difference: { after } }: JudgedDiff): boolean =>
  !known && !is(unmarked(after), 'unknown') && !isBlank(after);

const publicPartOf = ({ address, cause, id, kind, since }: KnownDiff): KnownDiff => ({
  address,
  cause,
  id,
  kind,
  since,
});

function compareAll(
  plan: Plan,
  diagnoses: readonly Diagnosis[],
  context: ReviewContext,
  concealer?: Concealer,
): JudgedChange[] {
  const { baseline, keyedHash, isIgnored } = context;
  const signatures = groupBy(baseline.signatures, keyOfChange);
  const knownDiffs = new Map(baseline.diffs.map((diff) => [diff.address, diff]));
  const diagnosisOf = new Map(diagnoses.map((diagnosis) => [keyOfChange(diagnosis), diagnosis]));
  const movedFrom = new Map(plan.moves.map(([from, to]) => [to, from]));

  return plan.changes.map((change) => {
    // A `moved` block may be the author's, or the tracked branch may have it too.
    const former = movedFrom.get(change.address) ?? change.address;
    const address = signatures.has(keyOfChange(change)) ? change.address : former;
    const theirs = signatures.get(keyOfChange({ ...change, address })) ?? [];
    const hashes = new Set(theirs.flatMap((signature) => signature.hashes));
    const diff = knownDiffs.get(address);
    const attributes = new Map<string, Attribute>(
      diagnosisOf.get(keyOfChange(change))?.attributes.map((one) => [one.path, one]),
    );
    const isReadable = plan.format !== 'stream' && !change.approximate;

    const diffs = diffSignaturesOf(change, plan, keyedHash, concealer).map((signature): JudgedDiff => {
      const { difference, exact, portable, churn } = signature;
      const attribute = attributes.get(formatPath(difference.path));
      const isSame = hashes.has(plan.format === baseline.format ? exact : portable);
      const isFreshThere = churn?.isPlanTime || (attribute !== undefined && diff?.churning.includes(attribute.path));
      const churns = !isSame && churn !== undefined && hashes.has(churn.hash) && Boolean(isFreshThere);
      return { ...signature, attribute, churns, known: isReadable && (isSame || churns) };
    });
    const { whole } = signatureOf(change, diffs, keyedHash);
    const sameAction = isReadable && theirs.some((one) => one.action === change.action && one.whole === whole);
    // A rule covers attributes, and never excuses a replacement that the tracked branch does not have.
    const mayIgnore = isReadable && (sameAction || change.action === 'update');
    const ignores = mayIgnore && excuseIgnored(diffs, (attribute) => isIgnored(change.address, attribute));
    return { change, diffs, diff, follows: new Set(), sameAction: sameAction || ignores };
  });
}

/** Marks what ignore rules cover as known, with its side effects. Returns whether there was any. */
function excuseIgnored(diffs: readonly JudgedDiff[], isIgnored: (attribute: Attribute) => boolean): boolean {
  const ignored = diffs.filter(({ attribute }) => attribute?.drives && isIgnored(attribute));
  for (const diff of ignored) diff.known = true;
  if (ignored.length === 0) return false;
  for (const diff of diffs) diff.known ||= ignored.some((source) => isCopy(diff, source));
  // What the provider computes is a side effect of whatever drives the change.
  if (diffs.every(({ attribute, known }) => known || attribute?.drives === false))
    for (const diff of diffs) diff.known ||= diff.attribute?.cause === 'computed-unknown';
  return true;
}

/** As `tags_all.Owner` is of `tags.Owner`. */
function isCopy({ difference: copy }: JudgedDiff, { difference: source }: JudgedDiff): boolean {
  const [name, ...steps] = copy.path;
  return formatPath([MIRRORS.get(String(name)) ?? '', ...steps]) === formatPath(source.path);
}

/** An unknown value is the author's if it comes from a read or a new object of theirs, however long the chain. */
function spreadAuthorship(judged: readonly JudgedChange[], unknowns: Unknowns): void {
  const givesNewValues = (one: JudgedChange): boolean =>
    ['read', 'create', 'replace'].includes(one.change.action) && !isKnown(one);
  const reached = new Set<JudgedChange>();
  for (let fresh = judged.filter(givesNewValues); fresh.length > 0; ) {
    for (const one of fresh) reached.add(one);
    const sources = new Set(fresh.map(({ change }) => change));
    for (const { change, diffs, follows } of judged) {
      for (const diff of diffs) {
        const found = unknowns
          .sourcesAmong(sources, change, diff.difference, diff.attribute)
          .filter((one) => one !== change);
        diff.known &&= found.length === 0;
        for (const { address } of found.slice(0, MOST_EDITS)) follows.add(address);
      }
    }
    fresh = judged.filter((one) => !reached.has(one) && givesNewValues(one));
  }
}

function endedBy(plan: Plan, judged: readonly JudgedChange[], { diffs }: Baseline): KnownDiff[] {
  // Any other plan may not have looked at the resource.
  if (plan.mode !== 'complete' || plan.format === 'stream') return [];
  const movedTo = new Map(plan.moves);
  const changes = new Map(judged.map((one) => [one.change.address, one]));
  // Text and JSON number the elements of a set differently, and a whole value may turn unknown: the first step decides.
  const argumentOf = (path: string): string => path.replace(/[.[].*/s, '');
  const isGone = ({ address, paths }: Baseline['diffs'][number]): boolean => {
    const still = changes.get(address) ?? changes.get(movedTo.get(address) ?? address);
    if (!still) return !address.includes(' (deposed object ');
    const changing = new Set(still.diffs.map(({ difference }) => String(difference.path[0])));
    return (
      still.change.action === 'update' && paths.length > 0 && !paths.some((path) => changing.has(argumentOf(path)))
    );
  };
  return diffs.filter((diff) => diff.endsWhenAbsent && isGone(diff)).map(publicPartOf);
}
