import { randomUUID } from 'node:crypto';
import { baselineOfPlan, noBaseline } from '../../review/baseline.js';
import { ignoredBy } from '../../review/ignored.js';
import { judgePlan } from '../../review/judge.js';
import type { Verdict } from '../../review/model.js';
import { keyedHashWith } from '../../service/context.js';
import { RequestError } from '../../service/errors.js';
import { cleanStack, unitStack } from '../../service/ingest/drop-key.js';
import { reviewAgainstHistory } from '../../service/review/review-stack.js';
import { readConfigFile } from '../../settings/config-file.js';
import type { Settings } from '../../settings/input.js';
import { knowledgeWith } from '../../settings/knowledge-files.js';
import { DEFAULT_STACK_NAME } from '../../settings/names.js';
import { type ExplainedFile, explainFiles } from '../explain-files.js';
import { type OpenOptions, planOpener } from '../fix/read-plan.js';
import type { TargetOptions } from '../target.js';

export interface BaselineOptions extends TargetOptions, OpenOptions {
  readonly baseline?: string;
  readonly stack?: string;
  readonly bucket?: string;
  readonly wait: number;
}

/** One verdict for each plan, from a baseline, a state folder or a deployment. */
export async function verdictsFor(plans: readonly ExplainedFile[], options: BaselineOptions): Promise<Verdict[]> {
  const { settings, deploy } = readConfigFile(options.config);
  if (options.baseline !== undefined) return againstBaseline(plans, options.baseline, options, settings);

  const stack = cleanStack(options.stack ?? '');
  if (plans.filter(({ unit }) => unit === undefined).length > 1)
    throw new RequestError('The file holds several plans with no names. Review each with its own --stack.');
  if (options.state !== undefined) return againstState(plans, options.state, stack, settings);
  return againstDeployment(plans, stack, options.deployment ?? deploy.stackName ?? DEFAULT_STACK_NAME, options);
}

async function againstBaseline(
  plans: readonly ExplainedFile[],
  file: string,
  options: BaselineOptions,
  { ignore, keyPattern, knowledge: files }: Settings,
): Promise<Verdict[]> {
  const { stack } = options;
  const baselines = await explainFiles([file], { open: planOpener(options), knowledge: knowledgeWith(files) });
  if (baselines.plans.length === 0)
    throw new RequestError(`The baseline ${file} cannot be used. ${baselines.rejected[0]?.error ?? ''}`);
  const keyedHash = keyedHashWith(randomUUID());
  return plans.map(({ plan, changes, unit, knowledge }) => {
    const [match, ...others] = baselines.plans.filter((one) => one.unit === unit);
    const baseline =
      match && others.length === 0
        ? baselineOfPlan(match.plan, match.changes, keyedHash)
        : noBaseline('The baseline does not hold exactly one plan of this unit');
    const isIgnored = ignoredBy(ignore, stack && unitStack(stack, unit, keyPattern), Date.now());
    return judgePlan(plan, changes, { baseline, keyedHash, knowledge, isIgnored });
  });
}

// The store and the AWS clients are loaded only where they are used: a baseline needs neither.

async function againstState(
  plans: readonly ExplainedFile[],
  state: string,
  stack: string,
  settings: Settings,
): Promise<Verdict[]> {
  const { withLocalService } = await import('../local.js');
  const verdicts: Verdict[] = [];
  await withLocalService(state, 'guest', settings, async (context, keyedHash) => {
    for (const { plan, changes } of plans)
      verdicts.push(await reviewAgainstHistory(context, keyedHash, stack, plan, changes));
  });
  return verdicts;
}

async function againstDeployment(
  plans: readonly ExplainedFile[],
  stack: string,
  deployment: string,
  options: BaselineOptions,
): Promise<Verdict[]> {
  const file = plans[0]?.file ?? '-';
  if (file === '-') throw new RequestError('A deployment cannot review the standard input. Save the plan to a file.');
  const { reviewInDeployment } = await import('./deployment.js');
  return reviewInDeployment(file, stack, deployment, options);
}
