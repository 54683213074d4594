import { endingIn, having } from '../knowledge/hints.js';
import { memoized } from '../util/memoize.js';

// What the name in front of a value says about it. Only a provider's own name for an argument ever vouches for one.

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
  'pat jwt bearer hmac salt pepper sk community cak keytab external_id (?:activation|access|recovery|invite)_code',
);

/** `secret_arn` and `token_ttl` are about a secret, and hold none. */
const ABOUT_A_SECRET = endingIn(`
  id arn name type ttl length version policy policies enabled validity unit method mode endpoint path file ref source format
  duration expiry expiration period age count flow scope issuer audience provider backend strategy cidr use day second
  permission timeout accessor role namespace rotation sub aud amr value_from existing_secret`);

const NGINX_DIRECTIVE = /^(?:proxy|fastcgi|uwsgi|grpc)_pass$/;

/** `write_key` holds a secret and `partition_key` does not. */
const MAY_BE_A_SECRET = endingIn('key code seed phrase signature license licence answer');

/** Arguments that hold whatever the user puts there, so that the provider cannot know what to mark. */
const FREE_TEXT = endingIn(`
  value input output content description comment note body data command command_line cmd arg argument string message text
  script trigger triggers_replace keeper tags tags_all labels annotation variable var env parameter param header manifest
  query substitution entrypoint inline payload extra json yaml xml html sql document blob spec buildspec exec shell flag
  prompt instruction reason summary exact exact_match equal`);
/** These hold a file's worth of settings, or one of the provider's own words, as `tracing_config = "Active"` does. */
const SETTINGS = endingIn(
  'config conf configuration setting option attribute property properties override metadata template statement line',
);
/** With no schema to say otherwise, all that lies under these is the user's too. */
const FREE_FORM = /^(?:values?|content|data|input|output|body|manifest|object|payload|triggers_replace)$/;

const IDENTIFIER = endingIn(`
  id identifier arn uid guid uuid name hash sha md checksum digest etag fingerprint thumbprint serial version revision commit
  ref member owner user group role zone project account cluster bucket network image host hostname domain public_key
  path file filename dir directory`);

export interface Meaning {
  /** `password`, `apiKey`, `AUTH_GROUPS`. */
  readonly isSecret: boolean;
  /** It tells which secret is meant or how it is used, as `type` and `token_ttl` do. */
  readonly describes: boolean;
  /** `api_key_id` may be the key itself, and Vault's `secret_id` is. */
  readonly mayBeSecret: boolean;
  readonly isFreeText: boolean;
  readonly isSettings: boolean;
  readonly isFreeForm: boolean;
  readonly isIdentifier: boolean;
}

export const meaningOf = memoized((name): Meaning => {
  const words = wordsOf(name);
  const mentionsSecret = SECRET_WORD.test(words) || SECRET_PART.test(words);
  const describes = ABOUT_A_SECRET.test(words) || /^(?:region|user|username|host|port|database|from)$/.test(words);
  return {
    isSecret: SECRET_ENDING.test(words) || (mentionsSecret && !describes && !NGINX_DIRECTIVE.test(words)),
    describes,
    mayBeSecret: (mentionsSecret && /_ids?$/.test(words)) || (MAY_BE_A_SECRET.test(words) && !/public_key/.test(words)),
    isFreeText: FREE_TEXT.test(words) || /b(?:ase)?64$/i.test(name),
    isSettings: SETTINGS.test(words),
    isFreeForm: FREE_FORM.test(name),
    isIdentifier: IDENTIFIER.test(words),
  };
});

export const namesASecret = (name: string): boolean => meaningOf(name).isSecret;

/** In `{ name = "DB_PASSWORD", value = … }`, the name beside the value tells that it is a secret. */
export const isPairValue = (key: string): boolean =>
  /^(?:(?:insecure_|parameter_?|header_?|string_?)?values?|content|text|default)$/i.test(key);
export const isPairName = (key: string): boolean =>
  /^(?:(?:parameter|header|http_header|option|variable|env|setting|property|config)_?)?(?:name|key)$/i.test(key);
export const isSecretSwitch = (key: string): boolean =>
  /^(?:is_?)?(?:secret|secure|secured|sensitive|masked|encrypted|no_?echo)$/i.test(key);
