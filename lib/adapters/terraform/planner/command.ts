import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { basename } from 'node:path';
import { failureIn, PlanError } from '../../../check/failure.js';
import { unwrapped } from '../binary-plan.js';

/** How long a program that is told to stop may take to do so. */
const GRACE_MS = 5000;
const MOST_KEPT_CHARACTERS = 2 ** 16;

export interface CommandOptions {
  readonly env?: NodeJS.ProcessEnv;
  /** The file that its standard output goes to. Without one, it goes nowhere. */
  readonly output?: string;
}

export interface Exit {
  readonly command: string;
  readonly status: number | null;
  /** Unmasked. */
  readonly errors: string;
}

/** Thrown with all that a command said, which the watch is given as it would be by a pipeline. */
export class CommandError extends PlanError {
  readonly errors: string;

  constructor({ command, errors }: Exit) {
    super(failureIn(command, errors));
    this.errors = errors;
  }
}

export interface StackCommandsOptions {
  readonly tool: string;
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
  /** For all of its commands together. Waiting for a turn does not count. */
  readonly timeout: number;
  readonly signal: AbortSignal;
}

/** Runs the commands of one stack. */
export class StackCommands {
  private readonly options: StackCommandsOptions;
  private spent = 0;

  constructor(options: StackCommandsOptions) {
    this.options = options;
  }

  async run(args: readonly string[], { env, output }: CommandOptions = {}): Promise<Exit> {
    const { tool, folder, timeout, signal } = this.options;
    signal.throwIfAborted();
    const command = `${basename(tool)} ${args[0]}`;
    const descriptor = output === undefined ? 'ignore' : openSync(output, 'w', 0o600);
    // In a session of its own it has no terminal, so neither git nor ssh can ask, and its providers can be stopped too.
    const child = spawn(unwrapped(tool), args, {
      cwd: folder,
      env: { ...this.options.env, ...env },
      stdio: ['ignore', descriptor, 'pipe'],
      detached: process.platform !== 'win32',
    });
    if (descriptor !== 'ignore') closeSync(descriptor);
    let errors = '';
    child.stderr?.setEncoding('utf8').on('data', (text) => {
      errors = (errors + text).slice(-MOST_KEPT_CHARACTERS);
    });

    const send = (name: NodeJS.Signals): void => {
      try {
        process.kill(process.platform === 'win32' ? (child.pid as number) : -(child.pid as number), name);
      } catch {
        // It has ended already.
      }
    };
    let killer: NodeJS.Timeout | undefined;
    const stop = (): void => {
      send('SIGTERM');
      killer ??= setTimeout(() => {
        send('SIGKILL');
        child.stderr?.destroy();
      }, GRACE_MS);
    };
    const started = Date.now();
    const timer = setTimeout(stop, Math.min(timeout - this.spent, 2 ** 31 - 1));
    signal.addEventListener('abort', stop);
    try {
      const [status] = await once(child, 'close');
      signal.throwIfAborted();
      if (killer) throw new PlanError({ kind: 'timed-out', command, seconds: timeout / 1000 });
      return { command, status, errors };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).syscall?.startsWith('spawn'))
        throw new PlanError({ kind: 'no-program', tool });
      throw error;
    } finally {
      if (killer) send('SIGKILL');
      for (const one of [timer, killer]) clearTimeout(one);
      signal.removeEventListener('abort', stop);
      this.spent += Date.now() - started;
    }
  }

  async succeed(args: readonly string[], options?: CommandOptions): Promise<void> {
    const exit = await this.run(args, options);
    if (exit.status !== 0) throw new CommandError(exit);
  }
}
