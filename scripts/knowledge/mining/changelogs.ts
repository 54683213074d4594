import type { ReleaseFact, ReleaseSymptom } from '../../../lib/knowledge/fact.js';
import { fullPath, type PathsOf } from './attributes.js';
import type { Mined } from './mined.js';
import { schemaOf } from './rivals.js';

const VERSION_HEADING = /^#{1,2} (?:Release )?\[?v?(\d+\.\d+\.\d+)(.*)/;

const A_DIFF = /\b(?:perma-?diffs?|diffs?|drifts?|drifting|non-empty plans?)\b/i;
const ENDS_IT = /\b(?:fix|suppress|prevent|resolv|eliminat|avoid|correct|stop|ignor|no longer|address)/i;
const NEEDLESS_REPLACEMENT = /\b(?:unnecessar|unexpected|unwanted|unintended|spurious)\w{0,4} (?:re-?creat|replac)/i;
const BECOMES_A_SET = /\b(?:list|array|TypeList)`? to (?:a |an unordered )?`?(?:set|TypeSet)\b/i;
/** A release that makes a diff appear, or that is about something else than a plan. */
const OTHER_NEWS =
  /detect|customi[sz]e.?diff|data.?source|\bdata\.|\bd\/|panic|crash|inconsistent|\brevert|\bdocs?\b|\btests?\b|(?:remov|incorrect|wrong)\w{0,3} (?:the )?(?:diff.?)?suppress|suppressed incorrectly|(?:not|n't) (?:show|produc|trigger|generat|caus)|\bno diffs?\b/i;
/** An upgrade that itself brings a diff, or a new argument. */
const SIDE_EFFECT = /\bwill (?:see|lead to)|one-time|migration|incompatible|(?:have|has) been added|^ ?[*-] Add `/i;
/** What follows tells when the diff came, and not where it was. */
const CONDITION = /\b(?:when|whenever|if|unless|while|after|caused by|due to|because|by|since|via|for resources)\b/i;
const INTRODUCED = /\b(?:introduced in|regression in|since) (?:version )?`?v?(\d+\.\d+\.\d+)/i;

const SYMPTOMS: readonly (readonly [ReleaseSymptom, RegExp])[] = [
  ['order', /\b(?:re)?order|\bsort|unsorted|TypeSet|to (?:a )?set\b/i],
  ['case', /\bcasing|case.(?:in)?sensitiv|character case|(?:upper|lower).?case|capitali/i],
  ['format', /whitespace|normali[sz]|\bformat|trailing|equivalent/i],
  ['empty', /(?<!non-)\bempty\b/i],
  ['unset', /\bunset\b|not (?:set|specified|configured)|omitted|\bdefaults?\b/i],
  ['replace', NEEDLESS_REPLACEMENT],
  ['perpetual', /perma|perpetual|persistent|constant|continuous|recurr/i],
];

/** The lines of a changelog that end an unwanted diff in an attribute that they name. */
export function releasesIn(changelog: string, provider: string, pathsOf: PathsOf, url: string): Mined[] {
  let version: string | undefined;
  return changelog.split(/\n(?=#| {0,2}[*-] )/).flatMap((item) => {
    const heading = VERSION_HEADING.exec(item);
    if (heading) version = /^-|unreleased/i.test(heading[2] ?? '') ? undefined : heading[1];
    if (item.startsWith('#') || !version) return [];

    const line = (item.split('\n\n', 1)[0] as string).replace(/\s+/g, ' ');
    const text = line.replace(/https:\/\/[^\s)]+/g, '');
    if (!endsADiff(text)) return [];
    const release = {
      version,
      since: INTRODUCED.exec(text)?.[1],
      symptom: SYMPTOMS.find(([, words]) => words.test(text.replace(/`[a-z][^`]*`/g, '')))?.[0] ?? 'spurious',
      source:
        line.match(/https:\/\/git(?:hub|lab)\.com\/[\w./-]+\/(?:pull|issues|commit|merge_requests)\/\w+/)?.[0] ?? url,
    };
    return typesIn(text, provider, pathsOf).flatMap((type): Mined[] => {
      const paths = attributesIn(text, type, pathsOf(type)).flatMap((path) =>
        schemaOf(type, path)?.type === 'map' ? [path, `${path}.*`] : path,
      );
      const entry: ReleaseFact = { kind: 'release', types: [type], paths, ...release };
      return paths.length > 0 ? [{ entry, quote: line }] : [];
    });
  });
}

const endsADiff = (text: string): boolean =>
  !OTHER_NEWS.test(text) &&
  !SIDE_EFFECT.test(text) &&
  (BECOMES_A_SET.test(text) || (ENDS_IT.test(text) && (A_DIFF.test(text) || NEEDLESS_REPLACEMENT.test(text))));

function typesIn(text: string, provider: string, pathsOf: PathsOf): string[] {
  // Cloudflare and New Relic open a line with the type less its prefix, as in `**dns_record:**`.
  const scope = /^ ?[*-] \*\*(\w+):/.exec(text)?.[1];
  const words = [...(text.match(/\w+/g) ?? []), ...(scope ? [`${provider}_${scope}`] : [])];
  const types = words.map((word) => word.replace(/^resource_/, '')).filter((word) => word.startsWith(`${provider}_`));
  const known = [...new Set(types)].filter((type) => pathsOf(type).length > 0);
  // Where the line opens with its subject, a type further on is only mentioned.
  const subject = /^ ?[*-] ([^:]{1,400}?)(?::| - )/.exec(text)?.[1] ?? '';
  const subjects = known.filter((type) => subject.includes(type));
  return subjects.length > 0 ? subjects : known;
}

function attributesIn(text: string, type: string, paths: readonly string[]): string[] {
  const at = text.search(CONDITION);
  const named = pathsNamedIn(at < 0 ? text : text.slice(0, at), type, paths);
  if (named.length > 0 || at < 0) return named;
  // "A diff when `x` is unset" lies in x. "A diff when `x` is true" may lie anywhere.
  const inCondition = pathsNamedIn(text.slice(at), type, paths);
  return inCondition.length === 1 && !/\b(?:true|false|enabled|disabled|using|via|inherits)\b/.test(text)
    ? inCondition
    : [];
}

function pathsNamedIn(text: string, type: string, paths: readonly string[]): string[] {
  const quoted = text.split('`').filter((_, at) => at % 2 === 1);
  const bare = (text.replace(/^ ?[*-] \*\*\w+:/, '').match(/[\w.]+/g) ?? []).filter((word) => word.includes('_'));
  const names = [...quoted, ...bare]
    .filter((name) => name !== type)
    .map((name) =>
      name
        .replace(`${type}.`, '')
        .replace(/\.[\d*#]+|\[[\d*]*\]|\.$/g, '')
        .replace(/^\*?\./, ''),
    );
  // "`enabled` in the `iap` block" is one attribute.
  const within = (name: string): string | undefined =>
    names.map((block) => fullPath(`${block}.${name}`, paths)).find(Boolean);
  const found = [...new Set(names.flatMap((name) => within(name) ?? fullPath(name, paths) ?? []))];
  return found.filter((path) => !found.some((other) => other.startsWith(`${path}.`)));
}
