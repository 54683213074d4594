import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { stuckPlan } from '../../bench/inputs.js';
import { decodeByLines, encode } from '../../lib/adapters/dynamodb/item-format.js';
import { hash } from '../../lib/util/hash.js';
import { read } from '../support/fixtures.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** What `make` gives, and the bytes of heap that it holds. The first call is for what is set up only once. */
async function held(make) {
  const heapUsed = () => {
    collectGarbage();
    return process.memoryUsage().heapUsed;
  };
  await make().then(() => undefined);
  const before = heapUsed();
  const result = await make();
  return { result, bytes: heapUsed() - before };
}

it('a plan that has been read holds neither its JSON nor the values of its drift in the heap', async () => {
  const plan = Buffer.from([...stuckPlan(1200)].join(''));
  const { result, bytes } = await held(() => read(plan));
  expect([result.plans[0].changes.length, result.plans[0].drift.length]).toEqual([1200, 900]);
  expect(bytes / 1200).toBeLessThan(9000);
});

it('a stored document holds each text once, though unlike elements take turns', async () => {
  const elements = Array.from({ length: 4000 }, (_, at) => ({
    id: hash(String(at), 22),
    advice: { why: `cause ${at % 7} `.repeat(250) },
  }));
  const stored = await encode({ elements });
  const { result, bytes } = await held(() => decodeByLines(stored));
  expect(result).toEqual({ elements });
  expect(bytes / 4000).toBeLessThan(500);
});
