import { isTag, leafOf } from '../../knowledge/conventions.js';
import { A_CHOICE, A_QUERY, KEEPS_CASE, SPACE_MATTERS } from '../../knowledge/hints.js';
import { factsAt, type Site } from '../../knowledge/lookup.js';
import { isFreeText, providersPart } from '../../knowledge/sites.js';
import { documentIn } from '../../plan/json/lossless.js';
import { DOUBTFUL, type Evidence, LIKELY, POSSIBLE, provedBy, SIGNIFICANT } from '../evidence.js';
import { likeness } from '../rule.js';
import { type Comparison, unlessKnown } from './spelling.js';

const SWITCHES = [
  ['true', '1', 'on', 'yes', 'enabled'],
  ['false', '0', 'off', 'no', 'disabled'],
];

export const synonyms: Comparison = (before, after, site) => {
  const groups = factsAt('synonyms', providersPart(site)).flatMap((fact) => fact.groups);
  const [old, planned] = [before.toLowerCase(), after.toLowerCase()];
  const hasBoth = (group: readonly string[]): boolean =>
    [old, planned].every((word) => group.some((one) => one.toLowerCase() === word));
  if (groups.some(hasBoth)) {
    const evidence = provedBy('fact', 'synonyms');
    return likeness(evidence, 'synonym');
  }
  return old !== planned && SWITCHES.some(hasBoth) ? likeness(LIKELY, 'switch') : undefined;
};

/** Hexadecimal IDs, MAC addresses and colours. */
const HEXADECIMAL =
  /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32,64}|[\da-f]{2}(?:[:-][\da-f]{2}){5,63}|#[\da-f]{6})$/i;
const AZURE_ID = /^\/(?:subscriptions|providers)\/\S+$/i;

const QUOTED = /"[^"]*"|'[^']*'/g;

/** A service that respells the keywords of a query or a policy leaves its string literals alone. */
const editsLiteral = (before: string, after: string): boolean =>
  before.match(QUOTED)?.join() !== after.match(QUOTED)?.join();

function guessAtCase(before: string, after: string, site: Site): Evidence {
  const leaf = leafOf(site);
  if (AZURE_ID.test(before)) return LIKELY;
  // Services keep a tag as it is given, so one that comes back in another case was not merely respelled.
  if (isTag(site)) return SIGNIFICANT;
  // An M is a million, and an m a thousandth.
  if (editsLiteral(before, after) || /^[\d.]+m$/i.test(before)) return DOUBTFUL;
  if (isFreeText(site) || /^[\d.]+[a-z]{1,2}$/i.test(before) || /^(?:key|name|path|prefix)$/.test(leaf))
    return POSSIBLE;
  if (HEXADECIMAL.test(before) || (A_CHOICE.test(leaf) && /^[\w:-]+$/.test(before))) return LIKELY;
  // Many services keep an ID in lower case, whatever they were given.
  if (/(?:^|_)(?:id|identifier)$/.test(leaf) && before === after.toLowerCase() && /^[\w-]+$/.test(before))
    return LIKELY;
  return KEEPS_CASE.test(leaf) || /["/]/.test(before) ? POSSIBLE : LIKELY;
}

export const letterCase: Comparison = (before, after, site) => {
  if (before.toLowerCase() !== after.toLowerCase()) return undefined;
  const guess = guessAtCase(before, after, site);
  const evidence = unlessKnown('case', site, unlessKnown('case-and-spaces', site, guess));
  return { ...likeness(evidence, 'case'), mayBeRefused: !isFreeText(site) };
};

export const separators: Comparison = (before, after, site) => {
  const without = (text: string, gaps: RegExp): string => text.toLowerCase().replace(gaps, '');
  if (without(before, /[\s_-]/g) !== without(after, /[\s_-]/g) || /\n/.test(before + after)) return undefined;
  if (before.toLowerCase() === after.toLowerCase()) return undefined;
  if (editsLiteral(before, after)) return likeness(DOUBTFUL, 'case-and-separators');
  const guess = A_CHOICE.test(leafOf(site)) && !isFreeText(site) ? LIKELY : POSSIBLE;
  return without(before, / /g) === without(after, / /g)
    ? likeness(unlessKnown('case-and-spaces', site, guess), 'case-and-spaces')
    : likeness(guess, 'case-and-separators');
};

const ARMOURED = /^\s*(?:-----BEGIN |ssh-|ecdsa-)/;

/** Lines are joined, split or indented against each other. Blank lines, and one margin for all, move nothing. */
function movesCode(before: string, after: string): boolean {
  const outline = (text: string): string => {
    const lines = text.split('\n').filter((line) => line.trim());
    const indents = lines.map((line) => line.length - line.trimStart().length);
    return lines.map((line, at) => `${(indents[at] ?? 0) - (indents[0] ?? 0)} ${line.trim()}`).join('\n');
  };
  return outline(before) !== outline(after);
}

export const whiteSpace: Comparison = (before, after, site) => {
  if (SPACE_MATTERS.test(leafOf(site)) || before.trim() === '') return undefined;
  if (before.trimEnd() === after.trimEnd()) {
    return { ...likeness(LIKELY, 'trailing-space'), hint: before.length < after.length ? 'trim' : undefined };
  }
  const unix = (text: string): string => text.replaceAll('\r\n', '\n').trimEnd();
  if (unix(before) === unix(after)) return likeness(LIKELY, 'line-endings');

  const packed = (text: string): string => text.trim().replace(/("[^"]*"|'[^']*')|\s+/g, (_, quoted) => quoted ?? ' ');
  if (packed(before) !== packed(after)) return undefined;
  // A comment runs to the end of its line, and a line that ends in a colon opens a block of Python or YAML.
  const isCode = /--|#|\/\/|:\r?$/m.test(before);
  const isFreeForm = ARMOURED.test(before) || (A_QUERY.test(leafOf(site)) && !isCode);
  const spansLines = before.includes('\n') && after.includes('\n');
  if (spansLines && isCode && !isFreeForm && movesCode(before, after)) return likeness(DOUBTFUL, 'white-space');
  return likeness(spansLines && !isFreeForm ? POSSIBLE : LIKELY, 'white-space');
};

export const wrappings: Comparison = (before, after) => {
  const sshKey = (text: string): string | undefined => /^(?:ssh|ecdsa)-\S+ AAAA\S+(?=[^\n]*\s*$)/.exec(text)?.[0];
  if (sshKey(before) && sshKey(before) === sshKey(after)) return likeness(LIKELY, 'key-comment');
  const unquoted = (text: string): string => text.replace(/" ?"|"/g, '');
  // In JSON, quotation marks give a value its type, which the rule for documents judges.
  const isPlainLine = !before.includes('\n') && documentIn(before) === undefined;
  if (isPlainLine && unquoted(before) === unquoted(after)) return likeness(LIKELY, 'quotation-marks');
  const encodes = (one: string, other: string): boolean =>
    other.length > 8 && one === Buffer.from(other).toString('base64');
  return encodes(before, after) || encodes(after, before) ? likeness(LIKELY, 'base64') : undefined;
};
