import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { runAction, runAtlantisStage, runGitLabJob, runWorkflow, shell } from '../support/ci-systems.js';
import { CLI } from '../support/cli.js';
import { startCodeHost } from '../support/code-hosts.js';
import { fixturePath, folderWith } from '../support/fixtures.js';
import { serve } from '../support/http.js';

// What each recipe does when a step fails, with a recorded Terraform. recipes.test.js runs them with the real one.
const recipe = (name) => join('examples/pipelines', name);
const recording = (name) => resolve(fixturePath('formats', name));

/** Replays recorded output, and fails at the command that FAILING names. */
const TERRAFORM = `#!/bin/sh
echo "$(basename "$0") $1" >> "$CALLS"
case "$1,$FAILING" in
  plan,plan) printf '\\nPlanning failed. Terraform encountered an error while generating this plan.\\n\\nError: Denied\\n'; exit 1 ;;
  plan,*) cp "${recording('terraform/plan.tfplan')}" tfplan; cat "${recording('terraform/plan.txt')}" ;;
  show,*) cat "${recording('terraform/plan.json')}" ;;
  apply,apply) cat "${recording('terraform/small.apply-failed.txt')}"; exit 1 ;;
  apply,*) cat "${recording('terraform/small.apply.txt')}" ;;
esac`;
const PROGRAMS = {
  terraform: TERRAFORM,
  'tofu1.11.5': TERRAFORM,
  terragrunt: `#!/bin/sh\ncat "${recording('terragrunt/run-all-plan.txt')}"\n[ "$FAILING" != plan ]`,
  // The end-to-end tests install the real package.
  npm: `#!/bin/sh\n[ "$FAILING" != install ] && ln -sf "$PACKAGE/driftwatch" "$(dirname "$0")"`,
};
const WEB_IDENTITY = `<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
<AccessKeyId>fromOidc</AccessKeyId><SecretAccessKey>test</SecretAccessKey><SessionToken>test</SessionToken>
</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`;

function programs(files) {
  const folder = folderWith(files);
  for (const name of Object.keys(files)) chmodSync(join(folder, name), 0o755);
  return folder;
}

let checkout;
let machine;
let uploads;
let failing;

