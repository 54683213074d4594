// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
import { describe, expect, it } from 'vitest';
import { nameOf } from '../../lib/source/module.js';
import { allWithin, argumentsWithin } from '../../lib/source/syntax/tree.js';
import { Uses } from '../../lib/source/uses.js';
import { block, rootOf } from '../fix/support.js';

const call = (name, value, source = './inner') => `module "${name}" {\n  source = "${source}"\n  ${value}\n}\n`;
const output = (value) => `output "o" {\n  value = ${value}\n}\n`;
const locals = (...lines) => `locals {\n${lines.join('\n')}\n}\n`;
const taking = (value, ...more) => block('x_y.r', ...more, `v = ${value}`);
const A = `${locals('a = "EDITED"', 'c = "${local.a}-c"')}variable "on" {\n  default = false\n}\n`;
const MODULES = {
  'inner/main.tf': `variable "v" {\n  default = "D"\n}\n${taking('var.v')}${output('var.v')}`,
  'outer/main.tf': `variable "v" {}\n${call('i', 'v = var.v', '../inner')}${output('module.i.o')}`,
};

/** Who takes the text `EDITED`: the instances that do in this plan, and with a `?` the blocks that may in another. */
function readers(given, kind) {
  const files = typeof given === 'string' ? { ...MODULES, 'main.tf': A + given } : given;
  const root = rootOf(files);
  const path = Object.keys(files).find((one) => files[one].includes('"EDITED"'));
  const edited = argumentsWithin(root.configuration.file(path))
    .flatMap(({ value }) => allWithin(value))
    .find(({ value }) => value === 'EDITED');
  const found = new Uses(root).readersOf(edited, kind);
  const names = found && [
    ...found.uses.map(({ instance }) => instance.address),
    ...found.others.map(({ block: other }) => `${nameOf(other)}?`),
  ];
  return names && [...new Set(names)].sort();
}

describe('a value is followed', () => {
  it.each([
    ['through another local', call('m', 'v = local.c') + call('n', 'v = "B"'), ['module.m.x_y.r']],
    ['into a nested module', call('m', 'v = local.a', './outer'), ['module.m.module.i.x_y.r']],
    [
      'out of one module and into another',
      call('n', 'v = module.m.o') + call('m', 'v = local.a', './outer'),
      ['module.m.module.i.x_y.r', 'module.n.x_y.r'],
    ],
    [
      'out of a module through the call that it came in by',
      call('m', 'v = local.a') + call('n', 'v = "B"') + taking('module.n.o'),
      ['module.m.x_y.r'],
    ],
    ['into an instance', call('m', 'for_each = { k = local.a, l = 1 }\nv = each.value'), ['module.m["k"].x_y.r']],
    ['into a module that is not at hand', call('m', 'v = local.a', 'org/m/aws'), ['module.m']],
    ["to the root's output", output('local.a'), ['output.o']],
    ['to a provider', 'provider "aws" {\n  region = local.a\n}\n', ['provider.aws']],
  ])('%s', (_, main, expected) => {
    expect(readers(main)).toEqual(expected);
  });

  it.each([
    ['a variable file', 'terraform.tfvars', 'w = "EDITED"\n'],
    ["Terragrunt's inputs", 'terragrunt.hcl', `${locals('w = "EDITED"')}inputs = {\n  w = local.w\n}\n`],
  ])('from %s', (_, path, text) => {
    expect(readers({ 'main.tf': `variable "w" {}\n${taking('var.w')}`, [path]: text })).toEqual(['x_y.r']);
  });
});

describe('a reference that this plan does not take counts', () => {
  it.each([
    ['with a count of 0', taking('local.a', 'count = var.on ? 1 : 0')],
    ['with an empty for_each', taking('local.a', 'for_each = {}')],
    ['under a condition', taking('var.on ? local.a : "B"')],
    ['as a fallback', taking('try("known", local.a)')],
    ['under a key that a variable chooses', taking('{ true = local.a, false = "B" }[var.on]')],
    ['under a key that is overruled here', taking('merge({ k = local.a }, var.on ? {} : { k = "B" }).k')],
    ['in a filtered loop', taking('[for one in [local.a] : one if var.on]')],
    ['in a module with a count of 0', call('m', 'count = 0\nv = local.a')],
    ['as a condition', taking('local.a == "B" ? 1 : 2')],
    ['as a key', taking('lookup({ B = 1 }, local.a, 2)')],
    ['as the key of an instance', taking('1', 'for_each = toset([local.a])')],
    ['in a pattern', taking('can(regex("^E", local.a)) ? 1 : 2')],
    ['in a dynamic block', block('x_y.r', 'dynamic "b" {', 'for_each = []', 'content {', 'v = local.a', '}', '}')],
  ])('%s', (_, main) => {
    expect(readers(main)).toEqual(['x_y.r?']);
  });

  it('beside one that it takes, in the same argument', () => {
    expect(readers(taking('var.on ? local.c : local.a'))).toEqual(['x_y.r', 'x_y.r?']);
  });

  it('in a validation', () => {
    const checked = 'variable "w" {\n  default = "EDITED"\n  validation {\n    condition = var.w != "B"\n  }\n}\n';
    expect(readers({ 'main.tf': checked })).toEqual([expect.stringMatching(/^var\.w/)]);
  });
});

describe('what does not take the value is no reader', () => {
  const ALL = locals('all = { x = { a = local.a, b = 1 }, y = { a = 2, b = 3 } }');

  it.each([
    'local.all.y.a',
    'local.all[var.on ? "x" : "y"].b',
    'lookup(local.all.x, "b", 0)',
    'values(local.all)[*].b',
    'flatten([for k, v in local.all : [merge(v, { k = k })]])[0].b',
    'length(local.all.x) + length(keys(local.all.x))',
    'local.a != null && local.a != "" && length(local.a) > 0',
  ])('%s', (value) => {
    expect(readers(ALL + taking(value))).toEqual([]);
  });

  it.each(['length(local.all.x)', 'local.a == "" ? 1 : 2'])('but %s is, if the edit takes it out', (value) => {
    expect(readers(ALL + taking(value), 'presence')).not.toEqual([]);
  });
});

describe('nobody can tell who reads', () => {
  const settings = { 'main.tf': call('s', '', './s') + taking('module.s.o'), 's/main.tf': output('"EDITED"') };
  const unit = (more) => ({
    'main.tf': `variable "w" {}\n${taking('var.w')}`,
    'terragrunt.hcl': `${locals('w = "EDITED"')}inputs = {\n  w = local.w\n}\n${more}`,
  });

  it('the output of a module that another root calls', () => {
    expect(readers(settings)).toEqual(['x_y.r']);
    expect(readers({ ...settings, 'reports/main.tf': call('s', '', '../s') })).toBeUndefined();
  });

  it.each([
    'remote_state {\n  config = { key = "a-${local.w}" }\n}\n',
    'generate "p" {\n  contents = "provider \\"aws\\" { region = var.w }"\n}\n',
  ])('a local of Terragrunt that is also in %j', (more) => {
    expect(readers(unit(more))).toBeUndefined();
  });

  it('a local beside a file that does not parse', () => {
    expect(readers({ 'main.tf': A + taking('local.a'), 'other.tf': 'resource {{' })).toBeUndefined();
  });
});
