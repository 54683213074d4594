import { code, listed } from '../../diagnose/phrases.js';
import { entryOf, isBlank, unmarked } from '../../plan/value.js';
import { kindOf, nameOf } from '../../source/module.js';
import type { Instance } from '../../source/scope.js';
import { argumentOf } from '../../source/syntax/tree.js';
import { select, textIn } from '../../source/traced.js';
import { groupBy } from '../../util/group-by.js';
import { matchesWildcard } from '../../util/wildcard.js';
import { applyFixes } from '../apply.js';
import { remove } from '../editing/edits.js';
import { ignoreChanges, ignoreEntry } from '../editing/ignore-changes.js';
import { type Edit, manual, type Proposal } from '../fix.js';
import type { Subject } from '../symptom.js';
import type { Remedy, Workspace } from '../workspace.js';
import { inlined, type Rival } from './rivals/inline.js';
import { PAIRS, type Pair } from './rivals/pairs.js';
import { separated } from './rivals/separate.js';

const cause = 'competing-owner';

/** The owner takes away what a rival has put there. The code shows that, so one plan is enough. */
export const competingOwner: Remedy = ({ instance, change, difference, path, survived }, workspace) => {
  const takesAway = unmarked(difference.after) === null && !isBlank(unmarked(difference.before));
  const attribute = String(path[0]);
  const isAboutIt = ({ pair, owner, instance: rival }: Rival): boolean =>
    owner === instance &&
    (pair.inline?.form !== 'entry' || (textIn(select(rival.body(), pair.inline.key)) ?? path[1]) === path[1]);
  // Where one side is to go, the plan must be undoing the other, which is then what runs.
  const fits = ({ pair }: Rival): boolean => (pair.supersedes ? survived && isWritten(instance, attribute) : takesAway);
  const rivals = workspace
    .once(`rivals of ${change.type}.${attribute}`, [], () => rivalsOf(change.type, attribute, workspace))
    .filter(fits);
  if (!rivals.some(isAboutIt)) return undefined;
  return workspace.once(`owner of ${attribute}`, [instance.block], () =>
    oneOwner(instance, attribute, rivals, workspace),
  );
};

/** The other half of the flapping: the owner has taken the rival's element away, and the plan makes it again. */
export function recreatedRival({ instance, change }: Subject, workspace: Workspace): Proposal | undefined {
  const wasDeleted = workspace.plan.drift.some(
    ({ address, action }) => address === change.address && action === 'delete',
  );
  for (const pair of PAIRS.filter(({ rival, supersedes }) => rival === change.type && !supersedes)) {
    const owner = ownerOf(instance, pair, workspace);
    const managesIt = owner && (pair.inline?.form === 'entry' ? wasDeleted : isWritten(owner, pair.attribute));
    if (!managesIt) continue;
    return oneOwner(owner, pair.attribute, rivalsOf(owner.block.labels[0] ?? '', pair.attribute, workspace), workspace);
  }
  return undefined;
}

const isWritten = ({ block }: Instance, attribute: string): boolean =>
  argumentOf(block, attribute) !== undefined || block.blocks.some((inner) => kindOf(inner) === attribute);

const isOwnerType = ({ owners }: Pair, type: string): boolean =>
  owners.some((pattern) => matchesWildcard(pattern, type));

function rivalsOf(type: string, attribute: string, workspace: Workspace): Rival[] {
  return PAIRS.filter((pair) => pair.attribute === attribute && isOwnerType(pair, type)).flatMap((pair) =>
    workspace.resourcesOf(pair.rival).flatMap((instance) => {
      const owner = ownerOf(instance, pair, workspace);
      return owner ? [{ pair, instance, owner }] : [];
    }),
  );
}

