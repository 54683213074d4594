import { describe, expect, it } from 'vitest';
import { block, change, fixed, planWith } from './support.js';

const QUEUE = 'aws_sqs_queue.jobs';
const GROUP = 'aws_security_group.web';
const byHand = (address, live, saved, more) => change(address, live, saved, { drifted: true, ...more });
const delayed = (address = QUEUE, saved = 0) => byHand(address, { delay_seconds: 5 }, { delay_seconds: saved });

async function adopted(code, changes, { address = changes[0].address, variables, ...options } = {}) {
  const found = fixed(code, await planWith(changes, { variables }), {
    afterApply: false,
    adopt: [address],
    ...options,
  });
  return { ...found, declined: found.fixes.flatMap(({ declined }) => declined ?? []) };
}

const variable = (name, fallback) => `variable "${name}" {\n${fallback ? `  default = ${fallback}\n` : ''}}\n`;
const call = (name, ...lines) =>
  `module "${name}" {\n${['source = "./queue"', ...lines].map((line) => `  ${line}\n`).join('')}}\n`;
const MODULE = { 'queue/main.tf': variable('delay', '0') + block(QUEUE, 'delay_seconds = var.delay') };

describe('a value', () => {
  it('is written for the named resource alone', async () => {
    const code = block(QUEUE, 'delay_seconds = 0') + block('aws_sqs_queue.other', 'delay_seconds = 0');
    expect((await adopted(code, [delayed(), delayed('aws_sqs_queue.other')])).code).toBe(code.replace('= 0', '= 5'));
  });

  it('is added where the code leaves it out, and taken out where it was unset', async () => {
    expect((await adopted(block(QUEUE, 'name = "a"'), [delayed()])).code).toContain('delay_seconds = 5');
    const unset = byHand(QUEUE, { delay_seconds: null }, { delay_seconds: 9 });
    expect((await adopted(block(QUEUE, 'name = "a"', 'delay_seconds = 9'), [unset])).code).not.toContain('delay');
  });

  it('leaves an edit of the code that waits beside it', async () => {
    const plan = await planWith([delayed()]);
    const edited = await planWith([
      change(QUEUE, { delay_seconds: 5, max_message_size: 1024 }, { delay_seconds: 0, max_message_size: 2048 }),
    ]);
    const code = block(QUEUE, 'delay_seconds    = 0', 'max_message_size = 2048');
    const { code: after } = fixed(code, { ...edited, drift: plan.drift }, { afterApply: false, adopt: [QUEUE] });
    expect(after).toBe(code.replace('= 0', '= 5'));
  });

  it.each([
    ['is set there', { 'prod.tfvars': 'delay = 0\n' }, 'delay = 5\n'],
    ['is a default', { 'prod.tfvars': 'env = "prod"\n' }, 'env = "prod"\ndelay = 5\n'],
    ['is set for all', { 'prod.tfvars': '', 'terraform.tfvars': 'delay = 0\n' }, 'delay = 5\n'],
  ])("goes into this environment's file where it %s", async (_, given, expected) => {
    const files = { 'main.tf': MODULE['queue/main.tf'], 'dev.tfvars': 'delay = 0\n', ...given };
    const found = await adopted(files, [delayed()], { varFiles: ['prod.tfvars'] });
    expect({ ...found.files, 'prod.tfvars': found.files['prod.tfvars'].replaceAll(/ +/g, ' ') }).toEqual({
      ...files,
      'prod.tfvars': expected,
    });
  });

  it("goes into the module's call, and never into its default", async () => {
    const files = { ...MODULE, 'main.tf': call('a') + call('b') };
    expect((await adopted(files, [delayed(`module.a.${QUEUE}`)])).files).toEqual({
      ...files,
      'main.tf': call('a', 'delay  = 5') + call('b'),
    });
  });

  it('overrules a constant that another resource reads too', async () => {
    const rest = `${block('aws_sqs_queue.other', 'delay_seconds = local.delay')}locals {\n  delay = 0\n}\n`;
    const { code } = await adopted(block(QUEUE, 'delay_seconds = local.delay') + rest, [delayed()]);
    expect(code).toBe(block(QUEUE, 'delay_seconds = 5') + rest);
  });

  it('is written for one instance where the code gives each its own', async () => {
    const code = block(QUEUE, 'for_each      = { a = 0, b = 0 }', 'delay_seconds = each.value');
    expect((await adopted(code, [delayed(`${QUEUE}["b"]`)])).code).toContain('{ a = 0, b = 5 }');
  });
});

