import { expect, it } from 'vitest';
import { maskError } from '../../lib/mask/error.js';
import { Mask } from '../../lib/mask/masker.js';
import { isFitForPatch } from '../../lib/mask/show.js';
import { toValue } from '../../lib/plan/json/lossless.js';
import { shownFor } from './masking-support.js';

const MASK = '(sensitive value)';
const base64 = (text) => Buffer.from(text).toString('base64');
const linesOf = (before, after) =>
  shownFor({ text: before }, { text: after })[0].inside.map(
    ({ path, before, after }) => `${path}: ${before} -> ${after}`,
  );

it.each([
  'exec > >(tee /var/log/user-data.log) 2>&1',
  'apt-get update && apt-get install -y --no-install-recommends ca-certificates python3-pip',
  'if [ "$ENV" != "prod" ]; then exit 1; fi',
  'for i in $(seq 1 10); do sleep $i; done',
  'aws s3 cp s3://acme-artifacts-2026/app/v1.2.3/app.tar.gz /tmp/ --region eu-west-1',
  'docker run -d -p 8080:80 123456789012.dkr.ecr.eu-west-1.amazonaws.com/shop:a416f3a',
  'java -Xmx512m -XX:+UseG1GC -Dspring.profiles.active=prod -jar app.jar',
  'image: nginx:1.25.3-alpine',
  'host: worker2',
  'existingSecret: db-credentials',
  'password: $DB_PASSWORD',
  'auth:\n  enabled: true\n  username: shop\nreplicas: 2',
  'eks.amazonaws.com/role-arn: arn:aws:iam::123456789012:role/shop',
  'values: [m6i.large, c7g.2xlarge]',
  'proxy_pass http://app:8080;',
  'expr: sum(rate(http_requests_total{job="api"}[5m])) by (pod) > 0.05',
  'avg(last_5m):avg:system.cpu.user{env:prod,service:checkout} by {host} > 90',
  "SELECT o.id, count(*) FROM sales.orders o WHERE o.created_at >= now() - interval '7 days';",
  'cron(0 3 ? * MON-FRI *)',
  'path "secret/data/payments/*" { capabilities = ["read", "list"] }',
  'v=spf1 include:_spf.google.com ~all',
  'Allows the rotation function to read the database secret for billing exports',
  "assertion.repository == 'acme/shop' && assertion.ref == 'refs/heads/main'",
])('%j is shown as it is', (text) => {
  expect(new Mask().text(text)).toBe(text);
});

it.each(
  Object.entries({
    instance_type: 'Standard_D2s_v3',
    ssl_policy: 'ELBSecurityPolicy-TLS13-1-2-2021-06',
    token_policies: ['default', 'app-reader2'],
    key_name: 'deploy-2024',
    cidr_blocks: ['2001:db8::/32', '0.0.0.0/0'],
    members: ['serviceAccount:ci@p-123.iam.gserviceaccount.com', 'c4ca4238-a0b9-2382-0dcc-509a6f75849b'],
    source_code_hash: 'RLpVTheXezFBPVMeCqTgLoeno4EV0747M8lfhfrCpPc=',
    tags: { Name: 'web-01', CostCenter: 'CC-4711', Owner: 'jane.doe', Project: 'apollo11', Release: '2024.10.1' },
    set: [{ name: 'image.tag', value: 'a416f3a' }],
    policy: JSON.stringify({ StringLike: { 'token.actions.githubusercontent.com:sub': 'repo:acme/shop:*' } }),
    container_definitions: JSON.stringify([{ secrets: [{ name: 'DB', valueFrom: '/prod/db/pw' }] }]),
  }),
)('%s = %j is shown as it is', (name, value) => {
  expect(JSON.stringify(shownFor({}, { [name]: value }))).not.toContain(MASK);
});

