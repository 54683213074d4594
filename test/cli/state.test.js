import { appendFileSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ListTablesCommand } from '@aws-sdk/client-dynamodb';
import { expect, it, onTestFinished } from 'vitest';
import { connect } from '../../lib/adapters/dynamodb/embedded-store.js';
import { openStateFolder } from '../../lib/adapters/dynamodb/state-folder.js';
import { driftwatch } from '../support/cli.js';
import { fixture, folderWith, writeFiles } from '../support/fixtures.js';

const PLAN = fixture('cases/seed-healthlake-kms/plan.txt');
const plansIn = (stack) => Object.fromEntries([1, 2, 3].map((run) => [`${stack}/${run}.plan.txt`, PLAN]));

async function scanned() {
  const [folder, state] = [folderWith(plansIn('app')), folderWith()];
  const scan = (...flags) => driftwatch(['scan', folder, '--state', state, ...flags]);
  await scan();
  return { folder, state, scan };
}

it('two folders with the same files share a state, as two stacks', async () => {
  const files = { ...plansIn('prod'), ...plansIn('dev') };
  const [folder, state] = [folderWith(files), folderWith()];
  for (const file of Object.keys(files)) utimesSync(join(folder, file), 1e9, 1e9);
  await driftwatch(['scan', join(folder, 'prod'), '--state', state]);
  const { json } = await driftwatch(['scan', join(folder, 'dev'), '--state', state, '--json']);
  expect(json.findings.map(({ stack }) => stack)).toEqual(['dev', 'prod']);
});

it.each([
  ['another key', { key: 'a'.repeat(64) }, 'is not the one that its table was made with'],
  ['an empty key', { key: '' }, 'is missing or damaged'],
  ['a damaged table', { 'table/CURRENT': 'nonsense' }, 'cannot be opened'],
])('a state with %s is refused, and no all-clear is given', async (_, damage, message) => {
  const { folder, state, scan } = await scanned();
  writeFiles(state, damage);
  writeFiles(folder, { 'app/4.plan.txt': PLAN });
  const { status, stdout, stderr } = await scan();
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining(message)]);
  expect(stderr).toContain(state);
});

it('a line break behind the key does no harm', async () => {
  const { folder, state, scan } = await scanned();
  appendFileSync(join(state, 'key'), '\n');
  writeFiles(folder, { 'app/4.plan.txt': PLAN });
  expect((await scan()).stdout).toContain('4 tracked runs: 1 open finding');
});

it('a table that was emptied is not taken for a new one', async () => {
  const { state } = await scanned();
  rmSync(join(state, 'table/CURRENT'));
  expect((await driftwatch(['findings', '--state', state])).stderr).toContain('Restore the folder from a copy');
});

it("someone's own file named key is left alone", async () => {
  const state = folderWith({ key: 'precious' });
  const { status, stderr } = await driftwatch(['scan', folderWith(), '--state', state]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('a folder of its own')]);
  expect(readFileSync(join(state, 'key'), 'utf8')).toBe('precious');
});

it('a state may lie inside the folder of runs, but not be it', async () => {
  const folder = folderWith(plansIn('app'));
  expect((await driftwatch(['scan', folder, '--state', folder])).stderr).toContain('cannot hold both');
  for (const _ of [1, 2])
    expect((await driftwatch(['scan', folder, '--state', join(folder, 'state'), '--json'])).json.rejected).toEqual([]);
});

it('a changed setting that stored runs do not follow is pointed out, once', async () => {
  const { scan } = await scanned();
  const config = join(folderWith({ 'settings.json': '{"repeatAfter":5}' }), 'settings.json');
  expect((await scan('--config', config)).stderr).toContain('repeatAfter has changed');
  expect((await scan('--config', config)).stderr).toBe('');
});

it('a state that is being served lets in only whoever can read its files', async () => {
  const state = folderWith();
  const host = await openStateFolder(state, 'host');
  onTestFinished(host.close);
  const tablesAt = (address) => connect(address, '').client.send(new ListTablesCommand());
  const { port } = new URL(host.endpoint);
  for (const address of [port, `${port}/${'0'.repeat(64)}`, `${port}/${host.key}`])
    await expect(tablesAt(address)).rejects.toThrow('belongs to another user');
  expect((await tablesAt(readFileSync(join(state, 'driftwatch.port'), 'utf8'))).TableNames).toEqual(['driftwatch']);
  for (const name of ['driftwatch.port', 'key', 'table'])
    expect(statSync(join(state, name)).mode & 0o077, name).toBe(0);
});

it('a command waits for a state that another has open, and gives up in the end', async () => {
  const state = folderWith();
  const first = await openStateFolder(state, 'alone');
  await expect(openStateFolder(state, 'guest', { seconds: 0.1 })).rejects.toThrow('in use by another driftwatch');
  const [second] = await Promise.all([openStateFolder(state, 'guest'), setTimeout(100).then(first.close)]);
  onTestFinished(second.close);
  expect(second.key).toBe(first.key);
});
