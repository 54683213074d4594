// The exact text that people read. After a change that is meant, `npm run golden` writes the files again.
import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { useChannels } from '../support/channels.js';
import { driftwatch } from '../support/cli.js';
import { fixturePath, folderWith, recorded } from '../support/fixtures.js';
import { useService } from '../support/service.js';
import { uploadsOf } from '../support/timeline.js';

const PLANS = {
  'key-id-for-arn': 'kms-id-replacement/02.plan.json',
  'deferred-read': 'deferred-read-cascade/02.plan.txt',
  'inline-rules': 'inline-rules-flapping/01.plan.json',
  secrets: 'secrets-canary/02.plan.json',
};
const HISTORIES = ['kms-id-replacement', 'inline-rules-flapping', 'failing-apply'];
const EXTENSIONS = { text: 'txt', markdown: 'md', json: 'json' };

const pretty = (value) => `${JSON.stringify(value, undefined, 2)}\n`;

describe.each(Object.entries(PLANS))('explain of %s', (name, plan) => {
  it.each(Object.entries(EXTENSIONS))('as %s', async (format, extension) => {
    // Where it lies, all the code of this repository would be searched for other readers.
    const cwd = folderWith();
    cpSync(fixturePath('histories', dirname(plan)), join(cwd, dirname(plan)), { recursive: true });
    const { stdout } = await driftwatch(['explain', plan, '--format', format], { cwd });
    await expect(stdout).toMatchFileSnapshot(`outputs/explain/${name}.${extension}`);
  });
});

describe.each(HISTORIES)('the history %s', (history) => {
  const newService = useService();
  const channels = useChannels();

  it('on a terminal and as JSON', async () => {
    const folder = folderWith(recorded(history).map(([name, body]) => [`${history}/${name}`, body]));
    const [text, json] = [await driftwatch(['scan', folder]), await driftwatch(['scan', folder, '--json'])];
    await expect(text.stdout).toMatchFileSnapshot(`outputs/scan/${history}.txt`);
    await expect(json.stdout).toMatchFileSnapshot(`outputs/scan/${history}.json`);
  });

  it('in Slack and on SNS, as each file arrives', async () => {
    const service = newService();
    for (const { name, body, time } of uploadsOf(history)) {
      service.time = time;
      await service.drop(`${history}/${name}`, body, { time });
      await channels.tell(service, { slack: channels.webhook(), sns: channels.topic() });
    }
    const events = channels.aws.published.map(({ event }) => event);
    await expect(pretty(channels.slack.messages)).toMatchFileSnapshot(`outputs/slack/${history}.json`);
    await expect(pretty(events)).toMatchFileSnapshot(`outputs/sns/${history}.json`);
  });
});
