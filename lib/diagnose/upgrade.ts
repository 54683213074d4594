import type { KnownType } from '../knowledge/lookup.js';
import { compareVersions } from '../knowledge/versions.js';
import { providerNameOf } from '../plan/address.js';
import type { Environment } from '../plan/model.js';
import { CAUSE_TRAITS } from './cause-traits.js';
import type { Cause } from './model.js';
import type { ChangedAttribute } from './releases.js';
import { matchingReleases } from './releases.js';
import type { Verdict } from './verdict.js';

/** A provider release that ends a diff, and that the user does not have. */
export interface Upgrade {
  readonly provider: string;
  /** The user's version, where it is known. */
  readonly from?: string;
  readonly to: string;
  /** The issue or pull request that the changelog cites. */
  readonly link: string;
  /** The resource and the attribute match, but the symptom is not known to: it only may be fixed. */
  readonly likely: boolean;
  /** The first version with the bug. */
  readonly since?: string;
  /** A changelog seldom tells two fixes of one attribute apart, so these are named too. */
  readonly others?: readonly string[];
}

export interface ReleaseNotes {
  /** It ends the diff that the verdict is about. */
  readonly upgrade?: Upgrade;
  /** It is for another attribute of the resource, or for an edit that has not come back yet. */
  readonly aside?: { readonly release: Upgrade; readonly path: string; readonly ifItReturns: boolean };
}

/** A change in one plan, or a finding. */
export interface ReleaseQuery extends KnownType {
  /** Those that drive the change, the main one first. */
  readonly attributes: readonly ChangedAttribute[];
  /** The diff is known to have come back after its apply. */
  readonly survived: boolean;
}

/** These lie in the user's code or in another resource, so no provider release ends them. */
const NOT_THE_PROVIDERS: readonly Cause[] = ['competing-owner', 'volatile-input', 'upstream-change', 'deferred-read'];
const MOST_OTHER_RELEASES = 3;

export function releaseNotes(
  { cause, bug }: Pick<Verdict, 'cause' | 'bug'>,
  { knowledge, type, attributes, survived }: ReleaseQuery,
  { versions }: Environment,
): ReleaseNotes {
  const { provider, from } = installed(providerNameOf(type), versions);
  if (bug?.fixedIn && isAffected(from, bug.since, bug.fixedIn))
    return { upgrade: { provider, from, to: bug.fixedIn, link: bug.source, likely: false, since: bug.since } };
  // With no version, most who were told of a release would have had it for years.
  if (from === undefined) return {};

  for (const changed of attributes.filter((one) => !NOT_THE_PROVIDERS.includes(one.cause))) {
    const [best, ...rest] = matchingReleases({ knowledge, type }, changed, from);
    if (!best) continue;
    const { version: to, source: link } = best.release;
    const release = { provider, from, to, link, likely: !best.sameSymptom };
    const ifItReturns = !survived && CAUSE_TRAITS[changed.cause].endsWithItsApply;
    if (ifItReturns || changed.cause !== cause) return { aside: { release, path: changed.path, ifItReturns } };

    const others = new Set(rest.filter((match) => match.release.source !== link).map((match) => match.release.version));
    others.delete(to);
    return { upgrade: { ...release, others: [...others].slice(0, MOST_OTHER_RELEASES).sort(compareVersions) } };
  }
  return {};
}

/** `google-beta` serves the same resource types as `google`. With both, the newer is taken, so as never to advise it. */
function installed(name: string, versions: Environment['versions']): { provider: string; from?: string } {
  const [newest] = [name, `${name}-beta`]
    .filter((provider) => Object.hasOwn(versions, provider))
    .map((provider) => ({ provider, from: versions[provider] as string }))
    .sort((one, other) => compareVersions(other.from, one.from));
  return newest ?? { provider: name };
}

const isAffected = (version: string | undefined, since: string | undefined, fixedIn: string): boolean =>
  version === undefined || (compareVersions(version, since ?? '0') >= 0 && compareVersions(version, fixedIn) < 0);
