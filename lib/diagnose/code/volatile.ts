import { siteAt } from '../../knowledge/lookup.js';
import { contains, UNKNOWN } from '../../plan/value.js';
import { originOf, valueAt, volatileCall, volatileRoutes } from '../../source/origin.js';
import { argumentOf, blocksOf } from '../../source/syntax/tree.js';
import type { Traced } from '../../source/traced.js';
import { keysOf } from '../../source/traced.js';
import type { JudgedAttribute } from '../attributes.js';
import { isDeadline } from '../causes/volatile-input.js';
import type { CodeEvidence, VolatileFunction } from '../reason.js';
import { likelyVerdict } from '../verdict.js';
import type { TracedAttribute, TracedChange } from './traced-attribute.js';
import { isTrigger } from './triggers.js';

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

export function volatileEvidence(traced: TracedAttribute): CodeEvidence | undefined {
  const [route] = liveRoutes(traced);
  const call = route && (volatileCall(route.at(-1) as Traced)?.name as VolatileFunction);
  if (!call) return undefined;
  return {
    kind: 'volatile-call',
    call,
    isTrigger: isTrigger(traced.instance, traced.path) || undefined,
    isDeadline: (call.endsWith('timestamp') && isDeadline(siteAt(traced, traced.path))) || undefined,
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
