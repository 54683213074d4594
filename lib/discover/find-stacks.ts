import { basename, dirname, join, relative, sep } from 'node:path';
import type { Declared, LeftOut, Stack } from '../check/stack.js';
import { SETTINGS_ERRORS } from '../report/errors/settings.js';
import { SettingsError } from '../settings/settings.js';
import { groupBy } from '../util/group-by.js';
import { ATLANTIS_FILES, atlantisProjects } from './atlantis.js';
import { isWithin, type Layout } from './layout.js';
import { COMPUTED } from './units.js';

export interface FoundStacks {
  /** Those under the folder that was asked for, by name. */
  readonly stacks: readonly Stack[];
  /** The repository's other stacks, which may share modules with them. */
  readonly elsewhere: readonly Stack[];
  readonly leftOut: readonly LeftOut[];
}

const SAMPLES = /^_?(?:examples?|samples?|tests?|fixtures?|testdata|test[-_]fixtures)$/i;
const TEMPLATES = /^[._]?templates?$/i;
const LIBRARIES = /(?:^|[-_])modules?$/i;
const STACK_FILE = 'terragrunt.stack.hcl';
export const GENERATED_UNITS = '.terragrunt-stack';

/** For one folder, the setting `stacks` goes before `atlantis.yaml`, and that before what the code suggests. */
export function findStacks(layout: Layout, directory: string, settings: readonly Declared[]): FoundStacks {
  const { files } = layout.index;
  const pathOf = (folder: string): string => relative(directory, folder).replaceAll(sep, '/') || '.';
  const projects = [...new Set([files.top, directory])].flatMap((folder) =>
    ATLANTIS_FILES.filter((name) => files.list(folder).includes(name))
      .slice(0, 1)
      .flatMap((name) => atlantisProjects(join(folder, name), pathOf(join(folder, name)), files)),
  );
  const inSettings = new Set(settings.map(({ folder }) => folder));
  const declared = [...settings, ...projects.filter(({ folder }) => !inSettings.has(folder))];
  const taken = new Set(declared.map(({ folder }) => folder));

  const leftOut: LeftOut[] = [];
  for (const folder of uncalledFolders(layout).filter((one) => !taken.has(one))) {
    const because = whyNoStack(layout, folder, pathOf(folder).split('/'));
    const foundAs = layout.units.has(folder) ? 'terragrunt' : 'root';
    if (!because) declared.push({ folder, foundAs, varFiles: [], backendConfig: [] });
    else if (isWithin(directory, folder)) leftOut.push({ name: pathOf(folder), because });
  }

  const all = declared.map((one): Stack => {
    const isUnit = files.list(one.folder).includes('terragrunt.hcl');
    return { ...one, isUnit, name: one.name ?? nameOf(one, pathOf(one.folder)) };
  });
  const stacks = all.filter(({ folder }) => isWithin(directory, folder)).sort(byName);
  refuseTwins(stacks);
  return { stacks, elsewhere: all.filter(({ folder }) => !isWithin(directory, folder)), leftOut: leftOut.sort(byName) };
}

const byName = (one: { name: string }, other: { name: string }): number => (one.name < other.name ? -1 : 1);

/** `app:prod` is the workspace `prod` of the folder `app`. */
const nameOf = ({ workspace = 'default' }: Declared, path: string): string =>
  workspace === 'default' ? path : `${path}:${workspace}`;

function refuseTwins(stacks: readonly Stack[]): void {
  const [twin] = [...groupBy(stacks, ({ name }) => name).values()].find(({ length }) => length > 1) ?? [];
  if (twin) throw new SettingsError(SETTINGS_ERRORS.twinStacks(twin.name));
}

/** A root with a state of its own stays one though its tests call it. One that a unit names is planned as that unit. */
function uncalledFolders(layout: Layout): string[] {
  const { index, units } = layout;
  const { folders } = index.files;
  const called = new Set(folders.flatMap((folder) => index.of(folder)?.calls ?? []));
  const ofUnits = new Set([...units.values()].flatMap(({ modules }) => modules));
  const remote = [
    ...folders.flatMap((folder) => index.of(folder)?.remoteCalls ?? []),
    ...[...units.values()].flatMap(({ otherSources }) => otherSources),
  ];
  const endings = new Set(remote.map(endingOf));
  const isNamedByUrl = (folder: string): boolean => endings.has(relative(index.files.top, folder).replaceAll(sep, '/'));

  return folders.filter((folder) => {
    if (units.has(folder) || index.files.list(folder).includes(STACK_FILE)) return true;
    if (!index.of(folder) || ofUnits.has(folder)) return false;
    if (!called.has(folder) && !isNamedByUrl(folder)) return true;
    // A module may have a backend left over from when it was a root.
    const isInLibrary = relative(index.files.top, folder)
      .split(sep)
      .some((step) => LIBRARIES.test(step));
    return layout.hasState(folder) && !isInLibrary;
  });
}

/** `modules/app` for `git::https://host/infra.git//modules/app?ref=v1`, which may be this very repository. */
function endingOf(source: string): string | undefined {
  const [path = ''] = source.replace('://', '').split('?');
  const pieces = path.replaceAll(COMPUTED, '//').split('//');
  const ending = pieces.length > 1 ? pieces.at(-1)?.split('/').filter(Boolean).join('/') : undefined;
  return ending || undefined;
}

/** `steps` lead to the folder from the one that was asked for, so that `check examples/a` plans that example. */
function whyNoStack(layout: Layout, folder: string, steps: readonly string[]): LeftOut['because'] | undefined {
  const { files } = layout.index;
  const [unit, facts] = [layout.units.get(folder), layout.index.of(folder)];
  if (unit?.isSkipped) return 'skipped';
  if (!unit && !facts) return files.list(folder).includes(GENERATED_UNITS) ? 'module' : 'not-generated';
  // What new stacks are copied from has a backend too, with blanks in it.
  const isTemplate = steps.some((step) => TEMPLATES.test(step));
  if (isTemplate && !layout.hasStateFile(folder)) return 'example';
  if (layout.hasState(folder)) return undefined;
  if (steps.some((step) => /^\.[^.]/.test(step) && step !== GENERATED_UNITS)) return 'hidden';
  if (facts?.backend || unit?.includes.length) return undefined;
  // `envs/test` is an environment, and `modules/db/test` is not.
  const isEnvironment = steps.length > 1 && basename(folder) === 'test' && !steps.slice(0, -1).some(isNoPlaceForStacks);
  if (steps.some((step) => SAMPLES.test(step)) && !isEnvironment) return 'example';
  if (unit) return undefined;
  const isBesideModulesOfUnits = [...layout.units.values()].some(({ modules }) =>
    modules.some((one) => dirname(one) === dirname(folder)),
  );
  const isInLibrary =
    isBesideModulesOfUnits || (steps.some((step) => LIBRARIES.test(step)) && !facts?.configuresProvider);
  return isInLibrary || !facts?.declaresAnything ? 'module' : undefined;
}

const isNoPlaceForStacks = (step: string): boolean => SAMPLES.test(step) || LIBRARIES.test(step);
