import { memoized } from '../util/memoize.js';
import { Trust } from './trust.js';
import { isConnective, isTechnical } from './vocabulary.js';

// What the shape of one word proves.

/** More than any place gives: `P@ssw0rd` is shown nowhere. */
const NEVER = Number.POSITIVE_INFINITY;
/** This bounds the work of every expression below. */
const LONGEST_WORD = 256;

const UNIT = '(?:[nuµm]?s|[mhdwy]|[kKMGTP]i?[Bb]?|[kmg]b?|px|x|%)';

/** Nobody chooses these as a password, and no service hands them out as one. */
const HARMLESS: readonly RegExp[] = [
  // Small or round numbers, and amounts: 8080, 3600000, 0.25, 512Mi, 1h30m, PT5M.
  new RegExp(String.raw`^[-+]?(?:\d{1,5}|[1-9]\d{2,6}000)(?:\.\d{1,6})?${UNIT}?$`),
  /^(?:\d{1,4}[dhms]){2,4}$|^PT?(?:\d{1,4}[YMWDHS]T?){1,6}$|^\d{1,5}-\d{1,5}$/,
  // Versions and IPv4 addresses: v2, 1.4.0-rc.1, 1.29.x.
  /^v\d{1,3}(?:(?:alpha|beta)\d?)?$/,
  /^[v~^]?\d{1,4}(?:\.(?:\d{1,6}|[x*])){1,4}(?:[-+.](?:alpha|beta|rc|dev|build|eksbuild|gke|alpine|slim|r|)\.?\d{0,6})?$/,
  // Dates and times: 2026-12-01T10:00:00Z, 20261201-1015, 03:00-04:00.
  /^(?:19|20)\d\d-\d\d-\d\d(?:[T_-][\d:.+-]{2,24}Z?)?$|^20\d\d[01]\d[0-3]\d[T_-]?\d{4,6}Z?$/,
  /^(?:[A-Za-z]{3}:)?\d\d?:\d\d(?::\d\d)?(?:-(?:[A-Za-z]{3}:)?\d\d:\d\d)?$/,
  // IPv6 and MAC addresses.
  /^(?:[\da-f]{0,4}:){2,7}[\da-f]{0,4}$/i,
  // AWS accounts, IDs and regions; machine types; IAM actions.
  /^\d{12}$|^(?:i|sg|ami|vpc|subnet|vol|snap|fs|[a-z]{1,12}(?:-[a-z]{2,10})?(?=-0[\da-f]{16}$|-\d{1,16}[a-f]|-[a-f]{1,7}\d))-[\da-f]{8,17}$|^mrk-[\da-f]{32}$|^A(?:ROA|IDA)[A-Z\d]{17}$/,
  /^(?:us|eu|ap|sa|ca|me|af|il|cn|europe|asia|australia)(?:-gov)?-(?:north|south|east|west|central){1,2}-?\d{1,2}(?:-?[a-f])?$/,
  /^(?:db\.|cache\.)?[a-z]\d[a-z-]{0,6}\.(?:nano|micro|small|medium|metal|\d{0,2}x?large)$/,
  // Words of the trade that have digits in them.
  /^(?:s3|ec2|k[38]s|gp[23]|io[12]|route53|oauth2|x509|x86(?:_64)?|i18n|b64|base64|md5|(?:amd|arm|aarch)64|utf-?8|ipv[46]|ed25519|nfs4|ext4|spf1|dkim1|dmarc1|utf8mb[34]|p\d\d)$/i,
  /^(?:(?:sha|aes|rsa?|hs|es)-?(?:1|128|256|384|512|2048|4096)|(?:http|tlsv?|python|pip|nodejs|java|go)\d\d?(?:\.(?:\d\d?|x))?)$/i,
  // Short flags, and Java's sizes.
  /^-[A-Za-z]{1,4}$|^-X(?:m[sxn]|ss)\d{1,6}[kmgKMG]$|^-XX:[-+]\w{1,60}$/,
];

