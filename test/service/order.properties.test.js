import fc from 'fast-check';
import { expect, it } from 'vitest';
import { WINDOW_PLANS } from '../../lib/history/findings/window.js';
import { fixturesIn } from '../support/fixtures.js';
import { rounds, sized } from '../support/seeds.js';
import { useService } from '../support/service.js';
import { essenceOf, uploadsOf } from '../support/timeline.js';

const newService = useService();
const EVERY_FILE = /^\d+\./;

const VARIED = ['failing-apply', 'partial-plans-between', 'waiting-for-approval'];

it.each(sized(VARIED, fixturesIn('histories')))(
  'shuffled, repeated and raced deliveries of %s end with the findings of the orderly run',
  async (history) => {
    const orderly = newService();
    const uploads = [];
    for (const { name, body, time } of uploadsOf(history, EVERY_FILE)) {
      const stackFiles = await orderly.upload(`app/${name}`, body, { time });
      uploads.push({ run: Number.parseInt(name, 10), stackFiles });
      await orderly.deliver(stackFiles);
    }
    const expected = essenceOf(await orderly.findings());

    // Each file comes once or twice, each time late by anything up to the length of the window.
    const delays = fc.array(fc.integer({ min: 0, max: 100 * (WINDOW_PLANS - 4) }), { minLength: 1, maxLength: 2 });
    const property = fc.asyncProperty(
      fc.array(delays, { minLength: uploads.length, maxLength: uploads.length }),
      fc.integer({ min: 1, max: 4 }),
      async (late, workers) => {
        const service = newService();
        const queue = uploads
          .flatMap(({ run, stackFiles }, at) => late[at].map((delay) => ({ due: 100 * run + delay, stackFiles })))
          .sort((one, other) => one.due - other.due);
        while (queue.length > 0)
          await Promise.all(queue.splice(0, workers).map(({ stackFiles }) => service.deliver(stackFiles)));
        expect(essenceOf(await service.findings())).toEqual(expected);
      },
    );
    await fc.assert(property, rounds(1, 25));
  },
);
