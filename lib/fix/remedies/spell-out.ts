import { isPolicy } from '../../diagnose/equivalence/policy.js';
import { resourceWithArn } from '../../inspect/references.js';
import { namesAccess } from '../../knowledge/access.js';
import { siteAt } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { exact } from '../../plan/diff/canonical.js';
import { documentIn } from '../../plan/json/lossless.js';
import { namesOf } from '../../plan/path.js';
import { is, isZero, unmarked, type Value } from '../../plan/value.js';
import { valueAt } from '../../source/origin.js';
import { asDefault, asRespelling, mayBeAnothers } from '../doubt.js';
import { addArgument, addNestedBlock } from '../editing/edits.js';
import type { Edit } from '../fix.js';
import { declined } from '../fix.js';
import { Respelling } from '../respelling.js';
import { returnedLines } from '../returned-lines.js';
import type { Symptom } from '../symptom.js';
import type { Performer, Workspace } from '../workspace.js';
import { addedElement } from './added-element.js';
import { addedKey } from './added-key.js';
import { throughInput } from './inputs.js';
import { respelledDocument } from './respell-document.js';

export const spellOut: Performer = (symptom, workspace) => {
  const { difference, verdict } = symptom;
  if (verdict.cause === 'empty-value')
    return asRespelling(symptom, spelledOut(symptom, workspace)) ?? addedElement(symptom, workspace);
  if (documentIn(unmarked(difference.after)) !== undefined)
    return asDefault(symptom, respelledDocument(symptom, workspace), workspace);
  const isAboutAccess = namesAccess(siteAt(symptom, difference.path)) || mayOpenAccess(unmarked(difference.before));
  // A boundary that this code declares is the user's own.
  const isDeclared = resourceWithArn(unmarked(difference.before), symptom.instance, workspace) !== undefined;
  if (isAboutAccess && !isDeclared && mayBeAnothers(symptom, workspace)) return declined('may-open-access');
  if (difference.shape === 'removed' && !symptom.origin.isUnset) return addedElement(symptom, workspace);
  return (
    asDefault(symptom, spelledOut(symptom, workspace), workspace) ??
    throughInput(symptom, workspace) ??
    addedKey(symptom, workspace)
  );
};

/** A switch, a policy, or a list of rules or members. */
const mayOpenAccess = (value: Value): boolean =>
  value === true || is(value, 'list') || isPolicy(documentIn(value) ?? null);

/** Edits that set an attribute, which the code leaves out or leaves empty, to its returned value. */
export function spelledOut(symptom: Symptom, workspace: Workspace): Edit[] | undefined {
  const { origin, difference, change, instance } = symptom;
  const respelling = new Respelling(symptom, workspace);
  const [returned, planned] = [unmarked(difference.before), unmarked(difference.after)];
  if (!origin.isUnset) {
    const isEmpty = origin.rest.length === 0 && difference.shape === 'value' && origin.traced.value !== undefined;
    return isEmpty && isZero(origin.traced.value ?? null)
      ? respelling.edits(origin.traced, planned, returned)
      : undefined;
  }
  const [name, ...below] = origin.rest;
  if (typeof name !== 'string' || origin.instance !== instance) return undefined;
  const path = symptom.path.slice(0, symptom.path.length - below.length);
  const value = below.length === 0 && difference.shape === 'value' ? returned : valueAt(change.before, path);
  if (!origin.traced.block) return below.length === 0 ? respelling.addition(origin.traced, name, value) : undefined;

  // The new line is in every instance of the block, so each of them must want it.
  const key = `${origin.block.start} ${exact(difference.before)}`;
  const needsEdit = (other: Symptom): boolean =>
    other.origin.block === origin.block && exact(other.difference.before) === exact(difference.before);
  const isRepeated = origin.block.type === 'content' && !isOnlyElement(symptom);
  if (isRepeated || origin.block.file.dialect !== 'hcl' || !workspace.allSiblingsHave(instance, key, needsEdit))
    return undefined;
  const names = namesOf(path);
  const schema = schemaAt({ ...symptom, names });
  if (schema?.readOnly || (!schema && is(value, 'list') && value.items.some((item) => is(item, 'mapping'))))
    return undefined;
  const lines = returnedLines(name, value, names, symptom, workspace);
  if (!lines) return undefined;
  return schema?.block ? addNestedBlock(origin.block, lines.join('\n\n')) : addArgument(origin.block, lines.join('\n'));
}

function isOnlyElement({ change, path }: Symptom): boolean {
  const lists = path.flatMap((step, at) =>
    typeof step === 'number' ? [valueAt(change.after, path.slice(0, at))] : [],
  );
  return lists.every((list) => is(list, 'list') && list.items.length === 1);
}
