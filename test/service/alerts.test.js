import { describe, expect, it } from 'vitest';
import { snooze } from '../../lib/service/stacks/triage.js';
import { DAY } from '../../lib/util/time.js';
import { useChannels } from '../support/channels.js';
import { recorded } from '../support/fixtures.js';
import { change, plan } from '../support/plans.js';
import { sized } from '../support/seeds.js';
import { useService } from '../support/service.js';
import { slackText } from '../support/slack.js';
import { uploadsOf } from '../support/timeline.js';
import { skipWaits } from '../support/waits.js';

const newService = useService();
const world = useChannels();
const stuck = (name, more) => change(`x_y.${name}`, { size: 1 }, { size: 2 }, more);
const APPLY = { apply: true };
const titles = () => world.slack.messages.map((message) => slackText(message).split('\n')[0]);

/** Runs these plans, each applied, and tells the channels after each. */
async function play(service, channels, ...plans) {
  for (const changes of plans) {
    await service.run(changes, APPLY);
    await world.tell(service, channels);
  }
}

it('a cascade makes one alert and one all-clear', async () => {
  const service = newService();
  const channels = { slack: world.webhook(), sns: world.topic() };
  for (const { name, body, time } of uploadsOf('deferred-read-cascade')) {
    service.time = time;
    await service.drop(`app/${name}`, body, { time });
    await world.tell(service, channels);
  }
  await play(service, channels, [], []);

  expect(titles()).toEqual(['*`app`: `aws_sns_topic.events` is updated by every apply*', '*`app`: 1 diff is gone*']);
  expect(slackText(world.slack.messages[0])).toContain('9 more resources change because of it');
  expect(world.aws.published).toMatchObject([
    {
      event: { findings: [{ address: 'aws_sns_topic.events', followers: 9 }] },
      attributes: { stack: 'app', events: '["opened"]' },
      email: expect.stringContaining('tracing_config'),
    },
    { event: { resolved: [{ address: 'aws_sns_topic.events', followers: 9 }] } },
  ]);
});

it('an alert shows the values, the evidence, the cause, the fix and the links', async () => {
  const service = newService();
  await service.repeat(2, [stuck('a')], {
    ...APPLY,
    commit: 'abcdef1234',
    url: 'https://github.com/example/infra/actions/runs/88',
  });
  await world.tell(service, { slack: world.webhook() });
  const text = slackText(world.slack.messages[0]);
  for (const part of [
    '~ size = 1 -&gt; 2',
    'is updated by every apply',
    'not-persisted',
    '*Do:*',
    '<https://github.com/example/infra/actions/runs/88|2>',
    '/commit/abcdef1234|abcdef1234>',
  ]) {
    expect(text).toContain(part);
  }
});

it('an alert links its line of code, and its all-clear names the run, the commit and the upgrade', async () => {
  const service = newService();
  const places = { driftwatch_places: [{ address: 'x_y.a', attribute: 'size', file: 'prod/main.tf', line: 7 }] };
  for (const [changes, version] of [
    [[stuck('a')], '1.0.0'],
    [[stuck('a')], '1.0.0'],
    [[], '1.1.0'],
  ]) {
    const run = service.runs + 1;
    const versions = {
      terraform_version: '1.15.5',
      provider_selections: { 'registry.terraform.io/example/x': version },
    };
    await service.drop(`app/${run}.version.json`, JSON.stringify(versions));
    await service.drop(`app/${run}.meta.places.json`, JSON.stringify(places));
    await service.run(changes, {
      ...APPLY,
      commit: `abcdef${run}`,
      url: `https://github.com/example/infra/actions/runs/${run}`,
    });
    await world.tell(service, { slack: world.webhook(), sns: world.topic() });
  }
  const [alert, allClear] = world.slack.messages.map(slackText);
  expect(alert).toContain('<https://github.com/example/infra/blob/abcdef2/prod/main.tf#L7|prod/main.tf:7>');
  expect(allClear).toMatch(
    /gone since 2027-01-04, run <.*\|3>, commit <.*\|abcdef3>, in which x went from 1.0.0 to 1.1.0/,
  );
  expect(world.aws.published.map(({ event }) => event)).toMatchObject([
    { findings: [{ source: { file: 'prod/main.tf', line: 7 }, basis: expect.any(String) }] },
    { resolved: [{ resolution: { run: { commit: 'abcdef3' }, upgrades: [{ name: 'x', to: '1.1.0' }] } }] },
  ]);
});

