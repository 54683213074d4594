import { looksStateful } from '../knowledge/conventions.js';
import type { KnownType } from '../knowledge/lookup.js';
import { isKnownStateful } from '../knowledge/lookup.js';
import type { Difference } from '../plan/diff/differences.js';
import { isBareName } from '../plan/hcl.js';
import type { Action } from '../plan/model.js';
import { namesOf } from '../plan/path.js';
import { is, isBlank, stringsIn, unmarked } from '../plan/value.js';
import { effectOf, exposes } from './by-hand.js';
import type { Verdict } from './verdict.js';

const endingIn = (words: string): RegExp => new RegExp(`(?:^|_)(?:${words.replaceAll(' ', '|')})s?$`, 'i');

/**
 * Things whose absence breaks a system at once, by the end of a resource type or of a block's name. A wrong match only
 * makes an alert louder: it never calls anything harmless.
 */
const VITALS = {
  'firewall-rule': endingIn(
    'ingress egress ingress_rule egress_rule security_group security_group_rule security_group_id security_rule firewall firewall_rule acl_rule ip_rule network_rule ip_restriction authorized_network',
  ),
  route: endingIn('route route_propagation propagating_vgw'),
  permission: endingIn(
    'statement permission grant member membership binding collaborator principal user role role_assignment access access_policy inline_policy iam_policy role_policy user_policy group_policy bucket_policy queue_policy topic_policy policy_arn policy_name policy_attachment ^policy ^policies',
  ),
  attachment: endingIn(
    'attachment association subscription notification target_group_arn load_balancer ebs_block_device attached_disk',
  ),
  rule: endingIn('rule'),
};
export type Vital = keyof typeof VITALS;

export const vitalNamed = (names: readonly string[], known?: Vital): Vital | undefined =>
  (Object.keys(VITALS) as Vital[]).find((vital) => vital === known || names.some((name) => VITALS[vital].test(name)));

/** Under these, the names are the user's own: the tag `Role` is no permission. */
const USERS_KEYS = /^(?:tags|tags_all|labels|annotations|variables|data|triggers)$/;

/** What an update does to an attribute's old value. An element may be vital by its resource's type, or its rival's. */
export interface Removal {
  readonly of: 'value' | 'element' | 'overwritten';
  readonly vital?: Vital;
}

type ValueEdit = Pick<Difference, 'path' | 'before' | 'after'>;

function removalBy({ path, before, after }: ValueEdit): Removal | undefined {
  const names = namesOf(path).filter(isBareName);
  const [old, planned] = [unmarked(before), unmarked(after)];
  if (isBlank(old) || names.some((name) => USERS_KEYS.test(name)) || names.at(-1) === 'description') return undefined;
  const isRemoved = planned === null || (is(planned, 'list') && isBlank(planned));
  const isElement = typeof path.at(-1) === 'number' || is(old, 'list') || is(old, 'mapping');
  if (isRemoved && isElement) return { of: 'element', vital: vitalNamed(names) };
  const vital = vitalNamed(isRemoved ? names.slice(-1) : names.slice(0, -1));
  return vital && { of: isRemoved ? 'value' : 'overwritten', vital };
}

/** `inside` are the edits within the attribute, if it is a document. */
export function removalOf(edit: ValueEdit, inside: readonly ValueEdit[] | undefined): Removal | undefined {
  if (!inside?.length) return removalBy(edit);
  const removals = inside.map(removalBy).filter((one) => one?.vital);
  const removed = removals.find((one) => one?.of !== 'overwritten');
  return removed ? { of: 'value', vital: removed.vital } : removals[0];
}

/** What an apply takes away: data, a vital resource, or something vital in one attribute. */
export type Loss =
  | { readonly of: 'data' }
  | { readonly of: 'resource' | 'resource-again'; readonly vital: Vital }
  /** `at` is the attribute's position among those that were given. */
  | { readonly of: 'attribute'; readonly vital: Vital; readonly at: number };

export interface Impact extends KnownType {
  readonly action: Action;
  /** A replacement that leaves the old object as it is. */
  readonly forgets?: boolean;
  readonly attributes: readonly (Pick<Verdict<unknown>, 'cause' | 'noise' | 'byHand'> & {
    readonly removal?: Removal;
  })[];
  /** It is back after an apply. */
  readonly hasReturned?: boolean;
  /** The type of a resource that makes again what this one removes. */
  readonly rivalType?: string;
}

export const holdsData = (known: KnownType): boolean => isKnownStateful(known) || looksStateful(known.type);

export function lossOf(impact: Impact): Loss | undefined {
  const { type, action, forgets, attributes, hasReturned, rivalType = '' } = impact;
  if (action === 'replace' || action === 'delete') {
    if (forgets) return undefined;
    const vital = vitalNamed([type]);
    return holdsData(impact) ? { of: 'data' } : vital && { of: 'resource', vital };
  }
  if (action === 'create') {
    const vital = hasReturned ? vitalNamed([type]) : undefined;
    return vital && { of: 'resource-again', vital };
  }
  for (const [at, { cause, noise, removal, byHand }] of attributes.entries()) {
    // With these causes, the apply leaves the object as it was.
    if (!removal || noise || cause === 'not-persisted' || cause === 'server-default') continue;
    // To close what someone has opened is no loss. But what is put back after every apply may be another stack's rule.
    const effect = effectOf({ cause, byHand });
    if (exposes(effect) && (!byHand?.isBack || (effect?.did === 'opened' && effect.isPublic))) continue;
    // Where two writers take turns, each one's value replaces the rule of the other. Any other edit loses nothing.
    if (removal.of === 'overwritten' && cause !== 'competing-owner') continue;
    const vital = removal.of === 'element' ? vitalNamed([type, rivalType], removal.vital) : removal.vital;
    if (vital) return { of: 'attribute', vital, at };
  }
  return undefined;
}

export const ADDRESS_RANGE = /^(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{0,4}:[\da-f:]{1,40})\/\d{1,3}$/i;

/** The plan takes away an address range, a firewall rule or a permission. No service is assumed to add those itself. */
export function revokesAccess({ difference }: { readonly difference: Difference }): boolean {
  const removal = removalBy(difference);
  if (!removal || removal.of === 'overwritten') return false;
  const holdsRange = stringsIn(difference.before).some((text) => ADDRESS_RANGE.test(text));
  return (
    holdsRange || (removal.of === 'element' && (removal.vital === 'firewall-rule' || removal.vital === 'permission'))
  );
}
