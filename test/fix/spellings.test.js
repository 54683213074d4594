// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
import { describe, expect, it } from 'vitest';
import { block, change, fixed, planWith } from './support.js';

const KEY = {
  key_id: '1234abcd-12ab-34cd-56ef-1234567890ab',
  arn: 'arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab',
};
const key = 'resource "aws_kms_key" "k" {}\n';
const keyPlan = (address = 'aws_ebs_volume.a', keyAddress = 'aws_kms_key.k') =>
  planWith([change(address, { kms_key_id: KEY.arn }, { kms_key_id: KEY.key_id }, { forces: 'kms_key_id' })], {
    state: { [keyAddress]: { ...KEY, id: KEY.key_id } },
  });
const volume = (value) => block('aws_ebs_volume.a', `kms_key_id = ${value}`);

describe('identifier-form', () => {
  it('edits this use, where another needs the old form', async () => {
    const shared = `${key}locals {\n  key = aws_kms_key.k.key_id\n}\n${block('aws_kms_alias.a', 'target_key_id = local.key')}`;
    expect(fixed(shared + volume('local.key'), await keyPlan()).code).toBe(shared + volume('aws_kms_key.k.arn'));
  });

  it("patches the caller's input to a downloaded module, and nothing in that", async () => {
    const call = (attribute) =>
      `${key}module "m" {\n  source = "org/m/aws"\n  key    = aws_kms_key.k.${attribute}\n}\n`;
    const files = {
      'main.tf': call('id'),
      '.terraform/modules/modules.json': JSON.stringify({ Modules: [{ Key: 'm', Dir: '.terraform/modules/m' }] }),
      '.terraform/modules/m/main.tf': `variable "key" {}\n${volume('var.key')}`,
    };
    expect(fixed(files, await keyPlan('module.m.aws_ebs_volume.a')).files).toEqual({
      ...files,
      'main.tf': call('arn'),
    });
  });

  it('adds an output, and leaves the one that other callers rely on', async () => {
    const module = `${key}\noutput "key_id" {\n  value = aws_kms_key.k.key_id\n}\n`;
    const call = 'module "m" {\n  source = "./m"\n}\n';
    const { files } = fixed(
      { 'main.tf': call + volume('module.m.key_id'), 'm/main.tf': module },
      await keyPlan(undefined, 'module.m.aws_kms_key.k'),
    );
    expect(files).toEqual({
      'main.tf': call + volume('module.m.key_arn'),
      'm/main.tf': `${module}\noutput "key_arn" {\n  value = aws_kms_key.k.arn\n}\n`,
    });
  });

  it.each([
    ['one(aws_kms_key.k[*].id)', 'one(aws_kms_key.k[*].arn)'],
    ['true ? aws_kms_key.k[0].key_id : null', 'true ? aws_kms_key.k[0].arn : null'],
    ['"${aws_kms_key.k.0.id}"', '"${aws_kms_key.k.0.arn}"'],
  ])('%s', async (before, after) => {
    const keys = block('aws_kms_key.k', 'count = 1');
    expect(fixed(keys + volume(before), await keyPlan(undefined, 'aws_kms_key.k[0]')).code).toBe(keys + volume(after));
  });

  it('never writes an ARN out', async () => {
    const { summary, patch } = fixed(volume(`"${KEY.key_id}"`), await keyPlan());
    expect([summary, patch.text]).toEqual([['manual identifier-form main.tf:2'], '']);
  });

  it('does not point at a key whose ARN is not the returned one', async () => {
    const plan = await planWith(
      [change('aws_ebs_volume.a', { kms_key_id: `${KEY.arn.slice(0, -1)}f` }, { kms_key_id: KEY.key_id })],
      { state: { 'aws_kms_key.k': KEY } },
    );
    expect(fixed(key + volume('aws_kms_key.k.key_id'), plan).patch.text).toBe('');
  });
});

