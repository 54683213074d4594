// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
// Patches that lie outside the resource: in another root, a module's caller, a provider or a data source.

import { describe, expect, it } from 'vitest';
import { block, change, fixed, planWith } from './support.js';

/** The code after its patches, each of which is for review. A second run must add nothing. */
async function patched(files, ...changes) {
  const plan = await planWith(changes);
  const { files: after, fixes } = fixed(files, plan);
  expect(fixed(after, plan).files).toEqual(after);
  expect(fixes.map(({ safety }) => safety)).not.toContain('safe');
  return after;
}

describe("a value in another root's variables", () => {
  const BROKER = 'aws_mq_broker.a';
  const own = `variable "engine" {}\n${block(BROKER, 'engine_version = var.engine')}`;
  const respelled = change(BROKER, { engine_version: '3.13' }, { engine_version: '3.13.6' });
  const resource = (value) => block('tfe_variable.a', 'key = "engine"', `value = "${value}"`);
  const set = (value) => `module "set" {\n  source = "./set"\n  tfvars = { engine = "${value}" }\n}\n`;

  it('is patched in each set that has the planned value, and in no other', async () => {
    const files = {
      'main.tf': own,
      '../tfc/dev.tf': resource('3.13.6'),
      '../tfc/prod.tf': set('3.13.6'),
      '../tfc/old.tf': set('3.11.28'),
    };
    expect(await patched(files, respelled)).toEqual({
      ...files,
      '../tfc/dev.tf': resource('3.13'),
      '../tfc/prod.tf': set('3.13'),
    });
  });

  it.each([
    ['that root manages no variables', { '../tfc/prod.tf': set('3.13.6') }],
    [
      'something else takes the value too',
      { '../tfc/a.tf': resource('3.13.6'), 'b.tf': block('x_y.b', 'tag = var.engine') },
    ],
  ])('is left alone where %s', async (_, more) => {
    expect(await patched({ 'main.tf': own, ...more }, respelled)).toEqual({ 'main.tf': own, ...more });
  });

  it('gets an exact version in no set, where several may be meant', async () => {
    const files = { 'main.tf': own, '../tfc/dev.tf': resource('3.13'), '../tfc/prod.tf': set('3.13') };
    expect(await patched(files, change(BROKER, { engine_version: '3.13.6' }, { engine_version: '3.13' }))).toEqual(
      files,
    );
  });
});

describe('a binding and a member inside a module', () => {
  const module = [
    'variable "iam" {}\nvariable "additive" {}\n',
    block(
      'google_project_iam_binding.a',
      'for_each = var.iam',
      'project = "shop"',
      'role = each.key',
      'members = each.value',
    ),
    block(
      'google_project_iam_member.b',
      'for_each = var.additive',
      'project = "shop"',
      'role = each.value.role',
      'member = each.value.member',
    ),
  ].join('');
  const OPS = '{ ops = { role = "roles/viewer", member = local.ops } }';
  const filesWith = (additive) => ({
    'main.tf': `variable "on_call" {\n  default = true\n}\nlocals {\n  ops = "group:ops@example.com"\n}\nmodule "m" {\n  source = "./m"\n  iam = { "roles/viewer" = ["group:dev@example.com"] }\n  additive = ${additive}\n}\n`,
    'm/main.tf': module,
  });
  const revoked = change(
    'module.m.google_project_iam_binding.a["roles/viewer"]',
    { members: ['group:dev@example.com', 'group:ops@example.com'] },
    { members: ['group:dev@example.com'] },
  );

  it('agree once the caller lists the member in both', async () => {
    const after = await patched(filesWith(OPS), revoked);
    expect([after['main.tf'], after['m/main.tf']]).toEqual([
      expect.stringContaining('"roles/viewer" = setunion(["group:dev@example.com"], [local.ops])'),
      module,
    ]);
  });

  it('grant nothing for good that the caller grants only under a condition', async () => {
    const files = filesWith(`var.on_call ? ${OPS} : {}`);
    expect(await patched(files, revoked)).toMatchObject({
      'main.tf': files['main.tf'],
      'm/main.tf': expect.stringContaining('for one in google_project_iam_member.b'),
    });
  });
});

