import fc from 'fast-check';
import { expect, it } from 'vitest';
import { diagnose } from '../../lib/analysis/diagnose.js';
import { JsonScanner } from '../../lib/plan/json/scanner.js';
import { Refusal } from '../../lib/plan/refusal.js';
import { explain, fixturesIn, fixtureText, planOf, read } from '../support/fixtures.js';
import { rounds } from '../support/seeds.js';
import { BYTE_WRAPPINGS, TEXT_WRAPPINGS } from './wrappings.js';

const REAL_PLANS = [
  ...fixturesIn('histories').flatMap((name) => ['txt', 'json'].map((form) => `histories/${name}/02.plan.${form}`)),
  ...['terraform', 'tofu'].flatMap((tool) =>
    ['txt', 'color.txt', 'json', 'stream.jsonl'].map((form) => `formats/${tool}/plan.${form}`),
  ),
];
const realPlan = fc.constantFrom(...REAL_PLANS);
const share = fc.integer({ min: 0, max: 1e6 }).map((millionths) => millionths / 1e6);

async function plansOrNone(content) {
  try {
    return (await read(content)).plans;
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

it('a plan in any wrapping and any chunks is the same plan', async () => {
  const wrappings = [TEXT_WRAPPINGS, BYTE_WRAPPINGS].map((all) => fc.constantFrom(...Object.keys(all)));
  const property = fc.asyncProperty(
    realPlan,
    ...wrappings,
    fc.integer({ min: 7, max: 40_000 }),
    async (name, lines, bytes, chunk) => {
      const { plans } = await read(BYTE_WRAPPINGS[bytes](TEXT_WRAPPINGS[lines](fixtureText(name))), chunk);
      expect(plans.map((plan) => diagnose(plan).changes)).toEqual([diagnose(await planOf(fixtureText(name))).changes]);
    },
  );
  await fc.assert(property, rounds(20, 4000));
});

it('a cut plan is refused, or a fragment, or has lost none of its changes', async () => {
  const property = fc.asyncProperty(realPlan, share, fc.boolean(), async (name, where, keepsStart) => {
    const whole = fixtureText(name);
    const cut = Math.floor(where * whole.length);
    for (const plan of await plansOrNone(keepsStart ? whole.slice(0, cut) : whole.slice(cut))) {
      const values = (changes) =>
        changes
          .filter(({ action }) => action !== 'read')
          .map(({ address, attributes }) => [address, attributes.map(({ after }) => after).sort()]);
      if (plan.mode === 'complete') expect(values(diagnose(plan).changes)).toEqual(values(await explain(whole)));
    }
  });
  await fc.assert(property, rounds(50, 20_000));
});

it('a mutated plan never crashes, and is complete only with all its resources', async () => {
  const splice = fc.record({
    where: share,
    length: fc.nat(60),
    insert: fc.oneof(
      fc.constantFrom('', '\n', '{', '}', '[', ']', '"', '\\', ' -> ', 'null', '<<-EOT\n', 'jsonencode(\n'),
      fc.string(),
    ),
  });
  const property = fc.asyncProperty(
    realPlan,
    fc.array(splice, { minLength: 1, maxLength: 4 }),
    async (name, splices) => {
      let content = fixtureText(name);
      for (const { where, length, insert } of splices) {
        const at = Math.floor(where * content.length);
        content = content.slice(0, at) + insert + content.slice(at + length);
      }
      const counted = (changes) => changes.filter(({ action }) => action !== 'read' && action !== 'forget').length;
      for (const plan of await plansOrNone(content)) {
        const { changes } = diagnose(plan, String);
        // JSON that is still valid is simply another plan.
        if (plan.mode === 'complete' && plan.format !== 'json')
          expect(counted(changes)).toBe(counted(await explain(fixtureText(name))));
      }
    },
  );
  await fc.assert(property, rounds(75, 30_000));
});

/** The value of `kept`, as the scanner finds it with its fast path on from the first byte. */
function scanned(text, chunkBytes) {
  let kept;
  const take = (raw) => {
    kept = JSON.parse(Buffer.from(raw, 'latin1').toString());
  };
  const scanner = new JsonScanner({ keys: { kept: { take } } }, 0);
  const bytes = Buffer.from(text);
  let end = 0;
  for (let at = 0; at < bytes.length && !scanner.done; at += chunkBytes)
    end = at + scanner.feed(bytes.subarray(at, at + chunkBytes));
  if (!scanner.done || /[^ \t\r\n]/.test(bytes.toString('utf8', end)))
    throw new Refusal({ reason: 'truncated', part: 'json' });
  return kept;
}

it('the scanner agrees with JSON.parse on what is valid and on what it holds, across chunk boundaries', () => {
  const value = fc.jsonValue({ maxDepth: 7, stringUnit: 'grapheme' });
  const document = fc
    .tuple(value, value, value, fc.constantFrom(0, 0, 2))
    .map(([skipped, kept, last, indent]) => JSON.stringify({ skipped, kept, last }, undefined, indent));
  const damage = fc.option(
    fc.record({
      where: share,
      length: fc.nat(2),
      insert: fc.constantFrom(
        '',
        ',',
        ':',
        '"',
        '\\',
        '\\u12',
        '0',
        '-',
        '.',
        'e',
        ']',
        '}',
        '[',
        '{',
        '\n',
        'tru',
        ' ',
      ),
    }),
  );
  const property = fc.property(
    document,
    damage,
    fc.oneof(fc.integer({ min: 1, max: 40 }), fc.constant(2 ** 16)),
    (whole, splice, chunk) => {
      const at = splice ? 1 + Math.floor(splice.where * (whole.length - 1)) : 0;
      const text = Buffer.from(
        splice ? whole.slice(0, at) + splice.insert + whole.slice(at + splice.length) : whole,
      ).toString();
      let expected;
      try {
        expected = JSON.parse(text);
      } catch {
        expect(() => scanned(text, chunk)).toThrow(Refusal);
        return;
      }
      expect(scanned(text, chunk)).toEqual(expected.kept);
    },
  );
  fc.assert(property, rounds(1000, 300_000));
});
