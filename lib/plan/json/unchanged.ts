import type { RawJson } from './lossless.js';

/** How Terraform itself begins the entry of a managed resource that is neither changed, moved nor deposed. */
const UNCHANGED_START =
  /^\{"address":"[^"\\]*(?:\\.[^"\\]*){0,20}",(?:"module_address":"[^"\\]*(?:\\.[^"\\]*){0,20}",)?"mode":"managed","type":"[^"]*","name":"[^"]*",(?:"index":(?:\d+|"[^"\\]*"),)?"provider_name":"[^"]*","change":\{"actions":\["no-op"\]/;
/** The searches leave out the opening quote, which would stop them at every string. */
const FIRST_MASK = /before_sensitive":/g;
const MAY_MATTER = /true|importing"|previous_address"/g;
const MASKS_START = '"before_sensitive":';
const MOVES_OR_IMPORTS = /"importing"|"previous_address"/;
/** A mark in a mask, with the name of the attribute if it is one that is marked. */
const MARK = /true(?<=(?:"(\w{1,64})":)?true)/g;
const MOST_MARKS = 20;

/**
 * Whether an entry of `resource_changes` is a no-op that holds no secret. Nearly all entries of a large plan are, and
 * Terraform's own layout shows it several times as quickly as a parse. For any other layout the answer is no.
 */
export function isPlainlyUnchanged(entry: RawJson): boolean {
  FIRST_MASK.lastIndex = 0;
  if (!UNCHANGED_START.test(entry) || !FIRST_MASK.test(entry)) return false;
  MAY_MATTER.lastIndex = FIRST_MASK.lastIndex;
  return !MAY_MATTER.test(entry) || marksOnlyBlanks(entry);
}

function marksOnlyBlanks(entry: RawJson): boolean {
  const masksAt = entry.lastIndexOf(MASKS_START);
  if (masksAt < 0) return false;
  const [values, masks] = [entry.slice(0, masksAt), entry.slice(masksAt)];
  if (MOVES_OR_IMPORTS.test(masks)) return false;
  const marked = new Set<string | undefined>();
  for (let mark = MARK.exec(masks); mark; mark = MARK.exec(masks)) marked.add(mark[1]);
  return marked.size <= MOST_MARKS && [...marked].every((key) => isAlwaysBlank(values, key));
}

/** Providers mark an attribute such as `private_key` whether it is set or not. */
function isAlwaysBlank(values: string, key: string | undefined): boolean {
  // An element of a list is marked, or the whole resource.
  if (key === undefined || key === 'before_sensitive' || key === 'after_sensitive') return false;
  // A search that starts with a quote would stop at every string.
  const lead = `${key}":`;
  for (let at = values.indexOf(lead); at >= 0; at = values.indexOf(lead, at + lead.length)) {
    const isBlank = values.startsWith('null', at + lead.length) || values.startsWith('""', at + lead.length);
    if (values[at - 1] === '"' && !isBlank) return false;
  }
  return true;
}
