import { otherAttribute, routeToReference } from '../../inspect/references.js';
import { unmarked } from '../../plan/value.js';
import { placesAlong } from '../../source/origin.js';
import { argumentOf, encloses, namesIn, sourceOf, stringOf } from '../../source/syntax/tree.js';
import { type Hop, select, type Traced } from '../../source/traced.js';
import type { Use } from '../../source/uses.js';
import { addTopLevelBlock, replace } from '../editing/edits.js';
import { blockText, withReplaced } from '../editing/hcl.js';
import { declined, type Edit } from '../fix.js';
import { sitesAlong } from '../substitution.js';
import type { Performer } from '../workspace.js';
import { type Need, objectTypeAt, type Workspace } from '../workspace.js';
import { directReference } from './direct-reference.js';
import { withProjectNumber } from './project-number.js';
import { writtenIdentifier } from './written-identifier.js';

export const useAttribute: Performer = (symptom, workspace) => {
  const { origin, verdict, knowledge, difference } = symptom;
  if (verdict.reason.kind === 'other-form' && verdict.reason.returned === 'with-project-number')
    return withProjectNumber(symptom, workspace);
  if (verdict.reason.kind !== 'other-attribute') return undefined;
  const { given, attribute: other } = verdict.reason;
  if (given === undefined) return writtenIdentifier(symptom, workspace);

  const route = routeToReference(origin.traced, String(unmarked(difference.after)));
  const traced = route.at(-1) as Traced;
  const needsEdit = (use: Use): boolean =>
    workspace.symptomsAt(use).some(({ origin: { traced: start }, difference: { before, after } }) => {
      const [old, planned] = [before, after].map(unmarked);
      if (typeof old !== 'string' || typeof planned !== 'string') return false;
      return otherAttribute(routeToReference(start, planned).at(-1) as Traced, old, planned, knowledge) === other;
    });
  const need = { key: `attribute ${other}`, isOf: needsEdit };
  const edits = referringTo(other, traced, need, workspace);
  const places = placesAlong(route);
  const trail = places.slice(0, places.findLastIndex((place) => edits?.[0] && encloses(place, edits[0])) + 1);
  if (edits) return { way: 'in-place', keepsMeaning: true, edits, trail };
  const direct = traced === origin.traced ? directReference(other, traced, need, workspace) : undefined;
  return direct ? { way: 'direct-reference', edits: direct } : declined('others-need-it');
};

/** Edits that make a reference give another attribute, for the uses that want it and no others. */
export function referringTo(other: string, traced: Traced, need: Need, workspace: Workspace): Edit[] | undefined {
  const step = traced.reference?.step;
  const hops = traced.trail.filter(({ whole }) => whole).reverse();
  if (!step) return undefined;
  const holding = traced.trail.findLastIndex(({ expression }) => encloses(expression, step));
  // A resource that is passed as an `object({ id = string })` has lost its other attributes.
  const types = traced.trail.slice(holding).flatMap((hop) => objectTypeAt(hop) ?? []);
  if (types.some((type) => !type.split(/\W+/).includes(other))) return undefined;
  // What a module's output gives is a promise to all its callers, so the caller takes another output.
  const taking = hops.find((hop) => namesIn(hop.expression)[0] === 'module' && traced.trail.indexOf(hop) < holding);
  if (taking)
    return workspace.servesOnly(taking.expression, need) ? otherOutput(other, traced, taking, workspace) : undefined;

  const reached = {
    ...traced,
    trail: traced.trail.slice(0, holding + 1).map((hop, at) => (at === holding ? { ...hop, whole: true } : hop)),
  };
  const canEdit = ({ expression }: Hop): boolean =>
    (hops.some((hop) => hop.expression === expression) || encloses(expression, step)) &&
    workspace.servesOnly(expression, need);
  const site = [...sitesAlong([reached], step)].find(({ hop }) => canEdit(hop));
  return site && [site.edit(`.${other}`)];
}

function otherOutput(other: string, traced: Traced, taking: Hop, workspace: Workspace): Edit[] | undefined {
  const given = traced.trail[traced.trail.indexOf(taking) + 1];
  const { reference } = traced;
  const call = given?.context.scope.caller;
  if (!given || !call || !reference?.step || taking.expression.kind !== 'traversal') return undefined;
  const { scope } = given.context;
  const outputs = [...scope.module.blocks.values()].filter(({ type }) => type === 'output');
  const own = outputs.find((output) => argumentOf(output, 'value')?.value === given.expression);
  const name = taking.expression.steps.slice(1).find(({ key }) => stringOf(key) === own?.labels[0]);
  if (!own || !name) return undefined;

  const sibling = outputs.find((output) => {
    const gives = select(scope.instance(output, '').body(), 'value').reference;
    return gives?.instance === reference.instance && gives.attribute === other;
  });
  if (sibling && given.whole) return [replace(name, `.${sibling.labels[0]}`)];
  if (!workspace.isWritable(own) || !encloses(given.expression, reference.step) || own.file.dialect !== 'hcl')
    return undefined;
  const stem = sourceOf(name)
    .slice(1)
    .replace(/_?(?:id|arn|name)s?$/, '');
  const fresh = workspace.nameFor(scope.module, 'output', stem ? `${stem}_${other}` : other, own);
  const value = withReplaced(given.expression, [replace(reference.step, `.${other}`)]);
  return [
    replace(name, `.${fresh}`),
    addTopLevelBlock(scope.module, blockText(`output "${fresh}"`, [`value = ${value}`]), own),
  ];
}
