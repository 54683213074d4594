import { providerNameOf } from '../plan/address.js';
import { memoized } from '../util/memoize.js';
import { matchesWildcard } from '../util/wildcard.js';
import { builtInEntries } from './built-in-entries.js';
import { factsIn, type KnowledgeEntry, pairsIn } from './entry.js';
import type { Fact, ReleaseFact } from './fact.js';
import type { Pair } from './pair.js';
import type { Table } from './schemas/table.js';

/** All that is known of providers in one run: the entries of knowledge files, and the schemas that lie beside its plan. */
export class Knowledge {
  private readonly entries: readonly KnowledgeEntry[];
  private readonly facts: readonly Fact[];
  readonly pairs: readonly Pair[];
  /** They come before the built-in tables. */
  readonly schemas?: Table;

  constructor(entries: readonly KnowledgeEntry[], schemas?: Table) {
    this.entries = entries;
    this.facts = entries.flatMap(factsIn);
    this.pairs = entries.flatMap(pairsIn);
    this.schemas = schemas;
  }

  /** The new entries come first, so a user's own advice for an attribute wins over the built-in. */
  withEntries(entries: readonly KnowledgeEntry[]): Knowledge {
    return entries.length > 0 ? new Knowledge([...entries, ...this.entries], this.schemas) : this;
  }

  withSchemas(schemas: Table | undefined): Knowledge {
    return schemas ? new Knowledge(this.entries, schemas) : this;
  }

  readonly factsOf = memoized((type): Fact[] =>
    this.facts.filter(({ types }) => types.some((pattern) => matchesWildcard(pattern, type))),
  );

  readonly releasesOf = memoized((type): ReleaseFact[] =>
    [...this.entries, ...builtInReleases(providerNameOf(type))]
      .filter((entry) => entry.kind === 'release')
      .filter(({ types }) => types.map(canonical).includes(canonical(type))),
  );

  /** By the type and the path, with a space between. Each rule asks again for the same attribute. */
  readonly factsCovering = memoized((site): Fact[] => {
    const space = site.indexOf(' ');
    const path = site.slice(space + 1);
    return this.factsOf(site.slice(0, space)).filter((fact) => covers(fact, path));
  });
}

/** There are many, so a provider's are read when it is first asked about. */
const builtInReleases = memoized((provider) => builtInEntries(`releases/${provider}`));

/** `aws_alb_listener` is another name for `aws_lb_listener`. */
const canonical = (type: string): string => type.replace(/^aws_alb(?=_|$)/, 'aws_lb');

function covers(fact: Fact, path: string): boolean {
  const fits = (pattern: string): boolean =>
    matchesWildcard(pattern, path) || (fact.kind !== 'order' && matchesWildcard(`${pattern}.*`, path));
  return 'paths' in fact && fact.paths.some(fits);
}

let builtIn: Knowledge | undefined;

export function builtInKnowledge(): Knowledge {
  builtIn ??= new Knowledge(builtInEntries('facts'));
  return builtIn;
}
