import { describe, expect, it } from 'vitest';
import { evidenceOf } from '../../lib/report/history-words.js';
import { applied, change, failed, plan, stream } from '../support/plans.js';
import { History, REPEATED_FORMS } from './in-memory.js';

const APPLY = { apply: true };
const FAILS = { apply: 'fails' };
const edit = (before, after, more, address = 'x_y.z', id = 'z') => [
  change(address, { id, ...before }, { id, ...after }, more),
];
const image = (before, after, ...rest) => edit({ image: `v${before}` }, { image: `v${after}` }, {}, ...rest);
const replace = (...rest) => edit({ zone: 'a' }, { zone: 'b' }, { forces: ['zone'] }, ...rest);
const CREATE = [change('x_y.z', null, { zone: 'b' }, { actions: ['create'] })];
const DELETE = [change('x_y.z', { id: 'z' }, null, { actions: ['delete'] })];
const storyOf = (history) => evidenceOf(history.findings()[0].stuck[0]);

describe.each(REPEATED_FORMS)('in %s', (form) => {
  describe('a diff that only changes shape is not over', () => {
    const tag = edit({ tags: { Team: 'a' } }, { tags: { Team: 'b' } });
    const list = (before, after) => edit({ hosts: before }, { hosts: after });
    const policy = (before, after) => edit({ policy: `{"Max":${before}}` }, { policy: `{"Max":${after}}` });
    const stamp = (run, more) =>
      edit({ note: `2026-11-1${run}T10:15:00Z`, ...more?.[0] }, more?.[1], { unknown: { note: true } });

    it.each([
      ['an unapplied value moves on', image(1, 2), image(1, 3), {}],
      ['an unapplied value moves on, and the old one drifts', image(1, 2), image(7, 3), {}],
      ['an element of a list moves on', list(['v1'], ['v2']), list(['v1'], ['v3']), {}],
      ['the only element that is to be added moves on', list(['a'], ['a', 'v2']), list(['a'], ['a', 'v3']), {}],
      ['a value in a document moves on', policy(1, 2), policy(1, 3), {}],
      ['a list has one more edit', list(['a', 'b'], ['a', 'b', 'c']), list(['a', 'b'], ['a', 'c']), APPLY],
      ['a failing replacement becomes a create', replace(), CREATE, FAILS],
      ['a failing create leaves a tainted object', CREATE, replace(), FAILS],
      ['the object is deleted outside', image(1, 2), CREATE, APPLY],
      ['the resource is to be destroyed', image(1, 2), DELETE, APPLY],
      ['its whole map turns unknown', tag, edit({ tags: { Team: 'a' } }, {}, { unknown: { tags: true } }), APPLY],
      [
        'it turns unknown beside a release',
        image(1, 2),
        edit({ image: 'v1', size: 1 }, { size: 2 }, { unknown: { image: true } }),
        APPLY,
      ],
    ])('%s', async (_, stuck, next, options) => {
      const history = new History(form);
      await history.repeat(3, stuck, options);
      await history.repeat(2, next);
      expect(history.findings()).toMatchObject([{ status: 'open', regressions: 0 }]);
      await history.run([]);
      expect(history.findings()).toMatchObject([
        { status: 'resolved', resolution: { reason: 'gone', run: { name: '6' } } },
      ]);
    });

    it('an unknown value churns on beside release after release', async () => {
      const history = new History(form);
      await history.repeat(3, (run) => stamp(run), APPLY);
      await history.repeat(4, (run) => stamp(run + 3, [{ size: run }, { size: run + 1 }]), APPLY);
      expect(history.states()).toEqual(['open churning x_y.z']);
      await history.run(edit({ size: 4 }, { size: 5 }));
      expect(history.states()).toEqual(['resolved churning x_y.z']);
    });

    it.each([
      ['a value', image(1, 2), image(2, 3)],
      ['an element of a list', list(['v1'], ['v2']), list(['v2'], ['v3'])],
      ['a value in a document', policy(1, 2), policy(2, 3)],
    ])('but it is once %s has taken hold, though no apply is reported', async (_, stuck, next) => {
      const history = new History(form);
      await history.repeat(3, stuck);
      await history.run(next);
      expect(history.findings()).toMatchObject([{ status: 'resolved', resolution: { reason: 'took-hold' } }]);
    });
  });

  describe('trouble that repeats while its values do not', () => {
    it('applies that keep failing are failing, until one succeeds', async () => {
      const history = new History(form);
      await history.repeat(2, (run) => image(1, run + 2), FAILS);
      expect(history.states()).toEqual([]);
      await history.run(edit({ size: 1 }, { size: 2 }), FAILS);
      expect(history.findings()[0].stuck).toMatchObject([{ kind: 'failing', evidence: { appliedIn: ['1', '2'] } }]);
      await history.run(image(1, 5), APPLY);
      expect(history.states()).toEqual(['open failing x_y.z']);
      await history.run(image(5, 6));
      expect(history.states()).toEqual(['resolved failing x_y.z']);
    });

    it('an apply that is tried twice in one run is one failure', async () => {
      const history = new History(form);
      await history.run(image(1, 2), FAILS);
      await history.drop('1.apply', failed('x_y.z'));
      await history.run(image(1, 3));
      expect(history.states()).toEqual([]);
    });

    it.each([
      ['a value', (run) => image(1, run + 2)],
      ['an element of a list', (run) => edit({ values: ['v1'] }, { values: [`v${run + 2}`] })],
      ['a value in a document', (run) => edit({ task: '{"image":"v1"}' }, { task: `{"image":"v${run + 2}"}` })],
    ])('%s that stays through three applied new ones is perpetual', async (_, changesIn) => {
      const history = new History(form);
      await history.repeat(3, changesIn, APPLY);
      expect(history.states()).toEqual([]);
      await history.run(changesIn(3));
      expect(history.states()).toEqual(['open perpetual x_y.z']);
      expect(storyOf(history)).toBe(
        'New values were applied in runs `1`, `2` and `3`, and the old one is still there.',
      );
    });

    it.each([
      ['that nobody applies', (run) => image(1, run + 2), {}],
      [
        'beside a default that shows with each',
        (run) => edit({ task: `{"image":"v${run}","cpu":0}` }, { task: `{"image":"v${run + 1}"}` }),
        APPLY,
      ],
      ['that each add a key to a document', (run) => edit({ env: '{"a":1}' }, { env: `{"a":1,"k${run}":1}` }), APPLY],
    ])('but releases %s are quiet', async (_, changesIn, options) => {
      const history = new History(form);
      await history.repeat(6, changesIn, options);
      expect(history.states()).toEqual([]);
    });
  });

  describe('`terraform state mv`', () => {
    it('is followed by the ID, before and after the finding opens', async () => {
      const history = new History(form);
      await history.repeat(2, image(1, 2));
      await history.run(image(1, 2, 'x_y.second'));
      const [{ id }] = history.findings();
      await history.run(image(1, 3, 'module.app.x_y.third'));
      expect(history.findings()).toMatchObject([{ id, address: 'module.app.x_y.third', status: 'open' }]);
      expect(history.row('module.app.x_y.third')).toEqual(Array(4).fill('planned'));
    });

    it('is followed when instances shift', async () => {
      const history = new History(form);
      const instances = (...ids) => ids.flatMap((id, at) => (id ? image(1, 2, `x_y.z[${at}]`, id) : []));
      await history.repeat(3, instances(undefined, 'b', 'c'));
      await history.run(instances('b', 'c'));
      expect(history.findings().map(({ id, address, status }) => [id, address, status])).toEqual([
        ['id of x_y.z[1]', 'x_y.z[0]', 'open'],
        ['id of x_y.z[2]', 'x_y.z[1]', 'open'],
      ]);
    });

    it('is followed for a resource that each apply gives a new ID', async () => {
      const history = new History(form);
      await history.repeat(2, (run) => replace('x_y.z', `id-${run}`), APPLY);
      await history.run(replace('x_y.new', 'id-2'));
      expect(history.states()).toEqual(['open perpetual x_y.new']);
    });

    it('is not taken for two resources that fight over one object', async () => {
      const history = new History(form);
      await history.repeat(6, (run) => (run % 2 ? image(2, 1, 'x_y.rival') : image(1, 2)), APPLY);
      expect(history.states()).toEqual(['open flapping x_y.rival', 'open flapping x_y.z']);
    });

    it('is not taken for another object that gets the same diff', async () => {
      const history = new History(form);
      await history.repeat(3, image(1, 2));
      await history.run(image(1, 2, 'x_y.other', 'other'));
      expect(history.states()).toEqual(['resolved repeating x_y.z']);
    });
  });

  describe('the grid', () => {
    it('tells the stuck diff from the releases before and after it', async () => {
      const history = new History(form);
      await history.repeat(2, (run) => image(run, run + 1), APPLY);
      await history.repeat(3, edit({ description: 'a' }, { description: 'b' }));
      await history.run(image(2, 3), APPLY);
      await history.run([]);
      expect(history.row('x_y.z')).toEqual(['other', 'other', 'planned', 'planned', 'planned', 'other', 'clean']);
    });

    it('does so for releases of the same attribute', async () => {
      const history = new History(form);
      await history.repeat(5, (run) => [image(0, 1), image(1, 2), image(2, 3), image(2, 3), image(3, 4)][run], APPLY);
      expect(history.row('x_y.z')).toEqual(['other', 'other', 'applied', 'applied', 'other']);
    });

    it('follows a moved block that waits for its apply', async () => {
      const history = new History(form);
      await history.run([change('x_y.z', { size: 1 }, { size: 2 })], APPLY);
      await history.repeat(2, [change('x_y.new', { size: 1 }, { size: 2 }, { previous_address: 'x_y.z' })]);
      expect(history.row('x_y.new')).toEqual(['applied', 'planned', 'planned']);
    });
  });
});

