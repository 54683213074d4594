import type { CodeEvidence } from '../diagnose/reason.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { schemaAt } from '../knowledge/schema.js';
import type { Value } from '../plan/value.js';
import { entryOf, is, unmarked } from '../plan/value.js';
import type { Instance } from '../source/scope.js';
import type { Traced } from '../source/traced.js';
import { bornAs, routesTo, select, textIn } from '../source/traced.js';
import { hasUnknownKey, type PlannedCode } from './planned-code.js';
import type { TracedAttribute } from './traced-attribute.js';

const HANDING_ON = new Set(['join', 'format', 'coalesce', 'try', 'lookup', 'element', 'one']);
/** Where several attributes hold the returned value, the first of these says best what it is. */
const PREFERRED = ['arn', 'self_link', 'key_id', 'name', 'number', 'id'];

/** The state proves an identifier's form whatever the plan suggests: the value is another attribute of the same thing. */
export function referenceEvidence(traced: TracedAttribute, code: PlannedCode): CodeEvidence | undefined {
  const { difference, origin, verdict, survived, knowledge } = traced;
  const [returned, planned] = [unmarked(difference.before), unmarked(difference.after)];
  if (typeof returned !== 'string' || typeof planned !== 'string' || origin.rest.length > 0) return undefined;
  const given = routeToReference(origin.traced, planned).at(-1) as Traced;
  const { reference, value } = given;
  const looksAlike = verdict.cause === 'identifier-form';
  // Where the state shows that both forms name one resource, one plan is enough.
  const isEvident = survived || verdict.noise || (looksAlike && value === planned);
  const isAsPlanned = value === undefined ? looksAlike : value === planned;
  const attribute = isEvident && isAsPlanned ? otherAttribute(given, returned, planned, knowledge) : undefined;
  if (attribute && reference)
    return { kind: 'other-attribute', of: reference.instance.address, given: reference.attribute, attribute };

  const isPlainText = value === planned && !reference && verdict.remedy.kind === 'use-attribute';
  const named = survived && isPlainText ? resourceWithArn(returned, traced.instance, code) : undefined;
  return named && { kind: 'other-attribute', of: named.address, attribute: 'arn' };
}

/** The resource with this ARN, in the module of the one that names it. */
export function resourceWithArn(arn: Value, { scope }: Instance, code: PlannedCode): Instance | undefined {
  const byArn = code.once(`ARNs in ${scope.prefix}`, [], () => {
    const resources = [...scope.module.blocks.values()].filter(({ type }) => type === 'resource');
    const instances = resources.flatMap((block) => scope.instancesOf(block)).filter((one) => !hasUnknownKey(one));
    return new Map(
      instances.flatMap((one) => code.unchangedStatesOf(one).map((state) => [entryOf(state, 'arn'), one])),
    );
  });
  return typeof arn === 'string' ? byArn.get(arn) : undefined;
}

/**
 * The way to the one reference that a value hands on unchanged, where the code alone does not tell that it does:
 * `join("", aws_kms_key.a[*].key_id)`, or a condition that is not known. Otherwise just the value.
 */
export function routeToReference(start: Traced, planned: string): Traced[] {
  const handsOn = (traced: Traced): boolean => {
    const expression = bornAs(traced);
    return expression?.kind !== 'call' || traced.members !== undefined || HANDING_ON.has(expression.name);
  };
  const routes = routesTo(start, ({ reference, value }) => reference?.attribute !== undefined && value === planned);
  const [only] = routes;
  return routes.length === 1 && only?.slice(0, -1).every(handsOn) ? only : [start];
}

/** The attribute of the same resource that has the returned value. */
export function otherAttribute(
  { reference }: Traced,
  returned: string,
  planned: string,
  knowledge: Knowledge,
): string | undefined {
  if (!reference?.attribute || returned === '' || reference.instance.block.type === 'module') return undefined;
  const { instance, attribute } = reference;
  const state = instance.scope.configuration.inputs.state?.get(instance.address);
  const holding = is(state, 'mapping')
    ? [...state.entries].filter(([, value]) => value === returned).map(([name]) => name)
    : guessed(instance, returned, planned, knowledge);
  const other =
    PREFERRED.find((name) => holding.includes(name)) ?? holding.find((name) => /_(?:id|arn|name)$/.test(name));
  return other === attribute ? undefined : other;
}

/** A plan's text has no state, but a long form ends in the short one, and the code may tell the name. */
function guessed(instance: Instance, returned: string, planned: string, knowledge: Knowledge): string[] {
  const [type = ''] = instance.block.labels;
  const endsIn = (long: string, short: string): boolean => long.endsWith(`/${short}`) || long.endsWith(`:${short}`);
  const fitting = {
    arn: returned.startsWith('arn:') && endsIn(returned, planned),
    self_link: returned.startsWith('https://') && endsIn(returned, planned),
    key_id: type === 'aws_kms_key' && endsIn(planned, returned),
    id: planned.startsWith('https://') && returned.startsWith('projects/') && endsIn(planned, returned),
    number: /^\d{6,20}$/.test(returned) && !/^\d+$/.test(planned),
    name: textIn(select(instance.body(), 'name')) === returned,
  };
  return Object.entries(fitting).flatMap(([name, fits]) =>
    fits && schemaAt({ knowledge, type, names: [name] }) ? [name] : [],
  );
}
