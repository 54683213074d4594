import { posix, resolve } from 'node:path';
import { applyFixes } from '../../fix/apply.js';
import { patchOf } from '../../fix/patch.js';
import type { FixOptions } from '../../fix/propose.js';
import { proposeFixes } from '../../fix/propose.js';
import { Literals } from '../../mask/literals.js';
import type { Plan } from '../../plan/model.js';
import type { CodePatch, ExplainedChange } from '../../report/explanation.js';
import { Configuration, type RunInputs } from '../../source/configuration.js';
import { literalsIn, localFilesOf } from '../../source/literals.js';
import { isPlannedFrom } from '../../source/places.js';
import { rootScope, type Scope } from '../../source/scope.js';
import { locationOf } from '../../source/syntax/lines.js';
import { loadParser } from '../../source/syntax/parser.js';
import { groupBy } from '../../util/group-by.js';
import { CodeFolder, posixPath } from './code-folder.js';
import { sharedAmong } from './shared-files.js';

// The build makes this module a bundle of its own, with the parser in it.

export interface FixRequest extends FixOptions {
  readonly plan: Plan;
  /** From the root module's folder. */
  readonly varFiles?: readonly string[];
  readonly unitModule?: string;
  /** Only for a reader who has the code. */
  readonly showsLiterals?: boolean;
}

/** The root module in a folder. Undefined if there is no code. */
export async function readCode(folder: CodeFolder, inputs: RunInputs): Promise<Scope | undefined> {
  return rootScope(new Configuration(folder, await loadParser(), inputs));
}

export async function readLiterals(directory: string, deadline: number): Promise<Literals | undefined> {
  const folder = new CodeFolder(directory);
  const root = await readCode(folder, { deadline });
  return root && sharedLiterals(folder, root.configuration);
}

function sharedLiterals(folder: CodeFolder, configuration: Configuration): Literals {
  const files = localFilesOf(configuration);
  const shared = sharedAmong(
    folder,
    files.map(({ file }) => file),
  );
  return new Literals(files.filter(({ file }) => shared.has(file)).flatMap((file) => [...literalsIn(file)]));
}

/** The changes with their lines and patches, whose files are named from `base`. Undefined for another plan's code. */
export async function explainWithCode(
  { plan, varFiles, showsLiterals, ...options }: FixRequest,
  { directory, base, deadline }: { directory: string; base: string; deadline: number },
): Promise<ExplainedChange[] | undefined> {
  const { state, variables } = plan;
  const folder = new CodeFolder(directory);
  const root = await readCode(folder, { state, variables, varFiles, deadline });
  if (!root || !isPlannedFrom(root, plan)) return undefined;
  const literals = showsLiterals ? sharedLiterals(folder, root.configuration) : undefined;
  const { fixes, changes, mask } = proposeFixes(root, plan, { ...options, literals });

  const fromBase = posixPath(resolve(base), resolve(directory));
  const patches = fixes.flatMap((fix): CodePatch[] => {
    const { text, isMasked } = patchOf(applyFixes([fix], root.configuration.parser).files, mask, fromBase);
    return text === '' || isMasked ? [] : [{ fix, patch: text }];
  });
  const patchesOf = groupBy(patches, ({ fix }) => fix.addresses);
  return changes.map((change) => ({
    ...change,
    patches: change.deposed ? undefined : patchesOf.get(change.address),
    places: change.places.map(({ attribute, place }) => {
      const { file, line } = locationOf(place);
      return { address: change.address, attribute: attribute?.path, file: posix.join(fromBase, file), line };
    }),
  }));
}
