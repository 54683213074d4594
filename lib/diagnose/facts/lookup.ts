import { memoized } from '../../util/memoize.js';
import { matchesWildcard } from '../../util/wildcard.js';
import type { Fact, Located } from './fact.js';
import { FACTS } from './providers/index.js';

/** Where in a resource something changes. */
export interface Site {
  readonly type: string;
  /** The steps of its path, without indexes. */
  readonly names: readonly string[];
}

const factsOf = memoized((type): Fact[] =>
  FACTS.filter(({ types }) => types.some((pattern) => matchesWildcard(pattern, type))),
);

function covers(fact: Fact, path: string): boolean {
  const fits = (pattern: string): boolean =>
    matchesWildcard(pattern, path) || (fact.kind !== 'order' && matchesWildcard(`${pattern}.*`, path));
  return 'paths' in fact && fact.paths.some(fits);
}

/** By the type and the path, with a space between. Each rule asks again for the same attribute. */
const factsCovering = memoized((site): Fact[] => {
  const space = site.indexOf(' ');
  const path = site.slice(space + 1);
  return factsOf(site.slice(0, space)).filter((fact) => covers(fact, path));
});

export const factsAt = <Kind extends Extract<Fact, Located>['kind']>(
  kind: Kind,
  { type, names }: Site,
): Extract<Fact, { kind: Kind }>[] =>
  factsCovering(`${type} ${names.join('.')}`).filter(
    (fact): fact is Extract<Fact, { kind: Kind }> => fact.kind === kind,
  );

export const isKnownStateful = (type: string): boolean => factsOf(type).some(({ kind }) => kind === 'stateful');
