import { randomInt } from 'node:crypto';
import { expect, it } from 'vitest';
import { isLong, sized } from '../support/seeds.js';
import { SHORT_WORLDS, World } from './world.js';

// `WORLD=123 npx vitest run test/world` plays one seed again. A failure prints its whole story.
const first = isLong ? randomInt(SHORT_WORLDS, 2 ** 40) : 0;
const ONCE_FAULTY = [3029, 3672, 4417, 114318, 201558];
const seeds = process.env.WORLD
  ? [Number(process.env.WORLD)]
  : [...ONCE_FAULTY, ...Array.from({ length: sized(SHORT_WORLDS / 4, 20_000) }, (_, at) => first + at)];

it('in every world, nothing stuck goes untold, no all-clear is false, and nothing is told without cause', async () => {
  let told = 0;
  for (const seed of seeds) {
    const { faults, story } = await new World(seed).play();
    expect(faults, `World ${seed}:\n${story.join('\n')}\n`).toEqual([]);
    told += story.filter((line) => line.startsWith('told')).length;
  }
  expect(told).toBeGreaterThanOrEqual(seeds.length >> 1);
});
