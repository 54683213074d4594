import { factsAt, type KnownType, pairsOwnedBy, siteAt } from '../knowledge/lookup.js';
import { canonical } from '../plan/diff/canonical.js';
import type { Difference } from '../plan/diff/differences.js';
import type { ResourceChange } from '../plan/model.js';
import { contains, entryOf, is, scalarText, stringsIn, type Value } from '../plan/value.js';
import { matchesWildcard } from '../util/wildcard.js';
import { placeOf } from './elements.js';

import type { KeyedHash } from './keyed-hash.js';

/** Keyed hashes of what tells an object from another with the same ID. Text plans show none of it. */
interface ObjectScope {
  /** Its ARN, self link or the like. */
  readonly fullName?: string;
  readonly account?: string;
  readonly region?: string;
}

/** What a change does to which object. `key` only says where to look for a rival: `opposes` decides. Stored as it stands. */
export interface OwnershipKey extends ObjectScope {
  readonly key: string;
  readonly side: string;
  /** The key of the attribute's fingerprint. Missing where the resource is created. */
  readonly attribute?: string;
  /** The other resource types that are known to write this attribute. */
  readonly rivalTypes?: readonly string[];
}

export interface TypedClaim {
  readonly type: string;
  readonly claim: OwnershipKey;
}

const MOST_OWNERSHIP_KEYS = 4;
const NAMES_A_PARENT = /_(?:id|arn|name)$|^(?:role|group|user|bucket|project|repository)$/;

export function ownershipKeysOf(
  resource: KnownType & { readonly change: ResourceChange },
  driving: readonly Difference[],
  keyedHash: KeyedHash,
): OwnershipKey[] {
  const { action, before, after } = resource.change;
  const membership = (object: string, side: string): OwnershipKey => ({ key: keyedHash(`member of ${object}`), side });
  if (action === 'create') {
    const entries = is(after, 'mapping') ? [...after.entries] : [];
    const parents = entries.flatMap(([name, value]) => (NAMES_A_PARENT.test(name) ? stringsIn(value) : []));
    const { region } = scopeOf(after, keyedHash);
    return parents.slice(0, MOST_OWNERSHIP_KEYS).map((object) => ({ ...membership(object, 'adds'), region }));
  }
  // The ID of a part of an object, such as one tag, starts with that object's ID.
  const object = scalarText(entryOf(before, 'id'))?.split(/[,|]/)[0];
  if (!object) return [];
  const sideOf = ({ before: old, after: planned }: Difference): OwnershipKey | undefined => {
    if (planned === null) return membership(object, 'removes');
    if (old === null || contains(planned, 'unknown') || contains(planned, 'withheld')) return undefined;
    const [from, to] = [canonical(old), canonical(planned)];
    const key = keyedHash(JSON.stringify([object, ...[from, to].sort()]));
    return from === to ? undefined : { key, side: keyedHash(to) };
  };
  const scope = scopeOf(before, keyedHash);
  const claims = driving.slice(0, MOST_OWNERSHIP_KEYS).flatMap((difference): OwnershipKey[] => {
    const claim = sideOf(difference);
    if (!claim) return [];
    const rivalTypes = rivalTypesAt(resource, difference);
    return [{ ...claim, ...scope, attribute: keyedHash(placeOf(difference)), rivalTypes }];
  });
  return [...new Map(claims.map((claim) => [claim.key + claim.attribute, claim])).values()];
}

function rivalTypesAt(resource: KnownType, { path }: Difference): string[] | undefined {
  const types = [
    ...pairsOwnedBy(resource, String(path[0])).map(({ rival }) => rival),
    ...factsAt('owner', siteAt(resource, path)).flatMap(({ rivalTypes = [] }) => rivalTypes),
  ];
  return types.length > 0 ? [...new Set(types)] : undefined;
}

function scopeOf(values: Value, keyedHash: KeyedHash): ObjectScope {
  const first = (holder: Value, ...names: string[]): string | undefined =>
    names.map((name) => scalarText(entryOf(holder, name))).find(Boolean);
  const metadata = entryOf(values, 'metadata');
  const kubernetesUid = first(is(metadata, 'list') ? (metadata.items[0] ?? null) : metadata, 'uid');
  const [, , , region, account] = first(values, 'arn')?.split(':') ?? [];
  const hashed = (text: string | undefined): string | undefined => (text ? keyedHash(`scope ${text}`) : undefined);
  return {
    fullName: hashed(first(values, 'arn', 'self_link', 'node_id') ?? kubernetesUid),
    account: hashed(account || first(values, 'account_id', 'owner_id', 'project')),
    region: hashed(region || first(values, 'region')),
  };
}

const mayAgree = (one: string | undefined, other: string | undefined): boolean =>
  one === undefined || other === undefined || one === other;

const isKnownRival = ({ claim }: TypedClaim, { type }: TypedClaim): boolean =>
  claim.rivalTypes?.some((pattern) => matchesWildcard(pattern, type)) ?? false;

/** Whether two changes write one attribute of one object, each the other way round. */
export function opposes(one: TypedClaim, other: TypedClaim): boolean {
  const [mine, theirs] = [one.claim, other.claim];
  if (mine.key !== theirs.key || mine.side === theirs.side) return false;
  if (!mayAgree(mine.account, theirs.account) || !mayAgree(mine.region, theirs.region)) return false;
  if (one.type === other.type)
    return mayAgree(mine.fullName, theirs.fullName) && mayAgree(mine.attribute, theirs.attribute);
  // Two types may manage one object whole, as `aws_vpc` and `aws_default_vpc` do.
  const isOneObject = mine.fullName !== undefined && mine.fullName === theirs.fullName;
  return isKnownRival(one, other) || isKnownRival(other, one) || (isOneObject && mine.attribute === theirs.attribute);
}
