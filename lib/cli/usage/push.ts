import { type Command, Option } from 'commander';
import { MODES } from '../../plan/model.js';
import { configured, lazily, varFileOption, whoOption } from './options.js';

export function declarePush(program: Command): void {
  configured(
    program,
    'push <files...>',
    "drop a run's plan, apply log and side files, with what the pipeline knows of it",
  )
    .requiredOption('--stack <name>', 'the stack that they are of, such as prod/network')
    .addOption(new Option('--bucket <name>', "the drop bucket (default: the deployment's)").env('DRIFTWATCH_BUCKET'))
    .option('--deployment <name>', 'the CloudFormation stack to look the bucket up in (default: DriftWatch)')
    .option('--to <dir>', 'write to a folder for `scan`, not to a bucket')
    .option('--run <name>', "default: the pipeline's run, else the time")
    .option('--commit <sha>', "default: the pipeline's")
    .option('--branch <name>', "default: the pipeline's")
    .option('--url <url>', "default: the pipeline's")
    .option('--time <time>', 'when it was planned or applied, for a backfill: 2027-01-31T09:00:00Z (default: now)')
    .addOption(
      new Option('--mode <mode>', 'say targeted for a plan made with -refresh=false or -minimal-refresh').choices(
        MODES,
      ),
    )
    .addOption(
      new Option('--applied <outcome>', 'whether the plan was applied, where there is no log of it').choices([
        'true',
        'false',
        'failed',
      ]),
    )
    .option('--chdir <dir>', 'the folder that the plan was made in', '.')
    .option('--tool <program>', 'what reads a binary plan (default: terraform or tofu)')
    .addOption(varFileOption())
    .addOption(whoOption())
    .action(lazily(() => import('../commands/push.js')));
}