beforeEach(async () => {
  [checkout, uploads, failing] = [folderWith({ 'prod/network/main.tf': '' }), [], undefined];
  const aws = await serve(({ method, url, headers }) => {
    if (method === 'POST') return { body: WEB_IDENTITY };
    if (failing === 'push') return { status: 403, body: '<Error><Code>AccessDenied</Code></Error>' };
    const key = new URL(url, 'http://s3').pathname.replace('/drop/plans/', '');
    uploads.push({
      key,
      branch: headers['x-amz-meta-branch'],
      signer: /Credential=(\w+)/.exec(headers.authorization)[1],
    });
    return {};
  });
  machine = {
    PATH: `${programs(PROGRAMS)}:${process.env.PATH}`,
    PACKAGE: programs({ driftwatch: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"` }),
    CALLS: join(checkout, 'calls'),
    HOME: checkout,
    TMPDIR: checkout,
    AWS_ENDPOINT_URL: aws.url,
    AWS_EC2_METADATA_DISABLED: 'true',
    DRIFTWATCH_BUCKET: 'drop',
  };
  return aws.close;
});

const KEYS = { AWS_ACCESS_KEY_ID: 'test', AWS_SECRET_ACCESS_KEY: 'test' };
const textIn = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '');
const calls = () => textIn(machine.CALLS).split('\n');
const reported = () => uploads.map(({ key }) => key).filter((key) => !key.includes('.version.'));

const runner = (env, cwd = checkout) => ({ cwd, env: { ...machine, FAILING: failing, ...env } });

describe('GitHub Actions', () => {
  async function runJob(event_name) {
    const context = { github: { event_name }, vars: { AWS_ROLE_ARN: 'ci', DRIFTWATCH_BUCKET: 'drop' } };
    return (await runWorkflow(recipe('github-actions.yml'), context, runner(KEYS))).passed;
  }

  const [PLAN, APPLY] = ['prod/network/71.plan.json.gz', 'prod/network/71.apply.txt.gz'];
  it.each([
    { event: 'push', fails: 'nothing', passes: true, applies: true, keys: [PLAN, APPLY] },
    { event: 'schedule', fails: 'nothing', passes: true, applies: false, keys: [PLAN] },
    { event: 'push', fails: 'push', passes: true, applies: true, keys: [] },
    { event: 'push', fails: 'install', passes: true, applies: true, keys: [] },
    { event: 'push', fails: 'plan', passes: false, applies: false, keys: ['prod/network/71.plan.txt.gz'] },
    { event: 'push', fails: 'apply', passes: false, applies: true, keys: [PLAN, APPLY] },
  ])('on $event, where $fails fails', async ({ event, fails, passes, applies, keys }) => {
    failing = fails;
    expect([await runJob(event), calls().includes('terraform apply'), reported()]).toEqual([passes, applies, keys]);
  });
});

describe('GitLab', () => {
  // The job has no credentials but those that it gets for its token.
  const role = { AWS_ROLE_ARN: 'arn:aws:iam::123456789012:role/ci' };
  const runJob = async (name) => (await runGitLabJob(recipe('gitlab-ci.yml'), name, runner(role))).outcome;

  const BOTH = ['prod/network/71.plan.json.gz', 'prod/network/71.apply.txt.gz'];
  it.each([
    { fails: 'nothing', jobs: ['passed', 'passed'], keys: BOTH },
    { fails: 'install', jobs: ['warning', 'warning'], keys: [] },
    { fails: 'push', jobs: ['warning', 'warning'], keys: [] },
    { fails: 'apply', jobs: ['passed', 'failed'], keys: BOTH },
    { fails: 'plan', jobs: ['failed'], keys: ['prod/network/71.plan.txt.gz'] },
  ])('where $fails fails', async ({ fails, jobs, keys }) => {
    failing = fails;
    const outcomes = [await runJob('plan')];
    if (outcomes[0] !== 'failed') outcomes.push(await runJob('apply'));
    expect([outcomes, reported()]).toEqual([jobs, keys]);
    expect(uploads.filter(({ signer }) => signer !== 'fromOidc')).toEqual([]);
  });
});

describe('Atlantis', () => {
  /** Returns whether the stage passed. */
  async function runStage(stage, project) {
    const env = {
      ...KEYS,
      PATH: `${machine.PACKAGE}:${machine.PATH}`,
      ATLANTIS_TERRAFORM_DISTRIBUTION: 'tofu',
      ATLANTIS_TERRAFORM_VERSION: '1.11.5',
      ...project,
    };
    const inProject = runner(env, join(checkout, 'prod/network'));
    return (await runAtlantisStage(recipe('atlantis-repos.yml'), stage, inProject)).passed;
  }

  it("projects that share a folder stay apart, and OpenTofu's plan is read and applied by OpenTofu", async () => {
    for (const PROJECT_NAME of ['staging', 'prod']) expect(await runStage('plan', { PROJECT_NAME })).toBe(true);
    expect(await runStage('apply', { PROJECT_NAME: 'prod' })).toBe(true);
    expect(reported()).toEqual([
      'acme/infra/default/staging/pr4-abcdef1.plan.json.gz',
      'acme/infra/default/prod/pr4-abcdef1.plan.json.gz',
      'acme/infra/default/prod/pr4-abcdef1.apply.txt.gz',
    ]);
    expect(uploads[0].branch).toBe('pull/4');
    expect(calls().filter((call) => /show|apply/.test(call))).toEqual([
      'tofu1.11.5 show',
      'tofu1.11.5 show',
      'tofu1.11.5 apply',
    ]);
  });

  it.each([
    { fails: 'push', stages: [true, true], files: 0 },
    { fails: 'apply', stages: [true, false], files: 2 },
  ])("with the server's own Terraform, where $fails fails", async ({ fails, stages, files }) => {
    failing = fails;
    const project = { ATLANTIS_TERRAFORM_DISTRIBUTION: undefined, ATLANTIS_TERRAFORM_VERSION: '0.0.1' };
    expect([await runStage('plan', project), await runStage('apply', project)]).toEqual(stages);
    expect(reported()).toHaveLength(files);
  });
});

it.each([
  { fails: 'plan', status: 1, files: 1 },
  { fails: 'push', status: 0, files: 0 },
])("Terragrunt's script ends as its plan does, where $fails fails", async ({ fails, status, files }) => {
  failing = fails;
  const env = { ...KEYS, PATH: `${machine.PACKAGE}:${machine.PATH}` };
  expect(await shell(['bash', resolve('examples/pipelines/terragrunt.sh')], runner(env))).toMatchObject({ status });
  expect(reported()).toEqual(Array(files).fill(expect.stringMatching(/^prod\/\w+\.plan\.txt\.gz$/)));
});

describe('the action', () => {
  const PULL_REQUEST = { event: { pull_request: { number: 17 } } };
  const BUILT = { GITHUB_ACTION_PATH: resolve('.') };
  const [plan, baseline] = ['proposed.json', '04.plan.json'].map((name) => resolve(fixturePath('pull-request', name)));

  it('posts its review, and fails the job for a gate alone', async () => {
    const host = await startCodeHost('github');
    const inputs = { plan, baseline, stack: '$(app)', token: host.env.GITHUB_TOKEN };
    const passes = async (more) =>
      (await runAction({ ...inputs, ...more }, PULL_REQUEST, runner({ ...host.env, ...BUILT }))).passed;
    expect([await passes(), await passes({ 'fail-on': 'any' })]).toEqual([true, false]);
    expect(host.comments.map(({ body }) => body.split('\n')[1])).toEqual([
      '### `$(app)`: 2 changes are yours; 5 were there before',
    ]);
  });

  it.each([
    ['its package', {}, {}, 'commit the file as tools/driftwatch.tgz'],
    ['its folder', { 'working-directory': 'none' }, BUILT, 'The plan was not'],
    ['its plan', { plan: 'none' }, BUILT, 'The plan was not'],
  ])('without %s, it warns on a release, and fails a gate', async (_, more, env, warning) => {
    const inputs = { plan, baseline, stack: 'app', bucket: 'drop', 'fail-on': 'critical', ...more };
    const jobs = await Promise.all([
      runAction(inputs, { event: {} }, runner(env)),
      runAction({ ...inputs, 'fail-on': '' }, PULL_REQUEST, runner(env)),
      runAction(inputs, PULL_REQUEST, runner(env)),
    ]);
    const warned = { passed: true, log: expect.stringContaining(warning) };
    expect(jobs).toMatchObject([warned, warned, { passed: false }]);
  });
});
