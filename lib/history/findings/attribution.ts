import type { Attribution } from '../../plan/attribution.js';
import { HOUR } from '../../util/time.js';

/** A plan reads an object some time before its run's time, which may be that of the upload. */
const LONGEST_PLAN = HOUR;

/**
 * Who made a change by hand, after one more plan. A name outlasts plans that have none.
 * @param earlier what was known while the live value was the same
 * @param cleanAt when a plan last showed no change. If today's write is not in CloudTrail yet, last month's is found.
 */
export function attributionAfter(
  { changedBy, whoUnknown }: Attribution,
  earlier: Attribution | undefined,
  cleanAt = Number.NEGATIVE_INFINITY,
): Attribution | undefined {
  if (changedBy && Date.parse(changedBy.time) > cleanAt - LONGEST_PLAN) return { changedBy };
  const unknown = changedBy ? 'not-found' : whoUnknown;
  return unknown && !earlier?.changedBy ? { whoUnknown: unknown } : earlier;
}
