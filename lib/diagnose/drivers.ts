import { MIRRORS } from '../knowledge/conventions.js';
import type { Difference } from '../plan/diff/differences.js';
import type { ResourceChange } from '../plan/model.js';
import { overlaps } from '../plan/path.js';
import { contains, is, isBlank, isZero, unmarked } from '../plan/value.js';

const REPLACED_FOR_NO_ATTRIBUTE = new Set(['replace_because_tainted', 'replace_by_request', 'replace_by_triggers']);

const SOURCES = new Set(MIRRORS.values());

export const isUnknown = ({ after }: Difference): boolean => is(unmarked(after), 'unknown');

/** Text does not show a secret's value, so it cannot be compared between plans. */
export const isHidden = ({ after, before, shape }: Difference): boolean =>
  shape !== 'marking' && shape !== 'order' && is(unmarked(after ?? before), 'withheld');

/** Text does not show these at all, and older providers make them whenever an element of a set changes. */
function isFaint({ before, after, shape, path }: Difference): boolean {
  if (shape !== 'value' || !isZero(before) || !isZero(after)) return false;
  return path.some(Number.isInteger) || ((before ?? after) === '' && path.length === 1);
}

/** `insecure_value` also turns unknown when it is `value` that is set. */
const isComputedSource = (difference: Difference): boolean =>
  difference.path[0] === 'insecure_value' && isUnknown(difference) && isZero(difference.before);

const placeOf = ({ path: [name, key] }: Difference): [string, string] => [
  MIRRORS.get(String(name)) ?? String(name),
  String(key ?? '*'),
];

/**
 * When a provider-wide default tag gets a new value, the refresh takes the old one for the resource's own. The plan
 * removes that leftover from `tags`, and the change itself shows only in `tags_all`.
 */
function sourcesAmong(
  all: readonly Difference[],
  copies: readonly Difference[],
): Record<'sources' | 'leftovers', Difference[]> {
  const edits = copies.filter(({ path, after }) => path.length === 2 && path[0] !== 'output' && after !== null);
  const edited = new Set(edits.map((edit) => placeOf(edit).join('.')));
  const isLeftover = (one: Difference): boolean =>
    one.after === null && one.path.length === 2 && edited.has(placeOf(one).join('.'));
  // `tags` that only go from null to `{}` do not account for a key in `tags_all`.
  const hasKeys = copies.some(({ path }) => path.length > 1);
  const isIdle = (one: Difference): boolean =>
    hasKeys && one.path.length === 1 && isBlank(one.before) && isBlank(one.after);
  const candidates = all.filter((one) => SOURCES.has(String(one.path[0])) && !isComputedSource(one) && !isIdle(one));
  return { sources: candidates.filter((one) => !isLeftover(one)), leftovers: candidates.filter(isLeftover) };
}

/** The differences that only repeat another, and those that they repeat. */
function mirrorsAmong(all: readonly Difference[]): { mirrors: Set<Difference>; mirrored: Set<Difference> } {
  const copies = all.filter(({ path }) => MIRRORS.has(String(path[0])));
  const { leftovers, sources } = sourcesAmong(all, copies);
  const matching = (some: readonly Difference[], others: readonly Difference[]): Set<Difference> => {
    const places = new Set(others.map(placeOf).flatMap(([name, key]) => [name, `${name}.${key}`]));
    const hasMatch = ([name, key]: [string, string]): boolean =>
      key === '*' ? places.has(name) : places.has(`${name}.${key}`) || places.has(`${name}.*`);
    return new Set(some.filter((difference) => hasMatch(placeOf(difference))));
  };
  return { mirrors: new Set([...matching(copies, sources), ...leftovers]), mirrored: matching(sources, copies) };
}

export interface Drivers {
  readonly driving: readonly Difference[];
  readonly forcing: ReadonlySet<Difference>;
  /** The plan marks what forces the replacement. Before Terraform 0.15, JSON does not, and `forcing` is a guess. */
  readonly isForcingStated: boolean;
  /** Copies of other differences, which say nothing of their own. */
  readonly mirrors: ReadonlySet<Difference>;
  readonly mirrored: ReadonlySet<Difference>;
}

/** Tells the differences that make a change from its side effects. */
export function driversOf(change: ResourceChange, all: readonly Difference[]): Drivers {
  const { mirrors, mirrored } = mirrorsAmong(all);
  const own = all.filter((difference) => !mirrors.has(difference));
  const isReplace = change.action === 'replace';
  const paths = [
    ...new Map(
      change.replacePaths.map((path) => [path.filter((step) => typeof step === 'string').join('\0'), path]),
    ).values(),
  ];
  const marked = isReplace ? own.filter(({ path }) => paths.some((forced) => overlaps(forced, path))) : [];
  if (marked.length === 0 && REPLACED_FOR_NO_ATTRIBUTE.has(change.reason ?? ''))
    return { driving: [], forcing: new Set(), isForcingStated: true, mirrors, mirrored };

  const driving = strongest(marked.length > 0 ? marked : own);
  return { driving, forcing: new Set(isReplace ? driving : []), isForcingStated: marked.length > 0, mirrors, mirrored };
}

function strongest(candidates: readonly Difference[]): readonly Difference[] {
  const isVague = (difference: Difference): boolean =>
    isUnknown(difference) || (difference.shape === 'added' && isAllUnknown(difference));
  const known = candidates.filter((difference) => !isVague(difference) && !isFaint(difference));
  if (known.length > 0) return known;
  const unknown = candidates.filter(isVague);
  return unknown.length > 0 ? unknown : candidates;
}

export const isAllUnknown = ({ after }: Difference): boolean =>
  is(after, 'mapping') &&
  contains(after, 'unknown') &&
  [...after.entries.values()].every((entry) => is(entry, 'unknown') || isZero(entry));
