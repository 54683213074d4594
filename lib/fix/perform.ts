import { differsFromCode } from '../diagnose/code/traced-attribute.js';
import type { CodeEdit, Remedy } from '../diagnose/remedy.js';
import type { Attempt } from './fix.js';
import { declined } from './fix.js';
import { ignore } from './remedies/ignore.js';
import { keepOneOwner } from './remedies/keep-one-owner.js';
import { moveArgument } from './remedies/move-argument.js';
import { omit } from './remedies/omit.js';
import { pin } from './remedies/pin.js';
import { relativePath } from './remedies/relative-path.js';
import { spellOut } from './remedies/spell-out.js';
import { useAttribute } from './remedies/use-attribute.js';
import { adopt, writeAsReturned } from './remedies/write-as-returned.js';
import type { Symptom } from './symptom.js';
import { isProved } from './symptom.js';
import type { Performer } from './workspace.js';
import { isShared, type Workspace } from './workspace.js';

/** The two others, `stop-waiting` and `upgrade`, are of a whole resource. */
export const PERFORMERS: Readonly<Record<Exclude<CodeEdit['kind'], 'stop-waiting'>, Performer>> = {
  'write-as-returned': writeAsReturned,
  reorder: writeAsReturned,
  'use-attribute': useAttribute,
  'move-argument': moveArgument,
  'spell-out': spellOut,
  omit,
  adopt,
  ignore,
  pin,
  'relative-path': relativePath,
  'keep-one-owner': keepOneOwner,
};

/** Performs the remedy that the verdict names, or declines it. It never tries another. */
export function perform(symptom: Symptom, workspace: Workspace): readonly Attempt[] {
  const { instance, change, verdict } = symptom;
  if (instance.block.type === 'module') return [declined('not-own-code')];
  if (change.approximate) return [declined('inexact-plan')];
  if (differsFromCode(symptom)) return [declined('differs-from-code')];
  if (!isProved(symptom)) return [declined('unproved')];

  const performer = (PERFORMERS as Partial<Record<Remedy['kind'], Performer>>)[verdict.remedy.kind];
  const attempts = [performer?.(symptom, workspace) ?? []].flat();
  if (attempts.length > 0) return attempts.map((attempt) => checked(attempt, workspace));
  if (!workspace.isWritable(instance.block)) return [declined('not-own-code')];
  // Advice that was made without the code may say to remove what is not there.
  const isAbsent = symptom.origin.isUnset && symptom.difference.after !== null;
  return [declined(isAbsent ? 'not-in-code' : performer ? 'no-safe-edit' : 'not-an-edit')];
}

/** The last word on every patch: that it can be made, and whether it is safe. */
export function checked(attempt: Attempt, workspace: Workspace): Attempt {
  if ('declined' in attempt) return attempt;
  const { edits, safety, doubts = [], trail } = attempt;
  if (!edits.every((edit) => workspace.isWritable(edit))) return declined('not-own-code', trail);
  if (!workspace.canMake(edits)) return declined('no-safe-edit', trail);
  return safety === 'safe' && edits.some(isShared)
    ? { ...attempt, safety: 'review', doubts: [...doubts, 'shared-file'] }
    : attempt;
}
