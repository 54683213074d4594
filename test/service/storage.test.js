import { randomBytes } from 'node:crypto';
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, it, onTestFinished } from 'vitest';
import { meter } from '../../bench/meter.js';
import { DynamoStore } from '../../lib/adapters/dynamodb/dynamo-store.js';
import { EMBEDDED_TABLE } from '../../lib/adapters/dynamodb/embedded-store.js';
import { decode, decodeByLines, encode } from '../../lib/adapters/dynamodb/item-format.js';
import { findingsIn } from '../../lib/history/findings/stack-state.js';
import { DAY } from '../../lib/util/time.js';
import { itemsIn } from '../support/aws.js';
import { change } from '../support/plans.js';
import { sized } from '../support/seeds.js';
import { useService } from '../support/service.js';

const newService = useService();
const STUCK = [change('x_y.z', { size: 1 }, { size: 2 })];

async function usageOf(service, work) {
  const usage = meter(service.client);
  onTestFinished(usage.stop);
  await work();
  return { ...usage };
}

it('a much later run of a stack needs no more requests than run 30', async () => {
  const service = newService();
  const runs = sized(55, 1000);
  const run = () => service.run(STUCK, { applied: 'true' });
  await service.repeat(29, STUCK, { applied: 'true' });
  const thirtieth = await usageOf(service, run);
  await service.repeat(runs - 31, STUCK, { applied: 'true' });
  const last = await usageOf(service, run);
  expect([thirtieth.requests, last.requests]).toEqual([4, 4]);
  expect(last.readUnits).toBeLessThanOrEqual(thirtieth.readUnits);
  expect(await service.findings()).toMatchObject([
    { evidence: { plans: runs, comebacks: runs - 1 }, since: { run: { name: '1' } } },
  ]);
});

it('a clean run of a clean stack, with its apply, costs at most 4 write units and has no news', async () => {
  const service = newService();
  const metadata = (run) => ({
    apply: true,
    commit: randomBytes(20).toString('hex'),
    branch: 'main',
    url: `https://github.com/example/infra/actions/runs/1234567${run}`,
  });
  await service.repeat(30, [], metadata);
  expect((await usageOf(service, () => service.run([], metadata(31)))).writeUnits).toBeLessThanOrEqual(4);
  expect((await service.stack()).record.eventful).toBe(false);
});

it('runs expire, and an open finding outlives them', async () => {
  const service = newService({ historyDays: 30 });
  await service.repeat(3, STUCK, { stack: 'expiring' });
  const own = (await itemsIn(service.client)).filter(({ pk }) => pk.S.endsWith('#expiring'));
  expect(
    own
      .map(({ sk, expires }) => [sk.S.split('#')[0], expires && Math.round((expires.N * 1000 - service.time) / DAY)])
      .sort(),
  ).toEqual([...Array(3).fill(['file', 30]), ['history', undefined]]);

  for (const id of (await service.stack('expiring')).record.window)
    await service.context.repository.file('expiring', id).delete();
  service.time += 40 * DAY;
  await service.run(STUCK, { stack: 'expiring' });
  expect(await service.findings('expiring')).toMatchObject([
    { status: 'open', regressions: 0, evidence: { plans: 4 } },
  ]);
});

it('an item from a later release is refused, not misread', async () => {
  const { client } = newService();
  await client.send(
    new PutItemCommand({ TableName: EMBEDDED_TABLE, Item: { pk: { S: 'later' }, sk: { S: 'x' }, format: { N: '3' } } }),
  );
  await expect(new DynamoStore(client, EMBEDDED_TABLE).get({ partition: 'later', sort: 'x' })).rejects.toThrow(
    'Upgrade driftwatch',
  );
});

it('a plan with a later fingerprint is refused, and resolves nothing', async () => {
  const service = newService();
  await service.repeat(3, STUCK);
  const [id] = (await service.stack()).record.window;
  await service.context.repository
    .file('app', id)
    .update((file) => ({ ...file, plan: { ...file.plan, fingerprint: 2 } }));
  await expect(service.run([])).rejects.toThrow(/fingerprint 2.*Upgrade driftwatch/);
  expect(await service.states()).toEqual(['open repeating x_y.z']);
});

it('an ownership key is renewed while its finding is open, and expires after it', async () => {
  const service = newService();
  const contested = [change('x_y.z', { id: 'shared', size: 1 }, { id: 'shared', size: 2 })];
  const daysLeft = async () => {
    const [{ key }] = findingsIn((await service.stack('owner')).record.present)[0].claims;
    const item = (await itemsIn(service.client)).find(({ pk }) => pk.S.endsWith(`claim#${key}`));
    return Math.round((item.expires.N * 1000 - service.time) / DAY);
  };
  await service.repeat(2, contested, { stack: 'owner', applied: 'true' });
  service.time += 50 * DAY;
  await service.run(contested, { stack: 'owner' });
  expect(await daysLeft()).toBe(60);
  await service.run([], { stack: 'owner' });
  service.time += 20 * DAY;
  await service.run([], { stack: 'owner' });
  expect(await daysLeft()).toBe(40);
});

it('a document with long lists reads the same by lines as it does whole', async () => {
  const elements = Array.from({ length: 3000 }, (_, at) => ({
    name: randomBytes(12).toString('hex'),
    text: 'a\n\tb,\u2028ü,',
    nested: at % 3 ? { list: [at % 2], same: null } : [[], {}],
    ...(at % 5 ? {} : JSON.parse('{"__proto__":{"own":true}}')),
  }));
  const document = { first: { elements }, missing: undefined, short: ['x'], second: elements.map(({ name }) => name) };
  const bytes = await encode(document);
  expect(JSON.stringify(await decodeByLines(bytes))).toBe(JSON.stringify(document));
  expect(JSON.stringify(decode(bytes))).toBe(JSON.stringify(document));
});

it('a file that an eventually consistent read has not seen yet is not taken for expired', async () => {
  const service = newService();
  const lag = (next) => async (request) => {
    const result = await next(request);
    if (request.input.RequestItems?.[EMBEDDED_TABLE].ConsistentRead === false)
      result.output.Responses[EMBEDDED_TABLE].pop();
    return result;
  };
  onTestFinished(service.intercept(lag));

  await service.repeat(4, STUCK, { applied: 'true' });
  const [stack] = await service.context.repository.stacks();
  const { value: history } = await service.context.repository.history(stack).read();
  expect([history.window.length, history.past.plans, history.present.plans]).toEqual([4, 0, 4]);
});

it('a large document that is replaced after it was fetched is read anew, whole', async () => {
  const store = new DynamoStore(newService().client, EMBEDDED_TABLE);
  const [key, absent] = ['large', 'absent'].map((sort) => ({ partition: 'fetched', sort }));
  const [first, second] = [1, 2].map(() => randomBytes(500_000).toString('base64'));
  await store.put(key, first, 0);
  const fetched = await store.fetch([absent, key]);
  await store.put(key, second, 1);
  expect(await Promise.all(fetched.map((open) => open()))).toEqual([undefined, { value: second, revision: 2 }]);
});
