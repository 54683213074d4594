import { code } from '../../diagnose/phrases.js';
import type { Site } from '../../knowledge/lookup.js';
import { schemaAt } from '../../knowledge/schema.js';
import { canonical } from '../../plan/diff/canonical.js';
import { namesOf, type Path } from '../../plan/path.js';
import { entryOf, is, isBlank, type Mapping, stringsIn, type Value } from '../../plan/value.js';
import { originOf, valueAt } from '../../source/origin.js';
import { argumentOf } from '../../source/syntax/tree.js';
import { replace } from '../editing/edits.js';
import { manual } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Remedy, Workspace } from '../workspace.js';

/** An ID such as `sg-0a1b2c3d`, or an ARN. Two arguments hold one by no accident, as they might a name. */
const IDENTIFIER = /^(?:[a-z]+(?:-[a-z]+)?-[\da-f]{8,17}$|arn:)/;

interface Move {
  readonly path: Path;
  readonly to: string;
}

/** The service takes the value, but files it under another argument: a NAT gateway in `gateway_id`. */
export const wrongArgument: Remedy = (symptom, workspace) => {
  const { instance, change } = symptom;
  const move = symptom.survived ? moveOf(symptom) : undefined;
  if (!move) return undefined;
  const { block, traced, rest } = originOf(instance, move.path, change.after);
  const from = move.path.at(-1) as string;
  const argument = argumentOf(block, from);
  const why = `The value of ${code(from)} comes back in ${code(move.to)}, which is the argument for it.`;
  const trail = traced.trail.slice(0, 1).map(({ expression }) => expression);
  if (!argument || rest.length > 0 || argumentOf(block, move.to) || !wantEveryUse(symptom, move, workspace))
    return manual(symptom.cause, `${why} Move it there, for the elements and instances that have such a value.`, trail);
  const start = argument.start + (argument.file.dialect === 'json' ? 1 : 0);
  return {
    cause: symptom.cause,
    safety: 'safe',
    why,
    edits: [replace({ ...argument, start, end: start + from.length }, move.to)],
    trail,
  };
};

function wantEveryUse({ instance, change }: Symptom, move: Move, workspace: Workspace): boolean {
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

/** Looks at the object that the difference lies in, before and after, for a value that has changed its key. */
function moveOf({ knowledge, change, difference }: Symptom): Move | undefined {
  const isElement = is(difference.after, 'mapping') || is(difference.before, 'mapping');
  const end = isElement ? difference.path.length : difference.path.findLastIndex((step) => typeof step === 'string');
  const place = difference.path.slice(0, end);
  const isInList = typeof place.at(-1) === 'number';
  const objectsOf = (side: Value): [Path, Mapping][] => {
    const found = valueAt(side, isInList ? place.slice(0, -1) : place);
    const objects: [Path, Value][] = is(found, 'list')
      ? found.items.map((item, at) => [[...place.slice(0, -1), at], item])
      : [[place, found]];
    return objects.filter((pair): pair is [Path, Mapping] => is(pair[1], 'mapping'));
  };
  for (const [path, planned] of objectsOf(change.after)) {
    for (const [, returned] of objectsOf(change.before)) {
      const [from, to] = movedKeys(planned, returned, { knowledge, type: change.type, names: namesOf(path) }) ?? [];
      const isThisOne = isElement || difference.path[end] === from || difference.path[end] === to;
      if (from && to && isThisOne) return { path: [...path, from], to };
    }
  }
  return undefined;
}

function movedKeys(
  planned: Mapping,
  returned: Mapping,
  { knowledge, type, names }: Site,
): [string, string] | undefined {
  for (const [from, value] of planned.entries) {
    const texts = stringsIn(value);
    const isLost = !stringsIn(entryOf(returned, from)).some((text) => texts.includes(text));
    if (texts.length === 0 || !texts.every((text) => IDENTIFIER.test(text)) || !isLost) continue;
    const holders = [...returned.entries].filter(([to, old]) => {
      const [now, schema] = [entryOf(planned, to), schemaAt({ knowledge, type, names: [...names, to] })];
      const isFree = isBlank(now) || is(now, 'unknown') || canonical(now) === canonical(old);
      return (
        isFree &&
        schema?.readOnly === false &&
        to !== 'id' &&
        stringsIn(old).sort().join() === texts.toSorted().join() &&
        is(old, 'list') === is(value, 'list')
      );
    });
    if (holders.length === 1 && holders[0]) return [from, holders[0][0]];
  }
  return undefined;
}
