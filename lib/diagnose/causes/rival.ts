import { isTag } from '../../knowledge/conventions.js';
import type { OwnerFact } from '../../knowledge/fact.js';
import { factsAt } from '../../knowledge/lookup.js';
import type { RelatedResource } from '../../plan/model.js';
import { matchKeyOf, matchKeysOf } from '../../plan/related.js';
import { entryOf, is, isZero, type Value } from '../../plan/value.js';
import { matchesWildcard } from '../../util/wildcard.js';
import { ignorableOf } from '../quotes.js';
import type { Remedy } from '../remedy.js';
import type { Observation, Rule } from '../rule.js';
import { certainVerdict, restingOn } from '../verdict.js';

/** Whether a resource describes this very element: it has its name, or all of its plain values and one of each list. */
function describes(resource: RelatedResource, element: Value): boolean {
  const values = matchKeysOf(resource);
  const holds = (value: Value): boolean =>
    is(value, 'list') ? value.items.some(holds) : values.has(matchKeyOf(value));
  if (!is(element, 'mapping')) return holds(element);
  const name = entryOf(element, 'name');
  if (!isZero(name)) return holds(name);
  const set = [...element.entries].filter(([key, entry]) => key !== 'description' && !isZero(entry));
  const [lists, plain] = [true, false].map((wanted) => set.filter(([, entry]) => is(entry, 'list') === wanted));
  const hasAll = (plain ?? []).every(([, entry]) => holds(entry));
  return set.length > 0 && hasAll && (!lists?.length || lists.some(([, entry]) => holds(entry)));
}

/** Tells whether a type writes the attribute: a fact names it, or it is named after the attribute (`aws_ec2_tag`, `tags`). */
function writersOf(seen: Observation, facts: readonly OwnerFact[]): (type: string) => boolean {
  const noun = (seen.names[0] ?? '').replace(/_all$/, '').replace(/(?<!s)s$/, '');
  const patterns = [`*_${noun}`, ...facts.flatMap(({ rivalTypes = [] }) => rivalTypes)];
  return (type) => type !== seen.type && patterns.some((pattern) => matchesWildcard(pattern, type));
}

/** Another resource of the plan names this one, and holds the very rule, route, tag or policy that the plan takes away. */
export const rivalInPlan: Rule = (seen) => {
  const { change, related, before, after, names, difference } = seen;
  const isKey = isTag(seen) && before !== null;
  if (!isKey && (difference.shape !== 'removed' || after !== null)) return undefined;

  const facts = factsAt('owner', seen);
  const writers = related(writersOf(seen, facts));
  const ownNames = ['id', 'arn', 'name'].map((name) => entryOf(change.before, name)).filter((name) => !isZero(name));
  const rival = ownNames
    .flatMap((name) => writers.get(matchKeyOf(name)) ?? [])
    .find((one) => describes(one, isKey ? (names.at(-1) ?? '') : before));
  if (!rival) return undefined;

  const wording = isKey ? undefined : facts.find(({ rivalTypes }) => rivalTypes)?.fix;
  // A tag can be left to its rival. Ignoring a list of rules would leave all of them to anyone.
  const remedy: Remedy = { kind: 'keep-one-owner', wording, ignorable: isKey ? ignorableOf(seen) : undefined };
  const verdict = certainVerdict('competing-owner', { kind: 'rival', address: rival.address }, remedy);
  return { ...restingOn('source', 'both-in-plan', verdict), rivalAddress: rival.address };
};
