// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
import { describe, expect, it } from 'vitest';
import { Reach } from '../../lib/source/reach.js';
import { instancesUnder, Uses } from '../../lib/source/uses.js';
import { block, rootOf } from '../fix/support.js';

const call = (name, value, source = './inner') => `module "${name}" {\n  source = "${source}"\n  ${value}\n}\n`;
const output = (value) => `output "o" {\n  value = ${value}\n}\n`;
const LOCALS = 'locals {\n  a = "A"\n  b = "B"\n  c = "${local.a}-c"\n}\n';
const MODULES = {
  'inner/main.tf': `variable "v" {\n  default = "D"\n}\n${block('x_y.r', 'v = var.v')}${output('var.v')}`,
  'outer/main.tf': `variable "v" {}\n${call('i', 'v = var.v', '../inner')}${output('module.i.o')}`,
  'maker/main.tf': `locals {\n  a = "made"\n}\n${output('local.a')}`,
  'middle/main.tf': call('i', '', '../maker') + output('module.i.o'),
};

function configuration(main, files = {}) {
  const root = rootOf({ ...MODULES, 'main.tf': LOCALS + main, ...files });
  const instances = instancesUnder(root);
  const scopes = [...new Set(instances.map(({ scope }) => scope))];
  const uses = new Uses(root, instances);
  return {
    root,
    scopes,
    local: (name, prefix = '') => scopes.find((scope) => scope.prefix === prefix).module.locals.get(name).value,
    users: (expression) =>
      uses
        .of(expression)
        ?.map(({ instance }) => instance.address)
        .sort(),
  };
}

describe('the uses of a value', () => {
  it.each([
    ['through another local', call('m', 'v = local.c') + call('n', 'v = local.b'), ['module.m.x_y.r']],
    ['in a nested module', call('m', 'v = local.a', './outer'), ['module.m.module.i.x_y.r']],
    [
      'in a module that is given the output of another',
      call('n', 'v = module.m.o') + call('m', 'v = local.a', './outer'),
      ['module.m.module.i.x_y.r', 'module.n.x_y.r'],
    ],
    [
      'in a module that is given all of another',
      call('m', 'v = local.a') + call('n', 'v = module.m', './taker'),
      ['module.m.x_y.r', 'module.n.x_y.t'],
    ],
    [
      'in the instances of a module',
      call('m', 'for_each = { k = local.a }\n  v = each.value'),
      ['module.m["k"]', 'module.m["k"].x_y.r'],
    ],
  ])('are found %s', (_, main, expected) => {
    const taker = `variable "v" {}\n${block('x_y.t', 'v = var.v.o')}`;
    const { local, users } = configuration(main, { 'taker/main.tf': taker });
    expect(users(local('a'))).toEqual(expected);
  });

  it('are found up through two outputs, and down into another module', () => {
    const { local, users } = configuration(call('m', '', './middle') + call('n', 'v = module.m.o'));
    expect(users(local('a', 'module.m.module.i.'))).toEqual(['module.n.x_y.r']);
  });

  it('are found for a default, and for a variable file', () => {
    const main = `variable "w" {}\n${call('m', '')}${call('n', 'v = var.w')}`;
    const { root, scopes, users } = configuration(main, { 'terraform.tfvars': 'w = "W"\n' });
    expect(users(scopes[1].module.blocks.get('var.v').attributes[0].value)).toEqual(['module.m.x_y.r']);
    expect(users(root.configuration.assigned('w').value)).toEqual(['module.n.x_y.r']);
  });

  it('cannot be told if it decides a condition in a module that an earlier question left out', () => {
    const chooser = `variable "v" {}\n${block('x_y.c', 'v = var.v == "B" ? 1 : 2')}`;
    const main = call('m', 'v = local.a') + call('n', 'v = local.b', './chooser');
    const { local, users } = configuration(main, { 'chooser/main.tf': chooser });
    expect(users(local('a'))).toEqual(['module.m.x_y.r']);
    expect(users(local('b'))).toBeUndefined();
  });

  it.each(['toset', 'distinct'])('cannot be told if %s() drops it as a repeat', (name) => {
    const { local, users } = configuration(block('x_y.r', `v = ${name}(["A", local.a, "A"])`));
    expect(users(local('a'))).toBeUndefined();
  });

  it.each(['try', 'coalesce'])('cannot be told if %s() may fall back on it', (name) => {
    const main = block('x_y.s') + block('x_y.r', `v = ${name}(x_y.s.id, local.a)`, `w = ${name}("known", local.b)`);
    const { local, users } = configuration(main);
    expect([users(local('a')), users(local('b'))]).toEqual([undefined, []]);
  });

  it.each([0, 3])('are found at index %i of a list whose start is not known', (at) => {
    const list = 'concat(x_y.s.ids, [local.a, local.b])';
    const { local, users } = configuration(block('x_y.s') + block('x_y.r', `v = ${list}[${at}]`));
    expect([users(local('a')), users(local('b'))]).toEqual([['x_y.r'], ['x_y.r']]);
  });

  it('cannot be told if it may overrule the key that is taken', () => {
    const { local, users } = configuration(block('x_y.r', 'v = merge({ k = local.a }, jsondecode(local.b)).k'));
    expect([users(local('a')), users(local('b'))]).toEqual([['x_y.r'], undefined]);
  });

  it('are not looked for in a module that it cannot get into', () => {
    const { local, scopes } = configuration(call('m', 'v = local.c') + call('n', 'v = local.b'));
    expect(new Reach(scopes).of(local('a')).map(({ prefix }) => prefix)).toEqual(['', 'module.m.']);
  });
});
