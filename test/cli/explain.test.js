import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { fixture, fixturePath, folderWith } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';

const caseOf = (name, file = 'plan.txt') => fixturePath('cases', name, file);
const HEALTHLAKE = caseOf('seed-healthlake-kms');
const RICH = fixturePath('formats/terraform/plan.json');

it('--json has the documented shape', async () => {
  expect((await driftwatch(['explain', HEALTHLAKE, '--json'])).json).toMatchObject({
    plans: [
      {
        file: HEALTHLAKE,
        unit: null,
        mode: 'complete',
        changes: [
          {
            address: 'awscc_healthlake_fhir_datastore.records',
            action: 'replace',
            causes: ['identifier-form'],
            noise: true,
            root: null,
          },
        ],
      },
    ],
  });
  expect(
    (await driftwatch(['explain', '-', '--json'], { input: fixture('cases/seed-healthlake-kms/plan.txt') })).json
      .plans[0].changes[0].attributes[0],
  ).toMatchObject({
    path: 'sse_configuration.kms_encryption_config.kms_key_id',
    before: 'arn:aws:kms:us-east-2:111122223333:key/5636a84c-d8c9-4d94-a81a-1f38e6bcf155',
    after: '5636a84c-d8c9-4d94-a81a-1f38e6bcf155',
    cause: 'identifier-form',
    forcesReplacement: true,
  });
});

it('for people, the worst comes first, followers stand under their root, and colour is for terminals', async () => {
  const { stdout } = await driftwatch(['explain', RICH, '--verbose']);
  expect([...new Set(stdout.match(/^[A-Z]{3,}/gm))]).toEqual(['CRITICAL', 'HIGH', 'MEDIUM']);
  expect(stdout).toMatch(
    /MEDIUM +aws_ecr_repository\.app(?:.+\n)+ {2}- aws_iam_policy\.pull is updated, through data\./,
  );
  expect(stdout).not.toContain('\x1b');
  expect((await driftwatch(['explain', RICH], { env: { FORCE_COLOR: '1' } })).stdout).toContain('\x1b[31m');
});

it('noise is folded, unless --all is given', async () => {
  const args = ['explain', fixturePath('histories/unapplied-text-values/01.plan.json')];
  expect((await driftwatch([...args, '--format', 'markdown'])).stdout).toMatch(
    /<details><summary>🔵 1 update means no change/,
  );
  expect((await driftwatch([...args, '--all'])).stdout).toMatch(/^LOW +terraform_data\.api_host/m);
});

it.each([
  [HEALTHLAKE, { critical: 2, noise: 2, any: 2, real: 0 }],
  [caseOf('aws-rds-cluster-engine-version'), { high: 0, medium: 2, noise: 0, real: 2 }],
  [fixturePath('formats/tofu/no-changes.txt'), { any: 0 }],
])('--fail-on gates %s', async (file, statuses) => {
  for (const [gate, status] of Object.entries(statuses))
    expect((await driftwatch(['explain', file, '--fail-on', gate])).status, gate).toBe(status);
});

it('refused files are named on the standard error, and cost the others nothing', async () => {
  const state = fixturePath('formats/tofu/state.json');
  const { status, stderr, json } = await driftwatch([
    'explain',
    state,
    'no-such-file',
    'test',
    HEALTHLAKE,
    '--json',
    '--fail-on',
    'any',
  ]);
  expect([status, json.plans.length]).toEqual([1, 1]);
  expect(stderr.split('\n')).toEqual([
    expect.stringContaining(`${state}: It is a state`),
    expect.stringContaining('no-such-file: There is no such file'),
    expect.stringContaining('test: It is a folder'),
    '',
  ]);
});

const CLEAN = fixture('formats/tofu/no-changes.txt').toString();
const asUnit = (unit, text) => text.replace(/^/gm, `09:18:23.406 STDOUT [${unit}] tofu: `).concat('\n');
const CUT = readFileSync(HEALTHLAKE, 'utf8').split('kms_key_id')[0];

it.each([
  ['a cut plan that is named like a dump', { 'a.txt': CLEAN, 'prod.planned.json': '{"format_version":"1.2",' }, 1],
  ['errors alone, beside a plan', { 'a.txt': CLEAN, 'b.txt': 'Error: No valid credential sources found\n' }, 1],
  ['a unit that failed', { 'a.txt': asUnit('net', CLEAN) + asUnit('app', 'Error: No valid credentials') }, 0],
  ['a unit that was cut', { 'a.txt': asUnit('net', CLEAN) + asUnit('app', CUT) }, 0],
])('%s is listed, and no gate lets it pass', async (_, files, statusWithoutGate) => {
  const explain = (...flags) => driftwatch(['explain', ...Object.keys(files), ...flags], { cwd: folderWith(files) });
  const { status, json } = await explain('--json');
  expect([status, json.plans.length, json.rejected.length]).toEqual([statusWithoutGate, 1, 1]);
  expect((await explain('--fail-on', 'any')).status).toBe(1);
});

it('no gate lets a plan pass that failed', async () => {
  const input = '{"format_version":"1.2","planned_values":{},"errored":true}';
  expect(await driftwatch(['explain', '-', '--fail-on', 'any'], { input })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('planning failed'),
  });
});

it("an apply's log alone is no plan", async () => {
  expect(await driftwatch(['explain', fixturePath('formats/tofu/small.apply.txt')])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no plan'),
  });
});

