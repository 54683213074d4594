import { expect, it, onTestFinished } from 'vitest';
import { ENTRY_OUTPUT, FORMAT } from '../../lib/wiring/names.js';
import { driftwatch } from '../support/cli.js';
import { startCodeHost } from '../support/code-hosts.js';
import { fixturePath } from '../support/fixtures.js';
import { forward, json, serve } from '../support/http.js';

async function server(answer) {
  const requests = [];
  const { url, close } = await serve((request) => requests.push(request) && answer(request));
  onTestFinished(close);
  return { url, requests };
}

it.each([
  ['github', { HTTP_PROXY: true }, true],
  ['gitlab', { ALL_PROXY: true }, true],
  ['gitlab', { HTTP_PROXY: true, NO_PROXY: '127.0.0.1' }, false],
])('a comment on %s with %o goes through the proxy: %s', async (name, variables, isProxied) => {
  const host = await startCodeHost(name);
  const proxy = await server((request) => forward('', request));
  const given = Object.entries(variables).map(([key, value]) => [key, value === true ? proxy.url : value]);
  const plan = fixturePath('pull-request', 'proposed.json');
  await driftwatch(['review', plan, '--baseline', plan, '--post'], {
    env: { ...host.env, ...Object.fromEntries(given) },
  });
  expect([host.comments.length, proxy.requests.some(({ method }) => method === 'POST')]).toEqual([1, isProxied]);
});

it('no call of a command to a deployment goes past the proxy', async () => {
  const topic = 'arn:aws:sns:us-east-1:123456789012:alerts';
  const wiring = {
    format: FORMAT,
    table: 'table',
    bucket: 'drop',
    alarmTopic: topic,
    queues: { deadPlans: 'https://sqs.invalid/1/plans', deadAlerts: 'https://sqs.invalid/1/alerts' },
    settings: { type: 'inline', values: {} },
    channels: { sns: { type: 'sns', topic }, slack: { type: 'slack-webhook', secret: 'webhook' } },
  };
  const slack = await server(() => ({ body: 'ok' }));
  const output = `<member><OutputKey>${ENTRY_OUTPUT}</OutputKey><OutputValue>digest</OutputValue></member>`;
  const ANSWERS = {
    cloudformation: {
      body: `<R><DescribeStacksResult><Stacks><member><Outputs>${output}</Outputs></member></Stacks></DescribeStacksResult></R>`,
    },
    lambda: json({ Environment: { Variables: { DRIFTWATCH_WIRING: JSON.stringify(wiring) } } }),
    secretsmanager: json({ SecretString: slack.url }),
    dynamodb: json({}),
    sqs: json({}),
  };
  const serviceOf = ({ headers }) => /\/([\w-]+)\/aws4_request/.exec(headers.authorization)?.[1] ?? 'slack';
  const answer = (request) => ANSWERS[serviceOf(request)] ?? {};
  const [aws, proxy] = [await server(answer), await server(answer)];
  const env = { AWS_ENDPOINT_URL: aws.url, HTTP_PROXY: proxy.url };
  await Promise.all([driftwatch(['doctor', '--wait', '0s'], { env }), driftwatch(['digest', '--send'], { env })]);
  expect([...aws.requests, ...slack.requests].map(serviceOf)).toEqual([]);
  expect(new Set(proxy.requests.map(serviceOf))).toEqual(new Set([...Object.keys(ANSWERS), 's3', 'sns', 'slack']));
});

it.each([
  ['to S3', ['--bucket', 'drop']],
  ['to find the deployment', []],
])('push takes AWS_DEFAULT_REGION and the proxy %s, unless NO_PROXY exempts the host', async (_, flags) => {
  const [aws, proxy] = [await server(() => ({})), await server(() => ({}))];
  const args = ['push', fixturePath('cases/seed-healthlake-kms/plan.txt'), '--stack', 'app', '--run', '7', ...flags];
  const env = {
    AWS_ENDPOINT_URL: aws.url,
    HTTP_PROXY: proxy.url,
    AWS_REGION: undefined,
    AWS_DEFAULT_REGION: 'eu-north-1',
  };
  await driftwatch(args, { env });
  expect(aws.requests).toEqual([]);
  expect(proxy.requests).toMatchObject([
    { url: expect.stringContaining(aws.url), headers: { authorization: expect.stringContaining('/eu-north-1/') } },
  ]);
  await driftwatch(args, { env: { ...env, NO_PROXY: '127.0.0.1' } });
  expect([aws.requests.length, proxy.requests.length]).toEqual([1, 1]);
});
