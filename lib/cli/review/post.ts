import { CannotPost } from '../../adapters/pull-requests/pull-request.js';
import { annotationCommands, appendStepSummary, MOST_ANNOTATIONS } from '../../adapters/pull-requests/step-summary.js';
import { keepComment, pullRequestOf } from '../../adapters/pull-requests/sticky-comment.js';
import type { Detail, Message } from '../../report/message.js';
import type { ReviewedPlan } from '../../report/review.js';
import { reviewAnnotations } from '../../report/review-annotations.js';
import { reviewComment } from '../../report/review-comment.js';
import { remark } from '../output.js';

export interface Posting {
  /** Each name has a comment of its own. */
  readonly name: string;
  readonly pullRequest?: string;
  readonly plans: readonly ReviewedPlan[];
  messages(detail: Detail): readonly Message[];
}

/** Never fails the job: where it may not post, as on a fork, the job's own page shows the review. */
export async function post({ name, pullRequest, plans, messages }: Posting): Promise<void> {
  const render = (mostCharacters: number): string => reviewComment(messages, mostCharacters);
  try {
    await keepComment(pullRequestOf(process.env, pullRequest), name, render);
  } catch (error) {
    if (!(error instanceof CannotPost)) throw error;
    const summary = process.env.GITHUB_STEP_SUMMARY;
    remark(`The comment was not posted: ${error.message}.${summary ? " The job's summary has it." : ''}`);
    if (!summary) return;
    appendStepSummary(summary, render);
    // The runner reads commands from both streams, and the standard output may be JSON.
    for (const command of annotationCommands(reviewAnnotations(plans, MOST_ANNOTATIONS)))
      process.stderr.write(`${command}\n`);
  }
}
