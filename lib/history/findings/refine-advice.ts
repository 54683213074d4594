import type { Attribute, Diagnosis } from '../../analysis/diagnosis.js';
import { effectOf, isByHand } from '../../diagnose/by-hand.js';
import { CAUSE_TRAITS } from '../../diagnose/cause-traits.js';
import { afterItsApply, beforeAnyApply, withEffectOf } from '../../diagnose/survival.js';
import { certainVerdict, likelyVerdict, restingOn, verdictIn } from '../../diagnose/verdict.js';
import type { AttributeFingerprint } from '../../identity/fingerprint.js';
import type { CodeFinding } from '../../inspect/evidence.js';
import { withCodeFinding } from '../../inspect/evidence.js';
import type { ShownVerdict } from '../../mask/verdict.js';
import type { Kind, StuckAttribute } from './finding.js';

/** The verdict on a stuck attribute. What `push` found in the code was worked out for a diff that came back. */
export function refineAdvice(
  change: Diagnosis,
  attribute: Attribute | undefined,
  kind: Kind,
  inCode?: CodeFinding,
): ShownVerdict {
  const judged = byHistory(change, attribute, kind);
  // History has not borne out the signs of a change made by hand, unless that is the kind.
  const verdict = kind === 'drifted' || judged.byHand?.isBack ? judged : { ...judged, byHand: undefined };
  const holds =
    kind === 'repeating' ? inCode?.evidence?.kind === 'volatile-call' : kind !== 'failing' && kind !== 'drifted';
  return inCode && holds ? withCodeFinding(verdict, inCode) : verdict;
}

/** What one plan called a real change takes its likeliest other cause, once history shows that it is none. */
function byHistory(change: Diagnosis, attribute: Attribute | undefined, kind: Kind): ShownVerdict {
  const verdict = attribute ?? change;
  const { isOrdinary } = CAUSE_TRAITS[verdict.cause];
  const trace = traceOf(change, attribute);

  switch (kind) {
    case 'perpetual': {
      // A hash that differs after an apply looks volatile. But here the planned one is known, and the old one has stayed.
      const keepsOldValue = verdict.survivor?.cause === 'volatile-input' && trace?.planned !== undefined;
      return keepsOldValue ? NEVER_TAKES_HOLD : afterItsApply(verdict, change.action);
    }
    case 'churning':
      return isOrdinary ? churning(trace, verdict.survivor) : verdictIn(verdict);
    case 'flapping':
      if (!isOrdinary && verdict.cause !== 'external-change') return verdictIn(verdict);
      return withEffectOf(verdict, verdict.survivor?.cause === 'competing-owner' ? verdict.survivor : UNDONE_OUTSIDE);
    case 'failing': {
      const remedy = { kind: 'retry' } as const;
      if (!attribute || verdict.cause !== 'external-change') return { ...verdictIn(verdict), remedy };
      // An apply that fails can leave the planned value in the state, which the next refresh takes for drift.
      const cause = attribute.forcesReplacement ? 'create-only' : 'real-change';
      return certainVerdict(cause, { kind: 'edited', effect: 'not-made-yet' }, remedy);
    }
    case 'repeating':
      // However long it has waited, the apply that closes a port is not the harm.
      return effectOf(verdict)?.did === 'opened'
        ? withEffectOf(verdict, beforeAnyApply(verdict))
        : beforeAnyApply(verdict);
    case 'drifted':
      return isByHand(verdict)
        ? { ...verdictIn(verdict), byHand: { ...verdict.byHand, needs: undefined } }
        : { ...probablyByHand(attribute), byHand: verdict.byHand };
  }
}

function traceOf(
  { traces, attributes }: Diagnosis,
  attribute: Attribute | undefined,
): AttributeFingerprint | undefined {
  const position = attribute ? attributes.indexOf(attribute) : -1;
  return traces.find((trace) => trace.attributes.includes(position));
}

/** Text does not show the refresh. But the plan before was clean, and the code is the same. */
const probablyByHand = (attribute: Attribute | undefined): ShownVerdict =>
  restingOn(
    'history',
    'same-code',
    attribute
      ? likelyVerdict(
          'external-change',
          { kind: 'outside', what: 'changed' },
          { kind: 'find-writer', goal: 'adopt-or-undo' },
        )
      : likelyVerdict(
          'external-change',
          { kind: 'resource', is: 'deleted-outside' },
          { kind: 'find-writer', goal: 'stop-deletion' },
        ),
  );

const NEVER_TAKES_HOLD: ShownVerdict = restingOn(
  'history',
  'old-value-stayed',
  likelyVerdict('not-persisted', { kind: 'not-kept', how: 'other-value' }, { kind: 'check', what: 'hashed-input' }),
);

const UNDONE_OUTSIDE: ShownVerdict = restingOn(
  'history',
  'between-clean-plans',
  likelyVerdict(
    'competing-owner',
    { kind: 'outside', what: 'undone' },
    { kind: 'find-writer', goal: 'agree-or-let-go' },
  ),
);

function churning(trace: AttributeFingerprint | undefined, survivor: ShownVerdict | undefined): ShownVerdict {
  const made = trace?.made ?? (trace?.origin === 'content' ? 'hash' : 'time');
  const guess: ShownVerdict['remedy'] = made === 'job-path' ? { kind: 'relative-path' } : { kind: 'pin', made };
  const remedy = survivor?.cause === 'volatile-input' ? survivor.remedy : guess;
  return restingOn('history', 'new-in-each-plan', likelyVerdict('volatile-input', { kind: 'made-anew' }, remedy));
}

/** Whether a change means nothing, given what history has shown of its stuck attributes. */
export function isProvedNoise(change: Diagnosis, stuck: readonly StuckAttribute[]): boolean {
  if (!change.noiseIfItSurvives) return change.noise;
  const survived = stuck.filter(({ kind, advice }) => kind === 'perpetual' && advice.noise);
  const proved = new Set(survived.map(({ attribute }) => attribute?.path));
  return proved.size > 0 && change.attributes.every(({ drives, noise, path }) => !drives || noise || proved.has(path));
}
