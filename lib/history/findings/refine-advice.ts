import { CAUSE_TRAITS } from '../../diagnose/cause-traits.js';
import { type Advice, type Attribute, adviceIn, type Diagnosis } from '../../diagnose/model.js';
import { certainAdvice, code, likelyAdvice, nounOf, restingOn } from '../../diagnose/phrases.js';
import { afterItsApply, ifItComesBack, withDoubt, withIfItComesBack } from '../../diagnose/survival.js';
import type { AttributeFingerprint } from '../../identity/fingerprint.js';
import type { Kind, StuckAttribute } from './finding.js';

/** What one plan called a real change takes its likeliest other cause, once history shows that it is none. */
export function refineAdvice(change: Diagnosis, attribute: Attribute | undefined, kind: Kind): Advice {
  const advice = adviceIn(attribute ?? change);
  const subject = attribute ? code(attribute.path) : `this ${nounOf(change.type)}`;
  const { isOrdinary } = CAUSE_TRAITS[advice.cause];

  switch (kind) {
    case 'perpetual':
      return isStuckAtOldValue(change, attribute) ? neverTakesHold(subject) : afterItsApply(change, attribute);
    case 'churning':
      return isOrdinary ? churning(subject, traceOf(change, attribute), attribute?.survivor) : advice;
    case 'flapping':
      return isOrdinary || advice.cause === 'external-change' ? flapping(subject, attribute?.survivor) : advice;
    case 'failing': {
      if (!attribute || advice.cause !== 'external-change') return advice;
      // An apply that fails can leave the planned value in the state, which the next refresh takes for drift.
      const cause = attribute.forcesReplacement ? 'create-only' : 'real-change';
      return certainAdvice(
        cause,
        `The change to ${subject} has not been made yet.`,
        'Put right what the error says, and apply again.',
      );
    }
    case 'repeating':
      return { ...advice, fix: withIfItComesBack(withDoubt(advice).fix, attribute && ifItComesBack(attribute)) };
  }
}

/** A hash that differs after an apply looks volatile. But here the planned one is known, and the old one has stayed. */
const isStuckAtOldValue = (change: Diagnosis, attribute: Attribute | undefined): boolean =>
  attribute?.survivor?.cause === 'volatile-input' && traceOf(change, attribute)?.planned !== undefined;

function traceOf(
  { traces, attributes }: Diagnosis,
  attribute: Attribute | undefined,
): AttributeFingerprint | undefined {
  const position = attribute ? attributes.indexOf(attribute) : -1;
  return traces.find((trace) => trace.attributes.includes(position));
}

function neverTakesHold(subject: string): Advice {
  const verdict = likelyAdvice(
    'not-persisted',
    `The planned ${subject} does not take hold: the service keeps returning another value.`,
    `Check that ${subject} is made from the very thing that is sent, and in the form that the service returns. Do not copy the returned value: later changes would then go unnoticed.`,
  );
  return restingOn('history', 'the old value stayed through an apply', verdict);
}

const PIN_IT: Readonly<Record<NonNullable<AttributeFingerprint['made']>, string>> = {
  time: 'Unless it is meant to change in every run, take the time from a `time_static` resource; or from `time_rotating`, if something expires by it.',
  uuid: 'Unless it is meant to change in every run, take the ID from a `random_uuid` resource, which keeps it in the state.',
  salted: 'Keep the password, and hash it only once: pass the hash in as a sensitive variable.',
  hash: 'Pin the input: build the archive reproducibly (fixed file times and order), or make the value once and keep it.',
  'job-path':
    'It holds the path of the job that ran the plan. Use a path relative to `path.root`, without `abspath()` or `path.cwd`.',
};

function churning(subject: string, trace: AttributeFingerprint | undefined, survivor: Advice | undefined): Advice {
  const made = trace?.made ?? (trace?.origin === 'content' ? 'hash' : 'time');
  const { fix, hcl } = survivor?.cause === 'volatile-input' ? survivor : { fix: PIN_IT[made], hcl: undefined };
  const why = `The configuration gives ${subject} a new value in every run.`;
  return restingOn(
    'history',
    'it had a new value in each of the last plans',
    likelyAdvice('volatile-input', why, fix, hcl),
  );
}

function flapping(subject: string, survivor: Advice | undefined): Advice {
  if (survivor?.cause === 'competing-owner') return survivor;
  const verdict = likelyAdvice(
    'competing-owner',
    `Each apply of ${subject} is undone by something else that writes it.`,
    'Find the other writer in the audit log, and have both agree on the value. If it is another resource that is to let go, use a `removed` block with `destroy = false`: deleting it from the configuration destroys what it manages.',
  );
  return restingOn('history', 'it came back again and again between clean plans', verdict);
}

/** Whether a change means nothing, given what history has shown of its stuck attributes. */
export function isProvedNoise(change: Diagnosis, stuck: readonly StuckAttribute[]): boolean {
  if (!change.noiseIfItSurvives) return change.noise;
  const survived = stuck.filter(({ kind, advice }) => kind === 'perpetual' && advice.noise);
  const proved = new Set(survived.map(({ attribute }) => attribute?.path));
  return proved.size > 0 && change.attributes.every(({ drives, noise, path }) => !drives || noise || proved.has(path));
}
