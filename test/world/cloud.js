import { change } from '../support/plans.js';

// The code of each stack, the objects that it manages, and what an apply does to them. A `diff` is one part of a
// resource that differs: { part, stack, address, attribute, element, from, to }.

export const GROUP = 'aws_security_group.web';
export const RULE = 'aws_security_group_rule.metrics';
const METRICS = { from_port: 9100, to_port: 9100, protocol: 'tcp', cidr_blocks: ['10.1.0.0/16'] };

export const partOf = (stack, address, attribute = '', element = '') =>
  [stack, address, attribute, element].join(' ').trim();

/** IDs collide on purpose: `api` is a database and a repository, and `/app` a log group in every account. */
const KINDS = {
  databases: (stack) =>
    ['api', 'customers'].map((id) => ({
      address: `aws_db_instance.db["${id}"]`,
      object: { id, arn: `arn:aws:rds:${stack.region}:${stack.account}:db:${id}` },
      values: { backup_retention_period: 1, publicly_accessible: false },
    })),
  repository: (stack) => [
    { address: 'github_repository.api', object: { id: 'api', node_id: stack.region }, values: { has_wiki: true } },
  ],
  // Stacks of one account all manage the same one.
  logs: (stack) => [
    {
      address: 'aws_cloudwatch_log_group.app',
      object: { id: '/app', arn: `arn:aws:logs:us-east-1:${stack.account}:log-group:/app` },
      values: { retention_in_days: stack.account.startsWith('1') ? 7 : 30 },
    },
  ],
  ranges: (stack) => [
    { address: 'aws_wafv2_ip_set.blocked', object: { id: stack.region }, values: { addresses: ['10.0.0.0/24'] } },
  ],
};
export const RESOURCE_KINDS = [...Object.keys(KINDS), 'firewall'];

export class Cloud {
  /** The live values, by the object's fullest name. */
  objects = new Map();
  fresh = 100;

  /** Gives a stack its code, which at first agrees with the cloud. */
  populate(stack, kinds) {
    stack.resources = kinds
      .flatMap((kind) => KINDS[kind]?.(stack) ?? [])
      .map(({ address, object, values }) => {
        const name = JSON.stringify(object);
        if (!this.objects.has(name)) this.objects.set(name, structuredClone(values));
        return {
          address,
          object,
          live: this.objects.get(name),
          wanted: values,
          refused: new Set(),
          byHand: new Set(),
          fails: false,
        };
      });
    // With `inline` rules the group removes the rule that a resource of its own makes.
    if (kinds.includes('firewall')) stack.firewall = { id: `sg-${stack.region}`, inline: false, hasRule: true };
  }

  diffsOf(stack) {
    const diff = (address, attribute, element, from, to) => ({
      part: partOf(stack.name, address, attribute, element),
      ...{ stack: stack.name, address, attribute, element, from, to },
      isByHand: resourceAt(stack, address)?.byHand.has(partOf(stack.name, address, attribute, element)),
    });
    const edits = stack.resources.flatMap(({ address, live, wanted }) =>
      Object.entries(wanted).flatMap(([attribute, value]) => {
        const old = live[attribute];
        if (!Array.isArray(value)) return old === value ? [] : diff(address, attribute, undefined, old, value);
        const elements = [...old, ...value].filter((one) => old.includes(one) !== value.includes(one));
        return elements.map((one) => diff(address, attribute, one, old.includes(one), value.includes(one)));
      }),
    );
    const { inline, hasRule = true } = stack.firewall ?? {};
    if (!hasRule) return [...edits, diff(RULE, undefined, undefined, false, true)];
    return inline ? [...edits, diff(GROUP, 'ingress', undefined, true, false)] : edits;
  }

  /** The entries of `resource_changes` for these diffs. */
  changesOf(stack, diffs) {
    return [...new Set(diffs.map(({ address }) => address))].map((address) => {
      const id = stack.firewall?.id;
      if (address === GROUP) return change(GROUP, { id, ingress: [METRICS] }, { id, ingress: [] });
      if (address === RULE)
        return change(RULE, null, { ...METRICS, type: 'ingress', security_group_id: id }, { actions: ['create'] });
      const { object, live } = resourceAt(stack, address);
      const after = diffs.filter((one) => one.address === address).reduce(withDiff, live);
      return change(address, { ...object, ...live }, { ...object, ...after });
    });
  }

  /** The entries of `resource_drift`: the state still has what was there before the changes made by hand. */
  driftOf(stack, diffs) {
    const byHand = diffs.filter(({ isByHand }) => isByHand);
    return this.changesOf(stack, byHand).map(({ address, change: { before, after } }) =>
      change(address, after, before),
    );
  }

  /** Changes an attribute in the cloud, and not in the code. */
  changeByHand(stack, resource, attribute) {
    const { live, address } = resource;
    const element = Array.isArray(live[attribute]) ? `10.0.${this.fresh++}.0/24` : undefined;
    live[attribute] = element
      ? [...live[attribute], element]
      : typeof live[attribute] === 'boolean'
        ? !live[attribute]
        : this.fresh++;
    resource.byHand.add(partOf(stack.name, address, attribute, element));
  }

  /** Returns, by address, whether the apply `applied` or `failed`. A refused part is accepted, and then not kept. */
  apply(stack, diffs) {
    const outcomes = new Map();
    for (const diff of diffs) {
      const resource = resourceAt(stack, diff.address);
      outcomes.set(diff.address, resource?.fails ? 'failed' : 'applied');
      resource?.byHand.clear();
      if (!resource) stack.firewall.hasRule = diff.address === RULE;
      else if (!resource.fails && !resource.refused.has(diff.part))
        Object.assign(resource.live, withDiff(resource.live, diff));
    }
    return outcomes;
  }

  /** Changes an attribute in the code, and returns the part that now differs. */
  edit(stack, resource, attribute, dice) {
    const { wanted, address } = resource;
    const old = wanted[attribute];
    if (Array.isArray(old)) {
      const element = `10.0.${this.fresh++}.0/24`;
      wanted[attribute] = [...old, element];
      return partOf(stack.name, address, attribute, element);
    }
    // 7 and 30 make two accounts' diffs mirror each other.
    if (attribute === 'retention_in_days' && dice.chance(70)) wanted[attribute] = old === 7 ? 30 : 7;
    else wanted[attribute] = typeof old === 'boolean' ? !old : this.fresh++;
    return partOf(stack.name, address, attribute);
  }

  /** Whether two resources, each `{ stack, address }`, really write one object. */
  areRivals(stacks, one, other) {
    if (one.stack === other.stack) return [one.address, other.address].sort().join() === [GROUP, RULE].join();
    const liveOf = ({ stack, address }) => resourceAt(stacks.get(stack), address)?.live;
    return liveOf(one) !== undefined && liveOf(one) === liveOf(other);
  }
}

const resourceAt = (stack, address) => stack.resources.find((resource) => resource.address === address);

function withDiff(values, { attribute, element, to }) {
  if (element === undefined) return { ...values, [attribute]: to };
  const others = values[attribute].filter((one) => one !== element);
  return { ...values, [attribute]: to ? [...others, element] : others };
}
