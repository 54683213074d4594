// `driftwatch check` with the real Terraform, OpenTofu and Terragrunt.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { statusesOf, treeOf } from '../check/support.js';
import { driftwatch } from '../support/cli.js';
import { folderWith, writeFiles } from '../support/fixtures.js';
import { succeed, tool, workspace } from './tools.js';

const SERVICE = readFileSync('examples/repository/modules/service/main.tf', 'utf8');

function repositoryWith(files, program = 'terraform') {
  const cwd = folderWith({ '.git/HEAD': '', ...files });
  const env = {
    ...workspace(program, 'http://127.0.0.1:1').env,
    TG_TF_PATH: program,
    TG_NON_INTERACTIVE: 'true',
    TG_NO_AUTO_PROVIDER_CACHE_DIR: 'true',
  };
  return {
    cwd,
    run: (folder, name, ...args) => succeed(tool(name), args, { cwd: join(cwd, folder), env }),
    driftwatch: (...args) => driftwatch(args, { cwd, env }),
    remove: (path) => rmSync(join(cwd, path), { recursive: true, force: true }),
  };
}

it('tells the example as its golden file does, and leaves it as it was', async () => {
  const repository = repositoryWith({});
  cpSync('examples/repository', repository.cwd, { recursive: true });
  const before = treeOf(repository.cwd);
  const { stdout } = await repository.driftwatch('check');
  expect(stdout).toBe(readFileSync('test/golden/outputs/check/repository.txt', 'utf8'));
  expect(treeOf(repository.cwd)).toEqual(before);
});

it("ends one module's diff in a root and in a Terragrunt unit whose source is computed", async () => {
  const repository = repositoryWith({
    'modules/service/main.tf': SERVICE,
    'app/main.tf': 'module "service" {\n  source = "../modules/service"\n  name   = "app"\n}\n',
    'live/root.hcl': `terraform {
  source = "\${get_parent_terragrunt_dir()}/../modules//service"
}
remote_state {
  backend  = "local"
  generate = { path = "backend.tf", if_exists = "overwrite" }
  config   = { path = "\${get_terragrunt_dir()}/terraform.tfstate" }
}
`,
    'live/web/terragrunt.hcl': 'include {\n  path = find_in_parent_folders("root.hcl")\n}\ninputs = { name = "web" }\n',
  });
  async function applyAll() {
    await repository.run('app', 'terraform', 'init');
    await repository.run('app', 'terraform', 'apply', '-auto-approve');
    await repository.run('live/web', 'terragrunt', 'apply', '-auto-approve');
    repository.remove('live/web/.terragrunt-cache');
  }
  await applyAll();
  const before = treeOf(repository.cwd);

  const { json } = await repository.driftwatch('check', '--write', '--all', '--json');
  expect(json.causes).toMatchObject([
    { source: { file: 'modules/service/main.tf' }, stacks: ['app', 'live/web'], patches: [{ written: true }] },
  ]);
  expect(treeOf(repository.cwd)).toEqual({
    ...before,
    'modules/service/main.tf': expect.not.stringMatching(/timestamp|20\d\d-/),
  });
  await applyAll();
  expect(statusesOf(await repository.driftwatch('check', '--json'))).toEqual({ app: 'clean', 'live/web': 'clean' });
});

it.each(['terraform', 'tofu'])(
  'plans workspaces and backend settings with %s, and makes or selects none',
  async (program) => {
    const library = folderWith({ 'main.tf': 'resource "terraform_data" "path" {\n  input = path.module\n}\n' });
    for (const args of [['init'], ['add', '.'], ['commit', '--message', 'Add']])
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
        cwd: library,
        stdio: 'pipe',
      });
    const stacks = [
      { dir: 'app', workspace: 'prod', varFiles: ['prod.tfvars'] },
      { dir: 'app', workspace: 'typo', varFiles: ['prod.tfvars'] },
      { dir: 'app', name: 'unset' },
      { dir: 'db', backendConfig: ['path=prod.state'] },
      { dir: 'db', backendConfig: ['path=prod.state'], workspace: 'typo' },
    ];
    const repository = repositoryWith(
      {
        'app/main.tf': 'variable "size" {}\nresource "terraform_data" "a" {\n  input = var.size\n}\n',
        'app/prod.tfvars': 'size = 3\n',
        'db/main.tf': `terraform {\n  backend "local" {}\n}\nmodule "m" {\n  source = "git::file://${library}"\n}\n`,
        'driftwatch.config.json': JSON.stringify({ stacks }),
      },
      program,
    );
    await repository.run('app', program, 'workspace', 'new', 'prod');
    await repository.run('app', program, 'apply', '-auto-approve', '-var-file=prod.tfvars');
    await repository.run('db', program, 'init', '-backend-config=path=prod.state');
    await repository.run('db', program, 'apply', '-auto-approve');
    for (const path of ['app/.terraform', 'db/.terraform']) repository.remove(path);
    const before = treeOf(repository.cwd);

    const result = await repository.driftwatch('check', '--json', '--tool', program);
    expect(statusesOf(result)).toEqual({
      'app:prod': 'clean',
      'app:typo': 'error',
      db: 'clean',
      'db:typo': 'error',
      unset: 'error',
    });
    expect(result.json.stacks.map(({ error }) => error).join()).toMatch(
      /no workspace `typo`.*`var.size`.*"varFiles": \["prod.tfvars"\]/,
    );
    expect(treeOf(repository.cwd)).toEqual(before);
  },
);

it('the recipe for module authors fails on a second plan that is not empty, and explain takes a binary plan', async () => {
  const repository = repositoryWith({ 'main.tf': SERVICE, 'terraform.tfvars': 'name = "a"\n' });
  writeFiles(repository.cwd, { 'tests/converges.tftest.hcl': readFileSync('examples/check/converges.tftest.hcl') });
  writeFiles(repository.cwd, { 'test.jsonl': await repository.run('.', 'terraform', 'test', '-json', '-verbose') });
  const tested = await repository.driftwatch('explain', 'test.jsonl', '--fail-on', 'any');
  expect(tested).toMatchObject({ status: 2, stdout: expect.stringMatching(/main.tf:8.*timestamp\(\)/s) });

  await repository.run('.', 'terraform', 'plan', '-out=tfplan');
  const { json } = await repository.driftwatch('explain', 'tfplan', '--json');
  expect(json.plans[0].changes).toMatchObject([{ address: 'terraform_data.service', action: 'create' }]);
});
