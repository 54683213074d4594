// Has a built release write a state folder for the fixtures, from the recorded histories:
//   node test/upgrade/record-state.js PATH/dist/cli/driftwatch.cjs test/fixtures/state-VERSION
// Beside the state it keeps what that release said: its findings, and the Slack messages that opened threads.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { BOT_TOKEN, startSlack } from '../support/slack.js';

const HISTORIES = 'test/fixtures/histories';
/** Each history is a stack. These end early, while their trouble lasts. */
const LAST_RUN = { 'inline-rules-flapping': 5, 'outside-changes': 6 };
const SNOOZED = ['kms-id-replacement', 'lambda-packaging'];

const [cli, state] = process.argv.slice(2);
const runs = mkdtempSync(join(tmpdir(), 'runs-'));
const slack = await startSlack();
const env = {
  DRIFTWATCH_SLACK_BOT_TOKEN: BOT_TOKEN,
  DRIFTWATCH_SLACK_CHANNEL: '#drift',
  DRIFTWATCH_SLACK_API_URL: slack.apiUrl,
};
const driftwatch = async (...args) =>
  (await promisify(execFile)(process.execPath, [cli, ...args, '--state', state], { env, maxBuffer: 2 ** 26 })).stdout;
const findings = async () => JSON.parse(await driftwatch('findings', '--all', '--json')).findings;

function copyRuns(last) {
  for (const stack of readdirSync(HISTORIES)) {
    const isDue = (name) => Number.parseInt(name, 10) <= Math.min(last, LAST_RUN[stack] ?? last);
    const names = readdirSync(join(HISTORIES, stack)).filter((name) => isDue(name) && !/plan.*\.txt$/.test(name));
    for (const name of names) cpSync(join(HISTORIES, stack, name), join(runs, stack, name), { force: false });
  }
}

// In two scans, so that the second has all-clears and escalations for what the first told.
copyRuns(3);
mkdirSync(join(runs, 'unreadable'));
writeFileSync(join(runs, 'unreadable/01.plan.txt'), 'This is no plan.\n');
await driftwatch('scan', runs);
copyRuns(99);
await driftwatch('scan', runs);
for (const stack of SNOOZED) {
  const { id } = (await findings()).find((one) => one.stack === stack && one.status === 'open');
  await driftwatch('snooze', id, '--for', '30d', '--reason', 'kept');
}

const said = {
  time: new Date(),
  findings: (await findings()).map(({ id, stack, address, status, kind, rival, snooze }) => ({
    id,
    stack,
    address,
    status,
    kind,
    rival,
    snooze,
  })),
  threads: slack.messages.filter(({ thread_ts }) => !thread_ts).map(({ ts, text }) => ({ ts, text })),
};
writeFileSync(join(state, 'said.json'), `${JSON.stringify(said, null, 1)}\n`);
for (const path of [runs, ...['lock', 'table/LOCK', 'table/LOG', 'table/LOG.old'].map((name) => join(state, name))])
  rmSync(path, { recursive: true, force: true });
slack.close();
