import type { Misplacement } from '../../inspect/misplaced.js';
import { moveOf } from '../../inspect/misplaced.js';
import { trace } from '../../source/evaluate.js';
import { originOf } from '../../source/origin.js';
import {
  type Argument,
  argumentOf,
  type Block,
  type Expression,
  type Form,
  sourceOf,
} from '../../source/syntax/tree.js';
import type { Hop } from '../../source/traced.js';
import type { Use } from '../../source/uses.js';
import { variationOf } from '../../source/variation.js';
import { groupBy } from '../../util/group-by.js';
import { addArgument, replace } from '../editing/edits.js';
import { copyOf } from '../editing/hcl.js';
import type { Edit, Proposal } from '../fix.js';
import { declined } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Performer, Workspace } from '../workspace.js';

export const moveArgument: Performer = (symptom, workspace) => {
  const move = moveOf(symptom);
  if (!move) return renamedByFact(symptom);
  const { block, traced, rest } = originOf(symptom.instance, move.path, symptom.change.after);
  const from = move.path.at(-1) as string;
  const argument = argumentOf(block, from);
  const trail = traced.trail.slice(0, 1).map(({ expression }) => expression);
  if (!argument || rest.length > 0 || argumentOf(block, move.to) || !isMovedInEveryUse(symptom, move, workspace))
    return declined('only-some-uses', trail);
  // Another branch of a condition may give names, which belong where they are.
  const condition =
    argument.value.kind === 'conditional' && argument.file.dialect === 'hcl' ? argument.value : undefined;
  const taken = condition && traced.trail[1]?.expression;
  const branch = taken === condition?.yes || taken === condition?.no ? taken : undefined;
  const value = branch ? trace(branch, (traced.trail[0] as Hop).context) : traced;
  const variation = variationOf(value, workspace.tree);
  if (variation === 'chosen' || (condition && !branch)) return declined('only-some-uses', trail);
  const isSplit = condition && branch && ![condition.yes, condition.no].some(isNothing);
  const edits = isSplit ? split(block, condition, branch, move.to) : [renamed(argument, move.to)];
  return { way: 'in-place', keepsMeaning: true, edits, trail, doubts: variation === 'input' ? ['other-inputs'] : [] };
};

/** A fact names the argument that is right for the job. No plan shows that the two do the same. */
function renamedByFact({ verdict: { remedy }, origin: { block } }: Symptom): Proposal | undefined {
  if (remedy.kind !== 'move-argument' || !remedy.wording || argumentOf(block, remedy.to)) return undefined;
  const argument = argumentOf(block, remedy.from);
  return argument && { way: 'in-place', edits: [renamed(argument, remedy.to)] };
}

const isNothing = (branch: Expression): boolean => /^(?:null|\[\])$/.test(sourceOf(branch));

function renamed(argument: Argument, name: string): Edit {
  const start = argument.start + (argument.file.dialect === 'json' ? 1 : 0);
  return replace({ ...argument, start, end: start + argument.name.length }, name);
}

/** Moves one branch to another argument, under the same condition. */
function split(block: Block, { condition, yes }: Form<'conditional'>, branch: Expression, name: string): Edit[] {
  const branches = branch === yes ? `${copyOf(branch)} : null` : `null : ${copyOf(branch)}`;
  return [replace(branch, 'null'), ...addArgument(block, `${name} = ${copyOf(condition)} ? ${branches}`)];
}

function isMovedInEveryUse({ instance, change }: Symptom, move: Misplacement, workspace: Workspace): boolean {
  const [hop] = originOf(instance, move.path, change.after).traced.trail;
  // The content of a `dynamic` block serves all its elements, and only some of them may be in the wrong place.
  const isMovedInAll = (uses: readonly Use[]): boolean => {
    const elements = new Set(uses.map(({ path }) => path.slice(0, move.path.length).join()));
    const moves = workspace.symptomsOf((uses[0] as Use).instance).map(moveOf);
    return elements.size <= new Set(moves.flatMap((one) => (one?.to === move.to ? [one.path.join()] : []))).size;
  };
  return workspace.once(`all move to ${move.to}`, hop ? [hop.expression] : [], () => {
    const uses = hop && workspace.readersOf(hop.expression)?.uses;
    return uses !== undefined && [...groupBy(uses, (use) => use.instance.address).values()].every(isMovedInAll);
  });
}
