import { code } from '../../diagnose/phrases.js';
import { builtInKnowledge } from '../../knowledge/knowledge.js';
import { schemaAt } from '../../knowledge/schema.js';
import { is, unmarked } from '../../plan/value.js';
import { placesAlong } from '../../source/origin.js';
import type { Instance } from '../../source/scope.js';
import { argumentOf, encloses, namesIn, sourceOf, stringOf } from '../../source/syntax/tree.js';
import { birthOf, bornAs, type Hop, routesTo, select, type Traced, textIn } from '../../source/traced.js';
import type { Use } from '../../source/uses.js';
import { addTopLevelBlock, replace } from '../editing/edits.js';
import { blockText, withReplaced } from '../editing/hcl.js';
import { type Edit, manual } from '../fix.js';
import { sitesAlong } from '../substitution.js';
import { isProved } from '../symptom.js';
import { editableHops, objectTypeAt, type Remedy, type Workspace } from '../workspace.js';
import { directReference } from './direct-reference.js';
import { writtenIdentifier } from './written-identifier.js';

const cause = 'identifier-form';
const HANDING_ON = new Set(['join', 'format', 'coalesce', 'try', 'lookup', 'element', 'one']);
/** Where several attributes hold the returned value, the first of these says best what it is. */
const PREFERRED = ['arn', 'self_link', 'key_id', 'name', 'id'];

/** The state proves an identifier's form whatever the diagnosis says: the value is another attribute of the same thing. */
export const identifierForm: Remedy = (symptom, workspace) => {
  const { difference, origin, attribute } = symptom;
  const [returned, planned] = [unmarked(difference.before), unmarked(difference.after)];
  if (typeof returned !== 'string' || typeof planned !== 'string') return undefined;
  const route = routeToReference(origin.traced, planned);
  const traced = route.at(-1) as Traced;
  const { reference, value } = traced;
  // Where the state shows that both forms name one resource, one plan is enough.
  if (!isProved(symptom) && !(symptom.cause === cause && reference && value === planned)) return undefined;
  const isAsPlanned = value === undefined ? symptom.cause === cause : value === planned;
  const other = isAsPlanned && origin.rest.length === 0 ? otherAttribute(traced, returned, planned) : undefined;
  if (!other) {
    // A shorter form is a part of what the user wrote. A longer one would bring an account and a region into the code.
    if (symptom.cause !== cause || planned.includes(returned)) return undefined;
    const advice =
      'Take the returned form from an attribute of the resource or of a data source, and do not write it out.';
    return writtenIdentifier(symptom, workspace) ?? manual(cause, `${attribute.why} ${advice}`);
  }
  const wantsIt = (use: Use): boolean =>
    workspace.symptomsAt(use).some(({ origin: { traced: start }, difference: { before, after } }) => {
      const [old, given] = [before, after].map(unmarked);
      if (typeof old !== 'string' || typeof given !== 'string') return false;
      return otherAttribute(routeToReference(start, given).at(-1) as Traced, old, given) === other;
    });
  const edits = referringTo(other, traced, wantsIt, workspace);
  const why = `${code(attribute.path)} is given the ${code(reference?.attribute ?? '')} of ${code(reference?.instance.address ?? '')}, and comes back as its ${code(other)}.`;
  const places = placesAlong(route);
  const trail = places.slice(0, places.findLastIndex((place) => edits?.[0] && encloses(place, edits[0])) + 1);
  if (edits) return { cause, safety: 'safe', why, edits, trail };
  const direct = traced === origin.traced ? directReference(other, traced, wantsIt, workspace) : undefined;
  if (direct) {
    const outcome = 'Others need the form that it has now, so the patch refers to the resource itself.';
    return { cause, safety: 'review', why: `${why} ${outcome}`, edits: direct };
  }
  return manual(cause, `${why} Pass the ${code(other)} to this use alone: others need the form that it has now.`);
};

