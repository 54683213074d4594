import { expect, it } from 'vitest';
import { maskError } from '../../lib/mask/error.js';
import { sized } from '../support/seeds.js';
import { withinCap } from './cap.js';
import { shownFor } from './support.js';

const LINES = sized(250_000, 1_000_000);

it.each([
  ['20 MB of base64', () => shownFor({ a: 'A'.repeat(20e6) }, { a: 'B'.repeat(20e6) })],
  ['6 MB of words on one line', () => shownFor({ a: 'a=b '.repeat(15e5) }, { a: 'c=d '.repeat(15e5) })],
  ['very many lines, all new', () => shownFor({ a: 'a: b\n'.repeat(LINES) }, { a: 'c: d\n'.repeat(LINES) })],
  ['a new value of very many lines', () => shownFor({}, { a: 'password: d\n'.repeat(LINES) })],
  ['a marked value of 20 MB', () => shownFor({ a: 'A'.repeat(20e6) }, { a: 'B' }, { sensitive: { a: true } })],
  ['an error code in capitals', () => maskError(`code:${'ABCDEFGHIJ'.repeat(4)}_1`)],
  [
    '10,000 secrets with one prefix',
    () => {
      const secrets = Array.from({ length: 10_000 }, (_, at) => `shared-prefix-${'x'.repeat(at % 40)}${at}`);
      return shownFor({}, { a: secrets.map((secret) => `use ${secret}`) }, { secrets });
    },
  ],
])('%s does not stall masking', (_, work) => {
  expect(JSON.stringify(withinCap(work)).length).toBeGreaterThan(2);
});
