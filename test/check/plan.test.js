import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { cleanStack, repositoryWith, statusesOf, treeOf } from './support.js';

const fails = (errors) => `cat >&2 <<'END'\n${errors}\nEND\nexit 1\n`;
const errorOf = ({ json }, stack) => json.stacks.find(({ name }) => name === stack).error;
const stepsIn = (repository, stack) =>
  repository.calls().flatMap((call) => (call.startsWith(`${stack} `) ? call.split(' ')[1] : []));

it('runs init only where that is needed, takes no lock, and leaves nothing behind', async () => {
  const repository = repositoryWith({
    ...cleanStack('fresh'),
    ...cleanStack('ready'),
    ...cleanStack('stale'),
    'fresh/.terraform.lock.hcl': '# mine\n',
    'ready/.terraform/environment': 'default',
    'stale/.terraform/environment': 'blue',
    'stale/on-plan': `[ "$(cat "$TF_DATA_DIR/environment")" = blue ] || {\n${fails('Error: Run "terraform init"')}}`,
  });
  const before = treeOf(repository.cwd);
  const result = await repository.check('--json');
  expect([result.status, statusesOf(result)]).toEqual([0, { fresh: 'clean', ready: 'clean', stale: 'clean' }]);
  expect(['fresh', 'ready', 'stale'].map((stack) => stepsIn(repository, stack).join(' '))).toEqual([
    'init plan show',
    'plan show',
    'plan init plan show',
  ]);
  for (const call of repository.calls().filter((one) => !one.includes(' show ')))
    expect(call).toContain('-input=false -lock=false');
  expect([treeOf(repository.cwd), readdirSync(repository.scratch)]).toEqual([before, []]);
});

it('downloads a provider once, and gives no two inits the same cache at one time', async () => {
  const init = `mkdir "$TF_PLUGIN_CACHE_DIR/busy" || exit 1
package="$TF_PLUGIN_CACHE_DIR/host/hashicorp/null/1.0.0/any"
[ -d "$package" ] || { sleep 0.05; mkdir -p "$package"; echo download >> "$CALLS"; }
rmdir "$TF_PLUGIN_CACHE_DIR/busy"`;
  const stack = (name) => ({
    ...cleanStack(name),
    [`${name}/null.tf`]: 'resource "null_resource" "a" {}\n',
    [`${name}/on-init`]: init,
  });
  const repository = repositoryWith(Object.assign({}, ...['a', 'b', 'c', 'd'].map(stack)));
  expect((await repository.check()).status).toBe(0);
  expect(repository.calls().filter((call) => call === 'download')).toHaveLength(1);
});

it('names each stack that fails with its error, masked, and plans the others', async () => {
  const repository = repositoryWith({
    ...Object.assign({}, ...['good', 'secret', 'unset', 'mute', 'app'].map(cleanStack)),
    'secret/on-plan': fails(
      '\nError: Invalid value\n\n  on main.tf line 1, in resource "a" "b":\n   1: password = hunter2\n\nThe password "hunter2" is too short.',
    ),
    'unset/on-plan': fails(
      '\nError: No value for required variable\n\nThe root module input variable "region" is not set, and has no default.',
    ),
    'unset/env/eu.tfvars': '',
    'mute/on-show': 'exit 0',
    'driftwatch.config.json': JSON.stringify({ stacks: [{ dir: 'app', workspace: 'prd' }, { dir: 'gone' }] }),
  });
  const result = await repository.check('--json', '--jobs', '8', '--fail-on', 'any');
  expect([result.status, statusesOf(result).good]).toEqual([1, 'clean']);
  expect(result.stdout + result.stderr).not.toContain('hunter2');
  expect(errorOf(result, 'secret')).toContain(
    '`terraform plan` failed: Invalid value. The password (masked) is too short.',
  );
  expect(errorOf(result, 'unset')).toContain('"stacks": [{ "dir": "unset", "varFiles": ["env/eu.tfvars"] }]');
  expect(errorOf(result, 'mute')).toContain('empty');
  expect(errorOf(result, 'gone')).toContain('does not exist');
  expect([errorOf(result, 'app:prd'), stepsIn(repository, 'app')]).toEqual([
    expect.stringContaining('no workspace'),
    expect.not.arrayContaining(['plan']),
  ]);
});

it('says once that a program is missing', async () => {
  const { status, stdout } = await repositoryWith({ ...cleanStack('a'), ...cleanStack('b') }).check(
    '--tool',
    'no-such-tool',
  );
  expect([status, stdout.match(/is not installed/g).length]).toEqual([1, 1]);
  expect(stdout).toContain('a, b could not be planned');
});