it('MSK: the debug log and the dumps name what sets it off, whether they lie beside the plan or are named', async () => {
  const alone = join(folderWith({ 'plan.txt': readFileSync(caseOf('seed-msk-unknowns')) }), 'plan.txt');
  const named = ['debug.log', 'prior.json', 'proposed.json', 'planned.json'].map((file) =>
    caseOf('seed-msk-unknowns', file),
  );
  for (const files of [[caseOf('seed-msk-unknowns')], [alone, ...named]]) {
    const { status, json } = await driftwatch(['explain', ...files, '--json']);
    expect(status).toBe(0);
    expect(json.plans[0].changes[0]).toMatchObject({
      why: expect.stringContaining(
        '`logging_info`, `encryption_info`, `open_monitoring` and `broker_node_group_info` set it off',
      ),
      fix: expect.stringContaining('`logging_info.broker_logs.firehose.enabled`'),
    });
  }
  expect((await driftwatch(['explain', alone])).stdout).not.toContain('open_monitoring');
});

it("ACM: a lock file beside the plan gives the provider's version", async () => {
  const folder = folderWith({
    'plan.txt': readFileSync(caseOf('seed-acm-tags')),
    '.terraform.lock.hcl': 'provider "example.com/hashicorp/aws" {\n  version = "4.2.0"\n}\n',
  });
  expect((await driftwatch(['explain', join(folder, 'plan.txt')])).stdout).toContain(
    'Upgrade the aws provider from 4.2.0 to 5.0.0',
  );
});

it('--after-apply turns a look-alike into noise, which --fail-on real then lets pass', async () => {
  const cwd = folderWith({ 'plan.txt': textPlan('x_y.z', '~ timeout = "1m" -> "60s"') });
  const args = ['explain', join(cwd, 'plan.txt'), '--json', '--fail-on', 'real'];
  expect(await driftwatch(args)).toMatchObject({
    status: 2,
    json: { plans: [{ changes: [{ noise: false, likely: true, basis: 'name' }] }] },
  });
  expect(await driftwatch([...args, '--after-apply'])).toMatchObject({
    status: 0,
    json: { plans: [{ changes: [{ noise: true, basis: 'history', grounds: 'the diff came back after its apply' }] }] },
  });
});

it('an ordinary change says how it is known to come back, but only when asked', async () => {
  const args = ['explain', caseOf('aws-ecs-service-desired-count')];
  const line = /If this comes back after its apply: .*Auto\s+Scaling/s;
  expect((await driftwatch(args)).stdout).not.toMatch(line);
  expect((await driftwatch([...args, '--verbose'])).stdout).toMatch(line);
  expect((await driftwatch([...args, '--json'])).json.plans[0].changes[0].fix).toMatch(line);
});

it('--show-values shows what only looks secret, and nothing that is marked', async () => {
  const input = plan([
    change(
      'x_y.z',
      { password: 'old-one', pin: 'marked-1' },
      { password: 'new-one', pin: 'marked-2' },
      { sensitive: { pin: true } },
    ),
  ]);
  expect((await driftwatch(['explain', '-'], { input })).stdout).not.toMatch(/new-one|marked-/);
  const { stdout } = await driftwatch(['explain', '-', '--show-values'], { input });
  expect([stdout.includes('new-one'), stdout.includes('marked-')]).toEqual([true, false]);
});

it('the drift of a refresh-only plan is shown, is no change, and trips a gate', async () => {
  const drifted = change('aws_sqs_queue.jobs', { delay_seconds: 0 }, { delay_seconds: 90 });
  const input = plan([], { resource_drift: [drifted], driftwatch: { mode: 'refresh-only' } });
  expect(await driftwatch(['explain', '-', '--fail-on', 'any'], { input })).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/aws_sqs_queue\.jobs was changed outside Terraform\n.*delay_seconds = 0 -> 90/),
  });
  expect((await driftwatch(['explain', '-', '--json'], { input })).json.plans).toMatchObject([
    { changes: [], drift: [{ address: 'aws_sqs_queue.jobs', causes: ['external-change'] }] },
  ]);
});

it('a follower with an edit of its own gets a card', async () => {
  const input = plan([
    change('x_net.a', { id: 'net-0a1b2c3d', cidr: 'a' }, { cidr: 'b' }, { forces: ['cidr'], unknown: { id: true } }),
    change(
      'x_host.a',
      { net: 'net-0a1b2c3d', size: 'small' },
      { size: 'large' },
      { forces: ['net'], unknown: { net: true } },
    ),
  ]);
  const { stdout } = await driftwatch(['explain', '-'], { input });
  expect(stdout).toContain('size = "small" -> "large"');
  expect(stdout).not.toContain('only because of');
});

it('the line of code is named where the code is at hand', async () => {
  const cwd = folderWith({
    'app/main.tf': 'resource "aws_sqs_queue" "jobs" {\n  name          = "jobs"\n  delay_seconds = 5\n}\n',
    'app/plan.txt': textPlan('aws_sqs_queue.jobs', '~ delay_seconds = 0 -> 5'),
    'plan.txt': textPlan('aws_sqs_queue.jobs', '~ delay_seconds = 0 -> 5'),
  });
  const sourceOf = async (...args) =>
    (await driftwatch(['explain', ...args, '--json'], { cwd })).json.plans[0].changes[0].source;
  expect((await driftwatch(['explain', 'app/plan.txt'], { cwd })).stdout).toContain('app/main.tf:3');
  expect(await sourceOf('plan.txt', '--dir', 'app')).toEqual({ file: 'app/main.tf', line: 3 });
  expect(await sourceOf('plan.txt')).toBeNull();
  expect(await driftwatch(['explain', 'plan.txt', '--dir', 'nowhere'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('nowhere'),
  });
});

it('explain loads no AWS code', () => {
  const signsRequests = (bundle) => readFileSync(bundle, 'utf8').includes('aws4_request');
  expect(['dist/cli/explain.cjs', 'dist/lambdas/analyze/index.mjs'].map(signsRequests)).toEqual([false, true]);
});
