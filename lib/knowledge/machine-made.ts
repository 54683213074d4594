import { documentIn } from '../plan/json/lossless.js';
import type { Value } from '../plan/value.js';
import { childrenOf, is, scalarText } from '../plan/value.js';
import { snakeCase } from './conventions.js';
import { having } from './hints.js';

/** The kinds of text that machines make anew in each run. */
export type MachineMade = 'time' | 'uuid' | 'salted' | 'hash' | 'job-path';

/**
 * Who would be making a value new, if it were new in every run.
 * - `work`: a person. Nothing machine-made changes in it.
 * - `release`: it is named as a release is, such as `app-20270131-0900.zip`. Only an unchanged commit says otherwise.
 * - `content`: a hash, a time or an ID that a new commit would explain.
 * - `machine`: the run itself, whatever the commit.
 * - `trigger`: there is no value, only a `replace_triggered_by`.
 */
export type ValueMaker = 'work' | 'release' | 'content' | 'machine' | 'trigger';

/** A machine-made part of a text. */
export interface MachineMadePart {
  readonly text: string;
  readonly made: MachineMade;
  readonly origin: ValueMaker;
}

const NAMES_A_RELEASE = having('version release image ami tag commit git revision ref build');
const NAMES_A_HASH = having('hash checksum etag md5 sha1 sha256 sha512 base64sha256 digest');
const NAMES_A_TIME = having('time timestamp date at epoch now');
const NAMES_AN_IMAGE = having('image ami tag');
/** A path under such a name lies in a bucket or on a server, not on the machine that plans. */
const NAMES_A_REMOTE_PATH = having('key prefix origin url uri s3 object');

const IMAGE = /^[\w.-]+(?::\d+)?(?:\/[\w.-]+){1,20}(?::[\w.-]+(?:@sha256:\w+)?|@sha256:\w+)$|^sha256:/;
const ARTEFACT = /\.(?:zip|jar|war|tgz|tar|gz|whl|nupkg|deb|rpm)$/;
/** As `timestamp()` writes it. No image tag or release is named so, because of the colons. */
const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/;
const LONGEST_WORD = 500;

export const isImage = (word: string): boolean => word.length <= LONGEST_WORD && IMAGE.test(word);

const RELEASE_WORD = /^(?:v\d{1,9}|v?\d{1,9}(?:\.\d{1,9}){1,2}|ami|(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[\da-f]{7,40})$/;

/** It holds a release number, an image, a commit hash or a revision, which a pipeline passes in without a commit. */
export function holdsARelease(text: string, names: readonly string[]): boolean {
  if (names.slice(-2).some((name) => namesARelease(snakeCase(name)) && name !== 'tags_all')) return true;
  const isRelease = (word: string): boolean =>
    isImage(word) ||
    ARTEFACT.test(word) ||
    (word.startsWith('arn:') && /:\d{1,9}$/.test(word)) ||
    (!/^(?:sg|subnet|vpc|rtb|igw|nat|eni|i)-/.test(word) &&
      word.split(/[-_:/@+]/).some((part) => RELEASE_WORD.test(part)));
  return text
    .split(WORD_BREAK)
    .some(
      (word) =>
        word.length <= LONGEST_WORD && !word.endsWith('/0') && !/^[\d.]{7,15}\/\d\d?$/.test(word) && isRelease(word),
    );
}

const PATTERNS: Readonly<Record<Exclude<MachineMade, 'job-path'>, string>> = {
  salted: String.raw`\$(?:2[aby]|argon2\w{0,2}|[56])\$[\w$./+=,]{1,200}`,
  uuid: String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`,
  hash: String.raw`(?<![\da-f])(?:[\da-f]{64}|[\da-f]{32})(?![\da-f])|(?<![\w+/])[\w+/]{43}=`,
  time: [
    String.raw`\d{4}-\d\d-\d\d[T _-]\d\d[:-]?\d\d(?:[:-]?\d\d(?:\.\d{1,9})?)?`,
    String.raw`\d\d? [A-Za-z]{3} \d{4} \d\d:\d\d(?::\d\d)?`,
    String.raw`(?<!\d)20\d{6}[T_.-]?\d{4}(?:\d\d)?(?!\d)`,
  ].join('|'),
};
const KINDS = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];
const MACHINE_MADE = new RegExp(KINDS.map((kind) => `(?<${kind}>${PATTERNS[kind]})`).join('|'), 'g');
const WORD_BREAK = /[\s"'`,;=()]/;

const LOCAL_PATH = /(?<![\w.:/\\}~-])(?:[A-Za-z]:|~|\.\.)?[/\\][\w.@+~/\\-]{1,500}/g;
/** Folders under which CI systems make one for each job. */
const HOLDS_JOBS =
  /^(?:builds?|workspaces?|\.?atlantis.*|codebuild|_work|__w|azp|agent|buildkite.*|jenkins.*|(?:actions-|gitlab-)?runner|\.terragrunt-cache)$/i;
