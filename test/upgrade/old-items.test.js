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
import { sized } from '../support/seeds.js';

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

const expiries = (items) => items.map(({ pk, sk, expires }) => `${pk.S} ${sk.S} ${expires?.N}`);
const formats = (items) => new Set(items.map(({ format }) => format.N));
const pagesIn = (folder) => PAGES.map((name) => readFileSync(join(folder, 'reports', name), 'utf8'));
const WITHDRAWN = expect.stringContaining('withdrawn');

it('scan writes old items and pages again, and keeps when each item expires', async () => {
  const folder = oldState();
  const before = await stackItemsIn(folder);
  expect(formats(before)).toEqual(new Set(['1']));
  await driftwatch(['scan', folderWith(), '--state', folder]);

  const after = await stackItemsIn(folder);
  expect(formats(after)).toEqual(new Set(['2']));
  expect(expiries(after)).toEqual(expect.arrayContaining(expiries(before)));
  expect(pagesIn(folder)).toEqual([expect.stringContaining(id), WITHDRAWN, WITHDRAWN, 'sunshine']);
});

it('a few short calls do the same, and a stack that cannot be read holds up neither the others nor the pages', async () => {
  const folder = oldState();
  const before = await stackItemsIn(folder);
  const { store, close } = await openStateFolder(folder, 'alone');
  const repository = new Repository(store);
  await repository.history(stack).update(() => ({ damaged: true }));
  const others = (await repository.stacks()).filter((name) => name !== stack);
  const kept = others.slice(0, sized(3, others.length));
  for (const name of others.slice(kept.length)) await repository.listing(name).delete();
  const context = { repository, settings: parseSettings({}, 'test'), knowledge: builtInKnowledge(), now: Date.now };
  const [reports, failures] = [folderReportStore(join(folder, 'reports')), []];
  for (let hour = 0; hour < 5; hour++) {
    let steps = 5 * kept.length;
    const onFailure = (error) => failures.push(error);
    await finishUpgrade(context, { store, reports, hasTime: () => steps-- > 0, onFailure });
  }
  await close();

  expect(failures).not.toEqual([]);
  const after = await stackItemsIn(folder);
  expect(expiries(after)).toEqual(expect.arrayContaining(expiries(before)));
  expect(formats(after.filter(({ pk }) => kept.includes(pk.S.slice('stack#'.length))))).toEqual(new Set(['2']));
  expect(pagesIn(folder)).toEqual([WITHDRAWN, WITHDRAWN, WITHDRAWN, 'sunshine']);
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

it('old pages go though every old stack was forgotten first', async () => {
  const folder = oldState();
  const { store, close } = await openStateFolder(folder, 'alone');
  const repository = new Repository(store);
  for (const name of await repository.stacks()) await repository.listing(name).delete();
  await close();
  await driftwatch(['scan', folderWith(), '--state', folder]);
  expect(pagesIn(folder)).toEqual([WITHDRAWN, WITHDRAWN, WITHDRAWN, 'sunshine']);
});
