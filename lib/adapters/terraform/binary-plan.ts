import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import { maskError } from '../../mask/error.js';
import type { Bytes } from '../../plan/bytes/peek.js';
import { EnvironmentText } from '../../plan/text/environment.js';
import { PROGRAM_ERRORS, type ShowAttempt } from '../../report/errors/programs.js';
import { RequestError } from '../../service/errors.js';

const [LOCK, STATE] = ['.terraform.lock.hcl', 'tfstate'];

export interface BinaryPlan {
  readonly versions: Readonly<Record<string, string>>;
  readonly serial?: number;
  /** The programs that may have written it, the likelier first. */
  readonly tools: readonly string[];
}

/** Enough for the keys' metadata, which comes first in an encrypted plan. */
const START_BYTES = 2 ** 16;

/** Whether a file is what `plan -out` saves: a zip file, or the JSON that OpenTofu encrypts one into. */
export function savedPlanForm(path: string): 'binary' | 'encrypted' | undefined {
  // A look into a pipe would take its first bytes from the reader.
  if (path === '-' || !statSync(path).isFile()) return undefined;
  const [descriptor, bytes] = [openSync(path, 'r'), Buffer.alloc(START_BYTES)];
  const start = bytes.toString('latin1', 0, readSync(descriptor, bytes));
  closeSync(descriptor);
  if (start.startsWith('PK\x03\x04')) return 'binary';
  return start.startsWith('{"meta":') && start.includes('"encrypted_data":') ? 'encrypted' : undefined;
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

export const varFileFlags = (files: readonly string[]): string[] => files.map((file) => `-var-file=${resolve(file)}`);

/**
 * OpenTofu from 1.8 and Terraform from 1.15 may need variables to load the code at all, for a module's source or an
 * encryption key. Older releases need none for `show` and `validate`, and refuse the flag with these words.
 */
export const refusesVarFile = (errors: string): boolean => errors.includes('not defined: -var-file');

/** The JSON of a binary or encrypted plan, from the first of these programs that can read it. */
export async function* showJson(
  path: string,
  tools: readonly string[],
  directory: string,
  varFiles: readonly string[] = [],
): Bytes {
  const attempts: ShowAttempt[] = [];
  for (const tool of tools) {
    let failure = yield* show(tool, [...varFileFlags(varFiles), resolve(path)], directory);
    if (failure?.errors && refusesVarFile(failure.errors)) failure = yield* show(tool, [resolve(path)], directory);
    if (!failure) return;
    const said = failure.errors?.replace(/[\s│╷╵]+/g, ' ').trim();
    attempts.push({ tool, said: said === undefined ? undefined : maskError(said) });
  }
  throw new RequestError(PROGRAM_ERRORS.notShown(attempts));
}

/** `errors` is not masked, and is missing if the program could not be started. */
interface ShowFailure {
  readonly errors?: string;
}

/** Yields what the program prints, and returns what went wrong, if anything did. */
async function* show(tool: string, args: string[], directory: string): AsyncGenerator<Buffer, ShowFailure | undefined> {
  const child = spawn(unwrapped(tool), ['show', '-json', '-no-color', ...args], {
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
  if (succeeded === undefined) return {};
  return succeeded ? undefined : { errors: await errors };
}
