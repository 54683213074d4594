import type { Misplacement } from '../../diagnose/code/misplaced.js';
import { moveOf } from '../../diagnose/code/misplaced.js';
import { originOf } from '../../source/origin.js';
import { argumentOf } from '../../source/syntax/tree.js';
import { replace } from '../editing/edits.js';
import { declined } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Performer, Workspace } from '../workspace.js';

export const moveArgument: Performer = (symptom, workspace) => {
  const move = moveOf(symptom);
  if (!move) return undefined;
  const { block, traced, rest } = originOf(symptom.instance, move.path, symptom.change.after);
  const from = move.path.at(-1) as string;
  const argument = argumentOf(block, from);
  const trail = traced.trail.slice(0, 1).map(({ expression }) => expression);
  if (!argument || rest.length > 0 || argumentOf(block, move.to) || !isMovedInEveryUse(symptom, move, workspace))
    return declined('only-some-uses', trail);
  const start = argument.start + (argument.file.dialect === 'json' ? 1 : 0);
  const edits = [replace({ ...argument, start, end: start + from.length }, move.to)];
  return { way: 'in-place', safety: 'safe', edits, trail };
};

function isMovedInEveryUse({ instance, change }: Symptom, move: Misplacement, workspace: Workspace): boolean {
  const [hop] = originOf(instance, move.path, change.after).traced.trail;
  const uses = hop && workspace.usesOf(hop.expression);
  const isMovedToo = (other: Symptom): boolean => moveOf(other)?.to === move.to;
  // The content of a `dynamic` block serves all its elements, and only some of them may be in the wrong place.
  const elements = new Set(
    uses?.filter((use) => use.instance === instance).map(({ path }) => path.slice(0, move.path.length).join()),
  );
  const moved = new Set(
    workspace
      .symptomsOf(instance)
      .filter(isMovedToo)
      .map((other) => moveOf(other)?.path.join()),
  );
  return (
    uses !== undefined &&
    elements.size <= moved.size &&
    uses.every((use) => workspace.symptomsOf(use.instance).some(isMovedToo))
  );
}
