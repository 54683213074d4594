import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { evidenceOf } from '../../lib/report/history-words.js';
import { applied, change, plan, stream } from '../support/plans.js';
import { useService } from '../support/service.js';

const newService = useService();
const size = (before, after, address = 'x_y.z') => [change(address, { size: before }, { size: after })];
const STUCK = size(1, 2);
const APPLY = { apply: true };

describe('a diff that stays', () => {
  it('is repeating after three plans, and says that it cannot tell', async () => {
    const service = newService();
    await service.repeat(2, STUCK);
    expect(await service.states()).toEqual([]);
    await service.run(STUCK);
    expect(await service.states()).toEqual(['open repeating x_y.z']);
    expect(evidenceOf((await service.findings())[0])).toContain('it may only be waiting');
  });

  it('takes as many plans as the setting says, past the length of the window', async () => {
    const service = newService({ repeatAfter: 25 });
    await service.repeat(24, STUCK);
    expect(await service.states()).toEqual([]);
    await service.run(STUCK);
    expect(await service.states()).toEqual(['open repeating x_y.z']);
  });

  it('was not applied if the serial is unchanged', async () => {
    const service = newService();
    await service.repeat(3, STUCK, { serial: '7' });
    expect(evidenceOf((await service.findings())[0])).toContain('nothing was applied');
  });

  it.each([APPLY, { applied: 'true' }])(
    'is perpetual after two plans with %j between, whatever its old value',
    async (options) => {
      const service = newService();
      await service.run(STUCK, options);
      await service.run(size(5, 2));
      expect(await service.findings()).toMatchObject([{ kind: 'perpetual', cause: 'not-persisted' }]);
    },
  );

  it.each([{ applied: 'false' }, { applied: 'failed' }])('is not proved by %j', async (options) => {
    const service = newService();
    await service.repeat(2, STUCK, options);
    expect(await service.states()).toEqual([]);
  });

  it('is not proved by an apply of another resource', async () => {
    const service = newService();
    await service.run(STUCK);
    await service.drop('app/1.apply.txt', applied('x_y.other'));
    await service.run(STUCK);
    expect(await service.states()).toEqual([]);
  });

  it('is not proved by a plan that was made while another waited for approval', async () => {
    const service = newService();
    await service.repeat(2, STUCK);
    await service.drop('app/1.apply.txt', applied('x_y.z'));
    expect(await service.states()).toEqual([]);
    await service.run(STUCK);
    expect(await service.states()).toEqual(['open perpetual x_y.z']);
  });
});

describe('a finding', () => {
  it('keeps its id as it resolves, regresses, turns into another diff and moves', async () => {
    const service = newService();
    await service.repeat(2, STUCK, APPLY);
    const [{ id }] = await service.findings();
    await service.run([]);
    expect(await service.states()).toEqual(['resolved perpetual x_y.z']);
    await service.run(STUCK, APPLY);
    const mode = (address, more) => change(address, { size: 1, mode: 'a' }, { size: 2, mode: 'b' }, more);
    await service.repeat(2, [mode('x_y.z')], APPLY);
    await service.repeat(2, [mode('x_y.new', { previous_address: 'x_y.z' })]);

    const findings = await service.findings();
    expect(findings).toMatchObject([{ id, address: 'x_y.new', status: 'open', regressions: 1 }]);
    expect(findings[0].timeline.map(({ event }) => event)).toEqual([
      'opened',
      'resolved',
      'regressed',
      'changed',
      'moved',
    ]);
  });

  it('stays open when the stuck attribute wants another value, and ends when a value takes hold', async () => {
    const service = newService();
    await service.repeat(2, STUCK, APPLY);
    await service.run(size(1, 3), APPLY);
    expect(await service.states()).toEqual(['open perpetual x_y.z']);
    await service.run(size(3, 4), APPLY);
    expect(await service.states()).toEqual(['resolved perpetual x_y.z']);
  });

  it('is not resolved by a release that replaces the resource', async () => {
    const service = newService();
    await service.repeat(2, STUCK, APPLY);
    await service.run(
      [change('x_y.z', { size: 1, image: 'a' }, { size: 2, image: 'b' }, { forces: ['image'] })],
      APPLY,
    );
    expect(await service.findings()).toMatchObject([{ status: 'open', severity: 'medium' }]);
  });

  it('needs two clean plans to end, if it flaps', async () => {
    const service = newService();
    await service.repeat(6, (run) => (run % 2 ? [] : STUCK), APPLY);
    expect(await service.findings()).toMatchObject([{ status: 'open', kind: 'flapping', cause: 'competing-owner' }]);
    await service.run([]);
    expect(await service.states()).toEqual(['resolved flapping x_y.z']);
  });

  it('says since when, and what was upgraded in just that run', async () => {
    const service = newService();
    for (const [run, aws] of ['5.1.0', '5.2.0', '5.3.0'].entries()) {
      await service.run(run === 0 ? [] : STUCK, { ...APPLY, commit: `commit${run}` });
      await service.drop(
        `app/${run + 1}.version.json`,
        JSON.stringify({ terraform_version: '1.15.5', provider_selections: { 'hashicorp/aws': aws } }),
      );
    }
    expect((await service.findings())[0].since).toMatchObject({
      run: { name: '2', commit: 'commit1' },
      upgrades: [{ name: 'aws', from: '5.1.0', to: '5.2.0' }],
    });
  });
});

