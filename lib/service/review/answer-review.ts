import { diagnose } from '../../analysis/diagnose.js';
import type { KeyedHash } from '../../identity/keyed-hash.js';
import { readContents, type Source } from '../../plan/read.js';
import { Refusal } from '../../plan/refusal.js';
import type { Verdict } from '../../review/model.js';
import type { Context } from '../context.js';
import { reviewAgainstHistory } from './review-stack.js';

/** One verdict for each plan of the file, in its order; or why the file could not be read. */
export type ReviewAnswer = { readonly verdicts: readonly Verdict[] } | { readonly error: string };

/** A pipeline has neither the key of the fingerprints nor the table, so it asks the deployment to judge its plan. */
export interface ReviewRequest {
  /** From the request's key, which is what the pipeline's role is limited by. */
  readonly stack: string;
  open(): Promise<Source>;
  answer(answer: ReviewAnswer): Promise<void>;
}

export async function answerReview(context: Context, request: ReviewRequest, keyedHash: KeyedHash): Promise<void> {
  try {
    const verdicts: Verdict[] = [];
    for (const plan of (await readContents(await request.open())).plans) {
      const { changes } = diagnose(plan, undefined, { knowledge: context.knowledge });
      verdicts.push(await reviewAgainstHistory(context, keyedHash, request.stack, plan, changes));
    }
    await request.answer({ verdicts });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await request.answer({ error: error.message });
  }
}
