import { ignoreEntry } from '../../diagnose/quotes.js';
import { ignorablePart } from '../../inspect/outside-writer.js';
import { namesAccess } from '../../knowledge/access.js';
import { siteAt } from '../../knowledge/lookup.js';
import { documentIn } from '../../plan/json/lossless.js';
import { is, unmarked } from '../../plan/value.js';
import { valueAt } from '../../source/origin.js';
import { argumentOf, type Expression, namesIn, referencesIn, sourceOf } from '../../source/syntax/tree.js';
import { keysOf, select, type Traced } from '../../source/traced.js';
import { isChoice } from '../../source/variation.js';
import { addTopLevelBlock } from '../editing/edits.js';
import { blockText } from '../editing/hcl.js';
import { addToLifecycle } from '../editing/lifecycle.js';
import { type Attempt, declined } from '../fix.js';
import type { Symptom } from '../symptom.js';
import type { Workspace } from '../workspace.js';

/** They are the same for as long as the instance exists. */
const CONSTANT = /^(?:path\.|each\.key$|count\.index$|terraform\.workspace$)/;

/** Keeps whatever value each environment has now, for a time or an ID that no resource can take over. */
export function keptAsIs(symptom: Symptom, route: readonly Traced[], workspace: Workspace): Attempt | undefined {
  const { instance, change, origin, forcesReplacement } = symptom;
  const { block, scope } = instance;
  if (origin.instance !== instance || block.type !== 'resource' || !workspace.isWritable(block)) return undefined;
  // A map with one unknown value in it is unknown as a whole, but the code tells the key.
  const [whole, member] = route;
  const key = whole?.shape === 'object' && keysOf(whole).find((name) => select(whole, name) === member);
  const path = key ? [...symptom.path, key] : symptom.path;
  if (namesAccess(siteAt(symptom, path))) return declined('hides-access');
  // All else in a document, a map or a set would be frozen with it.
  const held = unmarked(valueAt(change.before, path));
  const isOneValue = !is(held, 'mapping') && !is(held, 'list') && !String(held).includes('\n') && !documentIn(held);
  const inputs = otherInputs(key ? route.slice(1) : route, symptom, workspace);
  if (!isOneValue || !inputs || ignorablePart(symptom, path).length < path.length) return declined('hides-edits');

  const ignoring = addToLifecycle(block, 'ignore_changes', ignoreEntry(symptom, path));
  if (!ignoring || inputs.length === 0) return ignoring && { way: 'ignore-changes', edits: ignoring };
  // An edit of `var.prefix` in `"${var.prefix}-${uuid()}"` replaces the resource today, and must go on doing so.
  const name = workspace.nameFor(scope.module, 'terraform_data', `${block.labels[1]}_${path.join('_')}`, block);
  const following = addToLifecycle(block, 'replace_triggered_by', `terraform_data.${name}`);
  if (!following || !forcesReplacement || !workspace.admitsTerraform('1.4')) return declined('hides-edits');
  const input = `input = ${inputs.length === 1 ? inputs[0] : `[${inputs.join(', ')}]`}`;
  const holder = addTopLevelBlock(scope.module, blockText(`resource "terraform_data" "${name}"`, [input]), block);
  return { way: 'ignore-changes-but-inputs', edits: [...ignoring, ...following, holder] };
}

/** The references that make the value beside the call. Undefined unless a resource beside this one can watch them all. */
function otherInputs(route: readonly Traced[], { instance }: Symptom, { tree }: Workspace): string[] | undefined {
  const hops = route.flatMap(({ trail }) => trail);
  if (hops.some((hop) => isChoice(hop, tree))) return undefined;
  const onRoute = new Set<Expression>(hops.map(({ expression }) => expression));
  const isRepeated = argumentOf(instance.block, 'count') ?? argumentOf(instance.block, 'for_each');
  const inputs = new Set<string>();
  for (const { expression, context } of hops.filter(({ whole }) => whole)) {
    for (const reference of referencesIn(expression)) {
      if (onRoute.has(reference) || CONSTANT.test(sourceOf(reference))) continue;
      // Where `count` is 0, a resource that it refers to may not be there.
      const isAlwaysThere = !isRepeated || /^(?:var|local)$/.test(namesIn(reference)[0] ?? '');
      const isBound = referencesIn(reference).some(({ base }) => context.bindings.has(base as string));
      if (context.scope !== instance.scope || expression.file.dialect !== 'hcl' || isBound || !isAlwaysThere)
        return undefined;
      inputs.add(sourceOf(reference));
    }
  }
  return [...inputs];
}