describe('an empty stream', () => {
  it('resolves nothing, unless its mode says that it is complete', async () => {
    const history = new History();
    await history.repeat(3, image(1, 2));
    await history.drop('4.plan', stream('x_y.z'));
    await history.drop('5.plan', stream());
    expect(history.states()).toEqual(['open repeating x_y.z']);
    await history.drop('6.plan', stream(), { mode: 'complete' });
    expect(history.states()).toEqual(['resolved repeating x_y.z']);
  });

  it('resolves a finding that came from streams', async () => {
    const history = new History();
    for (const run of [1, 2, 3]) {
      await history.drop(`${run}.plan`, stream('x_y.z'));
      await history.drop(`${run}.apply`, failed('x_y.z'));
    }
    expect(history.states()).toEqual(['open failing x_y.z']);
    await history.drop('4.plan', stream());
    expect(history.states()).toEqual(['resolved failing x_y.z']);
  });
});

describe("pull requests' plans", () => {
  it("never push main's out of the window, and never take an apply of main's", async () => {
    const history = new History();
    await history.repeat(3, image(1, 2), { branch: 'main' });
    const first = await history.drop('pr.plan', plan([]));
    await history.drop('pr.meta.json', '{"branch":"feature"}');
    await history.repeat(160, [], (run) => ({ branch: `feature-${run}` }));
    history.deliver(first);
    await history.drop('job-9.apply', applied('x_y.z'));
    expect(history.row('x_y.z')).toEqual(['planned', 'planned', 'applied']);
    expect(history.record.window.length).toBeLessThan(160);
  });

  it.each([[{}], [{ branch: 'main' }]])(
    'are not promoted by an apply with %j that has no plan to go to',
    async (metadata) => {
      const history = new History();
      await history.run([], { branch: 'feature' });
      await history.drop('job-9.apply', applied('x_y.z'), metadata);
      expect(history.record.present.plans).toBe(0);
    },
  );

  it("are not promoted by main's apply where every job writes the same keys", async () => {
    const history = new History();
    await history.repeat(3, image(1, 2));
    await history.drop('plan.json', plan(image(1, 2)), { branch: 'main' });
    await history.drop('plan.json', plan([]), { branch: 'feature' });
    await history.drop('apply.txt', applied('x_y.z'));
    expect(history.row('x_y.z')).toEqual(['planned', 'planned', 'planned', 'applied']);
  });

  it('count once an apply names their branch, also in its meta.json', async () => {
    const history = new History();
    await history.run(image(1, 2), { branch: 'feature' });
    await history.drop('job-9.apply', applied('x_y.z'));
    await history.drop('job-9.meta.json', '{"branch":"feature"}');
    await history.run(image(1, 2));
    expect(history.states()).toEqual(['open perpetual x_y.z']);
  });
});

