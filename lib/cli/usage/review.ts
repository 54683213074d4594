import { type Command, InvalidArgumentError, Option } from 'commander';
import { failOnOption } from './explain.js';
import { duration, lazily, onTarget, varFileOption } from './options.js';

function pullRequestNumber(text: string): string {
  if (!/^\d{1,10}$/.test(text)) throw new InvalidArgumentError('Give its number, such as 412.');
  return text;
}

export function declareReview(program: Command): void {
  onTarget(
    program,
    'review <plan>',
    "show only what a pull request's plan changes, and fold away what was there before",
  )
    .addOption(new Option('--baseline <file>', 'a plan of the target branch').conflicts(['state', 'deployment']))
    .option('--stack <name>', 'ask the history of this stack; with --baseline, only its name')
    .option('--base-ref <ref>', 'the target branch in the checkout: its code is compared, and its settings hold')
    .addOption(new Option('--bucket <name>', "the drop bucket (default: the deployment's)").env('DRIFTWATCH_BUCKET'))
    .option('--dir <dir>', 'the root module, for lines of code and patches', '.')
    .addOption(varFileOption())
    .option('--json', 'the same as --format json')
    .addOption(new Option('--format <format>', 'what to print').choices(['text', 'markdown', 'json']).default('text'))
    .addOption(failOnOption("as for explain, but only the author's changes count"))
    .option('--post', 'keep one comment for this stack up to date, on GitHub or GitLab')
    .option('--pull-request <number>', "where to post (default: the job's)", pullRequestNumber)
    .addOption(
      new Option('--wait <duration>', 'how long a deployment may take')
        .argParser(duration)
        .default(duration('3m'), '3m'),
    )
    .action(lazily(() => import('../commands/review.js')));
}
