import { expect, it } from 'vitest';
import { fleetChecks } from '../../lib/report/doctor.js';
import { snooze } from '../../lib/service/stacks/triage.js';
import { latestDue } from '../../lib/service/sweep/schedule.js';
import { DAY, HOUR } from '../../lib/util/time.js';
import { useChannels } from '../support/channels.js';
import { change } from '../support/plans.js';
import { MONDAY, useService } from '../support/service.js';
import { slackText } from '../support/slack.js';
import { sweepAt } from '../support/sweep.js';

const newService = useService();
const world = useChannels();
const APPLY = { apply: true };
const stuck = (name) => [change(`x_y.${name}`, { [name]: 1 }, { [name]: 2 })];
const RESPELLED = [change('aws_db_instance.main', { engine: 'mysql' }, { engine: 'MySQL' }, { forces: ['engine'] })];

it.each([
  [{ day: 'monday', hour: 9, timeZone: 'UTC' }, '2027-01-11T08:59:00Z', '2027-01-04'],
  [{ day: 'monday', hour: 9, timeZone: 'UTC' }, '2027-01-11T09:00:00Z', '2027-01-11'],
  [{ day: 'monday', hour: 9, timeZone: 'Europe/Berlin' }, '2027-03-22T07:00:00Z', '2027-03-15'],
  [{ day: 'monday', hour: 9, timeZone: 'Europe/Berlin' }, '2027-03-29T07:00:00Z', '2027-03-29'],
  [{ day: 'friday', hour: 0, timeZone: 'Pacific/Auckland' }, '2027-01-07T11:00:00Z', '2027-01-08'],
])('with %j, at %s the digest of %s is the latest due', (schedule, now, week) => {
  expect(latestDue(schedule, Date.parse(now)).week).toBe(week);
});

it('the digest tells the week', async () => {
  const service = newService({
    ignore: [
      { stack: 'gone/*', reason: 'migrated' },
      { stack: 'muted', reason: 'known' },
    ],
  });
  await service.repeat(2, stuck('old'), { ...APPLY, stack: 'old' });
  for (const stack of ['mended', 'relapsed', 'muted', 'dozing'])
    await service.repeat(2, stuck(stack), { ...APPLY, stack });
  await service.run([], { stack: 'relapsed' });
  await service.repeat(5, [], { stack: 'quiet' });
  service.time = MONDAY + 10 * DAY;
  await service.run([], { stack: 'mended' });
  await service.run(stuck('relapsed'), { stack: 'relapsed' });
  for (const stack of ['db/a', 'db/b']) await service.repeat(2, RESPELLED, { ...APPLY, stack });
  await snooze(service.context, (await service.findings('dozing'))[0].id, 7 * DAY, 'next sprint');

  const { reports } = await sweepAt(service, MONDAY + 14 * DAY + 9 * HOUR, {
    slack: world.webhook(),
    sns: world.topic(),
  });
  const text = slackText(world.slack.messages[0]);
  for (const part of [
    /4 open findings in 4 of 8 stacks, 2 more than last week/,
    /Replaced on every apply \(2\)/,
    /2 findings in 2 stacks, at `aws_db_instance\.engine`/,
    /New \(2\)/,
    /Back again \(1\)\*\n• `relapsed`/,
    /Fixed \(1\)\*\n• `mended` `x_y\.mended`: gone from the plan on 2027-01-14, run `\d+`/,
    /Still open, oldest first \(1\)\*\n• `old`, .* open for 14 days/,
    /`quiet` No plan since 2027-01-04/,
    /Snoozes about to end \(1\)\*\n• `dozing`/,
    /match nothing, or have ended \(1\)\*\n• `stack=gone\/\*`/,
    /<https:\/\/reports\.example\.com\/2027-01-18\/slack\.html\|/,
  ]) {
    expect(text).toMatch(part);
  }
  expect(world.aws.published).toMatchObject([{ event: { type: 'digest', open: { count: 4 }, fixed: { count: 1 } } }]);
  expect(reports['2027-01-18/slack.html']).toContain('aws_db_instance.main');
});

it('a quiet week gets one line, once, and a new deployment none', async () => {
  const service = newService();
  service.time = MONDAY + DAY;
  await service.run([]);
  for (const hours of [48, 7 * 24 + 9, 7 * 24 + 9, 7 * 24 + 10])
    await sweepAt(service, MONDAY + hours * HOUR, { slack: world.webhook() });
  expect(world.slack.messages.map(slackText)).toEqual(['*Drift this week: no open findings in 1 stack*']);
});

