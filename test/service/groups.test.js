import { describe, expect, it } from 'vitest';
import { findingJson } from '../../lib/report/finding-json.js';
import { notify } from '../../lib/service/notify/notify.js';
import { snooze } from '../../lib/service/stacks/triage.js';
import { DAY } from '../../lib/util/time.js';
import { useChannels } from '../support/channels.js';
import { change } from '../support/plans.js';
import { sized } from '../support/seeds.js';
import { useService } from '../support/service.js';
import { slackText } from '../support/slack.js';
import { uploadsOf } from '../support/timeline.js';

const newService = useService();
const world = useChannels();
const APPLY = { apply: true };
const texts = () => world.slack.messages.map(slackText);
const titles = () => texts().map((text) => text.split('\n')[0]);
const tell = (service) => world.tell(service, { slack: world.webhook(), sns: world.topic() });

async function play(service, stack, ...plans) {
  for (const changes of plans) {
    await service.run(changes, { ...APPLY, stack });
    await tell(service);
  }
}

describe('instances', () => {
  const queue = (key, after = { size: 2 }) =>
    change(`module.m["${key}"].x_y.q[0]`, { size: 1, age: 1 }, { age: 1, ...after });
  const [a, b, c] = ['a', 'b', 'c'].map((key) => queue(key));

  it('are one entry for people, and one finding each for programs', async () => {
    const service = newService();
    await play(service, 'app', [a, b, c], [a, b, c]);
    expect(texts()).toEqual([expect.stringContaining('`module.m.x_y.q` (3 instances) is updated')]);
    const [{ event }] = world.aws.published;
    expect(event.findings.map(({ address }) => address)).toEqual([a, b, c].map(({ address }) => address));
    expect(new Set(event.findings.map(({ group }) => group)).size).toBe(1);
  });

  it('with different causes are told apart', async () => {
    const aged = queue('c', { size: 1, age: 2 });
    await play(newService(), 'app', [a, b, aged], [a, b, aged]);
    expect(titles()).toEqual([expect.stringContaining('(the worst of 2)')]);
  });

  it('get one all-clear when the last has ended, and one that comes later is news once', async () => {
    const service = newService();
    await play(service, 'app', [a, b], [a, b], [b, c], [b, c], [c], [a, c]);
    expect(texts().slice(1)).toEqual([expect.stringContaining(`*Now:* It also affects \`${c.address}\`.`)]);
    await play(service, 'app', []);
    expect(texts()[2]).toMatch(/1 diff is gone.*\(3 instances\): gone since .*run `7`/s);
    expect(world.aws.published.slice(1).map(({ event }) => event)).toMatchObject([
      { findings: [{ address: c.address }] },
      { resolved: [a, b, c].map(({ address }) => ({ address })) },
    ]);
  });

  it('share a snooze, which can be ended from any of them, and does not cover one that comes later', async () => {
    const service = newService();
    await service.repeat(2, [a, b], APPLY);
    await snooze(service.context, (await service.findings())[0].id, 7 * DAY, 'next sprint');
    await play(service, 'app', [a, b, c], [a, b, c]);
    expect(texts()).toEqual([expect.stringContaining(`\`${c.address}\` is updated`)]);
    await snooze(service.context, (await service.findings())[1].id, 0, '');
    await tell(service);
    expect(texts().slice(1)).toEqual([expect.stringContaining('(3 instances)')]);
  });

  it('that start to be replaced are told, though the others are snoozed', async () => {
    const service = newService();
    await service.repeat(2, [a, b], APPLY);
    await snooze(service.context, (await service.findings())[0].id, 7 * DAY, 'next sprint');
    const replaced = change(b.address, { size: 1 }, { size: 2 }, { forces: ['size'] });
    await play(service, 'app', [a, replaced], [a, replaced]);
    expect(texts()).toEqual([expect.stringContaining(`\`${b.address}\` is replaced`)]);
  });
});

it("a root's snooze shows on its followers", async () => {
  const service = newService();
  for (const { name, body, time } of uploadsOf('kms-id-replacement')) await service.drop(`app/${name}`, body, { time });
  await snooze(service.context, (await service.findings()).find(({ root }) => !root).id, 7 * DAY, 'known');
  expect((await service.stack()).findings.map((finding) => findingJson(finding).snooze?.reason)).toEqual([
    'known',
    'known',
  ]);
});

describe('rivals in one stack', () => {
  const [json, text] = [/plan\.json|apply\.txt/, /(?:plan|apply)\.txt/];

  it.each(sized([json], [json, text]))('are told once from %s, with both sides', async (files) => {
    const service = newService();
    for (const { name, body, time } of uploadsOf('inline-rules-flapping', files)) {
      await service.drop(`app/${name}`, body, { time });
      await tell(service);
    }
    expect(texts()[0]).toContain('aws_route_table.private');
    const headings = texts().flatMap((text) => text.match(/\*new, .*/g));
    expect(headings).toEqual([
      // Alone in its message, whose first line names it.
      '*new, medium*',
      expect.stringContaining('high* `aws_security_group.web` and `aws_security_group_rule.metrics` undo each other'),
      expect.stringContaining('medium* `aws_subnet.public` and `aws_ec2_tag.elb_role` undo each other'),
    ]);
    const pair = (await service.findings()).filter(({ type }) => type.startsWith('aws_security_group'));
    expect(pair).toMatchObject(Array(2).fill({ group: pair[0].group, severity: 'high' }));
    const [holder, rule] = pair.sort((one, other) => one.type.length - other.type.length);
    expect(holder.fix).toContain(rule.fix.replace(`In \`${holder.address}\`: `, ''));

    await play(service, 'app', []);
    expect(texts().at(-1)).not.toContain('security_group');
    await play(service, 'app', []);
    expect(texts().at(-1)).toContain('`aws_security_group.web` and its rival `aws_security_group_rule.metrics`');
  });
});

