import { contains, isBlank, unmarked } from '../../plan/value.js';
import { asRespelling } from '../doubt.js';
import { Respelling } from '../respelling.js';
import type { Performer } from '../workspace.js';
import { throughInput } from './inputs.js';
import { tosetOf, withoutToset } from './lists.js';
import { respelledDocument } from './respell-document.js';
import { spelledOut } from './spell-out.js';

/** Writes a value, a document or an empty value as the service spells it, or a list in the order that it has. */
export const writeAsReturned: Performer = (symptom, workspace) => {
  const { verdict, origin, difference } = symptom;
  const [returned, planned] = [unmarked(difference.before), unmarked(difference.after)];
  if (verdict.cause === 'empty-value') return asRespelling(symptom, spelledOut(symptom, workspace));
  if (verdict.cause === 'equivalent-document') return asRespelling(symptom, respelledDocument(symptom, workspace));
  if (difference.shape === 'order' && tosetOf(symptom)) return withoutToset(symptom);
  if (origin.rest.length > 0 || isBlank(returned) || isBlank(planned) || contains(planned, 'withheld'))
    return undefined;
  const edits = new Respelling(symptom, workspace).edits(origin.traced, planned, returned);
  return asRespelling(symptom, edits) ?? throughInput(symptom, workspace);
};

/** Writes the value that someone else has set. */
export const adopt: Performer = (symptom, workspace) => {
  const { origin, difference } = symptom;
  const [live, planned] = [unmarked(difference.before), unmarked(difference.after)];
  const edits =
    origin.rest.length > 0
      ? spelledOut(symptom, workspace)
      : new Respelling(symptom, workspace).edits(origin.traced, planned, live);
  return edits && { way: 'in-place', edits };
};
