import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { deployedChannels } from '../../lib/adapters/deployed-channels.js';
import { TOPIC } from '../support/aws.js';
import { useChannels } from '../support/channels.js';
import { driftwatch } from '../support/cli.js';
import { fixturePath, folderWith, recorded } from '../support/fixtures.js';
import { change } from '../support/plans.js';
import { useService } from '../support/service.js';
import { slackText } from '../support/slack.js';

const newService = useService();
const world = useChannels();
const stuck = (name, more) => change(`x_y.${name}`, { size: 1 }, { size: 2 }, more);
const ledger = () => folderWith(recorded('kms-id-replacement').map(([name, body]) => [`runs/ledger/${name}`, body]));

async function toldOf(changes, slack = world.webhook()) {
  const service = newService();
  await service.repeat(2, changes, { apply: true });
  await world.tell(service, { slack });
  return slackText(world.slack.messages[0]);
}

it('five changes take under 220 words, the first line has the worst, and each is named', async () => {
  const names = ['a', 'b', 'c', 'd'];
  const changes = names.map((name) => change(`x_${name}.it`, { [name]: 1 }, { [name]: 2 }));
  const text = await toldOf([...changes, stuck('worst', { forces: ['size'] })]);
  expect(text.split('\n')[0]).toBe('*`app`: `x_y.worst` is replaced by every apply (the worst of 5)*');
  expect(text.match(/\S*[a-z]\S*/gi).length).toBeLessThan(220);
  for (const name of names) expect(text).toContain(`\`x_${name}.it\` is updated`);
});

it('advice that entries share is said once', async () => {
  const text = await toldOf(['a', 'b', 'c'].map((name) => stuck(name)));
  expect(text.match(/The cause is not known/g)).toHaveLength(1);
  expect(text.match(/\*Do:\* As for `x_y\.a`/g)).toHaveLength(2);
});

it.each([
  ['DriftWatch', /Where {4}`driftwatch show \w+` \[/],
  ['drift-prod', /`driftwatch show \w+ --deployment drift-prod`/],
])('the commands in a message of the deployment %s lead back to it', async (deployment, command) => {
  const wiring = { deployment, channels: { mail: { type: 'sns', topic: TOPIC, format: 'standard' } } };
  const service = newService();
  await service.repeat(2, [stuck('a')], { apply: true });
  await world.tell(service, Object.fromEntries(deployedChannels(wiring, { endpoint: world.aws.url })));
  expect(world.aws.published[0].email).toMatch(command);
});

it('a command that is printed has the state that was given, quoted', async () => {
  const cwd = ledger();
  const { stdout } = await driftwatch(['scan', 'runs', '--state', 'my state'], { cwd });
  expect(stdout).toMatch(/`driftwatch show \w+ --state 'my state'`/);
  const { stderr } = await driftwatch(['show', '0123456789ab', '--state', 'my state'], { cwd });
  expect(stderr).toContain("`driftwatch findings --all --state 'my state'`");
});

it('with no state there is nothing to show, and --verbose has the rest', async () => {
  const cwd = ledger();
  expect((await driftwatch(['scan', 'runs'], { cwd })).stdout).not.toMatch(/driftwatch show|Evidence/);
  expect((await driftwatch(['scan', 'runs', '--verbose'], { cwd })).stdout).toMatch(/Seen +Applied in runs.*Evidence/s);
});

it('the command that explain prints makes the patch that it shows', async () => {
  const files = ['02.plan.json', 'main.tf'];
  const cwd = folderWith(
    files.map((name) => [`infra/${name}`, readFileSync(fixturePath(`histories/kms-id-replacement/${name}`))]),
  );
  const { stdout } = await driftwatch(['explain', 'infra/02.plan.json'], { cwd });
  await driftwatch(/Safe:\s+`driftwatch (.*)`/.exec(stdout)[1].split(' '), { cwd });
  expect(readFileSync(`${cwd}/infra/main.tf`, 'utf8')).toContain('= aws_kms_key.backup.arn');
});

it("the docs' entry is today's output", () => {
  const [, sample] = /```text\n(.*?)```/s.exec(readFileSync('docs/alerts.md', 'utf8'));
  expect(readFileSync('test/golden/outputs/scan/kms-id-replacement.txt', 'utf8')).toContain(sample);
});
