import { schemaAt } from '../../knowledge/schema.js';
import { namesOf } from '../../plan/path.js';
import { isZero } from '../../plan/value.js';
import { argumentOf, argumentsWithin, namesIn, referencesIn, sourceOf } from '../../source/syntax/tree.js';
import { bornAs, type Hop, isListed, membersOf, type Traced } from '../../source/traced.js';
import { asRespelling } from '../doubt.js';
import { remove, replace } from '../editing/edits.js';
import type { Edit, Proposal } from '../fix.js';
import { Respelling } from '../respelling.js';
import type { Symptom } from '../symptom.js';
import type { Performer, Workspace } from '../workspace.js';
import { exchanging, nullIfNoItems } from '../wrapper.js';
import { onlyWhereKept, onlyWithContent } from './conditional.js';
import { withoutRepeat } from './lists.js';
import { omitTag } from './omit-tag.js';

/** Leaves out an empty value or block that does not come back. */
export const omit: Performer = (symptom, workspace) => {
  const { verdict, difference, origin } = symptom;
  const { what, unless } = verdict.remedy.kind === 'omit' ? verdict.remedy : {};
  if (unless) return onlyWhereKept(symptom, unless);
  if (what === 'repeated-item') return withoutRepeat(symptom, workspace);
  if (verdict.cause === 'tag-conflict') return omitTag(symptom, workspace);
  const edits = leftOut(symptom, workspace);
  if (!origin.traced.block || difference.shape !== 'added')
    return asRespelling(symptom, edits) ?? withoutValue(symptom, workspace);
  if (edits) return { way: 'in-place', edits };
  return what === 'value' || origin.rest.length > 0 ? undefined : onlyWithContent(symptom, what === 'switched-off');
};

/** A value that is not empty, and that a fact says to leave out. Any other value of a variable still passes. */
function withoutValue(symptom: Symptom, workspace: Workspace): Proposal | undefined {
  const {
    origin: { traced, rest },
    verdict,
    path,
  } = symptom;
  const [use] = traced.trail;
  const isRequired = schemaAt({ ...symptom, names: namesOf(path) })?.required;
  if (rest.length > 0 || !use?.whole || isRequired || isZero(traced.value ?? null)) return undefined;
  const respelling = new Respelling(symptom, workspace);
  const mayBeExchanged = use.expression.kind === 'traversal' && verdict.cause === 'not-persisted';
  const edits =
    mayBeExchanged && typeof traced.value === 'string'
      ? respelling.wrapping(traced, exchanging(sourceOf(use.expression), traced.value, 'null'))
      : respelling.removal(traced);
  return edits && { way: 'in-place', edits };
}

const isEmpty = (traced: Traced): boolean =>
  traced.value === undefined
    ? isListed(traced) && membersOf(traced).every((member) => traced.block && isEmpty(member))
    : isZero(traced.value);

/** A variable may refuse null, or put a default in its place. */
function passesNull({ expression, context }: Hop): boolean {
  const [first, name] = namesIn(expression);
  const variable = first === 'var' ? context.scope.module.blocks.get(`var.${name}`) : undefined;
  const type = argumentOf(variable, 'type');
  return argumentOf(variable, 'nullable') === undefined && !(type && sourceOf(type).includes('optional('));
}

function leftOut(symptom: Symptom, workspace: Workspace): Edit[] | undefined {
  const { origin, path } = symptom;
  const { traced } = origin;

  const isRequired = schemaAt({ ...symptom, names: namesOf(path) })?.required;
  if (origin.rest.length > 0 || !isEmpty(traced) || traced.value === null || isRequired) return undefined;
  if (traced.block) {
    // A block with a reference in it may not be empty in another instance or workspace.
    const isConstant = argumentsWithin(traced.block).every(({ value }) => referencesIn(value).length === 0);
    return isConstant && !['content', 'dynamic'].includes(traced.block.type) ? [remove(traced.block)] : undefined;
  }

  const respelling = new Respelling(symptom, workspace);
  const born = bornAs(traced);
  if (traced.trail.length === 1) return respelling.removal(traced);
  // A variable stays connected, for the day when it is not empty.
  const isPassedOn = traced.trail.every(({ expression }) => expression === born || expression.kind === 'traversal');
  if (born && isPassedOn && traced.trail.every(passesNull) && respelling.isOwn(born, 'presence'))
    return [replace(born, 'null')];

  // Others need the empty value, so it is turned into null at this use alone.
  const [use] = traced.trail;
  const isOwnReference = use?.whole && use.expression.kind === 'traversal' && workspace.isWritable(use.expression);
  if (!isOwnReference) return undefined;
  const reference = sourceOf(use.expression);
  if (traced.value === '') return respelling.wrapping(traced, exchanging(reference, '', 'null'));
  return traced.members ? respelling.wrapping(traced, nullIfNoItems(reference)) : undefined;
}
