import { compareVersions, majorOf } from '../knowledge/versions.js';
import type { Environment } from '../plan/model.js';
import { CAUSE_TRAITS } from './cause-traits.js';
import type { Advice, Cause, KnownBug } from './model.js';
import { code, listed, providerOf } from './phrases.js';
import { type ChangedAttribute, matchingReleases, type ReleaseMatch } from './releases.js';

/** The provider release that advice opens with. */
export interface Upgrade {
  readonly provider: string;
  /** The user's version, where it is known. */
  readonly from?: string;
  readonly to: string;
  /** The issue or pull request that the changelog cites. */
  readonly link: string;
  /** The resource and the attribute match, but the symptom is not known to: it only may be fixed. */
  readonly likely: boolean;
}

/** What advice is about: a change in one plan, or a finding. */
export interface Subject {
  readonly type: string;
  /** Those that drive the change, the main one first. */
  readonly attributes: readonly (ChangedAttribute & { readonly bug?: KnownBug })[];
  /** The diff is known to have come back after its apply. */
  readonly survived: boolean;
}

interface UpgradeAdvice {
  readonly fix: string;
  readonly upgrade?: Upgrade;
}

/** These lie in the user's code or in another resource, so no provider release ends them. */
const NOT_THE_PROVIDERS: readonly Cause[] = ['competing-owner', 'volatile-input', 'upstream-change', 'deferred-read'];
const MOST_OTHER_RELEASES = 3;

/** Adds the release that ends the diff to the advice's `fix`, if one is known that the user does not have. */
export function withUpgrade(advice: Advice, subject: Subject, { versions }: Environment): UpgradeAdvice {
  const { provider, from } = installed(providerOf(subject.type), versions);
  const bug = subject.attributes[0]?.bug;
  if (bug?.fixedIn && isAffected(from, bug.since, bug.fixedIn)) {
    const upgrade = { provider, from, to: bug.fixedIn, link: bug.source, likely: false };
    return { upgrade, fix: `${opening(upgrade, bug.since)} ${fallback(upgrade, advice.fix)}` };
  }
  const fix = bug && !bug.fixedIn ? `${advice.fix} See ${bug.source}` : advice.fix;

  const found = subject.attributes
    .filter(({ cause }) => !NOT_THE_PROVIDERS.includes(cause))
    .map((changed) => ({ changed, matches: matchingReleases(subject.type, changed, from) }))
    .filter(({ matches }) => matches.length > 0);
  const chosen = found.find(({ matches }) => namesAttribute(matches[0] as ReleaseMatch)) ?? found[0];
  if (!chosen) return { fix };

  const { changed, matches } = chosen;
  const best = matches[0] as ReleaseMatch;
  const { version: to, link } = best.release;
  const where = `${to} of the ${provider} provider (${link})`;
  if (!subject.survived && CAUSE_TRAITS[changed.cause].endsWithItsApply) {
    // Without a version, every edit of a policy would be told of a release from years ago.
    const isWorthSaying = from !== undefined && best.depth > 0;
    const aside = `If ${code(changed.path)} changes again after its apply, that may be fixed in ${where}.`;
    return { fix: isWorthSaying ? `${fix} ${aside}` : fix };
  }
  if (!namesAttribute(best)) return { fix: `${fix} A diff of this kind in this resource may be fixed in ${where}.` };
  if (changed.cause !== advice.cause)
    return { fix: `${fix} The diff in ${code(changed.path)} may be fixed in ${where}.` };

  const upgrade = { provider, from, to, link, likely: !(best.sameSymptom && best.depth > 0) };
  return { upgrade, fix: [opening(upgrade), ...otherReleases(matches), fallback(upgrade, fix)].join(' ') };
}

const namesAttribute = ({ release }: ReleaseMatch): boolean => release.attributes.length > 0;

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

function opening({ provider, from, to, link, likely }: Upgrade, since?: string): string {
  if (from === undefined) {
    const range = since ? `from ${since} and under ${to}` : `under ${to}`;
    return `Upgrade the ${provider} provider if it is ${range}: this ${likely ? 'may be' : 'is'} fixed in ${to} (${link}).`;
  }
  const step = likely
    ? `Upgrade the ${provider} provider from ${from}: this may be fixed in ${to} (${link}).`
    : `Upgrade the ${provider} provider from ${from} to ${to} or later, which ends it (${link}).`;
  return majorOf(to) > majorOf(from) ? `${step} That is a new major version, so read its upgrade guide first.` : step;
}

const fallback = ({ from, likely }: Upgrade, fix: string): string =>
  `${from === undefined || likely ? 'Otherwise' : 'Until then'}: ${fix}`;

/** A changelog seldom tells two fixes of one attribute apart, so the reader hears of the others too. */
function otherReleases([best, ...rest]: readonly ReleaseMatch[]): string[] {
  const { link, version } = (best as ReleaseMatch).release;
  const others = rest.filter((match) => namesAttribute(match) && match.release.link !== link);
  const versions = [...new Set(others.map(({ release }) => release.version))].filter((other) => other !== version);
  if (versions.length === 0) return [];
  return [`The attribute also has a fix in ${listed(versions.slice(0, MOST_OTHER_RELEASES).sort(compareVersions))}.`];
}
