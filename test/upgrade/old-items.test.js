import { cpSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { openStateFolder } from '../../lib/adapters/dynamodb/state-folder.js';
import { folderReportStore } from '../../lib/adapters/files/report-folder.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { Repository } from '../../lib/service/repository.js';
import { parseSettings } from '../../lib/settings/settings.js';
import { itemsIn } from '../support/aws.js';
import { driftwatch } from '../support/cli.js';
import { fixtureJson, fixturePath, folderWith } from '../support/fixtures.js';
import { sweepAt } from '../support/sweep.js';

const [{ id }] = fixtureJson('state-0.2.0', 'said.json').findings;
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

async function sweepOften(folder) {
  const { store, close } = await openStateFolder(folder, 'alone');
  const context = {
    repository: new Repository(store),
    settings: parseSettings({}, 'test'),
    knowledge: builtInKnowledge(),
    now: Date.now,
  };
  for (let hour = 0; hour < 5; hour++)
    await sweepAt({ context }, 0, {}, undefined, folderReportStore(join(folder, 'reports')));
  await close();
}

it.each([
  ['scan', (folder) => driftwatch(['scan', folderWith(), '--state', folder])],
  ['the hourly sweep', sweepOften],
])('%s writes old items and pages again, and keeps when each item expires', async (_, run) => {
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