describe('an element', () => {
  const rule = (port, range, more) => ({
    from_port: port,
    to_port: port,
    protocol: 'tcp',
    cidr_blocks: [range],
    description: '',
    self: false,
    ...more,
  });
  const ingress = (port, range) => [
    '',
    'ingress {',
    `  from_port   = ${port}`,
    `  to_port     = ${port}`,
    '  protocol    = "tcp"',
    `  cidr_blocks = ["${range}"]`,
    '}',
  ];
  const [HTTPS, SSH] = [rule(443, '10.0.0.0/8'), rule(22, '0.0.0.0/0', { description: 'For the vendor, OPS-12' })];
  const ONE = block(GROUP, 'name = "web"', ...ingress(443, '10.0.0.0/8'));

  it('is added as a block, with its description', async () => {
    const { code } = await adopted(ONE, [byHand(GROUP, { ingress: [SSH, HTTPS] }, { ingress: [HTTPS] })]);
    expect(code).toMatch(/443\n[^}]*\}\n\n {2}ingress \{[^}]*"0\.0\.0\.0\/0"[^}]*"For the vendor, OPS-12"/);
    expect(code).not.toContain('self');
  });

  it("is no rival's where the rival is a rule for another port", async () => {
    const rival = block(
      'aws_security_group_rule.metrics',
      'type = "ingress"',
      `security_group_id = ${GROUP}.id`,
      'from_port = 9100',
    );
    const { changes } = await adopted(ONE + rival, [byHand(GROUP, { ingress: [SSH, HTTPS] }, { ingress: [HTTPS] })]);
    expect(changes[0].cause).toBe('external-change');
  });

  it('is taken out as a block', async () => {
    const two = block(GROUP, 'name = "web"', ...ingress(443, '10.0.0.0/8'), ...ingress(80, '10.0.0.0/8'));
    const removed = byHand(GROUP, { ingress: [HTTPS] }, { ingress: [rule(80, '10.0.0.0/8'), HTTPS] });
    expect((await adopted(two, [removed])).code).toBe(ONE);
  });

  it.each([
    [['10.0.0.0/8', '192.0.2.0/24'], '["10.0.0.0/8"]', '["10.0.0.0/8", "192.0.2.0/24"]'],
    [['10.0.0.0/8'], '["10.0.0.0/8", "192.0.2.0/24"]', '["10.0.0.0/8"]'],
  ])('is added to a list, or taken out of it', async (live, before, after) => {
    const SET = 'aws_wafv2_ip_set.a';
    const { code } = await adopted(block(SET, `addresses = ${before}`), [
      byHand(SET, { addresses: live }, { addresses: JSON.parse(before) }),
    ]);
    expect(code).toBe(block(SET, `addresses = ${after}`));
  });

  it('is added to a policy', async () => {
    const POLICY = 'aws_iam_policy.a';
    const policy = (...Action) => ({ policy: JSON.stringify({ Statement: [{ Effect: 'Allow', Action }] }) });
    const code = block(
      POLICY,
      'policy = jsonencode({ Statement = [{ Effect = "Allow", Action = ["s3:GetObject"] }] })',
    );
    const found = await adopted(code, [byHand(POLICY, policy('s3:GetObject', 's3:PutObject'), policy('s3:GetObject'))]);
    expect(found.code).toContain('["s3:GetObject", "s3:PutObject"]');
  });

  it.each([
    ['tags = { Team = "a" }', '{ Team = "a", Owner = "ops" }'],
    ['tags = local.tags', 'merge(local.tags, { Owner = "ops" })'],
  ])('is added to %s', async (line, expected) => {
    const rest = `${block('aws_sqs_queue.other', 'tags = local.tags')}locals {\n  tags = { Team = "a" }\n}\n`;
    const tagged = byHand(QUEUE, { tags: { Team: 'a', Owner: 'ops' } }, { tags: { Team: 'a' } });
    expect((await adopted(block(QUEUE, line) + rest, [tagged])).code).toBe(block(QUEUE, `tags = ${expected}`) + rest);
  });
});

describe('it declines', () => {
  const FUNCTION = 'aws_lambda_function.a';
  const environment = (variables) => ({ environment: [{ variables }] });
  const TWO =
    variable('delay') +
    block(QUEUE, 'delay_seconds = var.delay') +
    block('aws_sqs_queue.other', 'delay_seconds = var.delay');

  it.each([
    [
      'secret',
      block('aws_ssm_parameter.a', 'value = "old"'),
      byHand('aws_ssm_parameter.a', { value: 'hunter2' }, { value: 'old' }, { sensitive: { value: true } }),
    ],
    [
      'secret',
      block(FUNCTION, 'environment {', '  variables = { A = "b" }', '}'),
      byHand(FUNCTION, environment({ A: 'b', DB_PASSWORD: 'hunter' }), environment({ A: 'b' })),
    ],
    [
      'secret',
      block(QUEUE, 'tags = { A = "b" }'),
      byHand(QUEUE, { tags: { A: 'use xK9mQ2vL7pR4 here' } }, { tags: { A: 'b' } }),
    ],
    ['no-variable-file', MODULE['queue/main.tf'], delayed()],
    ['shared-value', { 'main.tf': TWO, 'terraform.tfvars': 'delay = 0\n' }, delayed()],
    ['shared-value', block(QUEUE, 'count         = 2', 'delay_seconds = 0'), delayed(`${QUEUE}[0]`)],
    [
      'shared-value',
      { 'queue/main.tf': block(QUEUE, 'delay_seconds = 0'), 'main.tf': call('a') + call('b') },
      delayed(`module.a.${QUEUE}`),
    ],
    ['computed', block(QUEUE, 'delay_seconds = max(30, 60)'), delayed(QUEUE, 60)],
    ['differs-from-code', block(QUEUE, 'delay_seconds = 7'), delayed()],
    ['no-live-value', block(QUEUE), change(QUEUE, null, { name: 'a' }, { actions: ['create'] })],
  ])('with %s', async (reason, code, one) => {
    const { declined, patch } = await adopted(code, [one]);
    expect([declined, patch.text]).toEqual([[reason], '']);
  });
});
