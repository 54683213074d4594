import { isInUsersMap } from '../../knowledge/sites.js';
import { formatPath } from '../../plan/path.js';
import { isBlank } from '../../plan/value.js';
import type { Rule } from '../rule.js';
import { likelyVerdict } from '../verdict.js';

/** An ID that says what it is of, such as `nat-07a6b5c4d3e2f1009`. */
const PREFIXED_ID = /^[a-z]+-[\da-f]{8,32}$/;
const ARGUMENT = /^[a-z][a-z\d_]*$/;
/** Comparing each with each is only quick for a few. */
const MOST_DIFFERENCES = 200;

/** An ID that is configured in one argument of a block, such as `gateway_id`, and returned in another. */
export const misplacedValue: Rule = (seen) => {
  const { before, after, difference, differences } = seen;
  const id = isBlank(before) ? after : isBlank(after) ? before : null;
  if (typeof id !== 'string' || !PREFIXED_ID.test(id) || differences.length > MOST_DIFFERENCES) return undefined;
  const block = formatPath(difference.path.slice(0, -1));
  const counterpart = differences.find(
    (other) =>
      formatPath(other.path.slice(0, -1)) === block &&
      (id === after ? other.before === id && isBlank(other.after) : other.after === id && isBlank(other.before)),
  );
  if (!counterpart || isInUsersMap(seen)) return undefined;
  const [configured, returned] = (id === after ? [difference, counterpart] : [counterpart, difference]).map(
    ({ path }) => String(path.at(-1)),
  ) as [string, string];
  if (!ARGUMENT.test(configured) || !ARGUMENT.test(returned)) return undefined;
  const move = { from: configured, to: returned };
  return likelyVerdict('identifier-form', { kind: 'other-argument', ...move }, { kind: 'move-argument', ...move });
};
