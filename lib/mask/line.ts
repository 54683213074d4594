import { LONGEST_REMEMBERED, memoized } from '../util/memoize.js';
import { describesSecret, isPairName, isPairValue, isSettingOrPointer, trustUnder } from './names.js';
import { HIDDEN, hideCredentials } from './patterns.js';
import { fits } from './shapes.js';
import { isKey, isVariable, maskTerm, maskValue } from './terms.js';
import { endOfValue, type Naming, namingBy, quoteAt, type Token, tokensOf } from './tokens.js';
import { atMost, Trust } from './trust.js';

/** Words after which a password may follow, as in `htpasswd -b file admin sunshine`. */
const MENTION =
  /pass(?!ed|es|ing|ive|enger)|pwd|secret|token|cred|\bauth\b|login|pw\b|\bpin\b|\b(?:add|create|new)[_-]?user|useradd|securestring|\bpsk\b|community|\bkinit\b|\brealm\b|\bsudo -S\b|unseal|create_?account|\.connect\(?$|^identified$|^-[pPwak]$/i;
const WORDS_AFTER_MENTION = 5;
/** These are too common to speak of more than the next word, as in `admin sunshine` or `isakmp key sunshine`. */
const PRECEDES_PASSWORD = /^(?:admin|administrator|root|key)$/i;

export const mentionsCredential = (text: string): boolean => MENTION.test(text);

/** Whether a line has a word such as `marmalade77`, `Kestrel@123` or `C0rnfl@kes`, though nothing calls it a password. */
export const hasPasswordShape = (line: string): boolean =>
  line
    .split(/[\s"'`\\=:,;/|<>()[\]{}]/)
    .some(
      (word) =>
        !fits(word, Trust.argument) && /[a-z]{4}(?:\d\d|\d?!)|[A-Za-z][@#$&!]\w|[A-Z][a-z]{2,20}[._-]?\d/.test(word),
    );

/** The old and the new side, and the instances of one block, show the same keys and short values again and again. */
const remembered = memoized((key) => maskAnew(key.slice(1), Number(key[0]) as Trust));

/** The line with `HIDDEN` for each word that is not known to be harmless. */
export const maskLine = (line: string, trust: Trust): string =>
  line.length <= LONGEST_REMEMBERED ? remembered(trust + line) : maskAnew(line, trust);

function maskAnew(line: string, trust: Trust): string {
  const hidden = hideCredentials(line);
  if (fits(hidden, trust)) return hidden;
  // In `echo sunshine | passwd --stdin`, the mention comes after the password.
  const pipe = hidden.search(/[|>] ?[a-z/]/);
  const feedsCredential = pipe >= 0 && /\b(?:echo|printf)\b/.test(hidden) && mentionsCredential(hidden.slice(pipe));
  // A name vouches for one word, and not for a sentence or a command.
  const limit = feedsCredential ? Trust.wary : /\S\s+\S/.test(hidden.slice(0, 4096)) ? Trust.text : trust;
  return new LineMasker(hidden, atMost(trust, limit)).mask();
}

/** Reads one line from left to right, and keeps track of what the words so far say of the next. */
class LineMasker {
  private readonly line: string;
  private readonly trust: Trust;
  private masked = '';
  private copied = 0;
  /** The name in front of the next word, and where that word ends. */
  private named?: { readonly name: string; readonly trust: Trust; readonly end: number };
  /** The `DbPassword` of `key="DbPassword" value="…"`. */
  private pairName = '';
  /** How many more words lie near a mention of a credential. */
  private waryWords = 0;

  constructor(line: string, trust: Trust) {
    this.line = line;
    this.trust = trust;
  }

  mask(): string {
    let previous = '';
    for (const token of tokensOf(this.line)) {
      if (token.coreStart < this.copied || token.core === '') continue;
      const naming = namingBy(token, this.line);
      if (naming && isKey(naming.name)) this.takeName(naming);
      else this.takeWord(token);
      // A key speaks of its own value only, and no secret follows `--secret-id`.
      const speaksOfNext = !naming || (naming.style === 'word' && !describesSecret(naming.name));
      const startsAccount = /^user?$/i.test(token.core) && /^(?:net|create|alter)$/i.test(previous);
      if (startsAccount || (speaksOfNext && mentionsCredential(token.core))) this.waryWords = WORDS_AFTER_MENTION;
      else if (!naming && PRECEDES_PASSWORD.test(token.core)) this.waryWords = Math.max(this.waryWords, 1);
      previous = token.core;
    }
    return this.masked + this.line.slice(this.copied);
  }

  private takeName(naming: Naming): void {
    const { valueStart } = naming;
    const name = isPairValue(naming.name) && this.pairName ? this.pairName : naming.name;
    const trust = trustUnder(name, this.ambient());
    // A secret's key hides all that follows it. Any other name vouches for one word.
    const end = endOfValue(this.line, trust === Trust.secret ? naming : { ...naming, style: 'word' });
    const value = this.line.slice(valueStart, end);
    if (isPairName(naming.name)) this.pairName = value.split('<')[0] ?? '';
    if (trust === Trust.secret) {
      this.replace(valueStart, end, hideValue(value));
      return;
    }
    this.replace(valueStart, valueStart, '');
    this.named = /\s/.test(value) ? undefined : { name, trust, end };
    if (trust === Trust.wary) this.waryWords = WORDS_AFTER_MENTION;
  }

  private takeWord({ core, coreStart, start, end }: Token): void {
    const { line, named } = this;
    const masked =
      named && coreStart < named.end ? maskValue(core, named.name, named.trust) : maskTerm(core, this.ambient());
    this.named = undefined;
    this.waryWords--;
    const isTag = line.charAt(start) === '<' && isKey(core);
    const isMention = /^(?:password|passwd|secret|token|credential|login)s?$/i.test(core);
    if (masked === core || core === '-' || (this.trust > Trust.secret && (isTag || isMention))) return;

    // In `Pa$'sword`, what follows the quote is more of the same secret.
    const mayGoOn = masked.endsWith(HIDDEN) && !/[[(={,:]$/.test(core);
    const rest = mayGoOn ? /^['"`]\w[^\s"]{0,200}/.exec(line.slice(end, end + 202))?.[0] : undefined;
    this.replace(coreStart, rest ? end + rest.length : coreStart + core.length, masked);
  }

  private ambient(): Trust {
    return this.waryWords > 0 ? atMost(this.trust, Trust.wary) : this.trust;
  }

  private replace(from: number, to: number, text: string): void {
    this.masked += this.line.slice(this.copied, from) + text;
    this.copied = to;
  }
}

/** A secret's value without its words, but with its quotes. */
function hideValue(value: string): string {
  const quote = quoteAt(value, 0);
  const closer = value.length > quote.length && value.endsWith(quote) ? quote : '';
  const content = value.slice(quote.length, value.length - closer.length).trim();
  const opensBlock = /^(?:[|>][-+]?|[[{]|\[\]|\{\}|\\)$/.test(content);
  return opensBlock || isSettingOrPointer(content) || isVariable(content) ? value : quote + HIDDEN + closer;
}
