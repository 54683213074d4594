import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { readContents } from '../../lib/plan/read.js';
import { asRefusal } from '../../lib/plan/refusal.js';
import { refusalText } from '../../lib/report/errors/refusals.js';
import { fixture, inWords, read } from '../support/fixtures.js';
import { change, plan, textPlan } from '../support/plans.js';

const JSON_PLAN = fixture('formats/terraform/plan.json');
const LEGACY =
  'Terraform will perform the following actions:\n\n  ~ aws_instance.web\n      instance_type: "t2.micro" => "t2.small"\n\nPlan: 0 to add, 1 to change, 0 to destroy.\n';
const nested = (levels) => (levels === 0 ? 1 : [nested(levels - 1)]);

it.each([
  ['an empty file', '', 'empty', /Check that the plan step/],
  ['blank lines', '\n \r\n', 'empty', /empty/],
  ['prose', 'Dear all,\nthe plan is to have lunch.\n', 'not-a-plan', /terraform show -json/],
  [
    'a picture',
    Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1, 2, 3, 4, 5, 6, 7, 8]),
    'not-a-plan',
    /binary data/,
  ],
  ['cut JSON', JSON_PLAN.subarray(0, 30_000), 'truncated', /truncated/],
  [
    'damaged JSON',
    Buffer.concat([JSON_PLAN.subarray(0, 900), Buffer.from('\nWarning\n'), JSON_PLAN.subarray(900)]),
    'damaged',
    /near byte 9\d\d/,
  ],
  ['cut gzip', gzipSync(JSON_PLAN).subarray(0, 2000), 'truncated', /gzip/],
  ['cut text', fixture('wrappers/comment-cut-short/plan.txt'), 'truncated', /ends inside aws_sqs_queue\.index/],
  ['only the refresh', 'a_b.c: Refreshing state... [id=1]\n', 'truncated', /before any result/],
  ['only the footer', 'Plan: 1 to add, 0 to change, 0 to destroy.\n', 'truncated', /missing/],
  ['state', fixture('formats/terraform/state.json'), 'state', /saved plan/],
  [
    'a state file',
    '{\n  "version": 4,\n  "serial": 3,\n  "lineage": "x",\n  "resources": []\n}\n',
    'state',
    /state, not a plan/,
  ],
  ['a binary plan', fixture('formats/tofu/plan.tfplan'), 'binary', /Run `terraform show -json` on it/],
  [
    'an encrypted plan',
    '{"meta":{"key_provider.pbkdf2.k":"e30="},"encrypted_data":"AAAA","encryption_version":"v0"}',
    'encrypted',
    /tofu show -json/,
  ],
  ['the 0.11 format', LEGACY, 'too-old', /0\.11/],
  ['a later major version', plan([], { format_version: '2.0' }), 'too-new', /version 2/],
  ['JSON that is too deep', plan([change('x_y.z', { a: nested(300) }, {})]), 'too-large', /256 levels/],
  ['text that is too deep', textPlan('x_y.z', '+ a = {\n'.repeat(300)), 'too-large', /256 levels/],
  ['too many plans', 'No changes. Your infrastructure matches\n'.repeat(10_001), 'too-large', /file of its own/],
])('%s is refused, with the cause and the remedy', async (_, content, reason, message) => {
  await expect(read(content)).rejects.toMatchObject({
    name: 'Refusal',
    reason,
    message: expect.stringMatching(message),
  });
});

it('a file that is known to be too large is not read', async () => {
  await expect(readContents({ bytes: Readable.from([JSON_PLAN]), size: 2 ** 30 + 1 }).catch(inWords)).rejects.toThrow(
    /larger than 1 GiB/,
  );
});

it('a bug in a reader is a refusal that quotes nothing', () => {
  const { reason, problem, stack } = asRefusal(new RangeError('bad value hunter2'));
  expect([reason, refusalText(problem)]).toEqual(['fault', expect.stringMatching(/RangeError.*please report it/)]);
  expect(stack).not.toContain('hunter2');
});

it('the source of a refused file is closed', async () => {
  const bytes = Readable.from(Array(100).fill(fixture('formats/tofu/plan.tfplan')));
  await expect(readContents({ bytes }).catch(inWords)).rejects.toThrow('binary plan');
  expect(bytes.destroyed).toBe(true);
});

it('a fault of the source is no refusal, so that it is retried', async () => {
  async function* broken() {
    yield gzipSync(JSON_PLAN).subarray(0, 2000);
    throw new Error('socket hang up');
  }
  await expect(readContents({ bytes: broken() })).rejects.toThrow('socket hang up');
});

it('UTF-16 with no byte order mark is not guessed at', async () => {
  const bytes = Buffer.from('No changes. Your infrastructure matches the configuration.\n', 'utf16le');
  await expect(read(bytes)).rejects.toThrow(/zero bytes.*save it as UTF-8/);
});
