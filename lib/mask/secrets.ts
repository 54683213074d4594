import { MIRRORS } from '../knowledge/conventions.js';
import { documentIn } from '../plan/json/lossless.js';
import type { ResourceChange } from '../plan/model.js';
import { childrenOf, contains, entryOf, is, type Mapping, scalarText, type Value } from '../plan/value.js';
import { fileNameIn, isSecretSwitch } from './blocks.js';
import { isPairContent, isPairName, isPairValue, isSettingOrPointer, namesASecret, trustUnder } from './names.js';
import { maskTerm } from './terms.js';
import { Trust } from './trust.js';

/** The values of one resource that are secret as a whole. */
export interface Secrets {
  /** Marked sensitive, or a provider's unmarked copy of what is. */
  readonly marked: Set<string>;
  /** Not marked, but secret by their name or their place. */
  readonly named: Set<string>;
}

/** People make passwords and tokens with these, and the provider marks neither. */
const RANDOM_RESULTS: ReadonlyMap<string, readonly string[]> = new Map([
  ['random_string', ['id', 'result']],
  ['random_id', ['id', 'hex', 'dec', 'b64_std', 'b64_url']],
]);

export function secretsOf({ type, before, after }: ResourceChange): Secrets {
  const secrets: Secrets = { marked: new Set(), named: new Set() };
  for (const side of [before, after]) {
    collect(side, Trust.text, secrets);
    for (const name of RANDOM_RESULTS.get(type) ?? []) addScalars(entryOf(side, name), secrets.named);
    if (/^kubernetes_secret(?:_v1)?(?:_data)?$/.test(type)) addScalars(entryOf(side, 'data'), secrets.named);
    for (const [copy, source] of MIRRORS) {
      // A mark that only one side has still covers the copies on both.
      for (const marked of [before, after]) collectCopies(entryOf(marked, source), entryOf(side, copy), secrets.marked);
    }
    if (type === 'helm_release' && [before, after].some(hasMarkedValues)) collectHelmEchoes(side, secrets.marked);
  }
  secrets.marked.delete('');
  secrets.named.delete('');
  return secrets;
}

export function addScalars(value: Value, found: Set<string>): void {
  if (typeof value === 'string') found.add(value);
  else if (is(value, 'number')) found.add(value.digits);
  else for (const child of childrenOf(value)) addScalars(child, found);
}

const hasMarkedValues = (release: Value): boolean =>
  ['values', 'set'].some((name) => contains(entryOf(release, name), 'sensitive'));

/** Helm repeats a release's `values` in `metadata.values`, as JSON and with no mark. */
function collectHelmEchoes(release: Value, found: Set<string>): void {
  const metadata = entryOf(release, 'metadata');
  for (const block of is(metadata, 'list') ? metadata.items : [metadata]) addScalars(entryOf(block, 'values'), found);
}

function collect(value: Value, trust: Trust, secrets: Secrets): void {
  if (is(value, 'sensitive')) {
    addScalars(value, secrets.marked);
  } else if (typeof value === 'string') {
    const document = documentIn(value);
    if (document !== undefined) collect(document, trust, secrets);
    else if (trust === Trust.secret && !isSettingOrPointer(value)) secrets.named.add(value);
  } else if (is(value, 'mapping')) {
    const isSecretManifest = entryOf(value, 'kind') === 'Secret';
    for (const [key, entry] of value.entries) {
      if (isSecretManifest && /^(?:data|stringData)$/.test(key)) addScalars(entry, secrets.named);
      if (typeof entry === 'string' && /users?$/i.test(key)) addPasswordOfLogin(entry, secrets.named);
      const name = nameOf(key, value);
      if (is(entry, 'number') && /(?:pass|password|pin)$/i.test(name)) secrets.named.add(entry.digits);
      collect(entry, trustUnder(name, trust), secrets);
    }
  } else {
    let previous: Value = null;
    for (const child of childrenOf(value)) {
      collect(child, isPasswordAfter(previous, child) ? Trust.secret : trust, secrets);
      previous = child;
    }
  }
}

/** `APP_USER = "svc:hunter2"` holds more than a name, and `user = "app:staff"` does not. */
function addPasswordOfLogin(login: string, found: Set<string>): void {
  const password = /^[\w.-]{1,60}[:|]([^\s:]{1,200})$/.exec(login)?.[1];
  if (password && maskTerm(password, Trust.text) !== password) found.add(password);
}

const isFlag = (value: Value): value is string => typeof value === 'string' && /^--?\w[\w.-]{0,80}$/.test(value);

/** In a list of arguments. `-p` takes ports and paths too. */
function isPasswordAfter(flag: Value, value: Value): boolean {
  if (!isFlag(flag) || isFlag(value) || typeof value !== 'string') return false;
  return namesASecret(flag) || (/^-p$/i.test(flag) && maskTerm(value, Trust.wary) !== value);
}

/** The name that an entry goes by: its key, or for the `value` of a pair, what stands beside it. */
export function nameOf(key: string, { entries }: Mapping): string {
  if (isPairContent(key)) return isOneWord(entries.get(key)) ? (secretLabelIn(entries) ?? key) : key;
  if (!isPairValue(key)) return key;
  let name = key;
  for (const [sibling, entry] of entries) {
    const text = scalarText(entry) ?? '';
    if (isSecretSwitch(sibling) && text === 'true') return 'secret';
    if (/^type$/i.test(sibling) && /^(?:secure_?string|secret(?:_text)?|password)$/i.test(text)) return 'secret';
    if (isPairName(sibling) && text !== '' && !namesASecret(name)) name = text;
  }
  return name === key ? (secretLabelIn(entries) ?? key) : name;
}

const isOneWord = (value: Value | undefined): boolean => typeof value === 'string' && !/\s/.test(value.trim());

/** The `password.txt` of `{ key = "db/password.txt", content = … }`. */
const secretLabelIn = (entries: Mapping['entries']): string | undefined =>
  ['name', 'key', 'path', 'filename']
    .map((key) => fileNameIn(scalarText(entries.get(key) ?? null) ?? ''))
    .find(namesASecret);

function collectCopies(source: Value, copy: Value, found: Set<string>): void {
  if (is(source, 'sensitive')) {
    addScalars(copy, found);
  } else if (is(source, 'mapping')) {
    for (const [key, entry] of source.entries) collectCopies(entry, entryOf(copy, key), found);
  } else if (is(source, 'list') && is(copy, 'list')) {
    for (const [at, item] of source.items.entries()) collectCopies(item, copy.items[at] ?? null, found);
  }
}
