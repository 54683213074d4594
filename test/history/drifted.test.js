import { describe, expect, it } from 'vitest';
import { change } from '../support/plans.js';
import { History } from './in-memory.js';

const QUEUE = 'aws_sqs_queue.jobs';
const GROUP = 'aws_security_group.web';
const RULE = 'aws_security_group_rule.metrics';

/** The plan's change, and the drift that it undoes. */
const byHand = (address, saved, live, planned = saved, more = {}) => ({
  change: change(address, live, planned, { ...(live === null && { actions: ['create'] }), ...more }),
  drift: change(address, saved, live, { ...(live === null && { actions: ['delete'] }), ...more }),
});
const DELAY = byHand(QUEUE, { delay_seconds: 10 }, { delay_seconds: 5 });
const CREATE = (address) => change(address, null, { name: 'a' }, { actions: ['create'] });
const rule = (port, range) => ({ from_port: port, to_port: port, protocol: 'tcp', cidr_blocks: [range] });
const group = (...ingress) => ({ id: 'sg-1', ingress });
const [HTTPS, SSH, METRICS] = [rule(443, '10.0.0.0/8'), rule(22, '0.0.0.0/0'), rule(9100, '10.1.0.0/16')];

const show = (history, found, options = {}) =>
  history.run(
    found.flatMap((one) => one.change ?? []),
    { commit: 'c1', ...options, more: { resource_drift: found.map(({ drift }) => drift), ...options.more } },
  );
const refresh = (history, found, options = {}) =>
  show(
    history,
    found.map(({ drift }) => ({ drift })),
    {
      ...options,
      more: {
        prior_state: { values: { root_module: { resources: [{ address: QUEUE, mode: 'managed' }] } } },
        ...options.more,
      },
    },
  );
const clean = (history, options) =>
  history.run([], {
    commit: 'c1',
    more: { resource_changes: [change('x_y.z', {}, {}, { actions: ['no-op'] })] },
    ...options,
  });
const leftAlone = (history, found, options) =>
  show(
    history,
    found.map(({ drift }) => ({
      drift,
      change: change(drift.address, drift.change.after, drift.change.after, { actions: ['no-op'] }),
    })),
    options,
  );
const endOf = (history) => history.findings().map(({ status, resolution }) => `${status} ${resolution?.reason}`);

async function statesAfter(...steps) {
  const history = new History();
  for (const step of steps) await step(history);
  return history.states();
}
const showing =
  (...found) =>
  (history) =>
    show(history, found);
const applying =
  (...changes) =>
  (history) =>
    history.run(changes, { apply: true, commit: 'c1' });

