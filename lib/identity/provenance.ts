import { isUtf8 } from 'node:buffer';
import { turnsUnknown } from '../diagnose/cascade/node.js';
import type { Cause } from '../diagnose/model.js';
import {
  isImage,
  type MachineMade,
  type MachineMadePart,
  spanOf,
  takeApart,
  type ValueMaker,
} from '../knowledge/machine-made.js';
import { type Difference, differencesInside } from '../plan/diff/differences.js';
import { documentIn } from '../plan/json/lossless.js';
import { namesOf } from '../plan/path.js';
import { childrenOf, contains, entryOf, is, isBlank, scalarText, unmarked, type Value } from '../plan/value.js';

/** What is machine-made in the part of a value that changes. `AttributeFingerprint` explains the fields. */
export interface Provenance {
  readonly origin: ValueMaker;
  readonly made?: MachineMade;
  readonly template?: string;
  readonly stamp?: readonly [from: number, to: number];
}

interface NamedLine {
  readonly names: readonly string[];
  readonly text: string;
}

/** A change of more text than this is no fresh time or hash, and is not worth searching for one. */
const MOST_CHARACTERS = 200_000;
const SUREST_FIRST: readonly ValueMaker[] = ['machine', 'content', 'release'];
const WORK: Provenance = { origin: 'work' };

/** The differences of one attribute, with each document taken apart. */
export const leavesOf = (differences: readonly Difference[]): Difference[] =>
  differences.flatMap((difference) => {
    const inside = differencesInside(difference);
    return inside
      ? leavesOf(inside).map((leaf) => ({ ...leaf, path: [...difference.path, ...leaf.path] }))
      : difference;
  });

/** `causes` are what one plan alone made of these differences. */
export function provenanceOf(differences: readonly Difference[], causes: readonly (Cause | undefined)[]): Provenance {
  if (causes.every((cause) => cause === 'local-path')) return { origin: 'machine', made: 'job-path' };
  if (differences.some(turnsUnknown)) return ofUnknown(differences, causes.includes('volatile-input'));
  const secret = differences.find(({ after }) => contains(after, 'sensitive'));
  const found = ofKnown(leavesOf(differences));
  if (!secret) return found;
  if (found.made) return { ...found, stamp: undefined };
  // Nothing tells a new token from a new release inside a secret, unless it reads like a version or an image.
  const text = scalarText(unmarked(secret.after)) ?? '';
  const readsAsWork = /^v?\d[\d.]{0,50}$|\n/.test(text) || isImage(text) || documentIn(text) !== undefined;
  return readsAsWork ? WORK : { origin: 'content' };
}

/** Only the old value is there to read, and only the next plan will show which part of it changes. */
function ofUnknown(differences: readonly Difference[], callsFunction: boolean): Provenance {
  const { parts, template } = takenApart(differences.flatMap((one) => linesOf(one.before, namesAt(one))));
  const clock = parts.find(({ made }) => made === 'time' || made === 'salted');
  const [part] = clock ? [clock] : parts;
  // The hash of a file is known while planning: one that is not comes from the clock or from chance.
  if (callsFunction) return { origin: 'machine', made: part?.made, template: part && !clock ? template : undefined };
  if (!part) return differences.some(({ after }) => contains(after, 'sensitive')) ? { origin: 'content' } : WORK;
  const origin = part.made === 'hash' || part.origin === 'release' ? part.origin : 'machine';
  return { origin, made: part.made, template };
}

function ofKnown(leaves: readonly Difference[]): Provenance {
  // A list that only gains or only loses elements, as a group does members, has nothing that is made anew.
  const isSwap = ['added', 'removed'].every((shape) => leaves.some((leaf) => leaf.shape === shape));
  const edits = leaves.filter(({ shape }) => shape === 'value' || (isSwap && shape !== 'order' && shape !== 'marking'));
  const oldLines = edits.flatMap((edit) => linesOf(edit.before, namesAt(edit)));
  const newLines = edits.flatMap((edit) => linesOf(edit.after, namesAt(edit)));
  const isRemoval = newLines.length === 0;
  const { parts, template } = takenApart(isRemoval ? oldLines : without(newLines, oldLines));
  if (parts.length === 0) return WORK;

  const stale = new Set(isRemoval ? [] : takenApart(without(oldLines, newLines)).parts.map(({ text }) => text));
  const fresh = parts.filter(({ text }) => !stale.has(text));
  const [part] = fresh.toSorted((one, other) => SUREST_FIRST.indexOf(one.origin) - SUREST_FIRST.indexOf(other.origin));
  if (!part) return WORK;
  if (part.origin === 'machine') return { origin: 'machine', made: part.made };
  // A UUID in a list names someone or something, and people swap those.
  const isMember = part.made === 'uuid' && edits.every(({ path }) => typeof path.at(-1) === 'number');
  const stamp = isRemoval ? undefined : fresh.map(spanOf).findLast(Boolean);
  return { origin: isMember ? 'release' : part.origin, made: part.made, template, stamp };
}

/** In `set { name = "image.tag", value = … }` it is the element's name that says what the value is. */
function namesAt({ path, labels }: Difference): string[] {
  const names = namesOf(path);
  return names.at(-1) === 'value' ? [...names, ...labels.slice(-1)] : names;
}

function without(lines: readonly NamedLine[], others: readonly NamedLine[]): NamedLine[] {
  const known = new Set(others.map(({ text }) => text));
  return lines.filter(({ text }) => !known.has(text));
}

function takenApart(lines: readonly NamedLine[]): { parts: MachineMadePart[]; template: string } {
  const size = lines.reduce((sum, { text }) => sum + text.length, 0);
  const taken = size > MOST_CHARACTERS ? [] : lines.map(({ text, names }) => takeApart(text, names));
  const rests = taken.map(({ rest }) => rest).sort();
  return { parts: taken.flatMap(({ parts }) => parts), template: rests.join('\n') };
}

/** Every line of text in a value, in a form that a plan's text and its JSON share. */
function linesOf(value: Value, names: readonly string[]): NamedLine[] {
  const content = documentIn(value) ?? value;
  if (isBlank(content)) return [];
  const scalar = scalarText(content);
  if (scalar !== undefined)
    return decoded(scalar)
      .split('\n')
      .map((line) => ({ names, text: line.trim() }));
  if (!is(content, 'mapping')) return [...childrenOf(content)].flatMap((child) => linesOf(child, names));
  const label = scalarText(entryOf(content, 'name'));
  return [...content.entries].flatMap(([key, entry]) => linesOf(entry, [...names, (key === 'value' && label) || key]));
}

/** A launch template's `user_data` is a script in base64. */
function decoded(text: string): string {
  if (text.length < 16 || text.length > MOST_CHARACTERS || /[^A-Za-z\d+/=]/.test(text)) return text;
  const bytes = Buffer.from(text, 'base64');
  return bytes.includes('\n') && isUtf8(bytes) ? bytes.toString() : text;
}
