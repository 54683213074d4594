// The shell steps of the recipes that run `check`. Terraform is a stand-in here: check.test.js has the real one.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { cleanStack, planWith, repositoryWith } from '../check/support.js';
import { runGitLabJob, runWorkflow } from '../support/ci-systems.js';
import { CLI } from '../support/cli.js';
import { folderWith } from '../support/fixtures.js';
import { slackText, startSlack } from '../support/slack.js';
import { succeed, tool } from './tools.js';

const [WATCH, PULL_REQUEST] = ['examples/check/github.yml', 'examples/fix/open-pull-request.yml'];
const SCHEDULE = { github: { event_name: 'schedule' }, vars: { AWS_ROLE_ARN: 'ci' } };
const [WRITTEN, RETURNED] = ['Mon:00:00-Mon:03:00', 'mon:00:00-mon:03:00'];

/** One stack has a diff with a safe patch, and one cannot be planned. */
function machine(more) {
  const { cwd, env, calls } = repositoryWith({
    'db/main.tf': `resource "aws_db_instance" "main" {\n  maintenance_window = "${WRITTEN}"\n}\n`,
    'db/plan.json': planWith([
      'aws_db_instance.main',
      'update',
      { maintenance_window: RETURNED },
      { maintenance_window: WRITTEN },
    ]),
    ...cleanStack('broken'),
    'broken/on-plan': 'exit 1',
  });
  const programs = {
    npm: 'true',
    gh: 'echo "gh $*" >> "$CALLS"; echo 0',
    driftwatch: `exec "${process.execPath}" "${CLI}" "$@"`,
  };
  const bin = folderWith(Object.entries(programs).map(([name, script]) => [name, `#!/bin/sh\n${script}\n`]));
  for (const name of Object.keys(programs)) chmodSync(join(bin, name), 0o755);
  return { cwd, calls, env: { ...env, PATH: `${bin}:${env.PATH}:${process.env.PATH}`, ...more } };
}

it('the workflows are valid', async () => {
  await succeed(tool('actionlint'), [WATCH, PULL_REQUEST]);
});

it("GitHub's scheduled job keeps a history, writes a summary and tells Slack, though a stack fails", async () => {
  const slack = await startSlack();
  onTestFinished(slack.close);
  const summary = join(folderWith(), 'summary');
  const runner = machine({ GITHUB_STEP_SUMMARY: summary });
  const context = { ...SCHEDULE, secrets: { SLACK_WEBHOOK_URL: slack.webhookUrl } };
  for (const run of ['1', '2', '3'])
    await runWorkflow(WATCH, context, { ...runner, env: { ...runner.env, GITHUB_RUN_ID: run } });
  expect(readFileSync(summary, 'utf8')).toContain('db/main.tf:2');
  expect(slack.messages.map(slackText).join()).toContain('aws_db_instance.main');
});

it("GitLab's scheduled job keeps a history in what it caches", async () => {
  const runner = machine();
  const { log } = await runGitLabJob('examples/check/gitlab.yml', 'check', runner);
  expect([log, existsSync(join(runner.cwd, '.driftwatch'))]).toEqual([expect.stringContaining('Kept 2 runs'), true]);
});

it('the weekly job proposes the safe patch, and nothing else', async () => {
  const [runner, origin] = [machine(), folderWith()];
  const git = (cwd, ...args) =>
    String(
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
        cwd,
        stdio: 'pipe',
      }),
    );
  rmSync(join(runner.cwd, '.git'), { recursive: true });
  git(origin, 'init', '--bare');
  for (const args of [['init'], ['add', '.'], ['commit', '--message', 'Add'], ['remote', 'add', 'origin', origin]])
    git(runner.cwd, ...args);
  const { log } = await runWorkflow(PULL_REQUEST, SCHEDULE, runner);
  expect(runner.calls(), log).toContainEqual(expect.stringContaining('gh pr create'));
  expect(git(origin, 'show', '--format=', '--name-only', 'driftwatch/fixes')).toBe('db/main.tf\n');
});