describe('one JSON plan', () => {
  it.each([
    ['a value', DELAY],
    ['a deleted object', byHand(QUEUE, { name: 'a' }, null)],
    ['a tag', byHand(QUEUE, { tags: {} }, { tags: { Owner: 'ops' } })],
    [
      'a value that the code edits too',
      byHand(QUEUE, { delay_seconds: 10 }, { delay_seconds: 5 }, { delay_seconds: 20 }),
    ],
  ])('shows %s changed by hand', async (_, found) => {
    expect(await statesAfter(showing(found))).toEqual([`open drifted ${QUEUE}`]);
  });

  it.each([
    ['a respelling', byHand('aws_route53_record.a', { name: 'a.example.com' }, { name: 'a.example.com.' })],
    ['a value that may be filled in', byHand('x_y.z', { tier: null }, { tier: 'gold' })],
    ['an autoscaler', byHand('aws_ecs_service.a', { desired_count: 2 }, { desired_count: 9 })],
    ["a scanner's stamp", byHand(QUEUE, { tags: {} }, { tags: { Scanned: '2027-01-04T00:00:00Z' } })],
    ['a rotation that is due', byHand('time_rotating.a', { rotation_days: 1 }, null)],
    ['a local file', byHand('local_file.a', { filename: 'a' }, null)],
    ['an attribute that a provider has learned', byHand('x_y.z', { flag: null }, { flag: false })],
    [
      'an edit beside other drift',
      byHand('x_y.z', { size: 1, etag: 'a' }, { size: 1, etag: 'b' }, { size: 2, etag: 'b' }),
    ],
    [
      'an edit of a respelled value',
      byHand('x_y.z', { policy: '{"a": 1}' }, { policy: '{"a":1}' }, { policy: '{"a":2}' }),
    ],
  ])('does not take %s for one', async (_, found) => {
    expect(await statesAfter(showing(found))).toEqual([]);
  });

  it('tells the element that was added by hand from the one that the code adds', async () => {
    const history = new History();
    await show(history, [
      byHand(GROUP, group(HTTPS), group(HTTPS, SSH), group(HTTPS, { ...METRICS, protocol: 'udp' })),
    ]);
    expect(history.findings()[0].stuck.map(({ advice }) => advice.byHand.effect)).toMatchObject([
      { did: 'opened', ports: '22', range: '0.0.0.0/0' },
    ]);
  });

  it('counts only on a tracked branch', async () => {
    expect(await statesAfter((history) => show(history, [DELAY], { branch: 'pull/7' }))).toEqual([]);
  });

  it('puts many deleted objects under one', async () => {
    const history = new History();
    await show(
      history,
      [...'abcdef'].map((name) => byHand(`aws_sqs_queue.${name}`, { name }, null)),
    );
    expect(history.findings().filter(({ root }) => !root)).toHaveLength(1);
  });
});

describe('the plans before', () => {
  const FILLED = byHand('x_y.z', { tier: null }, { tier: 'gold' });
  const DROPPED = byHand('x_y.z', { label: 'gold' }, { label: '' });

  it.each([FILLED, DROPPED])('tell what a service did to an apply from what someone did later', async (found) => {
    expect(await statesAfter(applying(CREATE('x_y.z')), showing(found), showing(found))).toEqual([]);
    expect(await statesAfter(applying(CREATE('x_y.z')), clean, showing(found))).toEqual(['open drifted x_y.z']);
  });

  it('tell a rule that its rival took away from one that was deleted', async () => {
    const gone = byHand(RULE, { ...METRICS, security_group_id: 'sg-1' }, null);
    expect(await statesAfter(applying(change(GROUP, group(HTTPS, METRICS), group(HTTPS))), showing(gone))).toEqual([]);
    expect(await statesAfter(clean, showing(gone))).toEqual([`open drifted ${RULE}`]);
  });

  it('keep a diff quiet that an older release has seen', async () => {
    const seen = (history) => history.run([DELAY.change]);
    expect(await statesAfter(seen, showing(DELAY))).toEqual([]);
  });
});

describe('it ends', () => {
  it.each([
    [
      'undone',
      'an apply',
      (history) => show(history, [DELAY], { apply: true }).then(() => clean(history, { commit: 'c2' })),
    ],
    ['undone', 'someone', clean],
    ['kept', 'the code', (history) => leftAlone(history, [DELAY], { commit: 'c2' })],
    ['gone', 'what no plan showed', (history) => clean(history, { commit: 'c2' })],
  ])('as %s by %s', async (reason, _, end) => {
    const history = new History();
    await show(history, [DELAY]);
    await end(history);
    expect(endOf(history)).toEqual([`resolved ${reason}`]);
  });

  it.each([
    [
      'three more plans',
      (history) =>
        show(history, [DELAY])
          .then(() => show(history, [DELAY]))
          .then(() => show(history, [DELAY])),
    ],
    ['a plan that did not refresh', (history) => clean(history, { mode: 'targeted' })],
    ['a pull request', (history) => clean(history, { branch: 'pull/7' })],
    ['a refresh that is saved', (history) => refresh(history, []).then(() => history.run([DELAY.change]))],
  ])('not by %s', async (_, next) => {
    expect(await statesAfter(showing(DELAY), next)).toEqual([`open drifted ${QUEUE}`]);
  });

  it('in another kind if it comes back, under the same ID', async () => {
    const undone = (history) => show(history, [DELAY], { apply: true });
    expect(await statesAfter(undone, showing(DELAY))).toEqual([`open perpetual ${QUEUE}`]);
    expect(await statesAfter(undone, clean, undone, clean, showing(DELAY))).toEqual([`open flapping ${QUEUE}`]);
  });
});

