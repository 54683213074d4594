import { expect, it } from 'vitest';
import { sized } from '../support/seeds.js';
import { leaks, PASSWORDS } from './passwords.js';
import { PLACES } from './places.js';

// The passwords take turns, so that each place gets four or five. `test:long` tries every pair.
const TURNS = sized(8, 1);

it.each(PASSWORDS.map((row, at) => [...row, at % TURNS]))('%s shows in no place', (password, parts, turn) => {
  const places = PLACES.filter((_, at) => at % TURNS === turn);
  expect(leaks(password, parts, places)).toEqual([]);
});

it("a word is no part of an address, though Node takes it for the interface's name", () => {
  expect(leaks('fe80::1%sunshine', /sunshine/)).toEqual([]);
});
