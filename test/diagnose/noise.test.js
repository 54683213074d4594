import { describe, expect, it } from 'vitest';
import { explain } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';
import { explainAfterApply } from './after-apply.js';

const OWN = { id: 'arn:aws:ecs:eu-west-1:111122223333:service/main/web' };
const KEY = '5636a84c-d8c9-4d94-a81a-1f38e6bcf155';
const planOfOne = (where, before, after) => {
  const [type, ...names] = where.split('.');
  const nest = (value) => ({ ...OWN, ...names.reduceRight((inner, name) => ({ [name]: inner }), value) });
  return plan([change(`${type}.it`, nest(before), nest(after))]);
};
const judged = async (...row) => (await explain(planOfOne(...row)))[0];
const survived = async (...row) => (await explainAfterApply(planOfOne(...row)))[0];
const policy = (...Statement) => JSON.stringify({ Version: '2012-10-17', Statement });
const allow = (more) => ({ Effect: 'Allow', Action: 's3:GetObject', Resource: '*', ...more });

// Each row: where, the old value, a planned value that means the same, and a look-alike that does not.
// No fact covers these attributes, so one plan makes the cause likely, and only an apply makes it noise.
const BY_LOOK = {
  'identifier-form': [
    ['aws_x.kms_key_id', `arn:aws:kms:eu-west-1:111122223333:key/${KEY}`, KEY, KEY.replace('155', '156')],
    [
      'aws_x.cluster',
      'main',
      'arn:aws:ecs:eu-west-1:111122223333:cluster/main',
      'arn:aws:ecs:eu-west-1:999988887777:cluster/main',
    ],
    ['aws_x.role', 'arn:aws:iam::111122223333:role/team/deploy', 'deploy', 'team'],
    ['aws_x.principal', 'arn:aws:iam::444455556666:root', '444455556666', '444455556667'],
    ['aws_x.function_name', 'arn:aws:lambda:eu-west-1:111122223333:function:resize', 'resize', 'resize:live'],
    [
      'google_x.network',
      'https://www.googleapis.com/compute/v1/projects/a/global/networks/core',
      'core',
      'projects/b/global/networks/core',
    ],
    [
      'azurerm_x.role_id',
      `/subscriptions/${KEY}/providers/Microsoft.Authorization/roleDefinitions/${KEY}`,
      `/providers/Microsoft.Authorization/roleDefinitions/${KEY}`,
      '/providers/Microsoft.Authorization/roleDefinitions/other',
    ],
    ['x_y.image', 'docker.io/library/nginx:latest', 'nginx', 'nginx:1.27'],
  ],
  'equivalent-document': [
    ['x_y.document', '{"a":1,"b":[1,2]}', '{ "b": [1, 2], "a": 1 }', '{"a":1,"b":[2,1]}'],
    ['x_y.document', '{"n":9007199254740992}', '{ "n": 9007199254740992 }', '{"n":9007199254740993}'],
    [
      'aws_x.policy',
      policy(allow({ Sid: '' })),
      policy(allow({ Action: ['S3:getobject'] })),
      policy(allow({ Action: ['s3:GetObject', 's3:PutObject'] })),
    ],
    [
      'aws_x.policy',
      policy(allow({ Resource: ['a', 'b'] })),
      policy(allow({ Resource: ['b', 'a'] })),
      policy(allow({ Resource: ['a', 'B'] })),
    ],
    [
      'aws_x.policy',
      policy(allow(), allow({ Effect: 'Deny', Resource: 'x' })),
      policy(allow({ Effect: 'Deny', Resource: 'x' }), allow()),
      policy(allow({ Effect: 'Deny' }), allow({ Resource: 'x' })),
    ],
    [
      'aws_x.policy',
      policy(allow({ Principal: { AWS: '111122223333' } })),
      policy(allow({ Principal: { AWS: ['arn:aws:iam::111122223333:root'] } })),
      policy(allow({ Principal: '*' })),
    ],
    ['aws_x.event_pattern', '{"code":[4]}', '{ "code": [4] }', '{"code":["4"]}'],
    ['x_y.config', 'a: 1\nb: two\n', '"b": "two"\n"a": 1\n', 'a: "1"\nb: two\n'],
    ['x_y.config', 'a: "yes"\nb: 1\n', "b: 1\na: 'yes'\n", 'a: yes\nb: 1\n'],
    ['x_y.config', 'a:\n  b: 1\n  c: 2\n', 'a: {b: 1, c: 2}\n', 'a:\n  b: 1\nc: 2\n'],
    ['x_y.values', 'a: 1 # one\nb: 2\n', 'a: 1\nb: 2\n', 'a: "1 # one"\nb: 2\n'],
    ['x_y.config', '#cloud-config\na: 1\nb: 2\n', '#cloud-config\nb: 2\na: 1\n', 'b: 2\na: 1\n'],
    [
      'x_y.markup',
      '<a x="1" y="2">\n  <b/>\n  <c/>\n</a>',
      '<a y="2" x="1"><b></b><c/></a>',
      '<a x="1" y="2"><c/><b/></a>',
    ],
  ],
  'value-format': [
    ['x_y.ttl', '60s', '1m', '1ms'],
    ['x_y.ttl', '3600', '1h', '1m'],
    ['x_y.window', 'PT1H', 'PT60M', 'P60M'],
    ['kubernetes_x.limits.memory', '1Gi', '1024Mi', '1024M'],
    ['kubernetes_x.limits.cpu', '0.5', '500m', '500M'],
    ['x_y.amount', '750.0', '750', '75'],
    ['x_y.engine_version', '8.0.35', '8.0', '8.0.3'],
    ['x_y.cidr', '2001:db8::/32', '2001:0DB8:0:0::/32', '2001:db8::/48'],
    ['x_y.cidr', '10.0.0.1/32', '10.0.0.1', '10.0.0.1/24'],
    ['x_y.domain_name', 'shop.example.com.', 'Shop.example.com', 'shop.example.co'],
    ['x_y.endpoint_url', 'https://example.com/', 'https://example.com:443', 'https://example.com:8443'],
    ['x_y.start', '2027-01-04T10:00:00Z', '2027-01-04T11:00:00.000+01:00', '2027-01-04T10:00:00+01:00'],
    ['x_y.protocol', 'tcp', 'TCP', 'udp'],
    ['x_y.replication_subnet_group_id', 'crm-move', 'CRM-Move', 'CRM-Moved'],
    ['x_y.location', 'westeurope', 'West Europe', 'West Europe 2'],
    ['x_y.public_key', 'ssh-ed25519 AAAAC3Nz', 'ssh-ed25519 AAAAC3Nz\n', 'ssh-ed25519 AAAAC3NZ'],
    ['x_y.query', "select 'a b' from t", "select 'a b'\n  from t", "select 'a  b' from t"],
  ],
  reordered: [
    ['x_y.subnet_ids', ['a', 'b'], ['b', 'a'], ['b', 'b']],
    [
      'x_y.rule',
      [
        { priority: 1, to: 'a' },
        { priority: 2, to: 'b' },
      ],
      [
        { priority: 2, to: 'b' },
        { priority: 1, to: 'a' },
      ],
      [
        { priority: 1, to: 'b' },
        { priority: 2, to: 'a' },
      ],
    ],
  ],
  'empty-value': [
    ['x_y.groups', null, [], ['']],
    ['x_y.note', '', null, ' '],
    ['x_y.flatten', null, false, true],
    ['x_y.dead_letter_config', [], [{ target: '' }], [{ target: 'q' }]],
  ],
  'local-path': [
    ['x_y.filename', '../../dist/f.zip', '../dist/f.zip', '../../v2/f.zip'],
    ['x_y.filename', '/home/ann/infra/dist/f.zip', '/builds/7/infra/dist/f.zip', '/builds/7/infra/dist/g.zip'],
    ['x_y.filename', '/builds/7/prod/dist/f.zip', '/builds/8/prod/dist/f.zip', '/builds/7/test/dist/f.zip'],
  ],
};

