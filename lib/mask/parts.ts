import { documentIn } from '../plan/json/lossless.js';
import { childrenOf, is, type Value } from '../plan/value.js';
import { trustUnder } from './names.js';
import { maskTerm } from './terms.js';
import { Trust } from './trust.js';

/** Past this, a secret is a file and not a setting. Copies of the rest of it are left to the rules for words. */
const MOST_CHARACTERS = 2 ** 18;

const KEY_AND_VALUE = /^[ \t-]{0,200}(?:export )?["']?([\w./][\w./-]{0,120})["']? {0,40}(?:=|:(?= |$))/;
const PASSWORD_IN_TEXT = /:\/\/[^\s/:@]{0,200}:([^\s@]{1,200})@|\b(?:password|pwd)=([^\s;&]{1,200})/gi;

export interface Parts {
  /** The secret, and what could be a credential in it. These are masked all over the plan. */
  readonly telling: string[];
  /** Its other values, such as a `namespace` among marked Helm values. These are masked in their own resource. */
  readonly plain: string[];
}

/** A marked value is often a whole document, of which a provider or a template copies one value. */
export function partsOf(secret: string): Parts {
  const text = secret.slice(0, MOST_CHARACTERS);
  const parts: Parts = { telling: [text], plain: [] };
  const take = (value: string, trust: Trust): void => {
    if (maskTerm(value, Trust.wary) === value && trust !== Trust.secret) return;
    const isTelling = value.split(/\s+/).some((word) => maskTerm(word, trust) !== word);
    parts[isTelling ? 'telling' : 'plain'].push(value);
  };
  const walk = (value: Value, trust: Trust): void => {
    if (typeof value === 'string') take(value, trust);
    else if (is(value, 'mapping')) for (const [key, entry] of value.entries) walk(entry, trustUnder(key, trust));
    else for (const child of childrenOf(value)) walk(child, trust);
  };

  const document = documentIn(text);
  if (document !== undefined) walk(document, Trust.text);
  else if (text.trim().includes('\n')) {
    for (const line of new Set(text.split('\n'))) {
      const [lead = '', key = ''] = KEY_AND_VALUE.exec(line) ?? [];
      const value = line.slice(lead.length).trim();
      take(value.replace(/^- |^["']|["'],?$/g, ''), trustUnder(key, Trust.text));
    }
  }
  for (const [, inUrl, inSettings] of text.matchAll(PASSWORD_IN_TEXT)) parts.telling.push(inUrl ?? inSettings ?? '');
  return parts;
}
