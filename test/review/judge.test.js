import { describe, expect, it } from 'vitest';
import { fixture, fixtureJson } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';
import { reviewOf } from '../support/review.js';

const POLICY = 'module.reader.aws_iam_policy.read';
const WEB_LOGS = 'module.service["web"].aws_cloudwatch_log_group.this';
const MAIN = fixture('pull-request', '04.plan.json');

describe('a recorded pull request', () => {
  it.each(['proposed.json', 'proposed.txt'])('%s has two edits among five known diffs', async (file) => {
    const { yours, authored, known } = await reviewOf(fixture('pull-request', file), MAIN);
    expect(yours).toEqual([`${POLICY}: policy`, `${WEB_LOGS}: retention_in_days`]);
    expect(JSON.stringify(authored[0].reads)).toContain('logs:*');
    expect(known).toHaveLength(5);
  });

  it('a later plan of main has none', async () => {
    expect((await reviewOf(fixture('pull-request', '05.plan.json'), MAIN)).yours).toEqual([]);
  });

  it('says where an edit would not show, also beside an edit that does', async () => {
    const { unseen } = await reviewOf(fixture('pull-request', 'proposed.json'), MAIN);
    expect(unseen).toContain(`${WEB_LOGS}: tags`);
  });

  it('an unknown value that now refers to something else is an edit', async () => {
    const edited = fixtureJson('pull-request', '05.plan.json');
    const [policy] = edited.configuration.root_module.module_calls.reader.module.resources;
    policy.expressions.policy.references = ['data.aws_region.current.name'];
    expect((await reviewOf(JSON.stringify(edited), MAIN)).yours).toEqual([`${POLICY}: policy`]);
  });
});

const update = (before, after, options) => change('x_y.a', { id: 'a', ...before }, { id: 'a', ...after }, options);
const create = (after) => change('x_y.a', null, after, { actions: ['create'] });
const yoursIn = async (proposed, main, options) => (await reviewOf(plan([proposed]), plan([main]), options)).yours;

describe('a change on a resource with a known diff', () => {
  it.each([
    ['another value', update({ n: 1 }, { n: 3 }), update({ n: 1 }, { n: 2 }), 'n'],
    [
      'a new key',
      update({ m: { a: '1' } }, { m: { a: '2', b: '2' } }),
      update({ m: { a: '1' } }, { m: { a: '2' } }),
      'm.b',
    ],
    ['another action', update({ n: 1 }, { n: 2 }, { forces: ['n'] }), update({ n: 1 }, { n: 2 }), 'n'],
    [
      'an edit beside a known replacement',
      update({ n: 1, size: 5 }, { n: 2, size: 9 }, { forces: ['n'] }),
      update({ n: 1, size: 5 }, { n: 2, size: 5 }, { forces: ['n'] }),
      'size',
    ],
    [
      'another position in a list',
      update({ l: ['a', 'c'] }, { l: ['a', 'c', 'b'] }),
      update({ l: ['a', 'c'] }, { l: ['a', 'b', 'c'] }),
      'l[2]',
    ],
    [
      'another secret',
      update({ s: 'a' }, { s: 'c' }, { sensitive: { s: true } }),
      update({ s: 'a' }, { s: 'b' }, { sensitive: { s: true } }),
      's',
    ],
    ['another argument of a new resource', create({ name: 'a', port: 22 }), create({ name: 'a', port: 443 }), 'port'],
    ['an argument taken out of a new resource', create({ name: 'a' }), create({ name: 'a', encrypted: true }), ''],
  ])("is the author's with %s", async (_, proposed, main, path) => {
    expect(await yoursIn(proposed, main)).toEqual([`x_y.a: ${path}`]);
  });

  it('is known though the old value differs', async () => {
    expect(await yoursIn(update({ n: 7 }, { n: 2 }), update({ n: 5 }, { n: 2 }))).toEqual([]);
  });

  it('is known at the address that it is moved to', async () => {
    const moved = { ...update({ n: 1 }, { n: 2 }), address: 'x_y.b', previous_address: 'x_y.a' };
    const { known } = await reviewOf(plan([moved]), plan([update({ n: 1 }, { n: 2 })]));
    expect(known).toMatchObject([{ address: 'x_y.b', action: 'update' }]);
  });

  it('has the severity of the edit alone', async () => {
    const replaced = (size) => plan([update({ n: 1, size: 5 }, { n: 2, size }, { forces: ['n'] })]);
    expect((await reviewOf(replaced(9), replaced(5))).authored[0].severity).toBe('medium');
  });

  it('is known between two text plans', async () => {
    const text = (old) => textPlan('x_y.a', `      ~ n = ${old} -> 2\n        # (3 unchanged attributes hidden)`);
    expect((await reviewOf(text(7), text(5))).yours).toEqual([]);
  });
});