// The service may have kept the old order, and the provider may have dropped a `false` whose default is `true`.
const NEED_A_FACT = ['x_y.subnet_ids', 'x_y.rule', 'x_y.groups', 'x_y.flatten'];

describe.each(Object.entries(BY_LOOK))('%s', (cause, rows) => {
  it.each(rows)('%s: %j looks like %j, and not like %j', async (where, before, same, lookAlike) => {
    expect(await judged(where, before, same)).toMatchObject({ cause, noise: false, likely: true, basis: 'name' });
    const noise = !NEED_A_FACT.includes(where);
    expect(await survived(where, before, same)).toMatchObject({ cause, noise, likely: !noise, basis: 'history' });
    expect((await judged(where, before, lookAlike)).noise).toBe(false);
  });
});

const CLUSTER = 'arn:aws:ecs:eu-west-1:111122223333:cluster/main';

it.each([
  ['aws_security_group_rule.protocol', '-1', 'all', '1'],
  ['aws_ecs_service.cluster', 'main', CLUSTER, CLUSTER.replace('111122223333', '999988887777')],
  ['aws_lambda_permission.principal', 'arn:aws:iam::444455556666:root', '444455556666', '444455556667'],
  [
    'aws_iam_policy.policy',
    policy(allow({ Sid: '' })),
    policy(allow({ Action: ['S3:getobject'] })),
    policy(allow({ Action: 's3:*' })),
  ],
  ['aws_route53_record.name', 'shop.example.com.', 'Shop.example.com', 'shop.example.co'],
  ['aws_budgets_budget.limit_amount', '750.0', '750', '75'],
  ['aws_db_instance.engine_version', '8.0.35', '8.0', '8.0.3'],
  ['aws_eks_node_group.subnet_ids', ['a', 'b'], ['b', 'a'], ['b', 'b']],
  ['awscc_lambda_function.vpc_config.subnet_ids', ['a', 'b'], ['b', 'a'], ['b', 'b']],
  ['aws_sqs_queue.tags', null, {}, { Team: '' }],
  ['azurerm_storage_account.location', 'westeurope', 'West Europe', 'West Europe 2'],
  ['vault_pki_secret_backend_role.ttl', '3600', '1h', '1m'],
])('a fact proves from one plan that %s: %j is %j, and not %j', async (where, before, same, lookAlike) => {
  expect(await judged(where, before, same)).toMatchObject({ noise: true, basis: 'fact', grounds: expect.any(String) });
  expect((await judged(where, before, lookAlike)).noise).toBe(false);
});