const HOLDS_SCRATCH = /^(?:tmp|temp|home|users|folders)$/i;
const NAMES_A_TRIGGER = having('trigger keeper');

/** `names` are the attribute's, from the top. Returns the machine-made parts of one line, and the line without them. */
export function takeApart(line: string, names: readonly string[]): { parts: MachineMadePart[]; rest: string } {
  const leaf = snakeCase(names.at(-1) ?? '');
  const parts: MachineMadePart[] = [];
  const withoutJobs = line.replace(LOCAL_PATH, (path) => {
    const { origin, rest } = jobPathIn(path, names, leaf);
    if (origin) parts.push({ text: path, made: 'job-path', origin });
    return rest;
  });

  let [rest, end] = ['', 0];
  for (const { 0: text, index, groups } of withoutJobs.matchAll(MACHINE_MADE)) {
    const made = KINDS.find((kind) => groups?.[kind] !== undefined) ?? 'hash';
    const { word, key } = surroundingsOf(withoutJobs, index, text.length);
    const origin = originOf({ text, made }, word, key ?? leaf);
    if (origin === 'work') continue;
    parts.push({ text, made, origin });
    rest += `${withoutJobs.slice(end, index)}<${made}>`;
    end = index + text.length;
  }
  if (parts.length > 0) return { parts, rest: rest + withoutJobs.slice(end) };
  const whole = wholePart(line, leaf);
  return whole ? { parts: [whole], rest: `<${whole.made}>` } : { parts, rest: line };
}

/** The word that a part lies in, and the word before that, which in YAML or a script is its key. */
function surroundingsOf(line: string, at: number, length: number): { word: string; key?: string } {
  const before = line.slice(Math.max(0, at - LONGEST_WORD), at).split(WORD_BREAK);
  const [ending = ''] = line.slice(at + length, at + length + LONGEST_WORD).split(WORD_BREAK, 1);
  const word = (before.pop() ?? '') + line.slice(at, at + length) + ending;
  const key = before.findLast((one) => /\w/.test(one));
  return { word, key: key && snakeCase(key) };
}

function originOf({ text, made }: Omit<MachineMadePart, 'origin'>, word: string, name: string): ValueMaker {
  if (made === 'salted') return 'machine';
  if (word.startsWith('arn:') || isImage(word)) return 'work';
  if (RFC_3339.test(text)) return 'content';
  if (namesARelease(name)) return made === 'hash' || NAMES_AN_IMAGE.test(name) ? 'work' : 'release';
  return made !== 'hash' && ARTEFACT.test(word) ? 'release' : 'content';
}

const namesARelease = (name: string): boolean =>
  NAMES_A_RELEASE.test(name) && !NAMES_A_TIME.test(name) && name !== 'tags';

const isEpoch = (text: string, name: string): boolean =>
  /^1\d{9}(?:\d{3}){0,3}$/.test(text) && !/(?:id|size|bytes|limit|quota|number)$/.test(name);

