import { groupBy } from '../../util/group-by.js';
import { compareNames, type Metadata, type RunFile } from './run.js';

export const byUpload = (one: RunFile, other: RunFile): number =>
  one.uploaded - other.uploaded || compareNames(one.path, other.path) || compareNames(one.id, other.id);

/** When it was made or done, as far as the file itself tells. */
export const ownTime = ({ plan, apply, metadata }: RunFile): number | undefined =>
  (plan ?? apply)?.time ?? metadata.time;

/** When it was handed in. A file that was put in a folder by hand has no such time. */
export const arrivalOf = ({ pushed, modified, uploaded }: RunFile): number | undefined =>
  pushed ? Math.min(pushed.at, uploaded) : modified === undefined ? uploaded : undefined;

export const reportsApply = ({ apply, metadata }: RunFile): boolean =>
  apply !== undefined || metadata.applied !== undefined;

/** Files by the name of their run, which a run's metadata may give in place of their paths. */
function byName(files: readonly RunFile[]): Map<string, RunFile[]> {
  const sidecars = files.filter(({ plan, apply, metadata }) => !plan && !apply && metadata.run !== undefined);
  const sidecarOf = (file: RunFile): RunFile | undefined =>
    nearest(
      sidecars.filter(({ run }) => run === file.run),
      file,
      (one) => one,
    );
  return groupBy(files, (file) => file.metadata.run ?? sidecarOf(file)?.metadata.run ?? file.run);
}

export function nearest<Item>(items: readonly Item[], to: RunFile, fileOf: (item: Item) => RunFile): Item | undefined {
  const distance = (item: Item): number => Math.abs(fileOf(item).uploaded - to.uploaded);
  return items.reduce<Item | undefined>(
    (best, item) => (best === undefined || distance(item) < distance(best) ? item : best),
    undefined,
  );
}

export interface FileGroup {
  readonly name: string;
  /** Its plans come first. */
  readonly files: [RunFile, ...RunFile[]];
}

export const metadataOf = (files: readonly RunFile[]): Metadata =>
  Object.assign({}, ...files.toSorted(byUpload).map(({ metadata }) => metadata));

/** A file that has been mended since is no longer faulty. */
export const hasFaultyMetadata = (files: readonly RunFile[]): boolean =>
  [...new Map(files.toSorted(byUpload).map(({ path, faultyMetadata }) => [path, faultyMetadata])).values()].includes(
    true,
  );

/** Whether the plan among these files could be the one that an apply with this metadata applied. */
export function mayBeAppliedBy(files: readonly RunFile[], apply: Metadata, tracked: readonly string[]): boolean {
  const { branch, commit } = metadataOf(files);
  if (branch === undefined)
    return !hasFaultyMetadata(files) && (apply.branch === undefined || tracked.includes(apply.branch));
  if (tracked.includes(branch)) return apply.branch === undefined || apply.branch === branch;
  // An apply that arrives before its own plan must not make an earlier plan of its pull request count.
  return apply.branch === branch && (!commit || !apply.commit || commit === apply.commit);
}

/** Sorts files into runs. `loose` are those with no plan of their name. `branches` are the tracked ones. */
export function groupFiles(
  files: readonly RunFile[],
  branches: readonly string[] = [],
): { groups: FileGroup[]; loose: RunFile[] } {
  const all: FileGroup[] = [];
  const loose: RunFile[] = [];
  const replaced = new Set(files.map(({ replaces }) => replaces));
  const current = withOwnMetadata(files.filter(({ id }) => !replaced.has(id)).sort(byUpload));
  for (const [name, named] of byName(current)) {
    const groups = splitRewrites(
      name,
      named.filter(({ plan }) => plan),
    );
    // Applies go last, since they choose their plan by the branch in its metadata.
    const rest = named
      .filter(({ plan }) => !plan)
      .sort((one, other) => Number(reportsApply(one)) - Number(reportsApply(other)));
    for (const file of rest) (ownerOf(file, groups, branches)?.files ?? loose).push(file);
    all.push(...groups);
  }
  return { groups: all, loose };
}

/** A plain file in a folder has no metadata of its own, so that of `7.apply.txt` may be `7.meta.for-apply.json`. */
function withOwnMetadata(files: readonly RunFile[]): RunFile[] {
  const roleOf = ({ path }: RunFile): string | undefined => /meta\.for-(\w+)\.json$/.exec(path)?.[1];
  const sidecars = groupBy(files, (file) => (roleOf(file) ? `${roleOf(file)} ${file.run}` : []));
  return files.map((file) => {
    if (roleOf(file)) {
      // Its time is that of its own file alone, and must not date the run.
      const { time: _, ...metadata } = file.metadata;
      return { ...file, metadata };
    }
    if (file.pushed) return file;
    const roles = [file.plan && 'plan', file.apply && 'apply'];
    const own = nearest(
      roles.flatMap((role) => sidecars.get(`${role} ${file.run}`) ?? []),
      file,
      (one) => one,
    );
    return own
      ? { ...file, metadata: { ...own.metadata, ...file.metadata }, faultyMetadata: own.faultyMetadata }
      : file;
  });
}

/** Whether a later file is the same plan again: a JSON plan with the same time, or a file that `push` has read before. */
function isResent({ plan, pushed }: RunFile, later: RunFile): boolean {
  if (plan?.format !== later.plan?.format) return false;
  if (plan?.format === 'json' && plan.time !== undefined) return plan.time === later.plan?.time;
  return pushed?.written !== undefined && pushed.written === later.pushed?.written;
}

/** A plan's key that is written again starts a new run, unless it is the same plan. */
function splitRewrites(name: string, plans: readonly RunFile[]): FileGroup[] {
  const groups: FileGroup[] = [];
  for (const file of plans) {
    const isSamePlan = (earlier: RunFile): boolean => isResent(earlier, file);
    const last = groups.at(-1);
    const group =
      groups.find(({ files }) => files.some(isSamePlan)) ??
      (last?.files.some(({ path }) => path === file.path) ? undefined : last);
    if (!group?.files.push(file)) groups.push({ name, files: [file] });
  }
  return groups;
}

function ownerOf(file: RunFile, groups: readonly FileGroup[], branches: readonly string[]): FileGroup | undefined {
  if (!reportsApply(file)) return nearest(groups, file, ({ files }) => files[0]);
  const happened = (one: RunFile): number => ownTime(one) ?? arrivalOf(one) ?? one.modified ?? one.uploaded;
  const earlier = groups.filter(({ files }) => happened(files[0]) <= happened(file));
  // Where every job writes `plan.json`, a pull request may have planned between main's plan and its apply.
  const own = earlier.findLast(({ files }) => mayBeAppliedBy(files, file.metadata, branches));
  return own ?? earlier.at(-1) ?? groups.find(({ files }) => !isLeftOver(file, files[0]));
}

/** Last night's log still lies in the folder, beside the plan that has overwritten its own. */
const isLeftOver = ({ pushed: apply }: RunFile, { pushed: plan }: RunFile): boolean =>
  apply?.written !== undefined && plan?.written !== undefined && apply.at < plan.at && apply.written < plan.written;
