// Each test follows a piece of advice to the letter, and asks what an apply would then do.
import { describe, expect, it } from 'vitest';
import { builtInEntries } from '../../lib/knowledge/built-in-entries.js';
import { explain } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';
import { explainAfterApply } from './after-apply.js';

const configured = (address, expressions) => ({
  configuration: { root_module: { resources: [{ address, expressions }] } },
});
const survived = async (address, before, after, more) =>
  (await explainAfterApply(plan([change(address, before, after)], more)))[0];
const inPod = (spec) => ({ spec: [{ template: [{ spec: [spec] }] }] });

describe('a value that does not come back', () => {
  it('is kept, since it may be in force', async () => {
    const { cause, fix } = await survived(
      'vault_token_auth_backend_role.ci',
      { token_policies: [] },
      { token_policies: ['deploy'] },
    );
    expect(cause).toBe('not-persisted');
    expect(fix).toMatch(
      /^The cause is not known\. Check outside Terraform whether .* is in force\. If it is, .*: keep it\./,
    );
  });

  it('is not offered for removal where it is required', async () => {
    expect((await survived('aws_iam_role_policy.p', { role: null }, { role: 'app' })).fix).not.toContain('can go');
    expect((await survived('aws_iam_role.r', { description: null }, { description: 'app' })).fix).toContain('can go');
  });

  it("is called the provider's default where the configuration does not have it", async () => {
    const address = 'datadog_monitor.disk';
    expect(
      await survived(address, { no_data_timeframe: 0 }, { no_data_timeframe: 10 }, configured(address, {})),
    ).toMatchObject({
      fix: expect.stringMatching(/^The configuration does not set `no_data_timeframe`/),
      hcl: 'no_data_timeframe = 0',
    });
  });

  it('is pointed to its write-only twin', async () => {
    const secret = change(
      'aws_db_instance.shop',
      { password: null },
      { password: 'made-up' },
      { sensitive: { password: true } },
    );
    expect((await explainAfterApply(plan([secret])))[0].fix).toMatch(/^Keep `password`.*`password_wo`/);
  });
});

it.each([
  ['asterisks for a secret', 'x_y.z', { pin: '****' }, { pin: 'abcd' }],
  ['an encoded form', 'x_y.z', { text: '/* View: eyJhIjoxfQ== */' }, { text: 'SELECT 1' }],
  ['a stand-in for a secret', 'x_y.z', { value: 'REDACTED' }, { value: 'hello' }],
  ['an empty target', 'x_y.z', { target: '' }, { target: 'queue' }],
  ["a scanner's date", 'x_y.z', { tags: { Scanned: '01/04/2027' } }, { tags: { Scanned: '12/30/2026' } }],
  ['a read-only value', 'aws_sqs_queue.q', { url: 'a' }, { url: null }],
  ["a scanner's timestamp", 'x_y.z', { tags: { Scanned: '2027-01-04T10:00:00Z' } }, { tags: {} }],
  ["a platform's own tag", 'x_y.z', { tags: { 'aws:cloudformation:stack-name': 'app' } }, { tags: {} }],
  ['an ID that the service made', 'x_y.z', { rule: [{ id: 'r1', on: true }] }, { rule: [{ id: null, on: true }] }],
  [
    'one version of a key',
    'x_y.z',
    { key: `https://v.vault.azure.net/keys/k/${'a'.repeat(32)}` },
    { key: 'https://v.vault.azure.net/keys/k' },
  ],
])('%s is not offered as the value to configure', async (_, address, before, after) => {
  const text = plan([change(address, before, after)], { resource_drift: [change(address, after, before)] });
  const all = [await survived(address, before, after), ...(await explainAfterApply(text))];
  for (const { hcl = 'lifecycle' } of all) expect(hcl).toMatch(/^lifecycle/);
});

