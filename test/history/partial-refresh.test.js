import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readContents } from '../../lib/plan/read.js';
import { driftwatch } from '../support/cli.js';
import { fixturePath, folderWith, planOf, sourceOf } from '../support/fixtures.js';
import { change, planAsText, stream } from '../support/plans.js';
import { History } from './in-memory.js';

const [STUCK, OTHER] = ['x_y.stuck', 'x_y.other'].map((address) => change(address, { size: 1 }, { size: 2 }));
const CLEAN = planAsText([]);
const refreshing = (...addresses) => addresses.map((address) => `${address}: Refreshing state... [id=1]\n`).join('');

async function statusAfter(content) {
  const history = new History('text');
  await history.repeat(3, [STUCK], { apply: true });
  await history.drop('4.plan', content);
  return history.findings().map(({ status }) => status);
}

it.each([
  ['open', 'refreshed only what it changes', refreshing('x_y.other') + planAsText([OTHER])],
  ['resolved', 'refreshed its resource too', refreshing('x_y.other', 'x_y.stuck') + planAsText([OTHER])],
  ['resolved', 'refreshed all that is left of the stack', refreshing('x_y.other', 'x_y.third') + planAsText([OTHER])],
  ['open', 'follows -minimal-refresh', `+ terraform plan -minimal-refresh -out=tfplan\n${CLEAN}`],
  ['open', 'follows -refresh=false', `$ tofu -chdir=app plan "-refresh=false"\n${CLEAN}`],
  ['resolved', 'follows -minimal-refresh=false', `+ terraform plan -minimal-refresh=false\n${CLEAN}`],
  ['resolved', 'is followed by a quick plan', `${CLEAN}+ terraform plan -refresh=false\n`],
])('a finding is %s after a plan that %s', async (status, _, content) => {
  expect(await statusAfter(content)).toEqual([status]);
});

it('a stream tells what it refreshed too', async () => {
  const start = (addr) =>
    `${JSON.stringify({ '@level': 'info', type: 'refresh_start', hook: { resource: { addr } } })}\n`;
  const flagOf = async (...refreshed) =>
    (await planOf(refreshed.map(start).join('') + stream('x_y.a'))).refreshedOnlyChanges;
  expect([await flagOf('x_y.a'), await flagOf('x_y.a', 'x_y.b')]).toEqual([true, undefined]);
});

it("push takes -minimal-refresh from Terraform's environment, since no JSON plan shows it", async () => {
  const folder = folderWith();
  await driftwatch(['push', fixturePath('formats/tofu/plan.json'), '--stack', 'app', '--to', folder], {
    env: { TF_CLI_ARGS_plan: '-lock=false -minimal-refresh' },
  });
  const sent = readFileSync(join(folder, 'app', readdirSync(join(folder, 'app'))[0]));
  expect((await readContents(sourceOf(sent))).pushed.metadata.mode).toBe('targeted');
});
