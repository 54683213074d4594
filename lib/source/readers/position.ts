import { scalarText } from '../../plan/value.js';
import { type Expression, entryNamed, type Form, type Step } from '../syntax/tree.js';

/** Any key or index. No key of the user's has a NUL in it. */
export const ANY = '\0any';
/** Any index of a list. */
export const INDEX = '\0index';
/** A member of a set, which is also its own key. */
export const MEMBER = '\0member';

/** Where an edited value lies in the value of an expression: `['tags', 'Name']` in `{ tags = { Name = … } }`. */
export interface ValuePosition {
  readonly path: readonly string[];
  /** What lies there is the value itself, something computed from it, or something that it chose as a condition or key. */
  readonly as: 'itself' | 'computed' | 'chosen';
}

/** An edit of `content` gives another text or order. One of `presence` takes the value out, or makes it null. */
export type EditKind = 'content' | 'presence';

export const isWildcard = (key: string): boolean => key.startsWith('\0');

const mayBeIndex = (key: string): boolean => isWildcard(key) || /^\d+$/.test(key);

export const inside = (key: string, { path, as }: ValuePosition): ValuePosition => ({ path: [key, ...path], as });

export const computed = ({ as }: ValuePosition): ValuePosition => ({ path: [], as: as === 'chosen' ? as : 'computed' });

export const CHOSEN: ValuePosition = { path: [], as: 'chosen' };

export const keyOf = (key: Expression | undefined): string =>
  (key?.kind === 'literal' ? scalarText(key.value) : undefined) ?? ANY;

/** Where it lies in one member of the collection. None if it lies in another. */
export function inMember(position: ValuePosition, key = ANY): ValuePosition[] {
  const [first, ...path] = position.path;
  if (first === undefined) return [position];
  const mayBeIt = first === key || first === ANY || key === ANY || (isWildcard(first) && mayBeIndex(key));
  return mayBeIt ? [{ ...position, path }] : [];
}

export function afterSteps(start: ValuePosition, steps: readonly Step[]): ValuePosition[] {
  let positions = [start];
  for (const [at, { key }] of steps.entries()) {
    if (!key) return positions.flatMap((position) => afterSplat(position, steps.slice(at + 1)));
    positions = positions.flatMap((position) => inMember(position, keyOf(key)));
  }
  return positions;
}

/** A splat takes a list's members, or else the value as a list of one. */
function afterSplat(position: ValuePosition, steps: readonly Step[]): ValuePosition[] {
  // In `a.*.id[0]` the index is of the list of IDs, and in `a[*].id[0]` of each ID.
  if (steps.some(({ file, start }) => file.text[start] === '[')) return [computed(position)];
  const [first = ANY] = position.path;
  const asItem = mayBeIndex(first) ? inMember(position) : [];
  return (first === INDEX ? asItem : [...asItem, position])
    .flatMap((item) => afterSteps(item, steps))
    .map((item) => inside(INDEX, item));
}

/** Where it lies once a variable's type has made sets of lists. */
export function afterType(position: ValuePosition, type: Expression | undefined): ValuePosition {
  const [first, ...path] = position.path;
  if (type?.kind !== 'call' || first === undefined) return position;
  const [inner] = type.parameters;
  if (type.name === 'optional') return afterType(position, inner);
  const member = afterType({ ...position, path }, type.name === 'object' ? entryNamed(inner, first)?.value : inner);
  return inside(type.name === 'set' ? MEMBER : first, member);
}

/** Whether the edit may change which keys a collection has, and so its length. */
export function changesKeys({ path }: ValuePosition, kind: EditKind): boolean {
  return path.length === 0 || path[0] === MEMBER || (path.length === 1 && kind === 'presence');
}

/** Whether the edit leaves the value as null, or as empty, as it was. */
export function keepsBeingSet(position: ValuePosition, kind: EditKind): boolean {
  return position.path.length === 0 ? kind === 'content' && position.as === 'itself' : !changesKeys(position, kind);
}

const renumbered = (position: ValuePosition, key = INDEX): ValuePosition[] =>
  inMember(position).map((one) => inside(key, one));

/** Where it lies in the result of a call that is given it. A function that is not known here may put it anywhere. */
export function afterCall(
  call: Form<'call'>,
  parameter: Expression,
  given: ValuePosition,
  kind: EditKind,
): ValuePosition[] {
  const at = call.parameters.indexOf(parameter);
  const [position = given] = call.expands && at === call.parameters.length - 1 ? inMember(given) : [];
  switch (call.name) {
    case 'sensitive':
    case 'nonsensitive':
    case 'tomap':
    case 'tostring':
    case 'merge':
    case 'try':
    case 'coalesce':
    case 'coalescelist':
      return [position];
    case 'tolist':
    case 'concat':
    case 'compact':
    case 'values':
      return renumbered(position);
    case 'toset':
      return renumbered(position, MEMBER);
    case 'flatten':
      return flattened(position);
    // In a variable's type, the value is the default of an `optional()`.
    case 'optional':
    case 'object':
      return [position];
    case 'map':
    case 'list':
    case 'set':
      return [inside(ANY, position)];
    case 'one':
      return inMember(position);
    case 'lookup':
      return at === 0 ? inMember(position, keyOf(call.parameters[1])) : [at === 1 ? CHOSEN : position];
    case 'element':
      return at === 0 ? inMember(position) : [CHOSEN];
    case 'zipmap':
      return at === 0 ? [CHOSEN] : renumbered(position);
    case 'keys':
    case 'length':
      return changesKeys(position, kind) ? [computed(position)] : [];
    case 'can':
      return keepsBeingSet(position, kind) ? [] : [computed(position)];
    default:
      return [computed(position)];
  }
}

/** Each leading index may be that of a list, which is flattened, or the key of an object, which is not. */
function flattened(position: ValuePosition): ValuePosition[] {
  return inMember(position).flatMap((item) => {
    const [first = ''] = item.path;
    const isList = first === INDEX || first === MEMBER;
    return [...(isList ? [] : [inside(INDEX, item)]), ...(mayBeIndex(first) ? flattened(item) : [])];
  });
}
