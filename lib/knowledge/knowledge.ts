import { memoized } from '../util/memoize.js';
import { matchesWildcard } from '../util/wildcard.js';
import type { Fact } from './fact.js';
import { FACTS } from './providers/index.js';
import type { Table } from './schemas/table.js';

/** All that is known of providers in one run: facts, and the schemas that lie beside its plan. */
export class Knowledge {
  private readonly facts: readonly Fact[];
  /** They come before the built-in tables. */
  readonly schemas?: Table;

  constructor(facts: readonly Fact[], schemas?: Table) {
    this.facts = facts;
    this.schemas = schemas;
  }

  withSchemas(schemas: Table | undefined): Knowledge {
    return schemas ? new Knowledge(this.facts, schemas) : this;
  }

  readonly factsOf = memoized((type): Fact[] =>
    this.facts.filter(({ types }) => types.some((pattern) => matchesWildcard(pattern, type))),
  );

  /** By the type and the path, with a space between. Each rule asks again for the same attribute. */
  readonly factsCovering = memoized((site): Fact[] => {
    const space = site.indexOf(' ');
    const path = site.slice(space + 1);
    return this.factsOf(site.slice(0, space)).filter((fact) => covers(fact, path));
  });
}

function covers(fact: Fact, path: string): boolean {
  const fits = (pattern: string): boolean =>
    matchesWildcard(pattern, path) || (fact.kind !== 'order' && matchesWildcard(`${pattern}.*`, path));
  return 'paths' in fact && fact.paths.some(fits);
}

const BUILT_IN = new Knowledge(FACTS);

export const builtInKnowledge = (): Knowledge => BUILT_IN;