const DOMAIN =
  /\.(?:com|net|org|io|dev|app|cloud|ai|co|sh|gov|edu|info|eu|us|uk|de|fr|nl|ca|au|jp|cn|internal|local|svc|lan|corp|example|test|arpa)\.?$/;
const FILE =
  /\.(?:sh|py|js|ts|rb|jar|zip|gz|tgz|tar|json|ya?ml|toml|xml|ini|conf|cfg|env|txt|md|log|pem|crt|sql|html|csv|pdf|tf|service|sock|deb|rpm|exe|ps1|jpe?g|png|svg|css)$/;

export const isHostName = (word: string): boolean => /^[a-z\d*_][a-z\d_.-]*$/.test(word) && DOMAIN.test(word);
const isFileName = (word: string): boolean => /^[\w*.-]+$/.test(word) && FILE.test(word) && !looksRandom(word);

/**
 * `s3:GetObject`, `logs:*`. A user and a password are written the same way, so the action must read as words, and
 * known ones must vouch for it. Near a credential, only its verb can.
 */
export function isIamAction(word: string, trust: Trust): boolean {
  if (!/^[a-z][a-z\d-]{1,30}:(?:\*|[A-Z][A-Za-z\d]{1,60}\*?)$/.test(word)) return false;
  if (/^(?:admin|root|user):|\d\d$/.test(word)) return false;
  const [service = '', action = ''] = word.replace('*', '').split(':');
  if (action === '') return true;
  if (looksRandom(action)) return false;
  if (/^(?:kms|sts|ec2|s3|iam)$/.test(service)) return true;
  const humps = humpsOf(action).filter((hump) => !/^\d/.test(hump));
  if (!humps.every(readsAsWord)) return false;
  if (isKnownWord(humps[0] ?? '')) return true;
  if (trust <= Trust.wary) return false;
  const known = humps.filter(isKnownWord).length;
  return fits(service, Trust.wary) ? known > 0 : 2 * known > humps.length;
}

/** A word of the trade, initials, or something that can be pronounced. */
const readsAsWord = (hump: string): boolean =>
  isTechnical(hump) || /^[A-Z]{1,5}s?$/.test(hump) || (/[aeiouy]/i.test(hump) && !/[b-df-hj-np-tv-xz]{5}/i.test(hump));

/** Random letters spell `ID` or `Db` too often for those to count. */
const isKnownWord = (hump: string): boolean => /^[A-Z][a-z]{2}/.test(hump) && isTechnical(hump);

/** `OutputS3Bucket` as Output, S, 3, Bucket. Bounded: a word has at most `LONGEST_WORD` characters. */
const humpsOf = (word: string): string[] => word.match(/\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+(?!\p{Ll})|\d+/gu) ?? [];

/** Mixed case in which letters, capitals and digits take turns too often for words: `Tr0ub4dor`, `wJalrXUtnFEMI`. */
function looksRandom(word: string): boolean {
  return word.split(/[._*-]/).some((part) => {
    if (part.length < 7 || !/[a-z]/.test(part) || !/[A-Z]/.test(part)) return false;
    const humps = humpsOf(part).filter((hump) => !/^\d/.test(hump));
    return /\d[a-z]/.test(part.replace(/k8s/i, '')) || humps.join('').length < 3 * humps.length;
  });
}

/** The passwords that every list of the worst starts with, and values that call themselves one. */
const CHOSEN =
  /passw|(?<!by|com|proxy_|cgi_)pass\b|\bpass[\d_]|secret|master.?key|change.?(?:me|it)|let.?me.?in|qwert|asdf|love.?you|sesame/i;

/** Short enough, and with enough vowels, to be one word of a language. */
const isPlain = (word: string): boolean =>
  word.length <= 14 && !/[b-df-hj-np-tv-xz]{6}/i.test(word.replace(/ctl$/, ''));

/** The words and numbers in `o.createdAt` or `python3-pip`. An initial or a word of the trade stands as `known`. */
function partsOf(word: string): { text: string; known: boolean }[] {
  return word.split(/[._*-]/).flatMap((segment) => {
    if (/^[a-z]$/i.test(segment) || (/[a-z]/i.test(segment) && isHarmless(segment))) return { text: 'v', known: true };
    return humpsOf(segment).map((text) => ({ text, known: isTechnical(text) }));
  });
}

