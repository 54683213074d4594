import { type Command, Option } from 'commander';
import { SEVERITIES } from '../../diagnose/model.js';
import { configured, lazily, varFileOption, whoOption } from './options.js';

export const afterApplyOption = (): Option =>
  new Option('--after-apply', 'the plan was made right after an apply of the same code, so all in it has come back');

export const showValuesOption = (): Option =>
  new Option('--show-values', 'mask only what the plan marks as sensitive; for your own terminal');

export const failOnOption = (description: string): Option =>
  new Option('--fail-on <what>', description).choices([...SEVERITIES, 'any', 'real', 'noise', 'returning']);

export function declareExplain(program: Command): void {
  configured(
    program,
    'explain <files...>',
    'say why each resource in a plan changes, and what ends it; - is the standard input',
  )
    .option('--json', 'the same as --format json')
    .addOption(
      new Option('--format <format>', 'markdown is for a pull request')
        .choices(['text', 'markdown', 'json'])
        .default('text'),
    )
    .option('--all', 'show noise in full')
    .option('--verbose', 'add the evidence, the other ways out, and what to do if a change comes back')
    .option('--dir <dir>', "the root module, to name lines of code (default: the plan's folder, else this one)")
    .option('--tool <program>', 'what reads a binary plan (default: terraform, tofu or terragrunt, by the files)')
    .addOption(varFileOption())
    .addOption(whoOption())
    .addOption(afterApplyOption())
    .addOption(showValuesOption())
    .addOption(
      failOnOption(
        'exit 2 on a change of this severity or worse, on any, on all that is not proved noise, on noise, or on what is likely to come back after its apply',
      ),
    )
    .action(lazily(() => import('../commands/explain.js')));
}
