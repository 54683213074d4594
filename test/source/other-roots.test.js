// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { CodeFolder } from '../../lib/adapters/terraform/code-folder.js';
import { readCode } from '../../lib/adapters/terraform/read-code.js';
import { Uses } from '../../lib/source/uses.js';

const call = (source) => `module "m" {\n  source = "${source}"\n}\n`;
const unit = (source) => `terraform {\n  source = "${source}"\n}\n`;
const link = (target) => ({ target });
const OWN = {
  'app/main.tf': call('./modules/a'),
  'app/modules/a/main.tf': call('../b'),
  'app/modules/b/main.tf': '',
  'app/policy.json': '{}',
  'app/terraform.tfvars': '',
};
const MODULES = ['modules/a/main.tf', 'modules/b/main.tf'];
const ALL = Object.keys(OWN).map((path) => path.slice('app/'.length));

/** The files of the root `app` that others can read, in a repository that also has these. */
async function sharedBeside(others) {
  const top = mkdtempSync(join(tmpdir(), 'driftwatch-roots-'));
  onTestFinished(() => rmSync(top, { recursive: true }));
  for (const [path, content] of Object.entries({ '.git/HEAD': '', ...OWN, ...others })) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    if (content.target) symlinkSync(content.target, join(top, path));
    else writeFileSync(join(top, path), content);
  }
  const { tree } = new Uses(await readCode(new CodeFolder(join(top, 'app')), {}));
  return ALL.filter((path) => tree.isShared(path));
}

it.each([
  ['has its own modules', { 'dev/main.tf': call('./modules/a'), 'dev/modules/a/main.tf': '' }, []],
  ['calls the registry', { 'dev/main.tf': call('org/app/aws//modules/a') }, []],
  ['only depends on it', { 'dev/terragrunt.hcl': 'dependency "a" {\n  config_path = "../app"\n}\n' }, []],
  ['reads its state', { 'dev/main.tf': 'locals {\n  path = "../app/terraform.tfstate"\n}\n' }, []],
  ['calls a module, and so what that calls', { 'dev/main.tf': call('../app/modules/a') }, MODULES],
  ['calls the inner module', { 'dev/main.tf.json': '{"module":{"m":{"source":"../app/modules/b/"}}}' }, [MODULES[1]]],
  ['lies inside it, and calls it', { 'app/examples/one/main.tf': call('../..') }, ALL],
  [
    'calls a module by its URL',
    { 'dev/main.tf': call('git::https://example.com/o/r.git//app/modules/a?ref=v1') },
    MODULES,
  ],
  ['is a unit of it', { 'live/dev/terragrunt.hcl': unit('../..//app') }, ALL],
  ['is a unit with a computed start', { 'dev/terragrunt.hcl': unit('${get_repo_root()}/app/modules/a') }, MODULES],
  ['is a unit with a computed end', { 'dev/terragrunt.hcl': unit('../app/modules/${local.kind}') }, MODULES],
  [
    'reads a file',
    { 'dev/main.tf': 'locals {\n  p = file("${path.module}/../app/policy.json")\n}\n' },
    ['policy.json'],
  ],
  ['links to a file', { 'dev/terraform.tfvars': link('../app/terraform.tfvars') }, ['terraform.tfvars']],
  ['links to a folder', { 'dev/modules': link('../app/modules') }, MODULES],
  ['cannot be read', { 'dev/main.tf': '\0GITCRYPT\0' }, MODULES],
])('another root that %s', async (_, others, expected) => {
  expect(await sharedBeside(others)).toEqual(expected);
});
