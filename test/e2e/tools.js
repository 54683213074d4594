import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';

export const TOOLS = resolve(process.env.E2E_TOOLS ?? '.cache/tools');
export const tool = (name) => join(TOOLS, 'bin', name);

export const PLUGINS = 'plugins/registry.terraform.io';
const PROVIDERS = ['aws', 'time', 'random', 'local', 'null'];
const PACKAGES = [
  'moto',
  'flask',
  'flask-cors',
  'cfn-lint',
  'terraform',
  'opentofu',
  'terragrunt',
  ...PROVIDERS.map((name) => `terraform-provider-${name}`),
  'nodejs=24',
  'actionlint',
];

export function setup() {
  const programs = ['moto_server', 'cfn-lint', 'terraform', 'tofu', 'terragrunt', 'node', 'actionlint'].map(tool);
  if ([...programs, ...PROVIDERS.map((name) => join(TOOLS, PLUGINS, 'hashicorp', name))].every(existsSync)) return;
  if (spawnSync('micromamba', ['--version']).error) {
    throw new Error(
      'The end-to-end tests install their tools with micromamba, which is not on the PATH. Install it, and run them again.',
    );
  }
  execFileSync(
    'micromamba',
    ['create', '--yes', '--quiet', '--prefix', TOOLS, '--override-channels', '--channel', 'conda-forge', ...PACKAGES],
    { stdio: 'inherit' },
  );
}

/** Never rejects, and leaves this process free to serve what the program calls. */
export const run = (program, args, options) =>
  new Promise((done) => {
    execFile(program, args, { maxBuffer: 2 ** 28, ...options }, (error, stdout, stderr) =>
      done({ status: error ? (error.code ?? 1) : 0, stdout, stderr }),
    );
  });

export async function succeed(program, args, options) {
  const { status, stdout, stderr } = await run(program, args, options);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${status}:\n${stdout}\n${stderr}`);
  return stdout;
}

export const awsEnv = (endpoint) => ({
  ...process.env,
  AWS_ENDPOINT_URL: endpoint,
  AWS_ACCESS_KEY_ID: 'test',
  AWS_SECRET_ACCESS_KEY: 'test',
  AWS_REGION: 'us-east-1',
  AWS_EC2_METADATA_DISABLED: 'true',
  CHECKPOINT_DISABLE: '1',
  // The AWS provider starts several times for each command, and spends a third of that collecting garbage.
  GOGC: '400',
});

// The launcher in conda-forge's package names a module that cfn-lint no longer has.
const CFN_LINT = ['-c', 'from cfnlint.runner import main; main()'];

/** W3005 is left out: the CDK writes a DependsOn for a role that a function also refers to. */
export const cfnLint = (template, endpoint) =>
  run(tool('python'), [...CFN_LINT, '--ignore-checks', 'W3005', '--template', template], { env: awsEnv(endpoint) });

export async function startMoto() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const endpoint = `http://127.0.0.1:${port}`;
  const child = spawn(tool('python'), ['test/e2e/moto-server.py', '-H', '127.0.0.1', '-p', String(port)], {
    stdio: 'ignore',
    env: awsEnv(endpoint),
  });
  while (!(await fetch(`${endpoint}/moto-api/`).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error('moto did not start');
    await setTimeout(200);
  }
  return { endpoint, port, stop: () => child.kill() };
}

/**
 * Offers the providers of these prefixes under the registry of each program, so that `hashicorp/aws` is found by both.
 * Every command hashes its providers, and AWS's is over 1 GB. A script that starts it is hashed at once.
 */
function mirrorIn(directory, prefixes) {
  for (const installed of prefixes.map((prefix) => join(prefix, PLUGINS))) {
    const programs = readdirSync(installed, { recursive: true }).filter((path) => path.includes('terraform-provider-'));
    for (const registry of ['registry.terraform.io', 'registry.opentofu.org']) {
      for (const path of programs) {
        const script = join(directory, registry, path);
        mkdirSync(dirname(script), { recursive: true });
        writeFileSync(script, `#!/bin/sh\nexec "${join(installed, path)}" "$@"\n`, { mode: 0o755 });
      }
    }
  }
  return directory;
}

/** A working directory for Terraform or OpenTofu, whose providers come from the tools and talk to moto. */
export function workspace(program, endpoint, prefixes = [TOOLS]) {
  const directory = mkdtempSync(join(tmpdir(), 'driftwatch-tf-'));
  const plugins = mirrorIn(join(directory, '.mirror'), prefixes);
  const settings = join(directory, 'cli.tfrc');
  writeFileSync(settings, `provider_installation {\n  filesystem_mirror { path = "${plugins}" }\n}\n`);
  const env = {
    ...awsEnv(endpoint),
    PATH: `${join(TOOLS, 'bin')}:${process.env.PATH}`,
    TF_CLI_CONFIG_FILE: settings,
    TF_IN_AUTOMATION: '1',
  };
  // moto closes each connection, which now and then cuts its answer short, so a call needs more than one try.
  const provider = `terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region                      = "us-east-1"
  skip_metadata_api_check     = true
  skip_credentials_validation = true
  max_retries                 = 4
  s3_use_path_style           = true
  # A bucket's tags are sent to the host <account>.127.0.0.1, which only moto can answer for.
  http_proxy = "${endpoint}"
}
`;
  const options = { cwd: directory, env };
  return {
    directory,
    env,
    async configure(hcl) {
      writeFileSync(join(directory, 'main.tf'), hcl);
      if (/"aws_|module "driftwatch"/.test(hcl)) writeFileSync(join(directory, 'provider.tf'), provider);
      if (!existsSync(join(directory, '.terraform'))) await succeed(tool(program), ['init', '-no-color'], options);
    },
    run: (...args) => succeed(tool(program), args, options),
    attempt: (...args) => run(tool(program), args, options),
  };
}
