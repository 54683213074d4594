import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import { maskError } from '../../mask/error.js';
import type { Bytes } from '../../plan/bytes/peek.js';
import { EnvironmentText } from '../../plan/text/environment.js';
import { RequestError } from '../../service/errors.js';

const [LOCK, STATE] = ['.terraform.lock.hcl', 'tfstate'];

export interface BinaryPlan {
  readonly versions: Readonly<Record<string, string>>;
  readonly serial?: number;
  /** The programs that may have written it, the likelier first. */
  readonly tools: readonly string[];
}

export function inspectBinaryPlan(path: string): BinaryPlan {
  const files = unzipSync(readFileSync(path), { filter: ({ name }) => name === LOCK || name === STATE });
  const textOf = (name: string): string => Buffer.from(files[name] ?? []).toString();
  const lock = new EnvironmentText();
  for (const line of textOf(LOCK).split('\n')) lock.push(line.trim());
  const serial = /"serial": *(\d+)/.exec(textOf(STATE).slice(0, 1000))?.[1];
  return {
    versions: Object.fromEntries(lock.versions),
    serial: serial === undefined ? undefined : Number(serial),
    tools: /tofu/.test(textOf(LOCK)) ? ['tofu', 'terraform'] : ['terraform', 'tofu'],
  };
}

/** On GitHub Actions, `terraform` and `tofu` may be wrappers that save all output, secrets included, as a step output. */
export function unwrapped(tool: string): string {
  const folders = [process.env.TERRAFORM_CLI_PATH, process.env.TOFU_CLI_PATH].filter((folder) => folder !== undefined);
  const name = `${basename(tool, '.exe')}-bin${process.platform === 'win32' ? '.exe' : ''}`;
  return folders.map((folder) => join(folder, name)).find(existsSync) ?? tool;
}

/** The JSON of a binary plan, from the first of these programs that can read it. */
export async function* showJson(path: string, tools: readonly string[], directory: string): Bytes {
  const failures: string[] = [];
  for (const tool of tools) {
    const child = spawn(unwrapped(tool), ['show', '-json', '-no-color', resolve(path)], {
      cwd: directory,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const ended = once(child, 'close').then(
      ([status]) => status === 0,
      () => undefined,
    );
    const errors = text(child.stderr);
    yield* child.stdout;
    const succeeded = await ended;
    if (succeeded) return;
    failures.push(
      succeeded === undefined
        ? `${tool} is not installed`
        : `${tool} said: ${maskError((await errors).trim().replace(/\s+/g, ' '))}`,
    );
  }
  throw new RequestError(
    `It could not be turned into JSON (${failures.join('; ')}). Use --chdir to name the initialised folder that it was planned in.`,
  );
}
