import { isSettingOrPointer, trustUnder } from './names.js';
import { HIDDEN } from './patterns.js';
import { fits, isHostName, isIamAction } from './shapes.js';
import { atLeast, atMost, Trust } from './trust.js';
import { isTechnical } from './vocabulary.js';

// A term is a run of text with no space or quote in it: a word, a URL, a path, `a=1;b=2`.
// One that cannot be taken apart with certainty is hidden whole, so that no half of a password shows.

/** This bounds the work of every expression below, and how deep terms nest. */
const LONGEST_TERM = 2000;

/** `$HOME`, `${var.name}`, `%PATH%`: it says where a value comes from. */
const VARIABLE = /\$\{[A-Za-z_][\w.:]{0,80}\}|^\$[A-Z_]{2,60}\b|^\$\d$|^%[A-Z_]{2,60}%/g;
const CLOUD_ID =
  /^(?:arn:aws[a-z-]*:|(?:hidden-link:)?\/(?:subscriptions|providers)\/|(?:projects|organizations|folders|roles)\/|repo:|system:|sha256:)[\w:/.*+=@${}-]*$/i;
const URL_PARTS = /^([a-z][a-z\d+.:-]{0,40}:\/\/)(?:([^/;?]*)@)?([^/?;@]*)([^?;]*)(.*)$/is;
/** Elsewhere, a part of a URL's path may be all that it takes to get in. */
const HOSTS_OF_NAMED_THINGS =
  /(?:^|\.)(?:googleapis\.com|(?:s3|sqs|eks)(?:\.[a-z\d-]+)?\.amazonaws\.com|vault\.azure\.net|windows\.net|microsoftonline\.com|github\.com|github\.io|gitlab\.com)$/;
const ASSIGNMENT = /^([\w./:@[\]-]+)(=[=~]?|!=)(.*)$/s;
/** A `;`, `&` or `,` parts two settings only if another `name=` follows. */
const BETWEEN_SETTINGS = /([;&,])(?=[A-Za-z_][\w.-]{0,80}=)/;
const IN_EXPRESSIONS = /[<>]=?|[,;|()[\]{}]/;
const PUBLIC_SSH_KEY = /^AAAA(?:B3Nza|C3Nza|E2Vj)[\w+/=]*$/;
const ACCOUNT = /^(?:admin|administrator|root|sa|user)$/i;
/** `Summer(2024)`, `Acme:123` and `big/Moose` would pass for a call, a port and a path, each of harmless words. */
const PASSWORD_WITH_PUNCTUATION =
  /^[A-Z][a-z]{2,20}[([{<>/\\:,;|=](?:(?:19|20)\d\d|123\d{0,2})[)\]}]?$|^[a-z]{2,20}[/|][A-Z][a-z]{2,20}$/;

