import { describe, expect, it } from 'vitest';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { Mask } from '../../lib/mask/mask.js';
import { masksFor } from '../../lib/mask/masker.js';
import { readsAsName } from '../../lib/mask/name-shape.js';
import { FREE_TEXT } from '../../lib/mask/place.js';
import { isFitForPatch } from '../../lib/mask/show.js';
import { toValue } from '../../lib/plan/json/lossless.js';
import { shownFor } from './support.js';

const MASK = '(sensitive value)';
const shown = (type, after) => JSON.stringify(shownFor({}, after, { type }));

describe('free text', () => {
  const masked = (text) => new Mask().text(text, FREE_TEXT).replaceAll(MASK, '%');

  it.each([
    'true',
    'replicas: 2',
    'image: nginx:1.25.3-alpine',
    '- "123456789012.dkr.ecr.eu-west-1.amazonaws.com/shop:a416f3a"',
    'password: $DB_PASSWORD',
    'env:\n- name: DB_PORT\n  value: 443',
    'auth:\n  enabled: true\n  retries: 3',
    'resources:\n  memory: 512Mi',
    'eks.amazonaws.com/role-arn: arn:aws:iam::123456789012:role/shop',
    'allow: [10.0.0.0/8, 2001:db8::/32]',
    'built = "2026-12-01T10:00:00Z"',
    'cron(0 3 ? * MON-FRI *)',
    '--max-pods=110 --region eu-west-1',
    '<timeout>30s</timeout>',
  ])('shows %j', (text) => {
    expect(masked(text)).toBe(text);
  });

  it.each([
    ['docker run -d --name web acme/app:1.1.0', '% -d --name % acme/app:1.1.0'],
    ['export TEAM=payments', 'export TEAM=%'],
    ['Server=db;Encrypt=true;Password=ab;cde=fg;Port=1', 'Server=%;Encrypt=true;Password=%'],
    ['postgres://app:hunter2@db.internal:5432/shop?sslmode=require', 'postgres://%@db.internal:5432/%'],
    ['password: correct horse battery', 'password: %'],
    ['blue on 12 trees', '%'],
    ['pins:\n  - 123\nports:\n  - 443', 'pins:\n  - %\nports:\n  - 443'],
  ])('shows the structure of %j', (text, structure) => {
    expect(masked(text)).toBe(structure);
  });
});

it.each([
  ['aws_instance', { instance_type: 'm7i-flex.xlarge', key_name: 'deploy-2024' }],
  ['aws_lb_listener', { ssl_policy: 'ELBSecurityPolicy-TLS13-1-2-2021-06' }],
  ['aws_lambda_function', { source_code_hash: 'RLpVTheXezFBPVMeCqTgLoeno4EV0747M8lfhfrCpPc=', memory_size: 1769 }],
  ['aws_route53_record', { records: ['v=spf1 include:_spf.google.com ~all'] }],
  ['aws_api_gateway_method', { authorization: 'NONE' }],
  ['aws_cognito_user_pool_client', { callback_urls: ['https://evil.example.net/auth/callback'] }],
  ['azurerm_resource_group', { location: 'West Europe' }],
  ['kubernetes_deployment', { metadata: [{ name: 'web-7f3a9c', namespace: 'payments' }] }],
  ['acme_server', { size: 'Standard_D2s_v3', port: 54321, rule: [{ action: 'block' }], zone_id: '023e105f4ecef8ad' }],
  [
    'aws_iam_policy',
    {
      policy: JSON.stringify({
        Version: '2012-10-17',
        Statement: [{ Sid: 'Read', Effect: 'Allow', Action: ['s3:Get*'], Principal: { AWS: '123456789012' } }],
      }),
    },
  ],
  [
    'aws_iam_role',
    { assume_role_policy: '{"Statement":{"Condition":{"StringLike":{"a.com:sub":"repo:acme/shop:*"}}}}' },
  ],
])('%s shows %j', (type, after) => {
  expect(shown(type, after)).not.toContain(MASK);
});

it.each([
  ['its schema', 'aws_ssm_parameter', { value: 'sunshine' }],
  ['its name', 'aws_dx_bgp_peer', { bgp_auth_key: 'sunshine' }],
  ['a fact', 'random_string', { result: 'sunshine' }],
  ['being the ID of a key', 'aws_appsync_api_key', { id: 'a1:vv3vcxottjk4n0sunshine' }],
  ['standing in quotes', 'aws_cloudwatch_log_metric_filter', { pattern: '{ $.origin = "sunshine" }' }],
  ['being in base64', 'aws_instance', { user_data_base64: 'sunshineAB==' }],
  ['being a query', 'aws_route53_health_check', { resource_path: '/health?check=sunshine' }],
  ['being in a URL', 'aws_sns_topic_subscription', { endpoint: 'https://example.com/a/83bd0c9dsunshine?b=sunshine' }],
  ['being a key of a map', 'aws_sqs_queue', { tags: { '79cce8f4dasunshine95': 'x' } }],
  ['having no schema and several words', 'acme_server', { motto: 'more sunshine' }],
  ['having no schema and lying in a map', 'acme_server', { things: { name: 'sunshine' } }],
  ['having no schema and being random', 'acme_server', { thing: 'Zq84sunshine73x9' }],
])('an argument is masked by %s', (_, type, after) => {
  expect(shown(type, after)).not.toContain('sunshine');
});

it.each(['AUTH0_DOMAIN', 'kubernetes.io/role/elb', 'replicaCount', 'aws:PrincipalOrgID', 'X-Forwarded-For', 'Größe'])(
  '%s reads as a name',
  (name) => expect(readsAsName(name)).toBe(true),
);

it.each(['36e272da-91d1-4c23-aa9d-5439202389e0', 'wJalrXUtnFEMI', 'Summer2024', 'JBSWY3DPEHPK3PXP', '4F7K-9QX2-B8ZD'])(
  '%s does not',
  (name) => expect(readsAsName(name)).toBe(false),
);

it.each([
  ['aws_ebs_volume', 'kms_key_id', 'arn:aws:kms:eu-west-1:111122223333:key/b646df52', true],
  ['aws_iam_policy', 'policy', JSON.stringify({ Statement: Array(20).fill({ Action: 's3:GetObject' }) }), true],
  ['aws_db_instance', 'maintenance_window', 'Mon:00:00-Mon:03:00', true],
  ['aws_db_instance', 'password', 'sunshine', false],
  ['aws_ssm_parameter', 'description', 'try sunshine', false],
])('%s.%s = %j is fit for a patch: %s', (type, name, value, isFit) => {
  const mask = masksFor({ changes: [], drift: [], secrets: [] }, { knowledge: builtInKnowledge() })({ type });
  expect(isFitForPatch(toValue(value), [name], mask)).toBe(isFit);
});

it.each([
  ['Payments Team', 'payments team\n', true],
  ['{"mode":"Fast"}', '{ "mode": "fast" }', true],
  ['payments sunshine', 'payments', false],
])('the free text %j may take the place of %j in the code: %s', (returned, planned, isFit) => {
  expect(isFitForPatch(returned, ['description'], new Mask(), planned)).toBe(isFit);
});
