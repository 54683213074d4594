import { expect, it } from 'vitest';
import { change, plan } from '../support/plans.js';
import { reviewIn } from '../support/review.js';
import { useService } from '../support/service.js';

const newService = useService();
const marked = (sensitive) => ({ sensitive });

it.each([
  ['a marked value', (word) => [{ thing: 'old' }, { thing: word }, marked({ thing: true })]],
  [
    'a marked value in a new block',
    (word) => [{ user: [] }, { user: [{ a: 1, b: word }] }, marked({ user: [{ b: true }] })],
  ],
  [
    'a marked value that stays, beside one that changes',
    (word) => [
      { user: [{ n: 1, b: word }, { n: 7 }] },
      { user: [{ n: 2, b: word }, { n: 7 }] },
      marked({ user: [{ b: true }, {}] }),
    ],
  ],
  ["a value under a secret's name", (word) => [{ env: { DB_PASSWORD: 'old' } }, { env: { DB_PASSWORD: word } }, {}]],
  ['a password in a URL', (word) => [{ url: 'old' }, { url: `postgres://app:${word}@db/shop` }, {}]],
])('a history answers the same for a right and a wrong guess at %s', async (_, make) => {
  const service = newService();
  await service.repeat(2, [change('x_y.a', ...make('harbor'))], { apply: true });
  const answer = async (...given) => (await reviewIn(service, plan([change('x_y.a', ...given)]))).match;

  const right = await answer(...make('harbor'));
  expect(right).toEqual(await answer(...make('meadow')));
  expect(await reviewIn(service, plan([change('x_y.a', ...make('meadow'))]))).toMatchObject({
    yours: [],
    unseen: [expect.any(String)],
  });
  // Whoever guesses writes the plan, and may leave the marks out.
  expect(await answer(...make('harbor').slice(0, 2))).toEqual(await answer(...make('meadow').slice(0, 2)));
});

it("an edit beside a script's password is still the author's", async () => {
  const script = (command) => [change('x_y.a', { script: 'old' }, { script: `curl -u app:harbor x\n${command}\n` })];
  const service = newService();
  await service.repeat(2, script('start'), { apply: true });
  expect((await reviewIn(service, plan(script('stop')))).yours).toEqual(['x_y.a: script']);
});
