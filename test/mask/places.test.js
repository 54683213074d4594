import { expect, it } from 'vitest';
import { leaks, PASSWORDS } from './passwords.js';

// `test:heavy` tries them all.
it.each(PASSWORDS.slice(-7))('%s shows in no place', (password, parts) => {
  expect(leaks(password, parts)).toEqual([]);
});

it("a word is no part of an address, though Node takes it for the interface's name", () => {
  expect(leaks('fe80::1%sunshine', /sunshine/)).toEqual([]);
});