describe('value-format', () => {
  const record = (value) => block('aws_route53_record.a', `name = ${value}`);
  const plan = (planned, more) =>
    planWith([change('aws_route53_record.a', { name: 'api.example.com' }, { name: planned })], more);
  const zone = (value) => `variable "zone" {\n  default = "${value}"\n}\n`;

  it('wraps what is computed', async () => {
    expect(fixed(zone('Example.com') + record('"api.${var.zone}"'), await plan('api.Example.com')).code).toBe(
      zone('Example.com') + record('lower("api.${var.zone}")'),
    );
  });

  it.each([
    ['another resource', block('x_y.b', 'v = var.zone')],
    ['an output', 'output "o" {\n  value = var.zone\n}\n'],
    ['a condition', block('x_y.b', 'v = var.zone == "API.example.com" ? 1 : 2')],
    ['a key', block('x_y.b', 'v = lookup({ "API.example.com" = 1 }, var.zone, 2)')],
    ['the keys of instances', block('x_y.b', 'for_each = toset([var.zone])')],
    ['a module that is not at hand', 'module "m" {\n  source = "org/m/aws"\n  v      = var.zone\n}\n'],
  ])('leaves a value alone that %s uses too', async (_, other) => {
    const rest = zone('API.example.com') + other;
    expect(fixed(rest + record('var.zone'), await plan('API.example.com')).code).toBe(rest + record('lower(var.zone)'));
  });

  it('leaves a value alone that a validation might refuse otherwise', async () => {
    const checked =
      'variable "zone" {\n  default = "API.example.com"\n  validation {\n    condition = startswith(var.zone, "API")\n  }\n}\n';
    expect(fixed(checked + record('var.zone'), await plan('API.example.com')).code).toBe(
      checked + record('lower(var.zone)'),
    );
  });

  it('asks for the variable file that it was not told of, and patches it once it is', async () => {
    const files = {
      'main.tf': zone('dev.example.com') + record('var.zone'),
      'prod.tfvars': 'zone = "API.example.com"\n',
    };
    const given = await plan('API.example.com', { variables: { zone: 'API.example.com' } });
    expect(fixed(files, given).fixes).toMatchObject([{ safety: 'manual', why: expect.stringContaining('--var-file') }]);
    expect(fixed(files, given, { varFiles: ['prod.tfvars'] }).files).toEqual({
      ...files,
      'prod.tfvars': 'zone = "api.example.com"\n',
    });
  });

  it('asks for review of a file that other stacks may use', async () => {
    const files = { 'main.tf': 'module "m" {\n  source = "../m"\n}\n', '../m/main.tf': record('"API.example.com"') };
    const given = await planWith([
      change('module.m.aws_route53_record.a', { name: 'api.example.com' }, { name: 'API.example.com' }),
    ]);
    expect(fixed(files, given).summary).toEqual(['review value-format ../m/main.tf:2']);
  });

  it('makes one edit for many instances', async () => {
    const filter = (value) => block('aws_db_instance.a', 'count          = 3', `engine_version = "${value}"`);
    const changes = [0, 1, 2].map((at) =>
      change(`aws_db_instance.a[${at}]`, { engine_version: '8.0.35' }, { engine_version: '8.0' }),
    );
    const { code, fixes } = fixed(filter('8.0'), await planWith(changes));
    expect([code, fixes.map(({ addresses }) => addresses.length)]).toEqual([filter('8.0.35'), [3]]);
    expect(fixed(filter('8.0'), await planWith(changes.slice(1))).patch.text).toBe('');
  });

  it('touches no ordinary work', async () => {
    const edit = await planWith([change('aws_ssm_parameter.a', { description: 'Old' }, { description: 'old' })]);
    expect(fixed(block('aws_ssm_parameter.a', 'description = "old"'), edit, { afterApply: false }).patch.text).toBe('');
  });
});

