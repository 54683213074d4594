import { cpSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openStateFolder } from '../../lib/adapters/dynamodb/state-folder.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { keyedHashWith } from '../../lib/service/context.js';
import { analyze } from '../../lib/service/ingest/analyze.js';
import { ingest, replayStack } from '../../lib/service/ingest/ingest.js';
import { notifyAll } from '../../lib/service/notify/notify-all.js';
import { Repository } from '../../lib/service/repository.js';
import { loadFleet } from '../../lib/service/stacks/load-stacks.js';
import { parseSettings } from '../../lib/settings/settings.js';
import { useChannels } from '../support/channels.js';
import { fixtureJson, fixturePath, folderWith, recorded, sourceOf } from '../support/fixtures.js';
import { plan } from '../support/plans.js';
import { sized } from '../support/seeds.js';
import { slackText } from '../support/slack.js';

const world = useChannels();

/** A service on a copy of the folder that a release wrote, a minute after it did. `record-state.js` makes them. */
async function upgraded(version) {
  const said = fixtureJson(`state-${version}`, 'said.json');
  const folder = folderWith();
  cpSync(fixturePath(`state-${version}`), folder, { recursive: true });
  const { store, key, close } = await openStateFolder(folder, 'alone');
  onTestFinished(close);
  let time = Date.parse(said.time) + 60_000;
  const context = {
    repository: new Repository(store),
    settings: parseSettings({}, 'test'),
    knowledge: builtInKnowledge(),
    now: () => time,
  };
  const options = {
    keyedHash: keyedHashWith(key),
    keyPattern: context.settings.keyPattern,
    knowledge: context.knowledge,
    topStack: 'runs',
  };
  async function drop(path, content) {
    const upload = { path, version: path, uploaded: ++time, open: async () => sourceOf(content) };
    await ingest(context, await analyze(upload, options));
  }
  // The recorded runs are days older than the folder, and their silence is not the point.
  const fleet = () => loadFleet(context, false);
  const findings = async () => (await fleet()).flatMap((stack) => stack.findings);
  const tell = async () => notifyAll(context, await fleet(), new Map([['slack', world.bot()]]));
  return { said, context, drop, findings, tell };
}

const essenceOf = (findings) =>
  Object.fromEntries(
    findings.map(({ id, stack, address, status, kind, snooze }) => [
      id,
      { stack, address, status, kind, snooze: snooze?.reason },
    ]),
  );
const rivalsAcrossStacks = (findings) =>
  findings.flatMap(({ id, stack, rival }) => (rival && rival.stack !== stack ? `${id} ${rival.address}` : [])).sort();

const VERSIONS = ['0.1.0', '0.2.0'];

describe.each(VERSIONS)('the state that %s wrote', (version) => {
  it('has the same findings, snoozes and rivals, and tells nothing twice', async () => {
    const { said, findings, tell } = await upgraded(version);
    const now = await findings();
    // A snooze of 0.1.0 now covers the followers of its finding too.
    const expected = essenceOf(said.findings);
    for (const one of Object.values(expected)) if (one.stack === 'kms-id-replacement') one.snooze = 'kept';
    expect(essenceOf(now)).toEqual(expected);
    expect(new Set(now.map(({ kind }) => kind)).size).toBe(5);
    expect(rivalsAcrossStacks(now)).toEqual(rivalsAcrossStacks(said.findings));
    for (const { status, resolution } of now) expect(resolution !== undefined).toBe(status === 'resolved');
    await tell();
    expect(world.slack.messages.map(slackText)).toEqual([]);
  });
});

describe.each(sized(VERSIONS.slice(-1), VERSIONS))('further runs on the state that %s wrote', (version) => {
  it('tell nothing twice when its runs are judged again, or when the same diffs come once more', async () => {
    const { said, context, drop, findings, tell } = await upgraded(version);
    const going = ['kms-id-replacement', 'deferred-read-cascade', 'two-stacks-app', 'unapplied-text-values'];
    for (const stack of going) {
      await replayStack(context, stack);
      const [, last] = recorded(stack, /plan\.json$/).at(-1);
      await drop(`${stack}/98.plan.json`, JSON.stringify({ ...JSON.parse(last), timestamp: undefined }));
    }
    const statuses = (all) => Object.fromEntries(all.map(({ id, status }) => [id, status]));
    expect(statuses(await findings())).toEqual(statuses(said.findings));
    await tell();
    expect(world.slack.messages.map(slackText)).toEqual([]);
  });

  it('give each all-clear in the thread that it opened', async () => {
    const { said, drop, tell } = await upgraded(version);
    const ending = ['deferred-read-cascade', 'failing-apply', 'stuck-beside-release'];
    for (const stack of ending) for (const run of [98, 99]) await drop(`${stack}/${run}.plan.json`, plan());
    await tell();
    const threads = ending.map((stack) => said.threads.find(({ text }) => text.startsWith(`${stack}:`)).ts);
    expect(world.slack.messages.map(({ thread_ts }) => thread_ts)).toEqual(threads);
  });
});
