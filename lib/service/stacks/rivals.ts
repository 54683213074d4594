import pMap from 'p-map';
import {
  type Claimant,
  claimantsIn,
  claimsAgainst,
  isActive,
  lookupKeysOf,
  pairRivals,
  type Rivalry,
} from '../../history/news/rivals.js';
import type { Context } from '../context.js';
import type { StackRecord } from '../repository.js';

const AT_ONCE = 8;
/** So many stacks with one diff on one ID run one module in many accounts. They are not fighting over one object. */
const LOOK_ALIKES = 8;
const FIRST_OWNERS = 2 * LOOK_ALIKES;

export interface Rivals {
  /** By finding ID, for this stack and for those in `records`. */
  readonly rivalries: ReadonlyMap<string, Rivalry>;
  /** The other stacks that lay claim to the same things, by name. */
  readonly records: ReadonlyMap<string, StackRecord>;
}

/**
 * An ownership key outlives its finding, so it only says in which stacks to look. They are read until each key has an
 * active rival or proves to be a common one, however many stale entries come before that.
 */
export async function findRivals({ repository }: Context, stack: string, record: StackRecord): Promise<Rivals> {
  const own = claimantsIn(stack, record.present);
  const keys = lookupKeysOf(own.filter(({ finding }) => finding));
  const owners = await pMap(keys, (key) => repository.owners(key, FIRST_OWNERS), { concurrency: AT_ONCE });

  const others: Claimant[] = [];
  const records = new Map<string, StackRecord>();
  const visited = new Set([stack]);
  const visit = async (name: string): Promise<void> => {
    visited.add(name);
    const theirs = (await repository.history(name).read())?.value;
    const claimants = theirs ? claimantsIn(name, theirs.present) : [];
    const related = claimants.filter(({ claims }) => claims.some(({ key }) => keys.includes(key)));
    if (theirs && related.length > 0) records.set(name, theirs);
    for (const claimant of related) others.push(claimant);
  };
  const isSettled = (key: string): boolean => isDisputedOrCommon(key, own, others);
  const search = async (key: string, names: readonly string[]): Promise<void> => {
    const unread = names.filter((name) => !visited.has(name));
    do await Promise.all(unread.splice(0, AT_ONCE).map(visit));
    while (unread.length > 0 && !isSettled(key));
  };
  for (const [at, key] of keys.entries()) {
    const first = owners[at] ?? [];
    await search(key, first);
    if (first.length === FIRST_OWNERS && !isSettled(key)) await search(key, await repository.owners(key));
  }
  return { rivalries: pairRivals([...own, ...others]), records };
}

function isDisputedOrCommon(key: string, own: readonly Claimant[], others: readonly Claimant[]): boolean {
  const holds = (one: Claimant): boolean => isActive(one) && one.claims.some((claim) => claim.key === key);
  const [mine, theirs] = [own.filter(holds), others.filter(holds)];
  const isDisputed = mine.some((one) => theirs.some((other) => claimsAgainst(one, other).length > 0));
  return isDisputed || new Set([...mine, ...theirs].map(({ stack }) => stack)).size > LOOK_ALIKES;
}
