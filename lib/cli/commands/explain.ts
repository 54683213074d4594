import { dirname } from 'node:path';
import { holdsCode } from '../../adapters/terraform/code-advice.js';
import type { DiagnoseOptions } from '../../analysis/diagnose.js';
import { withAttributions } from '../../plan/attribution.js';
import { explanation } from '../../report/explanation.js';
import type { Message } from '../../report/message.js';
import { planJson } from '../../report/plan-json.js';
import { toMarkdown } from '../../report/render/markdown.js';
import { shellWord } from '../../util/shell-word.js';
import { configuredKnowledge } from '../configured-knowledge.js';
import { needsState, withCode } from '../explain-code.js';
import type { ExplainedFile } from '../explain-files.js';
import { explainFiles } from '../explain-files.js';
import { planOpener } from '../fix/read-plan.js';
import { applyGate, type Gate, weighed } from '../gate.js';
import { complainOf, EXIT, print, printJson } from '../output.js';

interface ExplainCommandOptions extends DiagnoseOptions {
  readonly config?: string;
  readonly json?: boolean;
  readonly format: 'text' | 'markdown' | 'json';
  readonly all?: boolean;
  readonly verbose?: boolean;
  readonly dir?: string;
  readonly tool?: string;
  readonly varFile?: readonly string[];
  readonly failOn?: Gate;
  readonly who?: boolean;
}

export async function run(files: readonly string[], options: ExplainCommandOptions): Promise<void> {
  const { json, format, all, verbose, failOn } = options;
  const { plans: explained, rejected } = await explainFiles(files, {
    ...options,
    knowledge: await configuredKnowledge(options.config),
    keepState: needsState(files, options.dir),
    open: (file) => planOpener({ ...options, dir: options.dir ?? [dirname(file)].find(holdsCode) ?? '.' })(file),
  });
  const plans: ExplainedFile[] = [];
  const askWho = options.who ? (await import('../read-trail.js')).askingWho() : undefined;
  for (const plan of explained) {
    const { changes, drift = [], ...rest } = await withCode(plan, options);
    const who = await askWho?.(plan.plan, plan.knowledge, explained.length > 1 ? plan.file : undefined);
    plans.push({ ...rest, changes: withAttributions(changes, who), drift: withAttributions(drift, who) });
  }
  for (const { file, error } of rejected) complainOf(file, error);

  const told = (plan: ExplainedFile): Message =>
    explanation(plan, { unfolded: all, verbose, fixCommand: fixCommandFor(plan, options) });
  if (json || format === 'json') printJson({ plans: plans.map(planJson), rejected });
  else if (format === 'markdown') process.stdout.write(plans.map((plan) => toMarkdown(told(plan))).join('\n'));
  else for (const plan of plans) print(told(plan));

  if (rejected.some(({ file }) => !plans.some((plan) => plan.file === file))) {
    process.exitCode = EXIT.failed;
  } else if (failOn) {
    const changes = plans
      .flatMap((plan) => [...plan.changes, ...(plan.drift ?? [])])
      .filter(({ action }) => action !== 'read')
      .map((change) => weighed(change, options.afterApply));
    applyGate(failOn, changes, plans, rejected);
  }
}

/** The standard input cannot be read again. */
function fixCommandFor({ file, codeFolder }: ExplainedFile, options: ExplainCommandOptions): string | undefined {
  const { config, tool, varFile = [], afterApply } = options;
  if (file === '-') return undefined;
  const words = [
    codeFolder ? ['--dir', codeFolder] : [],
    config === undefined ? [] : ['--config', config],
    tool === undefined ? [] : ['--tool', tool],
    varFile.flatMap((one) => ['--var-file', one]),
    afterApply ? '--after-apply' : [],
  ];
  return ['driftwatch', 'fix', file, ...words.flat()].map(shellWord).join(' ');
}
