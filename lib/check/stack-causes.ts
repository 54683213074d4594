import type { Diagnosis } from '../analysis/diagnosis.js';
import { CAUSE_TRAITS } from '../diagnose/cause-traits.js';
import type { Severity } from '../diagnose/model.js';
import type { Edit, Fix } from '../fix/fix.js';
import { groupUnderRoots, worst } from '../history/news/finding-groups.js';
import type { CodeLocation } from '../plan/model.js';
import { groupBy } from '../util/group-by.js';

/** A patch whose files are named from the folder that is checked, so that it is the same in every stack. */
export interface SharedPatch extends Pick<Fix, 'init'> {
  readonly safety: 'safe' | 'review';
  readonly edits: readonly Edit[];
  /** A unified diff, masked. */
  readonly shown: string;
}

/** What `fix` has for one place, or the verdict alone where it has nothing. */
export interface StackCauseLead
  extends Pick<Fix, 'addresses' | 'verdict' | 'diagnosis' | 'attributes' | 'doubts' | 'declined'> {
  readonly source?: CodeLocation;
  readonly patch?: SharedPatch;
}

export interface PlacedChange extends Diagnosis {
  /** Where the code is at hand. One with no `attribute` is that of the resource. */
  readonly places: readonly (CodeLocation & { readonly attribute?: string })[];
}

export interface PlacedPlan {
  readonly changes: readonly PlacedChange[];
  readonly leads: readonly StackCauseLead[];
}

/** One cause, as one stack has it. */
export interface StackCause extends StackCauseLead {
  readonly changes: readonly Diagnosis[];
  readonly followers: readonly Diagnosis[];
  readonly severity: Severity;
}

export interface SortedChanges {
  readonly causes: readonly StackCause[];
  /** Ordinary changes, and what follows them. */
  readonly waiting: readonly Diagnosis[];
}

/** Puts each change of a plan under a cause, or among those that only wait for an apply. None is left out. */
export function sortChanges(changes: readonly PlacedChange[], fixes: readonly StackCauseLead[]): SortedChanges {
  const rooted = new Set(changes.flatMap(({ address, root }) => (root ? address : [])));
  // A follower counts under its root, unless its own code has a patch.
  const isOwnCause = ({ verdict, patch, addresses }: StackCauseLead): boolean =>
    patch !== undefined || !CAUSE_TRAITS[verdict.cause].isFollower || !addresses.every((one) => rooted.has(one));
  const fixed = fixes.filter(isOwnCause);
  const fixesOf = groupBy(fixed, ({ addresses }) => addresses);
  const leads = [...fixed, ...changes.flatMap((change) => otherLeads(change, fixesOf.get(change.address) ?? []))];

  const groups = groupUnderRoots(changes);
  const followersOf = groupBy(groups, ({ head }) => head.address);
  const changesAt = groupBy(changes, ({ address }) => address);
  const causes = leads.map((lead): StackCause => {
    const own = lead.addresses.flatMap((address) => changesAt.get(address) ?? []);
    const followers = lead.addresses
      .flatMap((address) => followersOf.get(address) ?? [])
      .flatMap((one) => one.followers);
    const severity = worst([...own, ...followers].map((change) => change.severity));
    return { ...lead, changes: own, followers, severity };
  });

  const explained = new Set(causes.flatMap((cause) => [...cause.changes, ...cause.followers]));
  const isWaiting = (change: Diagnosis): boolean => !explained.has(change) || CAUSE_TRAITS[change.cause].isOrdinary;
  return { causes, waiting: changes.filter((change) => change.action !== 'read' && isWaiting(change)) };
}

/** The causes of a change that `fix` has no entry for, such as a change made by hand. */
function otherLeads(change: PlacedChange, fixes: readonly StackCauseLead[]): StackCauseLead[] {
  const told = new Set(fixes.map(({ verdict }) => verdict.cause));
  const isTold = (path: string): boolean => fixes.some(({ attributes }) => attributes.some((one) => one.path === path));
  const driving = change.attributes.filter(({ drives, ownEdit }) => drives || ownEdit);
  const byCause = groupBy(
    driving.filter(({ path }) => !isTold(path)),
    ({ cause }) => cause,
  );
  const verdicts = driving.length > 0 ? [...byCause.values()].flatMap((same) => same.slice(0, 1)) : [change];
  return verdicts.flatMap((verdict): StackCauseLead[] => {
    const { isOrdinary, isFollower } = CAUSE_TRAITS[verdict.cause];
    const isMain = verdict.cause === change.cause;
    const isAside = verdict.cause === 'computed-unknown' || isFollower;
    if (told.has(verdict.cause) || isOrdinary || (isAside && (!isMain || change.root))) return [];
    const attributes = byCause.get(verdict.cause) ?? [];
    const place = [attributes[0]?.path, undefined]
      .map((path) => change.places.find(({ attribute }) => attribute === path))
      .find(Boolean);
    const source = place && { file: place.file, line: place.line };
    return [
      {
        addresses: [change.address],
        verdict: isMain ? change : verdict,
        diagnosis: change,
        attributes,
        doubts: [],
        source,
      },
    ];
  });
}
