// Each recipe as it stands, in a git repository, with real Terraform and the package that `npm pack` makes.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { runAtlantisStage, runGitLabJob, runWorkflow, shell } from '../support/ci-systems.js';
import { startCodeHost } from '../support/code-hosts.js';
import { folderWith, writeFiles } from '../support/fixtures.js';
import { startFunctions } from '../support/functions.js';
import { run, succeed, tool, workspace } from './tools.js';

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd, stdio: 'pipe' });

/** `stamp` changes in every plan. The provider is there to make `init` write a lock file. */
const code = (state, size) => `terraform {
  backend "local" { path = "${state}" }
  required_providers {
    null = { source = "hashicorp/null" }
  }
}
resource "terraform_data" "stamp" { input = timestamp() }
resource "terraform_data" "pool" { input = ${size} }
`;

let tarball;
let installed;

beforeAll(async () => {
  installed = mkdtempSync(join(tmpdir(), 'driftwatch-global-'));
  await succeed('npm', ['pack', '--ignore-scripts', '--pack-destination', installed]);
  tarball = join(installed, readdirSync(installed)[0]);
  return () => rmSync(installed, { recursive: true });
});

/**
 * A clone of a repository whose `main` is applied. On `change`, one value differs and the lock file is committed.
 * Its `origin` has both branches. The recipes' `npm install --global` goes to a folder of these tests.
 */
async function repository(folder, branch, endpoint = 'http://127.0.0.1:1') {
  const [origin, cwd, state] = [folderWith(), folderWith(), join(folderWith(), 'state')];
  const env = {
    ...workspace('terraform', endpoint).env,
    npm_config_prefix: installed,
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
  };
  env.PATH = `${join(installed, 'bin')}:${env.PATH}`;
  const commit = () => [git(origin, 'add', '.'), git(origin, 'commit', '--message', 'Change')];
  git(origin, 'init', '--initial-branch=main');
  writeFiles(origin, { [`${folder}/main.tf`]: code(state, 1), '.gitignore': '.terraform/\n' });
  cpSync(tarball, join(origin, 'tools/driftwatch.tgz'));
  commit();
  git(origin, 'switch', '--create', 'change');
  for (const args of [['init'], ['apply', '-auto-approve']])
    await succeed(tool('terraform'), args, { cwd: join(origin, folder), env });
  writeFiles(origin, { [`${folder}/main.tf`]: code(state, 2) });
  commit();
  git(cwd, 'clone', '--branch', branch, origin, '.');
  return { cwd, env, with: (more) => ({ cwd, env: { ...env, ...more } }) };
}

/** For the recipes that expect it in the server's image. */
async function installOnce(env) {
  if (!existsSync(join(installed, 'bin/driftwatch')))
    await succeed('npm', ['install', '--global', '--ignore-scripts', tarball], { env });
}

/** The real analyze function, which takes each upload as it comes. */
async function deployment() {
  const world = await startFunctions();
  onTestFinished(world.close);
  world.aws.trouble = async (answer) => {
    const response = await answer();
    const uploads = world.aws.uploads.splice(0);
    if (uploads.length > 0) await world.deliver('analyze', uploads);
    return response;
  };
  return { ...world, dropped: () => world.aws.objects('plans/').map(({ key }) => key) };
}

const BUCKET = { DRIFTWATCH_BUCKET: 'drop-bucket' };
/** With no word of hidden values, since the code behind `stamp` is compared. */
const SUMMARY = /^(?![\s\S]*hides these)[\s\S]*1 change is yours; 1 was there before/;
const passing = ({ log }) => ({ passed: true, log });
const planAndApply = (run) => expect.arrayContaining([`plans/${run}.plan.json.gz`, `plans/${run}.apply.txt.gz`]);

it("GitHub's pipeline installs driftwatch, and reports its plan and its apply", async () => {
  const world = await deployment();
  const context = { github: { event_name: 'push' }, vars: { AWS_ROLE_ARN: 'ci', ...BUCKET } };
  const machine = await repository('prod/network', 'main', world.aws.url);
  const job = await runWorkflow('examples/pipelines/github-actions.yml', context, machine);
  expect([job, world.dropped()]).toEqual([passing(job), planAndApply('prod/network/71')]);
});

it("GitLab's pipeline reports its plan and its apply", async () => {
  const world = await deployment();
  const machine = (await repository('prod/network', 'main', world.aws.url)).with(BUCKET);
  for (const name of ['plan', 'apply']) {
    const { outcome, log } = await runGitLabJob('examples/pipelines/gitlab-ci.yml', name, machine);
    expect(outcome, log).toBe('passed');
  }
  expect(world.dropped()).toEqual(planAndApply('prod/network/71'));
});

