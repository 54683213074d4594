import type { Mask } from '../../mask/mask.js';
import type { Difference } from '../../plan/diff/differences.js';
import type { ResourceChange } from '../../plan/model.js';
import type { Path } from '../../plan/path.js';
import type { Range } from '../../source/syntax/tree.js';
import type { ReferredResource } from './pieces.js';

/** Code that differs between the branches. A side is missing where the pull request adds or removes it. */
export interface BranchEdit {
  /** From the root module's folder. It may be a folder, or a file that is no text. */
  readonly path: string;
  readonly base?: Range;
  readonly head?: Range;
  readonly isSecret?: boolean;
}

/** What a comparison of the code behind a value has found. */
export interface Behind {
  readonly edits: readonly BranchEdit[];
  /** Variables that the two plans give other values, with no edit in the code to show for it. */
  readonly variables: readonly string[];
  readonly upstream: readonly ReferredResource[];
  /** All of it could be compared: nothing comes from `-var`, or from a file that git does not have. */
  readonly isWhole: boolean;
}

/** Such an edit as people may see it. */
export interface ShownBranchEdit {
  /** From the top of the repository. */
  readonly file: string;
  readonly line?: number;
  /** Those of a unified diff. None for a folder, or a file that is no text. */
  readonly lines: readonly string[];
}

/** The code of both branches. Where it does not have a resource on both, it has nothing to say of it. */
export interface CodeComparison {
  behind(change: ResourceChange, path: Path): Behind | undefined;
  /** What a change does that no plan shows, by the name of its argument or block. */
  unplanned(change: ResourceChange): (readonly [name: string, behind: Behind])[];
  show(values: readonly { readonly code?: Behind; readonly difference?: Difference }[], mask: Mask): ShownBranchEdit[];
}

export const SAME: Behind = { edits: [], variables: [], upstream: [], isWhole: true };
export const NOT_COMPARED: Behind = { ...SAME, isWhole: false };

export function together(all: readonly Behind[]): Behind {
  const some = all.filter((one) => one !== SAME);
  if (some.length < 2) return some[0] ?? SAME;
  return {
    edits: [...new Set(some.flatMap(({ edits }) => edits))],
    variables: [...new Set(some.flatMap(({ variables }) => variables))],
    upstream: [...new Set(some.flatMap(({ upstream }) => upstream))],
    isWhole: some.every(({ isWhole }) => isWhole),
  };
}

export const asSecret = (behind: Behind): Behind =>
  behind.edits.length > 0 ? { ...behind, edits: behind.edits.map((edit) => ({ ...edit, isSecret: true })) } : behind;