it('a resolved finding names the run, its commit and the upgrade that came with it', async () => {
  const history = new History();
  for (const [run, aws] of ['5.1.0', '5.1.0', '5.2.0'].entries()) {
    await history.run(run < 2 ? image(1, 2) : [], { ...APPLY, commit: `commit${run}` });
    const versions = { terraform_version: '1.15.5', provider_selections: { 'hashicorp/aws': aws } };
    await history.drop(`${run + 1}.version.json`, JSON.stringify(versions));
  }
  expect(history.findings()[0].resolution).toMatchObject({
    run: { name: '3', commit: 'commit2' },
    upgrades: [{ name: 'aws', from: '5.1.0', to: '5.2.0' }],
  });
  await history.run(image(1, 2));
  expect(history.findings().map(({ status, resolution }) => [status, resolution])).toEqual([['open', undefined]]);
});

it('a finding has the line of its stuck attribute, for as long as the commit is the same', async () => {
  const history = new History();
  const places = [
    { address: 'x_y.z', file: 'main.tf', line: 1 },
    { address: 'x_y.z', attribute: 'image', file: 'locals.tf', line: 7 },
  ];
  await history.repeat(2, image(1, 2), { ...APPLY, commit: 'a' });
  await history.drop('2.meta.places.json', JSON.stringify({ driftwatch_places: places }));
  await history.run(image(1, 2), { commit: 'a' });
  expect(history.findings()[0].source).toEqual({ file: 'locals.tf', line: 7 });
  await history.run(image(1, 2), { commit: 'b' });
  expect(history.findings()[0].source).toBeUndefined();
});

describe('what the first release stored', () => {
  const firstRelease = () => Object.assign(new History(), { isFirstRelease: true });

  it('stays open while its diff is read under another key', async () => {
    const history = firstRelease();
    await history.repeat(3, edit({ rule: { port: 1 } }, { rule: { port: 2 } }));
    history.isFirstRelease = false;
    await history.repeat(5, edit({ rule: 'port 1' }, { rule: 'port 2' }));
    expect(history.findings()).toMatchObject([{ status: 'open', regressions: 0 }]);
  });

  it('does not make new members of a group an old value that stays', async () => {
    const history = firstRelease();
    const members = (count) => ({ members: Array.from({ length: count + 1 }, (_, at) => `user${at}`) });
    await history.repeat(5, (run) => edit(members(run), members(run + 1)), APPLY);
    expect(history.states()).toEqual([]);
  });
});