describe.each([
  { mode: 'targeted' },
  { mode: 'refresh-only' },
  { mode: 'destroy' },
  { more: { errored: true } },
  { branch: 'feature' },
])('a plan with %j', (options) => {
  it('neither extends nor ends a streak', async () => {
    const service = newService();
    await service.repeat(2, STUCK, { branch: 'refs/heads/main' });
    await service.run(STUCK, options);
    await service.run([], options);
    expect(await service.states()).toEqual([]);
    await service.run(STUCK);
    await service.run([], options);
    expect(await service.states()).toEqual(['open repeating x_y.z']);
  });
});

it("another branch's plan counts once it is applied", async () => {
  const service = newService();
  await service.repeat(2, STUCK, { ...APPLY, branch: 'feature' });
  expect(await service.states()).toEqual(['open perpetual x_y.z']);
});

describe('ordinary work is never a finding', () => {
  const hash = (run) => createHash('sha256').update(String(run)).digest('base64');
  const edit = (name, valueIn) => (run) => [change('x_y.z', { [name]: valueIn(run) }, { [name]: valueIn(run + 1) })];
  const byCommit = (run) => ({ ...APPLY, commit: `commit${run}` });
  const flags = (on) => ['A', 'B', 'C', 'D', 'E', 'F', 'G'].map((name, at) => ({ name, value: String(at < on) }));
  const rules = (on) => [1, 2, 3, 4, 5, 6, 7].map((port, at) => ({ port, open: at < on }));

  it.each([
    ['release numbers', edit('release', (run) => `1.${run}.0`), APPLY],
    ['image tags with a time in them', edit('container', (run) => `example.com/shop:2027-01-0${run + 1}T1000`), APPLY],
    ['image IDs', edit('ami', (run) => `ami-0123456789abcde${run}`), APPLY],
    ['commit hashes', edit('source', (run) => createHash('sha1').update(String(run)).digest('hex')), APPLY],
    ['a content hash that changes with the commit', edit('source_code_hash', hash), byCommit],
    ['blue and green, switched by commits', edit('live', (run) => ['blue', 'green'][run % 2]), byCommit],
    ['one named element after another given the same value', edit('env', flags), APPLY],
    ['one unnamed element after another given the same value', edit('rule', rules), APPLY],
    [
      'one flag added to a command again and again',
      edit('args', (run) => Array.from({ length: run + 1 }, (_, at) => ['--set', `a${at}=1`]).flat()),
      APPLY,
    ],
    [
      'one range added to one unnamed rule after another',
      edit('rule', (run) =>
        rules(run).map(({ port, open }) => ({ port, cidrs: open ? ['a', 'b', `c${port}`] : ['a'] })),
      ),
      APPLY,
    ],
    ['one element after another removed', edit('ports', (run) => [1, 2, 3, 4, 5, 6, 7].slice(run)), APPLY],
    [
      'replacements on request',
      () => [change('x_y.z', {}, {}, { actions: ['delete', 'create'], action_reason: 'replace_by_request' })],
      APPLY,
    ],
  ])('%s', async (_, changesIn, options) => {
    const service = newService();
    await service.repeat(6, changesIn, options);
    expect(await service.states()).toEqual([]);
  });

  it('an environment that is destroyed each night', async () => {
    const service = newService();
    const nightly = (run) => [
      run % 2 ? change('x_y.z', {}, null, { actions: ['delete'] }) : change('x_y.z', null, {}, { actions: ['create'] }),
    ];
    await service.repeat(7, nightly, APPLY);
    expect(await service.states()).toEqual([]);
  });

  it.each([[APPLY], [{ ...APPLY, commit: 'same' }]])('but a hash that changes with %j is churn', async (options) => {
    const service = newService();
    await service.repeat(3, edit('source_code_hash', hash), options);
    const [finding] = await service.findings();
    expect(finding).toMatchObject({ kind: 'churning', cause: 'volatile-input' });
    expect(evidenceOf(finding).includes('reporting them would settle')).toBe(!options.commit);
  });
});

