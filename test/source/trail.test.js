// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
import { describe, expect, it } from 'vitest';
import { toValue } from '../../lib/plan/json/lossless.js';
import { instanceAt, originOf, trailOf, valueAt } from '../../lib/source/origin.js';
import { sourceOf } from '../../lib/source/syntax/tree.js';
import { placeOf, rootOf } from '../fix/support.js';

/** The last place that the trail of an attribute reaches, and what is written there. */
function birth(files, { address = 'x_y.a', path = ['v'], planned = null, inputs } = {}) {
  const after = toValue(planned);
  const origin = originOf(instanceAt(rootOf(files, inputs), address), path, after);
  const last = trailOf(origin, valueAt(after, path)).at(-1);
  return `${placeOf(last)} ${sourceOf(last).split('\n')[0]}`;
}

const resource = (value) => `resource "x_y" "a" {\n  v = ${value}\n}\n`;
const variable = 'variable "v" {\n  default = "default"\n}\n';

describe('an expression', () => {
  const locals =
    'locals {\n  a = "A"\n  b = "B"\n  m = { k = local.a, other = local.b }\n  l = [local.a, local.b]\n  on = 1e3 > 2\n}\n';

  it.each([
    'local.a',
    '"${local.a}"',
    '(local.m).k',
    'local.m["k"]',
    'local.m[lower("K")]',
    'local.l.0',
    'merge({ k = "lost" }, local.m, { z = 1 }).k',
    'merge([{ k = "lost" }, local.m]...).k',
    'lookup(local.m, "k", "none")',
    'lookup(local.m, "absent", local.a)',
    'try(local.m.absent, local.a)',
    'coalesce("", null, local.a)',
    'element(local.l, 2)',
    'concat(["z"], local.l)[1]',
    'flatten([[], [local.l]])[0]',
    'one([local.m][*].k)',
    'values(local.m)[0]',
    'zipmap(["p", "q"], local.l).p',
    'local.on && !false ? local.a : local.b',
    'length(local.l) - 1 == 0 || local.m.k != "A" ? local.b : local.a',
    '{ for key, value in local.m : upper(key) => value if key != "other" }.K',
    '[for item in local.l : item if contains(["A"], item)][0]',
  ])('%s leads to the literal', (value) => {
    expect(birth(locals + resource(value))).toBe('main.tf:2 "A"');
  });

  it.each([
    ['upper(local.a)', 'upper(local.a)'],
    ['x_y.other.id', 'x_y.other.id'],
    ['data.x_y.z.on ? local.a : local.b', 'data.x_y.z.on ? local.a : local.b'],
    ['"at ${formatdate("YYYY", timestamp())}"', 'timestamp()'],
    ['jsonencode({ a = [{ b = uuid() }] })', 'uuid()'],
    ['"%{ if local.on }${timestamp()}%{ endif }"', 'timestamp()'],
    ['false ? timestamp() : upper("a")', 'upper("a")'],
  ])('%s ends at %s', (value, end) => {
    expect(birth(locals + resource(value))).toBe(`main.tf:9 ${end}`);
  });

  it('that needs itself ends', () => {
    expect(birth(`locals {\n  a = local.b\n  b = local.a\n}\n${resource('local.a')}`)).toBe('main.tf:3 local.a');
  });

  it('that doubles forty times is followed once', () => {
    const chain = Array.from({ length: 40 }, (_, at) => `  l${at + 1} = f(local.l${at}, local.l${at})`);
    expect(birth(`locals {\n  l0 = uuid()\n${chain.join('\n')}\n}\n${resource('local.l40')}`)).toBe('main.tf:2 uuid()');
  });

  it('is placed rightly after a byte order mark, CRLF and emoji', () => {
    const text = `\ufeff# 😀\nlocals {\n  é = "😀"\n  a = "A"\n}\n${resource('local.a')}`.replaceAll('\n', '\r\n');
    expect(birth(text)).toBe('main.tf:4 "A"');
  });

  it('is followed into a template file', () => {
    const files = {
      'main.tf': resource('templatefile("${path.module}/t.tftpl", { a = 1 })'),
      't.tftpl': '${a}\n\n${timestamp()}\n',
    };
    expect(birth(files)).toBe('t.tftpl:3 timestamp()');
  });
});

