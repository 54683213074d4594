import { describe, expect, it } from 'vitest';
import { loadFleet } from '../../lib/service/stacks/load-stacks.js';
import { fixture } from '../support/fixtures.js';
import { applied, change, failed, plan } from '../support/plans.js';
import { useService } from '../support/service.js';

const newService = useService();
const stuck = (size = 2) => [change('x_y.z', { size: 1 }, { size })];
const OTHER = plan([change('x_y.other', { size: 1 }, { size: 2 })]);
const FEATURE = '{"branch": "feature"}';

it.each([
  ['an apply that succeeded', 'resolved', { 'meta.json': FEATURE, 'apply.txt': applied('x_y.other') }],
  ['an apply that failed', 'open', { 'meta.json': FEATURE, 'apply.txt': failed('x_y.other') }],
  ['a stale plan', 'open', { 'meta.json': FEATURE, 'apply.txt': '\nError: Saved plan is stale\n\nIt is.\n' }],
  ['applied: failed', 'open', { 'meta.json': '{"branch": "feature", "applied": "failed"}' }],
  ['metadata that is not JSON', 'open', { 'meta.json': '{"branch": "feature",}' }],
  ['an empty meta.json', 'open', { 'meta.json': '' }],
  ['a branch under another name', 'open', { 'meta.json': '{"ref": "feature"}' }],
  ['a branch that is no text', 'open', { 'meta.json': '{"branch": ["feature"]}' }],
  ['a misspelled mode', 'open', { 'meta.json': '{"branch": "main", "Mode": "targeted"}' }],
  ["a field of the user's own beside its branch", 'resolved', { 'meta.json': '{"branch": "main", "author": "ci"}' }],
])('after a clean plan with %s, a finding is %s', async (_, status, files) => {
  const service = newService();
  await service.repeat(3, stuck());
  for (const [suffix, content] of Object.entries({ 'plan.json': OTHER, ...files }))
    await service.drop(`app/4.${suffix}`, content);
  expect(await service.findings()).toMatchObject([{ status }]);
});

it.each(['main', 'pull/1'])('applies that keep failing on %s are a finding since the first', async (branch) => {
  const service = newService();
  for (const run of [1, 2, 3]) {
    await service.drop(`app/${run}.plan.json`, plan(stuck(run + 1)), { metadata: { branch } });
    await service.drop(`app/${run}.apply.txt`, failed('x_y.z'), { metadata: { branch } });
  }
  expect(await service.findings()).toMatchObject([{ status: 'open', kind: 'failing', since: { run: { name: '1' } } }]);
  await service.drop('app/4.plan.json', plan());
  expect(await service.findings()).toMatchObject([{ status: 'resolved' }]);
});

it("an apply that failed on a branch makes main's next plan of that diff failing", async () => {
  const service = newService();
  await service.drop('app/1.plan.json', plan(stuck()), { metadata: { branch: 'feature' } });
  await service.drop('app/1.apply.txt', failed('x_y.z'));
  expect(await service.states()).toEqual([]);
  await service.drop('app/2.plan.json', plan(stuck()));
  expect(await service.states()).toEqual(['open failing x_y.z']);
});

it.each([
  [['develop', 'develop', 'develop'], ['develop']],
  [['pull/1', 'pull/1', 'pull/1'], []],
  [['a', 'b', 'c'], []],
  [['main', 'develop', 'develop', 'develop'], []],
])('plans of %j leave a stack unwatched on %j', async (branches, unwatched) => {
  const service = newService();
  for (const branch of branches) await service.run([], { branch });
  expect((await service.stack()).troubles.map(({ branch }) => branch)).toEqual(unwatched);
});

describe.each(['{stack}/{run}/{file}', '{stack}/*/{file}', '{stack}/{run}-*/{file}'])(
  'under the key pattern %s',
  (keyPattern) => {
    const stacksAfter = async (content, metadata) => {
      const service = newService({ keyPattern });
      await service.drop('prod/web-1/plan.txt', content, { metadata });
      return (await loadFleet(service.context)).map(({ name }) => name);
    };

    it("metadata cannot name a sibling of the file's folder", async () => {
      expect(await stacksAfter(plan(), { stack: 'prod/db' })).toEqual(['prod']);
    });

    it('nor can the name of a unit', async () => {
      const stacks = await stacksAfter(fixture('formats/terragrunt/run-all-plan.parallel.txt'));
      expect(stacks).toEqual(['prod', 'prod/[app]', 'prod/[network]']);
    });
  },
);
