import type { Command } from 'commander';
import { configured, lazily } from './options.js';

export function declareScan(program: Command): void {
  configured(program, 'scan <dir>', 'find the diffs that keep coming back in a folder of runs, with no AWS account')
    .option('--state <dir>', 'keep history and what was told, for the next scan')
    .option('--watch', 'go on, and take in new files')
    .option('--verbose', 'print all of the evidence and the advice')
    .option('--json', 'print all findings and refused files')
    .action(lazily(() => import('../commands/scan.js')));
}
