import { diagnose } from '../../lib/analysis/diagnose.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { masksFor } from '../../lib/mask/masker.js';
import { readContents } from '../../lib/plan/read.js';
import { reviewMessage } from '../../lib/report/review.js';
import { reviewComment } from '../../lib/report/review-comment.js';
import { baselineOfPlan } from '../../lib/review/baseline.js';
import { ignoredBy } from '../../lib/review/ignored.js';
import { matchPlan } from '../../lib/review/match.js';
import { reviewPlan } from '../../lib/review/review.js';
import { keyedHashWith } from '../../lib/service/context.js';
import { matchWithHistory } from '../../lib/service/review/review-stack.js';
import { sourceOf } from './fixtures.js';

const keyedHash = keyedHashWith('test-key');
const knowledge = builtInKnowledge();
const read = async (content) => (await readContents(sourceOf(content), { keepState: true })).plans[0];

/**
 * `yours` lists the author's entries as `address: paths`, and `unseen` the values that could hide an edit. `match` is
 * what a deployment would answer.
 */
async function reviewed(proposed, compare) {
  const plan = await read(proposed);
  const diagnosed = diagnose(plan);
  const match = JSON.parse(JSON.stringify(await compare(plan, diagnosed.changes)));
  const review = reviewPlan(plan, diagnosed.changes, { match, knowledge, maskOf: masksFor(plan, { knowledge }) });
  const yours = review.authored.map(({ address, edits }) => `${address}: ${edits.map(({ path }) => path)}`);
  const unseen = review.steps.flatMap(({ address, standings }) =>
    [...standings].flatMap(([path, standing]) => (standing === 'unseen' ? `${address}: ${path}` : [])),
  );
  const shown = { ...diagnosed, review, name: 'app', now: Date.now(), comparison: 'not-asked', sourceOf: () => {} };
  const comment = (most = 65_536) => reviewComment((detail) => [reviewMessage(shown, detail)], most);
  return { ...review, match, yours, unseen, inSight: (most) => comment(most).split('<details')[0] };
}

/** A review against a plan of main. */
export async function reviewOf(proposed, main, { ignore = [] } = {}) {
  const theirs = await read(main);
  const signer = { keyedHash, maskOf: masksFor(theirs, { knowledge }) };
  const baseline = baselineOfPlan(theirs, diagnose(theirs).changes, signer);
  const isIgnored = ignoredBy(ignore, 'app', Date.now());
  return reviewed(proposed, (plan, changes) => matchPlan(plan, changes, { baseline, keyedHash, knowledge, isIgnored }));
}

export const reviewIn = ({ context }, proposed) =>
  reviewed(proposed, (plan, changes) => matchWithHistory(context, keyedHash, 'app', plan, changes));
