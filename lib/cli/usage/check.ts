import { type Command, InvalidArgumentError, Option } from 'commander';
import { afterApplyOption, failOnOption } from './explain.js';
import { configured, duration, lazily, whoOption } from './options.js';

const HALF_AN_HOUR = 30 * 60_000;

function jobs(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError('Give a number from 1 to 999.');
  return Number(text);
}

/** Seconds, as other tools take them, or a duration. */
function timeout(text: string): number {
  const length = /^\d{1,6}$/.test(text) ? Number(text) * 1000 : duration(text);
  if (length === 0) throw new InvalidArgumentError('Give a time above 0, such as 90s or 10m.');
  return length;
}

export function declareCheck(program: Command): void {
  configured(program, 'check [dir]', 'plan every stack under a folder, and say by cause why the plans are not empty')
    .addOption(
      new Option('--stack <pattern>', 'only these stacks, such as "prod/*"; may be repeated').argParser(
        (pattern, patterns: string[] = []) => [...patterns, pattern],
      ),
    )
    .addOption(new Option('--list', 'only list the stacks').conflicts(['write', 'state', 'push', 'failOn', 'who']))
    .option('--write', 'apply the safe patches, and keep those that change nothing else in any stack')
    .option('--all', 'also take the patches that need review')
    .addOption(afterApplyOption())
    .addOption(
      new Option('--history', "take what has come back from the deployment's history").conflicts([
        'afterApply',
        'state',
      ]),
    )
    .addOption(whoOption())
    .addOption(failOnOption('exit 2 on such a change, as `explain` does'))
    .option('--json', 'the same as --format json')
    .addOption(new Option('--format <format>', 'of the report').choices(['text', 'markdown', 'json']).default('text'))
    .option('--verbose', 'show each patch, and name every stack and waiting change')
    .addOption(new Option('--jobs <number>', 'how many stacks to plan at once').argParser(jobs).default(4))
    .addOption(new Option('--timeout <time>', 'for each stack').argParser(timeout).default(HALF_AN_HOUR, '30m'))
    .option('--tool <program>', 'terraform or tofu, also for Terragrunt (default: by the files)')
    .option('--state <dir>', 'keep each plan as a run in this folder, and alert as `scan` does')
    .addOption(new Option('--push', 'send each plan to the deployment, as `push` does').conflicts('state'))
    .addOption(new Option('--bucket <name>', "for --push (default: the deployment's)").env('DRIFTWATCH_BUCKET'))
    .option('--deployment <name>', 'for --push and --history: the CloudFormation stack (default: DriftWatch)')
    .action(lazily(() => import('../commands/check.js')));
}