describe('a variable', () => {
  const main = variable + resource('var.v');

  it.each([
    [{}, 'main.tf:2 "default"'],
    [{ 'terraform.tfvars': 'v = "t"\n' }, 'terraform.tfvars:1 "t"'],
    [
      { 'terraform.tfvars': 'v = "t"\n', 'b.auto.tfvars': 'v = "b"\n', 'a.auto.tfvars': 'v = "a"\n' },
      'b.auto.tfvars:1 "b"',
    ],
    [{ 'terraform.tfvars.json': '{\n\t"v": "${j}"\n}' }, 'terraform.tfvars.json:2 "${j}"'],
    [{ 'prod.tfvars': 'v = "unused"\n' }, 'main.tf:2 "default"'],
    [{ 'terragrunt.hcl': 'locals {\n  x = "g"\n}\ninputs = { v = local.x }\n' }, 'terragrunt.hcl:2 "g"'],
    [
      {
        'terragrunt.hcl': 'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n',
        '../../root.hcl':
          'locals {\n  env = read_terragrunt_config(find_in_parent_folders("env.hcl"))\n}\ninputs = merge(local.env.locals)\n',
        '../env.hcl': 'locals {\n  v = "env"\n}\n',
      },
      '../env.hcl:2 "env"',
    ],
  ])('with %j is born at %s', (files, place) => {
    expect(birth({ 'main.tf': main, ...files })).toBe(place);
  });

  it('takes a named variable file last', () => {
    const files = { 'main.tf': main, 'terraform.tfvars': 'v = "t"\n', 'env/prod.tfvars': '\nv = "p"\n' };
    expect(birth(files, { inputs: { varFiles: ['env/prod.tfvars'] } })).toBe('env/prod.tfvars:2 "p"');
  });

  it('is not traced to a default that the plan did not use', () => {
    expect(birth(main, { planned: { v: 'from the command line' } })).toBe('main.tf:5 var.v');
  });

  it("reaches Terragrunt's local source", () => {
    const unit = 'terraform {\n  source = "../modules//app"\n}\ninputs = { v = "g" }\n';
    expect(birth({ 'terragrunt.hcl': unit, '../modules/app/main.tf': main })).toBe('terragrunt.hcl:4 "g"');
  });
});

describe('files', () => {
  it('an override wins, and .tofu takes the place of .tf', () => {
    expect(birth({ 'z.tf': resource('1'), 'a_override.tf': resource('2') })).toBe('a_override.tf:2 2');
    expect(birth({ 'main.tf': resource('1'), 'main.tofu': resource('2') })).toBe('main.tofu:2 2');
  });

  it('Terraform does not read .tofu', () => {
    const lock = '# This file is maintained automatically by "terraform init".\n';
    expect(birth({ 'main.tf': resource('1'), 'main.tofu': resource('2'), '.terraform.lock.hcl': lock })).toBe(
      'main.tf:2 1',
    );
  });

  it('JSON syntax has blocks as objects, and expressions in strings', () => {
    const json = { locals: { m: { k: 'J' } }, resource: { x_y: { a: { rule: { v: '${lookup(local.m, "k")}' } } } } };
    expect(birth({ 'main.tf.json': JSON.stringify(json, null, 1) }, { path: ['rule', 0, 'v'] })).toBe(
      'main.tf.json:4 "J"',
    );
  });

  it('a file that does not parse gives its line', () => {
    const { configuration } = rootOf({
      'main.tf': `${resource('1')}\nlocals {\n  a = = 1\n}\n`,
      'b.tf.json': '{\n"a": 1\n"b"}',
    });
    expect(configuration.errors.map(placeOf)).toEqual(['b.tf.json:2', 'main.tf:6']);
  });
});

