import { type Expression, encloses, namesIn, type Range } from '../source/syntax/tree.js';
import type { Use } from '../source/uses.js';
import { hopsBehind } from '../source/variation.js';
import { groupBy } from '../util/group-by.js';
import { type Attempt, type Checked, type Doubt, declined, type Edit } from './fix.js';
import type { Subject, Symptom } from './symptom.js';
import type { Workspace } from './workspace.js';

/**
 * The last word on every patch, and the only place where one is called safe. It is safe if its remedy keeps the meaning
 * of the code, nothing else reads what it edits, no other root reads its files, and all that bears on it could be read.
 */
export function checked(attempt: Attempt, subject: Subject | Symptom, workspace: Workspace): Checked {
  if ('declined' in attempt) return attempt;
  const { edits, trail, keepsMeaning, init } = attempt;
  if (!edits.every((edit) => workspace.isWritable(edit))) return declined('not-own-code', trail);
  if (!workspace.canMake(edits)) return declined('no-safe-edit', trail);

  const symptom = 'attribute' in subject ? subject : undefined;
  const isShared = edits.some(({ file }) => workspace.tree.isShared(file.path));
  const found: Partial<Record<Doubt, boolean>> = {
    'shared-file': isShared,
    'new-provider': init === 'install',
    'unread-file': symptom && hasUnreadFile(symptom, workspace),
    'other-readers': keepsMeaning && symptom && !isShared && !servesOnlyItsLikes(edits, symptom, workspace),
  };
  const doubts = [...(attempt.doubts ?? []), ...(Object.keys(found) as Doubt[]).filter((doubt) => found[doubt])];
  return { ...attempt, doubts, safety: keepsMeaning && symptom && doubts.length === 0 ? 'safe' : 'review' };
}

/** A file that cannot be read may override a block of its module, or set a variable. */
function hasUnreadFile({ instance, origin }: Symptom, { root, tree }: Workspace): boolean {
  const lacksInputs = tree.hasUnreadableInputs;
  if (!lacksInputs && !tree.isIncomplete) return false;
  const hops = hopsBehind(origin.traced);
  const scopes = [instance.scope, ...hops.map(({ context }) => context.scope)];
  const takesInput = hops.some(({ expression, context }) => context.scope === root && namesIn(expression)[0] === 'var');
  return (lacksInputs && takesInput) || scopes.some(({ module }) => module.isIncomplete);
}

/** Whatever its remedy has checked: each argument that reads an edited definition must have a diff of the same cause. */
function servesOnlyItsLikes(edits: readonly Edit[], { instance, verdict }: Symptom, workspace: Workspace): boolean {
  const isAlike = (use: Use): boolean =>
    workspace.symptomsOf(use.instance).some((other) => other.verdict.cause === verdict.cause);
  const elsewhere = edits.filter((edit) => !encloses(instance.block, edit));
  return editedExpressions(elsewhere, workspace).every((expression) =>
    workspace.once(`read only for ${verdict.cause}`, [expression], () => {
      const readership = workspace.readersOf(expression);
      return readership?.others.length === 0 && readership.uses.every(isAlike);
    }),
  );
}

/** The two halves of a call that is put around a value are one edit of that value. A new block has no readers yet. */
function editedExpressions(edits: readonly Edit[], { tree }: Workspace): Expression[] {
  const inArguments = edits.flatMap((edit) => {
    const value = tree.valueAround(edit);
    return value ? [{ edit, key: `${value.file.path}:${value.start}` }] : [];
  });
  return [...groupBy(inArguments, ({ key }) => key).values()].flatMap((group) => {
    const all = group.map(({ edit }) => edit);
    const hull: Range = {
      file: (all[0] as Edit).file,
      start: Math.min(...all.map(({ start }) => start)),
      end: Math.max(...all.map(({ end }) => end)),
    };
    return tree.expressionAround(hull) ?? [];
  });
}
