// The one writer of HCL values, for advice and for patches.

import { is, scalarText, unmarked, type Value } from './value.js';

const KEYWORDS = new Set(['for', 'null', 'true', 'false']);

/** It can be written as an argument's name or as a key without quotes. */
export const isBareName = (name: string): boolean => /^[A-Za-z_][\w-]*$/.test(name) && !KEYWORDS.has(name);

/** JSON's escapes are HCL's, but for `\b` and `\f`. */
export const quoted = (text: string): string =>
  JSON.stringify(text)
    .replace(/\\./g, (escaped) => ({ '\\b': '\\u0008', '\\f': '\\u000c' })[escaped] ?? escaped)
    .replace(/([$%])\{/g, '$1$1{');

export const keyFor = (name: string): string => (isBareName(name) ? name : quoted(name));

/** A known value on one line. */
export function hclOf(marked: Value): string {
  const value = unmarked(marked);
  if (typeof value === 'string') return quoted(value);
  if (is(value, 'list')) return `[${value.items.map(hclOf).join(', ')}]`;
  if (!is(value, 'mapping')) return scalarText(value) ?? 'null';
  const entries = [...value.entries].map(([key, entry]) => `${keyFor(key)} = ${hclOf(entry)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}
