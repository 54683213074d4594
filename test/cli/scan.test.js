import { appendFileSync, cpSync, mkdirSync, readFileSync, renameSync, symlinkSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { fixture, fixturePath, folderWith, recorded, writeFiles } from '../support/fixtures.js';
import { applied } from '../support/plans.js';
import { slackText, startSlack } from '../support/slack.js';

const PLAN = fixture('cases/seed-healthlake-kms/plan.txt');
const CLEAN = fixture('formats/terraform/no-changes.txt');
const runs = (...names) => Object.fromEntries(names.map((name) => [`app/${name}.plan.txt`, PLAN]));
const statuses = async (...args) =>
  (await driftwatch(['scan', ...args, '--json'])).json.findings.map(({ status }) => status);

it('the examples show their alerts', async () => {
  const { status, stdout, stderr } = await driftwatch(['scan', 'examples/runs']);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toContain('NEW, CRITICAL  aws_db_snapshot_copy.ledger is replaced by every apply');
});

it("the README's first screen is what the example prints", () => {
  const shown = /```text\n([\s\S]*?)```/.exec(readFileSync('README.md', 'utf8'))[1];
  // An end-to-end test holds this file to real Terraform.
  expect(shown.trim()).toBe(readFileSync('test/golden/outputs/check/repository.txt', 'utf8').trim());
});

it('separate processes with one --state open a finding at the third plan, and resolve it at a clean one', async () => {
  const [folder, state] = [folderWith(), folderWith()];
  const after = (files) => {
    writeFiles(folder, files);
    return statuses(folder, '--state', state);
  };
  expect(await after(runs(8))).toEqual([]);
  expect(await after(runs(9))).toEqual([]);
  expect(await after(runs(10))).toEqual(['open']);
  expect(await after({ 'app/11.plan.txt': CLEAN })).toEqual(['resolved']);
});

it('a file that is written again is a new run, and one that may only be touched is named', async () => {
  const files = [
    'nightly/plan.txt',
    'web/web2.plan.txt',
    'west/eu-west-1.plan.txt',
    'app/1.plan.txt',
    'ci/run1.plan.txt',
    'ci/run2.plan.txt',
  ];
  const [folder, state] = [folderWith(files.map((file) => [file, PLAN])), folderWith()];
  let last;
  for (const night of [1, 2, 3]) {
    for (const file of files) utimesSync(join(folder, file), 1e9 + night * 86_400, 1e9 + night * 86_400);
    last = await driftwatch(['scan', folder, '--state', state, '--json']);
  }
  expect(last.json.findings.map(({ stack }) => stack)).toEqual(['nightly', 'web', 'west']);
  expect(last.stderr).toContain('app/1.plan.txt and 2 more have a new time and the same content');
});

it("in a folder, the time in a run's meta.json can say that its apply came after the next plan", async () => {
  const files = recorded('kms-id-replacement').slice(0, 3);
  expect(await statuses(folderWith(files))).toEqual(['open', 'open']);
  expect(await statuses(folderWith([...files, ['01.meta.json', '{"time":"2026-12-25T10:00:00Z"}']]))).toEqual([]);
});

it('a file that grows between scans stays one run', async () => {
  const [folder, state] = [folderWith(runs(1)), folderWith()];
  for (const line of ['a.b: Modifying...\n', 'a.b: Still modifying...\n', applied('a.b')]) {
    await statuses(folder, '--state', state);
    appendFileSync(join(folder, 'app/1.plan.txt'), line);
  }
  expect((await driftwatch(['scan', folder, '--state', state])).stdout).toContain('1 tracked run: 0 open findings');
});

it('a file that is not a plan is named with the reason, and the others are still read', async () => {
  const folder = folderWith({
    '1.txt': PLAN,
    '2.txt': PLAN,
    '3.txt': PLAN,
    'a/notes.md': '# Notes',
    '.git/config': 'x',
  });
  const { status, json, stderr } = await driftwatch(['scan', folder, '--json']);
  expect(json).toMatchObject({
    findings: [{ stack: basename(folder), kind: 'repeating' }],
    rejected: [{ file: 'a/notes.md', error: expect.stringContaining('not a plan') }],
  });
  expect([status, stderr]).toEqual([0, expect.stringContaining('a/notes.md: It is not a plan')]);
});

it('links that lead nowhere or to a folder are listed, and the rest is read', async () => {
  const folder = folderWith(runs(1, 2, 3));
  symlinkSync('app', join(folder, 'latest'));
  symlinkSync('gone', join(folder, 'app/4.plan.txt'));
  symlinkSync('loop', join(folder, 'loop'));
  expect((await driftwatch(['scan', folder, '--json'])).json).toMatchObject({
    findings: [{ stack: 'app' }],
    rejected: [
      { file: 'app/4.plan.txt', error: expect.stringContaining('a link to nothing') },
      { file: 'latest', error: expect.stringContaining('a link to a folder') },
      { file: 'loop', error: expect.stringContaining('cannot be opened (ELOOP)') },
    ],
  });
});

it('a stack that plans only on an untracked branch is pointed out, until one of its plans counts', async () => {
  const [folder, state] = [folderWith({ ...runs(1), 'app/1.meta.json': '{"branch":"develop"}' }), folderWith()];
  const advice = 'If develop is its main branch';
  expect((await driftwatch(['scan', folder, '--state', state])).stderr).toContain(advice);
  expect((await driftwatch(['doctor', '--state', state])).stdout).toContain('app: no tracked run');
  writeFiles(folder, runs(2));
  expect((await driftwatch(['scan', folder, '--state', state])).stderr).toBe('');
});

it('an alert that Slack did not take goes out at the next scan, once', async () => {
  const slack = await startSlack();
  onTestFinished(slack.close);
  const args = ['scan', folderWith(runs(1, 2, 3)), '--state', folderWith()];
  const scan = () => driftwatch(args, { env: { DRIFTWATCH_SLACK_WEBHOOK_URL: slack.webhookUrl } });
  slack.trouble = () => ({ status: 503 });
  expect(await scan()).toMatchObject({
    stdout: expect.stringContaining('keeps coming back'),
    stderr: expect.stringContaining('Not sent to slack: Slack answered 503'),
  });
  slack.trouble = undefined;
  for (const _ of [1, 2]) expect((await scan()).stdout).not.toContain('keeps coming back');
  expect(slack.messages.map(slackText)).toEqual([expect.stringContaining('is still to be replaced after 3 plans')]);
});

it('a state folder of format 1 opens whole, and goes on', async () => {
  const state = folderWith();
  cpSync(fixturePath('state-format-1'), state, { recursive: true });
  const later = folderWith(
    recorded('kms-id-replacement')
      .slice(-1)
      .map(([name, body]) => [`ledger/${name}`, body]),
  );
  const { findings } = (await driftwatch(['scan', later, '--state', state, '--json'])).json;
  expect(findings[0]).toMatchObject({
    address: 'aws_db_snapshot_copy.ledger',
    status: 'open',
    evidence: 'Applied in runs 01 and 02, and came back both times.',
    snooze: { reason: 'kept' },
  });
  expect((await driftwatch(['scan', later, '--state', state])).stdout).toBe(
    '1 stack, 4 tracked runs: 1 open finding (1 more change follows from it)\n\n',
  );

  // The same plan goes on arriving, until the whole window is of this release.
  const [, body] = recorded('kms-id-replacement').at(-1);
  const nightly = (day) => JSON.stringify({ ...JSON.parse(body), timestamp: undefined, day });
  writeFiles(
    later,
    Array.from({ length: 22 }, (_, day) => [`ledger/${day + 5}.plan.json`, nightly(day)]),
  );
  expect((await driftwatch(['scan', later, '--state', state])).stdout).toMatch(/^1 stack, 26 tracked runs: 1 open/);
  const after = (await driftwatch(['scan', later, '--state', state, '--json'])).json.findings;
  const essence = ({ id, status, regressions, snooze }) => ({ id, status, regressions, snooze });
  expect(after.map(essence)).toEqual(findings.map(essence));
});

it.each([
  ['{"ignore":[{"adress":"a.b","reason":"x"}]}', /ignore\[0\]: Unrecognized key: "adress"/],
  [
    '{"ignore":[{"stack":"a","until":"soon"}]}',
    /ignore\[0\]\.reason: give a reason[\s\S]*until: expected a day.*"soon"/,
  ],
  ['{"ignore":[{"cause":"ident*x","reason":"x"}]}', /ignore\[0\]\.cause: expected one of .*identifier-form/],
  ['{"digest":{"timeZone":"Berlin"}}', /digest\.timeZone: expected an IANA time zone/],
  ['{"repeatAfter":3,}', /is not valid JSON/],
])('the settings %s are refused clearly', async (settings, message) => {
  const { status, stderr } = await driftwatch(['scan', '.'], {
    cwd: folderWith({ 'driftwatch.config.json': settings }),
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).toMatch(/^driftwatch\.config\.json/);
});

describe('on a state', () => {
  async function scanned() {
    const state = folderWith();
    const [{ id }] = (
      await driftwatch(['scan', folderWith({ ...runs(1, 2, 3), 'bad/1.plan.json': '' }), '--state', state, '--json'])
    ).json.findings;
    return { id, state, run: (...args) => driftwatch([...args, '--state', state]) };
  }

  it('findings, show and snooze work together', async () => {
    const { id, run } = await scanned();
    expect((await run('findings')).stdout).toContain(`${id} critical: awscc_healthlake_fhir_datastore.records`);
    expect((await run('findings', '--stack', 'b*', '--json')).json.findings).toEqual([]);
    expect((await run('show', id)).stdout).toMatch(/Use the ARN[\s\S]*opened in run 3[\s\S]*○ ○ ○/);
    expect((await run('snooze', id, '--for', '14d', '--reason', 'next sprint')).stdout).toContain('is snoozed until');
    expect((await run('show', id, '--json')).json.snooze.reason).toBe('next sprint');
    expect((await run('snooze', id, '--for', '1d', '--reason', ' ')).stderr).toContain('Give a --reason');
    await run('snooze', id, '--for', '0d');
    expect((await run('show', id, '--json')).json.snooze).toBeNull();
    expect(await run('show', 'nothing')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('There is no finding nothing'),
    });
  });

  it('digest, report, doctor and forget work together', async () => {
    const { state, run } = await scanned();
    expect((await run('digest')).stdout).toContain('1 open finding in 1 of 2 stacks');
    await run('report', '--out', join(state, 'report.html'));
    expect(readFileSync(join(state, 'report.html'), 'utf8')).toContain('awscc_healthlake_fhir_datastore.records');
    expect(await run('doctor')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('bad/1.plan.json: It is empty'),
    });
    await run('forget', 'bad');
    expect(await run('doctor')).toMatchObject({ status: 0, stdout: expect.stringContaining('All is well') });
  });
});