describe('news', () => {
  it('is a new diff in a stack that already has a finding, a regression, and a rise in severity', async () => {
    const [a, b, replaced] = [stuck('a'), stuck('b'), stuck('a', { forces: ['size'] })];
    await play(
      newService(),
      { sns: world.topic() },
      [a],
      [a],
      [a, b],
      [a, b],
      [a, b],
      [b],
      [a, b],
      [replaced, b],
      [replaced, b],
    );
    const told = world.aws.published.map(
      ({ event }) => `${event.events} ${[...event.findings, ...event.resolved].map(({ address }) => address)}`,
    );
    expect(told).toEqual(['opened x_y.a', 'opened x_y.b', 'resolved x_y.a', 'regressed x_y.a', 'escalated x_y.a']);
  });

  it('is not a changed kind', async () => {
    const service = newService();
    await service.repeat(3, [stuck('a')]);
    await world.tell(service, { slack: world.webhook() });
    await play(service, { slack: world.webhook() }, [stuck('a')], [stuck('a')]);
    expect([await service.states(), titles().length]).toEqual([['open perpetual x_y.a'], 1]);
  });

  it('is not the end of what was never announced, nor a waiting diff that has just been applied', async () => {
    const service = newService();
    await service.repeat(2, [stuck('a')]);
    await play(service, { slack: world.webhook() }, [stuck('a')], []);
    expect([await service.states(), titles()]).toEqual([['resolved repeating x_y.a'], []]);
  });

  it('is a finding that a late run withdraws', async () => {
    const service = newService();
    await service.run([stuck('a')]);
    const late = await service.upload('app/1b.plan.json', plan([]));
    await service.repeat(2, [stuck('a')]);
    await world.tell(service, { slack: world.webhook() });
    await service.deliver(late);
    await world.tell(service, { slack: world.webhook() });
    expect(slackText(world.slack.messages[1])).toContain('withdrawn');
  });
});

it('many long findings make one message within the limits, worst first, in Slack and in each format of SNS', async () => {
  const many = sized(200, 500);
  const service = newService();
  const long = (at) => change(`x_y.r${at}["${'<&界'.repeat(200)}"]`, { a: '&'.repeat(900) }, { a: '界'.repeat(900) });
  const destroyed = change('aws_db_instance.main', {}, null, {
    actions: ['delete'],
    action_reason: 'delete_because_no_resource_config',
  });
  await service.repeat(3, [...Array.from({ length: many - 1 }, (_, at) => long(at)), destroyed]);
  const topics = Object.fromEntries(['standard', 'json', 'chatbot'].map((format) => [format, world.topic(format)]));
  expect(await world.tell(service, { webhook: world.webhook({ buttons: true }), bot: world.bot(), ...topics })).toEqual(
    [],
  );
  expect(titles()).toEqual(
    Array(2).fill(`*\`app\`: \`aws_db_instance.main\` is still to be destroyed after 3 plans (the worst of ${many})*`),
  );
  expect(slackText(world.slack.messages[0]).split('\n')[1]).toContain('aws_db_instance.main');
  const events = world.aws.published.map(({ event }) => event);
  expect(events.filter(({ source }) => source === 'custom')).toMatchObject([
    { version: '1.0', content: { description: expect.stringContaining('aws_db_instance.main') } },
  ]);
  expect(events.flatMap(({ findings, omitted }) => (findings ? findings.length + omitted : []))).toEqual([many, many]);
  expect(events.filter(({ omitted }) => omitted > 0)).toHaveLength(2);
});

it('an event counts the attributes that it leaves out', async () => {
  const service = newService();
  const values = (value) => Object.fromEntries(Array.from({ length: 13 }, (_, at) => [`size_${at}`, value]));
  await service.repeat(3, [change('x_y.a', values(1), values(2))]);
  await world.tell(service, { sns: world.topic() });
  expect(world.aws.published[0].event.findings).toMatchObject([{ attributes: { length: 10 }, moreAttributes: 3 }]);
});

