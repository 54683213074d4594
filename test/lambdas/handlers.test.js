import { createHmac } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { EMBEDDED_TABLE } from '../../lib/adapters/dynamodb/embedded-store.js';
import { encode } from '../../lib/adapters/dynamodb/item-format.js';
import { DAY } from '../../lib/util/time.js';
import { SIGNING_SECRET, startFunctions } from '../support/functions.js';
import { scheduledEvent } from '../support/lambda-events.js';
import { change, plan } from '../support/plans.js';
import { slackText } from '../support/slack.js';
import { uploadsOf } from '../support/timeline.js';

let world;
beforeEach(async () => {
  world = await startFunctions();
});
afterEach(() => world.close());

/** Returns the jobs that this made, after they were run. */
async function dropHistory(history, stack, pattern) {
  const jobs = [];
  for (const { name, body, time } of uploadsOf(history, pattern)) {
    expect(await world.deliver('analyze', [world.aws.put(`plans/${stack}/${name}`, body, { time })])).toEqual([]);
    jobs.push(...world.aws.jobs);
    expect(await world.deliver('notify', world.aws.jobs.splice(0))).toEqual([]);
  }
  return jobs;
}

async function withJobForSlack() {
  const events = [1, 2, 3].map((run) =>
    world.aws.put(`plans/app/${run}.plan.json`, plan([change('x_y.z', { a: 1 }, { a: 2 })])),
  );
  await world.deliver('analyze', events);
  return world.aws.jobs.filter((job) => job.includes('slack'));
}

it('a dropped history becomes a finding in the table, and one message each at SNS and Slack', async () => {
  await dropHistory('kms-id-replacement', 'prod/led ger+ü');
  expect(await world.findings('prod/led ger+ü')).toMatchObject([
    { address: 'aws_db_snapshot_copy.ledger', status: 'open', kind: 'perpetual', cause: 'identifier-form' },
    { root: 'aws_db_snapshot_copy.ledger' },
  ]);
  expect(world.aws.published).toMatchObject([
    { subject: '[driftwatch] prod/led ger+ü: aws_db_snapshot_copy.ledger is replaced by every apply' },
  ]);
  expect(world.slack.messages.map(slackText)).toEqual([
    expect.stringContaining("gives the key's ID and AWS returns its ARN"),
  ]);
});

it.each([/\.json$|apply/, /\.txt$/])(
  'no canary in %s reaches the table, the logs, the queue, a message or the report',
  async (pattern) => {
    const jobs = await dropHistory('secrets-canary', 'app', new RegExp(`^\\d.*(?:${pattern.source})`));
    await world.invoke('digest', scheduledEvent(Date.parse('2026-12-28T09:00:00Z')));
    const places = await world.outputs(jobs);
    for (const [place, content] of Object.entries(places)) {
      expect(content, place).toContain('app');
      expect(content, place).not.toMatch(/CANARY|webhook-secret/);
    }
  },
);