it.each([
  ['aws_instance.user_data', '{"a":1,"b":2}', '{ "b": 2, "a": 1 }'],
  ['aws_s3_object.content', policy(allow({ Sid: '' })), policy(allow())],
  ['aws_rds_cluster.tags.cluster_identifier', 'main', 'Main'],
  ['aws_route53_record.records', ['Ab3dEf.Qw9x'], ['ab3def.qw9x']],
  ['aws_ssm_parameter.insecure_value', `arn:aws:kms:eu-west-1:111122223333:key/${KEY}`, KEY],
  ['aws_lambda_function.environment.variables.TTL', '60s', '1m'],
  ['aws_lambda_function.filename', '/builds/7/dist/f.zip', '/builds/8/dist/f.zip'],
  ['aws_ecs_service.task_definition', 'arn:aws:ecs:eu-west-1:111122223333:task-definition/web:7', 'web'],
  ['aws_cognito_user_pool_client.explicit_auth_flows', null, []],
  ['aws_eks_node_group.instance_types', ['a', 'b'], ['b', 'a']],
  ['awscc_lightsail_distribution.cache_behaviors', [{ path: 'a/*' }, { path: '*' }], [{ path: '*' }, { path: 'a/*' }]],
  ['awscc_eks_nodegroup.instance_types', ['a', 'b'], ['b', 'a']],
  ['aws_lb_target_group.preserve_client_ip', null, 'false'],
  ['azurerm_storage_account.shared_access_key_enabled', null, false],
  ['azurerm_linux_web_app.app_settings.location', 'westeurope', 'West Europe'],
  ['google_cloud_run_v2_service.labels.protocol', 'tcp', 'TCP'],
  ['kubernetes_config_map_v1.data.memory', '1Gi', '1024Mi'],
  ['vault_generic_secret.data.ttl', '3600', '1h'],
])('no fact reaches %s from %j to %j', async (where, before, after) => {
  expect((await judged(where, before, after)).noise).toBe(false);
});

it.each([
  ['aws_lambda_function.layers', ['a', 'b'], ['b', 'a']],
  ['aws_lambda_function.reserved_concurrent_executions', null, 0],
  ['aws_s3_object.key', 'a/prices.json', 'a/Prices.json'],
  ['aws_x.cluster', 'main', CLUSTER.replace('111122223333', '999988887777')],
  ['aws_s3_object.source', '../artifacts/20270101/app.jar', '../artifacts/20270201/app.jar'],
  ['aws_sqs_queue.tags.Stage', 'Prod', 'prod'],
  ['x_y.rate_limit', null, 0],
  ['x_y.egress', [], [{}]],
  ['x_y.size', 'small', 'large'],
])('%s from %j to %j has an effect, and is no noise even after an apply', async (where, before, after) => {
  expect((await survived(where, before, after)).noise).toBe(false);
});

