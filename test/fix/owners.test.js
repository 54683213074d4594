// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.

import { describe, expect, it } from 'vitest';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { block, change, fixed, planWith, UNKNOWN } from './support.js';

const forgotten = (address) => `removed {\n  from = ${address}\n\n  lifecycle {\n    destroy = false\n  }\n}\n`;

describe('rivals', () => {
  const rule = (port) => ({ from_port: port, to_port: port, protocol: 'tcp', cidr_blocks: ['10.0.0.0/8'] });
  const inline = [
    'ingress {',
    '  from_port   = 443',
    '  to_port     = 443',
    '  protocol    = "tcp"',
    '  cidr_blocks = ["10.0.0.0/8"]',
    '}',
  ];
  const group = block('aws_security_group.a', ...inline);
  const rival = (...more) =>
    block(
      'aws_security_group_rule.b',
      'type = "ingress"',
      'security_group_id = aws_security_group.a.id',
      'from_port = 22',
      'to_port = 22',
      'protocol = "tcp"',
      ...more,
    );
  const plan = () =>
    planWith([
      change(
        'aws_security_group.a',
        { id: 'sg-1', ingress: [rule(443), rule(22)] },
        { id: 'sg-1', ingress: [rule(443)] },
      ),
    ]);

  it.each([
    [
      'something refers to',
      `${rival('cidr_blocks = ["10.0.0.0/8"]')}output "o" {\n  value = aws_security_group_rule.b.id\n}\n`,
    ],
    [
      'may have another owner',
      `variable "own" {\n  default = true\n}\n${rival('self = true').replace('aws_security_group.a.id', 'var.own ? $& : "sg-2"')}`,
    ],
    [
      'would make a cycle',
      rival('source_security_group_id = aws_security_group.c.id') +
        block('aws_security_group.c', 'name = aws_security_group.a.id'),
    ],
  ])('keeps a rival that %s, and imports the inline rule', async (_, others) => {
    const { code } = fixed(group + others, await plan());
    expect(code).toContain(others);
    expect(code).toContain(
      'import {\n  to = aws_security_group_rule.a_ingress_443\n  id = "${aws_security_group.a.id}_ingress_tcp_443_443_10.0.0.0/8"\n}',
    );
    expect(code).not.toContain('ingress {');
  });

  it('writes no block that the required Terraform lacks', async () => {
    const old = 'terraform {\n  required_version = "~> 1.4.0"\n}\n';
    expect(fixed(old + group + rival('self = true'), await plan()).summary).toEqual([
      'manual competing-owner main.tf:5',
    ]);
  });

  it('needs no history, since the code shows both', async () => {
    expect(fixed(group + rival('self = true'), await plan(), { afterApply: false }).code).toContain(
      forgotten('aws_security_group_rule.b'),
    );
  });

  it('is found in the plan that makes the rival, for the first time or again', async () => {
    const creation = await planWith([
      change('aws_security_group_rule.b', null, { id: UNKNOWN }, { actions: ['create'] }),
    ]);
    expect(fixed(group + rival('self = true'), creation).code).toContain(forgotten('aws_security_group_rule.b'));
    expect(fixed(group + rival('self = true'), creation, { afterApply: false }).summary).toEqual([
      'review competing-owner main.tf:2',
    ]);
  });

  it('never hides a rule that someone adds by hand', async () => {
    expect(fixed(group, await plan()).fixes).toMatchObject([{ safety: 'manual' }]);
  });

  it("drops a bucket's deprecated block where its own resource has won", async () => {
    const separate = block('aws_s3_bucket_versioning.b', 'bucket = aws_s3_bucket.a.id');
    const given = await planWith([
      change('aws_s3_bucket.a', { versioning: [{ enabled: true }] }, { versioning: [{ enabled: false }] }),
    ]);
    const before = block('aws_s3_bucket.a', 'bucket = "a"', '', 'versioning {', '  enabled = false', '}');
    expect(fixed(before + separate, given).code).toBe(block('aws_s3_bucket.a', 'bucket = "a"') + separate);
  });

  it('adds attachments to a list', async () => {
    const scaling = (list) => block('aws_autoscaling_group.a', `target_group_arns = ${list}`);
    const attachment = block(
      'aws_autoscaling_attachment.b',
      'autoscaling_group_name = aws_autoscaling_group.a.name',
      'lb_target_group_arn = local.b',
    );
    const given = await planWith([
      change('aws_autoscaling_group.a', { target_group_arns: ['a', 'b'] }, { target_group_arns: ['a'] }),
    ]);
    expect(fixed(scaling('[local.a]') + attachment, given).code).toBe(
      scaling('[local.a, local.b]') + forgotten('aws_autoscaling_attachment.b'),
    );
    expect(fixed(scaling('local.all') + attachment, given).code).toContain(scaling('setunion(local.all, [local.b])'));
  });

  it('adds an element with every key to rules in attribute form', async () => {
    const element = '{ from_port = 443, to_port = 443, protocol = "tcp", cidr_blocks = ["10.0.0.0/8"] }';
    const rules = (list) => block('aws_security_group.a', `ingress = ${list}`);
    const added = '{\n    from_port   = 22\n    to_port     = 22\n    protocol    = "tcp"\n    cidr_blocks = null\n  }';
    expect(fixed(rules(`[${element}]`) + rival(), await plan()).code).toBe(
      rules(`[${element}, ${added}]`) + forgotten('aws_security_group_rule.b'),
    );
    expect(fixed(rules('local.rules') + rival(), await plan()).fixes).toMatchObject([{ safety: 'manual' }]);
  });

  describe('of a tag', () => {
    const vpc = (...lines) => block('aws_vpc.a', ...lines);
    const tag = (name, id = 'id') =>
      block(`aws_ec2_tag.${name}`, `resource_id = aws_vpc.a.${id}`, `key = "${name}"`, 'value = "1"');
    const losing = (tags) => planWith([change('aws_vpc.a', { tags }, { tags: {} })]);

    it('stay where they are, if they are for a thing that the owner only names', async () => {
      const other = tag('c', 'default_security_group_id');
      expect(fixed(vpc('tags = {}') + tag('b') + other, await losing({ b: '1' })).code).toBe(
        vpc('tags = { b = "1" }') + forgotten('aws_ec2_tag.b') + other,
      );
    });

    it('share one call', async () => {
      expect(fixed(vpc('tags = local.tags') + tag('b') + tag('c'), await losing({ b: '1', c: '1' })).code).toContain(
        vpc('tags = merge(local.tags, { b = "1" }, { c = "1" })'),
      );
    });

    it('keep their keys, if they cannot all move', async () => {
      expect(fixed(vpc('id = 1') + tag('b') + tag('c'), await losing({ b: '1', c: '1' })).code).toContain(
        'ignore_changes = [tags["b"], tags["c"]]',
      );
    });
  });

  it.each([
    ['google_compute_instance', 'attached_disk', [{ source: 'd' }], [], 'google_compute_attached_disk', 'instance'],
    [
      'azurerm_linux_web_app',
      'virtual_network_subnet_id',
      '/subnets/s',
      null,
      'azurerm_app_service_virtual_network_swift_connection',
      'app_service_id',
    ],
  ])('has %s ignore %s, as its provider says to', async (type, attribute, live, planned, other, link) => {
    const attachment = block(`${other}.b`, `${link} = ${type}.a.id`);
    const given = await planWith([change(`${type}.a`, { [attribute]: live }, { [attribute]: planned })]);
    expect(fixed(block(`${type}.a`, 'name = "a"') + attachment, given).code).toBe(
      block(`${type}.a`, 'name = "a"', '', 'lifecycle {', `  ignore_changes = [${attribute}]`, '}') + attachment,
    );
  });

  it('leaves a tag to a rival that only one instance has', async () => {
    const subnets = (...more) => block('aws_subnet.a', 'count = 2', 'tags  = { Name = "a" }', ...more);
    const tag = block('aws_ec2_tag.b', 'resource_id = aws_subnet.a[0].id', 'key = "Role"', 'value = "elb"');
    const given = await planWith([
      change('aws_subnet.a[0]', { tags: { Name: 'a', Role: 'elb' } }, { tags: { Name: 'a' } }),
    ]);
    expect(fixed(subnets() + tag, given).code).toBe(
      subnets('', 'lifecycle {', '  ignore_changes = [tags["Role"]]', '}') + tag,
    );
  });
});