describe('reordered', () => {
  const plan = (name, before, after) =>
    planWith([change('aws_cloudfront_distribution.a', { [name]: before }, { [name]: after })]);

  it('moves items with their comments', async () => {
    const list = (...lines) =>
      block('aws_cloudfront_distribution.a', 'zones = [', ...lines.map((line) => `  ${line}`), ']');
    const { code } = fixed(list('"b", # second', '# first', '"a",'), await plan('zones', ['a', 'b'], ['b', 'a']));
    expect(code).toBe(list('# first', '"a",', '"b", # second'));
  });

  it('moves blocks', async () => {
    const rule = (name) => [`rule {`, `  id = "${name}"`, '}'];
    const code = (...names) => block('aws_cloudfront_distribution.a', ...names.flatMap(rule));
    expect(fixed(code('b', 'a'), await plan('rule', [{ id: 'a' }, { id: 'b' }], [{ id: 'b' }, { id: 'a' }])).code).toBe(
      code('a', 'b'),
    );
  });

  it('keeps an order that is known to count', async () => {
    const servers = (...ends) => ({ domain_name_servers: ends.map((end) => `10.0.0.${end}`) });
    const given = await planWith([change('aws_vpc_dhcp_options.a', servers(2, 9), servers(9, 2))]);
    expect(
      fixed(block('aws_vpc_dhcp_options.a', 'domain_name_servers = ["10.0.0.9", "10.0.0.2"]'), given).fixes,
    ).toMatchObject([{ safety: 'manual', why: expect.stringContaining('keep your order') }]);
  });

  it('asks for review of an order that may count', async () => {
    const code = block('aws_cloudfront_distribution.a', 'command = ["b", "a"]');
    expect(fixed(code, await plan('command', ['a', 'b'], ['b', 'a'])).summary).toEqual(['review reordered main.tf:2']);
  });

  it('sorts a list that is computed', async () => {
    const code = (value) => block('aws_cloudfront_distribution.a', `zones = ${value}`);
    expect(fixed(code('split(",", "b,a")'), await plan('zones', ['a', 'b'], ['b', 'a'])).code).toBe(
      code('sort(split(",", "b,a"))'),
    );
  });
});

describe('equivalent-document', () => {
  const statement = { Action: 's3:GetObject', Effect: 'Allow', Resource: '*' };
  const text = (one) => JSON.stringify({ Statement: [one], Version: '2012-10-17' });
  const plan = (returned, planned) => planWith([change('aws_iam_policy.a', { policy: returned }, { policy: planned })]);
  const policy = (...lines) =>
    block(
      'aws_iam_policy.a',
      'policy = jsonencode({',
      '  Version = "2012-10-17"',
      '  Statement = [{',
      ...lines.map((line) => `    ${line}`),
      '  }]',
      '})',
    );

  it('drops and adds entries, and keeps the references', async () => {
    const before = policy(
      'Sid      = ""',
      'Action   = ["s3:GetObject"]',
      'Effect   = "Allow" # why',
      'Resource = local.all',
    );
    const { code } = fixed(
      before,
      await plan(text({ ...statement, Resource: ['*'] }), text({ ...statement, Action: ['s3:GetObject'], Sid: '' })),
    );
    expect(code).toBe(policy('Action   = "s3:GetObject"', 'Effect   = "Allow" # why', 'Resource = [local.all]'));
  });

  it('edits inside a heredoc', async () => {
    const planned = `${JSON.stringify({ Version: '2012-10-17', Statement: [{ ...statement, Action: ['s3:GetObject'] }] })}\n`;
    const returned = JSON.stringify({ Version: '2012-10-17', Statement: [statement] });
    const code = (json) => `resource "aws_iam_policy" "a" {\n  policy = <<EOF\n${json}EOF\n}\n`;
    expect(fixed(code(planned), await plan(returned, planned)).code).toBe(code(`${returned}\n`));
  });

  it('does not change the shape of a list that has another use', async () => {
    const locals = 'locals {\n  actions = ["s3:GetObject"]\n}\n';
    const before =
      locals +
      policy('Action   = local.actions', 'Effect   = "Allow"', 'Resource = "*"') +
      block('x_y.b', 'v = concat(local.actions, [])');
    expect(fixed(before, await plan(text(statement), text({ ...statement, Action: ['s3:GetObject'] }))).code).toBe(
      before.replace('= local.actions', '= try(coalesce(one(local.actions)), local.actions)'),
    );
  });
});

