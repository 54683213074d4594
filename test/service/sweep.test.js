import { expect, it, vi } from 'vitest';
import { Audience } from '../../lib/history/news/routes.js';
import { mergeSummaries, REPORT_LIMITS, stacksToShow, summaryOf } from '../../lib/history/summaries/fleet-summary.js';
import { forget } from '../../lib/service/stacks/triage.js';
import { DAY, HOUR } from '../../lib/util/time.js';
import { useChannels } from '../support/channels.js';
import { change } from '../support/plans.js';
import { MONDAY, useService } from '../support/service.js';
import { slackText } from '../support/slack.js';
import { sweepAt } from '../support/sweep.js';

const newService = useService();
const world = useChannels();
const DUE = MONDAY + 9 * HOUR;
const sized = (before, after) => [change('x_y.a', { id: 'shared', size: before }, { id: 'shared', size: after })];
const RESPELLED = [change('aws_db_instance.main', { engine: 'mysql' }, { engine: 'MySQL' }, { forces: ['engine'] })];

/** Two rivals, two stacks with one cause, one that is fixed and one that is clean. */
async function smallFleet() {
  const service = newService({ ignore: [{ stack: 'gone', reason: 'migrated' }] });
  const stuck = { a: sized(1, 2), b: RESPELLED, c: sized(5, 6), d: RESPELLED, f: sized(2, 1) };
  for (const [stack, changes] of Object.entries(stuck)) await service.repeat(2, changes, { stack, apply: true });
  for (const stack of ['c', 'e']) await service.run([], { stack });
  return service;
}

/** What the table was asked meanwhile, each request as JSON. */
async function requestsOf(service, work) {
  const requests = [];
  const record = (next) => (request) => {
    requests.push(JSON.stringify(request.input));
    return next(request);
  };
  const stop = service.intercept(record);
  await work().finally(stop);
  return requests;
}

/** Lets something happen once a sweep has read its page, and before it has looked at any stack. */
function afterReadingAhead({ context }, happen) {
  const { store } = context.repository;
  const { fetch } = store;
  vi.spyOn(store, 'fetch').mockImplementationOnce((keys) => fetch(keys).finally(happen));
}

it('a fleet in pages gets the digest that it gets in one, and gets it once', async () => {
  await sweepAt(await smallFleet(), DUE, { slack: world.webhook() });
  const service = await smallFleet();
  const sweeps = [];
  for (const time of [DUE, DUE + 1]) sweeps.push(await sweepAt(service, time, { slack: world.webhook() }, 2));
  expect(sweeps[0]).toMatchObject({ digestsQueued: ['slack'], queued: { length: 3 } });
  // Two sweeps overlap, and every job is delivered twice.
  for (const { queued, run } of sweeps) for (const job of queued) for (const _ of [1, 2]) await run(job);

  const [whole, paged, ...others] = world.slack.messages.map(slackText);
  expect([paged, others]).toEqual([whole, []]);
  expect(paged).toMatch(/3 open findings in 4 of 6 stacks[\s\S]*2 findings in 2 stacks, at [\s\S]*Fixed \(1\)/);
  expect(sweeps[0].jobs.map(({ stack }) => stack).sort()).toEqual(expect.arrayContaining(['a', 'b', 'd']));
  expect((await sweepAt(service, DUE + HOUR, { slack: world.webhook() }, 2)).digestsQueued).toEqual([]);
});

it('a page that fails is tried again alone, and the digest waits for it', async () => {
  const service = await smallFleet();
  const { queued, run } = await sweepAt(service, DUE, { slack: world.webhook() }, 2);
  const [first, ...others] = queued.splice(0);
  vi.spyOn(service.context.repository, 'sweepPart').mockImplementationOnce(() => {
    throw new Error('throttled');
  });
  await expect(run(first)).rejects.toThrow('throttled');
  for (const job of others) await run(job);
  expect(queued).toEqual([]);
  await run(first);
  await run(queued[0]);
  expect(world.slack.messages.map(slackText)).toEqual([expect.stringContaining('of 6 stacks')]);
});

it('a stack that cannot be read is named, and costs the others nothing', async () => {
  const service = await smallFleet();
  await service.context.repository.history('b').update(() => ({ damaged: true }));
  const { unreadable, jobs } = await sweepAt(service, DUE, { slack: world.webhook() });
  expect([unreadable, jobs.some(({ stack }) => stack === 'd')]).toEqual([['b'], true]);
  expect(slackText(world.slack.messages[0])).toMatch(/1 stack could not be read[\s\S]*• `b`/);
});

