import type { JudgedAttribute } from '../diagnose/attributes.js';
import type { CodeEvidence, VolatileFunction } from '../diagnose/reason.js';
import { likelyVerdict } from '../diagnose/verdict.js';
import { contains, UNKNOWN } from '../plan/value.js';
import { originOf, valueAt, volatileCall, volatileRoutes } from '../source/origin.js';
import { argumentOf, blocksOf } from '../source/syntax/tree.js';
import type { Traced } from '../source/traced.js';
import { keysOf } from '../source/traced.js';
import { type Purpose, purposeOf } from './purpose.js';
import type { TracedAttribute, TracedChange } from './traced-attribute.js';

/** What is in these blocks is never compared with the state. */
const NOT_STORED = new Set(['provisioner', 'connection', 'lifecycle']);

const isKnownWhilePlanning = (call: Traced): boolean =>
  volatileCall(call)?.name === 'plantimestamp' || volatileCall(call)?.file.path.endsWith('.hcl') === true;

/** The ways from the attribute to the calls that made its planned value. */
export function liveRoutes({ origin, change, path, difference, instance }: TracedAttribute): Traced[][] {
  // A plan's text does not tell whether a secret is known, and unknown default tags are shown as none.
  const mayBeUnknown =
    contains(difference.after, 'unknown') ||
    contains(difference.after, 'withheld') ||
    contains(valueAt(change.after, path), 'unknown') ||
    origin.instance !== instance;
  const routes = origin.isUnset ? [] : volatileRoutes(origin.traced);
  return routes.filter((route) => mayBeUnknown || isKnownWhilePlanning(route.at(-1) as Traced));
}

export const purposeAlong = (
  { instance: { block, scope }, path }: TracedAttribute,
  route: readonly Traced[],
): Purpose => purposeOf({ module: scope.module, block, path }, route);

export function volatileEvidence(traced: TracedAttribute): CodeEvidence | undefined {
  const calls = liveRoutes(traced).map((route) => ({
    call: volatileCall(route.at(-1) as Traced)?.name as VolatileFunction,
    purpose: purposeAlong(traced, route),
  }));
  // One trigger keeps the whole attribute changing, whatever is done about the others.
  const { call, purpose } = calls.find((one) => one.purpose === 'trigger') ?? calls[0] ?? {};
  if (!call) return undefined;
  return {
    kind: 'volatile-call',
    call,
    isTrigger: purpose === 'trigger' || undefined,
    isDeadline: purpose === 'deadline' || undefined,
  };
}

/** A new resource and a data source have no diff to go by, but their code shows what will change in every run. */
export function volatileArguments({ instance, change }: TracedChange): JudgedAttribute[] {
  const ignoring = argumentOf(blocksOf(instance.block, 'lifecycle')[0], 'ignore_changes');
  const hasNoDiff = change.action === 'create' || change.action === 'read';
  const names = !hasNoDiff || instance.block.type === 'module' || ignoring ? [] : keysOf(instance.body());
  return names
    .filter((name) => !NOT_STORED.has(name) && !name.endsWith('_wo'))
    .filter((name) => volatileRoutes(originOf(instance, [name], change.after).traced).length > 0)
    .map((name) => ({
      difference: {
        path: [name],
        before: null,
        after: UNKNOWN,
        shape: 'value',
        labels: [],
        neighbours: '',
        reordered: [],
      },
      verdict: likelyVerdict('volatile-input', { kind: 'made-anew' }, { kind: 'pin', made: 'other' }),
      forcesReplacement: false,
      drives: false,
    }));
}
