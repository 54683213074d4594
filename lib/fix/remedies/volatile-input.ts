import { code } from '../../diagnose/phrases.js';
import { stepsOf } from '../../plan/address.js';
import { formatPath } from '../../plan/path.js';
import { contains, is, unmarked } from '../../plan/value.js';
import { originOf, placesAlong, valueAt, volatileCall, volatileRoutes } from '../../source/origin.js';
import { argumentOf, blocksOf, type Form } from '../../source/syntax/tree.js';
import { keysOf, routesTo, select, type Traced, textIn } from '../../source/traced.js';
import { ignorablePart, ignoreChanges, ignoreEntry } from '../editing/ignore-changes.js';
import { manual, type Proposal } from '../fix.js';
import type { Subject, Symptom } from '../symptom.js';
import type { Remedy, Workspace } from '../workspace.js';
import { type Patch, pinned } from './pinning.js';
import { isTrigger } from './triggers.js';

const cause = 'volatile-input';
/** What is in these blocks is never compared with the state. */
const NOT_STORED = new Set(['provisioner', 'connection', 'lifecycle']);

type Affected = Subject & Pick<Symptom, 'path' | 'origin'>;

export const volatileInput: Remedy = (symptom, workspace) => {
  const { origin, change, path, difference, instance } = symptom;
  // A plan's text does not tell whether a secret is known, and unknown default tags are shown as none.
  const isUnknown =
    contains(difference.after, 'unknown') ||
    contains(difference.after, 'withheld') ||
    contains(valueAt(change.after, path), 'unknown') ||
    origin.instance !== instance;
  const routes = origin.isUnset ? [] : volatileRoutes(origin.traced);
  const live = routes.filter((route) => isUnknown || isKnownWhilePlanning(route.at(-1) as Traced));
  return live.length > 0 ? live.map((route) => proposalFor(symptom, route, workspace)) : undefined;
};

const isKnownWhilePlanning = (call: Traced): boolean =>
  volatileCall(call)?.name === 'plantimestamp' || volatileCall(call)?.file.path.endsWith('.hcl') === true;

/** A new resource and a data source have no diff to go by, but their code shows that they will change in every run. */
export function volatileArguments(subject: Subject, workspace: Workspace): Proposal[] {
  const { instance, change } = subject;
  const ignoring = argumentOf(blocksOf(instance.block, 'lifecycle')[0], 'ignore_changes');
  const names = instance.block.type === 'module' || ignoring ? [] : keysOf(instance.body());
  return names
    .filter((name) => !NOT_STORED.has(name) && !name.endsWith('_wo'))
    .flatMap((name) => {
      const origin = originOf(instance, [name], change.after);
      return volatileRoutes(origin.traced).map((route) =>
        proposalFor({ ...subject, path: [name], origin }, route, workspace),
      );
    });
}

function proposalFor(symptom: Affected, route: readonly Traced[], workspace: Workspace): Proposal {
  const last = route.at(-1) as Traced;
  const call = volatileCall(last) as Form<'call'>;
  const trail = placesAlong(route);
  const reason = `${code(`${call.name}()`)} gives ${code(formatPath(symptom.path))} a new value in every run.`;
  if (call.name === 'bcrypt') {
    const [password] = last.inputs?.() ?? [];
    const texts = password ? routesTo(password, (part) => textIn(part) !== undefined) : [];
    for (const way of texts) workspace.secrets.add(textIn(way.at(-1) as Traced) as string);
  }
  if (isTrigger(symptom.instance, symptom.path)) {
    const rule = JSON.stringify({ address: everyInstanceOf(symptom.change.address), reason: 'Runs on every apply' });
    const choice = `If it is, hear no more of it with this rule under \`ignore\` in driftwatch.config.json: \`${rule}\`. If not, let it depend on what should set it off, such as the hash of a file.`;
    return manual(cause, `${reason} It is a trigger, so it looks meant to fire on every apply. ${choice}`, trail);
  }
  if (call.file.path.endsWith('.hcl')) {
    const advice =
      'Terragrunt keeps no state to hold it in: pass a value that changes only with a release, such as the commit.';
    return manual(cause, `${reason} ${advice}`, trail);
  }
  const proposal =
    (call.name === 'bcrypt' ? undefined : pinned(symptom, route, call, workspace)) ??
    ignored(symptom, route, workspace);
  if (proposal) return { ...proposal, cause, safety: 'review', why: `${reason} ${proposal.why}`, trail };
  return manual(
    cause,
    `${reason} Make the value once and keep it, in a resource such as \`time_static\` or \`random_uuid\`, or pass it in.`,
    trail,
  );
}

/** In an ignore rule, a resource with no key covers its instances, but a module needs a wildcard. */
const everyInstanceOf = (address: string): string =>
  stepsOf(address)
    .map(({ name, key }, at, steps) => (key && at < steps.length - 1 ? `${name}[*]` : name))
    .join('.');

/** Keeps whatever value the attribute has now. */
function ignored(
  { knowledge, type, instance, change, path, origin }: Affected,
  route: readonly Traced[],
  workspace: Workspace,
): Patch | undefined {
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
  return (
    edits && {
      edits,
      why: `\`ignore_changes\` keeps the value that it has now, and also hides your own edits to ${code(entry)}.`,
    }
  );
}