it.each([
  ['Server=db;Password=ab;cd=ef;Port=1433', `Server=db;Password=${MASK};Port=1433`],
  [
    'postgres://app:hunter2@db.internal:5432/shop?sslmode=require',
    `postgres://app:${MASK}@db.internal:5432/shop?sslmode=require`,
  ],
  ['rabbitmqctl add_user app sunshine', `rabbitmqctl add_user app ${MASK}`],
  ['password: correct horse battery', `password: ${MASK}`],
])('%j keeps what is around its secret', (text, masked) => {
  expect(new Mask().text(text)).toBe(masked);
});

it.each([
  'InvalidParameterValue: The parameter MasterUserPassword is not a valid password because it is shorter than 8 characters.',
  'ExpiredToken: The security token included in the request is expired',
  'User: arn:aws:sts::123456789012:assumed-role/ci/x is not authorized to perform: secretsmanager:GetSecretValue',
])('the error %j is shown as it is', (error) => {
  expect(maskError(error)).toBe(error);
});

it.each([
  'password: sunshine',
  'password = sunshine',
  'password=sunshine',
  '--token sunshine',
  'bad value sunshine-horse-battery',
])('the error %j loses its secret', (error) => {
  expect(maskError(`failed, ${error}`)).not.toContain('sunshine');
});

it('an edited line is paired with its old self, though that stands elsewhere too', () => {
  expect(linesOf('a:\n  tag: 1.4.0\nb:\n  tag: 1.4.0\n', 'a:\n  tag: 1.4.0\nb:\n  tag: 1.5.0\n')).toEqual([
    'line 4: "tag: 1.4.0" -> "tag: 1.5.0"',
  ]);
});

it('an added line does not shift those after it', () => {
  expect(linesOf('a\nb\nc\nd', 'a\nnew\nb\nc')).toEqual(['line 2: null -> "new"', 'line 4: "d" -> null']);
});

it('a line in which only a secret changes is still named', () => {
  expect(linesOf('a: 1\npassword: x\n', 'a: 1\npassword: y\n')).toEqual([
    `line 2: "password: ${MASK}" -> "password: ${MASK}"`,
  ]);
});

it.each([
  ['an indent', 'a\n  b', 'a\n    b', '"··b" -> "····b"'],
  ['a tab', 'a\n\tb', 'a\n  b', '"\\tb" -> "··b"'],
  ['a space at the end', 'a\nb', 'a\nb ', '"b" -> "b·"'],
  ['a line ending', 'a\nb\r\n', 'a\nb\n', '"b\\r" -> "b"'],
  ['a no-break space', 'a\nb c', 'a\nb\u00a0c', '"b c" -> "b\\u00a0c"'],
])('%s that differs can be seen', (_, before, after, shown) => {
  expect(linesOf(before, after)).toEqual([`line 2: ${shown}`]);
});

it('a new indent does not bury an edit', () => {
  const text = (margin, last) => `${`${margin}x\n`.repeat(20)}${margin}${last}`;
  expect(linesOf(text(' ', 'old'), text('  ', 'new'))[0]).toBe('line 21: "·old" -> "··new"');
});

it('a script in base64 is compared as a script', () => {
  const script = (version) => base64(`#!/bin/sh\nexport TOKEN=sunshine\ninstall app ${version}\n`);
  const [shown] = shownFor({ user_data: script('1.0.0') }, { user_data: script('1.1.0') });
  expect(shown.after).toBe(`base64encode("#!/bin/sh\\nexport TOKEN=${MASK}\\ninstall app 1.1.0\\n")`);
  expect(shown.inside).toEqual([{ path: 'line 3', before: '"install app 1.0.0"', after: '"install app 1.1.0"' }]);
});

it.each([
  ['kms_key_id', 'arn:aws:kms:eu-west-1:111122223333:key/b646df52', true],
  ['policy', JSON.stringify({ Statement: Array(20).fill({ Action: 's3:GetObject' }) }), true],
  ['password', 'sunshine', false],
  ['note', 'try hunter2', false],
])('%s = %j is fit for a patch: %s', (name, value, isFit) => {
  expect(isFitForPatch(toValue(value), [name], new Mask())).toBe(isFit);
});
