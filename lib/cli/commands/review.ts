import { TargetBranch } from '../../adapters/ci/target-branch.js';
import { literalsInCode } from '../../adapters/terraform/code-advice.js';
import type { Detail, Message } from '../../report/message.js';
import { reviewMessage, unreadMessage } from '../../report/review.js';
import { FULL_REVIEW, reviewComment } from '../../report/review-comment.js';
import { reviewJson } from '../../report/review-json.js';
import { RequestError } from '../../service/errors.js';
import { configuredKnowledge } from '../configured-knowledge.js';
import { explainFiles } from '../explain-files.js';
import { planOpener } from '../fix/read-plan.js';
import { applyGate, type Gate } from '../gate.js';
import { complainOf, EXIT, print, printJson } from '../output.js';
import type { BaselineOptions } from '../review/matches.js';
import { post } from '../review/post.js';
import { reviewPlans } from '../review/reviewed-plans.js';
import { withTargetSettings } from '../review/target-settings.js';

interface ReviewCommandOptions extends BaselineOptions {
  readonly baseRef?: string;
  readonly json?: boolean;
  readonly format: 'text' | 'markdown' | 'json';
  readonly failOn?: Gate;
  readonly post?: boolean;
  readonly pullRequest?: string;
}

export async function run(file: string, options: ReviewCommandOptions): Promise<void> {
  if (options.baseline === undefined && !options.stack)
    throw new RequestError(
      'Say what is known: --baseline with a plan of the target branch, or --stack to ask its history.',
    );
  if (options.baseRef === undefined) return review(file, options);
  const target = new TargetBranch(options.baseRef, options.dir);
  return withTargetSettings(target, options.config, (config) => review(file, { ...options, config }, target));
}

async function review(file: string, options: ReviewCommandOptions, target?: TargetBranch): Promise<void> {
  const { stack: name = file, format, json, failOn, pullRequest } = options;
  const knowledge = await configuredKnowledge(options.config);
  const literals = await literalsInCode(options.dir);
  const { plans: explained, rejected } = await explainFiles([file], {
    keepState: true,
    knowledge,
    literals,
    open: planOpener(options),
  });
  for (const { error } of rejected) complainOf(file, error);
  const plans = await reviewPlans(explained, { ...options, name, literals, target });
  const errors = rejected.map(({ error }) => error);
  const messages = (detail: Detail): Message[] => [
    ...(errors.length > 0 ? [unreadMessage(name, errors)] : []),
    ...plans.map((plan) => reviewMessage(plan, detail)),
  ];

  if (json || format === 'json') printJson({ plans: plans.map(reviewJson), rejected });
  else if (format === 'markdown') process.stdout.write(reviewComment(messages, Number.POSITIVE_INFINITY));
  else for (const plan of plans) print(reviewMessage(plan, FULL_REVIEW));
  if (options.post) await post({ name, pullRequest, plans, messages });

  const authored = plans.flatMap((plan) => plan.review.authored);
  if (plans.length === 0) process.exitCode = EXIT.failed;
  else if (failOn) applyGate(failOn, authored, plans, rejected);
}
