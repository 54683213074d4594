import { MIRRORS } from '../knowledge/conventions.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import type { ResourceChange } from '../plan/model.js';
import { childrenOf, contains, entryOf, is, type Mapping, scalarText, type Value } from '../plan/value.js';
import { isPairName, isPairValue, isSecretSwitch, namesASecret } from './names.js';

/** The values of one resource that are secret as a whole. */
export interface Secrets {
  /** Marked sensitive, or a provider's unmarked copy of what is. */
  readonly marked: Set<string>;
  /** Not marked, but under a name such as `password`. */
  readonly named: Set<string>;
  /** Not marked, but secret by a fact, as the result of a `random_string` is. */
  readonly drawn: Set<string>;
}

export function secretsOf({ type, before, after }: ResourceChange, knowledge: Knowledge): Secrets {
  const secrets: Secrets = { marked: new Set(), named: new Set(), drawn: new Set() };
  const secretNames = knowledge.factsOf(type).flatMap((fact) => (fact.kind === 'secret' ? fact.paths : []));
  for (const side of [before, after]) {
    collect(side, false, secrets);
    for (const name of secretNames) addScalars(entryOf(side, name), secrets.drawn);
    for (const [copy, source] of MIRRORS) {
      // A mark that only one side has still covers the copies on both.
      for (const marked of [before, after]) collectCopies(entryOf(marked, source), entryOf(side, copy), secrets.marked);
    }
    if (type === 'helm_release' && [before, after].some(hasMarkedValues)) collectHelmEchoes(side, secrets.marked);
  }
  secrets.marked.delete('');
  return secrets;
}

function addScalars(value: Value, found: Set<string>): void {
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

function collect(value: Value, isNamed: boolean, secrets: Secrets): void {
  if (is(value, 'sensitive')) {
    addScalars(value, secrets.marked);
  } else if (typeof value === 'string') {
    if (isNamed) secrets.named.add(value);
  } else if (is(value, 'mapping')) {
    for (const [key, entry] of value.entries)
      if (entry && entry !== true) collect(entry, namesASecret(key) || isSecretIn(value, key), secrets);
  } else {
    for (const child of childrenOf(value)) collect(child, isNamed, secrets);
  }
}

/** Whether what stands beside an entry says that it is secret: `name = "DB_PIN"`, `secret = true`, `kind = "Secret"`. */
export function isSecretIn({ entries }: Mapping, key: string): boolean {
  if (key === 'data' || key === 'stringData') return entries.get('kind') === 'Secret';
  if (!isPairValue(key)) return false;
  return [...entries].some(([sibling, entry]) => {
    const text = scalarText(entry) ?? '';
    return isSecretSwitch(sibling)
      ? text === 'true'
      : (isPairName(sibling) || sibling === 'type') && namesASecret(text);
  });
}

function collectCopies(source: Value, copy: Value, found: Set<string>): void {
  if (is(source, 'sensitive')) {
    addScalars(copy, found);
  } else if (is(source, 'mapping')) {
    for (const [key, entry] of source.entries) collectCopies(entry, entryOf(copy, key), found);
  } else if (is(source, 'list') && is(copy, 'list')) {
    for (const [at, item] of source.items.entries()) collectCopies(item, copy.items[at] ?? null, found);
  }
}
