import { describe, expect, it } from 'vitest';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { analyze } from '../../lib/service/ingest/analyze.js';
import { parseDropKey } from '../../lib/service/ingest/drop-key.js';
import { isReporting, loadFleet } from '../../lib/service/stacks/load-stacks.js';
import { fixture, sourceOf } from '../support/fixtures.js';
import { applied, change, plan, textPlan } from '../support/plans.js';
import { useService } from '../support/service.js';

const newService = useService();
const STUCK = [change('x_y.z', { size: 1 }, { size: 2 })];
const TEXT = textPlan('x_y.z', '~ size = 1 -> 2');
const runsByStack = async (service) =>
  Object.fromEntries(
    (await loadFleet(service.context)).filter(isReporting).map(({ name, cadence }) => [name, cadence?.runs]),
  );

it.each([
  ['prod/network/8841.plan.json', 'prod/network', '8841'],
  ['prod/v1.2.plan.apply.txt.gz', 'prod', 'v1.2.plan'],
  ['prod/2027-01-04.log.gz', 'prod', '2027-01-04'],
  ['prod/plan.json', 'prod', ''],
  ['team/../other//7.txt', 'team/other', '7'],
])('%s is of stack %s and run %j', (path, stack, run) => {
  expect(parseDropKey(path, '{stack}/{file}')).toMatchObject({ stack, run });
});

it('a key pattern takes a folder for each run, and refuses what does not fit', async () => {
  const service = newService({ keyPattern: '{stack}/runs/{run}/{file}' });
  await service.drop('prod/app/runs/1/plan.txt', TEXT);
  await service.drop('prod/app/runs/1/apply.txt', applied('x_y.z'));
  await service.drop('prod/app/runs/2/plan.txt', TEXT);
  await service.drop('prod/plan.txt', TEXT);
  expect(await service.states('prod/app')).toEqual(['open perpetual x_y.z']);
  expect((await service.stack('prod')).troubles).toMatchObject([{ key: 'refused:layout' }]);
});

describe('runs', () => {
  it('a second form of a plan is the same run, and the JSON wins', async () => {
    const service = newService();
    for (const run of [1, 2, 3]) {
      await service.drop(`app/${run}.plan.json`, plan([change('x_y.z', { size: 1 }, { size: 3 })]));
      await service.drop(`app/${run}.plan.txt`, TEXT);
    }
    expect(await service.findings()).toMatchObject([
      { evidence: { plans: 3 }, stuck: [{ attribute: { after: '3' } }] },
    ]);
  });

  it('a key that is written again starts a new run, with its own apply', async () => {
    const service = newService();
    for (const _ of [1, 2, 3]) {
      await service.drop('app/plan.txt', TEXT);
      await service.drop('app/apply.txt', applied('x_y.z'));
    }
    expect(await service.findings()).toMatchObject([{ kind: 'perpetual', evidence: { plans: 3, comebacks: 2 } }]);
  });

  it('the same JSON plan written again, or the same event delivered again, does not', async () => {
    const service = newService();
    for (const _ of [1, 2, 3]) await service.drop('json/plan.json', plan(STUCK, { timestamp: '2027-01-04T00:00:00Z' }));
    const event = await service.upload('text/plan.txt', TEXT);
    for (const _ of [1, 2, 3]) await service.deliver(event);
    expect(await runsByStack(service)).toEqual({ json: 1, text: 1 });
  });

  it("an apply with no plan of its name belongs to the last plan before it, but for a pull request's", async () => {
    const service = newService();
    await service.run(STUCK);
    await service.run([], { branch: 'feature' });
    await service.drop('app/job-77.apply.txt', applied('x_y.z'));
    await service.run(STUCK);
    expect(await service.findings()).toMatchObject([{ kind: 'perpetual', evidence: { appliedIn: ['1'] } }]);
  });

  it('a run from before the window changes nothing', async () => {
    const service = newService();
    const late = await service.upload('app/0.plan.json', plan([]), { time: service.time + 90_000 });
    await service.repeat(25, STUCK);
    const before = await service.findings();
    await service.deliver(late);
    expect(await service.findings()).toEqual(before);
    expect(await service.context.repository.file('app', late[0].file.id).read()).toBeDefined();
  });

  it('several unnamed plans in one file resolve nothing', async () => {
    const service = newService();
    await service.repeat(3, STUCK);
    await service.drop('app/4.plan.json', fixture('wrappers/terragrunt-show-all/plan.json'));
    expect(await service.stack()).toMatchObject({
      findings: [{ status: 'open' }],
      troubles: [{ key: 'refused:several-plans' }],
    });
  });
});

