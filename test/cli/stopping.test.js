// What ends a program: a time limit, or Ctrl-C.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { cleanStack, repositoryWith, statusesOf, treeOf } from '../check/support.js';
import { CLI, driftwatch, startDriftwatch } from '../support/cli.js';
import { fixture, folderWith, writeFiles } from '../support/fixtures.js';

const PLAN = fixture('cases/seed-healthlake-kms/plan.txt');
const runs = (...names) => Object.fromEntries(names.map((name) => [`app/${name}.plan.txt`, PLAN]));
const SLOWLY = { timeout: 30_000 };

it('check names a stack that takes too long, and plans the others', async () => {
  const repository = repositoryWith({ ...cleanStack('good'), ...cleanStack('slow'), 'slow/on-plan': 'sleep 60' });
  const result = await repository.check('--json', '--timeout', '1');
  expect([result.status, statusesOf(result)]).toEqual([1, { good: 'clean', slow: 'error' }]);
  expect(result.json.stacks[1].error).toContain('timed out after 1 second,');
});

it('check stops its programs and puts the checkout back on Ctrl-C', async () => {
  const repository = repositoryWith({ ...cleanStack('a'), 'a/on-plan': 'sleep 60' });
  const { cwd, env, scratch } = repository;
  const before = treeOf(cwd);
  const child = spawn(process.execPath, [CLI, 'check'], { cwd, env, stdio: 'ignore' });
  await vi.waitUntil(() => repository.calls().some((call) => call.startsWith('a plan')), 20_000);
  expect(existsSync(join(cwd, 'a/.terraform.lock.hcl'))).toBe(true);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([1, null]);
  expect([treeOf(cwd), readdirSync(scratch)]).toEqual([before, []]);
});

it('scan --watch takes in new files, allows triage meanwhile, and holds its state against a second scan', async () => {
  const [folder, state] = [folderWith(runs(1, 2)), folderWith()];
  const watcher = startDriftwatch(['scan', folder, '--watch', '--state', state]);
  onTestFinished(() => watcher.kill());
  await expect.poll(() => watcher.output, SLOWLY).toContain('Watching');
  expect(await driftwatch(['scan', folder, '--state', state])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('in use by another driftwatch'),
  });
  writeFiles(folder, { 'app/4.plan.txt': '', ...runs(3) });
  await expect.poll(() => watcher.output, SLOWLY).toContain('keeps coming back');
  expect(watcher.output).not.toContain('empty');
  const [, id] = /driftwatch show (\w+) --state/.exec(watcher.output);
  await driftwatch(['snooze', id, '--for', '1d', '--reason', 'later', '--state', state]);
  expect((await driftwatch(['digest', '--state', state])).stdout).toContain('no open findings in 1 stack; 1 snoozed');
  watcher.kill('SIGINT');
  expect(await once(watcher, 'exit')).toEqual([0, null]);
});
