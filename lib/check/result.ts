import type { CheckedStack, RepositoryCause } from './causes.js';
import type { PatchOutcome, RepositoryPatch } from './patches.js';
import type { LeftOut } from './stack.js';

export interface CheckedCause extends RepositoryCause {
  readonly patches: readonly (RepositoryPatch & { readonly outcome?: PatchOutcome })[];
  /** Its stacks want different patches in one place, so it has none. */
  readonly isContested: boolean;
}

/** All that `check` has to tell. Files are named from the folder that was checked. */
export interface CheckResult {
  readonly stacks: readonly CheckedStack[];
  readonly leftOut: readonly LeftOut[];
  readonly causes: readonly CheckedCause[];
}
