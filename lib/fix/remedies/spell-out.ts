import { resourceWithArn } from '../../diagnose/code/references.js';
import { isPolicy } from '../../diagnose/equivalence/policy.js';
import { namesAccess } from '../../knowledge/access.js';
import type { KnownType } from '../../knowledge/lookup.js';
import { siteAt } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { exact } from '../../plan/diff/canonical.js';
import { documentIn } from '../../plan/json/lossless.js';
import { namesOf } from '../../plan/path.js';
import { is, isBlank, isZero, mapping, unmarked, type Value } from '../../plan/value.js';
import { kindOf } from '../../source/module.js';
import { valueAt } from '../../source/origin.js';
import { sourceOf } from '../../source/syntax/tree.js';
import { asDefault, asRespelling, mayBeAnothers } from '../doubt.js';
import { addArgument, addNestedBlock } from '../editing/edits.js';
import { blockText } from '../editing/hcl.js';
import type { Edit } from '../fix.js';
import { declined } from '../fix.js';
import { Respelling } from '../respelling.js';
import type { Symptom } from '../symptom.js';
import type { Performer, Workspace } from '../workspace.js';
import { throughInput } from './inputs.js';
import { addedItem, fitsAtTheEnd } from './lists.js';
import { respelledDocument } from './respell-document.js';

export const spellOut: Performer = (symptom, workspace) => {
  const { difference, verdict } = symptom;
  if (verdict.cause === 'empty-value') return asRespelling(symptom, spelledOut(symptom, workspace));
  if (documentIn(unmarked(difference.after)) !== undefined)
    return asDefault(symptom, respelledDocument(symptom, workspace), workspace);
  const isAboutAccess = namesAccess(siteAt(symptom, difference.path)) || mayOpenAccess(unmarked(difference.before));
  // A boundary that this code declares is the user's own.
  const isDeclared = resourceWithArn(unmarked(difference.before), symptom.instance, workspace) !== undefined;
  if (isAboutAccess && !isDeclared && mayBeAnothers(symptom, workspace)) return declined('may-open-access');
  if (difference.shape === 'removed' && !symptom.origin.isUnset) {
    const edits = isAboutAccess ? undefined : (addedBlock(symptom, workspace) ?? addedItem(symptom, workspace));
    return edits && { way: 'in-place', edits, doubts: ['may-be-anothers'] };
  }
  return asDefault(symptom, spelledOut(symptom, workspace), workspace) ?? throughInput(symptom, workspace);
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
  const lines = linesFor(name, value, names, symptom, writerOfConfigurable(symptom, workspace));
  if (!lines) return undefined;
  return schema?.block ? addNestedBlock(origin.block, lines.join('\n\n')) : addArgument(origin.block, lines.join('\n'));
}

/** One more block beside those of its kind that the code has. */
function addedBlock(symptom: Symptom, workspace: Workspace): Edit[] | undefined {
  const {
    origin: { block, rest },
    difference,
    path,
    instance,
  } = symptom;
  const names = namesOf(path);
  const last = block.blocks.findLast((inner) => kindOf(inner) === names.at(-1));
  const schema = schemaAt({ ...symptom, names });
  // With a `dynamic` block, another workspace may give that very element already.
  const isWrittenOut = block.blocks.every((inner) => inner.type !== 'dynamic' || kindOf(inner) !== names.at(-1));
  if (!last || rest.length > 0 || !schema?.block || schema.single || !isWrittenOut || !fitsAtTheEnd(symptom))
    return undefined;
  if (block.type === 'content' || block.file.dialect !== 'hcl' || !is(difference.before, 'mapping')) return undefined;
  const wanted = exact(difference.before);
  if (
    !workspace.allSiblingsHave(
      instance,
      `${last.start} ${wanted}`,
      (other) => exact(other.difference.before) === wanted,
    )
  )
    return undefined;
  const [text] = linesFor(last.type, difference.before, names, symptom, writerOfConfigurable(symptom, workspace)) ?? [];
  const isThere = text && sourceOf(block).replace(/\s/g, '').includes(text.replace(/\s/g, ''));
  return text && !isThere ? addNestedBlock(block, text, last) : undefined;
}

/** A secret that only the provider sets, such as a hash, is not written, and so is no reason to write nothing. */
function writerOfConfigurable(symptom: Symptom, workspace: Workspace): Respelling {
  const { difference } = symptom;
  const before = configurable(difference.before, symptom, namesOf(difference.path));
  return new Respelling({ ...symptom, difference: { ...difference, before } }, workspace);
}

function isOnlyElement({ change, path }: Symptom): boolean {
  const lists = path.flatMap((step, at) =>
    typeof step === 'number' ? [valueAt(change.after, path.slice(0, at))] : [],
  );
  return lists.every((list) => is(list, 'list') && list.items.length === 1);
}

/** An argument, or nested blocks with what can be configured in them. Undefined if a value may not be written. */
function linesFor(
  name: string,
  value: Value,
  names: readonly string[],
  symptom: Symptom,
  respelling: Respelling,
): string[] | undefined {
  const { knowledge, type } = symptom;
  if (!schemaAt({ knowledge, type, names })?.block) {
    const text = respelling.written(
      configurable(value, symptom, names),
      { expression: symptom.origin.block, context: symptom.instance.context },
      names,
    );
    return text === undefined ? undefined : [`${name} = ${text}`];
  }
  const blocks = (is(value, 'list') ? value.items : [value]).map((item) => {
    const entries = [...(is(item, 'mapping') ? item.entries : [])].filter(([key, entry]) => {
      const schema = schemaAt({ knowledge, type, names: [...names, key] });
      return schema?.required || (!schema?.readOnly && !isBlank(entry) && !schema?.deprecated);
    });
    const lines = entries.map(([key, entry]) => linesFor(key, entry, [...names, key], symptom, respelling));
    return lines.includes(undefined) ? undefined : blockText(name, (lines as string[][]).flat());
  });
  return blocks.includes(undefined) ? undefined : (blocks as string[]);
}

/** An object without what is null in it, or is the provider's to set. */
function configurable(value: Value, { knowledge, type }: KnownType, names: readonly string[]): Value {
  if (!is(value, 'mapping')) return value;
  const kept = [...value.entries].filter(
    ([key, entry]) => entry !== null && !schemaAt({ knowledge, type, names: [...names, key] })?.readOnly,
  );
  return mapping(kept.map(([key, entry]) => [key, configurable(entry, { knowledge, type }, [...names, key])]));
}
