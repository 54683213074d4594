import { posix, resolve } from 'node:path';
import { applyFixes } from '../../fix/apply.js';
import { patchOf } from '../../fix/patch.js';
import type { FixOptions } from '../../fix/propose.js';
import { proposeFixes } from '../../fix/propose.js';
import type { Plan } from '../../plan/model.js';
import type { CodePatch, ExplainedChange } from '../../report/explanation.js';
import { Configuration, type RunInputs } from '../../source/configuration.js';
import { isPlannedFrom } from '../../source/places.js';
import { Scope } from '../../source/scope.js';
import { locationOf } from '../../source/syntax/lines.js';
import { loadParser } from '../../source/syntax/parser.js';
import { groupBy } from '../../util/group-by.js';
import { CodeFolder, posixPath } from './code-folder.js';

// The build makes this module a bundle of its own, with the parser in it.

export interface FixRequest extends FixOptions {
  readonly plan: Plan;
  /** From the root module's folder. */
  readonly varFiles?: readonly string[];
}

/** The root module in a folder. Undefined if there is no code. */
export async function readCode(folder: CodeFolder, inputs: RunInputs): Promise<Scope | undefined> {
  const configuration = new Configuration(folder, await loadParser(), inputs);
  const { root } = configuration;
  return root && new Scope(configuration, root);
}

/** The changes with their lines and patches, whose files are named from `base`. Undefined for another plan's code. */
export async function explainWithCode(
  { plan, varFiles, ...options }: FixRequest,
  { directory, base, deadline }: { directory: string; base: string; deadline: number },
): Promise<ExplainedChange[] | undefined> {
  const { state, variables } = plan;
  const root = await readCode(new CodeFolder(directory), { state, variables, varFiles, deadline });
  if (!root || !isPlannedFrom(root, plan)) return undefined;
  const { fixes, changes, mask } = proposeFixes(root, plan, options);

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
