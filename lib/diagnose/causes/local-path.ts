import { leafOf, snakeCase } from '../../knowledge/conventions.js';
import { ANY_FILE, LOCAL_FILE, MACHINE_ROOT, REMOTE_PATH } from '../../knowledge/hints.js';
import { factsAt } from '../../knowledge/lookup.js';
import { isMadeUp } from '../../knowledge/machine-made.js';
import { isFreeText } from '../../knowledge/sites.js';
import { same } from '../../plan/diff/canonical.js';
import { entryOf, isBlank } from '../../plan/value.js';
import { type Evidence, LIKELY, POSSIBLE, provedBy, weakest } from '../evidence.js';
import type { Observation } from '../rule.js';
import type { Equivalence } from './equivalence.js';

/** Relative paths into different folders of one checkout, as `../build/41/a.zip` and `../build/42/a.zip` are. */
function areNeighbours(...paths: readonly string[][]): boolean {
  const isInCheckout = (steps: readonly string[]): boolean =>
    /^(?:\.\.|[\w-][\w.-]*)$/.test(steps[0] ?? '') && !steps.some((step) => /^\.\w/.test(step));
  const [one = '', other = ''] = paths.map((steps) => steps.filter((step) => step !== '..').join('/'));
  return paths.every(isInCheckout) && one !== other;
}

function guessFromPaths(before: string, after: string): Evidence | undefined {
  const [old = [], planned = []] = [before, after].map((path) =>
    path.replaceAll('\\', '/').replace(/^\.\//, '').split('/'),
  );
  if (old.at(-1) !== planned.at(-1) || !old.at(-1) || /:\/\//.test(before + after)) return undefined;
  if (old.join('/') === planned.join('/')) return LIKELY;
  if (![old, planned].some((steps) => MACHINE_ROOT.test(steps.join('/')))) return undefined;
  if (areNeighbours(old, planned)) return undefined;

  const parting = old.findIndex((step, at) => step !== planned[at]);
  const isOtherMachine = parting <= 1 || /^(?:home|Users)$/.test(old[parting - 1] ?? '');
  // On one machine and in one job, another folder is another file.
  return isOtherMachine || [old, planned].every((steps) => isMadeUp(steps[parting] ?? '')) ? LIKELY : POSSIBLE;
}

/** No path tells what is in a file. A hash of it that the configuration gives does. */
function evidenceFromHash(seen: Observation): Evidence | undefined {
  const { change, configured } = seen;
  const hash = factsAt('upload', seen)
    .flatMap(({ hashes }) => hashes)
    .find((name) => configured?.arguments.has(name) && !isBlank(entryOf(change.before, name)));
  if (!hash) return undefined;
  return same(entryOf(change.before, hash), entryOf(change.after, hash)) ? provedBy('source', 'same-hash') : undefined;
}

export const localPath: Equivalence = (seen) => {
  const { before, after } = seen;
  if (typeof before !== 'string' || typeof after !== 'string' || /\n/.test(before + after)) return undefined;
  const guess = guessFromPaths(before, after);
  if (!guess || isFreeText(seen) || seen.names.some((name) => REMOTE_PATH.test(snakeCase(name)))) return undefined;
  // Any other path may be one on a server, unless both are plainly checkouts or home folders.
  const areOnMachines = [before, after].every((path) => MACHINE_ROOT.test(path.replaceAll('\\', '/')));
  const looksLocal = areOnMachines || (LOCAL_FILE.test(leafOf(seen)) && !seen.type.startsWith('local_'));
  if (!looksLocal && !ANY_FILE.test(leafOf(seen))) return undefined;
  return {
    evidence: (guess === LIKELY && evidenceFromHash(seen)) || weakest(guess, [looksLocal ? LIKELY : POSSIBLE]),
    cause: 'local-path',
    reason: { kind: 'machine-path' },
    remedy: { kind: 'relative-path' },
  };
};
