import { factsAt } from '../knowledge/lookup.js';
import type { Difference } from '../plan/diff/differences.js';
import { differencesInside, differencesOf } from '../plan/diff/differences.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { namesOf } from '../plan/path.js';
import type { RelatedIndex } from '../plan/related.js';
import { is, isBlank, unmarked } from '../plan/value.js';
import type { Cascade } from './cascade/cascade.js';
import { editsInsideReads } from './cascade/deferred-edits.js';
import type { Node } from './cascade/node.js';
import type { Upstream } from './cascade/upstream.js';
import { computedUnknown } from './causes/computed-unknown.js';
import { knownBug } from './causes/known-quirk.js';
import { followerVerdict } from './causes/upstream.js';
import { volatileInput } from './causes/volatile-input.js';
import { isAllUnknown, isUnknown } from './drivers.js';
import { LIKELY, SIGNIFICANT, weakest } from './evidence.js';
import { withExemption } from './exemption.js';
import { judgeAttribute } from './judge-attribute.js';
import type { Removal } from './loss.js';
import { removalOf } from './loss.js';
import type { Observation } from './rule.js';
import type { Verdict } from './verdict.js';
import { restingOn } from './verdict.js';

/** What the diagnosis of one resource needs of the rest of its plan. */
export interface Surroundings {
  readonly plan: Plan;
  readonly cascade: Cascade;
  readonly related: RelatedIndex;
  readonly drift?: ResourceChange;
}

/** One difference with its verdict, on real values. */
export interface JudgedAttribute {
  readonly difference: Difference;
  readonly verdict: Verdict;
  readonly forcesReplacement: boolean;
  /** It is no mere side effect. */
  readonly drives: boolean;
  /** It is known to have come back after an apply. */
  readonly survived?: boolean;
  /** It turns unknown, and a function such as `uuid()` may be why. Only old values that stay the same tell. */
  readonly mayBeMadeAnew?: boolean;
  /** Someone edited it, although something else drives the change. */
  readonly ownEdit?: boolean;
  /** Edits to a deferred data source, which the unknown value hides. */
  readonly hiddenEdits?: readonly Difference[];
  readonly removal?: Removal;
}

type Explained = Pick<JudgedAttribute, 'verdict' | 'mayBeMadeAnew' | 'ownEdit' | 'hiddenEdits'>;

/** Explains each difference of a resource from one plan, whether it drives the change or not. */
export function judgeAttributes(node: Node, { plan, related, drift, cascade }: Surroundings): JudgedAttribute[] {
  const { knowledge, change, differences, drivers } = node;
  const drifted = new Map<string, Difference>();
  for (const difference of drift?.action === 'update' ? differencesOf(drift.before, drift.after) : []) {
    drifted.set(namesOf(difference.path).join('\0'), difference);
  }
  const driving = new Set(drivers.driving);
  return differences.map((difference) => {
    const names = namesOf(difference.path);
    const forces = drivers.forcing.has(difference);
    const seen: Observation = {
      knowledge,
      type: change.type,
      names,
      difference,
      differences,
      before: unmarked(difference.before),
      after: unmarked(difference.after),
      change,
      format: plan.format,
      configured: plan.configuration.get(node.address.block),
      related,
      mirrored: drivers.mirrored.has(difference),
      drift: drifted.get(names.join('\0')),
      resourceDrift: drift,
      isOfRefreshOnly: plan.mode === 'refresh-only',
      forcesReplacement: forces && drivers.isForcingStated,
      mayForceReplacement: forces && !drivers.isForcingStated,
    };
    const { verdict, mayBeMadeAnew, ownEdit, hiddenEdits }: Explained = explainUnknown(seen, node, cascade) ?? {
      verdict: withExemption(judgeAttribute(seen), seen),
    };
    const bug = knownBug(seen, verdict.cause);
    const drives = driving.has(difference);
    return {
      difference,
      verdict: bug ? { ...verdict, bug } : verdict,
      forcesReplacement: seen.forcesReplacement,
      drives,
      mayBeMadeAnew,
      ownEdit,
      hiddenEdits,
      removal: drives && change.action === 'update' ? removalOf(difference, differencesInside(difference)) : undefined,
    };
  });
}

function explainUnknown(seen: Observation, node: Node, cascade: Cascade): Explained | undefined {
  const { difference } = seen;
  const source = cascade.sourceOf(difference);
  if (!source) return undefined;
  if (source.from === 'upstream') return follower(seen, source, cascade);
  if (source.from === 'function') {
    const verdict = volatileInput(seen, source.freshness);
    return { verdict: source.byConfiguration ? restingOn('source', 'only-a-function', verdict) : verdict };
  }

  // A provider also gives up a value to announce work of its own, such as renewing a certificate. Only beside a known
  // change is that a mere side effect.
  const mayAnnounceWork = !node.selfDriven && !isBlank(seen.before);
  const mayHideMore =
    seen.change.approximate || (source.evidence.certainty === 'possible' && is(seen.before, 'withheld'));
  const evidence = weakest(source.evidence, [
    mayAnnounceWork || difference.reordered.length > 0 ? LIKELY : undefined,
    mayHideMore ? SIGNIFICANT : undefined,
  ]);
  const mayBeMadeAnew = evidence.certainty === 'possible';
  if (isUnknown(difference)) return { verdict: computedUnknown(seen, evidence), mayBeMadeAnew };
  // An element that is added with values of its own is a change, whatever else in it is unknown. So may a bare one be.
  const isAdded = difference.shape === 'added';
  const isAsked = isAdded && (node.drivers.forcing.has(difference) || factsAt('meaningful-empty', seen).length > 0);
  return isAllUnknown(difference) && !isAsked
    ? { verdict: computedUnknown(seen, isAdded ? SIGNIFICANT : evidence), mayBeMadeAnew }
    : undefined;
}

/** A value that turns unknown can hide an edit: in the data source behind it, or in the known part of a new element. */
function follower({ difference }: Observation, source: Upstream, cascade: Cascade): Explained {
  const lineage = cascade.lineageBehind(source);
  if (difference.shape === 'added' && !isUnknown(difference) && !isAllUnknown(difference))
    return { verdict: followerVerdict('value', lineage, 'new-element'), ownEdit: true };
  const hiddenEdits = editsInsideReads(difference.before, lineage.reads);
  return hiddenEdits.length > 0
    ? { verdict: followerVerdict('value', lineage, 'edited-read'), ownEdit: true, hiddenEdits }
    : { verdict: followerVerdict('value', lineage) };
}
