import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { editedContents, yamlContent } from '../../lib/diagnose/equivalence/yaml.js';
import { exact } from '../../lib/plan/diff/canonical.js';
import { differencesOf } from '../../lib/plan/diff/differences.js';
import { rounds } from '../support/seeds.js';

const key = fc.constantFrom('image', 'tag', 'env', 'a.b', 'two words');
const { mapping } = fc.letrec((tie) => ({
  mapping: fc.dictionary(key, tie('value'), { minKeys: 1, noNullPrototype: true }),
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, '1', 'x', 'x\n', 'a: b\nc: d', '# no comment\n', null, true),
    fc.array(tie('value'), { maxLength: 2 }),
    tie('mapping'),
  ),
}));
const layout = fc.record({ indent: fc.constantFrom(2, 4), indentSeq: fc.boolean(), sortMapEntries: fc.boolean() });
const summary = (before, after) =>
  differencesOf(before, after).map(({ path, before, after }) => [path, exact(before), exact(after)]);

it('the edited parts of two documents differ exactly as the documents do', () => {
  fc.assert(
    fc.property(mapping, mapping, mapping, layout, fc.boolean(), (shared, old, planned, options, trimmed) => {
      const texts = [old, planned].map((own) =>
        stringify({ ...shared, app: { ...shared, ...own } }, { ...options, aliasDuplicateObjects: false }),
      );
      const [before, after] = texts.map((text) => (trimmed ? text.slice(0, -1) : text));
      expect(summary(...editedContents(before, after))).toEqual(
        summary(yamlContent(before, '1.2'), yamlContent(after, '1.2')),
      );
    }),
    rounds(25, 20_000),
  );
});

it('what is the same text on both sides is left out', () => {
  const values = (tag) => `db:\n  size: 5\nweb:\n  port: 80\n  image:\n    tag: ${tag}\n`;
  expect(exact(editedContents(values('a'), values('b'))[1])).not.toMatch(/db|port/);
});

it('an alias whose anchor is left out gives no answer', () => {
  expect(editedContents('a: &x 1\nb: 1\n', 'a: &x 1\nb: *x\n')).toBeUndefined();
});
