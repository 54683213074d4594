import { editKey } from '../fix/apply.js';
import { groupBy } from '../util/group-by.js';
import type { Reach, RepositoryCause } from './causes.js';
import type { PatchPromise, Surprise } from './outline.js';
import type { SharedPatch } from './stack-causes.js';

/** One patch, however many stacks ask for it. */
export interface RepositoryPatch extends SharedPatch {
  readonly cause: RepositoryCause;
  readonly reaches: readonly Reach[];
}

/** Why a patch was not kept. */
export type Objection =
  | { readonly kind: 'unplanned' | 'breaks'; readonly stack: string }
  | { readonly kind: 'surprises'; readonly stack: string; readonly surprises: readonly Surprise[] }
  | { readonly kind: 'overlaps' };

export type PatchOutcome = { readonly kind: 'kept'; readonly stacks: number } | Objection;

/** A cause's patches. Undefined if two stacks want other text in one place, as when each has its own value there. */
export function patchesOf(cause: RepositoryCause): RepositoryPatch[] | undefined {
  const byEdits = groupBy(cause.reaches, ({ patch }) => patch?.edits.map(editKey).join() ?? []);
  const patches = [...byEdits.values()].map((reaches): RepositoryPatch => {
    const safety = reaches.every(({ patch }) => patch?.safety === 'safe') ? 'safe' : 'review';
    return { ...(reaches[0]?.patch as SharedPatch), safety, cause, reaches };
  });
  const byPlace = groupBy(patches, ({ edits }) => [...new Set(edits.map((edit) => editKey({ ...edit, text: '' })))]);
  const isContested = [...byPlace].some(([place, wanting]) => {
    const textsByStack = groupBy(wanting, ({ reaches }) => reaches.map(({ stack }) => stack.name));
    const textsOf = (some: readonly RepositoryPatch[]): Set<string> =>
      new Set(
        some.flatMap(({ edits }) => edits.filter((edit) => editKey({ ...edit, text: '' }) === place).map(editKey)),
      );
    // One stack may itself want two insertions in one place, such as two entries of `ignore_changes`.
    const all = textsOf(wanting).size;
    return ![...textsByStack.values()].some((own) => textsOf(own).size === all);
  });
  return isContested ? undefined : patches;
}

export function announcementOf(patches: readonly RepositoryPatch[], stack: string): PatchPromise {
  const reaches = patches.flatMap((patch) => patch.reaches).filter((reach) => reach.stack.name === stack);
  return {
    addresses: new Set(
      reaches.flatMap(({ changes, followers }) => [...changes, ...followers].map((one) => one.address)),
    ),
    code: patches.flatMap(({ edits }) => edits.map(({ text }) => text)).join('\n'),
  };
}

/** Writes patches on top of those that were kept, and takes them back again if there is an objection. */
export type TryPatches = (
  kept: readonly RepositoryPatch[],
  more: readonly RepositoryPatch[],
) => Promise<Objection | undefined>;

/** Tries all at once, which is one more plan of each stack. If that fails, halves them until the culprits are found. */
export async function keepWhatHolds(
  patches: readonly RepositoryPatch[],
  attempt: TryPatches,
): Promise<Map<RepositoryPatch, Objection | undefined>> {
  const objections = new Map<RepositoryPatch, Objection | undefined>();
  const kept: RepositoryPatch[] = [];
  async function settle(some: readonly RepositoryPatch[]): Promise<void> {
    const objection = await attempt(kept, some);
    if (!objection) kept.push(...some);
    if (!objection || some.length === 1) {
      for (const patch of some) objections.set(patch, objection);
      return;
    }
    const half = Math.ceil(some.length / 2);
    await settle(some.slice(0, half));
    await settle(some.slice(half));
  }
  if (patches.length > 0) await settle(patches);
  return objections;
}