describe('refresh-only plans', () => {
  const refreshing =
    (...found) =>
    (history) =>
      refresh(history, found);

  it('open it, and end it', async () => {
    expect(await statesAfter(refreshing(DELAY), refreshing(DELAY))).toEqual([`open drifted ${QUEUE}`]);
    expect(await statesAfter(refreshing(DELAY), refreshing())).toEqual([`resolved drifted ${QUEUE}`]);
  });

  it('share one finding with ordinary plans', async () => {
    const history = new History();
    await refresh(history, [DELAY]);
    const [{ stuck: first }] = history.findings();
    await show(history, [DELAY]);
    expect(history.findings()[0].stuck).toMatchObject([{ parts: first[0].parts, since: first[0].since }]);
  });

  it('leave out what a plan has left alone, even after an apply has saved it', async () => {
    expect(await statesAfter((history) => leftAlone(history, [DELAY]), clean, refreshing(DELAY))).toEqual([]);
  });

  it('leave out what cannot be configured, or is left to the provider', async () => {
    const ROLE = 'aws_iam_role.a';
    const configuration = {
      root_module: { resources: [{ address: ROLE, expressions: { name: { constant_value: 'a' } } }] },
    };
    const found = [
      byHand(ROLE, { managed_policy_arns: [], unique_id: 'a' }, { managed_policy_arns: ['x'], unique_id: 'b' }),
    ];
    expect(
      await statesAfter((history) => refresh(history, found, { more: { configuration, resource_changes: undefined } })),
    ).toEqual([]);
  });

  it('do not date what they find first, after some whose drift was not kept', async () => {
    const history = new History();
    await refresh(history, [DELAY]);
    const [old] = history.window();
    const upgraded = new History();
    upgraded.deliver({ ...old, plan: { ...old.plan, drift: undefined } });
    Object.assign(upgraded, { time: history.time, runs: 1 });
    await refresh(upgraded, [DELAY]);
    await refresh(upgraded, [DELAY, byHand('aws_sqs_queue.other', { name: 'a' }, null)]);
    expect(upgraded.findings().map(({ stuck }) => stuck[0].evidence.caveat)).toEqual(['undated', undefined]);
  });
});

describe('a text plan', () => {
  async function statesOfText(changes, { before = [], commit = 'c1', apply } = {}) {
    const history = new History('text');
    await history.run(before, { commit: 'c1', apply });
    await history.run(changes, { commit });
    return history.states();
  }

  it.each([DELAY.change, CREATE(QUEUE)])('shows it after a clean plan of the same commit', async (one) => {
    expect(await statesOfText([one])).toEqual([`open drifted ${QUEUE}`]);
  });

  it('does not with another commit, or after an apply', async () => {
    expect(await statesOfText([DELAY.change], { commit: 'c2' })).toEqual([]);
    expect(await statesOfText([DELAY.change], { before: [CREATE('x_y.z')], apply: true })).toEqual([]);
  });

  it.each([
    ['name', '1.4.0', '1.5.0'],
    ['name', 'ghcr.io/acme/app:blue', 'ghcr.io/acme/app:green'],
    ['name', 'app-3f9c2ab', 'app-77e01bc'],
    ['name', 'ami-0abc12345', 'ami-0def67890'],
    ['name', '2027-01-03T00:00:00Z', '2027-01-04T00:00:00Z'],
    ['build', 41, 42],
  ])('takes %s = %s for work', async (name, old, planned) => {
    expect(await statesOfText([change('x_y.z', { [name]: old }, { [name]: planned })])).toEqual([]);
  });
});
