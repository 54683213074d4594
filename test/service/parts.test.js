import { describe, expect, it } from 'vitest';
import { findingJson } from '../../lib/report/finding-json.js';
import { forget, snooze } from '../../lib/service/stacks/triage.js';
import { DAY } from '../../lib/util/time.js';
import { useChannels } from '../support/channels.js';
import { change } from '../support/plans.js';
import { useService } from '../support/service.js';
import { slackText } from '../support/slack.js';

const newService = useService();
const world = useChannels();
const APPLY = { apply: true };
const texts = () => world.slack.messages.map(slackText);
const titles = () => texts().map((text) => text.split('\n')[0]);

/** Each list of changes survives an apply, and then the channels are told. */
async function stick(service, stack, ...plans) {
  for (const changes of plans) {
    await service.repeat(changes.length > 0 ? 2 : 1, changes, { ...APPLY, stack });
    await world.tell(service, { slack: world.bot(), sns: world.topic() });
  }
}

const DATABASE = { backup_retention_period: 1, publicly_accessible: true };
const database = (edits) => [change('aws_db_instance.main', DATABASE, { ...DATABASE, ...edits })];
const [RETENTION, PRIVATE] = [{ backup_retention_period: 7 }, { publicly_accessible: false }];
const blocking = (...ranges) => [
  change('aws_wafv2_ip_set.a', { addresses: ['10.0.0.0/24'] }, { addresses: ['10.0.0.0/24', ...ranges] }),
];

