import { isClosedValue } from './grammar.js';
import { readsAsName } from './name-shape.js';
import { namesASecret } from './names.js';

export const MASK = '(sensitive value)';

/** Stands for the mask while a line is worked on: it is one character, with no space or bracket to be taken apart at. */
export const HIDDEN = '\ufffc';

/** `$1` stays, and the rest is a credential whatever its shape. */
const CREDENTIALS: readonly RegExp[] = [
  // A port with a path or settings behind it is no password with a slash in it.
  /(:\/\/[^\s/:@"']{0,200}:)(?!\d{1,5}[/;?])[^\s"']{1,500}(?=@)/g,
  /(\w:)[^\s"':]{1,200}(?=@(?:tcp|unix)\()/g,
  /((?:jdbc:oracle:\w{1,10}:|\b(?:sqlplus|expdp|impdp|rman target) (?:-\w )?)\w{1,100}\/)[^\s'@]{1,200}/g,
  /(\b(?:password|identified (?:with \w{1,40} )?by) )(?:'[^'\n]{1,500}'|"[^"\n]{1,500}")/gi,
  /((?:^| )(?:-[uU] ?|--user[ =])["']?[\w.@\\-]{1,100}[:%,])(?!\d{1,5}(?: |$))[^\s"']+/g,
  /(\b(?:requirepass|masterauth|login \S{1,100} password) )\S+/g,
  // OpenSSL's `pass:`, Windows' switches, ODBC's braces, and a Redis ACL.
  /( -pass(?:in|out|word)? ["']?pass:)[^\s"']+/g,
  /( \/(?:p|pass|password|pwd):| \/rp )(?:"[^"]{1,500}"|\S+)/gi,
  /(\b(?:pwd|password)=)\{[^{}]{1,500}\}/gi,
  /(\b(?:user|setuser) \S{1,100} on >)\S+/gi,
  /(https?:\/\/)[\w-]{20,200}(?=@)/g,
  /(:\/\/(?:[\w-]{1,60}\.){0,3}(?:hooks?|webhooks?|events|outlook\.office)\.[\w.:-]{1,100}\/)[^\s"'\\]+/gi,
  /(\/(?:web)?hooks?\w{0,4}\/|api\.telegram\.org\/bot)(?<=:\/\/[^\s"']{1,200})[^\s"'\\]+/gi,
  /([?&](?:sig|signature|x-amz-signature|key|code|auth|token|\w{1,20}_token|p(?!=\d{1,4}\b))=)[^\s&"'\\]+/gi,
  /(\bBearer |\bBasic (?![a-z]+\b))[\w.~+/=-]{6,500}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /()\b(?:gh[pousr]_|github_pat_|glpat-|glrt-|xox[a-z]-|xapp-|[sr]k_(?:live|test)_|sk-|whsec_|AIza|ya29\.|hv[sb]\.|npm_|dop_v1_|dckr_pat_|da2-|tskey-|shp(?:at|ss)_|hf_|pypi-|glsa_|SG\.)[\w.-]{16}[\w.-]*/g,
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)[^\n]+/g,
  /()(?<![\w-])eyJ[\w-]{8}[\w.-]*/g,
  /()\b\w{14}\.atlasv1\.[\w-]+/g,
  /()\$(?:2[aby]|argon2i?d?|apr1|[156y])\$[^\s"']+/g,
];

/** Programs that take a password after a one-letter flag. */
const PASSWORD_FLAGS: readonly (readonly [program: RegExp, flag: RegExp])[] = [
  [/\b(?:mysql\w{0,10}|mariadb|mongo\w{0,10}|sshpass|login|7z)\b/, /( -p ?)(?:'[^']{1,500}'|"[^"]{1,500}"|\S+)/g],
  [/\bsnmp(?:walk|get|set|trap|bulkwalk)\b/, /( -[cAX] )(?:'[^']{1,500}'|"[^"]{1,500}"|\S+)/g],
  [/\bredis-cli\b/, /( -a )(?:'[^']{1,500}'|"[^"]{1,500}"|\S+)/g],
];

/** A name, and the word that it is given: `API_KEY=…`, `"token": "…"`, `--password …`. */
const NAMED_WORD = /(?<![\w.-])([\w.-]{2,80})(?=(\\?["']? {0,40}[=: ] {0,40}\\?["']?)([^\s"'\\;,&]{8,500}))/g;

/** Under a secret's name, `Zq8473dec282` is a key. `oidc` and `https://auth.example.com` need not be. */
export const looksGenerated = (word: string): boolean =>
  word.length >= 8 && !isClosedValue(word) && !word.split(/[\s,;=?&#(){}[\]|$+]/).every(readsAsName);

function hideGeneratedSecrets(line: string): string {
  let [hidden, copied] = ['', 0];
  for (const { 1: name = '', 2: between = '', 3: word = '', index } of line.matchAll(NAMED_WORD)) {
    if (index < copied || !namesASecret(name) || word.includes(HIDDEN) || !looksGenerated(word)) continue;
    const start = index + name.length + between.length;
    hidden += line.slice(copied, start) + HIDDEN;
    copied = start + word.length;
  }
  return hidden + line.slice(copied);
}

/** Hides what is a credential by a syntax or a prefix that is known, even where its place would let it show. */
export function hideCredentials(line: string): string {
  if (line.length < 8) return line;
  let hidden = line;
  for (const pattern of CREDENTIALS) hidden = hidden.replace(pattern, `$1${HIDDEN}`);
  for (const [program, flag] of PASSWORD_FLAGS) if (program.test(hidden)) hidden = hidden.replace(flag, `$1${HIDDEN}`);
  return hideGeneratedSecrets(hidden);
}

/** Masks only the credentials that are known by their syntax. For a link, which masking by place would break. */
export const maskPatterns = (text: string): string =>
  hideCredentials(text)
    .replace(/([?&;]([\w.-]{1,80})=)[^\s&]+/g, (setting, lead, name) => (namesASecret(name) ? lead + HIDDEN : setting))
    .replaceAll(HIDDEN, MASK);
