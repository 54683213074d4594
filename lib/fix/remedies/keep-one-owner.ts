import { ignoreEntry } from '../../diagnose/quotes.js';
import type { Way } from '../../diagnose/remedy.js';
import { joinersOf } from '../../inspect/members.js';
import type { Contest, RivalBlock } from '../../inspect/rivals.js';
import { contestOver } from '../../inspect/rivals.js';
import { namesAccess } from '../../knowledge/access.js';
import { siteAt } from '../../knowledge/lookup.js';
import { kindOf, nameOf } from '../../source/module.js';
import type { Instance } from '../../source/scope.js';
import { argumentOf, sourceOf } from '../../source/syntax/tree.js';
import { select, textIn } from '../../source/traced.js';
import { groupBy } from '../../util/group-by.js';
import { remove } from '../editing/edits.js';
import { addToLifecycle } from '../editing/lifecycle.js';
import type { Attempt } from '../fix.js';
import { declined, type Edit, type Proposal } from '../fix.js';
import type { Performer, Workspace } from '../workspace.js';
import { inlined } from './rivals/inline.js';
import { listedToo } from './rivals/listed-too.js';
import { underOwnName } from './rivals/own-name.js';
import { separated } from './rivals/separate.js';

export const keepOneOwner: Performer = (symptom, workspace) => {
  const { reason } = symptom.verdict;
  if (reason.kind === 'same-object') {
    const place = argumentOf(symptom.instance.block, reason.argument) ?? symptom.instance.block;
    return underOwnName(symptom, reason.argument, workspace) ?? declined('no-safe-edit', [place]);
  }
  const joiners = joinersOf(symptom, workspace);
  if (joiners) return listedToo(symptom, joiners, workspace);
  const contest = contestOver(symptom, workspace);
  return (
    contest &&
    workspace.once(`owner of ${contest.attribute}`, [contest.owner.block], () => oneOwner(contest, workspace))
  );
};

/** Of the ways that the pair's entry in the knowledge files allows, the first that this code can take. */
export function oneOwner({ owner, attribute, rivals }: Contest, workspace: Workspace): Attempt {
  const groups = [...groupBy(rivals, ({ instance: { block } }) => `${block.file.path} ${nameOf(block)}`).values()];
  const blocks = groups.map(([rival]) => (rival as RivalBlock).instance.block);
  const { pair } = rivals[0] as RivalBlock;
  const own = argumentOf(owner.block, attribute) ?? owner.block.blocks.find((inner) => kindOf(inner) === attribute);
  const trail = [...blocks, own ?? owner.block];
  const propose = (way: Way, edits: readonly Edit[] | undefined): Proposal | undefined =>
    edits && workspace.canMake(edits) ? { way, edits, trail } : undefined;

  const moved = groups.map((group) => inlined(group, workspace));
  // What the plan has yet to add cannot be imported.
  const isSettled = !workspace
    .symptomsOf(owner)
    .some(({ difference, path }) => path[0] === attribute && difference.after !== null);
  return (
    propose('inline', moved.includes(undefined) ? undefined : (moved as Edit[][]).flat()) ??
    propose(
      pair.separate?.importId ? 'separate-imported' : 'separate',
      pair.separate && isSettled ? separated(owner, attribute, pair.separate, workspace) : undefined,
    ) ??
    propose(
      'drop-deprecated',
      pair.supersedes && rivals.every(isAlwaysThere) && own?.file.dialect === 'hcl' ? [remove(own)] : undefined,
    ) ??
    propose('ignore-changes', leftToRivals(owner, rivals, workspace)) ??
    declined('no-safe-edit', trail)
  );
}

/** One with a `count` of its own may be switched off in another workspace, which then needs the owner's form. */
function isAlwaysThere({ instance, owner }: RivalBlock): boolean {
  const [own, owners] = [instance, owner].map(
    ({ block }) => argumentOf(block, 'count') ?? argumentOf(block, 'for_each'),
  );
  if (instance.scope !== owner.scope) return false;
  return (
    !own ||
    [owners && sourceOf(owners.value), nameOf(owner.block), `length(${nameOf(owner.block)})`].includes(
      sourceOf(own.value),
    )
  );
}

/** A tag can be left to its rival alone. A whole attribute is, only where the provider says to. */
function leftToRivals(
  { block }: Instance,
  rivals: readonly RivalBlock[],
  { knowledge }: Workspace,
): Edit[] | undefined {
  const edits = rivals.map(({ pair: { inline, attribute, mayBeIgnored }, instance }) => {
    const key = inline?.form === 'entry' ? textIn(select(instance.body(), inline.key)) : undefined;
    const site = siteAt({ knowledge, type: block.labels[0] ?? '' }, [attribute]);
    if (key === undefined && (!mayBeIgnored || namesAccess(site))) return undefined;
    return addToLifecycle(
      block,
      'ignore_changes',
      ignoreEntry({ knowledge, type: block.labels[0] ?? '' }, key === undefined ? [attribute] : [attribute, key]),
    );
  });
  return edits.includes(undefined) ? undefined : (edits as Edit[][]).flat();
}
