import { LIMITS } from '../refusal.js';
import { decimal, is, list, mapping, stringsIn, UNKNOWN, type Value } from '../value.js';

/** Parsed JSON, in which a number that a double cannot hold is a string with `NUMBER_TAG` in front. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json | undefined };

// Unpredictable, so that no string in a plan is taken for a number.
const NUMBER_TAG = `number${Math.random().toString(36).slice(2)}:`;
const MAY_LOSE_DIGITS = /[:,[]\s*-?\d(?:[\d.]{15}|[\d.]{0,14}[eE])/;
const ESCAPE_QUOTE_OR_NUMBER = /(?:\\.){1,999}|"|-?\d[\d.eE+-]*/g;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

export function parseJson(text: string): Json {
  if (!MAY_LOSE_DIGITS.test(text)) return JSON.parse(text);
  const isLossy = (token: string): boolean => (token.length > 15 || /e/i.test(token)) && NUMBER.test(token);
  let inString = false;
  const tagged = (token: string): string => {
    if (token === '"') inString = !inString;
    return !inString && isLossy(token) ? `"${NUMBER_TAG}${token}"` : token;
  };
  return JSON.parse(text.replace(ESCAPE_QUOTE_OR_NUMBER, tagged));
}

/** JSON as it is in the file, one character for each byte. A part of such a string costs no copy and no decoding. */
export type RawJson = string;

export const decodeRaw = (raw: RawJson): string =>
  /[\x80-\xff]/.test(raw) ? Buffer.from(raw, 'latin1').toString() : raw;
export const parseRaw = (raw: RawJson): Json => parseJson(decodeRaw(raw));

/** JSON that is kept for later. Parsed, it would take twice the memory, and a `RawJson` holds on to its whole chunk. */
export type PackedJson = Buffer;

export const pack = (raw: RawJson): PackedJson => Buffer.from(raw, 'latin1');
export const unpack = (packed: PackedJson): JsonObject => objectIn(parseJson(packed.toString()));

// Bounded: the tag is a plain word, and a short number follows it.
export const stringifyJson = (json: unknown): string =>
  JSON.stringify(json).replace(new RegExp(`"${NUMBER_TAG}([^"]+)"`, 'g'), '$1');

export const isObject = (json: unknown): json is JsonObject =>
  typeof json === 'object' && json !== null && !Array.isArray(json);
export const objectIn = (json: Json | undefined): JsonObject => (isObject(json) ? json : {});
export const arrayIn = (json: Json | undefined): readonly Json[] => (Array.isArray(json) ? json : []);
export const stringIn = (json: Json | undefined): string | undefined => (typeof json === 'string' ? json : undefined);

export const stringsAmong = (json: Json | undefined): string[] =>
  arrayIn(json).filter((item) => typeof item === 'string');

export function parseObject(text: string): JsonObject | undefined {
  try {
    const parsed: unknown = JSON.parse(text);
    return isObject(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

const partOf = (mask: Json | undefined, step: string | number): Json | undefined =>
  typeof mask === 'object' && mask !== null && Object.hasOwn(mask, step) ? (mask as JsonObject)[step] : undefined;

/** Makes one value of a plan's JSON value and its masks, such as `after`, `after_sensitive` and `after_unknown`. */
export function toValue(json: Json | undefined, sensitive?: Json, unknown?: Json): Value {
  if (unknown === true) return UNKNOWN;
  if (json === undefined || json === null) return null;
  if (sensitive === true) return { kind: 'sensitive', value: toValue(json, false, unknown) };
  if (typeof json === 'number') return decimal(String(json));
  if (typeof json === 'string') return json.startsWith(NUMBER_TAG) ? decimal(json.slice(NUMBER_TAG.length)) : json;
  if (typeof json === 'boolean') return json;
  if (!isObject(json)) return list(json.map((item, at) => toValue(item, partOf(sensitive, at), partOf(unknown, at))));

  const entries = new Map<string, Value>();
  for (const key of Object.keys(json))
    entries.set(key, toValue(json[key], partOf(sensitive, key), partOf(unknown, key)));
  // An unknown entry is left out of its object, and named only by the mask.
  if (isObject(unknown)) for (const key of Object.keys(unknown)) if (unknown[key] === true) entries.set(key, UNKNOWN);
  return { kind: 'mapping', entries };
}

/** The attributes of a resource, each marked on its own even where the mask covers them all. */
export function toAttributes(json: Json | undefined, sensitive?: Json, unknown?: Json): Value {
  const value = toValue(json, sensitive, unknown);
  if (!is(value, 'sensitive') || !is(value.value, 'mapping')) return value;
  return mapping([...value.value.entries].map(([key, entry]) => [key, { kind: 'sensitive', value: entry }]));
}

export const isShallow = (json: unknown, levels: number = LIMITS.depth): boolean =>
  typeof json !== 'object' ||
  json === null ||
  (levels > 0 && Object.values(json).every((child) => isShallow(child, levels - 1)));

/** The content of a value that is a JSON object or array in a string, whichever form the plan gave it in. */
export function documentIn(value: Value): Value | undefined {
  if (is(value, 'decoded')) return typeof value.value === 'string' ? undefined : value.value;
  if (typeof value !== 'string' || !/^\s*[{[]/.test(value)) return undefined;
  const parsed = recent.find(({ text }) => text === value) ?? { text: value, document: parseDocument(value) };
  recent = [parsed, ...recent.filter((one) => one !== parsed)].slice(0, 2);
  return parsed.document;
}

/** The last two documents that were parsed. Each rule of the diagnosis asks for the same old and new one. */
let recent: { text: string; document: Value | undefined }[] = [];

function parseDocument(text: string): Value | undefined {
  try {
    const json = parseJson(text);
    return isShallow(json) ? toValue(json) : undefined;
  } catch {
    return undefined;
  }
}

/** Adds the strings that a sensitive mask covers. */
export function collectMarked(json: Json | undefined, mask: Json | undefined, found: Set<string>): void {
  if (mask === true) {
    for (const text of stringsIn(toValue(json))) found.add(text);
  } else if (typeof mask === 'object' && mask !== null) {
    for (const [step, part] of Object.entries(mask)) collectMarked(partOf(json, step), part, found);
  }
}
