import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { fixturesIn, fixtureText } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';
import { rounds, sized } from '../support/seeds.js';
import { mutate, mutation } from './mutations.js';

/** Far more than any of these inputs needs on a busy machine, and far less than backtracking does. */
const CAP_MS = 20_000;

const RECORDED = [
  ...['terraform', 'tofu', 'terragrunt', 'modes'].flatMap((tool) =>
    fixturesIn('formats', tool).map((name) => `formats/${tool}/${name}`),
  ),
  ...fixturesIn('wrappers').flatMap((name) => fixturesIn('wrappers', name).map((file) => `wrappers/${name}/${file}`)),
].filter((name) => /\.(?:txt|jsonl?)$/.test(name) && !name.endsWith('case.json'));

// A parser that hangs cannot be stopped from its own thread, so the reading is done in another.
const [{ text: program }] = buildSync({
  entryPoints: ['test/plan/fuzz-worker.js'],
  bundle: true,
  platform: 'node',
  write: false,
}).outputFiles;
let worker;
afterAll(() => worker?.terminate());

/** "read", "refused", or what went wrong. */
async function outcomeOf(content) {
  worker ??= new Worker(program, { eval: true });
  worker.postMessage(content);
  try {
    return (await once(worker, 'message', { signal: AbortSignal.timeout(CAP_MS) }))[0];
  } catch (error) {
    await worker.terminate();
    worker = undefined;
    return error.name === 'AbortError' ? `no answer in ${CAP_MS} ms` : error.stack;
  }
}

it('a mutated recording is read or refused, in time', async () => {
  const mutations = fc.array(mutation, { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(fc.constantFrom(...RECORDED), mutations, async (name, steps) => {
    expect(await outcomeOf(steps.reduce(mutate, fixtureText(name)))).toMatch(/^(?:read|refused)$/);
  });
  await fc.assert(property, { ...rounds(60, 20_000), endOnFailure: true });
});

const UNITS = ['A', ' ', '[', '\\"', '1', '*'];

it.each(sized(UNITS.slice(0, 3), UNITS))('a value of 4 million times %j is read', async (unit) => {
  const value = unit.repeat(4e6);
  const heredoc = `      ~ b = <<-EOT\n          - x\n          + ${value}\n        EOT`;
  expect(await outcomeOf(textPlan('x_y.z', `~ a = "x" -> "${value}"\n${heredoc}`))).toBe('read');
  expect(await outcomeOf(plan([change('x_y.z', { a: ['x', 'y'] }, { a: [value] })]))).toBe('read');
});
