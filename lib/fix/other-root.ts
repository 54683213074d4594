import { scalarText, stringsIn, unmarked } from '../plan/value.js';
import type { Scope } from '../source/scope.js';
import { type Range, sourceOf } from '../source/syntax/tree.js';
import { rootWith, SETTING_FILE, settingsInOtherRoots, type VariableSetting } from '../source/variable-sets.js';
import { groupBy } from '../util/group-by.js';
import type { Fix } from './fix.js';
import { pinsVersion } from './portable.js';
import type { Symptom } from './symptom.js';
import type { Workspace } from './workspace.js';

/** Each costs one more diagnosis of the plan. */
const MOST_SETTINGS_TRIED = 10;

const keyOf = ({ addresses, attributes }: Fix): string => `${addresses[0]} ${attributes[0]?.path}`;

const lacksItsValue = ({ declined }: Fix): boolean => declined === 'differs-from-code' || declined === 'no-safe-edit';

/**
 * Gives a patch to those entries whose value is born in another root's variables.
 * @param entriesUnder gives the entries of the same plan under another root scope
 */
export function withOtherRoots(
  entries: readonly Fix[],
  symptoms: readonly Symptom[],
  workspace: Workspace,
  entriesUnder: (root: Scope) => readonly Fix[],
): readonly Fix[] {
  const unpatched = new Set(entries.filter(lacksItsValue).flatMap(({ attributes }) => attributes));
  const planned = symptoms
    .filter(({ attribute }) => unpatched.has(attribute))
    .flatMap(({ difference }) => scalarText(unmarked(difference.after)) ?? stringsIn(difference.after));
  if (planned.length === 0) return entries;
  const settings = settingsInOtherRoots(workspace.tree).filter(({ value }) => {
    const source = sourceOf(value);
    return planned.some((text) => source.includes(text));
  });
  if (settings.length > MOST_SETTINGS_TRIED) return entries;

  const patches = groupBy(
    settings.flatMap((setting) => patchesOf(setting, entriesUnder(rootWith(workspace.root, setting)))),
    keyOf,
  );
  return entries.map((entry) => {
    const found = lacksItsValue(entry) ? (patches.get(keyOf(entry)) ?? []) : [];
    const [first] = found;
    // Several workspaces have the planned value. Only a spelling is sure to be returned alike in all of them.
    const isForAll = found.length === 1 || (first?.verdict.cause === 'value-format' && !pinsVersion(first.verdict));
    const edits = found.flatMap((one) => one.edits);
    if (!first || !isForAll || !workspace.canMake(edits)) return entry;
    const { verdict, source, via } = first;
    const doubts = [...first.doubts, 'other-root' as const];
    return { ...entry, verdict, source, via, edits, doubts, safety: 'review', declined: undefined };
  });
}

/** Those that edit the setting and nothing else, moved to its own file. */
function patchesOf({ value: { file } }: VariableSetting, entries: readonly Fix[]): Fix[] {
  const isInSetting = (range: Range): boolean => range.file.path === SETTING_FILE;
  const moved = <Place extends Range>(range: Place): Place => (isInSetting(range) ? { ...range, file } : range);
  return entries
    .filter(({ edits }) => edits.length > 0 && edits.every(isInSetting))
    .map((fix) => ({ ...fix, edits: fix.edits.map(moved), source: moved(fix.source), via: fix.via.map(moved) }));
}