it('a renamed stack whose folder is moved keeps its finding, and nothing is told or counted again', async () => {
  const [folder, state] = [folderWith(runs(1, 2, 3)), folderWith()];
  const [{ id }] = (await driftwatch(['scan', folder, '--state', state, '--json'])).json.findings;
  await driftwatch(['scan', folder, '--state', state]);
  expect(await driftwatch(['rename', 'app', 'prod/app', '--state', state])).toMatchObject({ status: 0, stderr: '' });
  mkdirSync(join(folder, 'prod'));
  renameSync(join(folder, 'app'), join(folder, 'prod/app'));
  writeFiles(folder, { 'prod/app/4.plan.txt': PLAN });
  expect((await driftwatch(['scan', folder, '--state', state])).stdout).toBe(
    '1 stack, 4 tracked runs: 1 open finding\n\n',
  );
  expect((await driftwatch(['show', id, '--state', state])).stdout).toMatch(/prod\/app[\s\S]*○ ○ ○ ○/);
});

it('a stack whose plans never count is not summed up as clean', async () => {
  const modes = Object.fromEntries([1, 2, 3].map((run) => [`app/${run}.meta.json`, '{"mode":"refresh-only"}']));
  const folder = folderWith({ ...runs(1, 2, 3), ...modes });
  expect((await driftwatch(['scan', folder])).stdout).toContain('0 open findings, 1 stack not watched');
  expect((await driftwatch(['scan', folder, '--json'])).stderr).toContain('Also send a plain terraform plan');
});
