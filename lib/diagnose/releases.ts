import type { ReleaseFact, ReleaseSymptom } from '../knowledge/fact.js';
import type { KnownType } from '../knowledge/lookup.js';
import { compareVersions, majorOf } from '../knowledge/versions.js';
import { namesOf, parsePath } from '../plan/path.js';
import type { Cause } from './model.js';
import type { Reason } from './reason.js';

/** As much of a changed attribute as a stored finding keeps. */
export interface ChangedAttribute {
  readonly path: string;
  readonly cause: Cause;
  readonly reason: Reason;
  readonly forcesReplacement: boolean;
}

export interface ReleaseMatch {
  readonly release: ReleaseFact;
  /** Undefined where the changelog gives no symptom to compare. */
  readonly sameSymptom?: boolean;
}

const RESPELLINGS: readonly Cause[] = ['equivalent-document', 'value-format', 'identifier-form'];

const SYMPTOMS: Readonly<Record<ReleaseSymptom, ((changed: ChangedAttribute) => boolean) | undefined>> = {
  order: ({ cause }) => cause === 'reordered',
  case: ({ reason }) => reason.kind === 'respelled' && reason.difference === 'case',
  format: ({ cause }) => RESPELLINGS.includes(cause),
  empty: ({ cause }) => cause === 'empty-value',
  unset: ({ cause }) => cause === 'server-default',
  replace: ({ forcesReplacement }) => forcesReplacement,
  perpetual: undefined,
  spurious: undefined,
};

/**
 * The releases that fix this very attribute and that the user's version lacks, the best to advise first. A fix of
 * `rule` says nothing of `rule.action`, or the other way round.
 */
export function matchingReleases(known: KnownType, changed: ChangedAttribute, version: string): ReleaseMatch[] {
  const releases = missingFrom(version, known.knowledge.releasesOf(known.type));
  const names = namesOf(parsePath(changed.path));
  // `limits.*` stands for each key of that map.
  const paths = [names.join('.'), [...names.slice(0, -1), '*'].join('.')];
  const isOwnMajor = ({ release }: ReleaseMatch): number => Number(majorOf(release.version) === majorOf(version));
  const likeness = ({ sameSymptom }: ReleaseMatch): number => Number(sameSymptom ?? 0.5);
  return releases
    .filter((release) => release.paths.some((path) => paths.includes(path)))
    .map((release) => ({ release, sameSymptom: SYMPTOMS[release.symptom]?.(changed) }))
    .sort(
      (one, other) =>
        isOwnMajor(other) - isOwnMajor(one) ||
        likeness(other) - likeness(one) ||
        // The nearest major version is the smallest step, and its latest release holds its other fixes too.
        majorOf(one.release.version) - majorOf(other.release.version) ||
        compareVersions(other.release.version, one.release.version),
    );
}

function missingFrom(version: string, releases: readonly ReleaseFact[]): ReleaseFact[] {
  const isHad = (release: ReleaseFact): boolean => compareVersions(release.version, version) <= 0;
  const hasBug = ({ since }: ReleaseFact): boolean => since === undefined || compareVersions(since, version) <= 0;
  // Whoever has the backport in 5.44.1 gains nothing from the same fix in 6.4.0.
  const isBackported = ({ source, version: fixedIn }: ReleaseFact): boolean =>
    majorOf(fixedIn) > majorOf(version) && releases.some((other) => other.source === source && isHad(other));
  return releases.filter((release) => hasBug(release) && !isHad(release) && !isBackported(release));
}
