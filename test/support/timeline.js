import { memoized } from '../../lib/util/memoize.js';
import { fixtureJson, recorded } from './fixtures.js';

const timeOf = memoized((plan) => Date.parse(fixtureJson(plan).timestamp));

/** A recorded history as a pipeline would have uploaded it: each file half a second after its plan was made. */
export function uploadsOf(history, pattern) {
  return recorded(history, pattern).map(([name, body]) => {
    const planned = timeOf(`histories/${history}/${name.split('.')[0]}.plan.json`);
    return { name, body, time: planned + (name.includes('.apply') ? 600 : 500) };
  });
}

/** What must not depend on how the files were delivered. */
export const essenceOf = (findings) =>
  findings
    .map(({ address, status, kind, causes, root, evidence, since, regressions, timeline }) => ({
      address,
      status,
      kind,
      causes,
      root,
      evidence,
      since,
      regressions,
      timeline,
    }))
    .sort((one, other) => (one.address < other.address ? -1 : 1));
