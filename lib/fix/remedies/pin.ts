import { ignorablePart } from '../../diagnose/code/outside-writer.js';
import { liveRoutes } from '../../diagnose/code/volatile.js';
import { ignoreEntry } from '../../diagnose/quotes.js';
import { is, unmarked } from '../../plan/value.js';
import { placesAlong, valueAt, volatileCall } from '../../source/origin.js';
import type { Form } from '../../source/syntax/tree.js';
import { routesTo, select, type Traced, textIn } from '../../source/traced.js';
import { ignoreChanges } from '../editing/ignore-changes.js';
import type { Attempt } from '../fix.js';
import { declined, type Proposal } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Performer, Workspace } from '../workspace.js';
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
  const patch =
    (call.name === 'bcrypt' ? undefined : pinned(symptom, route, call, workspace)) ??
    ignored(symptom, route, workspace);
  return patch ? { ...patch, trail } : declined('no-safe-edit', trail);
}

/** The passwords that `bcrypt()` is given. The plan holds only their hashes, so no mask knows them. */
export function passwordsBehind(symptom: Symptom): string[] {
  const calls = liveRoutes(symptom).map((route) => route.at(-1) as Traced);
  const inputs = calls.flatMap((last) => (volatileCall(last)?.name === 'bcrypt' ? (last.inputs?.()[0] ?? []) : []));
  const texts = inputs.flatMap((password) => routesTo(password, (part) => textIn(part) !== undefined));
  return texts.map((way) => textIn(way.at(-1) as Traced) as string);
}

/** Keeps whatever value the attribute has now. */
function ignored(
  { knowledge, type, instance, change, path, origin }: Symptom,
  route: readonly Traced[],
  workspace: Workspace,
): Proposal | undefined {
  if (origin.instance !== instance || instance.block.type !== 'resource' || !workspace.isWritable(instance.block))
    return undefined;
  // A map with one unknown value in it is unknown as a whole, but the code tells the key.
  const [whole, member] = route;
  const key =
    whole?.shape === 'object' && [...(whole.members?.keys() ?? [])].find((name) => select(whole, name) === member);
  // Terraform does not ignore a map of which even the keys are unknown.
  if (!key && is(unmarked(valueAt(change.before, path)), 'mapping')) return undefined;
  const entry = ignoreEntry({ knowledge, type }, ignorablePart({ knowledge, type }, key ? [...path, key] : path));
  const edits = ignoreChanges(instance.block, entry);
  return edits && { way: 'ignore-changes', safety: 'review', edits };
}
