import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { pack } from '../../lib/adapters/files/packed-upload.js';
import { diagnose } from '../../lib/analysis/diagnose.js';
import { readContents } from '../../lib/plan/read.js';
import { awsError, BUCKET } from '../support/aws.js';
import { driftwatch } from '../support/cli.js';
import { fixturePath, fixturesIn, folderWith, planOf, recorded, sourceOf } from '../support/fixtures.js';
import { startFunctions } from '../support/functions.js';
import { change, plan } from '../support/plans.js';
import { sized } from '../support/seeds.js';

const packed = async (path) => gunzipSync((await pack(path, { directory: '.', onProgress() {} })).gzipped).toString();
const ledger = (name) => fixturePath('histories/kms-id-replacement', name);

let world;
beforeEach(async () => {
  world = await startFunctions();
});
afterEach(() => world.close());

it('a slimmed plan gives the same mode, diagnosis, masking and fingerprints as each whole recorded one', async () => {
  const read = async (content) => {
    const found = await planOf(content);
    return [diagnose(found, String), found.time, found.moves];
  };
  for (const history of fixturesIn('histories')) {
    for (const [name, whole] of recorded(history, sized(/^02\.plan\.json$/, /plan\.json$/))) {
      const slim = await packed(fixturePath('histories', history, name));
      expect(await read(slim), `${history}/${name}`).toEqual(await read(whole));
      expect(slim).not.toMatch(/prior_state|"variables"|"constant_value":(?!null)|provider-block|literal-in-config/);
    }
  }
});

it('a slimmed plan still masks a copy of a secret variable, and carries no other secret', async () => {
  const variables = { used: { value: 'CANARY-used' }, unused: { value: 'CANARY-unused' } };
  const configuration = { root_module: { variables: { used: { sensitive: true }, unused: { sensitive: true } } } };
  const whole = plan([change('x_y.z', { name: 'a', n: 1 }, { name: 'is-CANARY-used', n: 2 })], {
    variables,
    configuration,
  }).replace('"n":2', '"n":9007199254740993');
  const slim = await packed(join(folderWith({ 'plan.json': whole }), 'plan.json'));
  expect(slim).not.toContain('CANARY-unused');
  expect(diagnose(await planOf(slim)).changes[0].attributes.map(({ after }) => after)).toEqual([
    '9007199254740993',
    '(sensitive value)',
  ]);
});

it("what is pushed from a pipeline becomes a finding with the pipeline's run and commit", async () => {
  const env = (run) => ({
    GITHUB_ACTIONS: 'true',
    GITHUB_RUN_ID: run,
    GITHUB_SHA: 'abc1234',
    GITHUB_REF: 'refs/heads/größe',
    GITHUB_SERVER_URL: 'https://github.com',
    GITHUB_REPOSITORY: 'example/infra',
    DRIFTWATCH_BUCKET: BUCKET,
  });
  const first = await driftwatch(['push', ledger('01.plan.txt'), ledger('01.apply.txt'), '--stack', 'prod/ledger'], {
    env: env('71'),
  });
  await driftwatch(['push', ledger('02.plan.txt'), '--stack', 'prod/ledger', '--branch', 'main'], { env: env('72') });
  expect(first.stdout).toMatch(/^s3:\/\/drop-bucket\/plans\/prod\/ledger\/71\.plan\.txt\.gz .*\n.*71\.apply\.txt\.gz/);

  await world.deliver('analyze', world.aws.uploads);
  expect((await world.findings('prod/ledger'))[0]).toMatchObject({
    kind: 'perpetual',
    since: { run: { name: '71', commit: 'abc1234', url: 'https://github.com/example/infra/actions/runs/71' } },
  });
  const { record } = await world.stack('prod/ledger');
  expect((await world.repository.files('prod/ledger', record.window)).map(({ metadata }) => metadata.branch)).toContain(
    'größe',
  );
});

const pushPlan = (stack, env) =>
  driftwatch(
    ['push', fixturePath('cases/seed-healthlake-kms/plan.txt'), '--stack', stack, '--run', '7', '--bucket', BUCKET],
    { env },
  );

it("with no region of its own, it follows S3 to the bucket's", async () => {
  world.aws.trouble = () => {
    world.aws.trouble = undefined;
    const { headers, ...answer } = awsError({ service: 's3' }, 'PermanentRedirect', 301);
    return { ...answer, headers: { ...headers, 'x-amz-bucket-region': 'eu-west-1' } };
  };
  const { status, stderr } = await pushPlan('prod/ledger', { AWS_REGION: undefined, AWS_DEFAULT_REGION: undefined });
  expect([status, stderr, world.aws.uploads.length]).toEqual([0, '', 1]);
});

it('under a key pattern that it does not know of, its stacks stay apart', async () => {
  await world.close();
  world = await startFunctions({ settings: { keyPattern: '{stack}/{run}/{file}' } });
  for (const stack of ['prod/a', 'prod/b']) await pushPlan(stack);
  await world.deliver('analyze', world.aws.uploads);
  for (const stack of ['prod/a', 'prod/b']) expect((await world.stack(stack)).lastRun.name).toBe('7');
});

