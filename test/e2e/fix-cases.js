// Plays the cases of test/fixtures/fixes with real Terraform. To record their plans: node test/e2e/fix-cases.js NAME…
import { cpSync, existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { PLUGINS, setup, startMoto, succeed, TOOLS, tool, workspace } from './tools.js';

export const CASES = 'test/fixtures/fixes';

/** The cases whose patches the end-to-end tests apply, each with its further flags for `fix`. The slowest is first. */
export const PLAYED = {
  attachments: [],
  rivals: [],
  spellings: [],
  returned: [],
  kept: [],
  'outside-setting': [],
  upgrade: ['--verify'],
  volatile: ['--verify'],
  renewals: ['--verify'],
};

let writes = 2;

/** Plays a writer outside Terraform, or a service that keeps another form than it was given. `$N` is a number that grows with each call. */
export async function callAws(endpoint, calls = []) {
  for (const { service, method = 'POST', path = '/', target, body } of calls) {
    const form = body.startsWith('<') ? 'application/xml' : 'application/x-www-form-urlencoded';
    const headers = {
      authorization: `AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/${service}/aws4_request, SignedHeaders=host, Signature=0`,
      connection: 'close',
      'content-type': target ? 'application/x-amz-json-1.1' : form,
      ...(target && { 'x-amz-target': target }),
    };
    const response = await fetch(endpoint + path, { method, headers, body: body.replaceAll('$N', ++writes) });
    const answer = await response.text();
    if (!response.ok) throw new Error(`${service} refused a call of the case: ${answer}`);
  }
}

/** Installs an older AWS provider beside the tools. */
async function olderTools(version) {
  const prefix = join(TOOLS, 'older', `aws-${version}`);
  if (existsSync(join(prefix, PLUGINS, 'hashicorp/aws', version))) return prefix;
  const from = ['--override-channels', '--channel', 'conda-forge', '--no-deps', `terraform-provider-aws=${version}`];
  await succeed('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...from]);
  return prefix;
}

/** Applies a case's code in a new folder, so that the next plan has the diff that comes back. */
export async function applied(name, endpoint, program = 'terraform') {
  const expected = JSON.parse(readFileSync(join(CASES, name, 'case.json'), 'utf8'));
  const prefixes = expected.provider ? [TOOLS, await olderTools(expected.provider)] : [TOOLS];
  const { directory, env } = workspace(program, endpoint, prefixes);
  let job = 1041;
  const checkout = () => join(directory, 'builds', String(job));
  // As HCP Terraform would, once the root that holds the variables has been applied.
  const inputs = () =>
    Object.entries(expected.inputs ?? {}).map(([variable, file]) => [
      `TF_VAR_${variable}`,
      readFileSync(join(checkout(), file), 'utf8').match(`${variable} = (.*)`)[1],
    ]);
  const inCheckout = (command, args) =>
    succeed(command, args, { cwd: checkout(), env: { ...env, ...Object.fromEntries(inputs()) } });
  const terraform = (...args) => inCheckout(tool(program), args);
  async function apply(...args) {
    // The provider sleeps after it makes some resources, and those sleeps can overlap.
    await terraform('apply', '-auto-approve', '-no-color', '-parallelism=50', ...args);
    await callAws(endpoint, expected.between);
    // As in a pipeline, the next run has a checkout of its own.
    const earlier = checkout();
    job++;
    renameSync(earlier, checkout());
    for (const file of expected.scratch ?? []) rmSync(join(checkout(), file), { force: true });
    // timestamp() counts in seconds.
    await setTimeout(1100);
  }
  async function plan(...flags) {
    const text = await terraform('plan', '-no-color', '-out=tfplan', ...flags);
    return { text, json: JSON.parse(await terraform('show', '-json', 'tfplan')) };
  }

  cpSync(join(CASES, name, 'before'), checkout(), { recursive: true });
  await callAws(endpoint, expected.setup);
  await terraform('init', '-no-color');
  for (let round = 0; round < (expected.applies ?? 1); round++) await apply();
  return { expected, directory, inCheckout, terraform, apply, plan };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  setup();
  for (const name of process.argv.slice(2)) {
    const moto = await startMoto();
    try {
      const { directory, plan } = await applied(name, moto.endpoint);
      const { text, json } = await plan();
      const withoutFolder = (output) => output.replaceAll(realpathSync(directory), '');
      writeFileSync(join(CASES, name, 'plan.json'), `${withoutFolder(JSON.stringify(json))}\n`);
      writeFileSync(join(CASES, name, 'plan.txt'), withoutFolder(text));
      rmSync(directory, { recursive: true });
    } finally {
      moto.stop();
    }
  }
}
