import { expect, it } from 'vitest';
import { shownFor } from './support.js';

const MASK = '(sensitive value)';
const base64 = (text) => Buffer.from(text).toString('base64');
const linesOf = (before, after, showValues = true) =>
  shownFor({ text: before }, { text: after }, { showValues })[0].inside.map(
    ({ path, before, after }) => `${path}: ${before} -> ${after}`,
  );

it('an edited line is paired with its old self, though that stands elsewhere too', () => {
  expect(linesOf('a:\n  tag: 1.4.0\nb:\n  tag: 1.4.0\n', 'a:\n  tag: 1.4.0\nb:\n  tag: 1.5.0\n')).toEqual([
    'line 4: "tag: 1.4.0" -> "tag: 1.5.0"',
  ]);
});

it('an added line does not shift those after it', () => {
  expect(linesOf('a\nb\nc\nd', 'a\nnew\nb\nc')).toEqual(['line 2: null -> "new"', 'line 4: "d" -> null']);
});

it('a line in which only a secret changes is still named', () => {
  expect(linesOf('a: 1\npassword: x\n', 'a: 1\npassword: y\n', false)).toEqual([
    `line 2: "password: ${MASK}" -> "password: ${MASK}"`,
  ]);
});

it.each([
  ['an indent', 'a\n  b', 'a\n    b', '"··b" -> "····b"'],
  ['a tab', 'a\n\tb', 'a\n  b', '"\\tb" -> "··b"'],
  ['a space at the end', 'a\nb', 'a\nb ', '"b" -> "b·"'],
  ['a line ending', 'a\nb\r\n', 'a\nb\n', '"b\\r" -> "b"'],
  ['a no-break space', 'a\nb c', 'a\nb\u00a0c', '"b c" -> "b\\u00a0c"'],
])('%s that differs can be seen', (_, before, after, shown) => {
  expect(linesOf(before, after)).toEqual([`line 2: ${shown}`]);
});

it('a new indent does not bury an edit', () => {
  const text = (margin, last) => `${`${margin}x\n`.repeat(20)}${margin}${last}`;
  expect(linesOf(text(' ', 'old'), text('  ', 'new'))[0]).toBe('line 21: "·old" -> "··new"');
});

it('a script in base64 is compared as a script', () => {
  const script = (version) => base64(`#!/bin/sh\nexport TOKEN=sunshine\nVERSION=${version}\n`);
  const [shown] = shownFor({ user_data: script('1.0.0') }, { user_data: script('1.1.0') });
  expect(shown.after).toBe(`base64encode("#!/bin/sh\\nexport TOKEN=${MASK}\\nVERSION=1.1.0\\n")`);
  expect(shown.inside).toEqual([{ path: 'line 3', before: '"VERSION=1.0.0"', after: '"VERSION=1.1.0"' }]);
});

it('what is masked still says what happens to it, and in which element', () => {
  const env = (value) => ({ env: [{ name: 'DB_HOST', value }] });
  expect(shownFor(env('ledger'), env('orders'))).toMatchObject([
    { path: 'env[0].value', element: 'DB_HOST', masked: 'edited', after: MASK },
  ]);
  const [{ inside }] = shownFor({ text: 'gone\nsame\na: x\nend' }, { text: 'same\na: y\nend\nnew' });
  expect(inside.map(({ path, masked }) => `${path} ${masked}`)).toEqual([
    'line 1 removed',
    'line 2 edited',
    'line 4 added',
  ]);
});
