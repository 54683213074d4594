import fc from 'fast-check';
import { expect, it } from 'vitest';
import { maskError } from '../../lib/mask/error.js';
import { maskAgain } from '../../lib/mask/stored.js';
import { stringsIn } from '../../lib/plan/value.js';
import { fixturesIn, planOf, recorded } from '../support/fixtures.js';
import { rounds, sized } from '../support/seeds.js';
import { withinCap } from './cap.js';
import { filled, PLACES } from './places.js';
import { shownFor } from './support.js';

const plans = await Promise.all(
  fixturesIn('histories')
    .flatMap((name) => recorded(name, /^01\.plan\.json$/))
    .map(([, content]) => planOf(content)),
);
const recordedTexts = plans.flatMap((plan) => plan?.changes ?? []).flatMap(({ after }) => stringsIn(after));
const placeTexts = PLACES.flatMap((place) => Object.values(place).filter((value) => typeof value === 'string'));

const splinter = fc.oneof(
  fc.constantFrom(
    ...'"\'`\\\n\r\t =:;,&@/<>()[]{}$%#-.…\ufffc\ud800İ',
    '://',
    'password',
    '${',
    '</',
    'a=',
    ': ',
    '- ',
    '\\u00',
    'A',
    '0',
  ),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const mutation = fc.record({
  at: fc.nat(),
  drop: fc.nat(5),
  insert: fc.array(splinter, { maxLength: 3 }).map((parts) => parts.join('')),
  times: fc.constantFrom(1, 1, 1, 30, 600, sized(2000, 20_000)),
});
const mutate = (text, { at, drop, insert, times }) => {
  const cut = at % (text.length + 1);
  return text.slice(0, cut) + insert.repeat(times) + text.slice(cut + drop);
};
const mutated = fc
  .tuple(fc.constantFrom(...new Set([...recordedTexts, ...placeTexts])), fc.array(mutation, { maxLength: 3 }))
  .map(([text, mutations]) => mutations.reduce(mutate, text));

it('any mutated value is shown, short and within a cap on time', () => {
  fc.assert(
    fc.property(mutated, mutated, mutated, (before, after, secret) => {
      withinCap(() => {
        for (const attribute of shownFor({ text: before }, { text: after, [before]: [after] }, { secrets: [secret] })) {
          for (const part of [attribute, ...(attribute.inside ?? [])])
            expect(Math.max(part.path.length, part.before.length, part.after.length)).toBeLessThanOrEqual(240);
          maskAgain(attribute, 'x_y');
        }
        expect(maskError(after).length).toBeLessThanOrEqual(601);
      });
    }),
    rounds(50, 20_000),
  );
});

it('a marked secret shows in no mutated value, even when values are shown', () => {
  fc.assert(
    fc.property(mutated, fc.nat(), fc.boolean(), (text, at, showValues) => {
      const copy = mutate(text, { at, drop: 0, insert: 'orchard', times: 1 });
      expect(JSON.stringify(shownFor({ text }, { text: copy }, { secrets: ['orchard'], showValues }))).not.toContain(
        'orchard',
      );
    }),
    rounds(50, 20_000),
  );
});

it('a generated password shows in no place', () => {
  const password = fc.stringMatching(/^[A-Z][a-z]\d[a-z][A-Za-z\d]{4}[A-Za-z\d!#*+_.@-]{0,8}[A-Za-z\d]{4}$/);
  fc.assert(
    fc.property(fc.constantFrom(...PLACES), password, (place, secret) => {
      expect(JSON.stringify(shownFor({}, filled(place, secret)))).not.toContain(secret.slice(0, 8));
    }),
    rounds(100, 100_000),
  );
});
