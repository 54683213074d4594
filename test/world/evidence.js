import { GROUP, RULE } from './cloud.js';

// What the files that have been delivered prove, worked out from the world's own record of each run and from nothing
// that driftwatch stores. A run is { diffs, onMain, outcomes, succeeded, hasPlan, hasApply }.

function countedRuns({ runs }) {
  const counted = [];
  for (const run of runs) {
    const last = counted.findLastIndex(({ onMain }) => onMain);
    if (run.hasPlan && (run.onMain || (run.hasApply && run.succeeded))) counted.push(run);
    // Until its own plan arrives, an apply on main is taken for that of main's last plan.
    else if (run.hasApply && run.onMain && last >= 0) {
      const outcomes = new Map([...(counted[last].hasApply ? counted[last].outcomes : []), ...run.outcomes]);
      counted[last] = { ...counted[last], hasApply: true, outcomes };
    }
  }
  return counted;
}

export const latestDiffs = (stack) => countedRuns(stack).at(-1)?.diffs ?? [];

/** Those of the latest plan that the plan before had too, and so are no new edit. */
export function lastingDiffs(stack) {
  const previous = countedRuns(stack).at(-2);
  return latestDiffs(stack).filter((diff) => previous && shows(previous, diff));
}

const outcomeOf = (run, { address }) => (run.hasApply ? run.outcomes.get(address) : undefined);
const shows = (run, { part, to }) => run.diffs.some((one) => one.part === part && one.to === to);

/** All that a plan does to the attribute. */
const attributeIn = (run, { address, attribute }) =>
  run.diffs
    .filter((one) => one.address === address && one.attribute === attribute)
    .map(({ part, to }) => part + to)
    .join();

/** The parts of the latest plan that are stuck or changed by hand beyond doubt, and so must have been told. */
export function provedStuck(stack) {
  const runs = countedRuns(stack);
  const [last, previous, third] = runs.toReversed();
  return latestDiffs(stack).filter((diff) => {
    const isSame = (run) => run !== undefined && attributeIn(run, diff) === attributeIn(last, diff);
    if (diff.isByHand && (!previous || attributeIn(previous, diff) === '')) return true;
    if (isSame(previous) && outcomeOf(previous, diff)) return true;
    const hasIt = (run) => run !== undefined && shows(run, diff);
    if (hasIt(previous) && outcomeOf(previous, diff) === 'applied') return true;
    if (hasIt(previous) && hasIt(third) && outcomeOf(last, diff) !== 'applied') return true;
    const recent = runs.slice(-10);
    const flaps = recent.filter((run, at) => {
      const next = recent[at + 1];
      return isSame(run) && outcomeOf(run, diff) === 'applied' && next && attributeIn(next, diff) === '';
    });
    // A value that commits switch back and forth is someone's work.
    return flaps.length >= 2 && recent.every((run) => isSame(run) || attributeIn(run, diff) === '');
  });
}

/** Whether anything speaks against the part being ordinary work, which is applied and gone. */
export function hasMisbehaved(stack, part, address) {
  const runs = countedRuns(stack);
  if (stack.runs.some((run) => outcomeOf(run, { address }) === 'failed')) return true;
  return runs.some((run, at) => {
    const diff = run.diffs.find((one) => one.part === part);
    if (!diff || diff.isByHand) return diff !== undefined;
    const [next, third] = runs.slice(at + 1);
    const hasComeBack = outcomeOf(run, diff) && runs.slice(at + 1).some((later) => shows(later, diff));
    return hasComeBack || (third !== undefined && shows(next, diff) && shows(third, diff));
  });
}

/** The instances of one resource, or the two sides of the firewall's fight. */
export const familyOf = (address) => (address === RULE ? GROUP : address.split('[')[0]);

/** A snooze covers what its entry had when it was made, until two plans in a row have shown that gone. */
export function isSnoozed(stack, { part, address }) {
  return stack.snoozes.some(({ parts, afterRun }) => {
    const isOfIt = (one) => one.address === address || (familyOf(address) === GROUP && familyOf(one.address) === GROUP);
    const since = countedRuns({ runs: stack.runs.slice(afterRun) });
    const hasEnded = since.some((run, at) => at > 0 && !run.diffs.some(isOfIt) && !since[at - 1].diffs.some(isOfIt));
    return parts.has(part) && !hasEnded;
  });
}