describe('a writer outside', () => {
  const plan = () =>
    planWith([change('aws_ecs_service.a', { desired_count: 7 }, { desired_count: 2 }, { drifted: true })]);
  const service = (...lines) => block('aws_ecs_service.a', 'desired_count = 2', ...lines);

  it.each([
    [
      ['lifecycle { create_before_destroy = true }'],
      ['lifecycle {', '  create_before_destroy = true', '  ignore_changes        = [desired_count]', '}'],
    ],
    [['lifecycle { ignore_changes = [tags] }'], ['lifecycle { ignore_changes = [tags, desired_count] }']],
    [
      ['lifecycle {', '  ignore_changes = []', '}'],
      ['lifecycle {', '  ignore_changes = [desired_count]', '}'],
    ],
    [['lifecycle {}'], ['lifecycle {', '  ignore_changes = [desired_count]', '}']],
  ])('is merged into %j', async (before, after) => {
    expect(fixed(service(...before), await plan()).code).toBe(service(...after));
  });

  it('is left alone until the diff has come back', async () => {
    expect(fixed(service(), await plan(), { afterApply: false }).patch.text).toBe('');
  });

  it('has its value adopted where the code has none', async () => {
    const given = await planWith([
      change('aws_cloudwatch_log_group.a', { retention_in_days: 30 }, { retention_in_days: 0 }, { drifted: true }),
    ]);
    expect(fixed(block('aws_cloudwatch_log_group.a'), given)).toMatchObject({
      code: block('aws_cloudwatch_log_group.a', 'retention_in_days = 30'),
      fixes: [{ safety: 'review' }],
    });
  });

  const everyone = JSON.stringify({ Statement: [{ Effect: 'Allow', Principal: '*', Action: 'sqs:*' }] });
  it.each([
    ['a switch', 'aws_db_instance.a', 'publicly_accessible', true, false],
    ['a policy', 'aws_sqs_queue.a', 'policy', everyone, null],
    ['members', 'aws_ami_launch.a', 'accounts', ['111122223333'], null],
  ])('never has %s adopted', async (_, address, name, live, planned) => {
    const given = await planWith([change(address, { [name]: live }, { [name]: planned }, { drifted: true })]);
    expect(fixed(block(address), given).fixes).toMatchObject([{ safety: 'manual' }]);
  });

  it('is never left a switch', async () => {
    const opened = await planWith([
      change('aws_db_instance.a', { publicly_accessible: true }, { publicly_accessible: false }, { drifted: true }),
    ]);
    expect(fixed(block('aws_db_instance.a', 'publicly_accessible = false'), opened).patch.text).toBe('');
  });

  it('gets the call as its place, inside a module that is not at hand', async () => {
    const given = await planWith([
      change('module.m.aws_ecs_service.a', { desired_count: 7 }, { desired_count: 2 }, { drifted: true }),
    ]);
    expect(fixed('\nmodule "m" {\n  source = "org/m/aws"\n}\n', given).summary).toEqual([
      expect.stringMatching(/^manual \S+ main.tf:2$/),
    ]);
  });
});

