import type { CodePlace } from '../model.js';
import { type PlaceField, Refusal } from '../refusal.js';
import { type Json, objectIn } from './lossless.js';

const LONGEST_TEXT = 4096;

const isText = (json: Json | undefined): json is string =>
  typeof json === 'string' && json !== '' && json.length <= LONGEST_TEXT;

/** A file becomes part of a link, so it must not lead out of the repository. */
const isInRepository = (file: string): boolean =>
  !/[\\\p{Cc}]|^[a-z]:/iu.test(file) && file.split('/').every((step) => step !== '' && step !== '..');

/** Reads the value of `driftwatch_places`, which `driftwatch push` sends beside a plan. */
export function readPlaces(json: Json): CodePlace[] {
  if (!Array.isArray(json)) throw new Refusal({ reason: 'metadata' });
  return json.map((entry, at) => {
    const { address, attribute, file, line, finding: found } = objectIn(entry);
    const finding = found && JSON.stringify(found).length <= LONGEST_TEXT ? { finding: found } : {};
    const lacks = (field: PlaceField): Refusal => new Refusal({ reason: 'metadata', place: { at, lacks: field } });
    if (!isText(address)) throw lacks('address');
    if (!isText(file) || !isInRepository(file)) throw lacks('file');
    if (typeof line !== 'number' || !Number.isSafeInteger(line) || line < 1) throw lacks('line');
    if (attribute === undefined || attribute === null) return { address, file, line, ...finding };
    if (!isText(attribute)) throw lacks('attribute');
    return { address, attribute, file, line, ...finding };
  });
}
