import { SWITCH } from '../../knowledge/hints.js';
import { freshnessIn } from '../../knowledge/machine-made.js';
import { schemaAt } from '../../knowledge/schema.js';
import { isFreeText } from '../../knowledge/sites.js';
import { contains, is, isZero, scalarText, type Value } from '../../plan/value.js';
import { revokesAccess } from '../loss.js';
import { ignorableOf, isReadOnly, READ_ONLY, settingOf } from '../quotes.js';
import type { Remedy } from '../remedy.js';
import type { Observation, Rule } from '../rule.js';
import { isLeftOut } from '../rule.js';
import type { Verdict } from '../verdict.js';
import { likelyVerdict, restingOn } from '../verdict.js';
import { isStamp } from './external-change.js';

const isSecret = ({ difference }: Observation): boolean => contains(difference.after, 'sensitive');

/** For a diff that came back: a secret, or what CloudFormation's schema says that no read returns. */
export const neverReturned: Rule = (seen) => {
  const isWriteOnly = schemaAt(seen)?.writeOnly;
  if (!isZero(seen.before) || !(isWriteOnly || isSecret(seen))) return undefined;
  const twin = `${seen.names.at(-1)}_wo`;
  const other = schemaAt({ ...seen, names: seen.names.with(-1, twin) }) && twin;
  const remedy: Remedy = { kind: 'none', because: 'write-only', other, ignorable: ignorableOf(seen) };
  const verdict = likelyVerdict('not-persisted', { kind: 'not-kept', how: 'write-only' }, remedy);
  return isWriteOnly ? restingOn('fact', 'schema-write-only', verdict) : verdict;
};

/** A returned word or number can often be configured. Text may be a stand-in, such as `REDACTED`, a hash or a time. */
const isPlainChoice = (seen: Observation): boolean =>
  /^[\w.()/, -]{1,40}$/.test(scalarText(seen.before) ?? '') &&
  !isFreeText(seen) &&
  !isStamp(seen) &&
  !freshnessIn(seen.before, seen.names);

const isUnspecified = (value: Value): boolean =>
  is(value, 'mapping')
    ? !isZero(value) && [...value.entries.values()].every((entry) => isZero(entry) || isUnspecified(entry))
    : (scalarText(value)?.endsWith('_UNSPECIFIED') ?? false);

const isSwitchedOff = (block: Value): boolean =>
  is(block, 'mapping') && [...block.entries].some(([name, value]) => SWITCH.test(name) && value === false);

function remedyFor(seen: Observation): Remedy {
  if (isReadOnly(seen)) return READ_ONLY;
  const ignorable = ignorableOf(seen);
  const setting = isPlainChoice(seen) ? settingOf(seen) : undefined;
  if (isLeftOut(seen))
    return setting
      ? { kind: 'spell-out', what: 'providers-default', setting, ignorable }
      : { kind: 'none', because: 'providers-default', ignorable };
  // In Google's APIs this is the zero of an enum, which is never sent back.
  if (seen.type.startsWith('google_') && isZero(seen.before) && isUnspecified(seen.after))
    return { kind: 'omit', what: 'unspecified' };
  if (seen.difference.shape === 'added' && schemaAt(seen)?.block && isSwitchedOff(seen.after))
    return { kind: 'omit', what: 'switched-off' };
  // A provider gives 0 for a number that it did not read, and 0 is seldom what is wanted in its place.
  if (setting && scalarText(seen.before) !== '0')
    return { kind: 'check', what: 'value', otherwise: 'set-returned', setting, ignorable };
  // A provider that misreads a value does not make it idle, so taking it out could switch off what is in force.
  const mayGo = isZero(seen.before) && !schemaAt(seen)?.required;
  return { kind: 'check', what: 'value', otherwise: mayGo ? 'omit' : undefined, ignorable };
}

/** For a diff that came back, when nothing else explains it. */
export const notPersisted = (seen: Observation): Verdict =>
  likelyVerdict(
    'not-persisted',
    { kind: 'not-kept', how: isZero(seen.before) ? 'not-read-back' : 'other-value' },
    remedyFor(seen),
  );

/** For a diff that came back: a range or a member that the plan takes away is still there, and still grants access. */
export const accessNotRevoked: Rule = (seen) =>
  revokesAccess(seen)
    ? likelyVerdict('not-persisted', { kind: 'not-kept', how: 'no-effect' }, { kind: 'check', what: 'removal' })
    : undefined;
