import { diagnose } from '../../lib/analysis/diagnose.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { splitByAuthor } from '../../lib/review/authorship.js';
import { baselineOfPlan } from '../../lib/review/baseline.js';
import { ignoredBy } from '../../lib/review/ignored.js';
import { judgePlan } from '../../lib/review/judge.js';
import { keyedHashWith } from '../../lib/service/context.js';
import { reviewAgainstHistory } from '../../lib/service/review/review-stack.js';
import { planOf } from './fixtures.js';

const keyedHash = keyedHashWith('test-key');
const knowledge = builtInKnowledge();

async function reviewed(proposed, judge) {
  const plan = await planOf(proposed);
  const diagnosed = diagnose(plan);
  const verdict = await judge(plan, diagnosed.changes);
  const split = splitByAuthor(diagnosed.changes, verdict, knowledge);
  const yours = split.authored.map(
    ({ change, attributes }) => `${change.address}: ${attributes.map(({ path }) => path)}`,
  );
  const nothing = () => undefined;
  return { ...diagnosed, ...split, verdict, yours, name: 'app', now: Date.now(), sourceOf: nothing, patchOf: nothing };
}

/** A review against a plan of main. `yours` lists the author's changes as `address: paths`. */
export async function reviewOf(proposed, main, { ignore = [] } = {}) {
  const theirs = await planOf(main);
  const baseline = baselineOfPlan(theirs, diagnose(theirs).changes, keyedHash);
  const isIgnored = ignoredBy(ignore, 'app', Date.now());
  return reviewed(proposed, (plan, changes) => judgePlan(plan, changes, { baseline, keyedHash, knowledge, isIgnored }));
}

export const reviewIn = ({ context }, proposed) =>
  reviewed(proposed, (plan, changes) => reviewAgainstHistory(context, keyedHash, 'app', plan, changes));
