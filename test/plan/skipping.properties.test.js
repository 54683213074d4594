// Most of a large plan is passed over by patterns. A small one is parsed, and is the yardstick here.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { JsonScanner } from '../../lib/plan/json/scanner.js';
import { Selection } from '../../lib/plan/json/selection.js';
import { endOfUnchanged } from '../../lib/plan/json/unchanged.js';
import { Refusal } from '../../lib/plan/refusal.js';
import { fixtureJson, fixturesIn, planOf } from '../support/fixtures.js';
import { plan } from '../support/plans.js';
import { rounds } from '../support/seeds.js';

const RECORDED = fixturesIn('histories')
  .flatMap((name) => fixtureJson('histories', name, '02.plan.json').resource_changes)
  .filter(({ change }) => change.actions.join() === 'no-op');

function unchanged(values, mask, more) {
  const names = { address: 'x_y.z', mode: 'managed', type: 'x_y', name: 'z', provider_name: 'p' };
  const sides = { before: values, after: values, after_unknown: {}, before_sensitive: mask, after_sensitive: mask };
  return { ...names, change: { actions: ['no-op'], ...sides, ...more } };
}

const nested = (levels, leaf) => (levels === 0 ? leaf : { n: 1, list: ['a', nested(levels - 1, leaf), null] });
const DEEP = unchanged(nested(6, { key: null }), nested(6, { key: true }));

function selected(entries, patternAfter, chunkBytes = 2 ** 16) {
  const selection = new Selection();
  const scanner = new JsonScanner(selection.selector, patternAfter);
  const bytes = Buffer.from(`{"resource_changes":[${entries}]}`);
  try {
    for (let at = 0; at < bytes.length && !scanner.done; at += chunkBytes)
      scanner.feed(bytes.subarray(at, at + chunkBytes));
  } catch (error) {
    if (error instanceof Refusal) return 'refused';
    throw error;
  }
  return {
    isDone: scanner.done,
    managed: selection.managed,
    entries: selection.entries,
    secrets: [...selection.secrets],
  };
}

it('an unchanged entry that Terraform wrote is passed over, unless it is moved, imported or has a secret', () => {
  const entries = [...RECORDED, DEEP].map((entry) => JSON.stringify(entry));
  const isPlain = (raw) => selected(raw, Infinity).entries.length + selected(raw, Infinity).secrets.length === 0;
  expect(entries.filter((raw) => endOfUnchanged(raw, 0) === raw.length)).toEqual(entries.filter(isPlain));
});

it.each([
  [{ key: null, other: 'x' }, { key: true }, []],
  [{ key: 'hunter2' }, { key: true }, ['hunter2']],
  [{ a: [{ key: null }, { key: 'hunter2' }] }, { a: [{ key: true }, { key: true }] }, ['hunter2']],
  [{ 'a-b': 'hunter2' }, { 'a-b': true }, ['hunter2']],
  [{ list: ['x', 'hünter2'] }, { list: [false, true] }, ['hünter2']],
  [nested(6, { key: 'hunter2' }), nested(6, { key: true }), ['hunter2']],
  [{ key: 'hunter2' }, true, ['hunter2']],
  [{ key: null }, { key: true }, ['hunter2'], { after: { key: 'hunter2' } }],
  [{ key: 'hunter2' }, { key: false }, ['hunter2'], { after_sensitive: { key: true } }],
])('the secrets of an unchanged %j under the mask %j are found', async (values, mask, secrets, more) => {
  expect((await planOf(plan([unchanged(values, mask, more)]))).secrets).toEqual(secrets);
  for (const patternAfter of [0, Infinity])
    expect(selected(JSON.stringify(unchanged(values, mask, more)), patternAfter).secrets).toEqual(secrets);
});

it('passing over entries changes nothing, however they are damaged or cut into chunks', () => {
  const made = [DEEP, unchanged({}, {}, { importing: { id: 'a' } })];
  const entry = fc.oneof(fc.constantFrom(...RECORDED), fc.constantFrom(...made));
  const damage = fc.record({
    at: fc.nat(),
    length: fc.nat(2),
    insert: fc.constantFrom('', ',', '"', '\\', '0', '}', ']', '\n', ' ', 'true', 'x'),
  });
  const chunk = fc.oneof(fc.integer({ min: 20, max: 3000 }), fc.constant(2 ** 16));
  const property = fc.property(
    fc.array(entry, { minLength: 1, maxLength: 3 }),
    damage,
    chunk,
    (entries, splice, size) => {
      const whole = JSON.stringify(entries).slice(1, -1);
      const at = splice.at % whole.length;
      const text = whole.slice(0, at) + splice.insert + whole.slice(at + splice.length);
      expect(selected(text, 0, size)).toEqual(selected(text, Infinity));
    },
  );
  fc.assert(property, rounds(200, 100_000));
});

it('a deep value is passed over only if it is valid, though both sides are damaged alike', () => {
  const whole = JSON.stringify(nested(4, { key: 'x' }));
  for (let at = 0; at < whole.length; at++) {
    for (const insert of ['', ',', ':', '}', ']', '0']) {
      const entry = JSON.stringify(unchanged('VALUE', {})).replaceAll(
        '"VALUE"',
        whole.slice(0, at) + insert + whole.slice(at + 1),
      );
      expect(selected(entry, 0), entry).toEqual(selected(entry, Infinity));
    }
  }
});
