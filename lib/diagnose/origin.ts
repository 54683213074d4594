import { isEpoch, isImage, type MachineMade, NAMES_A_HASH, namesARelease } from '../identity/machine-made.js';
import { leafOf } from '../knowledge/conventions.js';
import type { Site } from '../knowledge/lookup.js';
import { documentIn } from '../plan/json/lossless.js';
import { childrenOf, is, scalarText, type Value } from '../plan/value.js';

export type Freshness = Exclude<MachineMade, 'job-path'>;

/** What kind of machine-made value this is, if any. Release numbers, images and commits are people's work. */
export function freshnessOf(text: string, site: Pick<Site, 'names'>): Freshness | undefined {
  const leaf = leafOf(site);
  if (text.length > 500 || text.startsWith('arn:') || isImage(text) || namesARelease(leaf)) return undefined;
  if (/^\$(?:2[aby]|argon2\w*|[56])\$/.test(text)) return 'salted';
  if (
    /\d{4}-\d\d-\d\d[T _-]\d\d[:-]?\d\d|\d\d? \w{3} \d{4} \d\d:\d\d|(?<!\d)20\d{6}[T_-]?\d{4}(?:\d\d)?(?!\d)/.test(text)
  )
    return 'time';
  if (isEpoch(text, leaf)) return 'time';
  if (/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.test(text)) return 'uuid';
  if (/^[\da-f]{40}$/.test(text)) return NAMES_A_HASH.test(leaf) ? 'hash' : undefined;
  return NAMES_A_HASH.test(leaf) || /(?<![\da-f])(?:[\da-f]{32}|[\da-f]{64})(?![\da-f])|^[\w+/]{43}=$/.test(text)
    ? 'hash'
    : undefined;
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
