import type { Fact, OwnerFact, ReleaseFact } from './fact.js';
import type { Pair } from './pair.js';

/** One item of a knowledge file. */
export type KnowledgeEntry = Exclude<Fact, OwnerFact> | OwnerEntry | ReleaseFact;

/** The one table of rivals: it gives both the `OwnerFact` that explains a diff and the pairs that `fix` settles. */
export interface OwnerEntry extends Omit<OwnerFact, 'rivalTypes'> {
  /** A bare type is enough to name the cause. A patch needs to know how the two are linked. */
  readonly rivalTypes?: readonly (string | LinkedRival)[];
  /** Only a rival that is found in the code counts. Most tags that come back are no `aws_ec2_tag`'s doing. */
  readonly needsRival?: boolean;
}

export interface LinkedRival extends Omit<Pair, 'rival' | 'owners' | 'attribute' | 'source'> {
  readonly type: string;
  /** Where it is the rival of only some of the entry's types. */
  readonly owners?: readonly string[];
  /** Where it writes only one of the entry's paths. */
  readonly attribute?: string;
}

export function factsIn(entry: KnowledgeEntry): Fact[] {
  if (entry.kind === 'release') return [];
  if (entry.kind !== 'owner') return [entry];
  const rivalTypes = entry.rivalTypes?.map((rival) => (typeof rival === 'string' ? rival : rival.type));
  return entry.needsRival ? [] : [{ ...entry, rivalTypes }];
}

export function pairsIn(entry: KnowledgeEntry): Pair[] {
  if (entry.kind !== 'owner') return [];
  const { types, paths, source, rivalTypes = [] } = entry;
  return rivalTypes
    .filter((rival) => typeof rival !== 'string')
    .flatMap(({ type, owners = types, attribute, ...rest }) =>
      (attribute ? [attribute] : paths).map((path) => ({ ...rest, owners, attribute: path, rival: type, source })),
    );
}
