import type { Attribute } from '../analysis/diagnosis.js';
import { type IgnoreRule, isInForce, matches } from '../history/news/ignore.js';
import { MIRRORS } from '../knowledge/conventions.js';
import { formatPath, type Path } from '../plan/path.js';
import type { SignedDiff } from './signing.js';

/** Whether an ignore rule covers this attribute of this resource. */
export type IsIgnored = (address: string, attribute: Attribute) => boolean;

/** Where the stack has no name, a rule for some stacks covers nothing. */
export function ignoredBy(rules: readonly IgnoreRule[], stack: string | undefined, now: number): IsIgnored {
  const inForce = rules.filter((rule) => isInForce(rule, now) && (stack !== undefined || rule.stack === undefined));
  return (address, attribute) =>
    inForce.some((rule) => matches(rule, stack ?? '', address, { attribute, advice: attribute }));
}

/** `tags.Owner` for `tags_all.Owner`. */
export function originalOf([name, ...steps]: Path): string | undefined {
  const source = MIRRORS.get(String(name));
  return source && formatPath([source, ...steps]);
}

interface WeighedDiff {
  readonly diff: SignedDiff;
  /** Those at its path. */
  readonly attributes: readonly Attribute[];
  readonly isMatched: boolean;
}

/** The diffs of one resource that rules cover, with their side effects. */
export function ignoredAmong(
  all: readonly WeighedDiff[],
  isIgnored: (attribute: Attribute) => boolean,
): Set<SignedDiff> {
  const isOnly = ({ attributes }: WeighedDiff, test: (attribute: Attribute) => boolean): boolean =>
    attributes.length > 0 && attributes.every(test);
  const covered = all.filter((one) => isOnly(one, (attribute) => attribute.drives && isIgnored(attribute)));
  if (covered.length === 0) return new Set();
  const paths = new Set<string | undefined>(covered.map(({ diff }) => formatPath(diff.difference.path)));
  const copies = all.filter(({ diff }) => paths.has(originalOf(diff.difference.path)));
  const ignored = new Set([...covered, ...copies]);
  const rest = all.filter((one) => !ignored.has(one) && !one.isMatched);
  // What the provider computes is a side effect of whatever drives the change.
  const isIdle = rest.every((one) => isOnly(one, ({ drives }) => !drives));
  const computed = isIdle ? rest.filter((one) => isOnly(one, ({ cause }) => cause === 'computed-unknown')) : [];
  return new Set([...ignored, ...computed].map(({ diff }) => diff));
}
