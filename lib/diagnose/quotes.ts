// The HCL that a remedy quotes. Each piece is valid as it stands, and is left out where following it could do harm.

import { namesAccess } from '../knowledge/access.js';
import { MIRRORS } from '../knowledge/conventions.js';
import type { KnownType, Site } from '../knowledge/lookup.js';
import { factsAt, siteAt } from '../knowledge/lookup.js';
import { schemaAt, schemasAlong } from '../knowledge/schema.js';
import { isUsersKey } from '../knowledge/sites.js';
import { hclOf, isBareName, quoted } from '../plan/hcl.js';
import { documentIn } from '../plan/json/lossless.js';
import type { Path } from '../plan/path.js';
import { namesOf } from '../plan/path.js';
import type { Value } from '../plan/value.js';
import { is, isBlank, isZero, scalarText } from '../plan/value.js';
import { valueAt } from '../source/origin.js';
import { isPolicy } from './equivalence/policy.js';
import type { Quote, Remedy } from './remedy.js';
import type { Observation } from './rule.js';

/** What an API returns in the place of a secret. */
const STARRED = /\*{3}/;
/** A value with control characters is better copied from the state. */
const UNPRINTABLE = /[^\P{C}\n\t]/u;

function isQuotable(value: Value): boolean {
  if (is(value, 'list')) return value.items.every(isQuotable);
  if (typeof value !== 'string') return scalarText(value) !== undefined;
  return !STARRED.test(value) && !UNPRINTABLE.test(value) && documentIn(value) === undefined;
}

const hasPrintablePath = ({ names }: Site): boolean => !UNPRINTABLE.test(names.join(''));

/** The provider alone gives it a value, so the configuration can neither set nor ignore it. */
export const isReadOnly = (site: Site): boolean => schemasAlong(site).some(({ readOnly }) => readOnly);

export const READ_ONLY = { kind: 'none', because: 'read-only' } as const satisfies Remedy;

/** The line that makes the configuration say what the service returns. */
export function settingOf(seen: Observation): Remedy['setting'] {
  const { before: value, path } = seen.difference;
  const [holder, name] = [path.at(-2), path.at(-1)];
  const isArgument = typeof name === 'string' && !isReadOnly(seen) && !schemaAt(seen)?.block;
  if (!isArgument || !isQuotable(value) || !hasPrintablePath(seen) || is(seen.difference.after, 'sensitive'))
    return undefined;
  // An empty value can be configured only in place of another. In place of a target or a key, it takes that away.
  if (isBlank(value) && !isZero(seen.after)) return undefined;

  const lineFor = (key: string): Quote => ({ hcl: `${key} = ${hclOf(value)}`, path, value });
  if (isBareName(name) && !isUsersKey(seen)) return { line: lineFor(name) };
  const isInMap = typeof holder === 'string' && isBareName(holder);
  return isInMap ? { line: lineFor(quoted(name)), map: configuredName(holder) } : undefined;
}

/** A key of `tags_all` is configured, and ignored, in `tags`. */
const configuredName = (name: string): string => (name === 'value' ? name : (MIRRORS.get(name) ?? name));

/** The steps that `ignore_changes` can take to the attribute. It cannot reach into a set. */
function reachablePath(seen: Observation): Path | undefined {
  const { path } = seen.difference;
  // An element that comes or goes has no fixed place, so its list is meant.
  const steps = path.slice(0, path.findLastIndex((step) => typeof step === 'string') + 1);
  const schemas = schemasAlong(seen);
  const entersSet = (step: Path[number], at: number): boolean => {
    if (typeof step === 'string') return false;
    const collection = schemas[namesOf(steps.slice(0, at)).length - 1];
    const element = valueAt(seen.change.after, steps.slice(0, at + 1));
    return collection ? collection.type === 'set' : is(element, 'mapping') && element.whole === true;
  };
  return steps.some(entersSet) ? undefined : steps;
}

/** Ignored, a policy would keep access that the code has revoked, and a list of blocks would freeze those that stay. */
function wouldFreezeMore({ difference, change, before, after }: Observation): boolean {
  if ([before, after].some((side) => isPolicy(documentIn(side) ?? null))) return true;
  if (typeof difference.path.at(-1) !== 'number' || !is(before ?? after, 'mapping')) return false;
  const lengthIn = (side: Value): number => {
    const blocks = valueAt(side, difference.path.slice(0, -1));
    return is(blocks, 'list') ? blocks.items.length : 0;
  };
  return (before === null || after === null) && lengthIn(change.before) > 0 && lengthIn(change.after) > 0;
}

/** Text leaves out the blocks that do not change, so the position of one among several is a guess. */
function hasGuessedIndex(seen: Observation): boolean {
  const { path } = seen.difference;
  const schemas = schemasAlong(seen);
  const isAmongSeveral = (step: Path[number], at: number): boolean =>
    typeof step === 'number' && !schemas[namesOf(path.slice(0, at)).length - 1]?.single;
  return seen.format === 'text' && path.slice(0, -1).some(isAmongSeveral);
}

/** An entry of `ignore_changes`, as people write it: `tags["Name"]`, `scaling_config[0].desired_size`. */
export function ignoreEntry(known: KnownType, path: Path): string {
  const steps = path.map((step, at) => {
    if (typeof step === 'number') return `[${step}]`;
    if (at === 0) return path.length > 1 ? configuredName(step) : step;
    const isKey = isUsersKey(siteAt(known, path.slice(0, at + 1))) || !isBareName(step);
    return isKey ? `[${quoted(step)}]` : `.${step}`;
  });
  return steps.join('');
}

/** There is none for what grants access, where it has no effect, or where only a whole set around the attribute would do. */
export function ignorableOf(seen: Observation): Remedy['ignorable'] {
  if (factsAt('exemption', seen).length > 0) return undefined;
  const path =
    hasPrintablePath(seen) && !isReadOnly(seen) && !wouldFreezeMore(seen) && !namesAccess(seen)
      ? reachablePath(seen)
      : undefined;
  if (typeof path?.[0] !== 'string' || !isBareName(path[0])) return undefined;
  return { entry: { hcl: ignoreEntry(seen, path), path }, hasGuessedIndex: hasGuessedIndex(seen) || undefined };
}
