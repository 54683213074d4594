import { code } from '../../diagnose/phrases.js';
import { holdsData } from '../../diagnose/severity.js';
import { builtInKnowledge } from '../../knowledge/knowledge.js';
import type { ShownChange } from '../../mask/masked.js';
import type { Finding, StuckAttribute } from '../findings/finding.js';

/** Something whose absence breaks a system at once. */
interface Vital {
  readonly noun: string;
  readonly whileAway: string;
  /** Matches the end of a resource type or of a block's name. */
  readonly names: RegExp;
}

const endingIn = (words: string): RegExp => new RegExp(`(?:^|_)(?:${words.replaceAll(' ', '|')})s?$`, 'i');

// These go by names. A wrong match only makes an alert louder: it never calls anything harmless.
const VITALS: readonly Vital[] = [
  {
    noun: 'firewall rule',
    whileAway: 'the traffic that it allows is refused, and any that it blocks gets through',
    names: endingIn(
      'ingress egress ingress_rule egress_rule security_group security_group_rule security_group_id security_rule firewall firewall_rule acl_rule ip_rule network_rule ip_restriction authorized_network',
    ),
  },
  {
    noun: 'route',
    whileAway: 'traffic to its destination is dropped or goes another way',
    names: endingIn('route route_propagation propagating_vgw'),
  },
  {
    noun: 'permission',
    whileAway: 'the access that it grants is denied, and any that it forbids may be open',
    names: endingIn(
      'statement permission grant member membership binding collaborator principal user role role_assignment access access_policy inline_policy iam_policy role_policy user_policy group_policy bucket_policy queue_policy topic_policy policy_arn policy_name policy_attachment ^policy ^policies',
    ),
  },
  {
    noun: 'attachment',
    whileAway: 'the two things that it joins work without each other',
    names: endingIn(
      'attachment association subscription notification target_group_arn load_balancer ebs_block_device attached_disk',
    ),
  },
  { noun: 'rule', whileAway: 'it has no effect', names: endingIn('rule') },
];

const vitalNamed = (names: readonly string[]): Vital | undefined =>
  VITALS.find((vital) => names.some((name) => vital.names.test(name)));

/** Under these, the names are the user's own: the tag `Role` is no permission. */
const USERS_KEYS = /^(?:tags|tags_all|labels|annotations|variables|data|triggers)$/;

/** `ingress[0].cidr_blocks[1]` gives `ingress` and `cidr_blocks`. Quoted keys are left out. */
const namesIn = (path: string): string[] =>
  path
    .replace(/\["(?:[^"\\]|\\.){0,4096}"\]/g, '')
    .split(/[.[\]]/)
    .filter((step) => /^[a-z]/i.test(step));

/** With these causes, the apply leaves the object as it was. */
const takesNothing = ({ advice: { noise, cause } }: StuckAttribute): boolean =>
  noise || cause === 'not-persisted' || cause === 'server-default';

function vitalTakenBy(change: ShownChange, isContested: boolean, owners: readonly string[]): Vital | undefined {
  const names = namesIn(change.path);
  if (names.some((name) => USERS_KEYS.test(name)) || names.at(-1) === 'description') return undefined;
  if (['null', '[]', '{}', '""'].includes(change.before)) return undefined;
  if (!['null', '[]'].includes(change.after))
    // Where two writers take turns, each one's value replaces the rule of the other.
    return isContested ? vitalNamed(names.slice(0, -1)) : undefined;
  const isElement = /\[\d+\]$/.test(change.path) || /^[[{]/.test(change.before);
  return vitalNamed(isElement ? [...names, ...owners] : names.slice(-1));
}

/**
 * What an apply takes away, and what follows from that.
 * @param rivalType the type of a resource that makes again what this one removes
 */
export function lossOf(
  { type, action }: Pick<Finding, 'type' | 'action'>,
  stuck: readonly StuckAttribute[],
  rivalType?: string,
): string | undefined {
  const own = vitalNamed([type]);
  if (action === 'replace' || action === 'delete') {
    if (holdsData({ knowledge: builtInKnowledge(), type }))
      return 'An apply destroys it, and the data or keys that it holds go with it.';
    return own && `An apply destroys this ${own.noun}. While it is away, ${own.whileAway}.`;
  }
  if (action === 'create') {
    const isRemovedAgain = stuck.some(({ kind }) => kind === 'flapping' || kind === 'perpetual');
    return own && isRemovedAgain
      ? `This ${own.noun} keeps being taken away. While it is away, ${own.whileAway}.`
      : undefined;
  }
  for (const one of stuck) {
    if (!one.attribute || takesNothing(one)) continue;
    const { path, inside } = one.attribute;
    const changes = inside?.length ? inside : [one.attribute];
    const owners = inside?.length ? [] : [type, rivalType ?? ''];
    const isContested = one.advice.cause === 'competing-owner';
    const vital = changes.map((change) => vitalTakenBy(change, isContested, owners)).find(Boolean);
    if (vital) return `An apply takes away the ${vital.noun} in ${code(path)}. While it is away, ${vital.whileAway}.`;
  }
  return undefined;
}
