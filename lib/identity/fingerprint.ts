import { turnsUnknown } from '../diagnose/cascade/node.js';
import { isHidden } from '../diagnose/drivers.js';
import type { Verdict } from '../diagnose/verdict.js';
import type { MachineMade, ValueMaker } from '../knowledge/machine-made.js';
import { canonical, exact } from '../plan/diff/canonical.js';
import { type Difference, differencesInside } from '../plan/diff/differences.js';
import type { Format, ResourceChange } from '../plan/model.js';
import { namesOf } from '../plan/path.js';
import { entryOf, is, unmarked } from '../plan/value.js';
import { groupBy } from '../util/group-by.js';
import { editsOf, elementsOf, placeOf } from './elements.js';
import type { KeyedHash } from './keyed-hash.js';
import { leavesOf, provenanceOf } from './provenance.js';

/** Raise this whenever the same diff would get another hash; stored runs keep the number that they were made with. */
export const FINGERPRINT_VERSION = 1;

/** The fingerprint of one driving attribute. It holds keyed hashes, never values, and is stored as it stands. */
export interface AttributeFingerprint {
  readonly key: string;
  /** Missing where the planned value is unknown or hidden. */
  readonly planned?: string;
  /** Missing where the old value is hidden. */
  readonly old?: string;
  /** Tells apart elements that have no name. It can be compared only between plans of one format. */
  readonly detail?: string;
  readonly origin: ValueMaker;
  /** Positions in `attributes`; none where the action itself is the change. */
  readonly attributes: readonly number[];

  /** It was stored without the fields below, and the same diff may have another key in the next plan. */
  readonly inexact?: true;
  /** What kind of machine-made text changes in it. */
  readonly made?: MachineMade;
  /** The value with its machine-made parts left out. While this stays the same, nothing else in the value has changed. */
  readonly template?: string;
  /** The span that a new time in the value stands for: a second, or a whole minute for `20270131-0900`. */
  readonly stamp?: readonly [from: number, to: number];
  /** For a list or a document: each old value that is to go, and each element that is simply added. Else empty. */
  readonly parts?: readonly string[];
  /** The elements that are added to a list in place of others. */
  readonly substitutes?: readonly string[];
  /** The keys of the maps and blocks that it lies in. A change to one of these as a whole hides it. */
  readonly above?: readonly string[];
  /** For each of `attributes`: the elements that change in it. See `elementsOf`. */
  readonly elements?: readonly (readonly string[])[];
  /** Those that a list gains or loses, more strictly named. See `editsOf`. */
  readonly edits?: readonly string[];
}

const MOST_PARTS = 24;

/** What the plan wants, in terms that the text and the JSON both show. */
function plannedOf(difference: Difference): string {
  const { before, after, shape } = difference;
  if (shape === 'order') return 'order';
  if (shape === 'marking') return is(after, 'sensitive') ? 'marked' : 'unmarked';
  if (shape === 'removed') return `without ${canonical(before)}`;
  const inside = differencesInside(difference);
  return inside
    ? inside
        .map((inner) => placeOf(inner) + plannedOf(inner))
        .sort()
        .join()
    : canonical(after);
}

function detailOf(difference: Difference): string {
  const { neighbours, shape, after } = difference;
  if (shape === 'order') return neighbours + (is(after, 'list') ? after.items.map(canonical).join() : exact(after));
  const inside = differencesInside(difference)?.map(detailOf).join('') ?? '';
  return neighbours + inside + (turnsUnknown(difference) && shape === 'added' ? canonical(after) : '');
}

