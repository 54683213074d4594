import { type Command, Option } from 'commander';
import { afterApplyOption } from './explain.js';
import { lazily, onTarget, varFileOption } from './options.js';

export function declareFix(program: Command): void {
  onTarget(program, 'fix <plan>', 'find the line of code behind each diff that comes back, and patch it')
    .addOption(afterApplyOption().conflicts('stack'))
    .option('--stack <name>', "take what has come back from this stack's history")
    .option('--dir <dir>', 'the root module', '.')
    .addOption(varFileOption())
    .addOption(
      new Option(
        '--adopt <address>',
        'keep a change made by hand: write the live values of this resource into the code; may be repeated',
      )
        .argParser((address, earlier: string[] = []) => [...earlier, address])
        .conflicts(['stack', 'afterApply']),
    )
    .option('--write', 'apply the safe patches')
    .option('--all', 'also take the patches that need review')
    .option('--verify', 'validate and plan the patched code, and take the patches back if that fails or destroys more')
    .option('--tool <program>', 'for --verify and binary plans (default: terraform, tofu or terragrunt, by the files)')
    .option('--json', 'the same as --format json')
    .addOption(
      new Option('--format <format>', 'patch is for `git apply`').choices(['text', 'patch', 'json']).default('text'),
    )
    .action(lazily(() => import('../commands/fix.js')));
}
