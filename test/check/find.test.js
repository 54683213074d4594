// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { surveyOf } from '../../lib/cli/check/survey.js';
import { RESOURCE, repositoryWith } from './support.js';

const calls = (source) => `module "m" {\n  source = "${source}"\n}\n`;
const unit = (source) => `terraform {\n  source = ${source}\n}\n`;
const BACKEND = 'terraform {\n  backend "s3" {\n    key = "a"\n  }\n}\n';
const INCLUDE = 'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n';

const list = (files, ...args) => repositoryWith(files).check('--list', '--json', ...args);
const namesIn = async (...given) => (await list(...given)).json.stacks.map(({ name }) => name);

describe('the stacks of a repository', () => {
  it.each([
    [
      'are not the modules that they call, at any depth',
      { 'a/main.tf': calls('../x'), 'x/main.tf': calls('./y'), 'x/y/main.tf': RESOURCE },
      ['a'],
    ],
    [
      'are not in caches',
      {
        'a/main.tf': RESOURCE,
        'a/.terraform/modules/m/main.tf': RESOURCE,
        'a/.terragrunt-cache/h/terragrunt.hcl': unit('"x"'),
        'node_modules/p/main.tf': RESOURCE,
      },
      ['a'],
    ],
    [
      'are not a called module with a backend',
      { 'a/main.tf': calls('../modules/x'), 'modules/x/main.tf': BACKEND + RESOURCE },
      ['a'],
    ],
    ['may be the top', { 'main.tf': calls('./x'), 'x/main.tf': RESOURCE }, ['.']],
    [
      'may be JSON or OpenTofu files',
      { 'a/main.tf.json': '{"module": {"m": {"source": "../x"}}}', 'b/main.tofu': RESOURCE, 'x/main.tf': RESOURCE },
      ['a', 'b'],
    ],
    [
      'may have a byte order mark and CRLF',
      { 'a/main.tf': `\ufeff${calls('../x').replaceAll('\n', '\r\n')}`, 'x/main.tf': RESOURCE },
      ['a'],
    ],
    ['may not parse', { 'a/main.tf': `${calls('../x')}resource {{`, 'x/main.tf': RESOURCE }, ['a']],
    ['stay so when a test calls them', { 'a/main.tf': BACKEND + RESOURCE, 'a/tests/b/main.tf': calls('../..') }, ['a']],
    [
      'may be an environment called test',
      { 'envs/test/main.tf': RESOURCE, 'modules/x/test/main.tf': RESOURCE },
      ['envs/test'],
    ],
    [
      'are not what they call by the URL of this repository',
      { 'a/main.tf': calls('git::https://example.com/r.git//lib/x?ref=v1'), 'lib/x/main.tf': RESOURCE },
      ['a'],
    ],
    [
      'are not the terragrunt.hcl that units include',
      {
        'terragrunt.hcl': unit('"tfr:///a/b/c"'),
        'a/terragrunt.hcl': 'include {\n  path = find_in_parent_folders()\n}\n',
      },
      ['a'],
    ],
    [
      'are not the units that are skipped',
      { 'a/terragrunt.hcl': `${unit('"x"')}skip = true\n`, 'b/terragrunt.hcl': unit('"x"') },
      ['b'],
    ],
  ])('%s', async (_, files, names) => {
    expect(await namesIn(files)).toEqual(names);
  });

  it.each([
    '"../../lib//x"',
    '"${get_repo_root()}/lib//x"',
    '"${get_terragrunt_dir()}/../../lib/x"',
    '"${dirname(find_in_parent_folders("root.hcl"))}/../lib/x"',
    '"${include.root.locals.base}/x"',
    '"${get_env("CODE")}/lib/x"',
    'get_env("PINNED") ? "git::https://example.com/r//other" : "../../lib/x"',
  ])("are not a unit's module, named as %s", async (source) => {
    const root = 'locals {\n  base = "${get_parent_terragrunt_dir()}/../lib"\n}\n';
    const files = { 'live/root.hcl': root, 'live/a/terragrunt.hcl': INCLUDE + unit(source), 'lib/x/main.tf': RESOURCE };
    expect((await list(files)).json).toMatchObject({
      stacks: [{ name: 'live/a', foundAs: 'terragrunt' }],
      leftOut: [],
    });
  });

  it('come with the folders that are left out, which are planned when they are asked for', async () => {
    const files = {
      'a/main.tf': RESOURCE,
      'modules/x/main.tf': RESOURCE,
      'examples/b/main.tf': RESOURCE,
      'templates/c/main.tf': BACKEND,
    };
    expect((await list(files)).json.leftOut).toEqual([
      { name: 'examples/b', because: 'example' },
      { name: 'modules/x', because: 'module' },
      { name: 'templates/c', because: 'example' },
    ]);
    expect(await namesIn(files, 'examples/b')).toEqual(['.']);
  });

  it('are not, under a folder, what a root outside it calls', async () => {
    expect(
      await namesIn({ 'a/main.tf': calls('../b/x'), 'b/x/main.tf': RESOURCE, 'b/y/main.tf': RESOURCE }, 'b'),
    ).toEqual(['y']);
  });

  it('are narrowed by name, folder or pattern, and a pattern that fits none is an error', async () => {
    const files = { 'prod/a/main.tf': RESOURCE, 'prod/b/main.tf': RESOURCE, 'dev/a/main.tf': RESOURCE };
    expect(await namesIn(files, '--stack', './prod/')).toEqual(['prod/a', 'prod/b']);
    expect(await namesIn(files, '--stack', '*/a', '--stack', 'dev')).toEqual(['dev/a', 'prod/a']);
    expect(await list(files, '--stack', 'qa')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('No stack fits qa'),
    });
  });
});

