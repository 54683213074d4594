// Inputs at and past the stated limits.
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';
import { readContents } from '../../lib/plan/read.js';
import { inWords, planOf, read } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';
import { sized } from '../support/seeds.js';
import { outcomeOf, stopReader } from './fuzz.js';

it('too many changes are refused, with the cause and the remedy', async () => {
  const changes = Array.from({ length: 50_001 }, (_, at) => change(`x_y.z${at}`, {}, {}));
  await expect(read(plan(changes))).rejects.toMatchObject({
    name: 'Refusal',
    reason: 'too-large',
    message: expect.stringContaining('50,000'),
  });
});

it('a gzip bomb is refused before any of it is parsed', async () => {
  // Parsed, its first line would be refused for another reason.
  const member = gzipSync(Buffer.alloc(2 ** 22, '{"format_version":!\n'));
  await expect(read(Buffer.concat(Array(257).fill(member)))).rejects.toThrow(/larger than 1 GiB/);
});

it('too many lines are refused by counting them, where the file can be read again', async () => {
  const chunk = Buffer.alloc(2 ** 16, '\n');
  const again = () => Readable.from(Array(160).fill(chunk));
  // Parsed to its end, this would be refused as empty.
  const bytes = Readable.from([chunk, chunk]);
  await expect(readContents({ bytes, again }).catch(inWords)).rejects.toThrow(/10 million lines.*TF_LOG/);
});

it('a value with millions of escapes, or a line of millions of letters, is read', async () => {
  const value = '"\\'.repeat(2e6);
  const text = `${'a'.repeat(2e7)}\n${textPlan('x_y.z', `~ a = ${JSON.stringify(value)} -> "b"`)}`;
  for (const content of [text, plan([change('x_y.z', { a: value, n: 1e30 }, { a: 'b', n: 1e30 })])]) {
    expect((await planOf(content)).changes[0].before.entries.get('a') === value).toBe(true);
  }
});

afterAll(stopReader);

const UNITS = sized(['A', '*'], ['A', ' ', '[', '1', '*', '\\"']);

it.each(UNITS)('a value of 4 million times %j is read', async (unit) => {
  const value = unit.repeat(4e6);
  const heredoc = `      ~ b = <<-EOT\n          - x\n          + ${value}\n        EOT`;
  expect(await outcomeOf(textPlan('x_y.z', `~ a = "x" -> "${value}"\n${heredoc}`))).toBe('read');
  expect(await outcomeOf(plan([change('x_y.z', { a: ['x', 'y'] }, { a: [value] })]))).toBe('read');
});
