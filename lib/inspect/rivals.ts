import { isByHand } from '../diagnose/by-hand.js';
import type { CodeEvidence } from '../diagnose/reason.js';
import { isOwnerIn, pairsOwnedBy, pairsWithRival } from '../knowledge/lookup.js';
import type { Pair } from '../knowledge/pair.js';
import { entryOf, isBlank, isZero, scalarText, unmarked, type Value } from '../plan/value.js';
import { kindOf, nameOf } from '../source/module.js';
import type { Instance } from '../source/scope.js';
import { argumentOf } from '../source/syntax/tree.js';
import { select, textIn } from '../source/traced.js';
import { groupBy } from '../util/group-by.js';
import type { PlannedCode } from './planned-code.js';
import type { TracedAttribute, TracedChange } from './traced-attribute.js';

/** A resource that writes one element of its owner's attribute. */
export interface RivalBlock {
  readonly pair: Pair;
  readonly instance: Instance;
  readonly owner: Instance;
}

/** An owner's attribute, and all the resources that write elements of it. */
export interface Contest {
  readonly owner: Instance;
  readonly attribute: string;
  readonly rivals: readonly RivalBlock[];
}

export const evidenceOfContest = ({ owner, attribute, rivals }: Contest): CodeEvidence => ({
  kind: 'rival-blocks',
  owner: nameOf(owner.block),
  attribute,
  rivals: [...new Set(rivals.map(({ instance }) => nameOf(instance.block)))],
});

const contestOf = (owner: Instance, attribute: string, all: readonly RivalBlock[]): Contest => ({
  owner,
  attribute,
  rivals: all.filter((rival) => rival.owner.block === owner.block),
});

/** The owner takes away what a rival has put there. The code shows that, so one plan is enough. */
export function contestOver(traced: TracedAttribute, code: PlannedCode): Contest | undefined {
  const { instance, type, difference, path, survived } = traced;
  const takesAway = unmarked(difference.after) === null && !isBlank(unmarked(difference.before));
  const attribute = String(path[0]);
  const isAboutIt = ({ pair, instance: rival }: RivalBlock): boolean =>
    pair.inline?.form !== 'entry' || (textIn(select(rival.body(), pair.inline.key)) ?? path[1]) === path[1];
  // A port that someone opens by hand is not the doing of a rule for another port.
  const isAnother = (rival: RivalBlock): boolean =>
    isByHand(traced.verdict) &&
    difference.shape === 'removed' &&
    writesOtherElement(rival, unmarked(difference.before), code);
  // Where one side is to go, the plan must be undoing the other, which is then what runs.
  const fits = ({ pair }: RivalBlock): boolean =>
    pair.supersedes ? survived === true && isWritten(instance, attribute) : takesAway;
  const all = code.once(`rivals of ${type}.${attribute}`, [], () => rivalsOf(type, attribute, code));
  const byOwner = code.once(`owners of ${type}.${attribute}`, [], () => groupBy(all, ({ owner }) => owner.address));
  const own = byOwner.get(instance.address)?.find((rival) => fits(rival) && isAboutIt(rival) && !isAnother(rival));
  const key = `contest over ${attribute} ${takesAway} ${survived}`;
  return own && code.once(key, [instance.block], () => contestOf(instance, attribute, all.filter(fits)));
}

/** Protocols are spelled in several ways, and a description may have been edited, so neither tells. */
function writesOtherElement({ pair: { inline }, instance }: RivalBlock, element: Value, code: PlannedCode): boolean {
  const state = code.plan.state?.get(instance.address) ?? null;
  const differs = (argument: string, value: Value): boolean => {
    const own = textIn(select(instance.body(), argument)) ?? scalarText(entryOf(state, argument));
    const text = scalarText(value);
    return Boolean(own) && !isZero(value) && text !== undefined && own !== text;
  };
  if (inline?.form === 'item') return differs(inline.value, element);
  const fields = inline?.form === 'block' ? Object.entries(inline.fields) : [];
  return fields.some(
    ([argument, field]) => !/protocol|description/.test(field) && differs(argument, entryOf(element, field)),
  );
}

/** The other half of the flapping: the owner has taken the rival's element away, and the plan makes it again. */
export function contestOverCreation(subject: TracedChange, code: PlannedCode): Contest | undefined {
  const { instance, change } = subject;
  const wasDeleted = code.plan.drift.some(({ address, action }) => address === change.address && action === 'delete');
  for (const pair of pairsWithRival(subject).filter(({ supersedes }) => !supersedes)) {
    const owner = ownerOf(instance, pair, code);
    const managesIt = owner && (pair.inline?.form === 'entry' ? wasDeleted : isWritten(owner, pair.attribute));
    if (managesIt) return contestOf(owner, pair.attribute, rivalsOf(owner.block.labels[0] ?? '', pair.attribute, code));
  }
  return undefined;
}

const isWritten = ({ block }: Instance, attribute: string): boolean =>
  argumentOf(block, attribute) !== undefined || block.blocks.some((inner) => kindOf(inner) === attribute);

function rivalsOf(type: string, attribute: string, code: PlannedCode): RivalBlock[] {
  return pairsOwnedBy({ knowledge: code.knowledge, type }, attribute).flatMap((pair) =>
    code.resourcesOf(pair.rival).flatMap((instance) => {
      const owner = ownerOf(instance, pair, code);
      return owner ? [{ pair, instance, owner }] : [];
    }),
  );
}

/** The resource that a rival's link refers to or, where the link is a plain ID or name, that has it in the state. */
function ownerOf(rival: Instance, pair: Pair, code: PlannedCode): Instance | undefined {
  const body = rival.body();
  const needed = pair.inline?.form === 'item' ? select(body, pair.inline.value) : body;
  if (needed.missing || (pair.when && (textIn(select(body, pair.when[0])) ?? 'false') !== pair.when[1]))
    return undefined;
  const link = select(body, pair.link);
  const { instance: referred, attribute = '' } = link.reference ?? {};
  // Any other attribute, such as a VPC's `default_security_group_id`, names another thing.
  const names = pair.ownerNames ?? ['id', 'arn', 'name', 'self_link', pair.link];
  if (referred?.block.type === 'resource' && isOwnerIn(pair, referred.block.labels[0] ?? ''))
    return names.includes(attribute) ? referred : undefined;
  const name = textIn(link);
  return pair.owners
    .flatMap((type) => (name === undefined ? [] : code.resourcesOf(type)))
    .find((candidate) => {
      const state = code.plan.state?.get(candidate.address) ?? code.changesOf(candidate)[0]?.before ?? null;
      return names.some((one) => entryOf(state, one) === name);
    });
}