it("a rival is not blamed for its holder's other diff, and does not hide it", async () => {
  const service = newService();
  const rule = change('aws_security_group_rule.a', null, { security_group_id: 'sg-1' }, { actions: ['create'] });
  const holder = change(
    'aws_security_group.a',
    { id: 'sg-1', ingress: [{ to_port: 1 }], size: 1 },
    { id: 'sg-1', ingress: [], size: 2 },
  );
  await play(service, 'app', [rule], [rule], [rule, holder], [rule, holder]);
  expect((await service.findings()).find(({ type }) => type === 'aws_security_group').causes).toEqual([
    'competing-owner',
    'not-persisted',
  ]);
  expect(texts()).toEqual([expect.stringContaining('aws_security_group_rule.a'), expect.stringContaining('size = 1')]);
});

describe('rivals in two stacks', () => {
  const writes = (mine, theirs) => change('x_y.level', { id: 'shared', level: theirs }, { id: 'shared', level: mine });
  const sides = { app: [writes(1, 2)], platform: [writes(2, 1)] };

  async function fight(service, order = ['platform', 'app']) {
    for (const stack of [...order, ...order]) await play(service, stack, sides[stack]);
  }

  it.each([[['platform', 'app']], [['app', 'platform']]])('are each told, and end together: %j', async (order) => {
    const service = newService();
    await fight(service, order);
    const [first, second] = order;
    expect(titles()).toEqual([
      `*\`${first}\`: \`x_y.level\` is updated by every apply*`,
      `*\`${second}\`: \`x_y.level\` and \`x_y.level\` in \`${first}\` undo each other*`,
    ]);
    const [[one], [other]] = [await service.findings('app'), await service.findings('platform')];
    expect([one.group, one.fix]).toEqual([other.group, other.fix]);
    expect(one.fix).toContain('destroy = false');

    await play(service, order[0], []);
    expect(titles()).toHaveLength(2);
    await play(service, order[1], []);
    expect(titles().slice(2)).toEqual(['*`app`: 1 diff is gone*', '*`platform`: 1 diff is gone*']);
  });

  it('are told once when both are notified at the same moment', async () => {
    const service = newService();
    for (const stack of ['app', 'platform']) await service.repeat(2, sides[stack], { ...APPLY, stack });
    const stacks = [await service.stack('platform'), await service.stack('app')];
    await Promise.all(
      stacks.map((stack) => notify(service.context, stack, { name: 'slack', channel: world.webhook() })),
    );
    expect(texts()).toEqual([expect.stringContaining('`x_y.level` and `x_y.level` in `platform` undo each other')]);
  });

  it("are told to each team's own channel", async () => {
    const routes = [
      { channel: 'slack', stacks: ['platform'] },
      { channel: 'sns', stacks: ['app'] },
    ];
    await fight(newService({ routes }));
    expect(titles()).toEqual(['*`platform`: `x_y.level` is updated by every apply*']);
    expect(world.aws.published).toMatchObject([
      { event: { findings: [{ stack: 'app', rival: { stack: 'platform' } }] } },
    ]);
  });

  it('are told by the second stack where the first ignores its side', async () => {
    await fight(newService({ ignore: [{ stack: 'app', reason: 'ours is right' }] }), ['app', 'platform']);
    expect(titles()).toEqual(['*`platform`: `x_y.level` and `x_y.level` in `app` undo each other*']);
  });

  it('of different types are both kept, since either may be the whole object', async () => {
    const service = newService();
    const tag = change('aws_ec2_tag.level', { id: 'vpc-1,level', value: '1' }, { id: 'vpc-1,level', value: '2' });
    const vpc = change('aws_vpc.main', ...['2', '1'].map((level) => ({ id: 'vpc-1', tags: { level } })));
    await service.repeat(2, [vpc], APPLY);
    await service.repeat(2, [tag], { ...APPLY, stack: 'platform' });
    const [{ fix }] = await service.findings('app');
    expect([fix.includes('Delete neither'), fix.includes('removed')]).toEqual([true, false]);
  });

  it('do not share a snooze', async () => {
    const service = newService();
    await fight(service);
    await snooze(service.context, (await service.findings('app'))[0].id, DAY, 'talking to them');
    expect(await service.findings('platform')).toMatchObject([{ snooze: undefined }]);
  });

  it('find each other past any number of stale ownership keys', async () => {
    const service = newService();
    await fight(service);
    const [{ key }] = (await service.stack('app')).record.present.tracks[0].finding.claims;
    for (let at = 0; at < 30; at++) await service.context.repository.ownership(key, `old-${at}`).write(`old-${at}`, 0);
    expect(await service.findings('app')).toMatchObject([{ rival: { stack: 'platform' } }]);
  });

  it('are not blamed for a diff that outlasts them', async () => {
    const service = newService();
    await fight(service);
    await play(service, 'platform', []);
    await play(service, 'app', sides.app);
    expect((await service.findings('app'))[0].rival).toBeUndefined();
    expect(titles()).toHaveLength(2);
  });
});
