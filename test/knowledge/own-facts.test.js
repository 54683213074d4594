import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readConfigFile } from '../../lib/settings/config-file.js';
import { deployedSettings } from '../../lib/settings/knowledge/files.js';
import { watched } from '../infra/watched.js';
import { driftwatch } from '../support/cli.js';
import { folderWith } from '../support/fixtures.js';
import { startFunctions } from '../support/functions.js';
import { change, plan } from '../support/plans.js';

const FACT =
  '- kind: order\n  types: [acme_pool]\n  paths: [members]\n  matters: false\n  source: https://example.com/1\n';
const PLAN = plan([change('acme_pool.a', { members: ['b', 'a'] }, { members: ['a', 'b'] })]);
const RUNS = [1, 2, 3].map((run) => `app/${run}.plan.json`);

const project = (facts = FACT, folder = '') =>
  folderWith({
    [`${folder}driftwatch.config.json`]: JSON.stringify({ knowledge: ['acme.yaml'] }),
    [`${folder}acme.yaml`]: facts,
    'empty.json': plan(),
    ...Object.fromEntries(RUNS.map((name) => [`runs/${name}`, PLAN])),
  });

describe("a user's own fact", () => {
  it('counts in scan, from a path that is relative to the settings', async () => {
    const args = ['scan', 'runs', '--json', '--config', 'ops/driftwatch.config.json'];
    const { json } = await driftwatch(args, { cwd: project(FACT, 'ops/') });
    expect(json.findings).toMatchObject([{ noise: true }]);
  });

  it('counts in explain, which reads the settings by default', async () => {
    const { json } = await driftwatch(['explain', 'runs/app/1.plan.json', '--json'], { cwd: project() });
    expect(json.plans[0].changes).toMatchObject([{ noise: true, basis: 'fact' }]);
  });

  it('that is bad costs push no plan', async () => {
    const args = ['push', 'runs/app/1.plan.json', '--stack', 'app', '--to', 'drop'];
    const { status, stdout, stderr } = await driftwatch(args, { cwd: project(FACT.replace('false', 'never')) });
    expect([status, stdout, stderr]).toEqual([
      0,
      expect.stringContaining('drop'),
      expect.stringContaining('acme.yaml:4'),
    ]);
  });

  it.each([['explain'], ['fix'], ['review', '--baseline', 'empty.json']])(
    'that is bad stops %s, with its file and line',
    async (...command) => {
      const args = [...command, 'runs/app/1.plan.json'];
      const { status, stderr } = await driftwatch(args, { cwd: project(FACT.replace('false', 'never')) });
      expect([status, stderr]).toEqual([1, 'acme.yaml:4: matters: expected true or false (got "never")\n']);
    },
  );

  it("counts in a deployment's functions", async () => {
    const { settings } = readConfigFile(join(project(), 'driftwatch.config.json'));
    const world = await startFunctions({ settings: deployedSettings(settings) });
    onTestFinished(() => world.close());
    for (const name of RUNS) await world.deliver('analyze', [world.aws.put(`plans/${name}`, Buffer.from(PLAN))]);
    expect(await world.findings('app')).toMatchObject([{ noise: true }]);
  });
});

describe('the construct', () => {
  const withFacts = (facts) => watched(() => ({ knowledge: [join(project(facts), 'acme.yaml')] }));

  it("hands on the entries, and not this machine's path", () => {
    const template = JSON.stringify(withFacts(FACT).template());
    expect([template.includes('acme_pool'), template.includes('acme.yaml')]).toEqual([true, false]);
  });

  it('refuses more than a deployment holds', () => {
    const facts = Array.from({ length: 100 }, () => FACT.replace('/1', `/${randomBytes(600).toString('hex')}`));
    expect(() => withFacts(facts.join(''))).toThrow(/a deployment holds 65536.*knowledge files/);
  });
});
