import { diagnose } from '../../analysis/diagnose.js';
import type { KeyedHash } from '../../identity/keyed-hash.js';
import { type PlanSource, readContents } from '../../plan/read.js';
import { Refusal } from '../../plan/refusal.js';
import { refusalText } from '../../report/errors/refusals.js';
import type { PlanMatch } from '../../review/model.js';
import type { Context } from '../context.js';
import { matchWithHistory } from './review-stack.js';

/** A pipeline takes no answer of another format, which it might misread. */
export const ANSWER_FORMAT = 2;

/** One match for each plan of the file, in its order; or why the file could not be read. */
export type ReviewAnswer =
  { readonly format: number; readonly plans: readonly PlanMatch[] } | { readonly error: string };

/** A pipeline has neither the key of the fingerprints nor the table, so it asks the deployment to compare its plan. */
export interface ReviewRequest {
  /** From the request's key, which is what the pipeline's role is limited by. */
  readonly stack: string;
  open(): Promise<PlanSource>;
  answer(answer: ReviewAnswer): Promise<void>;
}

export async function answerReview(context: Context, request: ReviewRequest, keyedHash: KeyedHash): Promise<void> {
  try {
    const plans: PlanMatch[] = [];
    for (const plan of (await readContents(await request.open())).plans) {
      const { changes } = diagnose(plan, undefined, { knowledge: context.knowledge });
      plans.push(await matchWithHistory(context, keyedHash, request.stack, plan, changes));
    }
    await request.answer({ format: ANSWER_FORMAT, plans });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await request.answer({ error: refusalText(error.problem) });
  }
}