/** The resource that a rival's link refers to or, where the link is a plain ID or name, that has it in the state. */
function ownerOf(rival: Instance, pair: Pair, workspace: Workspace): Instance | undefined {
  const body = rival.body();
  const needed = pair.inline?.form === 'item' ? select(body, pair.inline.value) : body;
  if (needed.missing || (pair.when && (textIn(select(body, pair.when[0])) ?? 'false') !== pair.when[1]))
    return undefined;
  const link = select(body, pair.link);
  const { instance: referred, attribute = '' } = link.reference ?? {};
  // Any other attribute, such as a VPC's `default_security_group_id`, names another thing.
  const names = pair.ownerNames ?? ['id', 'arn', 'name', 'self_link', pair.link];
  if (referred?.block.type === 'resource' && isOwnerType(pair, referred.block.labels[0] ?? ''))
    return names.includes(attribute) ? referred : undefined;
  const name = textIn(link);
  return pair.owners
    .flatMap((type) => (name === undefined ? [] : workspace.resourcesOf(type)))
    .find((candidate) => {
      const state = workspace.plan.state?.get(candidate.address) ?? workspace.changesOf(candidate)[0]?.before ?? null;
      return names.some((one) => entryOf(state, one) === name);
    });
}

function oneOwner(owner: Instance, attribute: string, all: readonly Rival[], workspace: Workspace): Proposal {
  const rivals = all.filter((rival) => rival.owner.block === owner.block);
  const groups = [...groupBy(rivals, ({ instance: { block } }) => `${block.file.path} ${nameOf(block)}`).values()];
  const blocks = groups.map(([rival]) => (rival as Rival).instance.block);
  const { pair } = rivals[0] as Rival;
  const own = argumentOf(owner.block, attribute) ?? owner.block.blocks.find((inner) => kindOf(inner) === attribute);
  const trail = [...blocks, own ?? owner.block];
  const reason = `${code(attribute)} of ${code(nameOf(owner.block))} and ${listed(blocks.map((block) => code(nameOf(block))))} each undo the other.`;
  const { parser } = workspace.root.configuration;
  const propose = (edits: readonly Edit[] | undefined, outcome: string): Proposal | undefined =>
    edits?.every((edit) => workspace.isWritable(edit)) && applyFixes([{ edits }], parser).applied.length === 1
      ? { cause, safety: 'review', why: `${reason} ${outcome}`, edits, trail }
      : undefined;

  const moved = groups.map((group) => inlined(group, workspace));
  // What the plan has yet to add cannot be imported.
  const isSettled = !workspace
    .symptomsOf(owner)
    .some(({ difference, path }) => path[0] === attribute && difference.after !== null);
  const imported = pair.separate?.importId
    ? ', and `import` adopts what exists. Delete the `import` after the apply'
    : '';
  return (
    propose(
      moved.includes(undefined) ? undefined : (moved as Edit[][]).flat(),
      `The patch moves everything into ${code(attribute)}, and \`removed\` forgets the other side without destroying anything.`,
    ) ??
    propose(
      pair.separate && isSettled ? separated(owner, attribute, pair.separate, workspace) : undefined,
      `The patch gives each element a resource of its own${imported}. Nothing is detached meanwhile, but what others add is no longer removed.`,
    ) ??
    propose(
      pair.supersedes && own?.file.dialect === 'hcl' ? [remove(own)] : undefined,
      `The patch drops the deprecated ${code(attribute)}, so the setting stays as it is now.`,
    ) ??
    propose(
      leftToRivals(owner, rivals, workspace),
      'The patch leaves that part to the other side, with `ignore_changes`.',
    ) ??
    manual(
      cause,
      `${reason} Keep one form. Use \`import\`, or \`removed\` with \`destroy = false\`, so that nothing live is gone meanwhile.`,
      trail,
    )
  );
}

/** A tag can be left to its rival alone. A whole attribute is, only where the provider says to. */
function leftToRivals({ block }: Instance, rivals: readonly Rival[], { knowledge }: Workspace): Edit[] | undefined {
  const edits = rivals.map(({ pair: { inline, attribute, mayBeIgnored }, instance }) => {
    const key = inline?.form === 'entry' ? textIn(select(instance.body(), inline.key)) : undefined;
    if (key === undefined && !mayBeIgnored) return undefined;
    return ignoreChanges(
      block,
      ignoreEntry({ knowledge, type: block.labels[0] ?? '' }, key === undefined ? [attribute] : [attribute, key]),
    );
  });
  return edits.includes(undefined) ? undefined : (edits as Edit[][]).flat();
}
