import { namesOf, type Path } from '../plan/path.js';
import { matchesWildcard } from '../util/wildcard.js';
import type { Fact, Located } from './fact.js';
import type { Knowledge } from './knowledge.js';
import type { Pair } from './pair.js';

/** A resource type, and what is known of it. */
export interface KnownType {
  readonly knowledge: Knowledge;
  readonly type: string;
}

/** Where in a resource something changes. */
export interface Site extends KnownType {
  /** The steps of its path, without indexes. */
  readonly names: readonly string[];
}

export const siteAt = ({ knowledge, type }: KnownType, path: Path): Site => ({ knowledge, type, names: namesOf(path) });

export const factsAt = <Kind extends Extract<Fact, Located>['kind']>(
  kind: Kind,
  { knowledge, type, names }: Site,
): Extract<Fact, { kind: Kind }>[] =>
  knowledge
    .factsCovering(`${type} ${names.join('.')}`)
    .filter((fact): fact is Extract<Fact, { kind: Kind }> => fact.kind === kind);

export const isKnownStateful = ({ knowledge, type }: KnownType): boolean =>
  knowledge.factsOf(type).some(({ kind }) => kind === 'stateful');

export const isLocal = ({ knowledge, type }: KnownType): boolean =>
  knowledge.factsOf(type).some(({ kind }) => kind === 'local');

export const isOwnerIn = ({ owners }: Pair, type: string): boolean =>
  owners.some((pattern) => matchesWildcard(pattern, type));

/** The pairs in which this type holds the argument, as `aws_route_table` holds `route`. */
export const pairsOwnedBy = ({ knowledge, type }: KnownType, attribute: string): Pair[] =>
  knowledge.pairs.filter((pair) => pair.attribute === attribute && isOwnerIn(pair, type));

/** The pairs in which this type manages one element, as `aws_route` does. */
export const pairsWithRival = ({ knowledge, type }: KnownType): Pair[] =>
  knowledge.pairs.filter(({ rival }) => rival === type);