describe('what is declared', () => {
  const ATLANTIS = `version: 3
projects:
  - &app { dir: ./app/, workflow: vars }
  - { <<: *app, workspace: prod }
  - { name: db-eu, dir: db, workspace: eu }
workflows:
  vars:
    plan:
      steps: [init, { run: 'terraform plan -var-file "$WORKSPACE.tfvars" -out $PLANFILE' }]
`;
  const files = { 'atlantis.yaml': ATLANTIS, 'app/main.tf': RESOURCE, 'db/main.tf': RESOURCE, 'db/env/eu.tfvars': '' };

  it('in atlantis.yaml gives workspaces and variable files', async () => {
    expect((await list(files)).json.stacks).toMatchObject([
      { name: 'app', workspace: 'default', varFiles: ['app/default.tfvars'] },
      { name: 'app:prod', workspace: 'prod', varFiles: ['app/prod.tfvars'] },
      { name: 'db-eu', dir: 'db', workspace: 'eu', varFiles: ['db/env/eu.tfvars'] },
    ]);
  });

  it('in the settings goes first', async () => {
    const settings = JSON.stringify({ stacks: [{ dir: 'app', name: 'shop' }] });
    expect(await namesIn({ ...files, 'driftwatch.config.json': settings })).toEqual(['db-eu', 'shop']);
  });

  it.each([
    ['atlantis.yaml', 'projects: [', 'atlantis.yaml is not valid YAML'],
    ['atlantis.yaml', 'projects: [{ name: a }]', 'projects[0].dir'],
    ['driftwatch.config.json', '{"stacks": [{"dir": "app"}, {"dir": "app"}]}', 'Two stacks are called app'],
    ['driftwatch.config.json', '{"stacks": [{"dir": "app", "varFiles": "a"}]}', 'stacks[0].varFiles'],
  ])('in %s as %s is refused', async (file, text, words) => {
    expect(await list({ ...files, [file]: text })).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
  });
});

it('a file is read by the stacks that call, link or name it, and by those whose module is computed', async () => {
  const { cwd } = repositoryWith({
    'calls/main.tf': calls('../modules/outer'),
    'links/main.tf': RESOURCE,
    'names/main.tf': 'output "a" {\n  value = file("../policies/${var.name}.json")\n}\n',
    'other/terragrunt.hcl': unit('"${get_env("CODE")}/modules//other"'),
    'broken/main.tf': 'resource {{',
    'computed/terragrunt.hcl': unit('get_env("MODULE")'),
    'remote/terragrunt.hcl': unit('"git::https://example.com/r//x?ref=${get_env("V")}"'),
    'modules/outer/main.tf': calls('../inner'),
    'modules/inner/main.tf': RESOURCE,
    'policies/read.json': '{}',
  });
  symlinkSync('../modules/inner/main.tf', join(cwd, 'links/shared.tf'));
  const { layout, stacks, directory } = await surveyOf(cwd, {});
  const readersOf = (file) =>
    stacks.filter((one) => layout.mayRead(one, join(directory, file))).map(({ name }) => name);
  expect(readersOf('modules/inner/main.tf')).toEqual(['calls', 'computed', 'links']);
  expect(readersOf('policies/read.json')).toEqual(['names']);
});
