import { Command } from 'commander';
import metadata from '../../package.json' with { type: 'json' };
import { complainOf, EXIT, problemIn, remark } from './output.js';

type DeclareCommand = (program: Command) => void;

function build(commands: readonly DeclareCommand[]): Command {
  const program = new Command('driftwatch')
    .description(metadata.description)
    .version(metadata.version)
    .showHelpAfterError('(add --help for the usage)');
  for (const declare of commands) declare(program);
  return program;
}

export async function runProgram(commands: readonly DeclareCommand[], argv: readonly string[]): Promise<void> {
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  // The SDK reads only AWS_REGION, where the AWS CLI and Terraform read both.
  if (process.env.AWS_DEFAULT_REGION) process.env.AWS_REGION ||= process.env.AWS_DEFAULT_REGION;
  // A reader such as `head` has seen enough.
  process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    if (code !== 'EPIPE') remark(`The output could not be written: ${message}`);
    process.exit(code === 'EPIPE' ? process.exitCode : EXIT.failed);
  });
  try {
    await build(commands).parseAsync(argv);
  } catch (error) {
    const [problem, { path }] = [problemIn(error), error as NodeJS.ErrnoException];
    if (!problem) throw error;
    if (path) complainOf(path, problem);
    else remark(problem);
    process.exitCode = EXIT.failed;
  }
}
