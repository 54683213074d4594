// What the code says twice, and the service keeps once.

import type { CodeEvidence } from '../diagnose/reason.js';
import { isTag } from '../knowledge/conventions.js';
import { siteAt } from '../knowledge/lookup.js';
import { parseAddress } from '../plan/address.js';
import { scalarText } from '../plan/value.js';
import { originOf, providerAddressOf, providerOf } from '../source/origin.js';
import type { Instance } from '../source/scope.js';
import { keysOf, membersOf, select, type Traced, textIn } from '../source/traced.js';
import { groupBy } from '../util/group-by.js';
import { hasUnknownKey, type PlannedCode } from './planned-code.js';
import type { TracedAttribute } from './traced-attribute.js';

/** The items of the list in the code that give what the plan adds to it. */
export function itemsLikeAdded({ instance, change, difference: { shape, path, after } }: TracedAttribute): Traced[] {
  const text = shape === 'added' ? scalarText(after) : undefined;
  const list = text === undefined ? undefined : originOf(instance, path.slice(0, -1), change.after);
  return list?.rest.length === 0 ? membersOf(list.traced).filter((item) => textIn(item) === text) : [];
}

function hasTagInOtherCase(traced: TracedAttribute): boolean {
  const { instance, path } = traced;
  if (path.length !== 2 || !isTag(siteAt(traced, path))) return false;
  const provider = providerOf(instance);
  const defaults = provider && originOf(provider, ['default_tags', 0, 'tags'], null);
  const own = select(instance.body(), path[0] === 'tags_all' ? 'tags' : String(path[0]));
  const keys = [...keysOf(own), ...(defaults?.rest.length === 0 ? keysOf(defaults.traced) : [])];
  const key = String(path[1]);
  return keys.includes(key) && keys.some((other) => other !== key && other.toLowerCase() === key.toLowerCase());
}

/** For a diff that came back. */
export function repeatEvidence(traced: TracedAttribute): CodeEvidence | undefined {
  if (itemsLikeAdded(traced).length > 1) return { kind: 'written-twice', what: 'item' };
  return traced.difference.after !== null && hasTagInOtherCase(traced)
    ? { kind: 'written-twice', what: 'tag' }
    : undefined;
}

/** The same text for two resources that name one object. Undefined where the code does not tell. */
function identityOf(instance: Instance, names: readonly string[]): string | undefined {
  const parts = [...names, 'region'].map((name, at) => {
    const traced = select(instance.body(), name);
    // Without its first argument, such as a name, the provider makes one up.
    if (traced.missing || traced.value === null) return at === 0 ? undefined : '';
    const { instance: named, attribute } = traced.reference ?? {};
    return textIn(traced) ?? (named && !hasUnknownKey(named) ? `${named.address}.${attribute}` : undefined);
  });
  if (parts.includes(undefined) || hasUnknownKey(instance)) return undefined;
  return JSON.stringify([providerAddressOf(instance), ...parts]);
}

const identifyingNames = ({ knowledge, type }: TracedAttribute): readonly string[] =>
  knowledge.factsOf(type).find((fact) => fact.kind === 'identity')?.paths ?? [];

/** The other resources that name this one's object. */
export function sameObjectsAs(traced: TracedAttribute, code: PlannedCode): Instance[] {
  const { instance, type } = traced;
  const names = identifyingNames(traced);
  const identity = names.length > 0 ? identityOf(instance, names) : undefined;
  if (!identity) return [];
  const all = code.once(`identities of ${type}`, [], () =>
    groupBy(code.resourcesOf(type), (one) => identityOf(one, names) ?? []),
  );
  return all.get(identity)?.filter(({ address }) => address !== instance.address) ?? [];
}

/** For a diff that came back: another resource overwrites the same object. */
export function sameObjectEvidence(traced: TracedAttribute, code: PlannedCode): CodeEvidence | undefined {
  const [[other], [argument = '']] = [sameObjectsAs(traced, code), identifyingNames(traced)];
  return other && { kind: 'same-object', other: parseAddress(other.address).block, argument };
}