it('a file that is not a plan is told by name and not retried; a broken message is retried; the rest are read', async () => {
  const { put } = world.aws;
  const gone = put('plans/b/1.plan.json', '').replace(/"versionId":"/, '$&x');
  const batch = [
    put('plans/a/notes.txt', 'hello'),
    '{broken',
    '{"Service":"Amazon S3","Event":"s3:TestEvent"}',
    put('plans/c/', ''),
    gone,
    put('plans/c/1.plan.json.gz', gzipSync(plan())),
  ];
  expect(await world.deliver('analyze', batch)).toEqual(['{broken']);
  await world.deliver('notify', world.aws.jobs);
  expect(world.slack.messages.map(slackText)).toEqual([
    expect.stringContaining('`a/notes.txt`: It is not a plan'),
    expect.stringContaining('deleted or overwritten'),
  ]);
  expect(world.log.join()).toMatch(/"Read a file".*c\/1\.plan\.json\.gz/);
});

it('a passing fault comes again no sooner than Slack asks, and is counted only when it lasts', async () => {
  const jobs = await withJobForSlack();
  world.slack.trouble = () => ({ status: 429, headers: { 'retry-after': '45' } });
  expect(await world.deliver('notify', jobs)).toEqual(jobs);
  expect(world.log.join()).not.toContain('DeliveriesFailed');
  await world.deliver('notify', jobs, 4);
  expect(world.aws.postponed).toEqual([45, 120]);
  expect(world.log.join()).toContain('"DeliveriesFailed":1');
});

it('a lasting fault is counted and not retried, and the hourly sweep sends the alert once it is mended', async () => {
  world.slack.trouble = () => ({ status: 410, body: 'channel_is_archived' });
  expect(await world.deliver('notify', await withJobForSlack())).toEqual([]);
  expect(world.log.join()).toContain('"DeliveriesFailed":1');
  world.slack.trouble = undefined;
  world.aws.jobs.length = 0;
  await world.invoke('digest', scheduledEvent(Date.now()));
  await world.deliver('notify', world.aws.jobs);
  expect(world.slack.messages.map(slackText)).toContainEqual(expect.stringContaining('is still to be'));
});

it('the hourly sweep sends what was held back as one message, with a page that has every stack', async () => {
  const stacks = [...'abcdefg'].map((name) => `team-${name}`);
  for (const stack of stacks) {
    const body = plan([change('x_y.z', { a: 1 }, { a: 2 })]);
    await world.deliver(
      'analyze',
      [1, 2, 3].map((run) => world.aws.put(`plans/${stack}/${run}.plan.json`, body)),
    );
  }
  await world.deliver('notify', world.aws.jobs.splice(0));
  await world.invoke('digest', scheduledEvent(Date.now()));
  while (world.aws.jobs.length > 0) expect(await world.deliver('notify', world.aws.jobs.splice(0))).toEqual([]);

  expect([world.slack.messages.length, world.aws.published.length]).toEqual([4, 7]);
  expect(slackText(world.slack.messages[3])).toMatch(/in 4 stacks.*prefix=reports%2Ffleet/s);
  const [{ body: page }] = world.aws.objects('reports/fleet/');
  for (const stack of stacks.slice(3)) expect(String(page)).toContain(stack);
});

it('the hourly sweep reports whether the digest is up to date', async () => {
  await withJobForSlack();
  const reported = async () => {
    await world.invoke('digest', scheduledEvent(Date.now() + 8 * DAY));
    return JSON.parse(world.log.findLast((line) => line.includes('DigestUpToDate'))).DigestUpToDate;
  };
  world.slack.trouble = () => ({ status: 500 });
  expect(await reported()).toBe(0);
  world.slack.trouble = undefined;
  expect(await reported()).toBe(1);
});

it.each([
  ['a stack is left', 'stacks', 'a', 'app'],
  ['every old stack was forgotten first', 'service', 'last-round', 1],
])(
  'the hourly sweep withdraws the pages from before an upgrade, and no other file, if %s',
  async (_, pk, sk, value) => {
    const upgrade = Date.now() - DAY;
    const old = ['findings/a.html', 'own/notes.html', '2026-12-28/slack.html', 'stacks/b.html'];
    for (const name of old) world.aws.put(`reports/${name}`, 'sunshine', { time: upgrade - 1000 });
    world.aws.put('reports/findings/new.html', 'sunshine');
    const oldItem = { pk: { S: pk }, sk: { S: sk }, format: { N: '1' }, revision: { N: '1' } };
    const Item = { ...oldItem, data: { B: await encode(value) } };
    await world.aws.embedded.client.send(new PutItemCommand({ TableName: EMBEDDED_TABLE, Item }));
    await world.invoke('digest', scheduledEvent(upgrade + 1000));
    const isKept = (name) => String(world.aws.objects(`reports/${name}`).at(-1).body) === 'sunshine';
    expect([...old, 'findings/new.html'].filter(isKept)).toEqual(['own/notes.html', 'findings/new.html']);
  },
);

describe('a Snooze button', () => {
  async function press({ secret = SIGNING_SECRET, age = 0, tamper = '' }) {
    await world.deliver('notify', await withJobForSlack());
    const [button] = world.slack.messages[0].blocks.find(({ type }) => type === 'actions').elements;
    const payload = {
      type: 'block_actions',
      user: { id: 'U1', username: 'on-call' },
      response_url: world.slack.webhookUrl,
      actions: [button],
    };
    const body = new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
    const timestamp = Math.floor(Date.now() / 1000) - age;
    const signature = `v0=${createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex')}`;
    const headers = { 'x-slack-request-timestamp': String(timestamp), 'x-slack-signature': signature };
    world.aws.jobs.length = 0;
    const calls = [];
    world.aws.trouble = (_, { service }) => void calls.push(service);
    const request = { headers, body: Buffer.from(body + tamper).toString('base64'), isBase64Encoded: true };
    const { statusCode } = await world.invoke('buttons', request, { cold: true });
    // Nothing else may delay the answer to Slack.
    expect(calls).toEqual(statusCode === 200 ? ['secretsmanager', 'sqs'] : ['secretsmanager']);
    expect(await world.deliver('notify', world.aws.jobs)).toEqual([]);
    return [statusCode, (await world.findings('app'))[0].snooze?.by];
  }

  it('is acknowledged first, then snoozes the finding and says so', async () => {
    expect(await press({})).toEqual([200, 'on-call']);
    expect(slackText(world.slack.messages[1])).toContain('`on-call` snoozed `x_y.z` until');
  });

  it.each([{ secret: 'another' }, { age: 400 }, { tamper: '&x' }])('is refused with %j', async (fault) => {
    expect(await press(fault)).toEqual([401, undefined]);
  });
});
