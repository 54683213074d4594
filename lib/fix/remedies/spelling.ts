import { orderIsFree } from '../../diagnose/causes/reordered.js';
import type { Cause } from '../../diagnose/model.js';
import { code } from '../../diagnose/phrases.js';
import { namesOf, type Path } from '../../plan/path.js';
import { contains, isBlank, unmarked } from '../../plan/value.js';
import { asRespelling } from '../doubt.js';
import { Respelling } from '../respelling.js';
import { isProved } from '../symptom.js';
import type { Remedy } from '../workspace.js';

const CAUSES: readonly Cause[] = ['value-format', 'reordered', 'identifier-form'];

/** One value in two spellings, or one list in two orders. */
export const spelling: Remedy = (symptom, workspace) => {
  const { cause, origin, difference, attribute } = symptom;
  if (!CAUSES.includes(cause) || !isProved(symptom) || origin.rest.length > 0) return undefined;
  const [returned, planned] = [unmarked(difference.before), unmarked(difference.after)];
  if (isBlank(returned) || isBlank(planned) || contains(planned, 'withheld')) return undefined;
  // Where order decides, as among DNS servers, taking the returned one would give up what the user meant.
  const orderCounts = (list: Path): boolean =>
    orderIsFree({ ...symptom, names: namesOf(list) }).certainty === 'significant';
  if (cause === 'reordered' && [difference.path, ...difference.reordered].some(orderCounts)) return undefined;
  const edits = new Respelling(symptom, workspace).edits(origin.traced, planned, returned);
  const how = cause === 'reordered' ? 'in another order' : 'in another spelling';
  const why = `${code(attribute.path)} comes back ${how}. The patch writes it that way.`;
  return edits && { cause, edits, ...asRespelling(symptom, why) };
};
