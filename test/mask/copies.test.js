import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { shownFor } from './support.js';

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
  const output = shown({}, { name: copy }, { type: 'aws_sqs_queue', secrets: [SECRET], showValues });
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
  expect(shown({}, { name: 'try-orchard' }, { secrets: [secret] })).not.toContain('orchard');
});

it('the ordinary words of a marked document stay readable in other resources', () => {
  expect(shown({}, { name: 'payments' }, { secrets: ['namespace: payments\npassword: orchard\n'] })).toContain(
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

it.each([
  ['a short secret', 'p9zt4', 'p9zt4'],
  ['a short secret, inside a name', 'p9zt4', 'db-p9zt4'],
  ['the key in a URL', 'https://rpc.example.com/v2/72ee1720d95efa1890d987f6', '72ee1720d95efa1890d987f6'],
])('a copy of %s is masked in a typed argument', (_, secret, name) => {
  expect(shown({}, { name }, { type: 'aws_sqs_queue', secrets: [secret] })).not.toMatch(/p9zt4|72ee/);
});

it.each(['AdministratorAccess', 'AdMiNiStRaToRaCcEsS', 'arn:aws:iam::aws:policy/AdministratorAccess'])(
  "%s under a secret's name hides no policy",
  (groups) => {
    const policy_arn = 'arn:aws:iam::aws:policy/AdministratorAccess';
    expect(shown({}, { variables: { AUTH_GROUPS: groups }, policy_arn })).toContain(policy_arn);
  },
);

it("a generated value under a secret's name is masked where it is copied whole", () => {
  expect(shown({}, { variables: { TOKEN: 'Zq8473dec282Bx9' }, name: 'Zq8473dec282Bx9' })).not.toContain('Zq84');
});