it("a path is proved harmless by the file's hash, if the configuration gives one", async () => {
  const judgedWith = async (expressions, hash) => {
    const lambda = change(
      'aws_lambda_function.f',
      { filename: '/builds/7/f.zip', source_code_hash: 'a' },
      { filename: '/builds/8/f.zip', source_code_hash: hash },
    );
    const configuration = { root_module: { resources: [{ address: lambda.address, expressions }] } };
    return (await explain(plan([lambda], { configuration })))[0];
  };
  expect(await judgedWith({ source_code_hash: {} }, 'a')).toMatchObject({ noise: true, basis: 'source' });
  expect((await judgedWith({ source_code_hash: {} }, 'b')).noise).toBe(false);
  expect((await judgedWith({}, 'a')).noise).toBe(false);
});

it('a 0 that is set beside proved noise keeps the resource from being noise, until both have survived', async () => {
  const text = plan([
    change(
      'aws_api_gateway_stage.s',
      { tags: null, canary_settings: [{}] },
      { tags: {}, canary_settings: [{ percent_traffic: 0 }] },
    ),
  ]);
  expect(await explain(text)).toMatchObject([
    { noise: false, likely: true, why: expect.stringContaining('percent_traffic') },
  ]);
  expect(await explainAfterApply(text)).toMatchObject([{ noise: true }]);
});

it('a computed argument that turns unknown beside proved noise may be an input', async () => {
  const beside = async (line) => (await explain(textPlan('aws_kms_key.k', `+ tags = {}\n${line}`)))[0].noise;
  expect(await beside('~ arn = "a" -> (known after apply)')).toBe(true);
  expect(await beside('~ description = "a" -> (known after apply)')).toBe(false);
});

it('what a CI system has starred out is never noise', async () => {
  const text = textPlan('aws_db_instance.shop', '+ tags = {}\n~ username = "***" -> "***"');
  expect([(await explain(text))[0].noise, (await explainAfterApply(text))[0].noise]).toEqual([false, false]);
});