/** A variable, or the start of a command whose output is the value: `$(aws`. */
export const isVariable = (term: string): boolean =>
  term.replace(VARIABLE, '') === '' || /^\$\([a-z]{2,12}$/.test(term);

export function maskTerm(term: string, trust: Trust): string {
  if (term.length > LONGEST_TERM) return HIDDEN;
  if (trust === Trust.secret) return isSettingOrPointer(term) || isVariable(term) ? term : HIDDEN;
  if (fits(term, trust) || CLOUD_ID.test(term) || PUBLIC_SSH_KEY.test(term) || isIamAction(term, trust)) return term;
  if (
    trust < Trust.argument &&
    PASSWORD_WITH_PUNCTUATION.test(term) &&
    !term.split(/\W/).filter(Boolean).every(isTechnical)
  )
    return HIDDEN;
  const url = URL_PARTS.exec(term);
  if (url) return maskUrl(url, trust);
  if (isAssignment(term)) return maskSettings(term, trust);
  return isHarmless(term, trust) ? term : keepingLabel(term, trust);
}

/** Base64 ends in `=` too. */
function isAssignment(term: string): boolean {
  const [, name, , value] = ASSIGNMENT.exec(term) ?? [];
  return name !== undefined && isKey(name, value ? Trust.name : Trust.text);
}

export const isKey = (name: string, trust: Trust = Trust.name): boolean =>
  name.split(/[/:@[\]]|^--?D?/).every((part) => fits(part, trust));

function maskSettings(settings: string, trust: Trust): string {
  let masked = '';
  let isInSecret = false;
  const parts = settings.split(BETWEEN_SETTINGS);
  for (let at = 0; at < parts.length; at += 2) {
    const [setting = '', separator = ''] = [parts[at], parts[at - 1]];
    const [, name = '', operator = '', value = ''] = ASSIGNMENT.exec(setting) ?? [];
    // In `Password=ab;cd=ef;Port=1`, `cd=ef` may be more of the password.
    if (isInSecret && (name.length < 3 || !fits(name, Trust.wary))) continue;
    const trustInValue = trustUnder(name, trust);
    isInSecret = trustInValue === Trust.secret;
    masked += separator + (name && isKey(name) ? name + operator + maskValue(value, name, trustInValue) : HIDDEN);
  }
  return masked;
}

/** `--user=admin:hunter2` holds more than a name. */
export const maskValue = (value: string, name: string, trust: Trust): string =>
  maskTerm(value, /user|account/i.test(name) && value.includes(':') ? atMost(trust, Trust.text) : trust);

function maskUrl([, scheme = '', userInfo, host = '', path = '', query = '']: RegExpExecArray, trust: Trust): string {
  const [user = '', ...password] = userInfo?.split(':') ?? [];
  // A user with no password beside it may be a token.
  const shownUser = password.length > 0 ? `${maskTerm(user, Trust.name)}:${HIDDEN}` : maskTerm(user, Trust.wary);
  const hostIsPlain = /^(?:[\w.*${}-]*|\[[\da-f:]+\])(?::\d{1,5})?$/i.test(host.split(',')[0] ?? '');
  if (
    !hostIsPlain ||
    !isHarmless(host, /[A-Z]/.test(host) && !isHostName(host.toLowerCase()) ? Trust.text : Trust.name)
  )
    return scheme + HIDDEN;

  const namesThings = !/^(?:http|ws)/i.test(scheme) || HOSTS_OF_NAMED_THINGS.test(host) || trust === Trust.identifier;
  const steps = path
    .split('/')
    .map((step) => (isHarmless(step.replace(/#[a-z-]+$/, ''), namesThings ? Trust.name : Trust.text) ? step : HIDDEN));
  const shownQuery = query.charAt(0) + maskTerm(query.slice(1), Trust.text);
  return scheme + (userInfo === undefined ? '' : `${shownUser}@`) + host + steps.join('/') + shownQuery;
}

/** Whether every word of a list, a path, an image or a pair may be shown. */
function isHarmless(term: string, trust: Trust): boolean {
  if (fits(term, trust) || isIamAction(term, trust)) return true;
  const literal = term.replace(VARIABLE, 'var');
  if (literal !== term) return isHarmless(literal, trust);
  if (/^--[a-z][a-z\d.-]*$/.test(term) || /^\d?>>?&?\d?$|^\*+$/.test(term)) return true;
  if (IN_EXPRESSIONS.test(term)) return term.split(IN_EXPRESSIONS).every((item) => maskTerm(item, trust) === item);
  // `$labels.pod` and `@timestamp`, but not `$unshine`.
  if (/^[$@~]\w/.test(term)) return fits(term.slice(1), term.includes('.') ? trust : Trust.wary);
  if (term.includes('/') || /^[A-Z]:\\/.test(term)) return isHarmlessPath(term, trust);
  if (/^[\w.-]+@sha256:[\da-f]+$/.test(term)) return true;
  if (term.includes('@')) return isAddress(term, trust);
  if (!term.includes(':')) return false;
  // `admin:sunshine` is how a user and a password are written.
  const [first = '', ...rest] = term.split(':');
  const trustInRest = trust > Trust.text && !ACCOUNT.test(first) ? trust : Trust.wary;
  const isHostAndPort = rest.length === 1 && /^\d{1,5}$/.test(rest[0] ?? '');
  return fits(first, isHostAndPort ? Trust.name : trust) && rest.every((part) => fits(part, trustInRest));
}

/** `dev@example.com`, `user:dev@example.com`, `app@1.2.0`. */
function isAddress(term: string, trust: Trust): boolean {
  const [local = '', domain = '', ...more] = term.replace(/^(?:user|group|serviceAccount|mailto):/, '').split('@');
  const host = domain.replace(/:[\w.-]*$/, '');
  const isPlace = isHostName(host) || /^v?\d+\.\d/.test(host);
  const rest = domain.slice(host.length + 1);
  return (
    more.length === 0 && isPlace && fits(local.replace('+', '.'), Trust.name) && fits(rest, atLeast(trust, Trust.text))
  );
}

function isHarmlessPath(term: string, trust: Trust): boolean {
  const [first = '', ...steps] = term
    .replace(/^#!/, '')
    .replace(/@sha256:[\da-f]+$/, '')
    .split(/[/\\]/);
  // `/opt/app2` and `registry.example.com/shop:a416f3a` name things; `admin/hunter2` need not.
  const isRooted = /^(?:\.{0,2}|~|[A-Z]:)$/.test(first) || isHostName(first.replace(/:\d+$/, ''));
  const isImage = /^[a-z\d._/-]+:[\w.-]+$/.test(term) && !first.includes(':');
  if (isImage) return fits(first, Trust.name) && steps.every((step) => isHarmless(step, Trust.name));
  if (isRooted) return steps.every((step) => isHarmless(step, atLeast(trust, Trust.name)));
  // `admin/sunshine` is a login, and sed's `s/PASSWORD/sunshine/` fills one in.
  const trustInSteps = ACCOUNT.test(first) || /^s\/.{0,100}(?:pass|secret|token|key)/i.test(term) ? Trust.wary : trust;
  return isHarmless(first, trust) && steps.every((step) => isHarmless(step, trustInSteps));
}

/** Keeps the `-p` of `-phunter2` and the `Header:` of `Header:value`, which tell the reader what was there. */
function keepingLabel(term: string, trust: Trust): string {
  const label = /^-[A-Za-z]|^[A-Za-z-]{1,40}:/.exec(term)?.[0] ?? '';
  const isKnown = label.startsWith('-') || label.slice(0, -1).split('-').some(isTechnical);
  return isKnown && trust > Trust.secret ? label + HIDDEN : HIDDEN;
}
