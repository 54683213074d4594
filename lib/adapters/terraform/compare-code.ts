import type { Plan } from '../../plan/model.js';
import { type CodeComparison, NOT_COMPARED } from '../../review/code/behind.js';
import { Branches, gives } from '../../review/code/branches.js';
import { EditViewer } from '../../review/code/show-edits.js';
import { type CodeFiles, Configuration, OutOfTimeError } from '../../source/configuration.js';
import { localFilesOf } from '../../source/literals.js';
import { isPlannedFrom } from '../../source/places.js';
import { rootScope, type Scope } from '../../source/scope.js';
import { loadParser } from '../../source/syntax/parser.js';
import { memoized } from '../../util/memoize.js';
import type { TargetBranch } from '../ci/target-branch.js';
import { CodeFolder } from './code-folder.js';
import { sharedAmong } from './shared-files.js';
import { TargetFolder } from './target-folder.js';

const MOST_MILLISECONDS = 60_000;

export interface ComparisonRequest {
  readonly plan: Plan;
  /** The target branch's own plan, where that is the baseline. */
  readonly baseline?: Plan;
  readonly directory: string;
  readonly varFiles?: readonly string[];
}

/** Undefined unless both branches have code in the folder, and the checkout's is the plan's. */
export async function compareCode(
  branch: TargetBranch,
  { plan, baseline, directory, varFiles }: ComparisonRequest,
): Promise<CodeComparison | undefined> {
  const checkout = new CodeFolder(directory);
  const target = new TargetFolder(checkout, branch);
  const parser = await loadParser();
  const deadline = Date.now() + MOST_MILLISECONDS;
  // Never with the state: what it holds of a data source was read with the pull request's arguments.
  const rootOf = (files: CodeFiles, variables?: Plan['variables']): Scope | undefined =>
    rootScope(new Configuration(files, parser, { varFiles, variables, deadline }));
  const [written, head] = [rootOf(checkout), rootOf(checkout, plan.variables)];
  if (!written || !head || !isPlannedFrom(head, plan)) return undefined;
  const overruled = [...(plan.variables ?? [])].filter(([name, value]) => !gives(written, [name], value));
  const base = rootOf(target, baseline?.variables ?? new Map(overruled));
  if (!base) return undefined;

  const branches = new Branches(
    { root: head, written, variables: plan.variables },
    { root: base, variables: baseline?.variables },
    plan.moves,
    target.statusOf,
  );
  const sharedPaths = memoized((): ReadonlySet<string> => {
    const files = localFilesOf(head.configuration).map(({ file }) => file);
    return new Set([...sharedAmong(checkout, files)].map(({ path }) => path));
  });
  const viewer = new EditViewer({
    isShared: (path) => sharedPaths('').has(path),
    fromTop: (path) => target.fromTop(path),
  });
  return {
    behind: (change, path) => unlessTooMuch(() => branches.behind(change, path), NOT_COMPARED),
    unplanned: (change) => unlessTooMuch(() => branches.unplanned(change), [['provisioner', NOT_COMPARED]]),
    show: (values, mask) => viewer.show(values, mask),
  };
}

/** Code that takes too long to follow, or is nested too deeply, proves nothing, and must not cost the review. */
function unlessTooMuch<Result>(compare: () => Result, otherwise: Result): Result {
  try {
    return compare();
  } catch (error) {
    if (error instanceof OutOfTimeError || error instanceof RangeError) return otherwise;
    throw error;
  }
}
