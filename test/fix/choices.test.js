import { describe, expect, it } from 'vitest';
import { block, change, fixed, planWith, UNKNOWN } from './support.js';

// One expression can give several values: in each turn of a loop, each call of a module and each workspace.
// A patch for one of them must leave the others as they are.

const locals = (...lines) => `locals {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;

describe('a time that is pinned', () => {
  const AT = '2026-03-04T05:06:07Z';
  const stamped = (address, tags = { At: AT, Team: 'a' }) => change(address, { tags }, { tags: UNKNOWN });
  const always = block('terraform_data.always', 'triggers_replace = local.now');
  const fired = change(
    'terraform_data.always',
    { triggers_replace: AT },
    { triggers_replace: UNKNOWN },
    { forces: 'triggers_replace' },
  );
  const NOW = locals('now = timestamp()');

  const filtered = (time, condition) =>
    block('aws_vpc.a', `tags = { for k, v in { Team = "a", At = ${time} } : k => v if ${condition} }`);

  it.each(['v != ""', 'v != null && v != ""', 'length(v) > 0'])(
    'takes the place of its own call in a loop over tags where %s',
    async (condition) => {
      const { code } = fixed(filtered('timestamp()', condition), await planWith([stamped('aws_vpc.a')]));
      expect(code).toContain(filtered('time_static.at.rfc3339', condition));
    },
  );

  it('is left to the user where it decides the keys of a map, which cannot be ignored either', async () => {
    const code = filtered('timestamp()', '!startswith(v, "2020")');
    expect(fixed(code, await planWith([stamped('aws_vpc.a')])).summary).toEqual(['manual volatile-input main.tf:2']);
  });

  it('is not written into a module that another caller gives a fixed time', async () => {
    const call = (name, at) => `module "${name}" {\n  source = "./m"\n  at = ${at}\n}\n`;
    const inner = `variable "at" {}\n${block('aws_vpc.a', 'tags = { At = var.at }')}${always.replace('local.now', 'var.at')}`;
    const plan = await planWith([
      stamped('module.a.aws_vpc.a', { At: AT }),
      { ...fired, address: 'module.a.terraform_data.always' },
      change('module.b.aws_vpc.a', { cidr_block: 'x', tags: { At: 'z' } }, { cidr_block: 'y', tags: { At: 'z' } }),
    ]);
    const { files } = fixed({ 'main.tf': call('a', 'timestamp()') + call('b', '"z"'), 'm/main.tf': inner }, plan);
    expect(files['m/main.tf']).toContain('tags = { At = var.at }');
  });

  it('leaves the choice of a key to its variable', async () => {
    const times = `variable "env" {\n  default = "dev"\n}\n${locals('times = { dev = timestamp(), prod = "z" }')}`;
    const code =
      times + always.replace('local.now', 'local.times') + block('aws_vpc.a', 'tags = { At = local.times[var.env] }');
    const { code: patched } = fixed(code, await planWith([stamped('aws_vpc.a', { At: AT }), fired]));
    expect(patched).toBe(code);
  });

  it('still takes the place of a plain local that a trigger shares', async () => {
    const code = NOW + always + block('aws_vpc.a', 'tags = { At = local.now }');
    const { code: patched } = fixed(code, await planWith([stamped('aws_vpc.a', { At: AT }), fired]));
    expect(patched).toContain(`${NOW + always}resource "aws_vpc" "a" {\n  tags = { At = time_static.at.rfc3339 }`);
  });

  it("offers one ignore rule for all of a trigger's instances", async () => {
    const files = {
      'main.tf': 'module "m" {\n  source = "./m"\n  count = 2\n}\n',
      'm/main.tf': block('terraform_data.always', 'count = 2', '', 'triggers_replace = timestamp()'),
    };
    const plan = await planWith(
      [0, 1].map((at) => ({ ...fired, address: `module.m[${at}].terraform_data.always[${at}]` })),
    );
    expect(fixed(files, plan).fixes).toMatchObject([
      { why: expect.stringContaining('{"address":"module.m[*].terraform_data.always",') },
    ]);
  });
});

describe('an identifier that another use needs as it is', () => {
  const id = '1234abcd-12ab-34cd-56ef-1234567890ab';
  const arn = `arn:aws:kms:us-east-1:111122223333:key/${id}`;
  const plan = () =>
    planWith([change('aws_ebs_volume.a', { kms_key_id: arn }, { kms_key_id: id }, { forces: 'kms_key_id' })], {
      state: { 'aws_kms_key.k': { arn, id, key_id: id }, 'aws_kms_alias.a': { target_key_id: id } },
    });
  const code = (local, shared, own) =>
    `variable "own" {\n  default = true\n}\n${block('aws_kms_key.k')}${locals(`key = ${local}`)}` +
    block('aws_kms_alias.a', `target_key_id = ${shared}`) +
    block('aws_ebs_volume.a', `kms_key_id = ${own}`);

  it('takes its condition along', async () => {
    const local = 'var.own ? aws_kms_key.k.key_id : null';
    expect(fixed(code(local, 'local.key', 'local.key'), await plan()).code).toBe(
      code(local, 'local.key', '(var.own ? aws_kms_key.k.arn : null)'),
    );
  });

  describe('in a map of several', () => {
    const keys = (entry) =>
      block('aws_kms_key.k', 'for_each = toset(["a", "b"])') +
      locals(`ids = { for name, key in aws_kms_key.k : name => ${entry} }`) +
      'output "ids" {\n  value = local.ids\n}\n';
    const volumes = (value, ...repeater) => block('aws_ebs_volume.a', ...repeater, `kms_key_id = ${value}`);
    const EACH = ['for_each = local.ids', ''];
    /** Each pair is the key of a volume, and the name of the KMS key that it has. */
    const planOf = (...pairs) =>
      planWith(
        pairs.map(([key, name]) =>
          change(
            `aws_ebs_volume.a${key}`,
            { kms_key_id: arn + name },
            { kms_key_id: id + name },
            { forces: 'kms_key_id' },
          ),
        ),
        {
          state: Object.fromEntries(
            ['a', 'b'].map((name) => [`aws_kms_key.k["${name}"]`, { arn: arn + name, key_id: id + name }]),
          ),
        },
      );

    it('is taken from its resource', async () => {
      expect(fixed(keys('key.key_id') + volumes('local.ids["b"]'), await planOf(['', 'b'])).code).toBe(
        keys('key.key_id') + volumes('aws_kms_key.k["b"].arn'),
      );
    });

    it('is taken from the resource with the same key, in each instance', async () => {
      const plan = await planOf(['["a"]', 'a'], ['["b"]', 'b']);
      expect(fixed(keys('key.key_id') + volumes('each.value', ...EACH), plan).code).toBe(
        keys('key.key_id') + volumes('aws_kms_key.k[each.key].arn', ...EACH),
      );
    });

    it('is left alone where the instances do not pair off', async () => {
      const code = keys('aws_kms_key.k["a"].key_id') + volumes('each.value', ...EACH);
      expect(fixed(code, await planOf(['["a"]', 'a'], ['["b"]', 'a'])).patch.text).toBe('');
    });
  });

  it.each(['local.key[var.own]', 'lookup(local.key, var.own)'])('is not put in the place of %s', async (own) => {
    const local = '{ true = aws_kms_key.k.key_id, false = "alias/aws/ebs" }';
    const { summary } = fixed(code(local, 'local.key["true"]', own), await plan());
    expect(summary).toEqual([expect.stringMatching(/^manual identifier-form/)]);
  });
});

describe('an empty text that comes back as null', () => {
  const plan = () =>
    planWith([change('module.m.aws_sqs_queue.a', { kms_master_key_id: null }, { kms_master_key_id: '' })]);
  const files = (given, variable, used) => ({
    'main.tf': `module "m" {\n  source = "./m"\n  key = ${given}\n}\n`,
    'm/main.tf': `variable "key" {\n  ${variable}\n}\n${block('aws_sqs_queue.a', `kms_master_key_id = ${used}`)}`,
  });

  it('is given as null, if its variable hands that on', async () => {
    const variable = 'default = "alias/aws/sqs"';
    expect(fixed(files('""', variable, 'var.key'), await plan()).files).toEqual(files('null', variable, 'var.key'));
  });

  it.each([
    ['default = "alias/aws/sqs"\n  nullable = false', '""', 'var.key'],
    ['type = object({ id = optional(string, "alias/aws/sqs") })', '{ id = "" }', 'var.key.id'],
    ['validation {\n    condition = length(var.key) < 256\n  }', '""', 'var.key'],
  ])('is made null at its use, if its variable has %s', async (variable, given, used) => {
    expect(fixed(files(given, variable, used), await plan()).files).toEqual(
      files(given, variable, `${used} == "" ? null : ${used}`),
    );
  });
});

describe('a tag that a variable gives', () => {
  const TEAM = 'variable "team" {\n  default = ""\n}\n';
  const tagged = (tags) => block('aws_vpc.a', `tags = ${tags}`);

  it.each(['var.team', 'var.team == "" ? "" : "x"'])('is filtered while %s is empty, and not dropped', async (team) => {
    const plan = await planWith([change('aws_vpc.a', { tags: { Name: 'a' } }, { tags: { Name: 'a', Team: '' } })]);
    const tags = `{ Name = "a", Team = ${team} }`;
    expect(fixed(TEAM + tagged(tags), plan).code).toBe(
      TEAM + tagged(`{ for key, value in ${tags} : key => value if value != "" }`),
    );
  });

  it.each([
    ['var.env', '{ Name = "a" }'],
    ['"prod"', '{ Env = var.env, Name = "a" }'],
  ])('is dropped as a repeat only if the default, %s, follows it', async (inherited, expected) => {
    const provider = `variable "env" {\n  default = "prod"\n}\nprovider "aws" {\n  default_tags {\n    tags = { Env = ${inherited} }\n  }\n}\n`;
    const all = { Env: 'prod', Name: 'a' };
    const plan = await planWith([
      change('aws_vpc.a', { tags: { Name: 'a' }, tags_all: all }, { tags: all, tags_all: all }),
    ]);
    expect(fixed(provider + tagged('{ Env = var.env, Name = "a" }'), plan).code).toBe(provider + tagged(expected));
  });
});
