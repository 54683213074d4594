// Runs a recipe's own shell steps, by the rules of its CI system. A machine is `{ cwd, env }`: a checkout and its variables.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { folderWith } from './fixtures.js';

const readYaml = (file) => parse(readFileSync(file, 'utf8'));
const mapValues = (object = {}, map) => Object.fromEntries(Object.entries(object).map(([key, one]) => [key, map(one)]));

export const shell = ([program, ...args], { cwd, env }) =>
  new Promise((done) => {
    execFile(program, args, { cwd, env }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, log: stdout + stderr }),
    );
  });

/** GitHub's expressions are JavaScript, but for names with a dash and properties that are missing. */
function evaluate(expression, context) {
  const code = expression.replace(/('[^']*')|\.([a-z][\w-]*)/gi, (_, text, name) => text ?? `?.['${name}']`);
  return new Function(...Object.keys(context), `return ${code}`)(...Object.values(context));
}

const fill = (text, context) => String(text).replace(/\$\{\{(.*?)\}\}/g, (_, code) => evaluate(code, context) ?? '');

async function runSteps(steps, given, machine, defaults = {}) {
  const job = { passed: true, log: '' };
  const context = { ...given, steps: {}, success: () => job.passed, cancelled: () => false };
  for (const step of steps) {
    const condition = step.if?.replace(/^\$\{\{|\}\}$/g, '') ?? 'true';
    const isDue = (job.passed || /cancelled\(\)/.test(condition)) && evaluate(condition, context);
    const result = isDue ? await runStep({ ...defaults, ...step }, context, machine) : undefined;
    const outcome = result ? (result.passed ? 'success' : 'failure') : 'skipped';
    context.steps[step.id] = { outcome, outputs: result?.outputs };
    job.log += result?.log ?? '';
    if (outcome === 'failure' && !step['continue-on-error']) job.passed = false;
  }
  return job;
}

async function runStep(step, context, machine) {
  const inputs = mapValues(step.with, (text) => fill(text, context));
  if (step.uses?.includes('/driftwatch@')) return runAction(inputs, context.github, machine);
  if (step.uses?.includes('configure-aws-credentials'))
    return { passed: Boolean(inputs['role-to-assume']), log: 'Assuming a role\n' };
  if (step.uses) return { passed: true };

  const GITHUB_OUTPUT = join(folderWith(), 'output');
  const { status, log } = await shell(['bash', '-e', ...(step.shell ? ['-o', 'pipefail'] : []), '-c', step.run], {
    cwd: resolve(machine.cwd, step['working-directory'] ?? '.'),
    env: { ...machine.env, ...context.env, ...mapValues(step.env, (text) => fill(text, context)), GITHUB_OUTPUT },
  });
  const lines = existsSync(GITHUB_OUTPUT) ? readFileSync(GITHUB_OUTPUT, 'utf8').trim().split('\n') : [];
  return { passed: status === 0, log, outputs: Object.fromEntries(lines.map((line) => line.split('='))) };
}

/** The action as a runner downloads it: with no build, unless the machine has a `GITHUB_ACTION_PATH` that holds one. */
export function runAction(given, github, { cwd, env }) {
  const { inputs: declared, runs } = readYaml('action.yml');
  const inputs = { ...mapValues(declared, (input) => fill(input.default ?? '', { github })), ...given };
  const runner = { GITHUB_ACTION_PATH: folderWith(), RUNNER_TEMP: folderWith(), ...env };
  return runSteps(runs.steps, { github, inputs }, { cwd, env: runner });
}

/** The one job of a workflow. Of the actions that it uses, only driftwatch's own is run. */
export function runWorkflow(file, { github, vars = {}, secrets = {} }, { cwd, env }) {
  const [job] = Object.values(readYaml(file).jobs);
  const context = { github, vars, secrets, env: mapValues(job.env, (text) => fill(text, { github, vars })) };
  const runner = {
    GITHUB_ACTIONS: 'true',
    GITHUB_EVENT_NAME: github.event_name,
    GITHUB_REF: 'refs/heads/main',
    GITHUB_RUN_ID: '71',
    GITHUB_SERVER_URL: 'https://github.com',
    GITHUB_REPOSITORY: 'acme/infra',
    GITHUB_WORKSPACE: cwd,
    RUNNER_TEMP: folderWith(),
  };
  return runSteps(job.steps, context, { cwd, env: { ...runner, ...env } }, job.defaults?.run);
}

/** Its outcome is `passed`, `warning` or `failed`. */
export async function runGitLabJob(file, name, { cwd, env }) {
  const pipeline = readYaml(file);
  const job = { ...pipeline[pipeline[name].extends], ...pipeline[name] };
  const expand = (text) => text.replace(/\$(\w+)/g, (_, variable) => env[variable]);
  const { status, log } = await shell(['bash', '-ec', [...(job.before_script ?? []), ...job.script].join('\n')], {
    cwd,
    env: {
      ...mapValues({ ...pipeline.variables, ...job.variables }, expand),
      ...mapValues(job.id_tokens, () => 'jwt'),
      GITLAB_CI: 'true',
      CI_PROJECT_DIR: cwd,
      CI_PIPELINE_ID: '71',
      CI_COMMIT_REF_NAME: 'main',
      ...env,
    },
  });
  const outcome = status === 0 ? 'passed' : job.allow_failure?.exit_codes.includes(status) ? 'warning' : 'failed';
  return { outcome, log };
}

const ATLANTIS_STEPS = {
  init: 'terraform init -input=false',
  plan: 'terraform plan -input=false -out "$PLANFILE"',
  show: 'terraform show -json "$PLANFILE" > "$SHOWFILE"',
};

/** One stage of the file's one workflow, in the project's folder. */
export async function runAtlantisStage(file, stage, machine) {
  const { cwd } = machine;
  const env = {
    ATLANTIS_TERRAFORM_VERSION: '0.0.1',
    BASE_BRANCH_NAME: 'main',
    BASE_REPO_OWNER: 'acme',
    BASE_REPO_NAME: 'infra',
    REPO_REL_DIR: '.',
    WORKSPACE: 'default',
    PLANFILE: join(cwd, 'tfplan'),
    SHOWFILE: join(cwd, 'default.json'),
    PULL_NUM: '4',
    HEAD_COMMIT: 'abcdef1234',
    ...machine.env,
  };
  let log = '';
  for (const step of Object.values(readYaml(file).workflows)[0][stage].steps) {
    const result = await shell(['sh', '-c', step.env?.command ?? step.run ?? ATLANTIS_STEPS[step]], { cwd, env });
    log += result.log;
    if (result.status !== 0) return { passed: false, log };
    if (step.env) env[step.env.name] = result.stdout.trim();
  }
  return { passed: true, log };
}
