import { endingIn, having } from '../knowledge/hints.js';
import { memoized } from '../util/memoize.js';
import { atLeast, atMost, Trust } from './trust.js';

// What the name in front of a value says about it.

/** No real name is longer, and only its end says what it holds. */
const LONGEST_NAME = 120;

/** `DBPassword` and `db-password` as `db_password`. */
const wordsOf = (name: string): string =>
  name
    .slice(-LONGEST_NAME)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, '_')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean)
    .join('_');

const SECRET_WORD = having(`
  pass passcode pw pwd pswd psw secret token credential cred authorization auth webhook dsn psk pin cookie otp totp
  connection_string conn_str string_data mnemonic htpasswd
  (?:api|private|access|secret|license|licence|signing|master|shared|auth|app|account|client|routing|integration)_?key
  (?:primary|secondary|encryption|preshared|hmac|session|admin|subscription|instrumentation|ingest|write|sas)_?key`);
const SECRET_PART = /passw(?:or[dt]|d)|kennwort|passphrase|(?:secret|token|(?<!by|com)pass|pwd?)$/;
/** Only at the end: `jwt_configuration` holds no token. */
const SECRET_ENDING = endingIn(
  'pat jwt bearer hmac salt pepper sk community (?:activation|access|recovery|invite)_code',
);

/** `secret_arn` and `token_ttl` are about a secret, and hold none. */
const ABOUT_A_SECRET = endingIn(`
  id arn name type ttl length version policy policies enabled validity unit method mode endpoint path file ref source format
  duration expiry expiration period age count flow scope issuer audience provider backend strategy cidr use day second
  timeout accessor role namespace rotation sub aud amr value_from existing_secret`);

const NGINX_DIRECTIVE = /^(?:proxy|fastcgi|uwsgi|grpc)_pass$/;

/** `STRIPE_KEY` holds a secret and `partition_key` does not, which only the value can tell. */
const MAY_BE_A_SECRET = endingIn(`
  key code seed phrase signature sig signing license licence login answer encrypt verify referer admin root`);
const KEY_OF_A_THING = endingIn('(?:s|object|kms|partition|sort|hash|range|tag|label|topology|cache|state)_key');

const IDENTIFIER = endingIn(`
  id identifier arn uid guid uuid kid hash sha md checksum digest etag fingerprint thumbprint thumbprint_list serial record
  rrdata self_link public_key authorized_key`);
const NAME = endingIn(`
  name hostname username user owner member principal group role policy policies project host domain fqdn address endpoint url
  uri origin issuer audience email bucket queue topic table cluster namespace repository repo registry image ami tag version
  revision release commit branch ref chart type class kind tier sku size family engine runtime handler region zone location
  subnet subnetwork vpc path file filename dir directory folder prefix suffix resource scope action algorithm protocol cipher
  profile alias definition selector permission pattern sub aud value_from existing_secret`);
/** A provider's `database` holds a name. A user's `db` or `app` may as well hold the password for one. */
const THING = endingIn(`
  db database schema server service app application function job account team tenant org organization network source target
  destination instance node pool volume stage workspace`);
/** Their values are long numbers, or are made by a machine and mean nothing. */
const NUMBER_OR_STAMP = endingIn(`
  ttl timeout second ms millis byte limit quota count length max min interval period duration age memory capacity threshold
  time timestamp at date epoch deployed number nonce run build insecure_value user_data`);

interface Meaning {
  /** Missing where the name says nothing. */
  readonly trust?: Trust;
  /** It tells which secret is meant or how it is used, as `type` and `token_ttl` do. */
  readonly describes: boolean;
}

const meaningOf = memoized((name): Meaning => {
  const words = wordsOf(name);
  const mentionsSecret = SECRET_WORD.test(words) || SECRET_PART.test(words) || SECRET_ENDING.test(words);
  const describes = ABOUT_A_SECRET.test(words) || /^(?:region|user|username|host|port|database|from)$/.test(words);
  if (mentionsSecret && !describes && !NGINX_DIRECTIVE.test(words)) return { trust: Trust.secret, describes };
  // Vault's `secret_id` is the secret itself, and so is a `session_id`. Many guard an `sts:ExternalId` as one.
  if (/(?:secret|token|session|sts_external)_id$/.test(words)) return { trust: Trust.text, describes };
  if (IDENTIFIER.test(words)) return { trust: Trust.identifier, describes };
  if (NAME.test(words) || KEY_OF_A_THING.test(words)) return { trust: Trust.name, describes };
  if (!/^keys?$/.test(words) && MAY_BE_A_SECRET.test(words)) return { trust: Trust.wary, describes };
  return { trust: NUMBER_OR_STAMP.test(words) ? Trust.argument : undefined, describes };
});

export const namesASecret = (name: string): boolean => meaningOf(name).trust === Trust.secret;

/** `--secret-id` and `token_ttl` mention a secret, but none follows them. */
export const describesSecret = (name: string): boolean => meaningOf(name).describes;

/** The trust in a value called `name`, which lies in a place that has the trust `around`. */
export function trustUnder(name: string, around: Trust): Trust {
  const { trust, describes } = meaningOf(name);
  // In `credentials { type = …, cloud = … }`, all is secret but what says which secret it is.
  if (around === Trust.secret && !describes) return Trust.secret;
  if (trust !== undefined) return trust;
  // What `service` says of its own value does not hold for every key below it.
  return describes ? atLeast(atMost(around, Trust.argument), Trust.text) : atMost(around, Trust.text);
}

/** Attributes whose keys and words are the user's own, so that the provider cannot know what to mark. */
const FREE_TEXT = endingIn(`
  value input output content description comment note body data command cmd arg argument string title message text script
  trigger triggers_replace keeper tags tags_all label annotation variable var env environment setting parameter param header
  property properties option config conf configuration metadata manifest template query statement substitution override
  entrypoint inline payload extra json yaml`);
const isFreeText = memoized((name) => FREE_TEXT.test(wordsOf(name)));

/** The trust in the attribute of a resource that these names lead to. */
export function trustAt(names: readonly string[]): Trust {
  const trust = names.reduce<Trust>((around, name) => trustUnder(name, around), Trust.text);
  const isArgument = names.length > 0 && !names.some((name) => isFreeText(name) || !/^[a-z][a-z\d_]*$/.test(name));
  const leaf = names.at(-1) ?? '';
  if (trust !== Trust.text || !isArgument || meaningOf(leaf).trust !== undefined) return trust;
  return THING.test(leaf) ? Trust.name : Trust.argument;
}

/** In `{ name = "DB_HOST", value = … }`, the value goes by the name beside it. */
export const isPairValue = (key: string): boolean => /^(?:insecure_|parameter_?|header_?|string_?)?values?$/i.test(key);
/** These hold a value too, but the name beside them only ever makes it more secret. */
export const isPairContent = (key: string): boolean => /^(?:content|text|default)$/i.test(key);
export const isPairName = (key: string): boolean =>
  /^(?:(?:parameter|header|http_header|option|variable|env|setting|property|config)_?)?(?:name|key)$/i.test(key);

/** What a secret's name may hold that is no secret: a switch, or where the secret is kept. */
export const isSettingOrPointer = (text: string): boolean =>
  /^(?:true|false|null|none|required|optional|enabled|disabled|aws_iam|custom|jwt|)$/i.test(text) ||
  /^(?:arn:aws|projects\/|\/subscriptions\/)[\w:/.+=@*-]*$/.test(text);
