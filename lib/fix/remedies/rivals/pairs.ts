/** An argument of one resource, and the type of resource that manages its elements one by one. */
export interface Pair {
  readonly owners: readonly string[];
  readonly attribute: string;
  readonly rival: string;
  /** The rival's argument that names the owner. */
  readonly link: string;
  /** The owner's attributes that the link takes, where those are not its ID, its name and the link's namesake. */
  readonly ownerNames?: readonly string[];
  /** An argument of the rival, and the value with which it is about this attribute. Left out, it counts as `false`. */
  readonly when?: readonly [argument: string, value: string];
  /** How a rival is written inside the owner. */
  readonly inline?: InlineForm;
  /** How the owner's own elements are written as resources. */
  readonly separate?: SeparateForm;
  /** The provider's documentation says to keep the rival, and to ignore the attribute. */
  readonly mayBeIgnored?: boolean;
  /** The rival holds the whole setting, and the provider has deprecated the owner's form of it. */
  readonly supersedes?: boolean;
}

export type InlineForm =
  | {
      readonly form: 'block';
      /** The block's argument for each of the rival's. One that ends in `[]` takes a list. */
      readonly fields: Readonly<Record<string, string>>;
      /** What the block needs, and the rival may leave out. */
      readonly defaults?: Readonly<Record<string, string>>;
    }
  | { readonly form: 'item'; readonly value: string }
  | { readonly form: 'entry'; readonly key: string; readonly value: string };

export interface SeparateForm {
  readonly type: string;
  /** The argument that names the owner, and the owner's attribute for it. */
  readonly link: readonly [argument: string, attribute: string];
  /** The resource's argument for each of the block's; or the one argument that takes an item of a list. */
  readonly fields: Readonly<Record<string, string>> | string;
  readonly constants?: Readonly<Record<string, string>>;
  /**
   * What follows the owner's ID in an element's import ID; undefined for an element that is not sure to import as it is.
   * Without it, creating the resource takes over what exists.
   */
  readonly importId?: (valuesOf: (field: string) => readonly string[]) => string | undefined;
}

const same = (names: string): Record<string, string> =>
  Object.fromEntries(names.split(' ').map((name) => [name, name]));

const RULE_FIELDS = same('description from_port to_port protocol cidr_blocks ipv6_cidr_blocks prefix_list_ids self');
const ROUTE_TARGETS = same(
  'carrier_gateway_id core_network_arn egress_only_gateway_id gateway_id local_gateway_id nat_gateway_id network_interface_id transit_gateway_id vpc_endpoint_id vpc_peering_connection_id destination_prefix_list_id',
);

function securityGroupRules(direction: string): Pair[] {
  const common = {
    owners: ['aws_security_group'],
    attribute: direction,
    link: 'security_group_id',
    separate: {
      type: 'aws_security_group_rule',
      link: ['security_group_id', 'id'],
      fields: same('description from_port to_port protocol cidr_blocks ipv6_cidr_blocks'),
      constants: { type: direction },
      importId(valuesOf) {
        const parts = ['protocol', 'from_port', 'to_port', 'cidr_blocks', 'ipv6_cidr_blocks'].flatMap(valuesOf);
        return parts.length > 3 && /^(?:tcp|udp)$/.test(parts[0] ?? '')
          ? `_${direction}_${parts.join('_')}`
          : undefined;
      },
    } satisfies SeparateForm,
  };
  const oneSource = {
    ...same('description from_port to_port'),
    ip_protocol: 'protocol',
    cidr_ipv4: 'cidr_blocks[]',
    cidr_ipv6: 'ipv6_cidr_blocks[]',
    prefix_list_id: 'prefix_list_ids[]',
    referenced_security_group_id: 'security_groups[]',
  };
  return [
    {
      ...common,
      rival: 'aws_security_group_rule',
      when: ['type', direction],
      inline: { form: 'block', fields: { ...RULE_FIELDS, source_security_group_id: 'security_groups[]' } },
    },
    {
      ...common,
      rival: `aws_vpc_security_group_${direction}_rule`,
      inline: { form: 'block', fields: oneSource, defaults: { from_port: '0', to_port: '0' } },
    },
  ];
}

const networkAclRules = (direction: string): Pair => ({
  owners: ['aws_network_acl'],
  attribute: direction,
  rival: 'aws_network_acl_rule',
  link: 'network_acl_id',
  when: ['egress', String(direction === 'egress')],
  inline: {
    form: 'block',
    fields: {
      ...same('protocol cidr_block ipv6_cidr_block from_port to_port icmp_type icmp_code'),
      rule_number: 'rule_no',
      rule_action: 'action',
    },
    defaults: { from_port: '0', to_port: '0' },
  },
});

/** The owner's list, and the resource that adds one item to it. */
const item = (owner: string, attribute: string, rival: string, link: string, value: string): Pair => ({
  owners: [owner],
  attribute,
  rival,
  link,
  inline: { form: 'item', value },
});

