import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applied, change, plan, stream } from '../support/plans.js';
import { rounds } from '../support/seeds.js';
import { FORMS, History } from './in-memory.js';

const SHAPES = {
  scalar: (version) => `v${version}`,
  map: (version) => ({ Release: `v${version}` }),
  list: (version) => ['base', `v${version}`],
  document: (version) => `{"image":"v${version}"}`,
};

/** One resource, and what really happens to it. Its plans are made from this, and know nothing of the rules. */
class World {
  address = 'x_y.r0';
  id = 0;
  wanted = 2;
  /** Undefined while the object does not exist. */
  actual = 1;
  /** How many applies have made the object what the code wanted. */
  successes = 0;

  constructor({ shape, replaces, fault }) {
    Object.assign(this, { shaped: SHAPES[shape], replaces, fault });
  }

  changes() {
    const { address, actual, wanted, shaped } = this;
    if (actual === wanted) return [];
    const id = `object-${this.id}`;
    if (actual === undefined) return [change(address, null, { value: 'new' }, { actions: ['create'] })];
    const forces = this.replaces ? ['value'] : undefined;
    return [change(address, { id, value: shaped(actual) }, { id, value: shaped(wanted) }, { forces })];
  }

  apply() {
    if (this.actual === this.wanted || this.fault === 'forgets') return true;
    if (this.fault === 'destroys' && this.replaces) this.actual = undefined;
    if (this.fault) return 'fails';
    this.id += Number(this.replaces);
    this.actual = this.wanted;
    this.successes++;
    return true;
  }
}

/** Each returns whether it made a plan that covers the resource. */
const STEPS = {
  async plan(world, history) {
    await history.run(world.changes(), { branch: 'main' });
    return true;
  },
  async deploy(world, history) {
    await history.run(world.changes(), { apply: world.apply() });
    return true;
  },
  release: (world) => void world.wanted++,
  mend: (world) => void Object.assign(world, { fault: undefined }),
  breakAgain: (world, _, fault) => void Object.assign(world, { fault }),
  // The plan before it shows the ID that the object has by then.
  async stateMove(world, history) {
    await history.run(world.changes());
    if (world.actual !== undefined) world.address += '0';
    await history.run(world.changes());
    return true;
  },
  pullRequest: (_, history) => history.run([], { branch: `feature-${history.runs}` }),
  strayApply: (_, history) => history.drop(`job-${history.time}.apply`, applied('x_y.other')).then(() => false),
  targeted: (_, history) => history.run([], { mode: 'targeted' }),
  refreshOnly: (_, history) => history.run([], { mode: 'refresh-only' }),
  errored: (_, history) => history.drop(`${++history.runs}.plan`, plan([], { errored: true })).then(() => false),
  emptyStream: (_, history) => history.drop(`${++history.runs}.plan`, stream()).then(() => false),
};

const fault = fc.constantFrom('forgets', 'fails', 'destroys');
const worlds = fc.record({ shape: fc.constantFrom(...Object.keys(SHAPES)), replaces: fc.boolean(), fault });
const step = fc.constantFrom(...Object.keys(STEPS), 'plan', 'plan', 'deploy', 'deploy', 'deploy', 'release');

it('no finding resolves unless a plan that covered its resource showed the trouble gone', async () => {
  let resolutions = 0;
  const property = fc.asyncProperty(
    worlds,
    fc.constantFrom(...FORMS),
    fc.array(fc.tuple(step, fault), { minLength: 10, maxLength: 40 }),
    async (start, form, steps) => {
      const [world, history] = [new World(start), new History(form)];
      let open;
      let successesAtLastPlan = 0;
      for (const [name, nextFault] of steps) {
        const { successes, actual, wanted } = world;
        const isOver = actual === wanted || successes > successesAtLastPlan;
        const covered = await STEPS[name](world, history, nextFault);
        if (covered) successesAtLastPlan = successes;

        const finding = history.findings().find(({ id }) => id === open?.id);
        if (open && finding?.status !== 'open') {
          expect({ name, covered, isOver, kept: finding !== undefined }).toEqual({
            name,
            covered: true,
            isOver: true,
            kept: true,
          });
          resolutions++;
        }
        open = history.findings().find(({ status }) => status === 'open');
      }

      // And it does resolve then.
      await history.repeat(2, []);
      expect(history.findings().filter(({ status }) => status === 'open')).toEqual([]);
    },
  );
  await fc.assert(property, rounds(12, 5000));
  expect(resolutions).toBeGreaterThan(0);
});
