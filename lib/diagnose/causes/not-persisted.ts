import { schemaAt } from '../../knowledge/schema.js';
import { isFreeText } from '../../knowledge/sites.js';
import { contains, isZero, scalarText } from '../../plan/value.js';
import type { Verdict } from '../evidence.js';
import { freshnessIn } from '../origin.js';
import { because, code, likelyAdvice, restingOn, serviceOf } from '../phrases.js';
import type { Observation, Rule } from '../rule.js';
import { asReturned, isReadOnly, lastResort } from '../snippets.js';
import { isLeftOut } from './configured.js';
import { isStamp } from './external-change.js';

const isSecret = ({ difference }: Observation): boolean => contains(difference.after, 'sensitive');

/** For a diff that came back: a secret, or what CloudFormation's schema says that no read returns. */
export const neverReturned: Rule = (seen) => {
  const isWriteOnly = schemaAt(seen)?.writeOnly;
  if (!isZero(seen.before) || !(isWriteOnly || isSecret(seen))) return undefined;
  const path = code(seen.shown.path);
  const twin = schemaAt({ ...seen, names: seen.names.with(-1, `${seen.names.at(-1)}_wo`) });
  const verdict = likelyAdvice(
    'not-persisted',
    because(seen, `${serviceOf(seen.type)} never returns ${path}, so each plan sets it again`, true),
    `Keep ${path}: the value is in force, though it cannot be read back.${twin ? ` Its write-only form, ${code(`${seen.names.at(-1)}_wo`)}, is not compared.` : ''}${lastResort(seen)}`,
  );
  return isWriteOnly ? restingOn('fact', 'the schema says that this attribute is write-only', verdict) : verdict;
};

/** A returned word or number can often be configured. Text may be a stand-in, such as `REDACTED`, a hash or a time. */
const isPlainChoice = (seen: Observation): boolean =>
  /^[\w.()/, -]{1,40}$/.test(scalarText(seen.before) ?? '') &&
  !isFreeText(seen) &&
  !isStamp(seen) &&
  !freshnessIn(seen.before, seen.names);

function fixFor(seen: Observation): Pick<Verdict, 'fix' | 'hcl'> {
  const [path, service] = [code(seen.shown.path), serviceOf(seen.type)];
  if (isReadOnly(seen)) return { fix: `${path} cannot be configured, so only the provider can end this.` };
  const returned = isPlainChoice(seen) ? asReturned(seen) : undefined;
  if (isLeftOut(seen)) {
    const way = returned ? 'Set it to the value that is returned.' : 'Only the provider can end this.';
    const fix = `The configuration does not set ${path}: the planned value is the provider's default. ${way}`;
    return { fix: fix + lastResort(seen), hcl: returned };
  }
  // In Google's APIs this is the zero of an enum, which is never sent back.
  if (seen.type.startsWith('google_') && isZero(seen.before) && scalarText(seen.after)?.endsWith('_UNSPECIFIED'))
    return { fix: `${code(seen.shown.after)} means "not set", so leave ${path} out.` };
  // A provider that misreads a value does not make it idle, so taking it out could switch off what is in force.
  const check = `Check outside Terraform whether your ${path} is in force. If it is, the provider misreads it: keep it.`;
  const ignored = `If not, ${service} ignores it, often because of another setting or until a restart`;
  const mayGo = isZero(seen.before) && !schemaAt(seen)?.required ? '; it can go only if you do not need it' : '';
  // A provider gives 0 for a number that it did not read, and 0 is seldom what is wanted in its place.
  const isChoice = returned && scalarText(seen.before) !== '0';
  const otherwise = isChoice ? `; where the argument takes ${code(seen.shown.before)} and that will do, set it` : mayGo;
  return { fix: `${check} ${ignored}${otherwise}.${lastResort(seen)}` };
}

/** For a diff that came back, when nothing else explains it. */
export function notPersisted(seen: Observation): Verdict {
  const [path, service] = [code(seen.shown.path), serviceOf(seen.type)];
  const reason = isZero(seen.before)
    ? `${path} is not stored or not read back, so each plan sets it again`
    : `the planned ${path} does not take hold: ${service} keeps returning another value`;
  const { fix, hcl } = fixFor(seen);
  return likelyAdvice('not-persisted', because(seen, reason, true), fix, hcl);
}
