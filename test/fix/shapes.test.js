import { describe, expect, it } from 'vitest';
import { block, change, fixed, planWith, UNKNOWN } from './support.js';

describe('an identifier', () => {
  const id = '1234abcd-12ab-34cd-56ef-1234567890ab';
  const arn = `arn:aws:kms:us-east-1:111122223333:key/${id}`;
  const plan = (address = 'aws_ebs_volume.a', key = 'aws_kms_key.k') =>
    planWith([change(address, { kms_key_id: arn }, { kms_key_id: id }, { forces: 'kms_key_id' })], {
      state: { [key]: { arn, id, key_id: id } },
    });
  const key = block('aws_kms_key.k');
  const volume = (value) => block('aws_ebs_volume.a', `kms_key_id = ${value}`);

  it.each([
    'join("", aws_kms_key.k[*].key_id)',
    'format("%s", aws_kms_key.k.key_id)',
    'terraform.workspace == "prod" ? aws_kms_key.k.key_id : null',
  ])('is followed through %s', async (value) => {
    expect(fixed(key + volume(value), await plan()).code).toBe(key + volume(value.replace('.key_id', '.arn')));
  });

  it('is left alone inside a call that would cut the ARN down again', async () => {
    expect(fixed(key + volume('basename(aws_kms_key.k.key_id)'), await plan()).patch.text).toBe('');
  });

  it('is taken from a resource that a module gives whole', async () => {
    const call = 'module "m" { source = "./m" }\n';
    const files = {
      'main.tf': call + volume('module.m.key.key_id'),
      'm/main.tf': `${key}output "key" { value = aws_kms_key.k }\n`,
    };
    expect(fixed(files, await plan(undefined, 'module.m.aws_kms_key.k')).code).toBe(call + volume('module.m.key.arn'));
  });

  it.each([
    ['key_id = string', 'key_id'],
    ['key_id = string, arn = string', 'arn'],
  ])('is taken from an object({ %s }) only if the type has it', async (fields, attribute) => {
    const inner = (name) => `variable "key" { type = object({ ${fields} }) }\n${volume(`var.key.${name}`)}`;
    const files = {
      'main.tf': `${key}module "m" {\n  source = "./m"\n  key = aws_kms_key.k\n}\n`,
      'm/main.tf': inner('key_id'),
    };
    expect(fixed(files, await plan('module.m.aws_ebs_volume.a')).files['m/main.tf']).toBe(inner(attribute));
  });

  it('that is plain text becomes a reference, unless that makes a cycle', async () => {
    expect(fixed(key + volume(`"${id}"`), await plan()).code).toBe(key + volume('aws_kms_key.k.arn'));
    const waiting = block('aws_kms_key.k', 'description = aws_ebs_volume.a.id');
    expect(fixed(waiting + volume(`"${id}"`), await plan()).patch.text).toBe('');
  });
});

describe('a document', () => {
  const statement = { Action: 's3:GetObject', Effect: 'Allow', Resource: '*' };
  const policy = (more) => ({ Statement: [{ ...statement, ...more }], Version: '2012-10-17' });
  const pretty = (more) => `${JSON.stringify(policy(more), null, 2)}\n`;
  const listed = { Action: ['s3:GetObject'] };
  const parameter = (value, name = 'a') => block(`aws_ssm_parameter.${name}`, `insecure_value = ${value}`);
  const heredoc = (text) => parameter(`<<EOF\n${text}EOF`);
  const plan = (planned, returned = JSON.stringify(policy())) =>
    planWith([change('aws_ssm_parameter.a', { insecure_value: returned }, { insecure_value: planned })]);

  it('stays JSON when its last key goes', async () => {
    expect(fixed(heredoc(pretty({ Sid: '' })), await plan(pretty({ Sid: '' }))).code).toContain(pretty());
  });

  it('becomes the very text that is returned, where no call gives that', async () => {
    const returned = JSON.stringify({ Version: '2012-10-17', Statement: [statement] });
    expect(fixed(heredoc(pretty(listed)), await plan(pretty(listed), returned)).code).toBe(
      parameter(JSON.stringify(returned)),
    );
  });

  it('is edited in its file, unless something else reads that', async () => {
    const files = { 'main.tf': parameter('file("p.json")'), 'p.json': pretty(listed) };
    expect(fixed(files, await plan(pretty(listed))).files).toEqual({
      'main.tf': parameter('jsonencode(jsondecode(file("p.json")))'),
      'p.json': pretty(),
    });
    const shared = { ...files, 'other.tf': parameter('file("p.json")', 'b') };
    expect(fixed(shared, await plan(pretty(listed))).files).toEqual(shared);
  });

  it('is edited in its template, and found at the call', async () => {
    const template = (more) => pretty(more).replace('s3:GetObject', `\${action}`);
    const given = {
      'main.tf': parameter('templatefile("p.tftpl", { action = "s3:GetObject" })'),
      'p.tftpl': template(listed),
    };
    const { files, summary } = fixed(given, await plan(pretty(listed)));
    expect([summary, files['p.tftpl']]).toEqual([['safe equivalent-document main.tf:2'], template()]);
  });
});