it('a channel that was down gets its digest in the next sweep, and the others not twice', async () => {
  const service = newService();
  await service.run([]);
  const channels = { slack: world.webhook(), sns: world.topic() };
  world.slack.trouble = () => ({ status: 503 });
  expect(await sweepAt(service, MONDAY + 9 * HOUR, channels)).toMatchObject({
    digestsSent: ['sns'],
    failures: [{ channel: 'slack' }],
  });
  world.slack.trouble = undefined;
  expect(await sweepAt(service, MONDAY + 10 * HOUR, channels)).toMatchObject({ digestsSent: ['slack'], failures: [] });
});

it('each route gets its own stacks, in the digest and in the report', async () => {
  const service = newService({ routes: [{ channel: 'prod', stacks: ['prod/*'] }] });
  for (const stack of ['prod/web', 'test/web']) await service.repeat(3, stuck('a'), { stack });
  const { reports } = await sweepAt(service, MONDAY + 9 * HOUR, { prod: world.webhook() });
  for (const text of [slackText(world.slack.messages[0]), reports['2027-01-04/prod.html']])
    expect([text.includes('prod/web'), text.includes('test/web')]).toEqual([true, false]);
});

it('the sweep asks for a silent stack to be told, once, and for its return', async () => {
  const service = newService();
  const channels = { slack: world.webhook() };
  const jobsAt = async (time) => (await sweepAt(service, time, channels)).jobs;
  await service.repeat(5, []);
  expect(await jobsAt(MONDAY + HOUR)).toEqual([]);
  expect(await jobsAt(MONDAY + 5 * DAY)).toEqual([{ stack: 'app', channel: 'slack' }]);
  await world.tell(service, channels);
  expect(await jobsAt(MONDAY + 6 * DAY)).toEqual([]);
  await service.run([]);
  expect(await jobsAt(service.time)).toHaveLength(1);
});

it('the command for a silent stack names its deployment, in the events and for doctor', async () => {
  const service = newService();
  const channels = { sns: world.topic('json', ' --deployment eu') };
  await service.repeat(5, []);
  await sweepAt(service, MONDAY + 5 * DAY, channels);
  await world.tell(service, channels);
  const said = [
    ...world.aws.published.map(({ event }) => event.troubles[0].message),
    fleetChecks([await service.stack()], [], ' --deployment eu')[0].problem,
  ];
  expect(said).toEqual(Array(3).fill(expect.stringContaining('driftwatch forget app --deployment eu')));
});

it("a channel's headline agrees with its lists and its report, and says what its routes leave out", async () => {
  const service = newService({ routes: [{ channel: 'urgent', minSeverity: 'high' }] });
  await service.repeat(2, [...RESPELLED, ...stuck('mild'), ...stuck('dozing')], APPLY);
  const dozing = (await service.findings()).find(({ address }) => address === 'x_y.dozing');
  await snooze(service.context, dozing.id, 2 * DAY, 'later');
  const { reports } = await sweepAt(service, MONDAY + 9 * HOUR, { urgent: world.webhook() });
  const text = slackText(world.slack.messages[0]);
  expect(text).toMatch(
    /1 open finding in 1 of 1 stack, 1 more than last week; 1 open that this channel's routes leave out\*/,
  );
  for (const shown of [text, reports['2027-01-04/urgent.html']]) expect(shown).not.toMatch(/x_y\.(mild|dozing)/);
});

it('one upgrade that ends findings of several kinds is one entry', async () => {
  const service = newService();
  const policy = (type) => [change(`${type}.a`, { id: 'a', policy: '{"a":1}' }, { id: 'a', policy: '{ "a": 1 }' })];
  const versions = JSON.stringify({ provider_selections: { 'registry.terraform.io/hashicorp/aws': '4.40.0' } });
  for (const stack of ['aws_acmpca_policy', 'aws_api_gateway_rest_api_policy']) {
    await service.repeat(2, policy(stack), { ...APPLY, stack });
    await service.drop(`${stack}/${service.runs}.version.json`, versions);
  }
  await sweepAt(service, MONDAY + 9 * HOUR, { slack: world.webhook() });
  expect(slackText(world.slack.messages[0])).toMatch(
    /One fix, many findings \(1\)\*\n• Upgrading the aws provider to <\S+\|4\.50\.0> or later (?:may end|ends) 2 findings in 2 stacks/,
  );
});