describe('a replacement on a trigger', () => {
  const restart = change(
    'x_y.restart',
    { id: 'web' },
    { id: 'web' },
    { actions: ['delete', 'create'], action_reason: 'replace_by_triggers' },
  );

  it('follows a finding', async () => {
    const service = newService();
    await service.repeat(2, [restart, ...STUCK], APPLY);
    expect(await service.findings()).toMatchObject([
      { address: 'x_y.z' },
      { address: 'x_y.restart', kind: 'perpetual', cause: 'upstream-change', root: 'x_y.z' },
    ]);
  });

  it('is quiet behind releases, also where a finding could be its trigger', async () => {
    const service = newService();
    const release = (run) => size(run, run + 1, 'x_y.release');
    await service.repeat(4, (run) => [restart, ...release(run)], APPLY);
    await service.repeat(4, (run) => [restart, ...release(run + 4), ...STUCK], APPLY);
    expect(await service.states()).toEqual(['open perpetual x_y.z']);
  });
});

it('a hash that is not known until apply is churn, whatever the commits', async () => {
  const service = newService();
  const resources = [{ address: 'x_y.z', expressions: { triggers: {} } }];
  await service.repeat(
    3,
    (run) => [
      change(
        'x_y.z',
        { triggers: { h: String(run).repeat(40) } },
        { triggers: {} },
        { unknown: { triggers: { h: true } }, forces: ['triggers'] },
      ),
    ],
    (run) => ({ ...APPLY, commit: `commit${run}`, more: { configuration: { root_module: { resources } } } }),
  );
  expect(await service.findings()).toMatchObject([{ kind: 'churning', cause: 'volatile-input' }]);
});

it('access that is added to a policy again and again is no default to adopt', async () => {
  const service = newService();
  const policy = (Principal) => ({ policy: JSON.stringify({ Statement: [{ Effect: 'Allow', Principal }] }) });
  const own = { Service: 'ec2.amazonaws.com' };
  await service.repeat(2, [change('aws_x.z', policy({ ...own, AWS: '999988887777' }), policy(own))], APPLY);
  const [finding] = await service.findings();
  expect([finding.cause, finding.hcl]).toEqual(['external-change', undefined]);
});

it('a failing apply names its runs, blames no outside change, and says what it holds up', async () => {
  const service = newService();
  const more = { resource_drift: size(2, 1) };
  for (const run of [1, 2, 3]) {
    await service.run([...STUCK, ...size(1, 2, 'x_y.behind')], { more });
    await service.drop(`app/${run}.apply.txt`, 'x_y.z: Modifying...\n\nError: too big\n\n  with x_y.z,\n');
  }
  const [failing, behind] = await service.findings();
  expect(failing).toMatchObject({ kind: 'failing', cause: 'real-change', evidence: { appliedIn: ['1', '2'] } });
  expect(evidenceOf(behind)).toContain('put that failure right first');
});

it('two streams are never the same diff, and one does not resolve what it still lists', async () => {
  const service = newService();
  for (const run of ['a1', 'a2', 'a3']) await service.drop(`app/${run}.plan.jsonl`, stream('x_y.z'));
  expect(await service.states()).toEqual([]);
  for (const run of ['b1', 'b2', 'b3']) await service.drop(`app/${run}.plan.json`, plan(STUCK));
  await service.drop('app/c1.plan.jsonl', stream('x_y.z'));
  expect(await service.states()).toEqual(['open repeating x_y.z']);
});
