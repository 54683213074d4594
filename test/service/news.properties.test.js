import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hasPendingNews, notify } from '../../lib/service/notify/notify.js';
import { change } from '../support/plans.js';
import { rounds } from '../support/seeds.js';
import { useService } from '../support/service.js';

const newService = useService();
const STACKS = ['a', 'b'];

/** Two instances, and one side of a dispute with the other stack. */
const diffsOf = (stack) => [
  ...[0, 1].map((key) => change(`x_y.queue[${key}]`, { size: 1 }, { size: 2 })),
  change('x_y.level', { id: 'shared', level: STACKS.find((other) => other !== stack) }, { id: 'shared', level: stack }),
];

const step = fc.record({
  stack: fc.constantFrom(...STACKS),
  present: fc.subarray([0, 1, 2]),
  plans: fc.integer({ min: 1, max: 2 }),
  notified: fc.shuffledSubarray(STACKS),
});

const ONE_MORE_INSTANCE = [[1], [0, 1]].map((present) => ({ stack: 'a', present, plans: 2, notified: ['a'] }));

it('whatever comes and goes, no finding is left untold, told twice, or cleared while its group is open', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), async (steps) => {
    const service = newService();
    const announced = new Set();
    const everyFinding = async () => (await Promise.all(STACKS.map((stack) => service.findings(stack)))).flat();
    const channel = {
      async sendAlert({ announcements, resolved }) {
        const open = (await everyFinding()).filter(({ status }) => status === 'open');
        for (const { id, quietly, finding } of resolved.flatMap(({ members }) => members)) {
          expect(open.filter(({ group }) => group === finding.group)).toEqual([]);
          if (!quietly) expect(announced.delete(id)).toBe(true);
        }
        // An entry also counts the peers that were told before. It is news only of its subjects.
        for (const { id } of announcements.flatMap(({ subjects }) => subjects)) {
          expect(announced).not.toContain(id);
          announced.add(id);
        }
      },
    };
    async function tell(...names) {
      for (const name of names) {
        const stack = await service.stack(name);
        if (stack) await notify(service.context, stack, { name: 'chat', channel });
      }
    }

    for (const { stack, present, plans, notified } of steps) {
      await service.repeat(
        plans,
        present.map((at) => diffsOf(stack)[at]),
        { stack, apply: present.length > 0 },
      );
      await tell(...notified);
    }
    await tell(...STACKS, ...STACKS);
    for (const { id, stack, status } of await everyFinding()) {
      const log = await service.context.repository.notificationLog(stack, 'chat').read();
      if (status === 'open')
        expect([announced.size > 0, log.value.findings.some((one) => one.id === id)]).toEqual([true, true]);
    }

    for (const stack of STACKS) await service.repeat(2, [], { stack });
    await tell(...STACKS);
    expect([...announced]).toEqual([]);
    for (const stack of STACKS)
      expect(await hasPendingNews(service.context, await service.stack(stack), 'chat')).toBe(false);
  });
  await fc.assert(property, { ...rounds(2, 100), examples: [[ONE_MORE_INSTANCE]] });
});