describe.each(['before', 'after'])('a meta.json that comes %s its plan', (when) => {
  async function dropped(content, meta) {
    const service = newService();
    const files = [
      ['app/1.meta.json', JSON.stringify(meta)],
      ['app/1.plan.txt', content],
    ];
    for (const [path, body] of when === 'before' ? files : files.reverse()) await service.drop(path, body);
    return service;
  }

  it('may move the run to a stack under its own', async () => {
    const service = await dropped(TEXT, { stack: 'app/blue', run: 'r7', commit: 'abc' });
    expect(await runsByStack(service)).toEqual({ 'app/blue': 1 });
    expect((await service.stack('app/blue')).lastRun).toMatchObject({ name: 'r7', commit: 'abc' });
  });

  it.each(['other', 'app/../../other/x', 'application'])('cannot move it to %s', async (stack) => {
    const stacks = Object.keys(await runsByStack(await dropped(TEXT, { stack })));
    expect(stacks.filter((name) => !`${name}/`.startsWith('app/'))).toEqual([]);
    expect(stacks).toHaveLength(1);
  });

  it('reaches each Terragrunt unit, which is a stack of its own', async () => {
    const service = await dropped(fixture('formats/terragrunt/run-all-plan.parallel.txt'), { commit: 'abc' });
    expect(await runsByStack(service)).toEqual({ 'app/app': 1, 'app/network': 1 });
    expect((await service.stack('app/network')).lastRun.commit).toBe('abc');
  });

  it('is used as far as it can be, and its faults are told', async () => {
    const { lastRun, troubles } = await (
      await dropped(TEXT, { branch: 'main', commit: 'abc', url: 'javascript:alert(1)', time: '04/01/2027' })
    ).stack();
    expect([lastRun.commit, lastRun.url]).toEqual(['abc', undefined]);
    expect(troubles[0].message).toMatch(/"time" is not a time with its zone.*"url" is not an http/);
  });
});

describe('a fault', () => {
  const OPTIONS = {
    keyPattern: '{stack}/{file}',
    knowledge: builtInKnowledge(),
    topStack: 'default',
    keyedHash: (text) => text,
  };
  const upload = (open) => ({ path: 'app/1.plan.txt', version: '1', uploaded: 1, open });

  it('of ours in diagnosing a file is its refusal, which quotes nothing', async () => {
    const keyedHash = () => {
      throw new RangeError('hunter2');
    };
    const [{ file }] = await analyze(
      upload(async () => sourceOf(TEXT)),
      { ...OPTIONS, keyedHash },
    );
    expect(file.refusal).toEqual({ reason: 'fault', message: expect.stringMatching(/RangeError.*please report it/) });
    expect(JSON.stringify(file)).not.toContain('hunter2');
  });

  it('in fetching a file is thrown, so that it is tried again', async () => {
    async function* broken() {
      yield Buffer.from(TEXT.slice(0, 50));
      throw new Error('connection reset');
    }
    await expect(
      analyze(
        upload(async () => ({ bytes: broken() })),
        OPTIONS,
      ),
    ).rejects.toThrow('connection reset');
  });

  it('of ours in the history costs only the file that brings it out', async () => {
    const service = newService();
    const good = (await Promise.all([1, 2, 3].map((run) => service.upload(`app/${run}.plan.txt`, TEXT)))).flat();
    const [{ stack, file }] = await service.upload('app/4.plan.txt', TEXT);
    await service.deliver([...good, { stack, file: { ...file, plan: { ...file.plan, changes: [null] } } }]);
    expect(await service.stack()).toMatchObject({
      findings: [{ status: 'open' }],
      troubles: [{ key: 'refused:fault', file: 'app/4.plan.txt' }],
    });
    await service.deliver(await service.upload('app/5.plan.txt', TEXT));
    expect(await service.stack()).toMatchObject({ findings: [{ status: 'open' }], troubles: [] });
  });
});