describe('a further stuck part', () => {
  it('is a reply that names it first, and its finding keeps its ID', async () => {
    await stick(newService(), 'app', database(RETENTION), database({ ...RETENTION, ...PRIVATE }));
    const [first, reply] = world.slack.messages;
    expect(reply).toMatchObject({ thread_ts: first.ts, reply_broadcast: 'true' });
    expect(slackText(reply)).toMatch(/It also comes back for `publicly_accessible`.\n```\n~ publicly_accessible/);
    expect(slackText(reply).split(/\*(?:Why|Likely):\*/)[1]).not.toContain('backup_retention_period');
    const [opened, escalated] = world.aws.published.map(({ event }) => event.findings[0]);
    expect(escalated).toMatchObject({ id: opened.id, event: 'escalated' });
  });

  it('may be an element of a set, once that has come back itself', async () => {
    const service = newService();
    await stick(service, 'app', blocking('10.0.1.0/24'));
    await service.run(blocking('10.0.1.0/24', '10.0.2.0/24'), APPLY);
    await world.tell(service, { slack: world.bot() });
    expect(titles()).toHaveLength(1);
    await stick(service, 'app', blocking('10.0.1.0/24', '10.0.3.0/24'), blocking('10.0.3.0/24'));
    expect(texts().slice(1)).toEqual([expect.stringContaining('10.0.3.0/24')]);
  });

  it('is not another value of the same attribute', async () => {
    await stick(newService(), 'app', database(RETENTION), database({ backup_retention_period: 14 }));
    expect(titles()).toHaveLength(1);
  });

  it('gets its all-clear while an ignored one stays', async () => {
    const service = newService({ ignore: [{ attribute: 'backup_retention_period', reason: 'known' }] });
    await stick(service, 'app', database({ ...RETENTION, ...PRIVATE }), database(RETENTION));
    expect(texts().at(-1)).toContain('it still has a diff that a rule ignores');
  });
});

it('a diff that returns after an all-clear that may have arrived is told', async () => {
  const service = newService();
  await stick(service, 'app', database(RETENTION));
  world.slack.trouble = (answer) => (world.slack.attempts > 2 ? answer() && { status: 504 } : undefined);
  await stick(service, 'app', []);
  world.slack.trouble = undefined;
  await stick(service, 'app', database(RETENTION));
  expect(titles().slice(1)).toEqual([
    '*`app`: 1 diff is gone*',
    '*`app`, back again: `aws_db_instance.main` is updated by every apply*',
  ]);
});

describe('an element whose set changes in another way in every plan', () => {
  const beside = (run) => {
    const others = Array.from({ length: run + 2 }, (_, at) => `10.1.${at}.0/24`);
    return [
      change('aws_wafv2_ip_set.a', { addresses: others.slice(0, -1) }, { addresses: [...others, '10.9.9.0/24'] }),
    ];
  };

  it.each([
    ['perpetual', 2, APPLY],
    ['repeating', 3, {}],
  ])('is %s after %i plans, and dates from the first', async (kind, plans, options) => {
    const service = newService();
    await service.repeat(plans, beside, options);
    expect(await service.findings()).toMatchObject([{ kind, since: { run: { name: '1' } } }]);
    for (const run of [plans, plans + 1]) {
      await world.tell(service, { slack: world.bot() });
      await service.run(beside(run), options);
    }
    expect(texts()).toEqual([expect.stringContaining('10.9.9.0/24')]);
    expect(texts()[0]).not.toContain('10.1.');
  });

  it('is blamed alone, and the edit beside it is news once that comes back too', async () => {
    const service = newService();
    await service.repeat(2, beside, APPLY);
    await world.tell(service, { slack: world.bot() });
    const [{ stuck }] = await service.findings();
    expect(stuck.map(({ attribute }) => attribute.after)).toEqual(['"10.9.9.0/24"']);
    await service.repeat(2, beside(2), APPLY);
    await world.tell(service, { slack: world.bot() });
    expect(texts()).toEqual([expect.any(String), expect.stringContaining('10.1.3.0/24')]);
  });
});

it('an alert that was sent just before a crash gets its all-clear, and one that was refused gets none', async () => {
  const service = newService();
  const { store } = service.context.repository;
  const { put } = store;
  await service.repeat(2, database(RETENTION), APPLY);
  store.put = (...given) => (world.slack.messages.length > 0 ? Promise.reject(new Error('crash')) : put(...given));
  await world.tell(service, { slack: world.bot() }).catch(() => {});
  store.put = put;
  await stick(service, 'app', []);
  expect(titles()).toEqual([expect.stringContaining('by every apply'), '*`app`: 1 diff is gone*']);

  world.slack.trouble = () => ({ status: 410, body: 'channel_is_archived' });
  await stick(service, 'other', database(RETENTION));
  world.slack.trouble = undefined;
  await stick(service, 'other', []);
  expect(titles()).toHaveLength(2);
});

it('a snooze of a change made by hand covers that change, and not the next', async () => {
  const service = newService();
  const byHand = (live) => {
    const [changed] = database({});
    const drifted = { ...DATABASE, ...live };
    const more = { resource_drift: [change(changed.address, DATABASE, drifted)] };
    return service.run([change(changed.address, drifted, DATABASE)], { more });
  };
  await byHand(RETENTION);
  const [{ id, kind }] = await service.findings();
  await snooze(service.context, id, 30 * DAY, 'later');
  await byHand(RETENTION);
  await world.tell(service, { slack: world.bot() });
  expect([kind, texts()]).toEqual(['drifted', []]);
  await byHand({ ...RETENTION, ...PRIVATE });
  await world.tell(service, { slack: world.bot() });
  expect(texts()).toEqual([expect.stringContaining('publicly_accessible')]);
});

it('a snooze ends with its finding', async () => {
  const service = newService();
  await stick(service, 'app', database(RETENTION));
  await snooze(service.context, (await service.findings())[0].id, 30 * DAY, 'later');
  await stick(service, 'app', [], database(RETENTION));
  expect(titles().at(-1)).toBe('*`app`, back again: `aws_db_instance.main` is updated by every apply*');
});

describe('two diffs that mirror each other', () => {
  const flips = (address, object, attribute, from, to) => [
    change(address, { ...object, [attribute]: from }, { ...object, [attribute]: to }),
  ];
  const logs = (account, from, to, attribute = 'retention_in_days') =>
    flips(
      'aws_cloudwatch_log_group.app',
      { id: '/app', arn: `arn:aws:logs:us-east-1:${account}:log-group:/app` },
      attribute,
      from,
      to,
    );
  const repository = flips('github_repository.api', { id: 'api' }, 'has_wiki', true, false);

  it.each([
    ['on one object', true, logs(1, 30, 7), logs(1, 7, 30)],
    ['in two accounts', false, logs(1, 30, 7), logs(2, 7, 30)],
    ['at two attributes', false, logs(1, 30, 7), logs(1, 7, 30, 'other')],
    ['on two types', false, repository, flips('aws_db_instance.api', { id: 'api' }, 'has_wiki', false, true)],
  ])('%s are rivals: %s', async (_, areRivals, one, other) => {
    const service = newService();
    await stick(service, 'a', one);
    await stick(service, 'b', other);
    expect([(await service.findings('b'))[0].rival !== undefined, titles().length]).toEqual([areRivals, 2]);
  });

  it('that were told together still end in an all-clear when the stack that spoke is retired', async () => {
    const service = newService();
    await service.repeat(2, logs(1, 30, 7), { ...APPLY, stack: 'legacy' });
    await stick(service, 'platform', logs(1, 7, 30));
    await forget(service.context, 'legacy');
    await stick(service, 'platform', []);
    expect(titles().map((title) => title.split(': ')[1])).toEqual([
      expect.stringContaining('undo each other'),
      '1 diff is gone*',
    ]);
    expect(world.aws.published.at(-1).event.resolved).toHaveLength(1);
  });
});

it('a fight is not over while the other side has a diff, and its apply is not denied', async () => {
  const service = newService();
  const id = 'sg-1';
  const group = change('aws_security_group.web', { id, ingress: [{ to_port: 9100 }] }, { id, ingress: [] });
  const rule = change('aws_security_group_rule.a', null, { security_group_id: id }, { actions: ['create'] });
  await service.repeat(4, [group], (run) => ({ apply: run === 3 }));
  await service.run([rule]);
  expect((await service.stack()).findings.map((one) => findingJson(one))).toMatchObject([
    { status: 'open', evidence: 'The same diff in 4 plans in a row, and then an apply in run 4.' },
  ]);
  await service.run([]);
  expect(await service.states()).toEqual(['resolved repeating aws_security_group.web']);
});

it.each(['webhook', 'bot'])("a proxy's page is not Slack's acknowledgement of a %s", async (kind) => {
  const service = newService();
  await service.repeat(2, database(RETENTION), APPLY);
  world.slack.trouble = () => ({ body: '<html>Sign in to the proxy</html>' });
  expect(await world.tell(service, { slack: world[kind]() })).toMatchObject([
    { error: { lasting: false, message: expect.stringContaining("not Slack's") } },
  ]);
  world.slack.trouble = undefined;
  await world.tell(service, { slack: world[kind]() });
  expect(titles()).toHaveLength(1);
});
