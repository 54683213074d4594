import { expect, it } from 'vitest';
import { explain, recorded } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';

const SECRET = 'CANARY-9f3kQ2';
const shown = async (content) => JSON.stringify(await explain(content));
const edit = (make) => plan([change('x_y.z', make(`${SECRET}a`), make(`${SECRET}b`))]);
// Put together here, so that no scanner takes this file for a leak.
const token = (prefix) => (secret) => ({ note: `uses ${prefix}${secret}0123456789abcdef` });

it.each(recorded('secrets-canary', /plan\.(json|txt)$/))('no canary leaves %s', async (_, content) => {
  expect(await shown(content)).not.toContain('CANARY');
});

it.each([
  ['a name like password', (secret) => ({ master_password: secret })],
  ['a camel-case key', (secret) => ({ settings: { apiKey: secret } })],
  ['a block of credentials', (secret) => ({ credentials: [{ key: secret }] })],
  ['a name and value pair', (secret) => ({ env: [{ name: 'DB_PASSWORD', value: secret }] })],
  [
    'a pair in a JSON document',
    (secret) => ({ definitions: JSON.stringify([{ environment: [{ name: 'API_TOKEN', value: secret }] }]) }),
  ],
  ['YAML', (secret) => ({ values: `replicas: 2\nauth:\n  password: ${secret}\n` })],
  ['a YAML block', (secret) => ({ values: `a: 1\nprivate_key: |\n  ${secret}\nb: 2\n` })],
  ['a pair in YAML', (secret) => ({ values: `env:\n  - name: DB_PASSWORD\n    value: ${secret}\n` })],
  ['XML', (secret) => ({ config: `<db><password>${secret}</password></db>` })],
  ['a script', (secret) => ({ user_data: `#!/bin/sh\nexport DB_PASSWORD=${secret}\nlogin --token ${secret}\n` })],
  [
    'a script in base64',
    (secret) => ({ user_data: Buffer.from(`#!/bin/sh\nexport DB_PASSWORD=${secret}\n`).toString('base64') }),
  ],
  ['a list of arguments', (secret) => ({ args: ['serve', '--password', secret] })],
  ['a connection string', (secret) => ({ target: `Server=db;Password=${secret};Port=1` })],
  ['a URL with credentials', (secret) => ({ target: `postgres://app:${secret}@db.example.com/app` })],
  ...[
    'postgres://app:ab/c#%@db/x',
    'root:%@tcp(db:3306)/x',
    'jdbc:oracle:thin:scott/%@db:1521:x',
    '<add key="DbPassword" value="%"/>',
    "CREATE USER a WITH PASSWORD '%';",
    "CREATE USER a IDENTIFIED BY '%';",
    'curl -s -u admin:% https://example.com',
    'mysql -uroot -p% shop',
    'docker login -u a -p %',
    'echo "root:%" | chpasswd',
    'port 1\nrequirepass %\n',
    'machine x login a password %',
    'kind: Secret\ndata:\n  a: b\n  conf: %\ntype: Opaque\n',
  ].map((text) => [JSON.stringify(text), (secret) => ({ text: text.replace('%', secret) })]),
  ...['tunnel1_preshared_key', 'GITHUB_PAT', 'JWT', 'db_pw'].map((name) => [name, (secret) => ({ [name]: secret })]),
  ['a Kubernetes Secret', (secret) => ({ manifest: { kind: 'Secret', data: { username: secret } } })],
  ['a parameter that is named like one', (secret) => ({ name: '/db/password', insecure_value: secret })],
  ['a signed URL', (secret) => ({ target: `https://files.example.com/a?x=1&sig=${secret}` })],
  ['a token in a query', (secret) => ({ target: `https://api.example.com/a?x=1&access_token=${secret}` })],
  ['a webhook', (secret) => ({ target: `https://hooks.slack.com/services/T0/B0/${secret}` })],
  ['a bearer header', (secret) => ({ headers: [`Authorization: Bearer ${secret}`] })],
  [
    'a private key',
    (secret) => ({ pem: `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${secret}\n-----END RSA PRIVATE KEY-----` }),
  ],
  ...['ghp_', 'glpat-', 'xoxb-', 'hvs.'].map((prefix) => [`a ${prefix} token`, token(prefix)]),
])('an unmarked secret in %s is masked', async (_, make) => {
  const output = await shown(edit(make));
  expect(output).toContain('(sensitive value)');
  expect(output).not.toMatch(/CANARY|Q0FOQVJZ|NBTkFSW|DQU5BUl/);
});

it.each([
  ['as it is', SECRET],
  ['inside a text', `user:${SECRET}:x`],
  ['in base64', Buffer.from(SECRET).toString('base64')],
  ['in upper case', SECRET.toUpperCase()],
  ['as a key', { [SECRET]: 'x' }],
])('a copy of a secret from elsewhere in the plan is masked %s', async (_, copy) => {
  const holder = change('x_y.holder', { a: SECRET }, { a: SECRET }, { actions: ['no-op'], sensitive: { a: true } });
  const variable = {
    variables: { v: { value: SECRET } },
    configuration: { root_module: { variables: { v: { sensitive: true } } } },
  };
  const copier = change('x_y.z', { note: null }, { note: copy });
  for (const content of [plan([copier, holder]), plan([copier], variable)])
    expect(await shown(content)).not.toMatch(/CANARY|Q0FOQVJZ/);
});

it('in text, tags_all does not give away a tag that is hidden', async () => {
  const body = `~ tags = {\n~ "licence" = (sensitive value)\n}\n~ tags_all = {\n~ "licence" = "${SECRET}a" -> "${SECRET}b"\n}`;
  expect(await shown(textPlan('aws_x.y', body))).not.toContain('CANARY');
});

it('a secret is masked before its value is shortened', async () => {
  const long = (secret) => ({ script: `${'x'.repeat(200)} password=${secret}${'y'.repeat(500)}` });
  expect(await shown(edit(long))).not.toMatch(/CANARY|yyy/);
});

it('secrets are compared, and the advice does not quote them', async () => {
  const [found] = await explain(
    plan([
      change(
        'aws_iam_policy.z',
        { policy: `{"a":"${SECRET}"}` },
        { policy: `{ "a": "${SECRET}" }` },
        { sensitive: { policy: true } },
      ),
    ]),
  );
  expect(found).toMatchObject({ cause: 'equivalent-document', noise: true });
  expect(JSON.stringify(found)).not.toContain('CANARY');
});

it('what only points at a secret stays readable', async () => {
  const before = {
    secret_arn: 'arn:aws:secretsmanager:eu-west-1:1:secret:a',
    token_ttl: '1h',
    http_tokens: 'optional',
  };
  const after = { secret_arn: 'arn:aws:secretsmanager:eu-west-1:1:secret:b', token_ttl: '2h', http_tokens: 'required' };
  expect(await shown(plan([change('x_y.z', before, after)]))).not.toContain('(sensitive value)');
});
