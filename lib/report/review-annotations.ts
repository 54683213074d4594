import { rankOf } from '../diagnose/model.js';
import type { CodeLocation } from '../plan/model.js';
import { shortened } from '../util/shorten.js';
import { plainText } from './message.js';
import type { ReviewedPlan } from './review.js';
import { stepSpans } from './review-step.js';
import { andMore, listed } from './words.js';

/** A remark beside a line of a pull request. */
export interface Annotation {
  readonly title: string;
  readonly message: string;
  readonly source?: CodeLocation;
}

/** The author's entries, worst first. If there are more than `most`, the last counts the rest. */
export function reviewAnnotations(plans: readonly ReviewedPlan[], most: number): Annotation[] {
  const all = plans
    .flatMap((plan) => plan.review.authored.map((step) => ({ plan, step })))
    .sort((one, other) => rankOf(other.step.severity) - rankOf(one.step.severity));
  const { shown, more } = shortened(all, all.length > most ? most - 1 : most);
  const annotations = shown.map(({ plan, step }) => {
    const paths = step.edits.map(({ path }) => path);
    return {
      title: `driftwatch: ${plan.name} (${step.severity})`,
      message: plainText([...stepSpans(step), paths.length > 0 ? `: ${listed(paths)}` : '']),
      source: plan.sourceOf(step.address, paths[0]),
    };
  });
  const rest = { title: 'driftwatch', message: andMore(more, 'change', "in the job's summary") };
  return more > 0 ? [...annotations, rest] : annotations;
}
