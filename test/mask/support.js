import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { masksFor } from '../../lib/mask/masker.js';
import { show } from '../../lib/mask/show.js';
import { differencesOf } from '../../lib/plan/diff/differences.js';
import { toAttributes } from '../../lib/plan/json/lossless.js';

/** What people see of one resource's change, in a plan of its own. `secrets` are marked elsewhere in that plan. */
export function shownFor(before, after, { type = 'x_y', sensitive, secrets = [], showValues, literals } = {}) {
  const change = { type, before: toAttributes(before, sensitive), after: toAttributes(after, sensitive) };
  const mask = masksFor(
    { changes: [change], drift: [], secrets },
    { showValues, literals, knowledge: builtInKnowledge() },
  )(change);
  return differencesOf(change.before, change.after).map((difference) => show(difference, mask));
}