/** `driving` lines up with the first of `verdicts`. */
export function fingerprintsOf(
  change: ResourceChange,
  driving: readonly Difference[],
  verdicts: readonly Pick<Verdict, 'cause'>[],
  { format, keyedHash }: { format: Format; keyedHash: KeyedHash },
): AttributeFingerprint[] {
  // Without values nothing shows that two diffs are the same, and a replacement on request is ordinary work.
  if (format === 'stream' || change.action === 'read' || change.reason === 'replace_by_request') return [];
  if (driving.length === 0) return [wholeResourceFingerprint(change, keyedHash)];

  const groups = groupBy(tracedAmong(driving), ([, difference]) => [placeOf(difference)]);
  return [...groups].map(([place, members]) => {
    const differences = members.map(([, difference]) => difference);
    const joined = (part: (difference: Difference) => string): string => differences.map(part).sort().join('\n');
    const isOpaque = differences.some((difference) => turnsUnknown(difference) || isHidden(difference));
    const hidesOld = differences.some(({ before }) => is(unmarked(before), 'withheld'));
    const detail = joined(detailOf).trim();
    const { template, ...provenance } = provenanceOf(
      differences,
      members.map(([at]) => verdicts[at]?.cause),
    );
    const planned = isOpaque ? undefined : keyedHash(joined(plannedOf));
    const leaves = differences.map((difference) => leavesOf([difference]));
    const elements = planned === undefined ? undefined : elementsOf(place, leaves, planned, keyedHash);
    return {
      key: keyedHash(place),
      planned,
      elements,
      edits: elements && editsOf(differences, format, keyedHash),
      old: hidesOld ? undefined : keyedHash(joined(({ before }) => canonical(before))),
      detail: detail ? format.charAt(0) + keyedHash(detail) : undefined,
      attributes: members.map(([at]) => at),
      ...provenance,
      template: template && keyedHash(template),
      ...partsOf(isOpaque ? [] : differences, keyedHash),
      above: placesAbove(differences[0] as Difference)?.map(keyedHash),
    };
  });
}

function placesAbove({ path }: Difference): string[] | undefined {
  const names = namesOf(path);
  return names.length > 1
    ? names.slice(1).map((_, at) => placeOf({ path: names.slice(0, at + 1), labels: [] }))
    : undefined;
}

/** `planned` and `old` cannot show whether an edit of a list or a document took hold: these can. */
function partsOf(
  differences: readonly Difference[],
  keyedHash: KeyedHash,
): Pick<AttributeFingerprint, 'parts' | 'substitutes'> {
  const isPlain = (one: Difference): boolean =>
    one.shape !== 'added' && one.shape !== 'removed' && !differencesInside(one);
  if (differences.every(isPlain)) return { parts: [] };
  const leaves = leavesOf(differences);
  const losing = new Set(leaves.filter(({ shape }) => shape === 'removed').map(placeOf));
  const isSubstitute = (leaf: Difference): boolean => leaf.shape === 'added' && losing.has(placeOf(leaf));
  const hashOf = (leaf: Difference): string =>
    keyedHash(placeOf(leaf) + (leaf.shape === 'added' ? `+${canonical(leaf.after)}` : `-${canonical(leaf.before)}`));
  const hashes = (some: readonly Difference[]): string[] => some.map(hashOf).sort().slice(0, MOST_PARTS);
  return {
    parts: hashes(leaves.filter((leaf) => !isSubstitute(leaf))),
    substitutes: losing.size > 0 ? hashes(leaves.filter(isSubstitute)) : undefined,
  };
}

/** An attribute that still differs is not fixed, though it may no longer be what drives the update. */
export function otherKeysOf(
  { action }: ResourceChange,
  all: readonly Difference[],
  driving: readonly Difference[],
  keyedHash: KeyedHash,
): string[] | undefined {
  if (action !== 'update') return undefined;
  const traced = new Set(tracedAmong(driving).map(([, difference]) => placeOf(difference)));
  return [...new Set(all.map(placeOf))].filter((place) => !traced.has(place)).map(keyedHash);
}

/** A hidden value beside a visible one is most often its copy, and would look the same in every release. */
function tracedAmong(driving: readonly Difference[]): [at: number, difference: Difference][] {
  const visible = [...driving.entries()].filter(([, difference]) => !isHidden(difference));
  return visible.length > 0 ? visible : [...driving.entries()];
}

function wholeResourceFingerprint(
  { action, reason, before, deposed }: ResourceChange,
  keyedHash: KeyedHash,
): AttributeFingerprint {
  const trace = { key: keyedHash(`whole ${deposed ?? ''}`), origin: 'work', attributes: [] } as const;
  if (reason === 'replace_by_triggers') return { ...trace, origin: 'trigger', planned: keyedHash(reason) };
  // A hidden change shows no planned value.
  if (action === 'update') return { ...trace, old: keyedHash(canonical(entryOf(before, 'id'))) };
  return { ...trace, planned: keyedHash(action) };
}
