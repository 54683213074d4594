import { CannotPost } from '../../adapters/pull-requests/pull-request.js';
import { type Annotation, annotationCommands, appendStepSummary } from '../../adapters/pull-requests/step-summary.js';
import { keepComment, pullRequestOf } from '../../adapters/pull-requests/sticky-comment.js';
import { type Detail, type Message, plainText } from '../../report/message.js';
import type { ReviewedPlan } from '../../report/review.js';
import { reviewComment } from '../../report/review-comment.js';
import { stepSpans } from '../../report/review-step.js';
import { listed } from '../../report/words.js';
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
    for (const command of annotationCommands(plans.flatMap(annotationsOf))) process.stderr.write(`${command}\n`);
  }
}

const annotationsOf = ({ name, review, sourceOf }: ReviewedPlan): Annotation[] =>
  review.authored.map((step) => {
    const paths = step.edits.map(({ path }) => path);
    return {
      title: `driftwatch: ${name} (${step.severity})`,
      message: plainText([...stepSpans(step), paths.length > 0 ? `: ${listed(paths)}` : '']),
      source: sourceOf(step.address, paths[0]),
    };
  });
