import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { maskStored } from '../../lib/mask/stored.js';
import { shownFor } from './masking-support.js';

const MASK = '(sensitive value)';
const base64 = (content) => Buffer.from(content).toString('base64');
const shown = (...given) => JSON.stringify(shownFor(...given));

// Plain words, so that only knowing the secret can mask it.
const SECRET = 'violet & "orchard" <tuesday>';

it.each(
  Object.entries({
    'as it is': `run ${SECRET} now`,
    'as jsonencode escapes it': 'x {"q": "violet \\u0026 \\"orchard\\" \\u003ctuesday\\u003e"}',
    'as urlencode escapes it': 'violet+%26+%22orchard%22+%3Ctuesday%3E',
    'as XML escapes it': '<a>violet &amp; &quot;orchard&quot; &lt;tuesday&gt;</a>',
    'as YAML quotes it': `a: ${JSON.stringify(SECRET)}\nb: 1\n`,
    'as YAML folds it': 'a: violet & "orchard"\n  <tuesday>\nb: 1\n',
    'in base64 behind a user': `Basic ${base64(`ci:${SECRET}`)}`,
    'in a script in base64': base64(`#!/bin/sh\necho ${SECRET}\n`),
    'in hexadecimal': Buffer.from(SECRET).toString('hex'),
  }).flatMap((row) => [false, true].map((showValues) => [...row, showValues])),
)('a marked secret is masked %s (%j, showing values: %s)', (_, copy, showValues) => {
  const output = shown({}, { thing_id: copy }, { secrets: [SECRET], showValues });
  expect(output).toContain(MASK);
  expect(output).not.toMatch(/violet|orchard|tuesday|dmlvbGV0|Y2k6dm|76696f/);
});

it('showing values shows all that is not marked', () => {
  const after = { password: 'hunter2', note: 'P@ssw0rd', marked: 'Tr0ub4dor' };
  const values = shownFor({}, after, { sensitive: { marked: true }, showValues: true }).map(({ after }) => after);
  expect(values).toEqual([MASK, '"P@ssw0rd"', '"hunter2"']);
});

it.each([false, true])('marked Helm values stay out of metadata (showing values: %s)', (showValues) => {
  const before = {
    values: ['stripe: orchard\npin2: 42\n'],
    metadata: [{ revision: 3, values: '{"stripe":"orchard","pin2":42}' }],
  };
  const options = { type: 'helm_release', sensitive: { values: [true] }, showValues };
  expect(shownFor(before, { values: before.values }, options)[0].before).toBe(`{ revision = 3, values = ${MASK} }`);
});

it.each([
  ['YAML', 'db:\n  password: orchard\n'],
  ['JSON', '{"password":"orchard"}'],
  ['a URL', 'postgres://app:orchard@db/shop'],
])('the password in a marked document in %s is masked in other resources', (_, secret) => {
  expect(shown({}, { note: 'try orchard' }, { secrets: [secret] })).not.toContain('orchard');
});

it('the ordinary words of a marked document stay readable in other resources', () => {
  expect(shown({}, { note: 'payments' }, { secrets: ['namespace: payments\npassword: orchard\n'] })).toContain(
    'payments',
  );
});

it.each([
  ['random_string', { id: 'orchard', result: 'orchard' }],
  ['random_id', { id: 'orchard', hex: '0a1b', dec: '2587', b64_url: 'orchard' }],
])('the results of %s are masked', (type, before) => {
  expect(new Set(shownFor(before, {}, { type }).map(({ before }) => before))).toEqual(new Set([MASK]));
});

it.each([
  [base64(gzipSync('#!/bin/sh\necho orchard\n')), /^base64gzip\(… \d+ bytes\)$/],
  [base64(Buffer.alloc(4_500_000, 200)), /^base64\(… 4\.5 MB\)$/],
])('what is encoded and not understood is shown by its size: %#', (content, size) => {
  expect(shownFor({}, { content })[0].after).toMatch(size);
});

const stored = (attribute, advice = {}, evidence = {}) => ({
  attribute: { path: 'user_data', before: 'null', after: 'null', ...attribute },
  advice: { why: 'It differs.', fix: 'Apply it.', ...advice },
  evidence,
});

it.each([
  ['a script', stored({ after: '"#!/bin/sh\\nnet user Administrator hunter2\\n"' })],
  ['a line', stored({ inside: [{ path: 'line 2', before: 'null', after: '"join hunter2"' }] })],
  ['a block', stored({ before: '{ name = "X", value = "hunter2" }' })],
  ['a value that lost its start', stored({ before: '…ter\\" hunter2 \\"x\\"…' })],
  ['a value that lost its end', stored({ before: '"join hunter…' })],
  ['a key', stored({ path: 'users["P@hunter2"]' }, { why: '`users["P@hunter2"]` really changes.' })],
  ['advice', stored({ before: '"hunter2"' }, { fix: 'Set `user_data` to `"hunter2"`.', hcl: 'user_data = "hunter2"' })],
  ['an error', stored({}, {}, { error: 'bad value hunter_horse_battery' })],
])('what the first release stored of %s is masked when shown', (_, item) => {
  expect(JSON.stringify(maskStored(item))).not.toContain('hunter');
});

it('what the first release stored keeps all that is harmless', () => {
  const item = stored(
    {
      path: 'tags["kubernetes.io/role"]',
      before: `jsonencode({ Action = ["s3:GetObject"], host = "worker2", note = "a ${MASK} b", … })`,
      after: '(known after apply)',
      inside: [{ path: 'line 12', before: '"port: 80"', after: MASK }],
    },
    { fix: 'Add `tags["kubernetes.io/role"]` to `ignore_changes`.', hcl: 'lifecycle {}' },
    { error: 'Error running command (masked): exit status 1.' },
  );
  expect(maskStored(item)).toEqual(item);
});

it('what masking version 2 stored loses a password that it took for an IAM action, and nothing else', () => {
  const login = stored({ after: '"smtp.example.com:587 mailer:Aa0aID00A0A0\\n"', masking: 2 });
  expect(maskStored(login).attribute.after).toBe(`"smtp.example.com:587 ${MASK}\\n"`);
  const imageTag = stored({ path: 'set[0].value', after: '"b527a4b"', masking: 2 });
  expect(maskStored(imageTag)).toEqual(imageTag);
});

it('what is masked by these rules is not masked again, since the name beside it is gone', () => {
  const release = (value) => ({ set: [{ name: 'image.tag', value }] });
  const item = stored(shownFor(release('a416f3a'), release('b527a4b'))[0]);
  expect(maskStored(item).attribute.after).toBe('"b527a4b"');
});
