import { isIP } from 'node:net';

// Closed grammars: texts that nobody picks as a password, and that no service hands out as one.

/** This bounds the work of every expression below. */
const LONGEST_TOKEN = 600;

const VERSION = String.raw`[v~^]?\d{1,4}(?:\.(?:\d{1,6}|[x*])){1,4}(?:[-+.](?:alpha|beta|rc|dev|build|eksbuild|gke|alpine|slim|r|)\.?\d{0,6}){0,2}`;
const REPOSITORY = String.raw`[a-z\d][a-z\d._-]{0,100}(?::\d{2,5})?(?:/[a-z\d._-]{1,100}){0,6}`;
/** Under any other host, `example.com/hook/sunshine` may be a URL that lets one in. */
const REGISTRY = String.raw`(?:\d{12}\.dkr\.ecr\.[a-z\d-]{1,20}\.amazonaws\.com|public\.ecr\.aws|(?:[a-z]{2,4}\.)?gcr\.io|[a-z\d-]{1,30}\.pkg\.dev|[a-z\d]{1,50}\.azurecr\.io|(?:ghcr|quay|docker)\.io|mcr\.microsoft\.com|registry\.[a-z\d.-]{1,60})`;
const CRON_FIELD = String.raw`(?:[\d*?/,#LW-]|SUN|MON|TUE|WED|THU|FRI|SAT){1,30}`;

// Bounded: a token has at most `LONGEST_TOKEN` characters.
const TOKENS: readonly RegExp[] = [
  // Versions: 1.4.0-rc.1, v2, apps/v1.
  new RegExp(`^${VERSION}$`),
  /^(?:(?:apps|batch|autoscaling|policy|[a-z.]{1,40}\.io)\/)?v\d{1,2}(?:(?:alpha|beta)\d)?$/,
  // Times: 2026-12-01T10:00:00Z, 20261201-1015, sun:03:00-sun:04:00, 1h30m, PT5M, and schedules.
  /^20\d\d-\d\d-\d\d(?:[T_-][\d:.+-]{2,24}Z?)?$|^20\d\d[01]\d[0-3]\d[T_-]?[0-2]\d[0-5]\d(?:[0-5]\d)?Z?$/,
  /^(?:[a-z]{3}:)?\d\d?:\d\d(?::\d\d)?(?:-(?:[a-z]{3}:)?\d\d:\d\d)?$/i,
  /^(?:\d{1,5}(?:ms|[dhms])){1,4}$|^P(?:T?\d{1,4}[YMWDHS]){1,6}$/,
  new RegExp(
    String.raw`^(?:cron\(|(?=.*\*))${CRON_FIELD}(?: ${CRON_FIELD}){4,5}\)?$|^rate\(\d{1,4} (?:minute|hour|day)s?\)$`,
  ),
  // Amounts: 512Mi, 80%.
  /^\d{1,5}(?:[KMGT]i|[KMGT]i?B|%)$/,
  // What a cloud calls its objects and regions.
  /^arn:aws[a-z-]{0,10}:[a-z\d*-]{1,40}:[a-z\d*-]{0,20}:(?:\d{12}|aws|cloudfront|\*|):[\w:/.*+=@${}-]+$/,
  /^(?:hidden-link:)?\/subscriptions\/[\da-f-]{36}(?:\/[\w./()-]*)?$/i,
  /^projects\/[a-z\d_-]{1,30}\/[a-zA-Z]{1,30}\/[\w./@-]+$|^roles\/[a-z]{1,30}(?:\.[a-zA-Z.]{1,60})?$/,
  /^(?:i|sg|sgr|ami|vpc|vpce|subnet|vol|snap|fs|eni|igw|nat|rtb|acl|pcx|tgw|lt|pl|eipalloc)-(?:[\da-f]{8}|[\da-f]{17})$/,
  /^(?:us|eu|ap|sa|ca|me|af|il|cn|europe|asia|australia)(?:-gov)?-(?:north|south|east|west|central){1,2}-?\d{1,2}(?:-?[a-f])?$/,
  // Images: with a version, a digest, or a registry.
  new RegExp(`^${REPOSITORY}:${VERSION}$`),
  new RegExp(String.raw`^(?:${REPOSITORY}(?::[\w.-]{1,128})?@)?sha256:[\da-f]{64}$`),
  new RegExp(String.raw`^${REGISTRY}(?:/[a-z\d._-]{1,100}){1,6}(?::[\w.-]{1,128})?$`),
  // How a script starts.
  /^#!\/(?:usr\/)?bin\/(?:env|(?:ba|z)?sh)$|^#cloud-config$/,
];

/** `10.0.0.0/8`, `10.0.0.1:443`, `2001:db8::/32`. */
const isAddressRange = (token: string): boolean =>
  // Node also takes any word behind a `%`, as the name of an interface.
  /^[\da-f:./]+$/i.test(token) &&
  (isIP(token.replace(/\/\d{1,3}$/, '')) > 0 || isIP(token.replace(/:\d{1,5}$/, '')) === 4);

/** It may be shown wherever it stands in free text, even between the words of a sentence. */
export const isClosedToken = (token: string): boolean =>
  token.length <= LONGEST_TOKEN && (TOKENS.some((grammar) => grammar.test(token)) || isAddressRange(token));

export const isSwitch = (text: string): boolean =>
  /^(?:true|false|yes|no|on|off|null|none|enabled|disabled|required|optional|allow|deny|)$/i.test(text);

const LOG_LEVEL = /^(?:trace|debug|info|warn|warning|error)$/i;

/** Too short or too round for a PIN: 3, 0.25, 3600, 1024. */
export function isCount(text: string): boolean {
  if (/^-?(?:\d{1,3}(?:\.\d{1,3})?|[1-9]\d{1,2}0{3,9}|[1-9]\d00|86400)$/.test(text)) return true;
  return /^[1-9]\d{3,14}$/.test(text) && Number.isInteger(Math.log2(Number(text)));
}

/** It may be shown where it is a whole value. In `blue on 12 trees`, a switch and a count are parts of a passphrase. */
export const isClosedValue = (text: string): boolean =>
  isSwitch(text) || LOG_LEVEL.test(text) || isCount(text) || isClosedToken(text);

/** What a secret's name may hold that is no secret: a switch, a way of signing in, or where the secret is kept. */
export const isSwitchOrPointer = (text: string): boolean =>
  isSwitch(text) ||
  /^(?:AWS_IAM|CUSTOM|JWT|COGNITO_USER_POOLS)$/.test(text) ||
  (/^(?:arn:|projects\/|\/subscriptions\/)/.test(text) && isClosedToken(text));

/** An account, a service or an organization in an IAM policy, or a repository that may assume a role. */
export const isPrincipal = (text: string): boolean =>
  /^(?:\*|\d{12}|o-[a-z\d]{10}|A(?:ROA|IDA)[A-Z\d]{17}|[a-z\d.-]{1,80}\.amazonaws\.com|(?:repo|system:serviceaccount):[\w./:*-]{1,200})$/.test(
    text,
  );

/** `s3:GetObject`. A user and a password are written the same way, so this holds only where an action is expected. */
export const isAction = (text: string): boolean => /^[a-z][a-z\d-]{1,30}:[A-Z*][A-Za-z\d*]{0,80}$/i.test(text);
