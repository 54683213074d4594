// The HCL that advice quotes. Each snippet is valid as it stands, and is left out where following it could do harm.

import { MIRRORS } from '../knowledge/conventions.js';
import { schemaAt, schemasAlong } from '../knowledge/schema.js';
import { isUsersKey } from '../knowledge/sites.js';
import { documentIn } from '../plan/json/lossless.js';
import { formatPath, namesOf, type Path } from '../plan/path.js';
import { entryOf, is, isBlank, isZero, scalarText, type Value } from '../plan/value.js';
import { isPolicy } from './equivalence/policy.js';
import { code } from './phrases.js';
import type { Observation } from './rule.js';

const IDENTIFIER = /^[A-Za-z_][\w-]*$/;
/** What an API returns in the place of a secret. */
const STARRED = /\*{3}/;
/** HCL has no `\b` or `\f`, and a value with such characters is better copied from the state. */
const UNPRINTABLE = /[^\P{C}\n\t]/u;

const quoted = (text: string): string => JSON.stringify(text).replace(/[$%]\{/g, (opener) => opener.charAt(0) + opener);

/** A scalar or a list of scalars, as `write` gives its strings. */
function literalOf(value: Value, write: (text: string) => string): string | undefined {
  if (is(value, 'list')) {
    const items = value.items.map((item) => literalOf(item, write));
    return items.includes(undefined) ? undefined : `[${items.join(', ')}]`;
  }
  if (typeof value !== 'string') return scalarText(value);
  return STARRED.test(value) || UNPRINTABLE.test(value) || documentIn(value) !== undefined ? undefined : write(value);
}

const isPathShownWhole = ({ shown, difference }: Observation): boolean =>
  shown.path === formatPath(difference.path) && !UNPRINTABLE.test(namesOf(difference.path).join(''));

/** The provider alone gives it a value, so the configuration can neither set nor ignore it. */
export const isReadOnly = (seen: Observation): boolean => schemasAlong(seen).some(({ readOnly }) => readOnly);

/** The line that makes the configuration say what the service returns. */
export function asReturned(seen: Observation): string | undefined {
  const { before, difference, shown } = seen;
  const [holder, name] = [difference.path.at(-2), difference.path.at(-1)];
  // Only a value that people are shown whole, and so holds no secret, may be quoted.
  const isShownWhole = literalOf(before, (text) => JSON.stringify(text)) === shown.before && isPathShownWhole(seen);
  if (!isShownWhole || typeof name !== 'string' || isReadOnly(seen) || schemaAt(seen)?.block) return undefined;

  // An empty value can be configured only in place of another. In place of a target or a key, it takes that away.
  if (isBlank(before) && !isZero(seen.after)) return undefined;

  const value = literalOf(before, quoted);
  if (IDENTIFIER.test(name) && !isUsersKey(seen)) return `${name} = ${value}`;
  if (typeof holder !== 'string' || !IDENTIFIER.test(holder)) return undefined;
  return `${sourceOf(holder)} = {\n  # Keep the other keys.\n  ${quoted(name)} = ${value}\n}`;
}

/** A key of `tags_all` is configured, and ignored, in `tags`. */
const sourceOf = (name: string): string => (name === 'value' ? name : (MIRRORS.get(name) ?? name));

function stepInto(value: Value, step: Path[number]): Value {
  if (typeof step === 'string') return entryOf(value, step);
  return (is(value, 'list') ? value.items[step] : null) ?? null;
}

/** The steps that `ignore_changes` can take to the attribute. It cannot reach into a set. */
function reachablePath(seen: Observation): Path | undefined {
  const { path } = seen.difference;
  // An element that comes or goes has no fixed place, so its list is meant.
  const steps = path.slice(0, path.findLastIndex((step) => typeof step === 'string') + 1);
  const schemas = schemasAlong(seen);
  let value = seen.change.after;
  for (const [at, step] of steps.entries()) {
    value = stepInto(value, step);
    if (typeof step === 'string') continue;
    const collection = schemas[namesOf(steps.slice(0, at)).length - 1];
    if (collection ? collection.type === 'set' : is(value, 'mapping') && value.whole) return undefined;
  }
  return steps;
}

/** Ignored, a policy would keep access that the code has revoked, and a list of blocks would freeze those that stay. */
function wouldFreezeMore({ difference, change, before, after }: Observation): boolean {
  if ([before, after].some((side) => isPolicy(documentIn(side) ?? null))) return true;
  if (typeof difference.path.at(-1) !== 'number' || !is(before ?? after, 'mapping')) return false;
  const lengthIn = (side: Value): number => {
    const blocks = difference.path.slice(0, -1).reduce(stepInto, side);
    return is(blocks, 'list') ? blocks.items.length : 0;
  };
  return (before === null || after === null) && lengthIn(change.before) > 0 && lengthIn(change.after) > 0;
}

/** The narrowest entry for `ignore_changes`. There is none where only a whole set around the attribute would do. */
function ignorable(seen: Observation): string | undefined {
  const path = isPathShownWhole(seen) && !isReadOnly(seen) && !wouldFreezeMore(seen) ? reachablePath(seen) : undefined;
  const [first, ...rest] = path ?? [];
  if (typeof first !== 'string' || !IDENTIFIER.test(first) || first === 'for') return undefined;
  const steps = rest.map((step, at) => {
    if (typeof step === 'number') return `[${step}]`;
    const isKey = isUsersKey({ ...seen, names: namesOf([first, ...rest.slice(0, at + 1)]) });
    return isKey || !IDENTIFIER.test(step) ? `[${quoted(step)}]` : `.${step}`;
  });
  return (rest.length > 0 ? sourceOf(first) : first) + steps.join('');
}

export function ignoreChanges(seen: Observation): string | undefined {
  const entry = ignorable(seen);
  return entry && `lifecycle {\n  ignore_changes = [${entry}]\n}`;
}

/** Text leaves out the blocks that do not change, so the position of one among several is a guess. */
function hasGuessedIndex(seen: Observation): boolean {
  const { path } = seen.difference;
  const schemas = schemasAlong(seen);
  const isAmongSeveral = (step: Path[number], at: number): boolean =>
    typeof step === 'number' && !schemas[namesOf(path.slice(0, at)).length - 1]?.single;
  return seen.format === 'text' && path.slice(0, -1).some(isAmongSeveral);
}

/** "add `x` to `ignore_changes`, which …", or undefined where it cannot be done. */
export function ignoring(seen: Observation): string | undefined {
  const entry = ignorable(seen);
  const check = hasGuessedIndex(seen) ? ' (check its indexes, which a text plan does not show)' : '';
  return entry && `add ${code(entry)} to \`ignore_changes\`${check}, which also hides every real change to it`;
}

/** A sentence with a space in front, or nothing. */
export function lastResort(seen: Observation): string {
  const how = ignoring(seen);
  return how ? ` As a last resort, ${how}.` : '';
}