describe('what the code leaves out or leaves empty', () => {
  it('adds a default, in line with its neighbours', async () => {
    const plan = await planWith([
      change(
        'aws_lb_target_group.a',
        { port: 80, health_check: [{ path: '/', timeout: 5 }] },
        { port: 80, health_check: [{ path: '/', timeout: null }] },
      ),
    ]);
    expect(fixed(block('aws_lb_target_group.a', 'port = 80', 'health_check { path = "/" }'), plan).code).toBe(
      block('aws_lb_target_group.a', 'port = 80', 'health_check {', '  path    = "/"', '  timeout = 5', '}'),
    );
  });

  it('adds a whole block', async () => {
    const plan = await planWith([
      change('aws_lambda_function.a', { tracing_config: [{ mode: 'Active' }] }, { tracing_config: [] }),
    ]);
    const { code } = fixed('resource "aws_lambda_function" "a" {}\n', plan);
    expect(code).toBe(block('aws_lambda_function.a', 'tracing_config {', '  mode = "Active"', '}'));
  });

  it('drops an empty argument', async () => {
    const plan = await planWith([
      change('aws_lambda_function.a', { handler: 'h', layers: null }, { handler: 'h', layers: [] }),
    ]);
    expect(fixed(block('aws_lambda_function.a', 'handler = "h"', 'layers  = []'), plan).code).toBe(
      block('aws_lambda_function.a', 'handler = "h"'),
    );
  });

  it('drops an empty block', async () => {
    const plan = await planWith([
      change(
        'aws_lambda_function.a',
        { handler: 'h', environment: [] },
        { handler: 'h', environment: [{ variables: {} }] },
      ),
    ]);
    const before = block('aws_lambda_function.a', 'handler = "h"', '', 'environment {', '  variables = {}', '}');
    expect(fixed(before, plan)).toMatchObject({
      code: block('aws_lambda_function.a', 'handler = "h"'),
      summary: ['review empty-value main.tf:4'],
    });
  });

  it('never says to remove what is not in the code', async () => {
    const plan = await planWith([change('aws_lambda_function.a', { publish_mode: null }, { publish_mode: 'eager' })]);
    expect(fixed(block('aws_lambda_function.a', 'handler = "h"'), plan).fixes).toMatchObject([
      { safety: 'manual', why: expect.stringContaining('The code does not set') },
    ]);
  });

  const tagged = (tags) => block('aws_vpc.a', `tags = ${tags}`);

  it('drops an empty tag', async () => {
    const plan = await planWith([change('aws_vpc.a', { tags: { Name: 'a' } }, { tags: { Name: 'a', Team: '' } })]);
    expect(fixed(tagged('{ Name = "a", Team = "" }'), plan).code).toBe(tagged('{ Name = "a" }'));
  });

  it.each([
    ["a variable's default", 'variable "team" {\n  default = ""\n}\n', 'var.team'],
    ['a local', 'locals {\n  team = ""\n}\n', 'local.team'],
    ['an entry that is looked up', 'locals {\n  all = { team = "" }\n}\n', 'local.all.team'],
  ])('filters an empty tag out, and keeps %s that gives it', async (_, source, value) => {
    const plan = await planWith([change('aws_vpc.a', { tags: { Name: 'a' } }, { tags: { Name: 'a', Team: '' } })]);
    const tags = `merge({ Name = "a" }, { for name in ["Team"] : name => ${value} })`;
    expect(fixed(source + tagged(tags), plan).code).toBe(
      source + tagged(`{ for key, value in ${tags} : key => value if value != "" }`),
    );
  });

  it('does not filter out an empty tag that is live', async () => {
    const plan = await planWith([change('aws_vpc.a', { tags: { Flag: '' } }, { tags: { Flag: '', Team: '' } })]);
    expect(fixed(tagged('{ for name in ["Flag", "Team"] : name => "" }'), plan).patch.text).toBe('');
  });

  it('drops a tag that repeats a default tag', async () => {
    const provider = 'provider "aws" {\n  default_tags {\n    tags = { Env = "prod" }\n  }\n}\n';
    const all = { Env: 'prod', Name: 'a' };
    const plan = await planWith([
      change('aws_vpc.a', { tags: { Name: 'a' }, tags_all: all }, { tags: all, tags_all: all }),
    ]);
    expect(fixed(provider + tagged('{ Env = "prod", Name = "a" }'), plan).code).toBe(
      provider + tagged('{ Name = "a" }'),
    );
  });
});

