import { AssertionError } from 'node:assert';
import { describe, expect, it } from 'vitest';
import { parser } from '../fix/support.js';

const fileWith = (value) => ({ path: 'main.tf', text: `locals {\n  a = ${value}\n}\n`, dialect: 'hcl' });
const localIn = ({ blocks }) => blocks[0].attributes[0].value.value;

describe('the parser', () => {
  it('keeps a loaded file while drafts come and go', () => {
    const loaded = parser.load(fileWith('"loaded"'));
    expect(['"a"', '"b"'].map((value) => localIn(parser.parse(fileWith(value))))).toEqual(['a', 'b']);
    expect(localIn(loaded)).toBe('loaded');
  });

  it('refuses to read a draft that has been freed', () => {
    const first = parser.parse(fileWith('"first"'));
    parser.parse(fileWith('"second"'));
    expect(() => localIn(first)).toThrow(AssertionError);
  });

  it('takes a string from the file, where a number such as 1e3 has to be respelled for the grammar', () => {
    expect(localIn(parser.parse(fileWith('"\\t 2e3 "\n  b = 1e3')))).toBe('\t 2e3 ');
  });
});
