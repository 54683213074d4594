import { expect, it } from 'vitest';
import { deployedContext } from '../../lib/adapters/aws/clients.js';
import { migrate } from '../../lib/migration/migrate.js';
import { loadRecoveredFleet } from '../../lib/service/scan/recover.js';
import { DAY } from '../../lib/util/time.js';
import { change } from '../support/plans.js';
import { MONDAY, useService } from '../support/service.js';

const newService = useService();
const STUCK = [change('x_y.z', { size: 1 }, { size: 2 })];
const migrated = (sort, document) => migrate({ partition: 'stack#app', sort }, document);

it('a secret that an older release stored in a run is masked wherever it stood', async () => {
  const value = '"https://deploy:hunter2hunter2@example.com"';
  const advice = { cause: 'real-change', noise: false, likely: false, why: `It was \`${value}\`.`, fix: 'Apply it.' };
  const attribute = { ...advice, path: 'url', before: value, after: '"a"', drives: true, survivor: advice };
  const file = await migrated('file#1', {
    plan: { changes: [{ ...advice, address: 'x_y.z', type: 'x_y', attributes: [attribute], traces: [], claims: [] }] },
    apply: { outcomes: [['x_y.z', { status: 'failed', error: `cannot reach ${value}` }]] },
  });
  expect(JSON.stringify(file)).not.toContain('hunter');
  expect(file.plan.changes[0].attributes[0]).toMatchObject({ path: 'url', after: '"a"' });
});

it('a digest that an older release had begun keeps its figures, and none of its words', async () => {
  const summary = { totals: { stacks: 3 }, fixes: [{ cause: 'value-format', fix: 'Write `sunshine`.', findings: 2 }] };
  expect(await migrate({ partition: 'sweep#1', sort: '0#slack' }, summary)).toEqual({
    totals: { stacks: 3 },
    fixes: [],
  });
});

it('a stack that 0.1.0 left behind a run dated 2062 says so, and is watched again', async () => {
  const service = newService();
  await service.repeat(3, STUCK);
  const time = Date.parse('2062-01-01');
  await service.context.repository.history('app').update(({ latest, present, ...record }) =>
    migrated('history', {
      ...record,
      horizon: { ...latest, name: '0', time },
      latest: { ...latest, time },
      present: { ...present, tracks: [], pulse: { ...present.pulse, last: { name: '0', at: time } } },
    }),
  );
  const [{ record, troubles, findings }] = await loadRecoveredFleet(service.context, false);
  expect(troubles).toMatchObject([{ type: 'future-time', time }]);
  expect(findings).toMatchObject([{ status: 'open' }]);
  expect(record.stale).toBeUndefined();
});

it('such a run, once it has left the window, hides neither later runs nor their end', async () => {
  const service = newService();
  const troubles = async () => (await service.stack()).troubles.map(({ type }) => type);
  await service.repeat(5, []);
  const at = Date.parse('2062-01-01');
  await service.context.repository.history('app').update((record) => {
    const horizon = { ...record.latest, time: at };
    const { pulse } = record.present;
    const past = { ...record.present, pulse: { ...pulse, last: { name: '5', at }, pauses: [[4800, at - MONDAY]] } };
    return migrated('history', { ...record, past, present: past, horizon, latest: horizon, window: [] });
  });
  expect(await troubles()).toEqual(['future-time']);
  service.time += DAY;
  await service.repeat(3, STUCK);
  expect(await service.states()).toEqual(['open repeating x_y.z']);
  service.time += 5 * DAY;
  expect(await troubles()).toEqual(['silent']);
});

it('the CLI leaves the table of an older deployment alone, whose functions could not read what it wrote', async () => {
  const wiring = { table: 'table', settings: { type: 'inline', values: {} } };
  await expect(deployedContext(wiring, {})).rejects.toThrow('Deploy this version');
});
