import { describe, expect, it } from 'vitest';
import { misplacedFolders } from '../../lib/history/findings/stack-health.js';
import { loadFleet } from '../../lib/service/stacks/load-stacks.js';
import { forget } from '../../lib/service/stacks/triage.js';
import { DAY, HOUR } from '../../lib/util/time.js';
import { change, plan } from '../support/plans.js';
import { MONDAY, useService } from '../support/service.js';

const newService = useService();
const troubles = async (service) => (await service.stack()).troubles.map(({ key }) => key);

async function planAt(service, times) {
  for (const time of times) {
    service.time = MONDAY + time;
    await service.run([]);
  }
}

it.each([
  ['daily', Array.from({ length: 10 }, (_, day) => day * DAY), 2 * DAY, 4 * DAY],
  ['weekly', Array.from({ length: 6 }, (_, week) => week * 7 * DAY), 15 * DAY, 22 * DAY],
  ['in its first working week', Array.from({ length: 10 }, (_, half) => half * 12 * HOUR), 3 * DAY, 5 * DAY],
])('a stack that plans %s is silent by its own rhythm', async (_, times, stillFine, silent) => {
  const service = newService();
  await planAt(service, times);
  service.time += stillFine;
  expect(await troubles(service)).toEqual([]);
  service.time += silent - stillFine;
  expect(await troubles(service)).toEqual(['silent']);
});

it('plans keep failing after three in a row, until one succeeds', async () => {
  const service = newService();
  await service.repeat(2, [], { more: { errored: true } });
  expect(await troubles(service)).toEqual([]);
  await service.drop('app/x.plan.txt', '\nError: No valid credential sources found\n');
  expect(await troubles(service)).toEqual(['failing-plans']);
  await service.run([]);
  expect(await troubles(service)).toEqual([]);
});

it("a refusal stands until a later run's plan can be read", async () => {
  const service = newService();
  await service.drop('app/1.apply.txt', '');
  await service.run([]);
  expect(await troubles(service)).toEqual(['refused:empty']);
  await service.run([]);
  expect(await troubles(service)).toEqual([]);
});

it('a retired stack can be forgotten', async () => {
  const service = newService();
  await service.run([]);
  await service.run([], { stack: 'app/kept' });
  await forget(service.context, 'app');
  expect((await loadFleet(service.context)).map(({ name }) => name)).toEqual(['app/kept']);
  await expect(forget(service.context, 'app')).rejects.toThrow('There is no stack app');
});

it('a folder for each run is noticed, and a new fleet is not', async () => {
  const service = newService();
  const names = [1, 2, 3, 4, 5].flatMap((at) => [
    `prod/884${at}`,
    `regions/us-east-${at}`,
    `accounts/11112222333${at}`,
    `teams/${'abcde'[at - 1]}-team`,
  ]);
  for (const stack of names) await service.run([], { stack });
  expect(misplacedFolders(await loadFleet(service.context))).toEqual([{ folder: 'prod', stacks: 5 }]);
});

it('a stack whose last file was cut is not also told as silent', async () => {
  const service = newService();
  await planAt(
    service,
    [0, 1, 2, 3, 4].map((day) => day * DAY),
  );
  await service.drop('app/6.plan.json', plan([]).slice(0, -9));
  service.time += 30 * DAY;
  expect(await troubles(service)).toEqual(['refused:damaged']);
});

describe('plans that do not count', () => {
  it('are no trouble if all are refresh-only, which show changes made by hand', async () => {
    const service = newService();
    await service.repeat(3, [], { mode: 'refresh-only' });
    expect(await troubles(service)).toEqual([]);
  });

  it.each(['destroy', 'targeted'])('leave a stack unwatched if all are %s, until a complete one', async (mode) => {
    const service = newService();
    await service.repeat(3, [], { mode });
    expect((await service.stack()).troubles).toMatchObject([{ type: 'unwatched', mode, plans: 3 }]);
    await service.run([]);
    expect(await troubles(service)).toEqual([]);
  });

  it('are no trouble between weekly complete plans, and are one when those stop', async () => {
    const service = newService();
    const refreshDaily = async (days) => {
      for (let day = 0; day < days; day++) {
        service.time += DAY;
        await service.run([], { mode: 'refresh-only' });
      }
    };
    await service.run([]);
    await refreshDaily(7);
    expect(await troubles(service)).toEqual([]);
    await refreshDaily(3);
    expect(await troubles(service)).toEqual(['unwatched']);
  });
});

describe('a time in the future', () => {
  const STUCK = [change('x_y.z', { size: 1 }, { size: 2 })];
  const AHEAD = '2062-01-01T00:00:00Z';

  it.each([[{ time: AHEAD }], [{ more: { timestamp: AHEAD } }]])(
    'in %j is not believed, and is told',
    async (options) => {
      const service = newService();
      await service.run([], options);
      await service.repeat(3, STUCK);
      expect(await service.states()).toEqual(['open repeating x_y.z']);
      expect((await service.stack()).troubles).toMatchObject([{ type: 'future-time', file: 'app/1.plan.json' }]);
      service.time += 2 * DAY;
      await service.run(STUCK);
      expect(await troubles(service)).toEqual([]);
    },
  );
});
