import { mentionsCredential } from './line.js';
import { isPairContent, isPairName, isPairValue, namesASecret, trustUnder } from './names.js';
import { atMost, Trust } from './trust.js';

// What the lines around a line of YAML, JSON, INI or shell say about it.

/** A line's margin with the dashes of a list, its key, and what follows the key. */
const ENTRY = /^([ \t-]{0,200})(?:["']?([\w./@][\w./@-]{0,120})["']? {0,40}[:=](?: |$))?/;
const HEREDOC = /<<-? ?["']?(\w{1,40})/;
const KUBERNETES_SECRET = /^\W{0,40}kind"?: ?["']?Secret\b/;
/** How far apart the name and the value of one pair may be. */
const PAIR_LINES = 3;
/** The start of a block with a label: `variable "db_password" {`, `<set-header name="x-api-key">`. */
const LABELLED_BLOCK =
  /^\s{0,200}(?:variable "([\w-]{1,80})" \{|<[\w-]{1,60} name="([\w.-]{1,80})"[^<>/]{0,200}>)\s{0,9}$/;
const CSV_HEADER = /^\w{1,40}(?:,\w{1,40}){1,40}\r?$/;

interface Entry {
  /** Where its key or its text starts. */
  readonly column: number;
  readonly startsItem: boolean;
  readonly key?: string;
  readonly value: string;
}

function entryOf(line: string): Entry {
  const [lead = '', margin = '', key] = ENTRY.exec(line) ?? [];
  return { column: margin.length, startsItem: margin.includes('-'), key, value: line.slice(lead.length) };
}

/** For the `value:` at `at`, the `name:` of the same item, above or below it; or `secret` beside `secret: true`. */
function nameOfPair(lines: readonly string[], at: number, { column, startsItem }: Entry): string | undefined {
  const siblings: Entry[] = [];
  for (const step of startsItem ? [1] : [-1, 1]) {
    for (let distance = 1; distance <= PAIR_LINES; distance++) {
      const other = entryOf(lines[at + step * distance] ?? '');
      if (other.column < column || (step > 0 && other.startsItem)) break;
      if (other.column === column) siblings.push(other);
      if (other.startsItem) break;
    }
  }
  if (siblings.some(({ key = '', value }) => isSecretSwitch(key) && value.startsWith('true'))) return 'secret';
  return siblings.find(({ key = '' }) => isPairName(key) || key === 'path')?.value;
}

export const fileNameIn = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const isSecretSwitch = (key: string): boolean =>
  /^(?:is_?)?(?:secret|secure|secured|sensitive|masked|encrypted|no_?echo)$/i.test(key);

/** The trust in each line of a text, which lies in a place that has the trust `around`. It reads no further than it is asked. */
export function* trustOfLines(lines: readonly string[], around: Trust): Generator<Trust, undefined> {
  const isSecretManifest = lines.some((line) => KUBERNETES_SECRET.test(line));
  const parents: { column: number; trust: Trust }[] = [];
  let section = atMost(around, Trust.text);
  let stretch: { trust: Trust; isOver: (line: string) => boolean } | undefined;

  for (const [at, line] of lines.entries()) {
    const entry = entryOf(line);
    const { column, key, value } = entry;
    if (line.trim() !== '') while ((parents.at(-1)?.column ?? -1) >= column) parents.pop();
    if (/^\[[\w. "-]{1,80}\]/.test(line)) section = atMost(trustUnder(line, around), Trust.text);

    const pairName = key !== undefined && isPairValue(key) ? nameOfPair(lines, at, entry) : undefined;
    const inherited = parents.at(-1)?.trust ?? section;
    const trustOfPair = pairName === undefined ? inherited : trustUnder(pairName, inherited);
    const isSecretContent = isPairContent(key ?? '') && namesASecret(fileNameIn(nameOfPair(lines, at, entry) ?? ''));
    const trust = isSecretContent ? atMost(trustOfPair, Trust.wary) : trustOfPair;
    if (stretch?.isOver(line)) stretch = undefined;
    yield stretch ? atMost(trust, stretch.trust) : trust;

    if (key !== undefined) {
      const holdsSecrets = isSecretManifest && /^(?:data|stringData)$/.test(key);
      const below = holdsSecrets ? Trust.secret : trustUnder(key, trust);
      // A name vouches for the items of its list, and not for the lines of a script.
      parents.push({ column, trust: value.trim() === '' ? below : atMost(below, Trust.text) });
    }
    stretch ??= stretchAfter(line);
  }
}

/** The lines that go on with what this one began: a key, a here-document, a command, an element or a quoted secret. */
function stretchAfter(line: string): { trust: Trust; isOver: (line: string) => boolean } | undefined {
  if (/-----BEGIN [A-Z ]{0,30}PRIVATE KEY/.test(line) && !line.includes('-----END '))
    return { trust: Trust.secret, isOver: (next) => next.includes('-----END ') };
  if (!mentionsCredential(line) && !/key/i.test(line)) return undefined;
  const terminator = HEREDOC.exec(line)?.[1];
  if (terminator) return { trust: Trust.wary, isOver: (next) => next.trim() === terminator };
  if (CSV_HEADER.test(line)) return { trust: Trust.wary, isOver: (next) => !next.includes(',') };
  const [, variable, labelledElement] = LABELLED_BLOCK.exec(line) ?? [];
  if (namesASecret(variable ?? labelledElement ?? ''))
    return { trust: Trust.wary, isOver: (next) => /^(?:\}|<\/)/.test(next.trimStart()) };
  const end = line.trimEnd().slice(-100);
  const element = /<([\w:.-]{1,60})>$/.exec(end)?.[1];
  if (element && namesASecret(element))
    return { trust: Trust.secret, isOver: (next) => next.includes(`</${element}>`) };
  // Its value is on the next line, as in a list of arguments or after `<name>password</name>`.
  const lastWord = /([\w.-]{1,60})(?:<\/(?:name|key)>|["',]{0,2}| \\)$/.exec(end)?.[1] ?? '';
  const goesOn = /(?:\\|[=:] ?(?:"{3}|'{3}))$/.test(end);
  if (!namesASecret(lastWord) && !goesOn) return undefined;
  let linesLeft = 1;
  return { trust: Trust.wary, isOver: () => linesLeft-- === 0 };
}