it.each([
  ['tue:01:00-tue:02:00', 'each.value.window == null ? null : lower(each.value.window)'],
  ['Tue:01:00-Tue:02:00', 'each.value.window'],
])('minds an instance that only the state tells of, whose value is %s', async (other, expected) => {
  const database = (value) =>
    block('aws_db_instance.a', 'for_each = yamldecode(file("a.yaml"))', '', `maintenance_window = ${value}`);
  const plan = await planWith(
    [
      change(
        'aws_db_instance.a["x"]',
        { maintenance_window: 'mon:01:00-mon:02:00' },
        { maintenance_window: 'Mon:01:00-Mon:02:00' },
      ),
    ],
    { state: { 'aws_db_instance.a["y"]': { maintenance_window: other } } },
  );
  expect(fixed(database('each.value.window'), plan).code).toBe(database(expected));
});

it.each([
  [{}, { ignore_changes: ['tags["a"]', 'tags["b"]'] }],
  [{ lifecycle: {} }, { ignore_changes: ['tags["a"]', 'tags["b"]'] }],
  [{ lifecycle: { prevent_destroy: true } }, { prevent_destroy: true, ignore_changes: ['tags["a"]', 'tags["b"]'] }],
  [{ lifecycle: { ignore_changes: ['acl'] } }, { ignore_changes: ['acl', 'tags["a"]', 'tags["b"]'] }],
])('adds ignore_changes to %j in JSON syntax', async (more, lifecycle) => {
  const json = (rest) => ({ resource: { aws_s3_bucket: { a: { tags: { Name: 'a' }, ...rest } } } });
  const plan = await planWith([
    change('aws_s3_bucket.a', { tags: { Name: 'a', a: '1', b: '2' } }, { tags: { Name: 'a' } }, { drifted: true }),
  ]);
  const { files } = fixed({ 'main.tf.json': JSON.stringify(json(more), null, 2) }, plan);
  expect(JSON.parse(files['main.tf.json'])).toEqual(json({ lifecycle }));
});

it("keeps a time that is written with its month's name", async () => {
  const before = block('aws_sqs_queue.a', 'name = formatdate("EEE, DD MMM YYYY hh:mm ZZZ", timestamp())');
  const plan = await planWith([
    change('aws_sqs_queue.a', { name: 'Wed, 04 Mar 2026 05:06 UTC' }, { name: UNKNOWN }, { forces: 'name' }),
  ]);
  expect(fixed(before, plan).code).toContain('rfc3339 = "2026-03-04T05:06:00Z"');
});

it('leaves a block of one line as terraform fmt would', async () => {
  const always = block('terraform_data.always', 'triggers_replace = timestamp()');
  const plan = await planWith([
    change(
      'terraform_data.always',
      { triggers_replace: 'a' },
      { triggers_replace: UNKNOWN },
      { forces: 'triggers_replace' },
    ),
    change('data.aws_region.a', null, { region: UNKNOWN }, { actions: ['read'] }),
  ]);
  expect(fixed(`${always}data "aws_region" "a" { depends_on = [terraform_data.always] }\n`, plan).code).toBe(
    `${always}data "aws_region" "a" {}\n`,
  );
});
