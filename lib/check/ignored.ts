import type { Attribute, Diagnosis } from '../analysis/diagnosis.js';
import { type IgnoreRule, isInForce, matches } from '../history/news/ignore.js';
import type { PlacedPlan } from './stack-causes.js';

/** Without the changes that rules cover in whole, what only follows those, and the patches for covered attributes. */
export function withoutIgnored(
  { changes, leads }: PlacedPlan,
  all: readonly IgnoreRule[],
  stack: string,
  now: number,
): PlacedPlan {
  const rules = all.filter((rule) => isInForce(rule, now));
  const covers = (address: string, attributes: readonly Attribute[], advice: Pick<Diagnosis, 'cause'>): boolean =>
    (attributes.length > 0 ? attributes : [undefined]).every((attribute) =>
      rules.some((rule) => matches(rule, stack, address, { attribute, advice: attribute ?? advice })),
    );
  const ownAttributes = ({ attributes }: Diagnosis): Attribute[] =>
    attributes.filter((one) => one.drives || one.ownEdit);
  const covered = new Set<Diagnosis>(changes.filter((change) => covers(change.address, ownAttributes(change), change)));
  const roots = new Set<string | undefined>([...covered].map(({ address }) => address));
  const onlyFollows = ({ root, attributes }: Diagnosis): boolean =>
    roots.has(root) && !attributes.some((one) => one.ownEdit);
  const kept = changes.filter((change) => !covered.has(change) && !onlyFollows(change));
  const addresses = new Set(kept.map(({ address }) => address));
  return {
    changes: kept,
    leads: leads.filter((lead) =>
      lead.addresses.some((address) => addresses.has(address) && !covers(address, lead.attributes, lead.verdict)),
    ),
  };
}
