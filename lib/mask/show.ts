import { canonical } from '../plan/diff/canonical.js';
import { type Difference, differencesInside } from '../plan/diff/differences.js';
import { documentIn } from '../plan/json/lossless.js';
import { formatPath, type Path } from '../plan/path.js';
import { is, isBlank, type Mapping, type Value } from '../plan/value.js';
import { shorten, shortened } from '../util/shorten.js';
import { asMasked } from './brand.js';
import { changedLines, type LineChange } from './changed-lines.js';
import { holdsSecret } from './conceal.js';
import { scriptIn, sizeOfBlob } from './encoded.js';
import type { Mask } from './mask.js';
import type { Masked, ShownChange, ShownDiff } from './masked.js';
import { MASK } from './patterns.js';
import {
  FREE_TEXT,
  labelOfValue,
  type Place,
  placeAt,
  placeOfContent,
  placeOfDifference,
  placeOfEntry,
  placeOfItem,
} from './place.js';

export const UNKNOWN_TEXT = '(known after apply)';
export const MOST_CHARACTERS = 240;
const CONTEXT_CHARACTERS = 60;
export const MOST_INSIDE = 8;

/** How many parts of a document are shown, and how long a value whose two sides differ all along may be. */
export interface Room {
  readonly parts: number;
  readonly characters: number;
}

const BRIEF: Room = { parts: MOST_INSIDE, characters: MOST_CHARACTERS };

export const showPath = (path: Path, mask: Mask): Masked => showPathFrom(mask.top, path, mask);

export function showPathFrom(top: Place, path: Path, mask: Mask): Masked {
  let place = top;
  const steps = path.map((step) => {
    place = placeAt(place, [step]);
    return typeof step === 'string' ? mask.key(step, place) : step;
  });
  return asMasked(shorten(formatPath(steps), MOST_CHARACTERS));
}

/** A value at this path of a resource, for advice to quote. */
export const showValue = (value: Value, path: Path, mask: Mask): Masked =>
  asMasked(shorten(literal(value, placeAt(mask.top, path), mask), MOST_CHARACTERS));

/** Whether a shown value is all there: nothing in it is masked, unknown or cut off. */
export const isWhole = (shown: string): boolean => ![MASK, UNKNOWN_TEXT, '…'].some((gap) => shown.includes(gap));

/**
 * Whether a value may be written into the user's code, which is printed and committed. Free text may be, where it only
 * respells the `planned` value that it replaces there.
 */
export function isFitForPatch(value: Value, path: Path, mask: Mask, planned: Value = null): boolean {
  const place = placeAt(mask.top, path);
  const shown = literal(value, place, mask);
  if (isWhole(shown)) return true;
  if (holdsSecret(value, place, mask) || !isWhole(shown.replaceAll(MASK, ''))) return false;
  const readable = new Set([...wordsIn(shown), ...wordsIn(canonical(planned))]);
  return wordsIn(canonical(value)).every((word) => readable.has(word));
}

const wordsIn = (text: string): string[] =>
  text
    .replaceAll('\\n', ' ')
    .toLowerCase()
    .match(/[\p{L}\p{N}]{1,4096}/gu) ?? [];

/** The only way from a plan's values to text that people see. */
export function show(difference: Difference, mask: Mask, room = BRIEF): ShownDiff {
  const shown = showAt(mask.top, difference, mask, room);
  if (shown.inside !== 'document') return { ...shown, inside: shown.inside };
  const place = placeOfContent(placeOfDifference(mask.top, difference));
  const showPart = (part: Difference): ShownChange => {
    const { inside: _, moreInside: __, ...values } = showAt(place, part, mask, room);
    return values;
  };
  return { ...shown, ...showInside(differencesInside(difference), showPart, room) };
}

/** The first few parts of a value, and the number of the rest. */
export function showInside<Part>(
  parts: readonly Part[] | undefined,
  showPart: (part: Part) => ShownChange,
  room = BRIEF,
): { inside: ShownChange[] | undefined; moreInside?: number } {
  const { shown, more } = shortened(parts ?? [], room.parts);
  return { inside: parts && shown.map(showPart), ...(more > 0 && { moreInside: more }) };
}

