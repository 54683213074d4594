// What the service does not keep, adds, or takes from elsewhere: each with the code that must be left alone.

import { describe, expect, it } from 'vitest';
import { readCodeFinding } from '../../lib/history/runs/code-finding.js';
import { codeFindingOf } from '../../lib/inspect/evidence.js';
import { block, change, fixed, planWith } from './support.js';

const variable = (name, ...lines) => `variable "${name}" {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;

/** Each patch is for review, a second run adds nothing, and `push` can send what was found. */
async function survivor(code, address, returned, planned, more) {
  const plan = await planWith([change(address, returned, planned, more)], more);
  const result = fixed(code, plan);
  expect(fixed(result.files, plan).files).toEqual(result.files);
  for (const { safety, verdict } of result.fixes) {
    expect(safety).not.toBe('safe');
    expect(readCodeFinding(codeFindingOf(verdict))).toEqual(codeFindingOf(verdict));
  }
  const [{ cause, why: fix }] = result.fixes;
  return { ...result, cause, fix, isPatched: result.fixes.some(({ edits }) => edits.length > 0) };
}

describe('a block that is empty here', () => {
  const GROUP = 'aws_eks_node_group.a';
  const emptied = (code) => survivor(code, GROUP, { remote_access: [] }, { remote_access: [{ ec2_ssh_key: null }] });
  const access = ['remote_access {', '  ec2_ssh_key = var.key', '}'];
  const dynamic = (forEach, value) =>
    block(
      GROUP,
      'dynamic "remote_access" {',
      `  for_each = ${forEach}`,
      '  content {',
      `    ec2_ssh_key = ${value}`,
      '  }',
      '}',
    );

  it('becomes dynamic', async () => {
    const { code } = await emptied(variable('key', 'default = null') + block(GROUP, ...access));
    expect(code).toContain(dynamic('var.key != null ? [1] : []', 'var.key'));
  });

  it('stays where its content is a secret, which no for_each may have', async () => {
    const { isPatched } = await emptied(
      variable('key', 'default = null', 'sensitive = true') + block(GROUP, ...access),
    );
    expect(isPatched).toBe(false);
  });

  it.each([
    ['var.on ? [1] : []', 'var.key', 'var.on ? (var.key != null ? [1] : []) : []'],
    ['var.all', 'remote_access.value.key', '[for element in var.all : element if try(element.key != null, true)]'],
    ['var.all', 'var.all[remote_access.key].key', 'var.all\n'],
  ])('under the for_each %s, with %s', async (forEach, value, narrowed) => {
    const variables =
      variable('on', 'default = true') +
      variable('key', 'default = null') +
      variable('all', 'default = [{ key = null }]');
    expect((await emptied(variables + dynamic(forEach, value))).code).toContain(`for_each = ${narrowed}`);
  });

  it('loses its default, unless something else reads that', async () => {
    const code =
      variable('access', 'default = { key = null }') +
      dynamic('var.access == null ? [] : [var.access]', 'remote_access.value.key');
    expect((await emptied(code)).code).toContain('default = null');
    expect((await emptied(`${code}output "key" {\n  value = var.access.key\n}\n`)).code).toContain(
      'default = { key = null }',
    );
  });
});

describe('what is kept only beside some value', () => {
  const ENDPOINT = 'aws_dms_endpoint.a';
  const endpoint = (engine) =>
    survivor(
      variable('engine', `default = "${engine}"`) +
        block(ENDPOINT, 'engine_name = var.engine', 'kafka_settings {', '  broker = "a"', '}'),
      ENDPOINT,
      { engine_name: engine, kafka_settings: [] },
      { engine_name: engine, kafka_settings: [{ broker: 'a' }] },
    );

  it('is written under that condition', async () => {
    expect((await endpoint('oracle')).code).toContain('for_each = var.engine == "kafka" ? [1] : []');
  });

  it('is not blamed on a condition that holds: the cause is then not known, and there is a search', async () => {
    const { isPatched, fix } = await endpoint('kafka');
    expect(isPatched).toBe(false);
    expect(fix).toContain('The cause is not known.');
    expect(fix).toContain(
      'https://github.com/hashicorp/terraform-provider-aws/issues?q=aws_dms_endpoint+kafka_settings',
    );
  });

  it.each([
    ['audit_enabled', false, 'audit_days = var.on != false ? 7 : null'],
    ['audit_enabled', true, 'audit_days = 7'],
    ['backup_enabled', false, 'audit_days = 7'],
  ])('a setting beside %s = %s', async (name, isOn, line) => {
    const code = variable('on', `default = ${isOn}`) + block('x_y.a', `${name} = var.on`, '', 'audit_days = 7');
    expect((await survivor(code, 'x_y.a', { audit_days: 0 }, { audit_days: 7 })).code).toContain(line);
  });

  it('a block that is switched off', async () => {
    const CHECK = 'google_compute_backend_service.a';
    const code =
      variable('on', 'default = false') + block(CHECK, 'log_config {', '  enable = var.on', '  sample_rate = 1', '}');
    const patched = await survivor(
      code,
      CHECK,
      { log_config: [] },
      { log_config: [{ enable: false, sample_rate: 1 }] },
    );
    expect(patched.code).toContain('for_each = var.on != false ? [1] : []');
  });

  it('a value that a fact says to leave out', async () => {
    const [SETTING, name] = ['azurerm_monitor_diagnostic_setting.a', 'log_analytics_destination_type'];
    const code = variable('tables', 'default = "Dedicated"') + block(SETTING, `${name} = var.tables`);
    const patched = await survivor(code, SETTING, { [name]: '' }, { [name]: 'Dedicated' });
    expect(patched.code).toContain('var.tables == "Dedicated" ? null : var.tables');
  });
});

describe('what the service adds', () => {
  const GROUP = 'aws_db_parameter_group.a';
  const parameters = (added) => {
    const own = { name: 'max_connections', value: '50' };
    const code = block(GROUP, 'parameter {', '  name  = "max_connections"', '  value = "50"', '}');
    return survivor(code, GROUP, { parameter: [added, own] }, { parameter: [own] });
  };

  it('a block goes beside the others, unless it may open something', async () => {
    expect((await parameters({ name: 'log_level', value: 'warn' })).code).toContain('name  = "log_level"');
    expect((await parameters({ name: 'listen', value: 'public' })).isPatched).toBe(false);
  });

  it('an item goes where it is returned, or nowhere', async () => {
    const kinds = (returned) =>
      survivor(block('x_y.a', 'kinds = ["a"]'), 'x_y.a', { kinds: returned }, { kinds: ['a'] });
    expect((await kinds(['a', 'b'])).code).toContain('["a", "b"]');
    expect((await kinds(['b', 'a'])).isPatched).toBe(false);
  });

  it('a lone block is written where the dynamic one gives none', async () => {
    const POOL = 'azurerm_kubernetes_cluster_node_pool.a';
    const own = [
      'dynamic "upgrade_settings" {',
      '  for_each = var.surge == null ? [] : [1]',
      '  content {',
      '    max_surge = var.surge',
      '  }',
      '}',
    ];
    const { code } = await survivor(
      variable('surge', 'default = null') + block(POOL, ...own),
      POOL,
      { upgrade_settings: [{ max_surge: '10%' }] },
      { upgrade_settings: [] },
    );
    expect(code).toContain('for_each = var.surge == null ? [1] : []\n    content {\n      max_surge = "10%"');
  });

  it.each([
    ['', 'optional(number, 30)'],
    ['output "has" {\n  value = var.limits.wait != null\n}\n', 'coalesce(var.limits.wait, 30)'],
  ])('a default takes the place of a null', async (other, patched) => {
    const code =
      variable('limits', 'type = object({ wait = optional(number) })', 'default = {}') +
      block('x_y.a', 'wait = var.limits.wait');
    expect((await survivor(code + other, 'x_y.a', { wait: 30 }, { wait: null })).code).toContain(patched);
  });

  it("a downloaded module's default is overruled by its caller", async () => {
    const CLUSTER = 'azurerm_kubernetes_cluster.a';
    const files = {
      'main.tf': 'module "aks" {\n  source = "acme/aks/azurerm"\n}\n',
      '.terraform/modules/modules.json': JSON.stringify({ Modules: [{ Key: 'aks', Dir: '.terraform/modules/aks' }] }),
      '.terraform/modules/aks/main.tf':
        variable('issuer', 'default = false') + block(CLUSTER, 'oidc_issuer_enabled = var.issuer'),
    };
    const { code } = await survivor(
      files,
      `module.aks.${CLUSTER}`,
      { oidc_issuer_enabled: true },
      { oidc_issuer_enabled: false },
    );
    expect(code).toContain('issuer = true');
  });
});

describe("the provider's own list of fields", () => {
  const MANIFEST = 'kubernetes_manifest.a';
  const manifest = (returned, planned) =>
    survivor(block(MANIFEST, 'manifest = var.app'), MANIFEST, { object: returned }, { object: planned });

  it('keeps its defaults, and takes the map of a key', async () => {
    const pod = (annotations) => ({ spec: { template: { metadata: { annotations } } } });
    const { code } = await manifest(
      pod({ a: 'b', 'kubectl.kubernetes.io/restartedAt': '2026-01-02T10:00:00Z' }),
      pod({ a: 'b' }),
    );
    expect(code).toContain(
      'computed_fields = ["metadata.annotations", "metadata.labels", "spec.template.metadata.annotations"]',
    );
  });

  it('never takes what grants access, and ignore_changes is not offered', async () => {
    const { isPatched, fix } = await manifest({ spec: { role: 'admin', size: 1 } }, { spec: { size: 1 } });
    expect(isPatched).toBe(false);
    expect(fix).not.toContain('ignore_changes');
  });

  it('grows by a field of a document', async () => {
    const code = block('restapi_object.a', 'data = jsonencode({ size = 1 })', 'ignore_changes_to = ["name"]');
    const patched = await survivor(code, 'restapi_object.a', { data: '{"size":1,"weight":2}' }, { data: '{"size":1}' });
    expect(patched.code).toContain('["name", "weight"]');
  });
});

describe('a binding and a member of its role', () => {
  const BINDING = 'google_project_iam_binding.a';
  const binding = block(
    BINDING,
    'project = var.project',
    'role = "roles/viewer"',
    'members = ["group:dev@example.com"]',
  );
  const beside = (...lines) =>
    survivor(
      variable('project') +
        binding +
        block('google_project_iam_member.b', 'project = var.project', 'member = "group:ops@example.com"', ...lines),
      BINDING,
      { members: ['group:dev@example.com', 'group:ops@example.com'] },
      { members: ['group:dev@example.com'] },
    );

  it.each([
    [['role = "roles/viewer"'], '[google_project_iam_member.b.member]'],
    [
      ['for_each = toset(["roles/viewer", "roles/owner"])', 'role = each.key'],
      '[for one in google_project_iam_member.b : one.member if one.role == "roles/viewer"]',
    ],
  ])('both stay, and the binding lists the member: %j', async (lines, added) => {
    expect((await beside(...lines)).code).toContain(`members = setunion(["group:dev@example.com"], ${added})`);
  });

  it.each([
    [['role = "roles/owner"']],
    [['role = "roles/viewer"', 'condition {', '  title = "on call"', '}']],
    [['role = "roles/viewer"', `depends_on = [${BINDING}]`]],
  ])('there is no patch beside %j', async (lines) => {
    expect((await beside(...lines)).isPatched).toBe(false);
  });
});

describe('what the code says twice', () => {
  const TOPIC = 'aws_sns_topic.a';
  const beside = (...lines) =>
    survivor(
      block(TOPIC, 'name = "alerts"', 'display_name = "a"') + block('aws_sns_topic.b', ...lines),
      TOPIC,
      { display_name: 'b' },
      { display_name: 'a' },
    );

  it('one name is one object, which is forgotten and never renamed', async () => {
    const { cause, code } = await beside('name = "alerts"');
    expect([cause, code]).toEqual([
      'competing-owner',
      expect.stringMatching(
        /^resource "aws_sns_topic" "a_2" {\n {2}name += "alerts-a".*from = aws_sns_topic.a\n.*destroy = false/s,
      ),
    ]);
  });

  it.each([
    ['something refers to it', `display_name = ${TOPIC}.id`],
    ['the other may be left out', 'count = 1'],
  ])('there is no patch for one name where %s', async (_, line) => {
    expect(await beside('name = "alerts"', line)).toMatchObject({
      cause: 'competing-owner',
      isPatched: false,
      fix: expect.stringContaining('aws_sns_topic.b'),
    });
  });

  it.each([
    [['name = "other"']],
    [['name = "alerts"', 'provider = aws.west']],
    [['name = "alerts"', 'region = "us-west-2"']],
    [['name = "alerts"', 'count = 0']],
  ])('but not with %j', async (lines) => expect((await beside(...lines)).cause).toBe('not-persisted'));

  it("a tag in two cases goes, unless it is every resource's", async () => {
    const [ROLE, tags] = ['aws_iam_role.a', '{ Team = "a", team = "a" }'];
    const own = await survivor(
      block(ROLE, `tags = ${tags}`),
      ROLE,
      { tags: { Team: 'a' }, tags_all: { Team: 'a' } },
      { tags: { Team: 'a', team: 'a' }, tags_all: { Team: 'a', team: 'a' } },
    );
    expect(own.code).toContain('tags = { Team = "a" }');
    const code = `provider "aws" {\n  default_tags {\n    tags = ${tags}\n  }\n}\n${block(ROLE, 'name = "a"')}`;
    const inherited = await survivor(code, ROLE, { tags_all: { Team: 'a' } }, { tags_all: { Team: 'a', team: 'a' } });
    expect(inherited).toMatchObject({ cause: 'tag-conflict', isPatched: false });
  });
});

it('toset() goes where it alone changes the order of blocks', async () => {
  const BUDGET = 'google_billing_budget.a';
  const rules = (...shares) => ({ threshold_rules: shares.map((share) => ({ threshold_percent: share })) });
  const code =
    variable(
      'rules',
      'type = list(object({ share = number }))',
      'default = [{ share = 0.9 }, { share = 0.5 }, { share = 0.7 }]',
    ) +
    block(
      BUDGET,
      'dynamic "threshold_rules" {',
      '  for_each = toset(var.rules)',
      '  iterator = rule',
      '  content {',
      '    threshold_percent = rule.value.share',
      '  }',
      '}',
    );
  expect((await survivor(code, BUDGET, rules(0.9, 0.5, 0.7), rules(0.5, 0.7, 0.9))).code).toContain(
    'for_each = var.rules\n',
  );
  expect((await survivor(code, BUDGET, rules(0.7, 0.5, 0.9), rules(0.5, 0.7, 0.9))).isPatched).toBe(false);
});

it.each([
  [true, 'volatile-input', true],
  [false, 'not-persisted', false],
])('an image from a data source with most_recent = %s is %s', async (isNewest, cause, isPatched) => {
  const code = `data "aws_ami" "base" {\n  most_recent = ${isNewest}\n}\n${block('aws_instance.a', 'ami = data.aws_ami.base.id')}`;
  const images = ['ami-0a1b2c3d4e5f60718', 'ami-0f1e2d3c4b5a69788'].map((ami) => ({ ami }));
  expect(await survivor(code, 'aws_instance.a', ...images)).toMatchObject({ cause, isPatched });
});

it('a local file that is made again lies on another machine', async () => {
  const found = await survivor(
    block('local_file.a', 'filename = "a.json"'),
    'local_file.a',
    null,
    { filename: 'a.json' },
    { actions: ['create'] },
  );
  expect(found).toMatchObject({ cause: 'local-path', isPatched: false });
});

it.each([
  [
    'google_compute_network.main.self_link',
    'https://www.googleapis.com/compute/v1/projects/shop/global/networks/main',
    'projects/shop/global/networks/main',
    'id',
  ],
  ['google_project.main.project_id', 'shop', '482910375561', 'number'],
])(
  '%s gives way to the form that is returned, with no state to tell',
  async (reference, planned, returned, attribute) => {
    const named = reference.split('.').slice(0, 2).join('.');
    const code = block(named) + block('google_x.a', `parent_id = ${reference}`);
    const plan = await planWith([change('google_x.a', { parent_id: returned }, { parent_id: planned })]);
    expect(fixed(code, plan).code).toContain(`parent_id = ${named}.${attribute}`);
  },
);

it('keys that DMS adds as null are not written, since they are read-only', async () => {
  const [TASK, name] = ['aws_dms_replication_task.a', 'replication_task_settings'];
  const code = block(TASK, `${name} = jsonencode({ Logging = { EnableLogging = true } })`);
  const sides = [',"CloudWatchLogGroup":null', ''].map((more) => ({
    [name]: `{"Logging":{"EnableLogging":true${more}}}`,
  }));
  expect(await survivor(code, TASK, ...sides)).toMatchObject({
    isPatched: false,
    fix: expect.stringContaining('read-only'),
  });
});