it('metadata that S3 gives back as a Q word is decoded', async () => {
  const metadata = { branch: '=?UTF-8?Q?gr=C3=B6=C3=9Fe=5Fa?=' };
  await world.deliver('analyze', [world.aws.put('plans/app/1.plan.json', plan(), { metadata })]);
  expect((await world.stack('app')).record.untrackedBranch).toBe('größe_a');
});

it('--to writes what scan reads', async () => {
  const folder = folderWith();
  const applied = ['--applied', 'true', '--time', JSON.parse(readFileSync(ledger('01.plan.json'))).timestamp];
  await driftwatch(['push', ledger('01.plan.json'), '--stack', 'ledger', '--to', folder, ...applied]);
  await driftwatch(['push', ledger('02.plan.json'), '--stack', 'ledger', '--to', folder]);
  expect((await driftwatch(['scan', folder, '--json'])).json).toMatchObject({
    findings: [{ kind: 'perpetual' }, { kind: 'perpetual' }],
    rejected: [],
  });
});

it('blames the folder that it cannot write, and not the plan', async () => {
  const cwd = folderWith({ drop: 'a file', 'plan.json': readFileSync(ledger('01.plan.json')) });
  const { status, stderr } = await driftwatch(['push', 'plan.json', '--stack', 'app', '--to', 'drop'], {
    cwd,
  });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^drop: .* could not be written there\. A file lies where a folder is needed/);
});

it.each([
  [[fixturePath('formats/tofu/state.json')], /state\.json: It is a state/],
  [
    [fixturePath('formats/tofu/plan.tfplan'), '--tool', 'no-such-tool'],
    /plan\.tfplan: .*no-such-tool is not installed/,
  ],
  [[ledger('01.plan.json'), '--url', 'ftp://x'], /Nothing was sent: "url" is not/],
])('%j is not sent', async (args, message) => {
  expect(await driftwatch(['push', ...args, '--stack', 'app', '--bucket', BUCKET])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect(world.aws.uploads).toEqual([]);
});

it('a large file shows progress, and arrives small', async () => {
  const file = join(
    folderWith({ 'plan.json': plan([], { prior_state: { filler: Array(30_000).fill('x'.repeat(1000)) } }) }),
    'plan.json',
  );
  expect(await driftwatch(['push', file, '--stack', 'app', '--bucket', BUCKET])).toMatchObject({
    stderr: expect.stringContaining('read 25 of 29 MiB'),
    stdout: expect.stringContaining('(1 KB)'),
  });
});

const NOTE_PLAN = plan([change('x_y.z', { note: 'a' }, { note: 'b' })]);
const NOTE_CODE = 'locals {\n  note = "b" # PRIVATE\n}\n\nresource "x_y" "z" {\n  note = local.note\n}\n';

it('the lines of the code go along, named from the top of the repository, and none of its text', async () => {
  const cwd = folderWith({ 'live/app/main.tf': NOTE_CODE, 'live/app/plan.json': NOTE_PLAN });
  execFileSync('git', ['init', '--quiet'], { cwd });
  await driftwatch(['push', 'app/plan.json', '--stack', 'app', '--run', '7', '--to', '../drop'], {
    cwd: join(cwd, 'live'),
  });
  expect(readdirSync(join(cwd, 'drop/app'))).toEqual(['7.plan.json.gz']);
  const sent = readFileSync(join(cwd, 'drop/app/7.plan.json.gz'));
  expect((await readContents(sourceOf(sent))).pushed.places).toMatchObject([
    { address: 'x_y.z', file: 'live/app/main.tf', line: 5 },
    { address: 'x_y.z', attribute: 'note', file: 'live/app/main.tf', line: 2 },
  ]);
  expect(gunzipSync(sent).toString()).not.toContain('PRIVATE');
});

it.each([
  ['code that does not parse', 'resource "x_y" {{{', []],
  ["another stack's code", 'resource "x_y" "other" {}', []],
  ['a --chdir that does not exist', NOTE_CODE, ['--chdir', 'nowhere']],
])('with %s, the plan goes alone', async (_, code, flags) => {
  const cwd = folderWith({ 'main.tf': code, 'plan.json': NOTE_PLAN });
  const { status } = await driftwatch(['push', 'plan.json', '--stack', 'app', '--bucket', BUCKET, ...flags], { cwd });
  expect([status, world.aws.uploads.length]).toEqual([0, 1]);
});

it('a plan, its versions and its lines are one object, and all three reach the finding', async () => {
  const versions = { terraform_version: '1.15.5', provider_selections: { 'registry.terraform.io/example/x': '1.2.0' } };
  const cwd = folderWith({ 'main.tf': NOTE_CODE, 'plan.json': NOTE_PLAN, 'version.json': JSON.stringify(versions) });
  for (const run of ['1', '2']) {
    const flags = ['--stack', 'app', '--run', run, '--applied', 'true', '--bucket', BUCKET];
    await driftwatch(['push', 'plan.json', 'version.json', ...flags], { cwd });
  }
  expect(world.aws.uploads).toHaveLength(2);
  await world.deliver('analyze', world.aws.uploads);
  const { findings, record } = await world.stack('app');
  expect([findings[0].source, record.present.environment.versions.x]).toEqual([{ file: 'main.tf', line: 2 }, '1.2.0']);
});
