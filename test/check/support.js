import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { driftwatch } from '../support/cli.js';
import { folderWith } from '../support/fixtures.js';

/**
 * Plays Terraform from the files in a stack's folder. `plan.json` is its plan, or `patched.json` once the shared module
 * no longer has the line that `unpatched` holds. A script `on-init` or `on-plan` runs in that step.
 */
const STAND_IN = `#!/bin/sh
echo "\${PWD##*/} $*" >> "$CALLS"
[ ! -f "on-$1" ] || . "./on-$1"
plan=plan.json
[ ! -f patched.json ] || grep -qFf ../unpatched ../modules/shared/main.tf || plan=patched.json
case $1 in
  init) echo "# new" >> .terraform.lock.hcl ;;
  workspace) echo "* default"; echo "  prod" ;;
  plan) ! grep -qE '"actions":."(create|update|delete)' $plan || exit 2 ;;
  show) cat $plan ;;
esac
`;

export function repositoryWith(files) {
  const [cwd, bin, scratch] = [
    folderWith({ '.git/HEAD': '', ...files }),
    folderWith({ terraform: STAND_IN }),
    folderWith(),
  ];
  chmodSync(join(bin, 'terraform'), 0o755);
  const log = join(bin, 'calls');
  const env = { PATH: `${bin}:/usr/bin:/bin`, CALLS: log, TMPDIR: scratch, HOME: bin, TF_PLUGIN_CACHE_DIR: '', CI: '' };
  return {
    cwd,
    env,
    scratch,
    check: (...args) => driftwatch(['check', ...args], { cwd, env }),
    calls: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []),
    read: (path) => readFileSync(join(cwd, path), 'utf8'),
  };
}

/** Every path under a folder, with the content of the files. */
export const treeOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((path) => [
      path,
      statSync(join(folder, path)).isFile() ? readFileSync(join(folder, path), 'utf8') : null,
    ]),
  );

/** Each change is an address, its actions, and its values before and after. */
export const planWith = (...changes) =>
  JSON.stringify({
    format_version: '1.2',
    planned_values: {},
    resource_changes: changes.map(([address, actions, before, after, more = {}]) => ({
      address,
      mode: 'managed',
      type: address.split('.').at(-2),
      action_reason: actions === 'delete' ? 'delete_because_no_resource_config' : undefined,
      change: { actions: actions.split(' '), before, after, ...more },
    })),
  });

export const RESOURCE = 'resource "terraform_data" "a" {}\n';
export const cleanStack = (name) => ({ [`${name}/main.tf`]: RESOURCE, [`${name}/plan.json`]: planWith() });
export const statusesOf = ({ json }) => Object.fromEntries(json.stacks.map(({ name, status }) => [name, status]));
