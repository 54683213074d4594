import { expect, it } from 'vitest';
import { patchOf } from '../../lib/fix/patch.js';
import { SourceMask } from '../../lib/fix/source-mask.js';

/** The lines of the patch that makes one text of the other. */
function shown(before, after) {
  const file = { path: 'main.tf', text: before, dialect: 'hcl' };
  const replacements = [{ file, start: 0, end: before.length, text: after }];
  const { text } = patchOf([{ path: file.path, before, after, replacements }], new SourceMask([], new Set()));
  return text.split('\n').slice(3, -1);
}

it('a line that is only lined up anew shows no literal', () => {
  expect(shown('a = "sunflower"\n', 'a    = "sunflower"\nlong = "new"\n')).toEqual([
    '-a = "…"',
    '+a    = "…"',
    '+long = "new"',
  ]);
});

it('a line that moves into a block can be read', () => {
  expect(shown('port = 9100\n', 'rule {\n  port = 9100\n}\n')).toContain('+  port = 9100');
});

it('a changed line does not show a password that it only carries over', () => {
  expect(shown('a = "x" # marmalade77\n', 'a = "y" # marmalade77\n').join()).not.toContain('marmalade');
});
