import { liveRoutes, purposeAlong } from '../../inspect/volatile.js';
import { placesAlong, volatileCall } from '../../source/origin.js';
import type { Form } from '../../source/syntax/tree.js';
import { routesTo, type Traced, textIn } from '../../source/traced.js';
import type { Attempt } from '../fix.js';
import { declined } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Performer, Workspace } from '../workspace.js';
import { keptAsIs } from './keep-as-is.js';
import { pinned } from './pinning.js';

/** One outcome for each call that makes the value. */
export const pin: Performer = (symptom, workspace) => {
  const routes = liveRoutes(symptom);
  return routes.length > 0 ? routes.map((route) => pinAlong(route, symptom, workspace)) : undefined;
};

function pinAlong(route: readonly Traced[], symptom: Symptom, workspace: Workspace): Attempt {
  const call = volatileCall(route.at(-1) as Traced) as Form<'call'>;
  const trail = placesAlong(route);
  if (call.file.path.endsWith('.hcl')) return declined('no-state', trail);
  const purpose = purposeAlong(symptom, route);
  // Frozen as it is, a deadline would run out, and a hash would no longer follow its password.
  const mayStay = purpose === 'record' && call.name !== 'bcrypt';
  const attempt =
    pinned(symptom, route, purpose, workspace) ?? (mayStay ? keptAsIs(symptom, route, workspace) : undefined);
  return { ...(attempt ?? declined('no-safe-edit')), trail };
}

/** The passwords that `bcrypt()` is given. The plan holds only their hashes, so no mask knows them. */
export function passwordsBehind(symptom: Symptom): string[] {
  const calls = liveRoutes(symptom).map((route) => route.at(-1) as Traced);
  const inputs = calls.flatMap((last) => (volatileCall(last)?.name === 'bcrypt' ? (last.inputs?.()[0] ?? []) : []));
  const texts = inputs.flatMap((password) => routesTo(password, (part) => textIn(part) !== undefined));
  return texts.map((way) => textIn(way.at(-1) as Traced) as string);
}
