import type { Attribute } from '../../analysis/diagnosis.js';
import { isByHand } from '../../diagnose/by-hand.js';
import type { Cause } from '../../diagnose/model.js';
import { MOST_INSIDE } from '../../mask/show.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import { namesOf, parsePath } from '../../plan/path.js';
import { DAY } from '../../util/time.js';
import { matchesWildcard } from '../../util/wildcard.js';
import type { Kind } from '../findings/finding.js';

/** Every field that is given must match; `*` stands for any text. */
export interface IgnoreRule {
  readonly stack?: string;
  readonly address?: string;
  readonly attribute?: string;
  readonly cause?: Cause | `${string}*${string}`;
  readonly kind?: Kind;
  readonly reason: string;
  /** The last day on which it holds, in UTC: `2027-03-31`. */
  readonly until?: string;
}

export const isInForce = ({ until }: IgnoreRule, now: number): boolean =>
  until === undefined || now < Date.parse(until) + DAY;

/** Writes `tags["a"]` as `tags.a`. Indexes are dropped, since text and JSON plans number a set's elements differently. */
const dotted = (path: string): string => namesOf(parsePath(path.replaceAll('[*]', ''))).join('.');

function coversAttribute(pattern: string, { path, inside = [] }: Pick<Attribute, 'path' | 'inside'>): boolean {
  const covers = (one: string): boolean =>
    [dotted(pattern), `${dotted(pattern)}.*`].some((form) => matchesWildcard(form, dotted(one)));
  // A rule that reaches into a document must cover every change there, which a list that was cut short cannot show.
  const isWhole = inside.length > 0 && inside.length < MOST_INSIDE;
  return covers(path) || (isWhole && inside.every((part) => covers(path + part.path.replace(/^(?!\[)/, '.'))));
}

export function matches(
  rule: IgnoreRule,
  stack: string,
  address: string,
  {
    attribute,
    advice,
    kind = isByHand(advice) ? 'drifted' : undefined,
  }: {
    readonly attribute?: Pick<Attribute, 'path' | 'inside'>;
    readonly advice: Pick<ShownVerdict, 'cause' | 'byHand'>;
    readonly kind?: Kind;
  },
): boolean {
  // An address with no key covers every instance, and an attribute covers all that is under it.
  const coversAddress = (pattern: string): boolean =>
    matchesWildcard(pattern, address) || matchesWildcard(`${pattern}[*]`, address);
  return (
    (rule.stack === undefined || matchesWildcard(rule.stack, stack)) &&
    (rule.address === undefined || coversAddress(rule.address)) &&
    (rule.attribute === undefined || (attribute !== undefined && coversAttribute(rule.attribute, attribute))) &&
    (rule.kind === undefined || rule.kind === kind) &&
    (rule.cause === undefined || matchesWildcard(rule.cause, advice.cause))
  );
}