describe('Slack', () => {
  async function withFinding() {
    const service = newService();
    await service.repeat(3, [stuck('a')]);
    return service;
  }

  it('an outage loses nothing, and does not delay SNS', async () => {
    const service = await withFinding();
    const channels = { slack: world.webhook(), sns: world.topic() };
    world.slack.trouble = async () => {
      await expect.poll(() => world.aws.published, { timeout: 8000 }).toHaveLength(1);
      return { status: 500, body: 'rollup_error' };
    };
    expect(await world.tell(service, channels)).toMatchObject([
      { channel: 'slack', error: { lasting: false, message: 'Slack answered 500 rollup_error' } },
    ]);
    world.slack.trouble = undefined;
    await world.tell(service, channels);
    expect([world.slack.messages.length, world.aws.published.length]).toEqual([1, 1]);
  });

  it.each(['webhook', 'bot'])('a %s waits out a short Retry-After, and hands a long one on', async (kind) => {
    const service = await withFinding();
    const waits = skipWaits();
    const limited = (seconds) => ({ status: 429, headers: { 'retry-after': String(seconds) }, body: 'rate_limited' });
    world.slack.trouble = () => limited(120);
    expect(await world.tell(service, { slack: world[kind]() })).toMatchObject([
      { error: { lasting: false, retryAfterSeconds: 120 } },
    ]);
    world.slack.trouble = () => (world.slack.attempts === 2 ? limited(1) : undefined);
    await world.tell(service, { slack: world[kind]() });
    expect([world.slack.attempts, world.slack.messages.length, waits]).toEqual([3, 1, [1000]]);
  });

  it('lasting errors are told from passing ones, and none quotes the secret', async () => {
    const failures = await world.tell(await withFinding(), {
      revoked: world.webhook({ secret: async () => `${world.slack.webhookUrl}-old` }),
      channel: world.bot({ channel: '#gone' }),
      unreachable: world.webhook({ secret: async () => 'http://127.0.0.1:2/webhook-secret' }),
    });
    expect(failures.map(({ error }) => [error.message, error.lasting])).toEqual([
      ['Slack answered 404 no_service', true],
      ['Slack refused the message: channel_not_found', true],
      ['Slack could not be reached (ECONNREFUSED)', false],
    ]);
  });

  it('a bot threads the updates, and edits the first message when all of it has resolved', async () => {
    const service = newService();
    const [a, b] = [stuck('a'), stuck('b')];
    await play(service, { slack: world.bot() }, [a, b], [a, b], [b]);
    const [first] = world.slack.messages;
    expect(first.edited).toBeUndefined();
    await play(service, { slack: world.bot() }, []);
    expect(world.slack.messages.map(({ thread_ts }) => thread_ts)).toEqual([undefined, first.ts, first.ts]);
    expect(titles()[0]).toBe('*`app`: resolved*');
  });

  it('a first message that was deleted does not hold back the all-clear', async () => {
    const service = newService();
    await play(service, { slack: world.bot() }, [stuck('a')], [stuck('a')]);
    world.slack.messages.length = 0;
    await play(service, { slack: world.bot() }, []);
    expect(titles()).toEqual(['*`app`: 1 diff is gone*']);
  });
});

it("a fleet's trouble is one message that names every stack, and so is its end", async () => {
  const service = newService();
  const stacks = Array.from({ length: 5 }, (_, at) => `s${at}`);
  for (const run of [1, 2]) {
    for (const stack of stacks) await service.drop(`${stack}/x${run}.plan.json`, '');
    await world.tell(service, { slack: world.webhook(), sns: world.topic() });
  }
  expect(slackText(world.slack.messages[0])).toMatch(/`s0`, `s1`, `s2`, `s3`, `s4`.*`s0\/x1.plan.json`: It is empty/s);
  expect(world.aws.published.map(({ event }) => event.stack)).toEqual(stacks);
  for (const stack of stacks) await service.run([], { stack });
  await world.tell(service, { slack: world.webhook() });
  expect(titles()).toEqual(['*5 stacks cannot be watched in full*', '*the plans of 5 stacks are being read again*']);
});

it('routes choose by stack, severity and kind', async () => {
  const routes = [
    { channel: 'prod', stacks: ['prod/*'] },
    { channel: 'urgent', minSeverity: 'high' },
    { channel: 'waiting', kinds: ['repeating'] },
  ];
  const service = newService({ routes });
  await service.repeat(2, [stuck('a')], { ...APPLY, stack: 'prod/a' });
  await service.repeat(2, [stuck('a', { forces: ['size'] })], { ...APPLY, stack: 'test/b' });
  await service.repeat(3, [stuck('a')], { stack: 'test/c' });
  const heardBy = async (name) => {
    await world.tell(service, { [name]: world.topic() });
    return world.aws.published.splice(0).map(({ event }) => event.stack);
  };
  expect([await heardBy('prod'), await heardBy('urgent'), await heardBy('waiting'), await heardBy('unrouted')]).toEqual(
    [['prod/a'], ['test/b'], ['test/c'], ['prod/a', 'test/b', 'test/c']],
  );
});

