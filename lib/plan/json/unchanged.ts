import { endOfMatch, endOfNested, STRING } from './compact.js';
import type { RawJson } from './lossless.js';

// Bounded: the scanner passes at most 1 MiB, and each field has one way to match.
/** How Terraform itself begins the entry of a managed resource that is neither changed, moved nor deposed. */
const UNCHANGED_START = new RegExp(
  String.raw`\{"address":${STRING},(?:"module_address":${STRING},)?"mode":"managed","type":${STRING},"name":${STRING},(?:"index":(?:0|[1-9]\d*|${STRING}),)?"provider_name":${STRING},"change":\{"actions":\["no-op"\]`,
  'y',
);
/** A mark in a mask, with the name of the attribute if it is one that is marked. */
const MARK = /true(?<=(?:"(\w{1,64})":)?true)/g;
const MOST_MARKS = 20;

/**
 * Where the entry of `resource_changes` at `at` ends, if it is valid, a no-op, and holds no secret. Nearly all entries
 * of a large plan are, and in Terraform's own layout each says everything twice, so half of it needs only comparing.
 * For any other layout the answer is 0.
 */
export function endOfUnchanged(text: RawJson, at: number): number {
  const start = endOfMatch(UNCHANGED_START, text, at);
  const values = start && twice(text, start, ',"before":', ',"after":');
  const mask = values && twice(text, values.end, ',"after_unknown":{},"before_sensitive":', ',"after_sensitive":');
  if (!mask || !marksOnlyBlanks(mask.raw, values.raw)) return 0;
  const { end } = twice(text, mask.end, ',"before_identity":', ',"after_identity":') ?? mask;
  return text.startsWith('}}', end) ? end + 2 : 0;
}

/** The object that stands behind `first` at `at`, and then again behind `second`. */
function twice(text: RawJson, at: number, first: string, second: string): { raw: RawJson; end: number } | undefined {
  const middle = standsAt(text, at, first) ? endOfNested(text, at + first.length) : 0;
  if (middle === 0 || !standsAt(text, middle, second)) return undefined;
  const raw = text.slice(at + first.length, middle);
  const again = middle + second.length;
  return standsAt(text, again, raw) ? { raw, end: again + raw.length } : undefined;
}

/** `startsWith` would go character by character. */
const standsAt = (text: string, at: number, part: string): boolean => text.slice(at, at + part.length) === part;

function marksOnlyBlanks(mask: RawJson, values: RawJson): boolean {
  const marked = new Set<string | undefined>();
  for (let mark = MARK.exec(mask); mark; mark = MARK.exec(mask)) marked.add(mark[1]);
  return marked.size <= MOST_MARKS && [...marked].every((key) => isAlwaysBlank(values, key));
}

/** Providers mark an attribute such as `private_key` whether it is set or not. */
function isAlwaysBlank(values: string, key: string | undefined): boolean {
  // An element of a list is marked, or a key of the user's.
  if (key === undefined) return false;
  // A search that starts with a quote would stop at every string.
  const lead = `${key}":`;
  for (let at = values.indexOf(lead); at >= 0; at = values.indexOf(lead, at + lead.length)) {
    const isBlank = values.startsWith('null', at + lead.length) || values.startsWith('""', at + lead.length);
    if (values[at - 1] === '"' && !isBlank) return false;
  }
  return true;
}
