import { namesOf, type Path } from '../plan/path.js';
import type { Fact, Located } from './fact.js';
import type { Knowledge } from './knowledge.js';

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
