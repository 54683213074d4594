import type { Refusal } from '../plan/refusal.js';
import { refusalText } from '../report/errors/refusals.js';
import { type Message, printable } from '../report/message.js';
import { type Screen, toTerminal } from '../report/render/terminal.js';
import { jsonWithoutRunnerCommands, withoutRunnerCommands } from '../util/runner-commands.js';

export const EXIT = { done: 0, failed: 1, gate: 2 } as const;

const MOST_COLUMNS = 110;

export const print = (message: Message): void => printText((screen) => toTerminal(message, screen));

export function printText(render: (screen: Screen) => string): void {
  const { isTTY, columns } = process.stdout;
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const colour = FORCE_COLOR ? FORCE_COLOR !== '0' : Boolean(isTTY) && !NO_COLOR && TERM !== 'dumb';
  const width = Math.min(columns || MOST_COLUMNS, MOST_COLUMNS);
  process.stdout.write(`${withoutRunnerCommands(render({ colour, width }))}\n`);
}

export function printJson(value: unknown, indent = 2): void {
  process.stdout.write(`${jsonWithoutRunnerCommands(JSON.stringify(value, undefined, indent))}\n`);
}

export function remark(text: string): void {
  process.stderr.write(`${withoutRunnerCommands(text.split('\n').map(printable).join('\n'))}\n`);
}

/** A file's name is the user's text, line breaks and all. */
export const complainOf = (file: string, problem: string): void => remark(`${printable(file)}: ${problem}`);

const FILE_ERRORS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file or folder. Check the path.',
  EISDIR: 'It is a folder, where a file is needed. For a folder of runs, use `driftwatch scan`.',
  ENOTDIR: 'It is not a folder. For one plan, use `driftwatch explain`.',
  EEXIST: 'It is a file, where a folder is needed.',
  EACCES: 'It may not be opened. Check its permissions.',
  ENOSPC: 'The disk is full. Free some space, and run the command again.',
};

const EXPECTED = new Set([
  'RequestError',
  'SettingsError',
  'DeliveryError',
  'NewerFormatError',
  'CredentialsProviderError',
]);

/** What to tell the user of an error that is theirs to put right; undefined for a fault of ours. */
export function problemIn(error: unknown): string | undefined {
  const {
    name,
    message,
    code = '',
    syscall,
    $metadata,
  } = error as NodeJS.ErrnoException & { $metadata?: { httpStatusCode?: number } };
  if (name === 'Refusal') return refusalText((error as Refusal).problem);
  if (EXPECTED.has(name)) return message;
  if ($metadata)
    return $metadata.httpStatusCode ? `AWS said ${name}: ${message}` : `AWS cannot be reached: ${message || code}`;
  return syscall ? (FILE_ERRORS[code] ?? message) : undefined;
}

/** Does the work for one file or channel of several. A problem is reported under its name, and costs the others nothing. */
export async function reportingAs<Result>(file: string, work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    const problem = problemIn(error);
    if (!problem) throw error;
    complainOf(file, problem);
    process.exitCode = EXIT.failed;
    return undefined;
  }
}