it.each([
  ['x_y.command', ['a', 'b'], ['b', 'a']],
  ['x_y.default_pool_ids', ['a', 'b'], ['b', 'a']],
  ['x_y.network_interface_ids', ['a', 'b'], ['b', 'a']],
  ['x_y.instance_types', ['a', 'b'], ['b', 'a']],
  ['x_y.options.file_path', '/home/vault/logs/audit.log', '/var/vault/logs/audit.log'],
  ['x_y.memory_tier', '512M', '512m'],
  ['x_y.delimiter', ',', ',\n'],
  ['x_y.allowed_ips', null, []],
  ['x_y.idle_timeout', null, 0],
  ['x_y.document', '{"a":1}', '{"a":1,"cached":false}'],
  ['x_schedule.layer.users', ['a', 'b'], ['b', 'a']],
  ['x_y.things', ['a', 'b'], ['b', 'a']],
  [
    'kubernetes_x.env',
    [
      { name: 'A', value: '1' },
      { name: 'B', value: '$(A)' },
    ],
    [
      { name: 'B', value: '$(A)' },
      { name: 'A', value: '1' },
    ],
  ],
  ['x_y.step', [{ name: 'a', mode: 'X' }, { name: 'b' }], [{ name: 'b' }, { name: 'a', mode: 'x' }]],
  ['aws_s3_object.key', 'a/prices.json', 'a/Prices.json'],
  ['x_y.tags.type', 'web', 'Web'],
  ['x_y.value', `arn:aws:kms:eu-west-1:111122223333:key/${KEY}`, KEY],
  ['x_y.kms_key_id', `arn:aws:kms:eu-west-1:111122223333:key/${KEY}`, 'alias/backups'],
  ['x_y.engine_version', '1.1', '1.10'],
  ['x_y.engine_version', '8.0', '8.0.35'],
  ['x_y.client_id', 'abc', 'ABC'],
  ['x_y.file_mode', '644', '0644'],
  ['x_y.prefix', 'logs', 'logs/'],
  ['x_y.redirect_uri', 'https://example.com', 'https://example.com/'],
  ['x_y.password', 'hunter2', 'hunter2\n'],
  ['x_y.script', 'if a:\n  b\n  c', 'if a:\n  b\nc'],
  ['aws_lambda_function.reserved_concurrent_executions', null, 0],
  ['x_y.ingress', [], [{}]],
  ['x_y.authorized_networks_config', [], [{ cidr_blocks: [] }]],
  ['x_y.client_id_list', ['https://example.com'], ['https://example.com/']],
  ['x_y.image', 'redis', 'bitnami/redis'],
  ['x_y.auto_upgrade', null, false],
  ['x_y.environment.DEBUG', null, ''],
  ['x_y.source', '../staging/config.json', '../prod/config.json'],
  ['x_y.working_dir', '/root/app', '/home/node/app'],
  ['x_y.ingress', [{ action: 'Deny' }, { action: 'Allow' }], [{ action: 'Allow' }, { action: 'Deny' }]],
  ...['Ascending', 65_000].map((order) => {
    const items = ['a', 'b'].map((path) => ({ path, order }));
    return ['x_y.index', items, items.toReversed()];
  }),
  ['x_y.content_type_options', [{ override: false }], []],
  ['x_y.manifest.hostUsers', false, null],
  ['x_y.parameters.Boundary', null, ''],
  ['x_y.temperature', null, 0],
  ['cloudflare_ruleset.rules.action_parameters.bic', null, false],
  ['x_y.rule_json', '{"Field":{"QueryString":{}}}', '{"Field":{"UriPath":{}}}'],
  ['x_y.content', '## Do not restart\nRunbook: wiki\n', '## Restart\nRunbook: wiki\n'],
  ['google_x.role', 'projects/a/roles/editor', 'roles/editor'],
  ['x_y.parameters.field_delim', ' ', '\t'],
  ['x_y.shared_key', 'abc\n', 'abc'],
  ['x_y.dimensions.Type', 'resource', 'Resource'],
  ['x_y.branch', '1.1', '1.10'],
  ['x_y.oidc_discovery_url', 'https://example.com/', 'https://example.com'],
  ['ovh_domain_zone_record.target', 'a.example.com', 'a.example.com.'],
  ['x_y.parameters.statement_timeout', '30', '30s'],
  ['x_y.mount_path', '/home/a/data', '/home/b/data'],
])('%s from %j to %j is not proved harmless', async (where, before, after) => {
  expect((await judged(where, before, after)).noise).toBe(false);
});

it('a changed marking is noise only if the value stays', async () => {
  const marked = (after) => {
    const entry = change('x_y.z', { a: 'same' }, { a: after });
    entry.change.after_sensitive = { a: true };
    return explain(plan([entry]));
  };
  expect(await marked('same')).toMatchObject([{ cause: 'sensitivity-only', noise: true }]);
  expect(await marked('other')).toMatchObject([{ cause: 'real-change', noise: false }]);
});

describe('unknown values', () => {
  const NEW_KEY =
    '\n  # aws_kms_key.new will be created\n  + resource "aws_kms_key" "new" {\n      + arn = (known after apply)\n    }\n';
  const withKey = (text) => NEW_KEY + text.replace('0 to add', '1 to add');
  const last = async (text) => (await explain(text)).at(-1);

  it("are noise where the schema says that they are the provider's own, or once they have survived", async () => {
    expect(await last(textPlan('aws_sqs_queue.z', '+ url = (known after apply)'))).toMatchObject({
      noise: true,
      basis: 'fact',
    });
    const unlisted = textPlan('x_y.z', '+ kms_key_id = (known after apply)');
    expect(await last(unlisted)).toMatchObject({ cause: 'computed-unknown', noise: false, likely: true });
    expect(await explainAfterApply(unlisted)).toMatchObject([{ noise: true, basis: 'history' }]);
  });

  it('are not noise, even after an apply, in an argument that the provider never computes', async () => {
    const text = textPlan(
      'aws_sqs_queue.z',
      ['delay_seconds', 'fifo_queue', 'max_message_size']
        .map((name) => `~ ${name} = 1 -> (known after apply)`)
        .join('\n'),
    );
    expect(await explainAfterApply(text)).toMatchObject([{ noise: false }]);
  });

  it.each([
    [
      'a new resource may feed them',
      withKey(textPlan('x_y.z', '+ kms_key_id = (known after apply)')),
      'upstream-change',
    ],
    [
      'they lie in a block with a computed name',
      withKey(textPlan('x_y.z', '~ version {\n~ key_arn = "old" -> (known after apply)\n}')),
      'upstream-change',
    ],
    [
      'a function may make them',
      textPlan('x_y.z', '~ stamp = "2027-01-04T10:00:00Z" -> (known after apply)'),
      'volatile-input',
    ],
    [
      'what feeds them may be cut off',
      textPlan('x_y.z', '+ kms_key_id = (known after apply)').split('Plan:')[0],
      'computed-unknown',
    ],
    [
      'they ride along with noise',
      withKey(textPlan('x_y.z', '~ ttl = "60s" -> "1m"\n~ kms_key_id = "old" -> (known after apply)')),
      'value-format',
    ],
  ])('are not noise where %s', async (_, text, cause) => {
    expect(await last(text)).toMatchObject({ cause, noise: false });
  });
});

