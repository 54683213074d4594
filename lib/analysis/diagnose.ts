import type { JudgedAttribute } from '../diagnose/attributes.js';
import { judgeDrift } from '../diagnose/drift.js';
import type { CodeJudge, Hindsight, JudgedChange } from '../diagnose/judge-change.js';
import { judgePlan } from '../diagnose/judge-plan.js';
import { fingerprintsOf, otherKeysOf } from '../identity/fingerprint.js';
import type { KeyedHash } from '../identity/keyed-hash.js';
import { ownershipKeysOf } from '../identity/ownership.js';
import { builtInKnowledge, type Knowledge } from '../knowledge/knowledge.js';
import type { Literals } from '../mask/literals.js';
import type { ShownChange } from '../mask/masked.js';
import { type Mask, masksFor } from '../mask/masker.js';
import { show, showInside } from '../mask/show.js';
import { maskVerdict } from '../mask/verdict.js';
import type { Difference } from '../plan/diff/differences.js';
import type { Plan, ResourceChange } from '../plan/model.js';
import { REPLACE_AND_FORGET } from '../plan/tally.js';
import type { Attribute, DiagnosedPlan, Diagnosis } from './diagnosis.js';

/** Whether a resource's diff, or one attribute's, is known to have come back after an apply. */
export type Survival = (change: Pick<ResourceChange, 'address' | 'action'>, attribute?: ShownChange) => boolean;

export interface DiagnoseOptions {
  /** The plan was made right after an apply of the same code, so every diff in it has survived that apply. */
  readonly afterApply?: boolean;
  /** What a stack's history shows to have survived. */
  readonly survived?: Survival;
  readonly code?: CodeJudge;
  /** Mask only what the plan marks as sensitive, and its copies. */
  readonly showValues?: boolean;
  /** What the code at hand spells is shown. Never for what is stored, or sent to a channel. */
  readonly literals?: Literals;
  /** The built-in knowledge, if left out. */
  readonly knowledge?: Knowledge;
}

/** A change on both sides of the mask. Only `diagnosis` may be stored or shown. */
export interface Analysed {
  readonly diagnosis: Diagnosis;
  readonly judged: JudgedChange;
  readonly mask: Mask;
}

/** Says why each resource of a plan changes. Nothing that it returns holds a secret. */
export function diagnose(plan: Plan, keyedHash?: KeyedHash, options: DiagnoseOptions = {}): DiagnosedPlan {
  const { unit, format, mode, notes } = plan;
  const changes = Array.from(analyse(plan, keyedHash, options), ({ diagnosis }) => diagnosis);
  return { unit, format, mode, notes, changes };
}

/** Judges, fingerprints and masks one change at a time, for a caller that keeps only a part of each. */
export function* analyse(plan: Plan, keyedHash: KeyedHash | undefined, options: DiagnoseOptions): Generator<Analysed> {
  const { knowledge = builtInKnowledge(), showValues, afterApply = false, code } = options;
  const maskOf = masksFor(plan, { knowledge, showValues, literals: options.literals });
  const survived: Hindsight['survived'] = (change, difference) =>
    options.survived?.(change, difference && show(difference, maskOf(change))) ?? afterApply;
  for (const judged of judgePlan(plan, knowledge, { survived, code })) {
    const mask = maskOf(judged.node.change);
    const diagnosis = masked(judged, mask);
    yield { judged, mask, diagnosis: keyedHash ? { ...diagnosis, ...identityOf(judged, plan, keyedHash) } : diagnosis };
  }
}

/** What a refresh-only plan found changed outside Terraform. Any other plan shows that in its changes. */
export function diagnoseDrift(plan: Plan, options: DiagnoseOptions = {}): Diagnosis[] {
  if (plan.mode !== 'refresh-only') return [];
  const { knowledge = builtInKnowledge(), showValues } = options;
  const maskOf = masksFor(plan, { knowledge, showValues, literals: options.literals });
  return judgeDrift(plan, knowledge).map((judged) => masked(judged, maskOf(judged.node.change)));
}

function identityOf(
  { node, attributes }: JudgedChange,
  { format }: Plan,
  keyedHash: KeyedHash,
): Pick<Diagnosis, 'traces' | 'otherKeys' | 'claims'> {
  const { change, differences } = node;
  const driving = attributes.filter(({ drives }) => drives).map(({ difference }) => difference);
  const verdicts = attributes.map(({ verdict }) => verdict);
  return {
    traces: fingerprintsOf(change, driving, verdicts, { format, keyedHash }),
    otherKeys: otherKeysOf(change, differences, driving, keyedHash),
    claims: ownershipKeysOf(node, driving, keyedHash),
  };
}

function masked(judged: JudgedChange, mask: Mask): Diagnosis {
  const { node, verdict, attributes, lineage, severity, loss, causes, noiseIfItSurvives, beside } = judged;
  const { address, deposed, type, action, reason } = node.change;
  return {
    address,
    deposed,
    type,
    action,
    forgets: reason === REPLACE_AND_FORGET || undefined,
    severity,
    loss,
    causes,
    noiseIfItSurvives,
    beside,
    root: lineage?.root?.address,
    chain: lineage?.root && lineage.chain,
    attributes: attributes.map((attribute) => maskedAttribute(attribute, mask)),
    traces: [],
    claims: [],
    ...maskVerdict(verdict, mask),
  };
}

function maskedAttribute(judged: JudgedAttribute, mask: Mask): Attribute {
  const { difference, verdict, forcesReplacement, drives, ownEdit, removal, hiddenEdits } = judged;
  const shown = show(difference, mask);
  const showHidden = (edit: Difference): ShownChange => {
    // The attribute's own name tells the mask how far to trust what is under it.
    const { before, after } = show({ ...edit, path: [...difference.path, ...edit.path] }, mask);
    return { path: show(edit, mask).path, before, after };
  };
  const hidden = hiddenEdits && showInside(hiddenEdits, showHidden);
  return { forcesReplacement, drives, ownEdit, removal, ...shown, ...maskVerdict(verdict, mask), ...hidden };
}
