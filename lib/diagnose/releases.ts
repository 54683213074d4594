import type { ReleaseSymptom } from '../knowledge/fact.js';
import { type FixingRelease, releasesFixing } from '../knowledge/releases/fixing-releases.js';
import { compareVersions, majorOf } from '../knowledge/versions.js';
import type { Cause } from './model.js';

/** As much of a changed attribute as a stored finding keeps. */
export interface ChangedAttribute {
  readonly path: string;
  readonly before: string;
  readonly after: string;
  readonly cause: Cause;
  readonly forcesReplacement: boolean;
}

export interface ReleaseMatch {
  readonly release: FixingRelease;
  /** How many steps of the release's attribute the change is known to touch; 0 if it only might. */
  readonly depth: number;
  /** Undefined where the changelog gives no symptom to compare. */
  readonly sameSymptom?: boolean;
}

const RESPELLINGS: readonly Cause[] = ['equivalent-document', 'value-format', 'identifier-form'];

const SYMPTOMS: Readonly<Record<ReleaseSymptom, ((changed: ChangedAttribute) => boolean) | undefined>> = {
  order: ({ cause }) => cause === 'reordered',
  case: ({ before, after }) => before !== after && before.toLowerCase() === after.toLowerCase(),
  format: ({ cause }) => RESPELLINGS.includes(cause),
  empty: ({ cause }) => cause === 'empty-value',
  unset: ({ cause }) => cause === 'server-default',
  replace: ({ forcesReplacement }) => forcesReplacement,
  perpetual: undefined,
  spurious: undefined,
};

/** `rule[0].tags["a"]` as `rule.tags`: a changelog names no indexes, and no keys that need quotes. */
const namesIn = (path: string): string[] =>
  (path.split('["', 1)[0] as string).split('.').map((step) => step.split('[', 1)[0] as string);

/** Undefined where the change and the attribute lie apart. */
function depthOf(attribute: string, { path, before, after }: ChangedAttribute): number | undefined {
  const [fixed, changed] = [attribute.split('.'), namesIn(path)];
  if (!fixed.every((name, at) => at >= changed.length || changed[at] === name)) return undefined;
  if (fixed.length <= changed.length) return fixed.length;
  // A whole block comes or goes. It touches the attribute if it holds it, and a shortened value may hide that.
  const shown = `${before} ${after}`;
  if (shown.includes(fixed.at(-1) as string)) return fixed.length;
  return shown.includes('…') ? 0 : undefined;
}

/** The releases that may end this diff and that the user does not have, the best to advise first. */
export function matchingReleases(type: string, changed: ChangedAttribute, version?: string): ReleaseMatch[] {
  const matches = missingFrom(version, releasesFixing(type)).flatMap((release): ReleaseMatch[] => {
    const sameSymptom = SYMPTOMS[release.symptom]?.(changed);
    const depths = release.attributes.flatMap((attribute) => depthOf(attribute, changed) ?? []);
    const fits = release.attributes.length > 0 ? depths.length > 0 : sameSymptom;
    return fits ? [{ release, depth: Math.max(0, ...depths), sameSymptom }] : [];
  });
  const isOwnMajor = ({ release }: ReleaseMatch): boolean =>
    version !== undefined && majorOf(release.version) === majorOf(version);
  const ranksOf = (match: ReleaseMatch): number[] => [
    Number(match.release.attributes.length > 0),
    Number(match.depth > 0),
    Number(isOwnMajor(match)),
    Number(match.sameSymptom ?? 0.5),
    match.depth,
    // Of later major versions, the nearest is the smallest step.
    version === undefined ? 0 : -majorOf(match.release.version),
  ];
  return matches.sort((one, other) => {
    const others = ranksOf(other);
    const difference = ranksOf(one)
      .map((rank, at) => (others[at] as number) - rank)
      .find((by) => by !== 0);
    // Between equals the later wins, since it holds both fixes.
    return difference ?? compareVersions(other.release.version, one.release.version);
  });
}

function missingFrom(version: string | undefined, releases: readonly FixingRelease[]): readonly FixingRelease[] {
  if (version === undefined) return releases;
  const isHad = (release: FixingRelease): boolean => compareVersions(release.version, version) <= 0;
  // Whoever has the backport in 5.44.1 gains nothing from the same fix in 6.4.0.
  const isBackported = ({ link, version: fixedIn }: FixingRelease): boolean =>
    majorOf(fixedIn) > majorOf(version) && releases.some((other) => other.link === link && isHad(other));
  return releases.filter((release) => !isHad(release) && !isBackported(release));
}
