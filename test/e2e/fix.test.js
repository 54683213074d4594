import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI } from '../support/cli.js';
import { applied, CASES, PLAYED } from './fix-cases.js';
import { run, startMoto, workspace } from './tools.js';

async function motoFor({ onTestFinished }) {
  const { endpoint, stop } = await startMoto();
  onTestFinished(stop);
  return endpoint;
}

const addressesOf = (changes) => changes.map(({ address }) => address).sort();
const doing = ({ resource_changes: changes }, ...actions) =>
  addressesOf(changes.filter(({ change }) => change.actions.some((action) => actions.includes(action))));

/** The lines above a case's recorded patch. The unit tests tell from those plans which remedies are proved here. */
const recordedFixes = (name) =>
  readFileSync(join(CASES, name, 'expected.patch'), 'utf8')
    .split('\n\n')[0]
    .split('\n');

// Much of a case's time is the provider's sleep, so they run side by side.
it.concurrent.for(Object.entries(PLAYED))(
  'the patches end the diffs of %s, and destroy nothing',
  async ([name, flags], context) => {
    const { expect } = context;
    const { expected, inCheckout, terraform, apply, plan } = await applied(name, await motoFor(context));
    const { stays = [], updates = [], replaces = [], keep = [], follows = {} } = expected;
    await terraform('plan', '-no-color', '-out=tfplan');

    const args = [CLI, 'fix', 'tfplan', '--after-apply', '--write', '--all', '--json', ...flags];
    const { fixes } = JSON.parse(await inCheckout(process.execPath, args));
    expect(fixes.map(({ safety, cause, source }) => `${safety} ${cause} ${source.file}:${source.line}`)).toEqual(
      recordedFixes(name),
    );
    expect(fixes.filter(({ written }) => !written).flatMap(({ addresses }) => addresses)).toEqual(stays);
    await terraform('fmt', '-check', '-diff', '-recursive');

    // An update can take a rule or a member away as well as a deletion can, so a case names each that it expects.
    const patched = await plan();
    const isNew = (address) => !stays.includes(address);
    expect(doing(patched.json, 'delete').filter(isNew), patched.text).toEqual(replaces);
    expect(doing(patched.json, 'update').filter(isNew), patched.text).toEqual(updates);
    await apply('tfplan');
    const { text, json } = await plan();
    expect(doing(json, 'create', 'read', 'update', 'delete', 'forget'), text).toEqual(stays);
    for (const kept of keep) expect(JSON.stringify(json.prior_state)).toContain(kept);
    for (const [setting, address] of Object.entries(follows))
      expect(doing((await plan(`-var=${setting}`)).json, 'update', 'delete')).toContain(address);
  },
);

it('--verify takes a patch back that OpenTofu refuses', async (context) => {
  const { directory, env, configure, run: tofu } = workspace('tofu', await motoFor(context));
  await configure('resource "terraform_data" "a" {\n  input = timestamp()\n}\n');
  await tofu('apply', '-auto-approve');
  await tofu('plan', '-out=tfplan');
  // With no provider to be had, `init` cannot install the one that the patch needs.
  writeFileSync(env.TF_CLI_CONFIG_FILE, `provider_installation {\n  filesystem_mirror { path = "${directory}" }\n}\n`);

  const args = [CLI, 'fix', 'tfplan', '--write', '--all', '--verify', '--tool', 'tofu'];
  const { status, stderr } = await run(process.execPath, args, { cwd: directory, env });
  expect([status, stderr]).toEqual([1, expect.stringContaining('The patches were taken back.')]);
  await tofu('validate');
});
