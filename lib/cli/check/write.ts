import { resolve } from 'node:path';
import { writeFiles } from '../../adapters/terraform/write-files.js';
import type { CheckedStack } from '../../check/causes.js';
import { type PlanOutline, surprisesIn } from '../../check/outline.js';
import {
  announcementOf,
  keepWhatHolds,
  type Objection,
  type PatchOutcome,
  type RepositoryPatch,
} from '../../check/patches.js';
import type { Stack } from '../../check/stack.js';
import { applyFixes } from '../../fix/apply.js';
import { count } from '../../report/words.js';
import { RequestError } from '../../service/errors.js';
import type { Checker } from './checker.js';
import type { Survey } from './survey.js';

type Patches = readonly RepositoryPatch[];

/** Writes the patches with which every stack that can read them still plans, and does nothing unannounced. */
export async function writeEverywhere(
  patches: Patches,
  checked: readonly CheckedStack[],
  survey: Survey,
  checker: Checker,
): Promise<Map<RepositoryPatch, PatchOutcome>> {
  const { directory, layout, elsewhere } = survey;
  const readersOf = readerFinder(patches, survey);
  const others = readersOf(patches).filter((stack) => elsewhere.includes(stack));
  const title = `Planning ${count(others.length, 'more stack')} that can read the same code`;
  const more = others.length > 0 ? await checker.check(others, { title, isTrial: true }) : [];
  const before = new Map([...checked, ...more].map(({ stack, outline }) => [stack, outline]));

  async function objectionTo(all: Patches, readers: readonly Stack[]): Promise<Objection | undefined> {
    const init = (['upgrade', 'install'] as const).find((kind) => all.some((patch) => patch.init === kind));
    const round = { title: `Planning ${count(readers.length, 'stack')} with the patched code`, init, isTrial: true };
    for (const { stack, outline } of await checker.check(readers, round)) {
      if (!outline) return { kind: 'breaks', stack: stack.name };
      const surprises = surprisesIn(before.get(stack) as PlanOutline, outline, announcementOf(all, stack.name));
      if (surprises.length > 0) return { kind: 'surprises', stack: stack.name, surprises };
    }
    return undefined;
  }

  // Each trial starts from the code as it was, so that Ctrl-C at any time leaves no patch behind.
  async function attempt(kept: Patches, some: Patches): Promise<Objection | undefined> {
    const all = [...kept, ...some];
    const { files, applied } = applyFixes(all, layout.index.parser);
    if (applied.length < all.length) return { kind: 'overlaps' };
    const restore = writeFiles(directory, files);
    return objectionTo(all, readersOf(some)).finally(restore);
  }

  const outcomes = new Map<RepositoryPatch, PatchOutcome>();
  for (const patch of patches) {
    const unplanned = readersOf([patch]).find((stack) => !before.get(stack));
    if (unplanned) outcomes.set(patch, { kind: 'unplanned', stack: unplanned.name });
  }
  const untried = patches.filter((patch) => !outcomes.has(patch));
  for (const [patch, objection] of await keepWhatHolds(untried, attempt))
    outcomes.set(patch, objection ?? { kind: 'kept', stacks: readersOf([patch]).length });
  const kept = patches.filter((patch) => outcomes.get(patch)?.kind === 'kept');
  writeFiles(directory, applyFixes(kept, layout.index.parser).files);
  return outcomes;
}

/** Gives the stacks of the whole repository that can read a file which some of these patches edit. */
function readerFinder(patches: Patches, { directory, layout, stacks, elsewhere }: Survey): (some: Patches) => Stack[] {
  const files = new Set(patches.flatMap(({ edits }) => edits.map(({ file }) => file)));
  const all = [...stacks, ...elsewhere];
  const readers = new Map(
    [...files].map(({ path }) => [path, all.filter((one) => layout.mayRead(one, resolve(directory, path)))]),
  );
  if (readers.size < files.size)
    throw new RequestError('The code was edited while the stacks were planned. Nothing was written.');
  const readersOf = ({ edits, reaches }: RepositoryPatch): Stack[] => [
    ...reaches.map(({ stack }) => stack),
    ...edits.flatMap(({ file }) => readers.get(file.path) ?? []),
  ];
  return (some) => [...new Set(some.flatMap(readersOf))];
}