describe('volatile-input', () => {
  const named = (value) => block('aws_s3_bucket.a', `bucket = ${value}`);
  const plan = (old) =>
    planWith([change('aws_s3_bucket.a', { bucket: old }, { bucket: UNKNOWN }, { forces: 'bucket' })]);

  it('keeps the time that is in a name', async () => {
    const { code } = fixed(
      named('"logs-${formatdate("YYYY-MM-DD\'t\'hhmm", timestamp())}"'),
      await plan('logs-2026-03-04t0506'),
      { afterApply: false },
    );
    expect(code).toContain('resource "time_static" "bucket" {\n  rfc3339 = "2026-03-04T05:06:00Z"\n}');
  });

  it('ignores a name whose time cannot be worked back, so that nothing is replaced', async () => {
    const value = '"logs-${md5(timestamp())}"';
    expect(fixed(named(value), await plan('logs-5d41402a')).code).toBe(
      block('aws_s3_bucket.a', `bucket = ${value}`, '', 'lifecycle {', '  ignore_changes = [bucket]', '}'),
    );
  });

  it('writes out a formatted local for the use that is not a trigger', async () => {
    const rest = `locals {\n  day = formatdate("YYYYMMDD", timestamp())\n}\n${block('null_resource.b', 'triggers = { day = local.day }')}`;
    const { code } = fixed(rest + named('"logs-${local.day}"'), await plan('logs-20260304'));
    expect(code).toContain(rest + named('"logs-${formatdate("YYYYMMDD", time_static.day.rfc3339)}"'));
  });

  it('is seen in a new resource, and in a data source', async () => {
    const code = `${named('"logs-${uuid()}"')}data "x_y" "b" {\n  since = timestamp()\n}\n`;
    const given = await planWith([
      change('aws_s3_bucket.a', null, { bucket: UNKNOWN }, { actions: ['create'] }),
      change('data.x_y.b', null, { since: UNKNOWN }, { actions: ['read'] }),
    ]);
    expect(fixed(code, given, { afterApply: false }).summary).toEqual([
      'review volatile-input main.tf:2',
      'review volatile-input main.tf:5',
    ]);
  });

  it('imports the ID that each instance has now', async () => {
    const ids = ['0b9f0f6e-1c1c-4d5e-8a55-0123456789ab', '7c1e2d3f-1c1c-4d5e-8a55-0123456789ab'];
    const changes = ids.map((id, at) =>
      change(`aws_s3_bucket.a[${at}]`, { bucket: id }, { bucket: UNKNOWN }, { forces: 'bucket' }),
    );
    const { code } = fixed(block('aws_s3_bucket.a', 'count  = 2', 'bucket = uuid()'), await planWith(changes));
    expect(code).toContain('bucket = random_uuid.a[count.index].result');
    for (const [at, id] of ids.entries())
      expect(code).toContain(`import {\n  to = random_uuid.a[${at}]\n  id = "${id}"\n}`);
  });

  it('leaves alone what another resource is replaced by', async () => {
    const code =
      block('terraform_data.a', 'input = timestamp()') +
      block('x_y.b', 'lifecycle { replace_triggered_by = [terraform_data.a] }');
    const given = await planWith([change('terraform_data.a', { input: '2026-03-04T05:06:07Z' }, { input: UNKNOWN })]);
    expect(fixed(code, given).fixes).toMatchObject([
      { safety: 'manual', why: expect.stringContaining('"address":"terraform_data.a"') },
    ]);
  });
});

