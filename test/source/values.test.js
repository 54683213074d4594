// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
import { describe, expect, it } from 'vitest';
import { instanceAt } from '../../lib/source/origin.js';
import { isListed, membersOf, select, textIn } from '../../lib/source/traced.js';
import { block, rootOf } from '../fix/support.js';

const variable = (name, type, value, more = '') =>
  `variable "${name}" {\n  type = ${type}\n  default = ${value}\n${more}}\n`;

const VARIABLES = [
  variable('text', 'string', 'true'),
  variable('flag', 'bool', '"true"'),
  variable('size', 'number', '"2"'),
  variable('zones', 'set(string)', '["z", "a", "z"]'),
  variable('users', 'list(object({ name = string }))', '[{ name = "p", extra = "e" }, { name = "q" }]'),
  variable('settings', 'any', '{ a = "A" }'),
  variable('nullable', 'string', '"default"', '  nullable = true\n'),
  variable('strict', 'string', '"default"', '  nullable = false\n'),
].join('');

const plain = (traced) => (isListed(traced) ? membersOf(traced).map(plain) : textIn(traced));

function evaluated(expression) {
  const root = rootOf({
    'main.tf': VARIABLES + block('x_y.a', `v = ${expression}`),
    'terraform.tfvars': 'nullable = null\nstrict = null\n',
  });
  return plain(select(instanceAt(root, 'x_y.a').body(), 'v'));
}

// A wrong value picks the wrong branch or item, and so hides a use of what is to be edited.
describe('the value is the one that `terraform console` gives', () => {
  it.each([
    ['true ? "a" : true ? "b" : "c"', 'a'],
    ['true ? false : false ? false : false ? false : true', 'false'],
    ['false ? "a" : false ? "b" : true ? "c" : "d"', 'c'],
    ['(true ? false : true) ? "a" : "b"', 'b'],
    ['var.users.*.name[1]', 'q'],
    ['[{ k = ["a", "b"] }][*].k[1]', ['b']],
    ['var.text[*]', ['true']],
    ['var.text == "true"', 'true'],
    ['var.flag == true', 'true'],
    ['var.size == 2', 'true'],
    ['tostring(1) == "1"', 'true'],
    ['"false" && true', 'false'],
    ['!"false" ? "a" : "b"', 'a'],
    ['coalesce(var.nullable, "none")', 'none'],
    ['coalesce(var.strict, "none")', 'default'],
    ['try(var.users[0].extra, "dropped")', 'dropped'],
    ['length(var.zones)', '2'],
    ['[for zone in var.zones : zone]', ['a', 'z']],
    ['flatten([toset(["b", "a", "b"])])', ['a', 'b']],
    ['join(",", var.zones, ["m"])', 'a,z,m'],
    ['distinct(["b", "a", "b"])', ['b', 'a']],
    ['zipmap(["a", "a", "b"], [1, 2, 3]).b', '3'],
    ['try([var.settings.absent], [])', []],
    ['try([var.settings.a], [])', ['A']],
    ['try({ k = [var.settings.absent] }, "none")', 'none'],
    ['try(lower(var.settings.absent), "none")', 'none'],
    ['try("${var.settings.absent}-x", "none")', 'none'],
    ['try([try(var.settings.absent, "inner")], [])', ['inner']],
    ['can([var.settings.absent])', 'false'],
  ])('%s', (expression, value) => {
    expect(evaluated(expression)).toEqual(value);
  });
});

describe('the value is left unknown', () => {
  it.each([
    'length(null)',
    'length(var.nullable)',
    'length(x_y.other.names)',
    'replace("ab", "", "-")',
    'try(x_y.other.on ? var.settings.absent : "b", "none")',
    'try(lower(try(var.settings.absent, lower(x_y.other.name))), "none")',
  ])('%s', (expression) => {
    expect(evaluated(expression)).toBeUndefined();
  });
});
