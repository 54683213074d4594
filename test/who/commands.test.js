import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { repositoryWith } from '../check/support.js';
import { driftwatch } from '../support/cli.js';
import { startCloudTrail, trailRecord } from '../support/cloudtrail.js';
import { folderWith } from '../support/fixtures.js';
import { change, plan } from '../support/plans.js';
import { slackText, startSlack } from '../support/slack.js';
import { skipWaits } from '../support/waits.js';

const LOGS = 'aws_cloudwatch_log_group.audit';
const ago = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString().replace(/\.\d+/, '');
const keeping = (days) => ({
  id: '/audit',
  arn: 'arn:aws:logs:us-east-1:123456789012:log-group:/audit',
  retention_in_days: days,
});
const drifted = (more) =>
  plan([change(LOGS, keeping(1), keeping(365))], {
    timestamp: ago(5),
    resource_drift: [change(LOGS, keeping(365), keeping(1))],
    ...more,
  });

const WRITE = trailRecord('PutRetentionPolicy', 'kim', ago(60), {
  eventSource: 'logs.amazonaws.com',
  requestParameters: { logGroupName: '/audit', note: 'a-secret-parameter' },
});
const KIM = { principal: WRITE.userIdentity.arn, time: WRITE.eventTime, event: 'PutRetentionPolicy' };
const WHO_LINE = /Who\W+assumed-role\/admin\/kim\W+called\W+PutRetentionPolicy\W+on \d/;

async function cloudTrail(options) {
  const trail = await startCloudTrail([WRITE], options);
  onTestFinished(trail.close);
  return trail;
}

it('explain names the writer, and asks only with --who and only of a change by hand', async () => {
  skipWaits();
  const { env, requests } = await cloudTrail({ second: 0 });
  const explain = (input, ...flags) => driftwatch(['explain', '-', ...flags], { env, input });
  await explain(drifted());
  await explain(drifted({ resource_drift: [] }), '--who');
  expect(requests).toEqual([]);
  expect((await explain(drifted(), '--who', '--json')).json.plans[0].changes[0].changedBy).toEqual(KIM);
  expect((await explain(drifted(), '--who')).stdout).toMatch(WHO_LINE);
  expect((await explain(drifted({ resource_changes: undefined }), '--who')).stdout).toMatch(WHO_LINE);
});

it.each([
  ['an ordinary plan', {}],
  ['a refresh-only plan', { resource_changes: undefined }],
])('the name goes from the push of %s to the finding and to Slack, and no parameter with it', async (_, more) => {
  const [{ env }, slack, drop] = [await cloudTrail(), await startSlack(), folderWith()];
  onTestFinished(slack.close);
  await driftwatch(['push', '-', '--who', '--stack', 'app', '--to', drop], { env, input: drifted(more) });
  const [file] = readdirSync(join(drop, 'app'));
  expect(gunzipSync(readFileSync(join(drop, 'app', file))).toString()).not.toContain('a-secret-parameter');
  const { json } = await driftwatch(['scan', drop, '--json', '--state', folderWith()], {
    env: { DRIFTWATCH_SLACK_WEBHOOK_URL: slack.webhookUrl },
  });
  expect(json.findings).toMatchObject([{ kind: 'drifted', changedBy: KIM }]);
  expect(slackText(slack.messages[0])).toMatch(WHO_LINE);
});

it('a push that may not ask still goes, and says so', async () => {
  const [{ env }, drop] = [await cloudTrail({ answer: () => 'AccessDeniedException' }), folderWith()];
  expect(
    await driftwatch(['push', '-', '--who', '--stack', 'app', '--to', drop], { env, input: drifted() }),
  ).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('cloudtrail:LookupEvents'),
  });
  expect((await driftwatch(['scan', drop, '--json'])).json.findings).toMatchObject([{ whoUnknown: 'not-allowed' }]);
});

it('check names the writer, and hands the name on to the watch without asking again', async () => {
  const trail = await cloudTrail();
  const { check, env } = repositoryWith({
    'app/main.tf': 'resource "aws_cloudwatch_log_group" "audit" {}\n',
    'app/plan.json': drifted(),
  });
  Object.assign(env, trail.env);
  const state = folderWith();
  expect((await check('--who', '--json', '--state', state)).json.causes[0].changes[0].changedBy).toEqual(KIM);
  expect(trail.requests).toHaveLength(1);
  expect((await driftwatch(['findings', '--json', '--state', state])).json.findings[0].changedBy).toEqual(KIM);
  expect((await check('--who')).stdout).toMatch(WHO_LINE);
});

it("CloudTrail's client is in no file that a command loads without --who", () => {
  const holdsClient = (file) => readFileSync(join('dist/cli', file), 'utf8').includes('CloudTrail_20131101');
  const files = readdirSync('dist/cli').filter((file) => /\.c?js$/.test(file));
  expect(files.filter(holdsClient)).toEqual(['read-trail.js']);
});
