import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { fixturesIn, fixtureText } from '../support/fixtures.js';
import { rounds } from '../support/seeds.js';
import { outcomeOf, stopReader } from './fuzz.js';
import { mutate, mutation } from './mutations.js';

const RECORDED = [
  ...['terraform', 'tofu', 'terragrunt', 'modes'].flatMap((tool) =>
    fixturesIn('formats', tool).map((name) => `formats/${tool}/${name}`),
  ),
  ...fixturesIn('wrappers').flatMap((name) => fixturesIn('wrappers', name).map((file) => `wrappers/${name}/${file}`)),
].filter((name) => /\.(?:txt|jsonl?)$/.test(name) && !name.endsWith('case.json'));

afterAll(stopReader);

it('a mutated recording is read or refused, in time', async () => {
  const mutations = fc.array(mutation, { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(fc.constantFrom(...RECORDED), mutations, async (name, steps) => {
    expect(await outcomeOf(steps.reduce(mutate, fixtureText(name)))).toMatch(/^(?:read|refused)$/);
  });
  await fc.assert(property, { ...rounds(30, 20_000), endOnFailure: true });
});