it('a stack that is forgotten during the sweep stays forgotten', async () => {
  const service = newService();
  await service.repeat(5, []);
  const { repository } = service.context;
  afterReadingAhead(service, () => forget(service.context, 'app'));
  const { jobs } = await sweepAt(service, MONDAY + 5 * DAY, { slack: world.webhook() });
  expect([jobs, await repository.history('app').read()]).toEqual([[], undefined]);
});

it('a stack whose findings are over costs one read again, and is heard when they return', async () => {
  const service = newService();
  const channels = { slack: world.webhook() };
  await service.repeat(2, sized(1, 2), { apply: true });
  await world.tell(service, channels);
  await service.run([]);
  await world.tell(service, channels);
  await sweepAt(service, MONDAY + 2 * DAY, channels);

  const requests = await requestsOf(service, () => sweepAt(service, MONDAY + 2 * DAY + HOUR, channels));
  expect(requests.join().match(/stack#app/g)).toHaveLength(1);
  await service.run(sized(1, 2));
  expect((await sweepAt(service, service.time, channels)).jobs).toHaveLength(1);
});

it('a finding that returns during the sweep is not taken for settled', async () => {
  const service = newService();
  const channels = { slack: world.webhook() };
  await service.repeat(2, sized(1, 2), { apply: true });
  await service.run([]);
  afterReadingAhead(service, () => service.run(sized(1, 2)));
  expect((await sweepAt(service, MONDAY + 2 * DAY, channels)).jobs).toEqual([]);
  expect(await service.states()).toEqual(['open perpetual x_y.a']);
  expect((await sweepAt(service, service.time + HOUR, channels)).jobs).toEqual([{ stack: 'app', channel: 'slack' }]);
});

it('a silent stack that reports during the sweep keeps its run', async () => {
  const service = newService();
  await service.repeat(5, []);
  afterReadingAhead(service, () => service.run([]));
  const { unreadable } = await sweepAt(service, MONDAY + 5 * DAY, { slack: world.webhook() });
  expect([unreadable, (await service.stack()).cadence.runs]).toEqual([[], 6]);
});

it('idle stacks add no request to a sweep, and look-alikes are not read again for each other', async () => {
  const service = newService();
  const add = async (stacks, prefix, changes) => {
    for (let at = 0; at < stacks; at++) await service.repeat(2, changes, { stack: prefix + at, applied: 'true' });
    await sweepAt(service, service.time, {});
    return (await requestsOf(service, () => sweepAt(service, service.time, {}))).length;
  };
  const few = await add(2, 'stuck', sized(1, 2));
  expect(await add(15, 'idle', [])).toBe(few);
  expect(await add(10, 'alike', sized(1, 2))).toBe(few + 10);
});

it('a read that fails once in a sweep is made again', async () => {
  const service = await smallFleet();
  const { store } = service.context.repository;
  afterReadingAhead(service, () => {
    vi.spyOn(store, 'fetch').mockRejectedValueOnce(new Error('throttled'));
  });
  const { unreadable, jobs } = await sweepAt(service, service.time, { slack: world.webhook() });
  expect([unreadable, jobs.some(({ stack }) => stack === 'a')]).toEqual([[], true]);
});

it('the summary of a very large fleet counts all, and shows the worst that fit a report', async () => {
  const service = await smallFleet();
  const [critical, medium] = [await service.stack('b'), { ...(await service.stack('a')), elsewhere: [] }];
  const copy = (stack, name) => ({ ...stack, name, findings: stack.findings.map((one) => ({ ...one, stack: name })) });
  const stacks = Array.from({ length: 3000 }, (_, at) => copy(at % 100 === 99 ? critical : medium, `s${at}`));
  const summary = mergeSummaries(stacks.map((stack) => summaryOf(stack, new Audience('', []), [], DUE)));
  expect(summary.totals).toMatchObject({ stacks: 3000, counts: { open: 3000, replacing: 30 } });
  const shown = stacksToShow(summary);
  expect([shown.length, shown.filter((name) => name.endsWith('99')).length]).toEqual([REPORT_LIMITS.stacks, 30]);
});

it('a stack costs no more reads however many others have the same diff on the same ID', async () => {
  const service = newService();
  const readsAmong = async (from, to) => {
    for (let at = from; at < to; at++) await service.repeat(2, sized(1, 2), { stack: `s${at}`, applied: 'true' });
    const reads = vi.spyOn(service.context.repository.store, 'get');
    await service.stack('s0');
    const { length } = reads.mock.calls;
    reads.mockRestore();
    return length;
  };
  expect(await readsAmong(0, 20)).toBe(await readsAmong(20, 26));
});