type Values = Pick<ShownDiff, 'before' | 'after' | 'moreInside'> & { inside?: ShownChange[] | 'document' };

export function showAt(top: Place, difference: Difference, mask: Mask, room: Room): ShownChange & Values {
  const values = showValues(difference, placeOfDifference(top, difference), mask, room);
  const shown = { path: showPathFrom(top, difference.path, mask), ...values };
  if (difference.shape === 'order' || difference.shape === 'marking') return shown;
  const label = labelOfValue(difference);
  const element = label === undefined ? MASK : mask.key(label, FREE_TEXT);
  return { ...shown, ...maskedEdit(values), ...(element === MASK ? {} : { element: asMasked(element) }) };
}

function maskedEdit({ before, after }: Values): Pick<ShownChange, 'masked'> {
  if (!before.includes(MASK) && !after.includes(MASK)) return {};
  return { masked: before === 'null' ? 'added' : after === 'null' ? 'removed' : 'edited' };
}

function showValues({ before, after }: Difference, place: Place, mask: Mask, room: Room): Values {
  if (is(before, 'sensitive') || is(after, 'sensitive')) {
    const hidden = (value: Value): Masked =>
      asMasked(value === null ? 'null' : is(value, 'unknown') ? UNKNOWN_TEXT : MASK);
    return { before: hidden(before), after: hidden(after) };
  }
  const [old, planned] = [textIn(before, place, mask), textIn(after, place, mask)];
  if (old && planned && old.lines.length + planned.lines.length > 2) return showTexts(old, planned, room);
  const shown = aroundFirstDifference(literal(before, place, mask), literal(after, place, mask), room);
  return { ...shown, inside: shown.before === MASK || shown.after === MASK ? undefined : 'document' };
}

/** A string that is read line by line. */
interface Text {
  readonly lines: readonly string[];
  readonly masked: (line: number) => string;
  readonly isBase64: boolean;
}

export function textIn(value: Value, place: Place, mask: Mask): Text | undefined {
  const text = is(value, 'decoded') ? value.value : value;
  if (typeof text !== 'string' || mask.hides(text, place) || documentIn(text) !== undefined) return undefined;
  const script = scriptIn(text);
  if (script === undefined ? sizeOfBlob(text) !== undefined : mask.hides(script, place)) return undefined;
  const lines = (script ?? text).split('\n');
  // A name with a line break behind it is still that name.
  const isOneLine = lines.slice(1).every((line) => line === '');
  const masked = isOneLine ? (at: number): string => mask.text(lines[at] ?? '', place) : mask.lines(lines, place);
  return { lines, masked, isBase64: script !== undefined };
}

function showTexts(old: Text, planned: Text, room: Room): Values {
  const changes = changedLines(old.lines, planned.lines, MOST_INSIDE);
  const first = changes[0]?.planned ?? changes[0]?.old ?? 0;
  const showChange = (change: LineChange): ShownChange => ({
    path: asMasked(`line ${(change.planned ?? change.old ?? 0) + 1}`),
    ...showLines(
      change.old === undefined ? undefined : old.masked(change.old),
      change.planned === undefined ? undefined : planned.masked(change.planned),
      room,
    ),
  });
  const isShort = [old, planned].every(({ lines }) => lines.filter((line) => line !== '').length <= 1);
  return {
    ...aroundFirstDifference(excerpt(old, first), excerpt(planned, first), isShort ? room : BRIEF),
    ...showInside(isShort ? undefined : changes, showChange, room),
  };
}

/** As much of a text around one line as can be shown, so that the rest need not be masked. */
function excerpt({ lines, masked, isBase64 }: Text, around: number): string {
  let [from, to] = [around, around];
  for (let size = 0; from > 0 && size < MOST_CHARACTERS; ) size += (lines[--from]?.length ?? 0) + 1;
  for (let size = 0; to < lines.length && size < MOST_CHARACTERS; ) size += (lines[to++]?.length ?? 0) + 1;
  const shown = Array.from({ length: to - from }, (_, at) => masked(from + at));
  const text = quote(`${from > 0 ? '…' : ''}${shown.join('\n')}${to < lines.length ? '…' : ''}`);
  return isBase64 ? `base64encode(${text})` : text;
}

