// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
import { describe, expect, it } from 'vitest';
import { block, change, fixed, planWith, UNKNOWN } from './support.js';

// A patch is made from one plan, and must be right in every workspace and root that has the code.

const locals = (...lines) => `locals {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
const variable = (name, value) => `variable "${name}" {\n${value ? `  default = ${value}\n` : ''}}\n`;
const call = (source, ...lines) => `module "m" {\n${[`source = "${source}"`, ...lines].join('\n')}\n}\n`;
const declines = ({ fixes }) => fixes.map(({ declined, safety }) => declined ?? safety);
const STAGE = variable('stage', '"dev"');
const AT = '2026-03-04T05:06:07Z';

describe('a respelled value', () => {
  const [WRITTEN, RETURNED] = ['"Mon:01:00-Mon:02:00"', '"mon:01:00-mon:02:00"'];
  const database = (value) => block('aws_db_instance.a', `maintenance_window = ${value}`);
  const plan = (prefix = '') =>
    planWith([
      change(
        `${prefix}aws_db_instance.a`,
        { maintenance_window: JSON.parse(RETURNED) },
        { maintenance_window: JSON.parse(WRITTEN) },
      ),
    ]);
  const WINDOW = locals(`window = ${WRITTEN}`);

  it('is edited where it is defined if nothing else refers to that', async () => {
    expect(fixed(WINDOW + database('local.window'), await plan())).toMatchObject({
      code: locals(`window = ${RETURNED}`) + database('local.window'),
      fixes: [{ safety: 'safe' }],
    });
  });

  it('is edited at its use if a resource that is switched off refers to it', async () => {
    const rest =
      STAGE + WINDOW + block('terraform_data.b', 'count = var.stage == "prod" ? 1 : 0', 'input = local.window');
    expect(fixed(rest + database('local.window'), await plan())).toMatchObject({
      code: rest + database('lower(local.window)'),
      fixes: [{ safety: 'safe' }],
    });
  });

  it('is edited at its use if it is defined in a file that another root links to', async () => {
    const files = { 'main.tf': database('local.window'), 'shared.tf': WINDOW };
    expect(fixed(files, await plan(), { links: { 'reports/shared.tf': 'shared.tf' } }).files).toEqual({
      ...files,
      'main.tf': database('lower(local.window)'),
    });
  });

  it('is for review in a module that another root calls', async () => {
    const files = { 'main.tf': call('./db'), 'db/main.tf': database(WRITTEN), 'dev/main.tf': call('../db') };
    expect(fixed(files, await plan('module.m.')).fixes).toMatchObject([{ safety: 'review', doubts: ['shared-file'] }]);
  });

  it.each([
    ['var.window', 'var.window == null ? null : lower(var.window)'],
    ['var.stage == "dev" ? var.window : null', 'try(lower(var.stage == "dev" ? var.window : null), null)'],
  ])('may be null in another workspace: %s', async (given, patched) => {
    const rest = `${STAGE + variable('window', WRITTEN)}output "o" {\n  value = var.window\n}\n`;
    expect(fixed(rest + database(given), await plan()).code).toBe(rest + database(patched));
  });

  it('is for review, at its use, if a variable file cannot be read', async () => {
    const files = {
      'main.tf': variable('window', WRITTEN) + database('var.window'),
      'terraform.tfvars': '\0GITCRYPT\0',
    };
    const { code, fixes } = fixed(files, await plan());
    expect(code).toContain(variable('window', WRITTEN));
    expect(fixes).toMatchObject([{ safety: 'review', doubts: ['unread-file'] }]);
    expect(declines(fixed({ ...files, 'main.tf': database(WRITTEN) }, await plan()))).toEqual(['safe']);
  });
});

describe('a shared value that no function respells is exchanged at its use', () => {
  it.each([
    ['google_pubsub_subscription.a', 'message_retention_duration', '60s', '1m', 'local.v == "60s" ? "1m" : local.v'],
    ['aws_lambda_function.a', 'layers', [], null, 'try(length(local.v), 0) == 0 ? null : local.v'],
  ])('%s.%s', async (address, name, planned, returned, patched) => {
    const rest = locals(`v = ${JSON.stringify(planned)}`) + block('terraform_data.b', 'input = local.v');
    const plan = await planWith([change(address, { [name]: returned }, { [name]: planned })]);
    expect(fixed(rest + block(address, `${name} = local.v`), plan).code).toBe(
      rest + block(address, `${name} = ${patched}`),
    );
  });
});

it.each([
  ['"${var.name}.example.com"', '"${var.name}.example.com."'],
  ['"api.${var.zone}"', 'format("%s.", trimsuffix("api.${var.zone}", "."))'],
])('%s gets one last dot, whatever its variable ends in', async (given, patched) => {
  const code = (value) =>
    variable('name', '"api"') + variable('zone', '"example.com"') + block('google_dns_record_set.a', `name = ${value}`);
  const plan = await planWith([
    change('google_dns_record_set.a', { name: 'api.example.com.' }, { name: 'api.example.com' }),
  ]);
  expect(fixed(code(given), plan).code).toBe(code(patched));
});

describe('a list of one in a document', () => {
  const text = (...actions) =>
    JSON.stringify({ Statement: actions.map((Action) => ({ Action, Effect: 'Allow', Resource: '*' })) });
  const statement = (action) => `{ Action = ${action}, Effect = "Allow", Resource = "*" }`;
  const policy = (statements) => block('aws_iam_policy.a', `policy = jsonencode({ Statement = ${statements} })`);
  const plan = (...more) =>
    planWith([change('aws_iam_policy.a', { policy: text('s3:A', ...more) }, { policy: text(['s3:A'], ...more) })]);

  it('stays a list where the document has it twice', async () => {
    const actions = locals('a = ["s3:A"]');
    const code = actions + policy(`[${statement('local.a')}, ${statement('concat(local.a, ["s3:B"])')}]`);
    expect(fixed(code, await plan(['s3:A', 's3:B'])).code).toBe(
      code.replace('= local.a,', '= try(coalesce(one(local.a)), local.a),'),
    );
  });

  it('stays a list where the other branch of a condition has one', async () => {
    const code = STAGE + policy(`var.stage == "dev" ? [${statement('["s3:A"]')}] : [${statement('["s3:A", "s3:B"]')}]`);
    expect(fixed(code, await plan()).patch.text).toBe('');
  });
});

describe('a value of one environment', () => {
  const lambda = (...more) =>
    block('aws_lambda_function.a', 'environment {', '  variables = {', '    A = "1"', ...more, '  }', '}');
  const plan = (more, options) => {
    const holding = (variables) => ({ environment: [{ variables: { A: '1', ...variables } }] });
    return planWith([change('aws_lambda_function.a', holding(more), holding())], options);
  };

  it.each([
    { GIT_SHA: '3f2a1bc' },
    { B: 'eu-west-1' },
    { B: '111122223333' },
    { B: 'api.example.com' },
    { B: AT },
    { B: 'arn:aws:sqs:eu-west-1:111122223333:jobs' },
  ])('is not written out: %j', async (more) => {
    expect(fixed(lambda(), await plan(more)).code).not.toContain(Object.values(more)[0]);
  });

  it('is taken from the variable that gives it', async () => {
    const { code, fixes } = fixed(
      variable('region') + lambda(),
      await plan({ B: 'eu-west-1' }, { variables: { region: 'eu-west-1' } }),
    );
    expect(code).toBe(variable('region') + lambda('    B = var.region'));
    expect(fixes).toMatchObject([{ safety: 'review' }]);
  });

  it('is not the version that runs here, where there is another environment', async () => {
    const files = {
      'main.tf': STAGE + block('aws_db_instance.a', 'engine_version = "8.0"'),
      'prod.tfvars': 'stage = "prod"\n',
    };
    const given = await planWith([
      change('aws_db_instance.a', { engine_version: '8.0.35' }, { engine_version: '8.0' }),
    ]);
    expect(fixed(files, given).patch.text).toBe('');
  });

  const arn = 'arn:aws:iam::111122223333:policy/guardrail';
  const boundary = (planned) =>
    planWith(
      [change('aws_iam_role.a', { permissions_boundary: arn }, { permissions_boundary: planned }, { drifted: true })],
      {
        state: { 'aws_iam_policy.p': { arn } },
      },
    );

  it('is adopted as a reference, and only from a resource of this code', async () => {
    const policy = block('aws_iam_policy.p');
    expect(fixed(policy + block('aws_iam_role.a'), await boundary(null)).code).toBe(
      policy + block('aws_iam_role.a', 'permissions_boundary = aws_iam_policy.p.arn'),
    );
    expect(fixed(block('aws_iam_role.a'), await boundary(null)).patch.text).toBe('');
  });
});

it.each([
  [
    'aws_iam_role.a',
    'permissions_boundary',
    'arn:aws:iam::111122223333:policy/all',
    'arn:aws:iam::111122223333:policy/few',
  ],
  ['aws_s3_bucket_acl.a', 'acl', 'public-read', 'private'],
  ['aws_api_gateway_method.a', 'authorization', 'NONE', 'AWS_IAM'],
  ['aws_vpc_security_group_ingress_rule.a', 'to_port', 65535, 443],
  ['github_membership.a', 'role', 'admin', 'member'],
  ['acme_door.a', 'source', '0.0.0.0/0', '10.0.0.0/8'],
])('access is never ignored: %s.%s', async (address, name, live, planned) => {
  const plan = await planWith([change(address, { [name]: live }, { [name]: planned }, { drifted: true })]);
  const { patch, fixes } = fixed(block(address, `${name} = ${JSON.stringify(planned)}`), plan);
  expect([patch.text, fixes.length]).toEqual(['', 1]);
});

describe('an empty tag', () => {
  const plan = (more) =>
    planWith([change('aws_vpc.a', { tags: { Name: 'a' }, ...more }, { tags: { Name: 'a', Backup: '' }, ...more })]);

  it('goes on blanking out a common one', async () => {
    const code = (tags) => locals('common = { Backup = "daily" }') + block('aws_vpc.a', `tags = ${tags}`);
    const tags = 'merge(local.common, { Name = "a", Backup = "" })';
    expect(fixed(code(tags), await plan()).code).toBe(
      code(`{ for key, value in ${tags} : key => value if value != "" }`),
    );
  });

  it('stays if it blanks out a default tag', async () => {
    const provider = 'provider "aws" {\n  default_tags {\n    tags = { Backup = "daily" }\n  }\n}\n';
    expect(fixed(provider + block('aws_vpc.a', 'tags = { Name = "a", Backup = "" }'), await plan()).patch.text).toBe(
      '',
    );
  });
});

describe('a value in the wrong argument', () => {
  const id = 'sg-0123456789abcdef0';
  const plan = () =>
    planWith(
      [
        change(
          'aws_instance.a',
          { security_groups: [], vpc_security_group_ids: [id] },
          { security_groups: [id], vpc_security_group_ids: UNKNOWN },
          { forces: 'security_groups' },
        ),
      ],
      { state: { 'aws_security_group.g': { id, name: 'web' } } },
    );
  const START = variable('own', 'true') + block('aws_security_group.g');
  const CHOICE = 'var.own ? [aws_security_group.g.id] : [aws_security_group.g.name]';

  it('moves under its condition', async () => {
    expect(fixed(START + block('aws_instance.a', `security_groups = ${CHOICE}`), await plan()).code).toBe(
      START +
        block(
          'aws_instance.a',
          'security_groups        = var.own ? null : [aws_security_group.g.name]',
          'vpc_security_group_ids = var.own ? [aws_security_group.g.id] : null',
        ),
    );
  });

  it('stays if a local or another variable file may give names', async () => {
    const viaLocal = START + locals(`groups = ${CHOICE}`) + block('aws_instance.a', 'security_groups = local.groups');
    expect(declines(fixed(viaLocal, await plan()))).toEqual(['only-some-uses']);
    const files = {
      'main.tf': variable('groups', `["${id}"]`) + block('aws_instance.a', 'security_groups = var.groups'),
    };
    expect(declines(fixed(files, await plan()))).toEqual(['review']);
    expect(declines(fixed({ ...files, 'prod.tfvars': 'groups = ["web"]\n' }, await plan()))).toEqual([
      'only-some-uses',
    ]);
  });
});

describe('what is meant to change in every run', () => {
  const stamped = (address, name, more) => change(address, { [name]: AT }, { [name]: UNKNOWN }, more);
  const patchOf = async (address, lines, name, more) =>
    fixed(STAGE + block(address, ...lines), await planWith([stamped(address, name, more)]));

  it.each([
    ['aws_lambda_function.a', 'source_code_hash'],
    ['aws_s3_object.a', 'etag'],
    ['aws_s3_object.a', 'key'],
    ['acme_app.a', 'force_redeploy'],
  ])('stays in %s.%s', async (address, name) => {
    const { fixes } = await patchOf(address, [`${name} = timestamp()`], name);
    expect(fixes).toMatchObject([{ safety: 'manual', verdict: { remedy: { because: 'meant-to-fire' } } }]);
  });

  it('rotates if it is an expiry', async () => {
    expect((await patchOf('acme_grant.a', ['until = timeadd(timestamp(), "72h")'], 'until')).code).toContain(
      'resource "time_rotating" "until" {\n  rotation_days = 1\n}',
    );
  });

  it.each([
    ['its term is a variable', 'timeadd(timestamp(), var.stage)', {}],
    ['a new one replaces the resource', 'timeadd(timestamp(), "72h")', { forces: 'until' }],
  ])('is left to the user if it is an expiry, and %s', async (_, value, more) => {
    expect((await patchOf('acme_grant.a', [`until = ${value}`], 'until', more)).patch.text).toBe('');
  });

  it('is not put in a random_uuid, which shows it, if it is a secret', async () => {
    const { code } = await patchOf('acme_user.a', ['pin = uuid()'], 'pin', { sensitive: { pin: true } });
    expect(code).not.toContain('random_uuid');
  });

  it('is not pinned for an output that another root reads', async () => {
    const rest = `${locals('now = timestamp()')}output "at" {\n  value = local.now\n}\n`;
    const files = {
      'main.tf': rest + block('aws_vpc.a', 'description = local.now'),
      '../b/main.tf': block('terraform_data.b', 'triggers_replace = data.terraform_remote_state.a.outputs.at'),
    };
    expect(fixed(files, await planWith([stamped('aws_vpc.a', 'description')])).code).toContain(rest);
  });

  it('is not pinned for a trigger that is switched off', async () => {
    const rest = locals('now = timestamp()') + block('terraform_data.b', 'count = 0', 'triggers_replace = local.now');
    const plan = await planWith([stamped('aws_vpc.a', 'description')]);
    expect(fixed(rest + block('aws_vpc.a', 'description = local.now'), plan).code).toContain(rest);
  });

  it('is pinned past a count that the code does not tell, and says that a provider is added', async () => {
    const inner = `variable "at" {}\n${block('aws_vpc.a', 'description = var.at')}${block('aws_vpc.b', 'count = ceil(0)', 'description = var.at')}`;
    const files = { 'main.tf': call('./m', 'at = timestamp()'), 'm/main.tf': inner };
    const { code, fixes } = fixed(files, await planWith([stamped('module.m.aws_vpc.a', 'description')]));
    expect(code).toContain('at = time_static.at.rfc3339');
    expect(fixes[0].doubts).toEqual(['new-provider']);
  });

  it("does not put one stage's time into a name that all stages share", async () => {
    const { code } = await patchOf('acme_job.a', ['name = timestamp()'], 'name', { forces: 'name' });
    expect(code).toContain('ignore_changes = [name]');
    expect(code).not.toContain(AT);
  });

  it.each([
    ['a build', 'local_file', ['provisioner "local-exec" {}'], 'not-an-edit'],
    ['a value', 'local_file', [], 'review'],
    ['a build, though it reads nothing', 'aws_region', ['provisioner "local-exec" {}'], 'review'],
  ])('a data source that waits for %s', async (_, type, lines, outcome) => {
    const step = block('terraform_data.a', 'triggers_replace = timestamp()', ...lines);
    const plan = await planWith([
      stamped('terraform_data.a', 'triggers_replace', { forces: 'triggers_replace' }),
      change(`data.${type}.b`, null, { id: UNKNOWN }, { actions: ['read'] }),
    ]);
    const { fixes } = fixed(`${step}data "${type}" "b" {\n  depends_on = [terraform_data.a]\n}\n`, plan);
    expect(declines({ fixes: fixes.filter(({ cause }) => cause === 'deferred-read') })).toEqual([outcome]);
  });
});