it('a real change is not hidden by the noise that forces a replacement', async () => {
  const [found] = await explain(
    plan([
      change(
        'aws_security_group_rule.z',
        { protocol: 'tcp', size: 'small' },
        { protocol: 'TCP', size: 'large' },
        { forces: ['protocol'] },
      ),
    ]),
  );
  expect(found).toMatchObject({ causes: ['value-format', 'real-change'], noise: false, severity: 'high' });
});

it.each([
  ['a hidden secret changes beside it', '~ ttl = "60s" -> "1m"\n~ password = (sensitive value)'],
  ['lines are missing beside it', '~ ttl = "60s" -> "1m"\n...'],
  [
    'blocks change places while their insides hide something',
    ['a" -> "b', 'b" -> "a']
      .map((edit) => `~ member {\n~ user {\n~ name = "${edit}"\n# (1 unchanged attribute hidden)\n}\n}`)
      .join('\n'),
  ],
  ['a default tag comes with empty tags', '+ tags = {}\n~ tags_all = {\n+ "Backup" = "daily"\n}'],
  ['a doubtful switch is all that is known', '~ version = "3" -> (known after apply)\n~ rule {\n+ enabled = false\n}'],
  ['a bare block is added', '+ access_config {\n+ nat_ip = (known after apply)\n}'],
  ['triggers turn unknown', '~ triggers = {} -> (known after apply)'],
  ['the apply will act on a flag', '~ pending_renewal = true -> (known after apply)'],
  ['an empty key is shown as null', '~ outputs = {} -> (known after apply)\n~ parameters = {\n+ "Boundary" = null\n}'],
  ['an alias may be of another account', '~ kms_key_id = "alias/a" -> "arn:aws:kms:us-east-1:222222222222:alias/a"'],
  ['its indentation was flattened', '~ config = <<-EOT\na:\n- b: 1\n+ b: 1\nEOT'],
])('text is not noise where %s', async (_, body) => {
  expect((await explain(textPlan('x_y.z', body)))[0].noise).toBe(false);
});

describe('a policy whose statements hide their Effect', () => {
  const swapping = (...names) => {
    const statement = (edit) =>
      `~ {\n${names.map((name) => `~ ${name} = ${edit}`).join('\n')}\n# (2 unchanged attributes hidden)\n},`;
    const statements = ['"a" -> "b"', '"b" -> "a"'].map(statement).join('\n');
    return textPlan('aws_x.y', `~ policy = jsonencode(\n~ {\n~ Statement = [\n${statements}\n]\n}\n)`);
  };

  it('really changes where they trade one part', async () => {
    expect(await explain(swapping('Resource'))).toMatchObject([{ cause: 'real-change', noise: false }]);
  });

  it('is only likely the same where they trade all that is shown', async () => {
    expect(await explain(swapping('Sid', 'Resource'))).toMatchObject([
      { cause: 'equivalent-document', noise: false, likely: true },
    ]);
  });
});

it('a block that is removed and added with the same document differs in its layout', async () => {
  const block = (symbol, limit) =>
    ['parameter {', 'name = "queues"', 'value = jsonencode(', '{', `limit = ${limit}`]
      .map((line) => `${symbol} ${line}\n`)
      .join('')
      .concat('}\n)\n}\n');
  const judge = async (limit) => (await explain(textPlan('x_y.z', block('-', 5) + block('+', limit))))[0];
  expect(await judge(5)).toMatchObject({ cause: 'equivalent-document', likely: true });
  expect(await judge(6)).toMatchObject({ cause: 'real-change', noise: false });
});