describe('a value that is fresh in every plan', () => {
  const ID = '11111111-2222-3333-4444-555555555555';
  const stamped = (time, { id = ID, planned = time } = {}) =>
    plan([update({ script: `join ${ID} at 2027-01-01T00:00:00Z` }, { script: `join ${id} at ${time}` })], {
      timestamp: planned,
    });
  const main = stamped('2027-01-02T09:00:00Z');

  it("is known where it is each plan's own time", async () => {
    expect((await reviewOf(stamped('2027-01-03T10:00:00Z'), main)).yours).toEqual([]);
  });

  it.each([
    ['a date that someone wrote', stamped('2027-06-01T00:00:00Z', { planned: '2027-01-03T10:00:00Z' })],
    ['another ID beside the time', stamped('2027-01-03T10:00:00Z', { id: ID.replaceAll('1', '9') })],
  ])("is the author's with %s", async (_, proposed) => {
    expect((await reviewOf(proposed, main)).yours).toEqual(['x_y.a: script']);
  });
});

describe('an ignore rule', () => {
  const ignore = [{ attribute: 'tags.Scanned', reason: 'a scanner writes it' }];
  const tagged = (after, options) =>
    plan([
      update(
        { tags: { Scanned: 'x' }, tags_all: { Scanned: 'x' }, n: 1 },
        { tags: {}, tags_all: {}, n: 1, ...after },
        options,
      ),
    ]);

  it('covers its attribute and the copy of it', async () => {
    expect((await reviewOf(tagged(), plan(), { ignore })).yours).toEqual([]);
  });

  it('covers nothing beside it', async () => {
    expect((await reviewOf(tagged({ n: 2 }), plan(), { ignore })).yours).toEqual(['x_y.a: n']);
  });

  it('never covers a replacement that main does not have', async () => {
    expect((await reviewOf(tagged({}, { forces: ['tags'] }), plan(), { ignore })).yours).toHaveLength(1);
  });
});

describe('what a pull request ends', () => {
  it('is a diff that came back, and is gone', async () => {
    const fixed = fixtureJson('pull-request', '05.plan.json');
    fixed.resource_changes = fixed.resource_changes.filter(({ address }) => address !== 'terraform_data.migrate');
    const endedIn = async (more) => (await reviewOf(JSON.stringify({ ...fixed, ...more }), MAIN)).ended;
    expect(await endedIn()).toMatchObject([{ address: 'terraform_data.migrate', cause: 'volatile-input' }]);
    expect(await endedIn({ errored: true })).toEqual([]);
  });

  it('is not a release that main has applied since', async () => {
    expect((await reviewOf(plan(), plan([update({ n: 1 }, { n: 2 })]))).ended).toEqual([]);
  });
});

it('a new diff that an apply will not end is named', async () => {
  const { authored } = await reviewOf(fixture('pull-request', '05.plan.json'), plan());
  const returning = authored.filter((one) => one.comeback).map((one) => one.address);
  expect(returning).toContain('terraform_data.migrate');
  expect((await reviewOf(plan([update({ n: 1 }, { n: 2 })]), plan())).authored[0].comeback).toBeUndefined();
});

it('a baseline that destroys the stack excuses no deletion', async () => {
  const destroy = plan([change('x_y.a', { id: 'a' }, null, { actions: ['delete'] })], {
    driftwatch: { mode: 'destroy' },
  });
  const { authored, known } = await reviewOf(destroy, destroy);
  expect([authored.length > 0, known]).toEqual([true, []]);
});
