import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { driftwatch } from '../support/cli.js';
import { folderWith } from '../support/fixtures.js';
import { applied, change, plan, planAsText } from '../support/plans.js';

const STUCK = [change('x_y.z', { size: 1 }, { size: 2 })];

function pipeline(stack = 'app') {
  const cwd = folderWith();
  let written = Date.now() / 1000 - 3600;
  return {
    cwd,
    write(file, content) {
      writeFileSync(join(cwd, file), content);
      written += 60;
      utimesSync(join(cwd, file), written, written);
    },
    push: (...args) => driftwatch(['push', ...args, '--stack', stack, '--to', 'drop'], { cwd }),
    async states(...flags) {
      const { findings, rejected } = (await driftwatch(['scan', 'drop', '--json', ...flags], { cwd })).json;
      return [...findings.map(({ status, kind }) => `${status} ${kind}`), ...rejected.map(({ error }) => error)];
    },
  };
}

it('runs keep the order in which they were pushed, whatever their names, under a stack with a dot', async () => {
  const { write, push, states } = pipeline('.infra/prod');
  for (const [at, run] of ['f1e2d3c', 'утро', 'день', 'a/b', 'a-b'].entries()) {
    write('plan.txt', planAsText(at < 2 ? [] : STUCK));
    await push('plan.txt', '--run', run);
  }
  expect(await states()).toEqual(['open repeating']);
});

it('one JSON plan under two names has not survived its apply', async () => {
  const { write, push, states } = pipeline();
  write('plan.json', plan(STUCK, { timestamp: new Date(Date.now() - 60_000).toISOString() }));
  for (const run of ['7', '8', '9']) await push('plan.json', '--run', run, '--applied', 'true');
  expect(await states()).toEqual([]);
});

it('nor has a text plan whose push is tried again', async () => {
  const { write, push, states } = pipeline();
  write('plan.txt', planAsText(STUCK));
  for (const _ of [1, 2]) {
    await push('plan.txt', '--run', '7', '--applied', 'true');
    expect(await states('--state', 'state')).toEqual([]);
  }
  write('plan.txt', planAsText(STUCK));
  await push('plan.txt', '--run', '7');
  expect(await states('--state', 'state')).toEqual(['open perpetual']);
});

it("one night's apply does not make the next night's branch count", async () => {
  const { cwd, write, push, states } = pipeline();
  write('plan.txt', planAsText(STUCK));
  for (const run of ['1', '2', '3']) await push('plan.txt', '--run', run);
  write('apply.txt', applied());
  await push('plan.txt', 'apply.txt', '--run', 'nightly', '--branch', 'feature');
  write('plan.txt', planAsText([]));
  await push('plan.txt', '--run', 'nightly', '--branch', 'feature');
  expect([await states(), readdirSync(join(cwd, 'drop/app')).length]).toEqual([['open repeating'], 5]);
});

it('a file in UTF-16 is pushed as its text, and a cut or damaged header is refused', async () => {
  const { cwd, write, push, states } = pipeline();
  write('plan.txt', Buffer.from(`\ufeff${planAsText(STUCK)}`, 'utf16le'));
  for (const run of ['1', '2', '3']) await push('plan.txt', '--run', run);
  const sent = gunzipSync(readFileSync(join(cwd, 'drop/app/1.plan.txt.gz'))).toString();
  write('drop/app/4.plan.txt.gz', gzipSync(sent.slice(0, 30)));
  write('drop/app/5.plan.txt', sent.replace('"at":', '"at"'));
  expect(await states()).toEqual([
    'open repeating',
    expect.stringContaining('ends within'),
    expect.stringContaining('damaged'),
  ]);
});

it('a pushed file that an editor has saved keeps its branch', async () => {
  const { cwd, write, push, states } = pipeline();
  write('plan.txt', planAsText(STUCK));
  for (const run of ['1', '2', '3']) await push('plan.txt', '--run', run);
  write('plan.txt', planAsText([]));
  await push('plan.txt', '--run', '4', '--branch', 'feature');
  const sent = gunzipSync(readFileSync(join(cwd, 'drop/app/4.plan.txt.gz'))).toString();
  write('drop/app/4.plan.txt.gz', `\ufeff\r\n${sent.replaceAll('\n', '\r\n')}`);
  expect(await states()).toEqual(['open repeating']);
});

it('a bot token with no channel is an error', async () => {
  expect(await driftwatch(['scan', folderWith()], { env: { DRIFTWATCH_SLACK_BOT_TOKEN: 'xoxb-test' } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('DRIFTWATCH_SLACK_CHANNEL'),
  });
});
