import type { CodeEvidence } from '../diagnose/reason.js';
import { factsAt, siteAt } from '../knowledge/lookup.js';
import { scalarText, unmarked } from '../plan/value.js';
import { nameOf } from '../source/module.js';
import type { Instance } from '../source/scope.js';
import { referencesIn, sourceOf } from '../source/syntax/tree.js';
import { type Hop, isListed, keysOf, select, type Traced, textIn } from '../source/traced.js';
import { groupBy } from '../util/group-by.js';
import { matchesWildcard } from '../util/wildcard.js';
import type { PlannedCode } from './planned-code.js';
import type { TracedAttribute } from './traced-attribute.js';

/** Resources that each add one member to a list that another resource owns whole, as `_iam_member` and `_iam_binding` do. */
export interface Joiners {
  readonly rivals: readonly Instance[];
  /** The rivals' argument for the member. */
  readonly member: string;
  /** The arguments that say which list is meant, such as the project and the role. */
  readonly shared: readonly string[];
}

/** Two values are one if they have one text, come from one reference, or are one expression in one module. */
function sourceKey(traced: Traced): string | undefined {
  const { instance, attribute } = traced.reference ?? {};
  const last = traced.trail.findLast((hop) => hop.whole && !isOfATurn(hop));
  const written = last && last.context.scope.prefix + sourceOf(last.expression);
  return textIn(traced) ?? (instance ? `${instance.address}.${attribute}` : written);
}

/** Whether it gives another value in each instance, or in each turn of a loop. */
export const isOfATurn = ({ expression, context }: Hop): boolean =>
  referencesIn(expression).some(({ base }) => context.bindings.has(String(base)));

const META_ARGUMENTS = new Set(['count', 'for_each', 'lifecycle', 'provider', 'timeouts']);

/** A `dynamic "condition"` that gives no block is no argument. */
const hasNoBlocks = (traced: Traced): boolean => isListed(traced) && keysOf(traced).length === 0;

const sharedIn = (instance: Instance, own: string): string[] =>
  keysOf(instance.body()).filter(
    (name) => name !== own && !META_ARGUMENTS.has(name) && !hasNoBlocks(select(instance.body(), name)),
  );

/** Those that may give the member which the plan takes out. */
export function joinersOf(traced: TracedAttribute, code: PlannedCode): Joiners | undefined {
  const { instance, difference, path, type } = traced;
  const fact = factsAt('owner', siteAt(traced, path)).find(({ rivalGives }) => rivalGives);
  const removed = difference.shape === 'removed' ? scalarText(unmarked(difference.before)) : undefined;
  const { rivalGives: member, rivalTypes = [] } = fact ?? {};
  if (!member || removed === undefined || path.length !== 1) return undefined;
  const rivalType = type.slice(0, type.lastIndexOf('_') + 1) + member;
  if (!rivalTypes.some((pattern) => matchesWildcard(pattern, rivalType))) return undefined;

  const shared = sharedIn(instance, String(path[0]));
  const listOf = (one: Instance, own: string): string | undefined => {
    const parts = sharedIn(one, own)
      .sort()
      .flatMap((name) => [name, sourceKey(select(one.body(), name))]);
    return parts.includes(undefined) ? undefined : JSON.stringify(parts);
  };
  const byList = code.once(`lists of ${rivalType}`, [], () =>
    groupBy(code.resourcesOf(rivalType), (one) => listOf(one, member) ?? []),
  );
  const rivals = (byList.get(listOf(instance, String(path[0])) ?? '') ?? []).filter(
    (rival) => (textIn(select(rival.body(), member)) ?? removed) === removed,
  );
  return rivals.length > 0 ? { rivals, member, shared } : undefined;
}

export function joinerEvidence(traced: TracedAttribute, code: PlannedCode): CodeEvidence | undefined {
  const rivals = joinersOf(traced, code)?.rivals.map(({ block }) => nameOf(block));
  const owner = nameOf(traced.instance.block);
  return rivals && { kind: 'rival-blocks', owner, attribute: String(traced.path[0]), rivals: [...new Set(rivals)] };
}
