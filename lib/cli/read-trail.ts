import { WriterSearch } from '../adapters/cloudtrail/writer-search.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import type { AttributionEntry } from '../plan/attribution.js';
import type { Plan } from '../plan/model.js';
import { printable } from '../report/message.js';
import { count } from '../report/words.js';
import { groupBy } from '../util/group-by.js';
import { objectsChangedByHand } from '../who/changed-objects.js';
import type { Obstacle } from '../who/obstacle.js';
import { remark } from './output.js';

// `--who`. Only a dynamic import may load this file, so that no other run loads CloudTrail's client.

/** @param subject the file or the stack, where the command has several */
export type AskWho = (plan: Plan, knowledge: Knowledge, subject?: string) => Promise<AttributionEntry[]>;

/** One for a command, whose plans share CloudTrail's rate and the time limit. */
export function askingWho(): AskWho {
  const search = new WriterSearch();
  return async (plan, knowledge, subject) => {
    const objects = objectsChangedByHand(plan, knowledge);
    if (objects.size === 0) return [];
    const results = await search.find([...objects.values()], Math.min(plan.time ?? Infinity, Date.now()));
    const obstacles = results.flatMap(({ obstacle }) => obstacle ?? []);
    for (const [words, { length }] of groupBy(obstacles, obstacleWords))
      remark(`${subject ? `${printable(subject)}: ` : ''}--who names nobody for ${count(length, 'change')}: ${words}`);
    return [...objects.keys()].map((address, at) => [address, results[at]?.attribution ?? {}]);
  };
}

function obstacleWords(obstacle: Obstacle): string {
  switch (obstacle.kind) {
    case 'denied':
      return 'these credentials may not read CloudTrail. Allow them cloudtrail:LookupEvents.';
    case 'no-credentials':
      return 'there are no AWS credentials. Give this step those that the plan was made with.';
    case 'other-account':
      return "these credentials are of another account. Give this step a role in the stack's account.";
    case 'no-arn':
      return 'it looks up only AWS objects whose ARN is in the plan.';
    case 'too-many':
      return 'CloudTrail has too many events to read through.';
    case 'out-of-time':
      return `it stops after ${obstacle.limit / 1000} seconds.`;
    case 'failed':
      return `CloudTrail could not be asked (${obstacle.error}).`;
  }
}