describe('deferred-read', () => {
  const topic = block('aws_sns_topic.a', 'name = "a"');
  const document = (value) => `data "aws_iam_policy_document" "b" {\n  policy_id = ${value}\n}\n`;
  const plan = (after) =>
    planWith([
      change('aws_sns_topic.a', { arn: 'arn:a', mode: null }, { mode: 'x', ...after }),
      change('data.aws_iam_policy_document.b', null, { json: UNKNOWN }, { actions: ['read'] }),
    ]);

  it('passes a known value through a local', async () => {
    const { code } = fixed(topic + document('aws_sns_topic.a.arn'), await plan({ arn: 'arn:a' }));
    expect(code).toContain(document('local.a_arn'));
    expect(code).toContain('  a_arn = aws_sns_topic.a.arn\n');
  });

  it.each([
    ['["aws_sns_topic.a"]', '[]'],
    ['[\n "x_y.c",\n "aws_sns_topic.a",\n "x_y.d"\n]', '[\n "x_y.c",\n "x_y.d"\n]'],
  ])('narrows %j in JSON syntax', async (before, after) => {
    const files = (list) => ({
      'main.tf': topic + block('x_y.c') + block('x_y.d'),
      'data.tf.json': `{ "data": { "aws_iam_policy_document": { "b": { "depends_on": ${list} } } } }\n`,
    });
    expect(fixed(files(before), await plan({ arn: 'arn:a' })).files).toEqual(files(after));
  });

  it('does nothing for a value that is unknown, or for ordinary work', async () => {
    const code = topic + document('aws_sns_topic.a.arn');
    expect(fixed(code, await plan({ arn: UNKNOWN })).code).toBe(code);
    expect(fixed(code, await plan({ arn: 'arn:a' }), { afterApply: false }).code).toBe(code);
  });
});

describe('a bug of the provider', () => {
  const code = (version) =>
    `terraform {\n  required_providers {\n    aws = {\n      source  = "hashicorp/aws"\n      version = "${version}"\n    }\n  }\n}\n${block('aws_vpc.a', 'mode = "x"')}`;
  const bug = { kind: 'quirk', types: ['aws_vpc'], paths: ['mode'], cause: 'not-persisted', why: 'It is lost.' };
  async function patched(version, { fixedIn = '5.44.1', versions = { aws: '5.10.0' } } = {}) {
    const knowledge = builtInKnowledge().withEntries([
      { ...bug, shape: 'set', fixedIn, source: 'https://example.com/1' },
    ]);
    const plan = await planWith([change('aws_vpc.a', { mode: null }, { mode: 'x' })]);
    return fixed(code(version), plan, { knowledge, versions }).code;
  }

  it.each([
    ['5.10.0', '5.44.1'],
    ['~> 5.10.0', '~> 5.44.1'],
    ['~> 5.0', '~> 5.44, >= 5.44.1'],
    ['>= 4.0, < 6.0', '>= 5.44.1, < 6.0'],
    ['>= 4.0, < 5.20', '>= 5.44.1, < 6.0'],
  ])('raises %s to %s', async (before, after) => {
    expect(await patched(before)).toBe(code(after));
  });

  it('leaves the version alone where a changelog only may mean this diff', async () => {
    const listener = code('5.35.0').replace(
      block('aws_vpc.a', 'mode = "x"'),
      block('aws_lb_listener.a', 'default_action {', '  target_group_arn = "b"', '}'),
    );
    const target = (value) => ({ default_action: [{ target_group_arn: value }] });
    const found = fixed(listener, await planWith([change('aws_lb_listener.a', target('a'), target('b'))]), {
      versions: { aws: '5.35.0' },
    });
    expect([found.fixes[0].verdict.upgrade.likely, found.code]).toEqual([true, listener]);
  });

  it.each([{ fixedIn: '5.9.0' }, { fixedIn: '6.1.0' }, { versions: {} }])(
    'leaves the version alone with %j',
    async (more) => {
      expect(await patched('5.10.0', more)).toBe(code('5.10.0'));
    },
  );
});
