import { documentIn } from '../plan/json/lossless.js';
import { childrenOf, is, type Value } from '../plan/value.js';
import { entryOf } from './free-text.js';
import { isClosedValue } from './grammar.js';
import { namesASecret } from './names.js';
import { looksGenerated } from './patterns.js';

/** Past this, a secret is a file and not a setting. Copies of the rest of it are judged by their place. */
const MOST_CHARACTERS = 2 ** 18;

const PASSWORD_IN_TEXT = /:\/\/[^\s/:@]{0,200}:([^\s@]{1,200})@|\b(?:password|pwd)=([^\s;&]{1,200})/gi;
/** What parts the steps of a URL, the settings of a connection string, and the words of a command. */
const BETWEEN_PARTS = /[\s"'/:@?&=;,.]/;
/** Shorter parts, such as an account's number in a host name, are copied for harmless reasons. */
const SHORTEST_KEY = 14;

export interface Parts {
  /** The secret, and what could be a credential in it. These are masked all over the plan. */
  readonly telling: string[];
  /** Its other values, such as a `namespace` among marked Helm values. These are masked in their own resource. */
  readonly plain: string[];
}

/** A marked value is often a whole document or URL, of which a provider or a template copies one part. */
export function partsOf(secret: string): Parts {
  const text = secret.slice(0, MOST_CHARACTERS);
  const parts: Parts = { telling: [text], plain: [] };
  const take = (value: string, isSecret: boolean): void => {
    if (isSecret || !isClosedValue(value)) parts[isSecret || looksGenerated(value) ? 'telling' : 'plain'].push(value);
  };
  const walk = (value: Value, isSecret: boolean): void => {
    if (typeof value === 'string') take(value, isSecret);
    else if (is(value, 'mapping')) for (const [key, entry] of value.entries) walk(entry, isSecret || namesASecret(key));
    else for (const child of childrenOf(value)) walk(child, isSecret);
  };

  const document = documentIn(text);
  if (document !== undefined) walk(document, false);
  else if (text.trim().includes('\n')) {
    for (const { key, value } of [...new Set(text.split('\n'))].map(entryOf))
      take(value.trim().replace(/^["']|["'],?$/g, ''), namesASecret(key));
  }
  for (const [, inUrl, inSettings] of text.matchAll(PASSWORD_IN_TEXT)) parts.telling.push(inUrl ?? inSettings ?? '');
  for (const part of new Set(text.split(BETWEEN_PARTS)))
    if (part.length >= SHORTEST_KEY && part !== text && looksGenerated(part)) parts.telling.push(part);
  return parts;
}