/** Two lines without the margin that they share, and with dots for spaces where spaces are what differs. */
function showLines(old: string | undefined, planned: string | undefined, room: Room): Omit<ShownChange, 'path'> {
  const marginOf = (line = ''): string => line.slice(0, line.length - line.trimStart().length);
  const isEdit = old !== undefined && planned !== undefined;
  const keepsMargin = isEdit && marginOf(old) !== marginOf(planned);
  const onlySpacesDiffer = isEdit && old !== planned && old.replaceAll(' ', '') === planned.replaceAll(' ', '');
  const showLine = (line: string | undefined): string => {
    if (line === undefined) return 'null';
    if (line.trim() === '') return quote(`${line.replaceAll(' ', '·')}\n`);
    const margin = keepsMargin ? marginOf(line).replaceAll(' ', '·') : '';
    return quote(margin + (onlySpacesDiffer ? line.trimStart().replace(/ {2,}| $/g, dots) : line.trimStart()));
  };
  const shown = aroundFirstDifference(showLine(old), showLine(planned), room);
  return { ...shown, ...maskedEdit(shown) };
}

const dots = (spaces: string): string => '·'.repeat(spaces.length);

/** As an HCL string, with an escape for each character that looks like a space or like nothing. */
export const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /[\u00a0\u00ad\u1680\u2000-\u200f\u2028\u2029\u202f\u205f\u2060\u3000\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export function literal(value: Value, place: Place, mask: Mask): string {
  if (typeof value === 'string') return stringLiteral(value, place, mask);
  if (value === null || typeof value === 'boolean') return String(value);
  switch (value.kind) {
    case 'number':
      return mask.number(value.digits, place);
    case 'unknown':
      return UNKNOWN_TEXT;
    case 'sensitive':
      return MASK;
    case 'withheld':
      return value.starred === undefined ? '…' : literal(value.starred, place, mask);
    case 'decoded': {
      const content = literal(value.value, typeof value.value === 'string' ? place : placeOfContent(place), mask);
      return typeof value.value === 'string' ? content : `jsonencode(${content})`;
    }
    case 'list':
      return `[${value.items.map((item) => literal(item, placeOfItem(place), mask)).join(', ')}]`;
    case 'mapping':
      return mappingLiteral(value, place, mask);
  }
}

function stringLiteral(text: string, place: Place, mask: Mask): string {
  const document = documentIn(text);
  // A document under a secret's name keeps its keys, and each value is judged by its own.
  if (mask.hides(text, document === undefined || place.kind === 'sensitive' ? place : FREE_TEXT)) return MASK;
  if (document !== undefined) return `jsonencode(${literal(document, placeOfContent(place), mask)})`;
  const script = scriptIn(text);
  const size = script === undefined ? sizeOfBlob(text) : undefined;
  if (size) return size;
  const masked = script === undefined ? mask.text(text, place) : mask.text(script, placeOfContent(place));
  if (masked === MASK) return MASK;
  return script === undefined ? quote(masked) : `base64encode(${quote(masked)})`;
}

function mappingLiteral(mapping: Mapping, place: Place, mask: Mask): string {
  const entries = [...mapping.entries]
    .filter(([, entry]) => !isBlank(entry))
    .map(([key, entry]) => {
      const inner = placeOfEntry(mapping, key, place);
      const shownKey = formatPath([mask.key(key, inner)]).replace(/^\[|\]$/g, '');
      return `${shownKey} = ${literal(entry, inner, mask)}`;
    });
  if (mapping.partial) entries.push('…');
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

function aroundFirstDifference(before: string, after: string, room: Room): { before: Masked; after: Masked } {
  let common = 0;
  if (Math.max(before.length, after.length) > MOST_CHARACTERS && before !== after) {
    while (before[common] === after[common]) common++;
  }
  const from = common > MOST_CHARACTERS - CONTEXT_CHARACTERS ? common - CONTEXT_CHARACTERS : 0;
  const most = after === UNKNOWN_TEXT ? MOST_CHARACTERS : room.characters;
  const cut = (text: string): string =>
    shorten(from > 0 ? `…${text.slice(from).replace(/^[\udc00-\udfff]/, '')}` : text, most);
  return { before: asMasked(cut(before)), after: asMasked(cut(after)) };
}
