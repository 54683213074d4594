import { targetFlags } from '../../report/commands.js';
import { findingJson } from '../../report/finding-json.js';
import { findingsMessage } from '../../report/findings.js';
import { isReporting } from '../../service/stacks/load-stacks.js';
import { matchesWildcard } from '../../util/wildcard.js';
import { print, printJson } from '../output.js';
import { type TargetOptions, withTarget } from '../target.js';

export const run = (options: TargetOptions & { stack: string; all?: boolean; json?: boolean }): Promise<void> =>
  withTarget(options, async ({ fleet }) => {
    const stacks = (await fleet())
      .filter((stack) => isReporting(stack) && matchesWildcard(options.stack, stack.name))
      .map((stack) => ({
        ...stack,
        findings: stack.findings.filter(({ status, ignored }) => options.all || (status === 'open' && !ignored)),
      }));
    if (options.json)
      printJson({ findings: stacks.flatMap(({ findings }) => findings.map((finding) => findingJson(finding))) });
    else print(findingsMessage(stacks, targetFlags(options)));
  });