describe('ignore_changes', () => {
  const ignored = ({ fix }) => /add `([^`]+)` to `ignore_changes`/.exec(fix)?.[1];

  it('names the attribute, and not the block around it', async () => {
    const tolerated = await survived(
      'kubernetes_deployment_v1.edge',
      inPod({ toleration: [] }),
      inPod({ toleration: [{ key: 'spot' }] }),
    );
    expect(ignored(tolerated)).toBe('spec[0].template[0].spec[0].toleration');
  });

  it('is not offered where only a whole set would do', async () => {
    const rule = (description) => ({ ingress: [{ from_port: 443, protocol: 'tcp', description }] });
    expect(ignored(await survived('aws_security_group.web', rule('old'), rule('new')))).toBeUndefined();
  });

  it('is not offered for the hash of code, which would never be deployed again', async () => {
    const [before, after] = ['a', 'b'].map((letter) => ({ source_code_hash: `${letter.repeat(43)}=` }));
    const rebuilt = await survived('aws_lambda_function.f', before, after);
    expect([rebuilt.cause, ignored(rebuilt)]).toEqual(['volatile-input', undefined]);
  });
});

describe('a value that is new in every run', () => {
  const fixOf = async (line) => (await explain(textPlan('x_y.z', `~ ${line} -> (known after apply)`)))[0].fix;

  it('keeps its password, if it is a salted hash', async () => {
    expect(await fixOf(`hash = "$2a$10$${'a'.repeat(53)}"`)).toMatch(/^Keep the password/);
  });

  it('is not frozen, if something expires by it', async () => {
    const fix = await fixOf('expiration_date = "2027-01-04T10:00:00Z"');
    expect(fix).toContain('time_rotating');
    expect(fix).not.toMatch(/time_static|ignore_changes/);
  });
});

it('a version that is being raised is not taken for one that the service raised', async () => {
  expect((await survived('aws_db_instance.d', { engine_version: '16.1' }, { engine_version: '16.4' })).cause).toBe(
    'not-persisted',
  );
  expect((await survived('aws_db_instance.d', { engine_version: '16.4' }, { engine_version: '16.1' })).cause).toBe(
    'external-change',
  );
});

it('an ID in the wrong argument has both arguments named', async () => {
  const route = (name) => ({ route: [{ cidr_block: '0.0.0.0/0', [name]: 'tgw-07a6b5c4d3e2f1009' }] });
  const [{ fix }] = await explain(
    plan([change('aws_route_table.t', route('transit_gateway_id'), route('gateway_id'))]),
  );
  expect(fix).toMatch(/^Give that ID as `transit_gateway_id`, and leave `gateway_id` out\./);
});

it('a fact that lets go of a resource does so without destroying it', () => {
  const lettingGo = builtInEntries('facts').filter(({ fix }) => /`removed`|let go/i.test(fix ?? ''));
  expect(lettingGo.length).toBeGreaterThan(5);
  for (const { fix } of lettingGo) expect(fix).toContain('destroy = false');
});

const bucketPolicy = (Principal) => ({ policy: JSON.stringify({ Statement: [{ Effect: 'Allow', Principal }] }) });
const IDENTITY = { AWS: 'arn:aws:iam::cloudfront:user/CloudFront Origin Access Identity E1' };

it.each([
  ['identifier-form', bucketPolicy(IDENTITY), bucketPolicy({ CanonicalUser: 'ab'.repeat(32) })],
  ['external-change', bucketPolicy({ AWS: '444455556666' }), bucketPolicy({ CanonicalUser: 'ab'.repeat(32) })],
  ['server-default', { body: 'size: 2\npull: Always\n' }, { body: 'size: 2\n' }],
  ['not-persisted', { body: 'size: 2\npull: Always\n' }, { body: 'size: 3\n' }],
])('after an apply, the cause is %s where %j is to become %j', async (cause, before, after) => {
  expect(await survived('x_y.z', before, after)).toMatchObject({ cause, noise: false });
});

describe('a replacement', () => {
  const replaced = (actions, more) => change('aws_s3_bucket.b', { bucket: 'a' }, { bucket: 'b' }, { actions, ...more });

  it('that forgets the old object destroys nothing', async () => {
    const [found] = await explain(plan([replaced(['create', 'forget'])]));
    expect(found).toMatchObject({ severity: 'medium', why: expect.stringContaining('is not destroyed') });
  });

  it('with no replace_paths has no attribute that is said to force it', async () => {
    expect(await explain(plan([replaced(['delete', 'create'])]))).toMatchObject([
      { cause: 'create-only', likely: true, attributes: [{ forcesReplacement: false }] },
    ]);
  });
});

describe('nested defaults', () => {
  const causeOf = async (before, after) => (await explain(plan([change('x_y.z', before, after)])))[0].cause;

  it('are found beside values that are plainly defaults', async () => {
    const pool = (more) => ({ pool: [{ size: 3, ...more }] });
    expect(await causeOf(pool({ mode: 'AUTO', timeout: 30 }), pool({}))).toBe('server-default');
    expect(await causeOf(pool({ timeout: 30 }), pool({}))).toBe('real-change');
    expect(await causeOf(pool({ mode: 'AUTO', timeout: 30 }), pool({ size: 4 }))).toBe('real-change');
  });

  it('are found in a document beside the empty values that only a service writes', async () => {
    const job = (more) => ({ job: JSON.stringify({ image: 'app', ...more }) });
    expect(await causeOf(job({ mounts: [], retries: 3 }), job({}))).toBe('server-default');
    expect(await causeOf(job({ retries: 3 }), job({}))).toBe('real-change');
  });

  it('are not taken for the members of a collection', async () => {
    const found = await survived(
      'google_pubsub_subscription.s',
      { retry_policy: [{ maximum_backoff: '600s' }] },
      { retry_policy: [] },
    );
    expect(found.cause).toBe('server-default');
  });
});

it('an ordinary change tells how it would come back only where a way is known', async () => {
  const [scaled, resized] = await explain(
    plan([
      change('aws_ecs_service.s', { desired_count: 7 }, { desired_count: 2 }),
      change('aws_instance.i', { instance_type: 't3.small' }, { instance_type: 't3.large' }),
    ]),
  );
  expect(scaled).toMatchObject({ cause: 'real-change', ifItComesBack: expect.stringContaining('Auto Scaling') });
  expect(resized.ifItComesBack).toBeUndefined();
});
