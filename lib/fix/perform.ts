import type { CodeEdit, Remedy } from '../diagnose/remedy.js';
import { differsFromCode } from '../inspect/traced-attribute.js';
import type { Checked } from './fix.js';
import { declined } from './fix.js';
import { isOfOneEnvironment } from './portable.js';
import { ignore } from './remedies/ignore.js';
import { keepOneOwner } from './remedies/keep-one-owner.js';
import { logInAtProvider } from './remedies/log-in-at-provider.js';
import { moveArgument } from './remedies/move-argument.js';
import { omit } from './remedies/omit.js';
import { pin } from './remedies/pin.js';
import { exempt, setArgument } from './remedies/provider-arguments.js';
import { relativePath } from './remedies/relative-path.js';
import { spellOut } from './remedies/spell-out.js';
import { useAttribute } from './remedies/use-attribute.js';
import { adopt, writeAsReturned } from './remedies/write-as-returned.js';
import { checked } from './safety.js';
import type { Symptom } from './symptom.js';
import { isProved } from './symptom.js';
import type { Performer, Workspace } from './workspace.js';

/** The others, `stop-waiting`, `do-without-file` and `upgrade`, are of a whole resource. */
export const PERFORMERS: Readonly<Record<Exclude<CodeEdit['kind'], 'stop-waiting' | 'do-without-file'>, Performer>> = {
  'write-as-returned': writeAsReturned,
  reorder: writeAsReturned,
  'use-attribute': useAttribute,
  'move-argument': moveArgument,
  'spell-out': spellOut,
  omit,
  'set-argument': setArgument,
  exempt,
  adopt,
  ignore,
  pin,
  'relative-path': relativePath,
  'log-in-at-provider': logInAtProvider,
  'keep-one-owner': keepOneOwner,
};

/** They put what the service returns into the code. */
const WRITING: readonly Remedy['kind'][] = ['write-as-returned', 'spell-out', 'adopt'];

/** Performs the remedy that the verdict names, or declines it. It never tries another. */
export function perform(symptom: Symptom, workspace: Workspace): readonly Checked[] {
  const outcomes = outcomesOf(symptom, workspace);
  const { block, scope } = symptom.instance;
  // Whatever a remedy made of a file that it may not write, the encoding is what to mend first.
  const isMisencoded = !workspace.isWritable(block) && scope.configuration.files.misencoded.has(block.file.path);
  const isForFile = (one: Checked): boolean => 'declined' in one && !['unproved', 'not-an-edit'].includes(one.declined);
  return outcomes.map((one) => (isMisencoded && isForFile(one) ? declined('not-utf-8', one.trail) : one));
}

function outcomesOf(symptom: Symptom, workspace: Workspace): readonly Checked[] {
  const { instance, change, verdict } = symptom;
  if (instance.block.type === 'module') return [declined('not-own-code')];
  if (change.approximate) return [declined('inexact-plan')];
  if (differsFromCode(symptom)) return [declined('differs-from-code')];
  if (!isProved(symptom)) return [declined('unproved')];

  const performer = (PERFORMERS as Partial<Record<Remedy['kind'], Performer>>)[verdict.remedy.kind];
  const attempts = [performer?.(symptom, workspace) ?? []].flat();
  if (attempts.length > 0) return attempts.map((attempt) => checked(attempt, symptom, workspace));
  if (!workspace.isWritable(instance.block)) return [declined('not-own-code')];
  if (WRITING.includes(verdict.remedy.kind) && isOfOneEnvironment(symptom, workspace))
    return [declined('one-environment')];
  // Advice that was made without the code may say to remove what is not there.
  const isAbsent = symptom.origin.isUnset && symptom.difference.after !== null;
  return [declined(isAbsent ? 'not-in-code' : performer ? 'no-safe-edit' : 'not-an-edit')];
}