describe('local-path', () => {
  const plan = (more) =>
    planWith([
      change(
        'aws_lambda_function.a',
        { filename: '/home/a/app/dist/f.zip' },
        { filename: '/builds/7/app/dist/f.zip' },
        more,
      ),
    ]);
  const lambda = (value) => ({ 'main.tf': block('aws_lambda_function.a', `filename = ${value}`), 'dist/f.zip': '' });

  it.each([
    ['"${path.cwd}/dist/f.zip"', '"${path.root}/dist/f.zip"'],
    ['"${abspath(path.module)}/dist/f.zip"', '"${path.module}/dist/f.zip"'],
    ['abspath("${path.module}/dist/f.zip")', '"${path.module}/dist/f.zip"'],
    ['"/builds/7/app/dist/f.zip"', '"${path.module}/dist/f.zip"'],
  ])('%s', async (before, after) => {
    expect(fixed(lambda(before), await plan()).files).toEqual(lambda(after));
  });

  it('leaves to the user what would replace the resource', async () => {
    expect(fixed(lambda('"${path.cwd}/dist/f.zip"'), await plan({ forces: 'filename' })).summary).toEqual([
      'manual local-path main.tf:2',
    ]);
  });
});

describe('a value in the wrong argument', () => {
  const nat = 'nat-0123456789abcdef0';
  const route = (cidr, target) => ({ cidr_block: cidr, gateway_id: '', nat_gateway_id: '', ...target });
  const internet = route('10.0.0.0/8', { gateway_id: 'igw-0123456789abcdef0' });
  const plan = () =>
    planWith([
      change(
        'aws_route_table.a',
        { route: [route('0.0.0.0/0', { nat_gateway_id: nat }), internet] },
        { route: [route('0.0.0.0/0', { gateway_id: nat }), internet] },
      ),
    ]);

  it('moves in that one element', async () => {
    const first = ['route {', '  cidr_block = "10.0.0.0/8"', '  gateway_id = local.internet', '}'];
    const before = block(
      'aws_route_table.a',
      ...first,
      'route {',
      '  cidr_block = "0.0.0.0/0"',
      '  gateway_id = local.nat',
      '}',
    );
    expect(fixed(before, await plan()).code).toBe(
      block(
        'aws_route_table.a',
        ...first,
        'route {',
        '  cidr_block     = "0.0.0.0/0"',
        '  nat_gateway_id = local.nat',
        '}',
      ),
    );
  });

  it('stays, in a dynamic block whose other elements are right', async () => {
    const routes = `{ "0.0.0.0/0" = "${nat}", "10.0.0.0/8" = "${internet.gateway_id}" }`;
    const before = block(
      'aws_route_table.a',
      'dynamic "route" {',
      `  for_each = ${routes}`,
      '  content {',
      '    cidr_block = route.key',
      '    gateway_id = route.value',
      '  }',
      '}',
    );
    expect(fixed(before, await plan()).code).toBe(before);
  });
});
