import { isClosedToken, isClosedValue, isSwitchOrPointer } from './grammar.js';
import { readsAsName } from './name-shape.js';
import { isPairValue, namesASecret } from './names.js';
import { HIDDEN } from './patterns.js';
import { maskUrl } from './url.js';

// Free text shows its structure, and tokens of a closed grammar. A word that cannot be taken apart with certainty is
// hidden whole, so that no half of a password shows.

/** A line's margin with the dashes of a list, and its key: `- name: `, `export A=`, `"port": `, `size = `. */
const ENTRY =
  /^([ \t]{0,200}(?:- {1,8}){0,4})(?:((?:export )?(["']?)([\w./@][\w./@-]{0,120})\3(?: {0,40}= {1,40}|:(?: {1,40}|\r?$)|=(?=[^\s=]))))?/;
/** A word, between the quotes, brackets and commas around it. */
const WORD = /^([\\"'`([{]{0,4})(.*?)([\\"'`)\]},;]{0,4})$/s;
const OPERATOR = /^(?:[-|&<>#=*]|\|[-|]|>[->]|&&|---|)$/;
const FLAG = /^--[a-z][a-z-]{1,60}$|^-[A-Za-z]$/;
/** `--zone=a`, `-Dpool.size=5`, and the `"port":80` of JSON. Base64 ends in `=` too, but nothing follows that. */
const SETTING = /^(-{0,2}([A-Za-z_][\w./-]{1,80})(?:=(?=[^=])|\\?":))(.*)$/s;
const ELEMENT = /^<([\w:.-]{1,60})>(.*)<\/\1>$/s;
/** `${DB_HOST}` and `$DB_HOST` say where a value comes from. `$UNSHINE` may be a password. */
const VARIABLE = /^\$(?:\{([\w.]{1,80})\}|([A-Z]{1,30}_[A-Z_]{1,50}))$/;
const LONGEST_WORD = 2000;
/** How far above a line the key that it belongs to is looked for. */
const MOST_LINES_TO_KEY = 30;

export interface KeyedLine {
  readonly margin: string;
  /** The key as it is written, with its quotes and its `:` or `=`. Empty if the line has none. */
  readonly label: string;
  readonly key: string;
  readonly value: string;
}

export function entryOf(line: string): KeyedLine {
  const [, margin = '', label = '', , key = ''] = ENTRY.exec(line) ?? [];
  const isKey = readsAsName(key);
  return { margin, label: isKey ? label : '', key, value: line.slice(margin.length + (isKey ? label.length : 0)) };
}

/** Whether a line of YAML lies under a key such as `apiKeys:`, or is the `value:` beside `name: DB_PIN`. */
export function isUnderSecretKey(lines: readonly string[], at: number): boolean {
  const own = entryOf(lines[at] ?? '');
  const namesSecret = (line = ''): boolean => namesASecret(entryOf(line).value);
  if (isPairValue(own.key) && (namesSecret(lines[at - 1]) || namesSecret(lines[at + 1]))) return true;
  // `auth:` may hold `enabled: true` and `retries: 3`. Each key speaks for its own value.
  if (own.label !== '') return false;
  for (let above = at - 1; above >= Math.max(0, at - MOST_LINES_TO_KEY); above--) {
    const { key, margin } = entryOf(lines[above] ?? '');
    if (key !== '' && margin.length < own.margin.length) return namesASecret(key);
  }
  return false;
}

/** `- name: DB_HOST`, above its `value:`, is a key in all but its form. */
export function namesAPair(lines: readonly string[], at: number): boolean {
  const { key, value } = entryOf(lines[at] ?? '');
  const isName = key === 'name' && readsAsName(value.trim().replace(/^["']|["'],?$/g, ''));
  return isName && /^value(?:From)?$/.test(entryOf(lines[at + 1] ?? '').key);
}

/** The line with `HIDDEN` for all but its structure and its closed tokens. */
export function maskFreeText(line: string, isSecret = false): string {
  if (!isSecret && isClosedValue(line)) return line;
  const { margin, label, key, value } = entryOf(line);
  const content = value.trimEnd();
  const startsSettings = label === `${key}=` && !isSecret && !namesASecret(key) && /[;&,]\w{3,80}=/.test(content);
  if (startsSettings) return margin + maskWords(label + value);
  const masked = isSecret || namesASecret(key) ? maskSecret(content) : maskWords(content);
  return margin + label + masked + value.slice(content.length);
}

const isVariable = (word: string): boolean => {
  const [, braced, bare] = VARIABLE.exec(word) ?? [];
  return (braced ?? bare) !== undefined && readsAsName(braced ?? bare ?? '');
};

function maskSecret(value: string): string {
  const [, quote = '', content = value, comma = ''] = /^(["'])(.*)\1(,?)$/s.exec(value) ?? [];
  const opensBlock = /^(?:[|>][-+]?|[[{]|\[\]|\{\})$/.test(content);
  return opensBlock || isSwitchOrPointer(content) || isVariable(content) ? value : quote + HIDDEN + quote + comma;
}

function maskWords(text: string): string {
  if (isClosedValue(text.replace(/^["']|["']$/g, ''))) return text;
  const isAlone = !/\s/.test(text);
  let previous = '';
  return text.replace(/\S+/g, (word) => {
    if (word.length > LONGEST_WORD) return HIDDEN;
    const [, lead = '', core = '', trail = ''] = WORD.exec(word) ?? [];
    const before = previous;
    previous = core;
    if (OPERATOR.test(core)) return word;
    if (isVariable(word)) return word;
    if (namesASecret(before) && !before.includes('=')) return lead + maskSecret(core) + trail;
    const isValue = isAlone || FLAG.test(before) || before.endsWith('":');
    const masked = isValue && isClosedValue(core) ? core : maskWord(core);
    // A `;` or a `)` behind a hidden word may be its end.
    return masked === HIDDEN && lead === '' && !/["'\]]/.test(trail) ? HIDDEN : lead + masked + trail;
  });
}

function maskWord(word: string): string {
  if (isClosedToken(word) || isVariable(word) || (FLAG.test(word) && readsAsName(word))) return word;
  const [, element, content = ''] = ELEMENT.exec(word) ?? [];
  if (element !== undefined && readsAsName(element)) return `<${element}>${maskValue(element, content)}</${element}>`;
  return maskUrl(word, false) ?? maskSettings(word);
}

/** `Server=db;Port=1433`. After `Password=ab`, a `;cd=ef` may be more of the password. */
function maskSettings(word: string): string {
  let masked = '';
  for (const setting of word.split(/(?<=[;&,])(?=[A-Za-z_][\w.-]{2,80}=)/)) {
    const [, label, name = '', rest = ''] = SETTING.exec(setting) ?? [];
    if (label === undefined || !readsAsName(name)) return masked + HIDDEN;
    if (namesASecret(name)) return masked + label + maskSecret(word.endsWith(setting) ? rest : HIDDEN);
    const [, lead = '', value = '', trail = ''] = /^(["']?)(.*?)(["']?[;&,]?)$/s.exec(rest) ?? [];
    masked += label + lead + maskValue(name, value) + trail;
  }
  return masked;
}

function maskValue(name: string, value: string): string {
  if (namesASecret(name)) return maskSecret(value);
  return isClosedValue(value) || isVariable(value) ? value : (maskUrl(value, false) ?? HIDDEN);
}
