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
import { post } from '../review/post.js';
import { reviewPlans } from '../review/reviewed-plans.js';
import type { BaselineOptions } from '../review/verdicts.js';

interface Options extends BaselineOptions {
  readonly json?: boolean;
  readonly format: 'text' | 'markdown' | 'json';
  readonly failOn?: Gate;
  readonly post?: boolean;
  readonly pullRequest?: string;
}

export async function run(file: string, options: Options): Promise<void> {
  const { baseline, stack, format, json, failOn, pullRequest } = options;
  if (baseline === undefined && !stack)
    throw new RequestError(
      'Say what is known: --baseline with a plan of the target branch, or --stack to ask its history.',
    );
  const name = stack ?? file;
  const knowledge = await configuredKnowledge(options.config);
  const literals = await literalsInCode(options.dir);
  const { plans: explained, rejected } = await explainFiles([file], {
    keepState: true,
    knowledge,
    literals,
    open: planOpener(options),
  });
  for (const { error } of rejected) complainOf(file, error);
  const plans = await reviewPlans(explained, name, options, literals);
  const messages = (detail: Detail): Message[] => [
    ...(rejected.length > 0
      ? [
          unreadMessage(
            name,
            rejected.map(({ error }) => error),
          ),
        ]
      : []),
    ...plans.map((plan) => reviewMessage(plan, detail)),
  ];

  if (json || format === 'json') printJson({ plans: plans.map(reviewJson), rejected });
  else if (format === 'markdown') process.stdout.write(reviewComment(messages, Number.POSITIVE_INFINITY));
  else for (const plan of plans) print(reviewMessage(plan, FULL_REVIEW));
  if (options.post) await post({ name, pullRequest, plans, messages });

  if (plans.length === 0) process.exitCode = EXIT.failed;
  else if (failOn)
    applyGate(
      failOn,
      plans.flatMap(({ authored }) => authored),
      plans,
      rejected,
    );
}
