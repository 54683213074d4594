import { randomUUID } from 'node:crypto';
import { masksFor } from '../../mask/masker.js';
import type { Plan } from '../../plan/model.js';
import { baselineOfPlan, noBaseline } from '../../review/baseline.js';
import { ignoredBy } from '../../review/ignored.js';
import { matchPlan } from '../../review/match.js';
import type { PlanMatch } from '../../review/model.js';
import { keyedHashWith } from '../../service/context.js';
import { RequestError } from '../../service/errors.js';
import { cleanStack, unitStack } from '../../service/ingest/drop-key.js';
import { matchWithHistory } from '../../service/review/review-stack.js';
import { readConfigFile } from '../../settings/config-file.js';
import type { Settings } from '../../settings/input.js';
import { knowledgeWith } from '../../settings/knowledge/files.js';
import { DEFAULT_STACK_NAME } from '../../wiring/names.js';
import { type ExplainedFile, explainFiles } from '../explain-files.js';
import { type OpenOptions, planOpener } from '../fix/read-plan.js';
import type { TargetOptions } from '../target.js';

export interface BaselineOptions extends TargetOptions, OpenOptions {
  readonly baseline?: string;
  readonly stack?: string;
  readonly bucket?: string;
  readonly wait: number;
}

export interface MatchedPlan {
  readonly file: ExplainedFile;
  readonly match: PlanMatch;
  /** The target branch's plan, where one was given. */
  readonly baseline?: Plan;
}

/** Compares each plan with a baseline, a state folder or a deployment. */
export async function matchPlans(plans: readonly ExplainedFile[], options: BaselineOptions): Promise<MatchedPlan[]> {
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
): Promise<MatchedPlan[]> {
  const { stack } = options;
  const baselines = await explainFiles([file], {
    open: planOpener(options),
    knowledge: knowledgeWith(files),
    keepState: true,
  });
  if (baselines.plans.length === 0)
    throw new RequestError(`The baseline ${file} cannot be used. ${baselines.rejected[0]?.error ?? ''}`);
  const keyedHash = keyedHashWith(randomUUID());
  return plans.map((one) => {
    const { plan, changes, unit, knowledge } = one;
    const [first, another] = baselines.plans.filter((other) => other.unit === unit);
    const theirs = another ? undefined : first;
    const baseline = theirs
      ? baselineOfPlan(theirs.plan, theirs.changes, { keyedHash, maskOf: masksFor(theirs.plan, { knowledge }) })
      : noBaseline('no-such-unit');
    const isIgnored = ignoredBy(ignore, stack && unitStack(stack, unit, keyPattern), Date.now());
    return {
      file: one,
      match: matchPlan(plan, changes, { baseline, keyedHash, knowledge, isIgnored }),
      baseline: theirs?.plan,
    };
  });
}

// The store and the AWS clients are loaded only where they are used: a baseline needs neither.

async function againstState(
  plans: readonly ExplainedFile[],
  state: string,
  stack: string,
  settings: Settings,
): Promise<MatchedPlan[]> {
  const { withLocalService } = await import('../local.js');
  const matched: MatchedPlan[] = [];
  await withLocalService(state, 'guest', settings, async (context, keyedHash) => {
    for (const file of plans)
      matched.push({ file, match: await matchWithHistory(context, keyedHash, stack, file.plan, file.changes) });
  });
  return matched;
}

async function againstDeployment(
  plans: readonly ExplainedFile[],
  stack: string,
  deployment: string,
  options: BaselineOptions,
): Promise<MatchedPlan[]> {
  const file = plans[0]?.file ?? '-';
  if (file === '-') throw new RequestError('A deployment cannot review the standard input. Save the plan to a file.');
  const { matchInDeployment } = await import('./deployment.js');
  const matches = await matchInDeployment(file, stack, deployment, options);
  if (matches.length !== plans.length)
    throw new RequestError(
      `The deployment found ${matches.length} plans in ${file}, and not ${plans.length}. Run the same release in both.`,
    );
  return plans.map((one, at) => ({ file: one, match: matches[at] as PlanMatch }));
}
