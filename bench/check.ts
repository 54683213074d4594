import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { type Figure, median, race } from './processes.js';

const [STACKS, JOBS, RESOURCES, ROUNDS] = [50, 4, 20, 3];
const TOOLS = resolve('.cache/tools/bin');
const CHECK = [resolve('dist/cli/driftwatch.cjs'), 'check', '--json', '--jobs', String(JOBS)];

const MODULE = `variable "stamped" {}
resource "terraform_data" "item" {
  count = ${RESOURCES}
  input = var.stamped && count.index == 0 ? timestamp() : "item-\${count.index}"
}
`;

const BARE = `ls stacks | xargs -P ${JOBS} -I NAME sh -ec 'cd stacks/NAME; terraform init -input=false
  terraform plan -input=false -lock=false -out=tfplan; terraform show -json tfplan'`;

/** Stacks that call one module, and are applied. Every `stampedEvery`th has a diff that comes back. */
function repository(folder: string, count: number, stampedEvery: number, env: NodeJS.ProcessEnv): string {
  mkdirSync(join(folder, 'module'), { recursive: true });
  writeFileSync(join(folder, 'module/main.tf'), MODULE);
  const models = [false, true].map((stamped) => {
    const cwd = join(folder, 'models', String(stamped));
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, 'main.tf'), `module "m" {\n  source  = "../../module"\n  stamped = ${stamped}\n}\n`);
    for (const args of [['init'], ['apply', '-auto-approve']]) execFileSync('terraform', args, { cwd, env });
    rmSync(join(cwd, '.terraform'), { recursive: true });
    return cwd;
  });
  for (let at = 1; at <= count; at++)
    cpSync(models[Number(at % stampedEvery === 0)] as string, join(folder, 'stacks', `s${at}`), { recursive: true });
  rmSync(join(folder, 'models'), { recursive: true });
  return folder;
}

/** In seconds, with all that the command starts. */
function timed(command: string, cwd: string, env: NodeJS.ProcessEnv): { wall: number; cpu: number } {
  const script = `TIMEFORMAT='%R %U %S'; time { ${command}; } >/dev/null 2>&1`;
  const { status, stderr } = spawnSync('bash', ['-c', script], { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} ended with ${status}`);
  const [wall = 0, user = 0, system = 0] = stderr.trim().split(' ').map(Number);
  return { wall, cpu: user + system };
}

function environment(folder: string): NodeJS.ProcessEnv {
  if (!existsSync(join(TOOLS, 'terraform'))) throw new Error('Run `npm run test:e2e` once: it installs Terraform.');
  return { PATH: [TOOLS, '/usr/bin', '/bin'].join(delimiter), HOME: folder, CHECKPOINT_DISABLE: '1' };
}

export function checkTime(folder: string): Figure[] {
  const env = environment(folder);
  const cwd = repository(join(folder, 'timed'), STACKS, 10, env);
  const rounds = Array.from({ length: ROUNDS }, () => {
    const bare = timed(BARE, cwd, env);
    execFileSync('sh', ['-c', 'rm -r stacks/*/.terraform stacks/*/tfplan'], { cwd });
    return { bare, ours: timed([process.execPath, ...CHECK].map((word) => `'${word}'`).join(' '), cwd, env) };
  });
  return (['wall', 'cpu'] as const).map((kind) => {
    const [ours = 0, bare = 0] = (['ours', 'bare'] as const).map((who) => median(rounds.map((one) => one[who][kind])));
    return {
      figure: `check, ${STACKS} stacks: ${kind} time against init, plan and show`,
      measured: `${(ours / bare).toFixed(2)}× (${ours.toFixed(1)} s against ${bare.toFixed(1)})`,
      aim: '1.15×',
    };
  });
}

export function checkMemory(folder: string): Figure[] {
  const env = environment(folder);
  return [STACKS, 4 * STACKS].map((count) => {
    const clean = repository(join(folder, `clean-${count}`), count, Number.POSITIVE_INFINITY, env);
    const [{ peakMiB }] = race(1, [[...CHECK, clean]], { env });
    return {
      figure: `check, ${count} clean stacks: its own peak`,
      measured: `${Math.round(peakMiB)} MiB`,
      aim: 'the same',
    };
  });
}
