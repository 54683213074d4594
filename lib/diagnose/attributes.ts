import { factsAt } from '../knowledge/lookup.js';
import type { Mask } from '../mask/masker.js';
import { MOST_INSIDE, show } from '../mask/show.js';
import { type Difference, differencesOf } from '../plan/diff/differences.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { namesOf } from '../plan/path.js';
import type { RelatedIndex } from '../plan/related.js';
import { is, isBlank, unmarked } from '../plan/value.js';
import { amended } from '../util/amend.js';
import type { Cascade } from './cascade/cascade.js';
import { editsInsideReads } from './cascade/deferred-edits.js';
import type { Node } from './cascade/node.js';
import type { Upstream } from './cascade/sources.js';
import { computedUnknown } from './causes/computed-unknown.js';
import { knownBug } from './causes/known-quirk.js';
import { followsUpstream } from './causes/upstream.js';
import { volatileInput } from './causes/volatile-input.js';
import { isAllUnknown, isUnknown } from './drivers.js';
import { LIKELY, SIGNIFICANT, weakest } from './evidence.js';
import { type Judgement, judge } from './judge.js';
import type { Attribute, KeyedHash } from './model.js';
import { code, restingOn } from './phrases.js';
import type { Observation } from './rule.js';

/** What the diagnosis of one resource needs of the rest of its plan. */
export interface DiagnosisContext {
  readonly plan: Plan;
  readonly cascade: Cascade;
  readonly related: RelatedIndex;
  readonly mask: Mask;
  readonly drift?: ResourceChange;
  readonly keyedHash?: KeyedHash;
  readonly afterApply?: boolean;
}

export interface Judged {
  readonly difference: Difference;
  readonly attribute: Attribute;
  /** It turns unknown, and a function such as `uuid()` may be why. Only old values that stay the same tell. */
  readonly mayBeMadeAnew?: boolean;
}

/** Explains each difference of a resource, whether it drives the change or not. */
export function judgeAttributes(node: Node, context: DiagnosisContext): Judged[] {
  const { change, differences, drivers } = node;
  const { plan, related, mask, drift } = context;
  const drifted = new Map<string, Difference>();
  for (const difference of drift?.action === 'update' ? differencesOf(drift.before, drift.after) : []) {
    drifted.set(namesOf(difference.path).join('\0'), difference);
  }
  return differences.map((difference) => {
    const names = namesOf(difference.path);
    const shown = show(difference, mask);
    const forces = drivers.forcing.has(difference);
    const seen: Observation = {
      knowledge: node.knowledge,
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
      forcesReplacement: forces && drivers.isForcingStated,
      mayForceReplacement: forces && !drivers.isForcingStated,
      shown,
    };
    const { mayBeMadeAnew, ...judgement }: Explained = explainUnknown(seen, node, context) ?? judge(seen);
    const { forcesReplacement } = seen;
    const bug = knownBug(seen, judgement.cause);
    return {
      difference,
      mayBeMadeAnew,
      attribute: amended(amended(shown, judgement), { bug, forcesReplacement, drives: false }),
    };
  });
}

type Explained = Judgement & Partial<Pick<Attribute, 'inside' | 'ownEdit'>> & Pick<Judged, 'mayBeMadeAnew'>;

function explainUnknown(seen: Observation, node: Node, context: DiagnosisContext): Explained | undefined {
  const { difference } = seen;
  const source = context.cascade.sourceOf(difference);
  if (!source) return undefined;
  if (source.from === 'upstream') return follower(seen, source, context);
  if (source.from === 'function') {
    const verdict = volatileInput(seen, source.freshness);
    return source.byConfiguration
      ? restingOn('source', 'it is configured, and refers to nothing that changes', verdict)
      : verdict;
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
  if (isUnknown(difference)) return { ...computedUnknown(seen, evidence), mayBeMadeAnew };
  // An element that is added with values of its own is a change, whatever else in it is unknown. So may a bare one be.
  const isAdded = difference.shape === 'added';
  const isAsked = isAdded && (node.drivers.forcing.has(difference) || factsAt('meaningful-empty', seen).length > 0);
  return isAllUnknown(difference) && !isAsked
    ? { ...computedUnknown(seen, isAdded ? SIGNIFICANT : evidence), mayBeMadeAnew }
    : undefined;
}

/** A value that turns unknown can hide an edit: in the data source behind it, or in the known part of a new element. */
function follower(seen: Observation, source: Upstream, { cascade, mask }: DiagnosisContext): Explained {
  const { difference } = seen;
  const lineage = cascade.lineageBehind(source);
  const verdict = followsUpstream(seen, lineage);
  if (difference.shape === 'added' && !isUnknown(difference) && !isAllUnknown(difference))
    return { ...verdict, ownEdit: true, why: `${verdict.why} It is also new, and the rest of it is an edit.` };

  const edits = editsInsideReads(difference.before, lineage.reads).slice(0, MOST_INSIDE);
  if (edits.length === 0) return verdict;
  const inside = edits.map((edit) => {
    // The attribute's own name tells the mask how far to trust what is under it.
    const { before, after } = show({ ...edit, path: [...difference.path, ...edit.path] }, mask);
    return { path: show(edit, mask).path, before, after };
  });
  const edited = `That hides an edit: the data source ${source.certain ? 'says' : 'seems to say'} something else than ${code(seen.shown.path)} does now.`;
  return {
    ...verdict,
    ownEdit: true,
    inside,
    why: `${verdict.why} ${edited}`,
    fix: `Check that the edit is meant before you apply it. ${verdict.fix}`,
  };
}
