import { cpSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { openStateFolder } from '../../lib/adapters/dynamodb/state-folder.js';
import { folderReportStore } from '../../lib/adapters/files/report-folder.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { finishUpgrade } from '../../lib/migration/finish-upgrade.js';
import { Repository } from '../../lib/service/repository.js';
import { parseSettings } from '../../lib/settings/settings.js';
import { itemsIn } from '../support/aws.js';
import { driftwatch } from '../support/cli.js';
import { fixtureJson, fixturePath, folderWith, writeFiles } from '../support/fixtures.js';
import { plan } from '../support/plans.js';

const [{ id, stack }] = fixtureJson('state-0.2.0', 'said.json').findings;
const PAGES = [`findings/${id}.html`, 'findings/gone.html', '2026-12-28/slack.html', 'own/notes.html'];

/** What 0.2.0 stored, with pages that show a password. */
function oldState() {
  const folder = folderWith();
  cpSync(fixturePath('state-0.2.0'), folder, { recursive: true });
  for (const file of PAGES.map((name) => join(folder, 'reports', name))) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, 'sunshine');
    utimesSync(file, 1, 1);
  }
  return folder;
}

async function stackItemsIn(folder) {
  const { client, close } = await openStateFolder(folder, 'alone');
  const items = await itemsIn(client);
  await close();
  return items.filter(({ pk }) => pk.S.startsWith('stack#'));
}

/** Gives each call time for a few items only, as a large table would. Returns what failed. */
async function inSteps(folder, meddle = () => {}) {
  const { store, close } = await openStateFolder(folder, 'alone');
  const repository = new Repository(store);
  const context = { repository, settings: parseSettings({}, 'test'), knowledge: builtInKnowledge(), now: Date.now };
  const [reports, failures] = [folderReportStore(join(folder, 'reports')), []];
  await meddle(store);
  for (let hour = 0; hour < 5; hour++) {
    let steps = 80;
    await finishUpgrade(context, {
      store,
      reports,
      hasTime: () => steps-- > 0,
      onFailure: (error) => failures.push(error),
    });
  }
  await close();
  return failures;
}

it.each([
  ['scan', (folder) => driftwatch(['scan', folderWith(), '--state', folder])],
  ['a few short calls', inSteps],
])('by %s, old items and pages are written again, and each item expires when it did', async (_, run) => {
  const folder = oldState();
  const expiries = (items) => items.map(({ pk, sk, expires }) => `${pk.S} ${sk.S} ${expires?.N}`);
  const before = await stackItemsIn(folder);
  expect(new Set(before.map(({ format }) => format.N))).toEqual(new Set(['1']));
  await run(folder);

  const after = await stackItemsIn(folder);
  expect(new Set(after.map(({ format }) => format.N))).toEqual(new Set(['2']));
  expect(expiries(after)).toEqual(expect.arrayContaining(expiries(before)));
  expect(PAGES.map((name) => readFileSync(join(folder, 'reports', name), 'utf8'))).toEqual([
    expect.stringContaining(id),
    expect.stringContaining('withdrawn'),
    expect.stringContaining('withdrawn'),
    'sunshine',
  ]);
});

it('a stack that cannot be read keeps no other from being written again, and no page from going', async () => {
  const folder = oldState();
  const partition = `stack#${stack}`;
  const failures = await inSteps(folder, async (store) => {
    const { revision } = await store.get({ partition, sort: 'history' });
    await store.put({ partition, sort: 'history' }, { damaged: true }, revision);
  });
  expect(failures).not.toEqual([]);
  const others = (await stackItemsIn(folder)).filter(({ pk }) => pk.S !== partition);
  expect(new Set(others.map(({ format }) => format.N))).toEqual(new Set(['2']));
  expect(readFileSync(join(folder, 'reports', PAGES[0]), 'utf8')).toContain('withdrawn');
});

it('in a state of this release, no page is withdrawn', async () => {
  const folder = folderWith({ 'runs/app/1.plan.json': plan() });
  const scan = () => driftwatch(['scan', 'runs', '--state', 'state'], { cwd: folder });
  await scan();
  writeFiles(folder, { 'state/reports/findings/a.html': 'sunshine' });
  utimesSync(join(folder, 'state/reports/findings/a.html'), 1, 1);
  expect((await scan()).status).toBe(0);
  expect(readFileSync(join(folder, 'state/reports/findings/a.html'), 'utf8')).toBe('sunshine');
});
