import { describe, expect, it } from 'vitest';
import { fixture, fixturesIn } from '../support/fixtures.js';
import { change, plan, planAsText } from '../support/plans.js';
import { reviewIn } from '../support/review.js';
import { useService } from '../support/service.js';

const newService = useService();
const sized = (before, after) => change('x_y.a', { id: 'a', size: before }, { id: 'a', size: after });

it('the history knows what a baseline does, and for how long; a review changes none of it', async () => {
  const service = newService();
  for (const name of fixturesIn('pull-request').filter((one) => /^\d/.test(one)))
    await service.drop(`app/${name}`, fixture('pull-request', name), { time: Date.parse('2026-12-26T07:06:00Z') });
  const history = service.context.repository.history('app');
  const before = await history.read();

  const { authored, known } = await reviewIn(service, fixture('pull-request', 'proposed.json'));
  expect(authored.map((one) => one.diagnosis.type)).toEqual(['aws_iam_policy', 'aws_cloudwatch_log_group']);
  expect(known.find((one) => one.diagnosis.type === 'terraform_data').diff).toMatchObject({
    kind: 'churning',
    cause: 'volatile-input',
    since: Date.parse(JSON.parse(fixture('pull-request', '02.plan.json')).timestamp),
  });
  expect(await history.read()).toEqual(before);
});

it("another pull request's plan excuses nothing", async () => {
  const service = newService();
  await service.run([]);
  await service.run([sized(1, 2)], { branch: 'feature' });
  expect((await reviewIn(service, plan([sized(1, 2)]))).yours).toEqual(['x_y.a: size']);
});

it('an earlier release does not excuse a rollback to it', async () => {
  const service = newService();
  await service.repeat(3, (at) => [sized(at, at + 1)], { apply: true });
  expect((await reviewIn(service, plan([sized(3, 2)]))).yours).toEqual(['x_y.a: size']);
});

it('a diff that flaps is known while it is away, and its absence is no fix', async () => {
  const service = newService();
  await service.repeat(6, (at) => (at % 2 ? [] : [sized(1, 2)]), { apply: true });
  expect((await reviewIn(service, plan([sized(1, 2)]))).yours).toEqual([]);
  expect((await reviewIn(service, plan())).ended).toEqual([]);
});

it('a hash is known only once it churns on main, and then hides edits', async () => {
  const built = (at) =>
    change('x_y.a', { id: 'a', source_hash: `${at}`.repeat(64) }, { id: 'a', source_hash: `${at + 1}`.repeat(64) });
  const service = newService();
  await service.run([built(1)], { apply: true, commit: 'a' });
  expect((await reviewIn(service, plan([built(8)]))).yours).toEqual(['x_y.a: source_hash']);
  await service.repeat(3, (at) => [built(at + 2)], { apply: true, commit: 'a' });
  expect(await reviewIn(service, plan([built(8)]))).toMatchObject({ yours: [], unseen: ['x_y.a: source_hash'] });
});

it('a finding that the plan no longer shows is ended', async () => {
  const service = newService();
  await service.repeat(2, [sized(1, 2)], { apply: true });
  const [{ id }] = await service.findings();
  expect((await reviewIn(service, plan())).ended).toMatchObject([{ id, kind: 'perpetual' }]);
});

it('with no history, all is yours, and it says why', async () => {
  const { yours, inSight } = await reviewIn(newService(), plan([sized(1, 2)]));
  expect([yours.length, inSight()]).toEqual([1, expect.stringContaining('No plan of this stack')]);
});

describe('a diff that was applied', () => {
  const replaced = (more) =>
    change('x_y.db', { id: 'a' }, {}, { actions: ['delete', 'create'], unknown: { id: true }, ...more });
  const secret = (after) => change('x_y.a', { key: 'old' }, { key: after }, { sensitive: { key: true } });

  it.each([
    ['a value', sized(1, 2), sized(1, 2)],
    ['a triggered replacement', ...Array(2).fill(replaced({ action_reason: 'replace_by_triggers' }))],
    ['a password', secret('first'), secret('second')],
  ])('excuses nothing, until it is seen to come back: %s', async (_, main, proposed) => {
    const service = newService();
    await service.run([main], { apply: true });
    expect((await reviewIn(service, plan([proposed]))).yours).toHaveLength(1);
  });

  it('is known as soon as a fresh value has come back once, and until then stops no `returning` gate', async () => {
    const service = newService();
    const reviewAfter = async (run) => {
      const time = Date.parse(JSON.parse(fixture('pull-request', `${run}.plan.json`)).timestamp) + 1000;
      for (const name of [`${run}.plan.json`, `${run}.apply.txt`])
        await service.drop(`app/${name}`, fixture('pull-request', name), { time });
      return reviewIn(service, fixture('pull-request', '05.plan.json'));
    };
    const first = await reviewAfter('02');
    expect(first.inSight()).toContain('has just applied the same');
    expect([first.yours.length, first.authored.filter(({ comeback }) => comeback)]).toEqual([7, []]);
    expect((await reviewAfter('03')).yours).toEqual([]);
  });

  it('is gone beside one that is stuck', async () => {
    const both = (before, after) => change('x_y.a', { id: 'a', size: 1, n: before }, { id: 'a', size: 2, n: after });
    const service = newService();
    await service.repeat(2, [sized(1, 2)], { apply: true });
    await service.run([both(5, 6)], { apply: true });
    expect((await reviewIn(service, plan([both(5, 6)]))).yours).toEqual(['x_y.a: n']);
    expect((await reviewIn(service, plan([sized(1, 2)]))).yours).toEqual([]);
  });

  it('by `-replace` is never known, however often it was', async () => {
    const asked = replaced({ action_reason: 'replace_by_request' });
    const service = newService();
    await service.repeat(3, [asked], { apply: true });
    expect((await reviewIn(service, plan([asked]))).yours).toHaveLength(1);
  });
});

describe("main's last change, which a pull request's plan lacks", () => {
  const withState = (size) => {
    const resources = [{ address: 'x_y.a', mode: 'managed', type: 'x_y', values: { id: 'a', size } }];
    const entry = change('x_y.a', { id: 'a', size }, { id: 'a', size }, { actions: ['no-op'] });
    return plan([entry], { prior_state: { values: { root_module: { resources } } } });
  };

  it.each([
    ['is cancelled while the state has the old value', withState(1), 1, 0],
    ['was applied if the state has the new one', withState(2), 0, 0],
    ['is in sight, and stops no gate, where the plan has no state', planAsText([]), 0, 1],
  ])('%s', async (_, proposed, yours, doubtful) => {
    const service = newService();
    await service.run([sized(1, 2)]);
    const review = await reviewIn(service, proposed);
    expect([review.yours.length, review.doubtful.length]).toEqual([yours, doubtful]);
    expect(review.inSight().includes('size')).toBe(yours + doubtful > 0);
  });
});