describe("a project's ID in a name that comes back with its number", () => {
  const BINDING = 'google_tags_tag_binding.a';
  const nameWith = (project) => `//iam.googleapis.com/projects/${project}/serviceAccounts/104729384756`;
  const numbered = (address) =>
    change(address, { parent: nameWith('482910375561') }, { parent: nameWith('shop-prod') });
  const code = (project) => `variable "project" {}\n${block(BINDING, `parent = "${nameWith(project)}"`)}`;

  it.each([
    ['${var.project}', 'var.project'],
    ['shop-prod', '"shop-prod"'],
  ])('is read from a data source, for %s', async (written, id) => {
    expect((await patched(code(written), numbered(BINDING)))['main.tf']).toBe(
      `${code('${data.google_project.a.number}')}\ndata "google_project" "a" {\n  project_id = ${id}\n}\n`,
    );
  });

  it('stays where a `depends_on` would make the number unknown', async () => {
    const files = {
      'main.tf': 'module "m" {\n  source = "./m"\n  project = "shop-prod"\n  depends_on = [x_y.a]\n}\n',
      'm/main.tf': code('${var.project}'),
    };
    expect(await patched(files, numbered(`module.m.${BINDING}`))).toEqual(files);
  });
});

it("a key that the service adds beside another is merged in under that condition, below the code's own", async () => {
  const [CONNECTOR, EGRESS] = ['connector', 'egress'].map((name) => `run.googleapis.com/vpc-access-${name}`);
  const SERVICE = 'google_cloud_run_service.a';
  const template = (annotations) => ({ template: [{ metadata: [{ annotations }] }] });
  const code = `variable "notes" {}\n${block(SERVICE, 'template {', '  metadata {', '    annotations = var.notes', '  }', '}')}`;
  const added = change(
    SERVICE,
    template({ [CONNECTOR]: 'a', [EGRESS]: 'private-ranges-only' }),
    template({ [CONNECTOR]: 'a' }),
  );
  expect((await patched(code, added))['main.tf']).toContain(
    `annotations = merge(try(var.notes["${CONNECTOR}"], null) == null ? {} : { "${EGRESS}" = "private-ranges-only" }, var.notes)`,
  );
});

describe("a Helm release's rotating password", () => {
  const RELEASE = 'helm_release.a';
  const release = (repository, ...more) =>
    block(
      RELEASE,
      `repository = "${repository}"`,
      'repository_username = data.x_token.a.user',
      'repository_password = data.x_token.a.password',
      ...more,
    );
  const rotated = (repository, address = RELEASE) =>
    change(
      address,
      { repository, repository_password: 'old' },
      { repository, repository_password: 'new' },
      { sensitive: { repository_password: true } },
    );
  const OCI = 'oci://registry.example.com/charts';
  const LOGIN =
    'url      = "oci://registry.example.com"\n    username = data.x_token.a.user\n    password = data.x_token.a.password';

  it.each([
    ['kubernetes {}', `registry {\n    ${LOGIN}\n  }`],
    ['kubernetes = {}', `registries = [{\n    ${LOGIN}\n  }]`],
  ])('moves into a provider with %s', async (setting, login) => {
    const after = (await patched(`provider "helm" {\n  ${setting}\n}\n${release(OCI)}`, rotated(OCI)))['main.tf'];
    expect([after.includes(login), after.includes('repository_password')]).toEqual([true, false]);
  });

  it.each([
    ['is for a repository over HTTPS', release('https://charts.example.com'), rotated('https://charts.example.com')],
    ['may be left out', release(OCI, 'count = 1'), rotated(OCI, `${RELEASE}[0]`)],
  ])('stays where the release %s', async (_, code, diff) => {
    const files = { 'main.tf': `provider "helm" {\n  kubernetes {}\n}\n${code}` };
    expect(await patched(files, diff)).toEqual(files);
  });
});

it.each([
  ['a program is given its path', block('terraform_data.b', 'input = [local_file.a.content, local_file.a.filename]')],
  ['nothing in the code reads it', ''],
])('a file that a fresh runner lacks stays where %s', async (_, reader) => {
  const files = { 'main.tf': block('local_file.a', 'filename = "a.json"', 'content = "{}"') + reader };
  expect(await patched(files, change('local_file.a', null, { filename: 'a.json' }, { actions: ['create'] }))).toEqual(
    files,
  );
});