function neededForWords(word: string): Trust {
  const parts = partsOf(word);
  const isNumber = ({ text }: { text: string }): boolean => /^\d/.test(text);
  const words = parts.filter((part) => !isNumber(part) && !isConnective(part.text));
  const unknown = words.filter(({ known }) => !known).map(({ text }) => text);
  const numbers = parts.filter(isNumber);
  if (numbers.length === 0 && unknown.length === 0 && (words.length > 0 || parts.length <= 2)) return Trust.wary;
  if (/^(?:pass|password|secret)s?$/i.test(word)) return Trust.text;
  if (CHOSEN.test(word) || !unknown.every(isPlain)) return Trust.name;
  // `-psunshine` is a flag with its password.
  if (word.startsWith('-p') && unknown.length > 0) return Trust.name;
  if (parts.length === 1) return Trust.text;
  // `worker2`, `web-01` and `PrivateSubnet1` count things; `Server2024`, `backup123`, `web-9f3k` and `MyCat34` do not.
  const isLogicalId = unknown.length === 0 && words.length > 1 && /^[A-Za-z]+\d$/.test(word);
  const meetsPasswordRules = /[A-Z]/.test(word) && /[a-z]{2}[._-]?\d/.test(word) && !isLogicalId;
  const isCounted = numbers.length === 1 && !/\d{3}|\d[A-Za-z]/.test(word) && !meetsPasswordRules;
  if (numbers.length > 0 && !isCounted) return Trust.name;
  // One known word in two is enough for `ledger-nightly`, but not for `DragonCloud`.
  const mostUnknown = /^[A-Z][a-z]/.test(word) ? (words.length - 1) / 2 : words.length / 2;
  const isMostlyKnown = words.length > 0 && unknown.length <= mostUnknown;
  const isPhrase = unknown.length > 0 && parts.length - numbers.length - words.length > 1;
  if (isMostlyKnown && !isPhrase) return Trust.text;
  // A constant, such as `DO_NOT_SKIP`.
  if (/^[A-Z_]+$/.test(word)) return unknown.length < 3 ? Trust.text : Trust.argument;
  return parts.length === 2 && numbers.length === 0 ? Trust.argument : Trust.name;
}

const isHarmless = (word: string): boolean => HARMLESS.some((shape) => shape.test(word));

/** A UUID, a hash or a long number: most often an ID, but API keys look the same. */
const GENERATED = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{16,128}|-?\d{1,40}(?:\.\d{1,40})?)$/i;

/** The trust that a word needs. Bounded: it has at most `LONGEST_WORD` characters. */
const neededFor = memoized((word): number => {
  if (!/[\p{L}\p{N}]/u.test(word)) return word.length <= 3 || /^[-=#*_.]+$/.test(word) ? Trust.wary : NEVER;
  if (isHarmless(word) || isHostName(word) || isFileName(word)) return Trust.wary;
  // Sizes in bytes, and tickets or cost centres: 1048576, OPS-4711.
  if (/^[1-9]\d{0,14}$/.test(word) && Number(word) % 1024 === 0) return Trust.wary;
  if (/^[A-Z]{2,5}[-_](?!20\d\d|123)\d{1,5}$/.test(word) && !CHOSEN.test(word)) return Trust.text;
  if (GENERATED.test(word)) return Trust.argument;
  if (/^[\p{L}\p{M}\d._*-]+$/u.test(word) && !looksRandom(word))
    return /\w\*+\w|^\w+\*+$/.test(word) && !isTechnical(word.replaceAll('*', '')) ? Trust.name : neededForWords(word);
  return /^[\w.+/=-]+$/.test(word) ? Trust.identifier : NEVER;
});

/** Whether a word, with no structure left in it, may be shown in a place with this trust. */
export const fits = (word: string, trust: Trust): boolean => word.length <= LONGEST_WORD && neededFor(word) <= trust;