/** Some values are machine-made only if they are the whole of an attribute. */
function wholePart(text: string, name: string): MachineMadePart | undefined {
  if (text === '' || text.length > LONGEST_WORD || text.startsWith('arn:') || isImage(text)) return undefined;
  if (/^20\d\d-?[01]\d-?[0-3]\d$/.test(text) || isEpoch(text, name)) {
    if (namesARelease(name) && NAMES_AN_IMAGE.test(name)) return undefined;
    // People write dates too.
    return { text, made: 'time', origin: isEpoch(text, name) && !namesARelease(name) ? 'content' : 'release' };
  }
  return NAMES_A_HASH.test(name) && !namesARelease(name) ? { text, made: 'hash', origin: 'content' } : undefined;
}

/** A job number, a cache key, or the suffix of a temporary folder; not a version such as `1.2`. */
export const isMadeUp = (step: string): boolean =>
  (/\d/.test(step) && !/\d\.\d/.test(step)) || /^(?:[\w-]{25,500}|tmp\.\w+)$/.test(step);

/** `/builds/4117/infra/run.sh` gives `/builds/<job>/infra/run.sh`. It has no origin if it is no job's path. */
function jobPathIn(path: string, names: readonly string[], leaf: string): { origin?: ValueMaker; rest: string } {
  const steps = path.split(/[/\\]+/);
  // A number in the name of a file is most often its version.
  const folders = /\.\w{1,5}$/.test(path) ? steps.slice(0, -1) : steps;
  const lastMadeUp = folders.findLastIndex(isMadeUp);
  const above = folders.slice(0, Math.max(0, lastMadeUp));
  const isTrigger = names.some((name) => NAMES_A_TRIGGER.test(snakeCase(name)));
  const isJob = above.some((step) => HOLDS_JOBS.test(step));
  const mayBeJob = lastMadeUp >= 0 && (isTrigger || above.some((step) => HOLDS_SCRATCH.test(step)));
  if (!(isJob || mayBeJob) || NAMES_A_REMOTE_PATH.test(leaf)) return { rest: path };
  const rest = steps.map((step, at) => (at < folders.length && isMadeUp(step) ? '<job>' : step)).join('/');
  return { origin: isJob ? 'machine' : 'content', rest };
}

/** The span of time that a part stands for, taken as UTC, in which Terraform writes times. */
export function spanOf({ text, made }: MachineMadePart): [from: number, to: number] | undefined {
  if (made !== 'time') return undefined;
  const digits = text.replace(/\D/g, '');
  const hasMonthName = /[A-Za-z]{3}/.test(text);
  const iso = digits.padEnd(14, '0').replace(/^(....)(..)(..)(..)(..)(..).*/, '$1-$2-$3T$4:$5:$6Z');
  // A bare number may as well be a secret, and a day is too long to tell anything.
  const isClock = hasMonthName || (digits.startsWith('20') && digits.length >= 12);
  const from = isClock ? Date.parse(hasMonthName ? `${text} UTC` : iso) : Number.NaN;
  const hasSeconds = hasMonthName ? /:\d\d:/.test(text) : digits.length >= 14;
  return Number.isNaN(from) ? undefined : [from, from + (hasSeconds ? 1000 : 60_000)];
}

export type Freshness = Exclude<MachineMade, 'job-path'>;

/** What kind of machine-made value this is, if any. Release names, images and commits are people's work. */
export function freshnessOf(text: string, { names }: { readonly names: readonly string[] }): Freshness | undefined {
  const { parts } = takeApart(text.length > LONGEST_WORD ? '' : text, names);
  const kinds = parts.filter(({ origin }) => origin !== 'release').map(({ made }) => made);
  return (['salted', 'time', 'uuid', 'hash'] as const).find((kind) => kinds.includes(kind));
}

/** The first machine-made value anywhere in this one. */
export function freshnessIn(value: Value, names: readonly string[]): Freshness | undefined {
  const content = documentIn(value) ?? value;
  const text = scalarText(content);
  if (text !== undefined) return freshnessOf(text, { names });
  const parts = is(content, 'mapping')
    ? [...content.entries]
    : [...childrenOf(content)].map((child) => [undefined, child] as const);
  for (const [key, part] of parts) {
    const found = freshnessIn(part, key === undefined ? names : [key]);
    if (found) return found;
  }
  return undefined;
}