it("GitLab's review plans both branches, though `init` writes a lock file that the merge request adds", async () => {
  const host = await startCodeHost('gitlab');
  const machine = await repository('prod/network', 'change');
  // A runner fetches only the commit of its pipeline.
  git(machine.cwd, 'update-ref', '-d', 'refs/remotes/origin/main');
  const variables = {
    ...host.env,
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
    CI_COMMIT_SHA: String(git(machine.cwd, 'rev-parse', 'HEAD')).trim(),
  };
  const { outcome, log } = await runGitLabJob('examples/review/gitlab.yml', 'review', machine.with(variables));
  expect(outcome, log).toBe('passed');
  expect(host.comments).toMatchObject([{ body: expect.stringMatching(SUMMARY) }]);
});

const pullRequestFrom = (full_name, token) => ({
  event_name: 'pull_request',
  repository: 'acme/infra',
  base_ref: 'main',
  token,
  event: { pull_request: { head: { repo: { full_name } } } },
});

it("GitHub's review drops main's plan, and reviews a pull request against it", async () => {
  const [world, host] = [await deployment(), await startCodeHost('github')];
  const machine = await repository('network', 'main', world.aws.url);
  const vars = { MAIN_ROLE: 'main', PULL_REQUEST_ROLE: 'review', ...BUCKET };
  const main = await runWorkflow('examples/review/github.yml', { github: { event_name: 'push' }, vars }, machine);
  expect([main, world.dropped()[0]]).toEqual([passing(main), 'plans/prod/network/71.plan.json.gz']);

  git(machine.cwd, 'switch', '--force', 'change');
  // As after a shallow checkout.
  git(machine.cwd, 'update-ref', '-d', 'refs/remotes/origin/main');
  const github = pullRequestFrom('acme/infra', host.env.GITHUB_TOKEN);
  const job = await runWorkflow('examples/review/github.yml', { github, vars }, machine.with(host.env));
  expect([job, host.comments]).toMatchObject([passing(job), [{ body: expect.stringMatching(SUMMARY) }]]);
});

it("on a fork, with no variables and no role, GitHub's review reaches the job's summary", async () => {
  const host = Object.assign(await startCodeHost('github'), { readOnly: true });
  const GITHUB_STEP_SUMMARY = join(folderWith(), 'summary.md');
  const machine = (await repository('network', 'change')).with({
    ...host.env,
    GITHUB_BASE_REF: 'main',
    GITHUB_STEP_SUMMARY,
  });
  const github = pullRequestFrom('someone/infra', host.env.GITHUB_TOKEN);
  const job = await runWorkflow('examples/review/github.yml', { github }, machine);
  expect(job).toEqual(passing(job));
  expect(readFileSync(GITHUB_STEP_SUMMARY, 'utf8')).toMatch(SUMMARY);
});

it("Atlantis reports a plan and its apply, and reviews the next plan against that stack's history", async () => {
  const world = await deployment();
  const { cwd, env } = (await repository('.', 'change', world.aws.url)).with(BUCKET);
  await installOnce(env);
  for (const stage of ['plan', 'apply']) {
    const job = await runAtlantisStage('examples/pipelines/atlantis-repos.yml', stage, { cwd, env });
    expect(job).toEqual(passing(job));
  }
  expect(world.dropped()).toEqual(planAndApply('acme/infra/default/pr4-abcdef1'));
  const { log } = await runAtlantisStage('examples/review/atlantis.yml', 'plan', { cwd, env });
  expect(log).toMatch(/terraform_data.stamp is updated[\s\S]*has just applied the same/);
});

it("Terragrunt's script reports each unit as a stack", async () => {
  const world = await deployment();
  const { cwd, env } = (await repository('network', 'main', world.aws.url)).with(BUCKET);
  await installOnce(env);
  writeFiles(cwd, {
    'network/terragrunt.hcl': '',
    'app/terragrunt.hcl': '',
    'app/main.tf': 'resource "terraform_data" "a" {}',
  });
  const { status, log } = await shell(['bash', resolve('examples/pipelines/terragrunt.sh')], { cwd, env });
  expect(status, log).toBe(0);
  for (const stack of ['prod/network', 'prod/app']) expect(await world.stack(stack), stack).toBeDefined();
});

it('actionlint accepts the action and its workflow, and knows its inputs', async () => {
  const workflow = readFileSync('examples/review/github.yml', 'utf8').replace('your-org/driftwatch@main', './');
  const lint = (text) => {
    const cwd = folderWith({ 'action.yml': readFileSync('action.yml'), '.github/workflows/review.yml': text });
    git(cwd, 'init');
    return run(tool('actionlint'), [], { cwd });
  };
  expect(await lint(workflow)).toMatchObject({ status: 0, stdout: '' });
  expect((await lint(workflow.replace('fail-on:', 'fail-at:'))).stdout).toContain('input "fail-at" is not defined');
});
