import { createHmac } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { GetObjectCommand, ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { WEEK } from '../../lib/util/time.js';
import { dumpTable } from '../support/aws.js';
import { driftwatch } from '../support/cli.js';
import { fixturePath, recorded } from '../support/fixtures.js';
import { scheduledEvent } from '../support/lambda-events.js';
import { slackText, startSlack } from '../support/slack.js';
import { ADVICE } from './advice.js';
import { cdkFor, createSecrets, operate } from './deployment.js';
import { isAllowed } from './permissions.js';
import { awsEnv, cfnLint, startMoto, workspace } from './tools.js';

const [DROPPER, REVIEWER] = ['dropper', 'reviewer'].map((name) => `arn:aws:iam::123456789012:role/${name}`);

let moto;
let slack;
let cdk;
let aws;
let takeEvents;

beforeAll(async () => {
  [moto, slack] = await Promise.all([startMoto(), startSlack()]);
  await createSecrets(moto, { 'driftwatch/slack': slack.webhookUrl, 'driftwatch/signing': 'signing' });
  cdk = await cdkFor(moto, {
    deploy: {
      slack: { webhookSecret: 'driftwatch/slack' },
      slackSigningSecret: 'driftwatch/signing',
      notifyDelaySeconds: 0,
      droppers: [{ roleArn: DROPPER, stacks: 'prod' }],
      reviewers: [{ roleArn: REVIEWER, stacks: 'prod' }],
    },
  });
  await cdk.bootstrap();
  await cdk.deploy();
  aws = await operate(moto);
  takeEvents = await aws.subscribe(aws.idOf('SNS::Topic', 'WatchTopic'));
});

afterAll(() => {
  for (const stop of [aws?.close, slack?.close, moto?.stop]) stop?.();
});

const cli = (args, options) => driftwatch(args, { env: awsEnv(moto.endpoint), ...options });
const drop = (key, Body) => aws.s3.send(new PutObjectCommand({ Bucket: aws.bucket, Key: `plans/${key}`, Body }));

// The provider mostly waits, so the stacks are worked on side by side, with one poller between them.
const events = [];
let polling = Promise.resolve();
function settled() {
  polling = polling.then(aws.settle).then(async () => events.push(...(await takeEvents())));
  return polling;
}

async function callRds(fields) {
  const headers = { authorization: 'AWS4-HMAC-SHA256 Credential=test/20270104/us-east-1/rds/aws4_request' };
  expect(
    (
      await fetch(moto.endpoint, {
        method: 'POST',
        headers,
        body: new URLSearchParams({ Version: '2014-10-31', ...fields }),
      })
    ).status,
  ).toBe(200);
}

describe.concurrent.each(ADVICE)(
  '$stack, with $program',
  ({ stack, program, via, runs, rdsCalls = [], broken, address, cause }) => {
    it(`alerts of ${cause}, and the patch that it advises resolves the finding`, async () => {
      const terraform = workspace(program, moto.endpoint);
      let number = 0;
      async function send(file, content) {
        if (via === 'copy')
          return drop(`${stack}/${number}.${file}`, content ?? (await terraform.run('show', '-json', 'tfplan')));
        if (content) writeFileSync(join(terraform.directory, file), content);
        const pushed = await cli(['push', content ? file : 'tfplan', '--stack', stack, '--run', String(number)], {
          cwd: terraform.directory,
          env: terraform.env,
        });
        expect(pushed.stderr).toBe('');
      }
      async function pipeline() {
        number++;
        await terraform.run('plan', '-out=tfplan');
        await send('plan.json');
        await send('apply.txt', await terraform.run('apply', '-no-color', 'tfplan'));
        await settled();
      }
      for (const fields of rdsCalls) await callRds(fields);
      await terraform.configure(broken);
      await terraform.run('apply', '-auto-approve');
      for (let left = runs; left > 0; left--) await pipeline();

      const finding = events.flatMap(({ findings }) => findings).find((one) => one.address === address);
      expect(finding).toMatchObject({ stack, status: 'open' });
      const { findings } = (await cli(['findings', '--stack', stack, '--json'])).json;
      const advised = findings.find(({ causes }) => causes[0] === cause);
      const alert = slack.messages.map(slackText).findLast((text) => text.includes(finding.id));
      expect(alert).toContain(`${finding.kind}, ${finding.causes[0]}`);
      expect((await cli(['show', finding.id])).stdout.replace(/\s+/g, ' ')).toContain(advised.fix);

      const inStack = { cwd: terraform.directory, env: terraform.env };
      const patched = await cli(['fix', 'tfplan', '--stack', stack, '--write', '--all', '--json'], inStack);
      const written = patched.json.fixes.filter((fix) => fix.written);
      expect(written, patched.stdout).toMatchObject([{ cause, ...(via === 'push' && { remedy: advised.remedy }) }]);
      const statusOf = async () => (await cli(['show', advised.id, '--json'])).json.status;
      for (let left = 4; left > 0 && (await statusOf()) === 'open'; left--) await pipeline();
      expect(await statusOf()).toBe('resolved');
    });
  },
);

it('an all-clear reached Slack', () => {
  expect(slack.messages.map(slackText)).toContainEqual(expect.stringMatching(/`ledger`: 1 diff is gone/));
});

it('the digest reaches both channels once, with its report', async () => {
  for (const [name, body] of recorded('secrets-canary')) await drop(`canary/${name}`, body);
  await aws.settle();
  await takeEvents();

  const [{ Targets }] = aws.template.ofType('Events::Rule');
  for (const _ of ['first try', 'retry']) {
    await aws.invoke(Targets[0].Arn['Fn::GetAtt'][0], scheduledEvent(Date.now() + WEEK));
    await aws.settle();
  }
  const stacks = new Set(['canary', ...events.flatMap(({ findings }) => findings.map(({ stack }) => stack))]);
  expect((await takeEvents()).filter(({ type }) => type === 'digest')).toMatchObject([{ stacks: stacks.size }]);
  expect(slack.messages.map(slackText).filter((text) => text.includes('Drift this week'))).toHaveLength(1);

  const { Contents } = await aws.s3.send(new ListObjectsV2Command({ Bucket: aws.bucket, Prefix: 'reports/' }));
  const pages = [];
  for (const { Key } of Contents)
    pages.push(await (await aws.s3.send(new GetObjectCommand({ Bucket: aws.bucket, Key }))).Body.transformToString());
  const table = await dumpTable(
    new DynamoDBClient({ endpoint: moto.endpoint }),
    aws.template.ids[aws.idOf('DynamoDB::Table', 'Table')],
  );
  for (const content of [pages.join(), table, aws.log.join(), JSON.stringify(slack.messages)]) {
    expect(content).toContain('canary');
    expect(content).not.toContain('CANARY');
  }
  await aws.settle();
});

it('a Snooze button works through its function', async () => {
  const [{ id }] = (await cli(['findings', '--stack', 'canary', '--json'])).json.findings;
  const payload = {
    user: { id: 'U1' },
    response_url: slack.webhookUrl,
    actions: [{ action_id: 'snooze:7', value: id }],
  };
  const [body, time] = [
    new URLSearchParams({ payload: JSON.stringify(payload) }).toString(),
    String(Math.floor(Date.now() / 1000)),
  ];
  const headers = {
    'x-slack-request-timestamp': time,
    'x-slack-signature': `v0=${createHmac('sha256', 'signing').update(`v0:${time}:${body}`).digest('hex')}`,
  };
  expect(await aws.invoke(aws.idOf('Lambda::Function', 'Buttons'), { body, headers })).toEqual({ statusCode: 200 });
  await aws.settle();
  expect((await cli(['show', id, '--json'])).json.snooze.reason).toContain('U1');
});

/** Runs a command that waits for the functions. */
async function cliWhileSettling(args) {
  let result;
  void cli(args).then((ended) => {
    result = ended;
  });
  while (!result) await Promise.all([aws.settle(), setTimeout(200)]);
  return result;
}

it("a pull request's plan is reviewed against the deployment's history", async () => {
  const plan = fixturePath('cases/seed-healthlake-kms/plan.txt');
  const knownIn = async (stack) => {
    const { json } = await cliWhileSettling(['review', plan, '--stack', stack, '--json']);
    return json.plans[0].changes.filter(({ action }) => action !== 'read').map(({ known }) => known);
  };
  await drop('reviewed/1.plan.txt', readFileSync(plan));
  await aws.settle();
  expect(new Set(await knownIn('reviewed'))).toEqual(new Set([true]));
  expect(new Set(await knownIn('canary'))).toEqual(new Set([false]));
});

it('a dropper may only drop, and a reviewer only ask and read the answer, each for its own stacks', async () => {
  const [{ PolicyDocument }] = aws.template.ofType('S3::BucketPolicy');
  const keys = [
    'plans/prod/app/1.plan.json',
    'plans/dev/app/1.plan.json',
    'reviews/prod/app/1.request',
    'reviews/prod/app/1.answer.json',
    'reviews/dev/app/1.request',
    'reviews/dev/app/1.answer.json',
    'reports/latest.html',
  ];
  async function allowedTo(role) {
    const own = aws.template.resolve(PolicyDocument.Statement).filter(({ Principal }) => Principal.AWS === role);
    const policy = { Version: '2012-10-17', Statement: own.map(({ Principal: _, ...statement }) => statement) };
    const allowed = [];
    for (const action of ['s3:PutObject', 's3:GetObject']) {
      for (const key of keys) {
        const resource = `arn:aws:s3:::${aws.bucket}/${key}`;
        if (await isAllowed([{ name: 'own', policy }], { action, resource })) allowed.push(`${action} ${key}`);
      }
    }
    return allowed;
  }
  expect(await allowedTo(DROPPER)).toEqual(['s3:PutObject plans/prod/app/1.plan.json']);
  expect(await allowedTo(REVIEWER)).toEqual([
    's3:PutObject reviews/prod/app/1.request',
    's3:GetObject reviews/prod/app/1.answer.json',
  ]);
});

it('doctor follows a probe through the whole path, and says what to fix', async () => {
  async function doctor() {
    const { status, stdout } = await cliWhileSettling(['doctor', '--wait', '60s']);
    return [status, stdout.match(/(?<=^FIX +)\S.*/gm), stdout];
  }
  expect((await doctor()).slice(0, 2)).toEqual([1, ['Alarms reach someone']]);
  await aws.subscribe(aws.idOf('SNS::Topic', 'Alarm'));
  expect((await doctor()).slice(0, 2)).toEqual([0, null]);

  slack.trouble = () => ({ status: 410, body: 'channel_is_archived' });
  await new SQSClient({ endpoint: moto.endpoint, useQueueUrlAsEndpoint: false }).send(
    new SendMessageCommand({ QueueUrl: aws.template.ids[aws.idOf('SQS::Queue', 'DeadPlans')], MessageBody: '{}' }),
  );
  expect(await doctor()).toEqual([
    1,
    ['Channel slack takes a message', 'No plan is in the dead-letter queue'],
    expect.stringContaining('channel_is_archived'),
  ]);

  slack.trouble = () => ({ status: 503 });
  await drop('outage/1.plan.json', 'no plan');
  await aws.settle();
});

it("every call that a function made is allowed by its role's policy, which allows little else", async () => {
  const policiesOf = (id) => aws.template.policiesOf(aws.template.resources[id].Properties);
  const calls = [...new Map(aws.calls.map((call) => [JSON.stringify(call), call])).values()];
  expect(new Set(calls.map(({ caller }) => caller)).size).toBe(4);
  expect(calls.map(({ action }) => action)).toEqual(
    expect.arrayContaining([
      's3:GetObject',
      's3:PutObject',
      'sns:Publish',
      'sqs:ChangeMessageVisibility',
      'dynamodb:Query',
    ]),
  );
  for (const call of calls) expect(await isAllowed(policiesOf(call.caller), call), JSON.stringify(call)).toBe(true);

  const plan = `arn:aws:s3:::${aws.bucket}/plans/app/1.plan.json`;
  for (const { id } of aws.template.ofType('Lambda::Function')) {
    // S3's events name a version, which moto's do not.
    for (const action of ['s3:GetObject', 's3:GetObjectVersion'])
      expect(await isAllowed(policiesOf(id), { action, resource: plan }), id).toBe(id.includes('Analyze'));
    expect(await isAllowed(policiesOf(id), { action: 's3:PutObject', resource: plan }), id).toBe(false);
  }
});

it('cfn-lint passes', async () => {
  expect(await cfnLint(cdk.templateFile, moto.endpoint)).toMatchObject({ status: 0, stdout: '' });
});