const tag = (rival: string, link: string): Pair => ({
  owners: ['aws_*'],
  attribute: 'tags',
  rival,
  link,
  ownerNames: ['id', 'arn'],
  inline: { form: 'entry', key: 'key', value: 'value' },
});

const ignored = (owner: string, attribute: string, rival: string, link: string): Pair => ({
  owners: [owner],
  attribute,
  rival,
  link,
  mayBeIgnored: true,
});

export const PAIRS: readonly Pair[] = [
  ...['ingress', 'egress'].flatMap((direction) => [...securityGroupRules(direction), networkAclRules(direction)]),
  {
    owners: ['aws_route_table'],
    attribute: 'route',
    rival: 'aws_route',
    link: 'route_table_id',
    inline: {
      form: 'block',
      fields: {
        ...ROUTE_TARGETS,
        destination_cidr_block: 'cidr_block',
        destination_ipv6_cidr_block: 'ipv6_cidr_block',
      },
    },
    separate: {
      type: 'aws_route',
      link: ['route_table_id', 'id'],
      fields: {
        ...ROUTE_TARGETS,
        cidr_block: 'destination_cidr_block',
        ipv6_cidr_block: 'destination_ipv6_cidr_block',
      },
      importId: (valuesOf) =>
        `_${['cidr_block', 'ipv6_cidr_block', 'destination_prefix_list_id'].flatMap(valuesOf)[0]}`,
    },
  },
  // The provider has deprecated both inline forms of a role's policies, so nothing is moved into them.
  {
    owners: ['aws_iam_role'],
    attribute: 'managed_policy_arns',
    rival: 'aws_iam_role_policy_attachment',
    link: 'role',
    separate: { type: 'aws_iam_role_policy_attachment', link: ['role', 'name'], fields: 'policy_arn' },
  },
  {
    owners: ['aws_iam_role'],
    attribute: 'inline_policy',
    rival: 'aws_iam_role_policy',
    link: 'role',
    separate: { type: 'aws_iam_role_policy', link: ['role', 'name'], fields: same('name policy') },
  },
  item('aws_iam_policy_attachment', 'roles', 'aws_iam_role_policy_attachment', 'policy_arn', 'role'),
  item('aws_route_table', 'propagating_vgws', 'aws_vpn_gateway_route_propagation', 'route_table_id', 'vpn_gateway_id'),
  item('aws_network_acl', 'subnet_ids', 'aws_network_acl_association', 'network_acl_id', 'subnet_id'),
  item(
    'aws_vpc_endpoint',
    'route_table_ids',
    'aws_vpc_endpoint_route_table_association',
    'vpc_endpoint_id',
    'route_table_id',
  ),
  item('aws_vpc_endpoint', 'subnet_ids', 'aws_vpc_endpoint_subnet_association', 'vpc_endpoint_id', 'subnet_id'),
  item(
    'aws_vpc_endpoint',
    'security_group_ids',
    'aws_vpc_endpoint_security_group_association',
    'vpc_endpoint_id',
    'security_group_id',
  ),
  {
    ...item(
      'aws_instance',
      'vpc_security_group_ids',
      'aws_network_interface_sg_attachment',
      'network_interface_id',
      'security_group_id',
    ),
    ownerNames: ['primary_network_interface_id'],
  },
  item(
    'aws_network_interface',
    'security_groups',
    'aws_network_interface_sg_attachment',
    'network_interface_id',
    'security_group_id',
  ),
  item(
    'aws_autoscaling_group',
    'target_group_arns',
    'aws_autoscaling_attachment',
    'autoscaling_group_name',
    'lb_target_group_arn',
  ),
  item('aws_autoscaling_group', 'load_balancers', 'aws_autoscaling_attachment', 'autoscaling_group_name', 'elb'),
  item('aws_elb', 'instances', 'aws_elb_attachment', 'elb', 'instance'),
  ...['versioning', 'logging', 'server_side_encryption_configuration'].map((attribute) => ({
    owners: ['aws_s3_bucket'],
    attribute,
    rival: `aws_s3_bucket_${attribute}`,
    link: 'bucket',
    supersedes: true,
  })),
  tag('aws_ec2_tag', 'resource_id'),
  tag('aws_ecs_tag', 'resource_arn'),
  tag('aws_dynamodb_tag', 'resource_arn'),
  ignored('aws_route53_zone', 'vpc', 'aws_route53_zone_association', 'zone_id'),
  ignored('aws_dynamodb_table', 'replica', 'aws_dynamodb_table_replica', 'global_table_arn'),
  ignored('aws_autoscaling_group', 'tag', 'aws_autoscaling_group_tag', 'autoscaling_group_name'),
  ignored('google_compute_instance', 'attached_disk', 'google_compute_attached_disk', 'instance'),
  ...['linux', 'windows'].map((system) =>
    ignored(
      `azurerm_${system}_web_app`,
      'virtual_network_subnet_id',
      'azurerm_app_service_virtual_network_swift_connection',
      'app_service_id',
    ),
  ),
];
