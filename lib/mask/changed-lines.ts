import { diffArrays } from 'diff';

/** A line that was edited, removed or added, by its positions in the old and the new text. */
export interface LineChange {
  readonly old?: number;
  readonly planned?: number;
}

/** A diff takes at most the number of lines times the number of edits. Unlike a timeout, this gives one result on every machine. */
const MOST_EDITS = 300;
const MOST_STEPS = 10_000_000;

/** How many lines two texts share at their start, and how many of the rest at their end. */
export function commonEnds(old: readonly string[], planned: readonly string[]): { head: number; tail: number } {
  const shorter = Math.min(old.length, planned.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === planned[head]) head++;
  while (head + tail < shorter && old[old.length - 1 - tail] === planned[planned.length - 1 - tail]) tail++;
  return { head, tail };
}

/** Among more than a `few`, those in white space alone come last, or a new indent would bury an edit. */
export function changedLines(old: readonly string[], planned: readonly string[], few: number): LineChange[] {
  const changes = allChanges(old, planned);
  if (changes.length < few) return changes;
  const [oldWords, newWords] = [old.map((line) => line.trim()), planned.map((line) => line.trim())];
  const respaced = changes.filter((change) => oldWords[change.old ?? -1] === newWords[change.planned ?? -1]);
  return [...allChanges(oldWords, newWords), ...respaced];
}

function allChanges(old: readonly string[], planned: readonly string[]): LineChange[] {
  const { head, tail } = commonEnds(old, planned);
  const [oldPart, newPart] = [old.slice(head, old.length - tail), planned.slice(head, planned.length - tail)];
  const maxEditLength = Math.min(MOST_EDITS, Math.ceil(MOST_STEPS / (oldPart.length + newPart.length + 1)));
  const hunks = diffArrays(oldPart, newPart, { maxEditLength }) ?? rewritten(oldPart, newPart);

  const changes: LineChange[] = [];
  let [oldAt, newAt] = [head, head];
  for (let at = 0; at < hunks.length; at++) {
    const { added, removed, count } = hunks[at] as Hunk;
    const replacement = removed && hunks[at + 1]?.added ? hunks[++at] : undefined;
    const [oldCount, newCount] = [added ? 0 : count, removed ? (replacement?.count ?? 0) : count];
    for (let line = 0; (added || removed) && line < Math.max(oldCount, newCount); line++) {
      const change = {
        old: line < oldCount ? oldAt + line : undefined,
        planned: line < newCount ? newAt + line : undefined,
      };
      if (old[change.old ?? -1] !== planned[change.planned ?? -1]) changes.push(change);
    }
    oldAt += oldCount;
    newAt += newCount;
  }
  return changes;
}

interface Hunk {
  readonly added: boolean;
  readonly removed: boolean;
  readonly count: number;
}

/** Texts that differ too much to be lined up are compared line by line. */
const rewritten = (old: readonly string[], planned: readonly string[]): Hunk[] => [
  { added: false, removed: true, count: old.length },
  { added: true, removed: false, count: planned.length },
];