it('a route mentions its people for the alerts that it matches, and for no all-clear', async () => {
  const routes = [{ channel: 'slack' }, { channel: 'slack', minSeverity: 'high', mention: ['U024BE7LH', 'here'] }];
  const [mild, severe] = [stuck('a'), stuck('b', { forces: ['size'] })];
  await play(newService({ routes }), { slack: world.webhook() }, [mild], [mild], [mild, severe], [mild, severe], []);
  expect(titles().map((title) => title.split('*')[0])).toEqual(['', '<@U024BE7LH> <!here> ', '']);
});

it.each([
  [{ routes: [{ channel: 'slack', mention: ['@platform'] }] }, 'routes[0].mention[0]: expected a Slack member ID'],
  [{ routes: [{ channel: 'slack', mention: ['U024BE7LH><!channel'] }] }, 'expected a Slack member ID'],
  [{ reportUrl: 'drift.example.com' }, 'reportUrl: expected a URL'],
  [{ reportUrl: 'javascript:alert(1)' }, 'reportUrl: expected a URL'],
  [{ reportUrl: 'https://drift.example.com/?a=1' }, 'with no ? or #'],
  [{ reportUrl: 'https://me:pw@drift.example.com/' }, 'leave the user and password out'],
])('the settings %j are refused', (settings, message) => {
  expect(() => newService(settings)).toThrow(message);
});

describe('triage', () => {
  const tagged = (more) =>
    change('module.a.x_y.z["k"]', { tags: { 'scan:at': '1' }, size: 1 }, { tags: {}, size: 1, ...more });

  it.each([
    { stack: 'a*' },
    { address: 'module.a.x_y.z' },
    { address: '*.z["k"]', attribute: 'tags' },
    { attribute: 'tags["scan:*"]' },
    { cause: 'competing-owner' },
    { cause: '*-owner' },
  ])('the rule %j keeps it quiet', async (rule) => {
    const service = newService({ ignore: [{ ...rule, reason: 'the scanner' }] });
    await play(service, { slack: world.webhook() }, [tagged()], [tagged()]);
    expect([titles(), (await service.findings())[0].ignored]).toEqual([[], 'the scanner']);
  });

  it('an ignored attribute does not hide a change to another', async () => {
    const service = newService({ ignore: [{ attribute: 'tags', reason: 'the scanner' }] });
    await play(service, { sns: world.topic() }, [tagged()], [tagged()], [tagged({ size: 2 })], [tagged({ size: 2 })]);
    expect(world.aws.published).toMatchObject([
      { event: { findings: [{ causes: ['not-persisted'], attributes: [{ path: 'size' }] }] } },
    ]);
  });

  it('a rule reaches into a document, and must cover all that changes there', async () => {
    const service = newService({ ignore: [{ attribute: 'input.limits.rps', reason: 'tuned live' }] });
    const input = (rps, burst) => ({ input: JSON.stringify({ limits: { rps, burst } }) });
    await service.repeat(
      2,
      [change('x_y.a', input(1, 1), input(2, 1)), change('x_y.b', input(1, 1), input(2, 2))],
      APPLY,
    );
    expect((await service.findings()).map(({ ignored }) => ignored)).toEqual(['tuned live', undefined]);
  });

  it('the followers of an ignored finding are ignored with it', async () => {
    const service = newService({ ignore: [{ address: 'aws_db_snapshot_copy.*', reason: 'known' }] });
    for (const [name, body] of recorded('kms-id-replacement')) await service.drop(`app/${name}`, body);
    expect((await service.findings()).map(({ ignored }) => ignored)).toEqual(['known', 'known']);
  });

  it('a rule holds through its last day', async () => {
    const service = newService({ ignore: [{ stack: 'app', reason: 'migrating', until: '2027-01-05' }] });
    for (const expected of [0, 0, 1]) {
      await play(service, { slack: world.webhook() }, [tagged()], [tagged()]);
      expect(titles()).toHaveLength(expected);
      service.time += DAY;
    }
  });

  it.each([
    ['the time is up', [tagged()], 14 * DAY],
    ['another attribute drives it too', [tagged({ size: 2 })], 0],
    [
      'its action changes',
      [{ ...tagged(), change: { ...tagged().change, actions: ['delete', 'create'], replace_paths: [['tags']] } }],
      0,
    ],
  ])('a snooze ends when %s', async (_, changes, wait) => {
    const service = newService();
    await service.repeat(2, [tagged()], APPLY);
    await snooze(service.context, (await service.findings())[0].id, 14 * DAY, 'next sprint');
    await play(service, { slack: world.webhook() }, [tagged()]);
    expect(titles()).toEqual([]);
    service.time += wait;
    await play(service, { slack: world.webhook() }, changes, changes);
    expect(titles()).toHaveLength(1);
  });
});