describe('instances and modules', () => {
  const inner = `variable "v" {}\n${resource('var.v')}output "o" {\n  value = var.v\n}\n`;

  it('each key of for_each and of count has its own line', () => {
    const code = 'resource "x_y" "a" {\n  for_each = {\n    "p.q" = "P"\n    r = "R"\n  }\n  v = each.value\n}\n';
    expect(birth(code, { address: 'x_y.a["p.q"]' })).toBe('main.tf:3 "P"');
    const counted = 'resource "x_y" "a" {\n  count = 2\n  v = [\n    "P",\n    "R",\n  ][count.index]\n}\n';
    expect(birth(counted, { address: 'x_y.a[1]' })).toBe('main.tf:5 "R"');
  });

  it('leads up through nested calls, and across through an output', () => {
    const files = {
      'main.tf':
        'module "s" {\n  source = "./inner"\n  v = "born"\n}\nmodule "m" {\n  source = "./outer"\n  for_each = { k = module.s.o }\n  w = each.value\n}\n',
      'outer/main.tf': 'variable "w" {}\nmodule "i" {\n  source = "../inner"\n  count = 1\n  v = var.w\n}\n',
      'inner/main.tf': inner,
    };
    expect(birth(files, { address: 'module.m["k"].module.i[0].x_y.a' })).toBe('main.tf:3 "born"');
  });

  it('leads down through the outputs of nested modules', () => {
    const output = (value) => `output "o" {\n  value = ${value}\n}\n`;
    const files = {
      'main.tf': `module "m" {\n  source = "./outer"\n}\n${resource('module.m.o')}`,
      'outer/main.tf': `module "i" {\n  source = "../inner"\n}\n${output('module.i.o')}`,
      'inner/main.tf': output('x_y.b.id'),
    };
    expect(birth(files)).toBe('inner/main.tf:2 x_y.b.id');
  });

  it("leads out of a downloaded module to the caller's input", () => {
    const files = {
      'main.tf': 'module "m" {\n  source = "org/m/aws"\n  v = "mine"\n}\n',
      '.terraform/modules/modules.json': JSON.stringify({ Modules: [{ Key: 'm', Dir: '.terraform/modules/m' }] }),
      '.terraform/modules/m/main.tf': inner,
    };
    expect(birth(files, { address: 'module.m.x_y.a' })).toBe('main.tf:3 "mine"');
  });

  it('finds the element of a dynamic block by its values, in whatever order the plan has it', () => {
    const code = `resource "x_y" "a" {
  rule {
    port = 22
    v    = "static"
  }
  dynamic "rule" {
    for_each = [
      { port = 80, v = "web" },
      { port = 53, v = "dns" },
    ]
    iterator = it
    content {
      port = it.value.port
      v    = it.value.v
    }
  }
}
`;
    const planned = {
      rule: [
        { port: 53, v: 'dns' },
        { port: 22, v: 'static' },
        { port: 80, v: 'web' },
      ],
    };
    const places = [0, 1, 2].map((at) => birth(code, { path: ['rule', at, 'v'], planned }));
    expect(places).toEqual(['main.tf:9 "dns"', 'main.tf:4 "static"', 'main.tf:8 "web"']);
  });

  it('finds a default tag in the provider that the module is handed', () => {
    const provider = (alias, value) =>
      `provider "x" {\n  ${alias}\n  default_tags {\n    tags = { T = "${value}" }\n  }\n}\n`;
    const call = 'module "m" {\n  source = "./inner"\n  providers = { x = x.eu }\n}\n';
    const files = { 'main.tf': provider('', 'us') + provider('alias = "eu"', 'eu') + call, 'inner/main.tf': inner };
    expect(birth(files, { address: 'module.m.x_y.a', path: ['tags_all', 'T'] })).toBe('main.tf:10 "eu"');
  });
});