/**
 * The way to the one reference that a value hands on unchanged, where the code alone does not tell that it does:
 * `join("", aws_kms_key.a[*].key_id)`, or a condition that is not known. Otherwise just the value.
 */
function routeToReference(start: Traced, planned: string): Traced[] {
  const handsOn = (traced: Traced): boolean => {
    const expression = bornAs(traced);
    return expression?.kind !== 'call' || traced.members !== undefined || HANDING_ON.has(expression.name);
  };
  const routes = routesTo(start, ({ reference, value }) => reference?.attribute !== undefined && value === planned);
  const [only] = routes;
  return routes.length === 1 && only?.slice(0, -1).every(handsOn) ? only : [start];
}

/** The attribute of the same resource that has the returned value. */
export function otherAttribute({ reference }: Traced, returned: string, planned: string): string | undefined {
  if (!reference?.attribute || returned === '' || reference.instance.block.type === 'module') return undefined;
  const { instance, attribute } = reference;
  const state = instance.scope.configuration.inputs.state?.get(instance.address);
  const holding = is(state, 'mapping')
    ? [...state.entries].filter(([, value]) => value === returned).map(([name]) => name)
    : guessed(instance, returned, planned);
  const other =
    PREFERRED.find((name) => holding.includes(name)) ?? holding.find((name) => /_(?:id|arn|name)$/.test(name));
  return other === attribute ? undefined : other;
}

/** A plan's text has no state, but a long form ends in the short one, and the code may tell the name. */
function guessed(instance: Instance, returned: string, planned: string): string[] {
  const [type = ''] = instance.block.labels;
  const endsIn = (long: string, short: string): boolean => long.endsWith(`/${short}`) || long.endsWith(`:${short}`);
  const fitting = {
    arn: returned.startsWith('arn:') && endsIn(returned, planned),
    self_link: returned.startsWith('https://') && endsIn(returned, planned),
    key_id: type === 'aws_kms_key' && endsIn(planned, returned),
    name: textIn(select(instance.body(), 'name')) === returned,
  };
  return Object.entries(fitting).flatMap(([name, fits]) =>
    fits && schemaAt({ knowledge: builtInKnowledge(), type, names: [name] }) ? [name] : [],
  );
}

/** Edits that make a reference give another attribute, for the uses that want it and no others. */
export function referringTo(
  other: string,
  traced: Traced,
  wantsIt: (use: Use) => boolean,
  workspace: Workspace,
): Edit[] | undefined {
  const step = traced.reference?.step;
  const hops = editableHops(traced.trail);
  if (!step) return undefined;
  const holding = traced.trail.findLastIndex(({ expression }) => encloses(expression, step));
  // A resource that is passed as an `object({ id = string })` has lost its other attributes.
  const types = traced.trail.slice(holding).flatMap((hop) => objectTypeAt(hop) ?? []);
  if (types.some((type) => !type.split(/\W+/).includes(other))) return undefined;
  // What a module's output gives is a promise to all its callers, so the caller takes another output.
  const taking = hops.find((hop) => namesIn(hop.expression)[0] === 'module' && traced.trail.indexOf(hop) < holding);
  if (taking)
    return workspace.servesOnly(taking.expression, wantsIt) ? otherOutput(other, traced, taking, workspace) : undefined;

  const reached = {
    ...traced,
    trail: traced.trail.slice(0, holding + 1).map((hop, at) => (at === holding ? { ...hop, whole: true } : hop)),
  };
  const canEdit = ({ expression }: Hop): boolean =>
    (hops.some((hop) => hop.expression === expression) || encloses(expression, step)) &&
    workspace.servesOnly(expression, wantsIt);
  const isValidated = hops.length < traced.trail.filter(({ whole }) => whole).length;
  const site = [...sitesAlong([reached], step)].find(
    ({ hop }) => canEdit(hop) && !(isValidated && hop === birthOf(reached)),
  );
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
