import { snakeCase } from '../knowledge/conventions.js';
import { having, TAGS } from '../knowledge/hints.js';
import { namesOf, type Path } from '../plan/path.js';
import type { Module } from '../source/module.js';
import { volatileCall } from '../source/origin.js';
import { argumentOf, type Block, type Entry, stringOf } from '../source/syntax/tree.js';
import { bornAs, type Traced, textIn } from '../source/traced.js';
import { isTrigger } from './triggers.js';

/**
 * What a time or an ID that is new in every run is there for.
 * - `trigger`: to set something off, also where it stands for the hash of what is deployed. It must stay as it is.
 * - `deadline`: to move on with each apply, as an expiry does. A fixed time would run out.
 * - `record`: to name or date the resource. Any one value will do.
 */
export type Purpose = 'trigger' | 'deadline' | 'record';

/** An argument, in any instance of its block. */
export interface Slot {
  readonly module: Module;
  readonly block: Block;
  readonly path: Path;
}

const FORCES = having(
  'force forced trigger redeploy redeployment restart restarted reload refresh rebuild rollout bust buster nonce',
);
const HASHES = having('hash checksum etag md5 md5hash sha sha1 sha256 base64sha256 digest crc32c');
const RELEASES = having('version revision serial image');
const ENDS = /expir|(?:^|_)(?:ends?|until|not_after|valid_to|deadline|ttl)(?:_|$)/;
const STARTS = having('start begin not_before');
const UPLOADS = /_(?:object|blob)$|function|layer_version$|^archive_file$/;
const NAMES_AN_UPLOAD = /^(?:key|filename|s3_key|output_path)$/;

const DAY = 86_400;
const SECONDS_IN: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1 };

/** `route` leads from the argument to the call. There is none for a block that this plan has switched off. */
export function purposeOf(slot: Slot, route: readonly Traced[] = []): Purpose {
  // A map with one unknown value is unknown as a whole, so only the code tells the key.
  const keys = route.flatMap(({ trail }) =>
    trail.flatMap(({ holder }) => stringOf((holder as Entry | undefined)?.key) ?? []),
  );
  const names = [...namesOf(slot.path), ...keys].map(snakeCase);
  const isNamed = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const { name: call = 'timestamp' } = (route.length > 0 && volatileCall(route.at(-1) as Traced)) || {};
  // What `bcrypt()` gives is a hash, whatever it is called.
  const standsForContent =
    call !== 'bcrypt' && !isNamed(TAGS) && (isNamed(HASHES) || isNamed(RELEASES) || namesAnUpload(slot));
  if (isTrigger(slot.block, slot.module, slot.path) || isNamed(FORCES) || standsForContent) return 'trigger';
  if (!call.endsWith('timestamp')) return 'record';
  if (isNamed(ENDS)) return 'deadline';
  // A shift of a few hours before `formatdate()` is to a time zone.
  const shift = shiftAlong(route);
  const isForReading = Math.abs(shift) < DAY && route.some((traced) => callOf(traced) === 'formatdate');
  return shift !== 0 && !isForReading && !isNamed(STARTS) ? 'deadline' : 'record';
}

/** With no hash of the content beside it, only a new name gets new content uploaded. */
function namesAnUpload({ module, block, path: [name] }: Slot): boolean {
  const [type = ''] = block.labels;
  const isName = NAMES_AN_UPLOAD.test(String(name)) || (name === 'name' && argumentOf(block, 'source') !== undefined);
  if (!isName || !UPLOADS.test(type) || argumentOf(block, 'content')) return false;
  const users = block.type === 'data' ? [...module.blocks.values()] : [block];
  return !users.some(({ attributes }) => attributes.some((argument) => HASHES.test(argument.name)));
}

/** The durations that `timeadd()` is given on the way. */
export const durationsAlong = (route: readonly Traced[]): Traced[] =>
  route.flatMap((traced) => (callOf(traced) === 'timeadd' ? (traced.inputs?.()[1] ?? []) : []));

function callOf(traced: Traced): string | undefined {
  const born = bornAs(traced);
  return born?.kind === 'call' ? born.name : undefined;
}

/** The seconds that `timeadd()` adds on the way. Not a number if the code does not tell. */
export const shiftAlong = (route: readonly Traced[]): number =>
  durationsAlong(route).reduce((sum, duration) => sum + secondsIn(textIn(duration) ?? ''), 0);

/** As in `720h` and `-1h30m`. */
export function secondsIn(duration: string): number {
  const [whole, sign, ...parts] = /^([-+]?)(\d{1,9}h)?(\d{1,9}m)?(\d{1,12}s)?$/.exec(duration) ?? [];
  if (!whole) return Number.NaN;
  const seconds = parts.reduce(
    (sum, part = '0s') => sum + Number.parseInt(part, 10) * (SECONDS_IN[part.slice(-1)] as number),
    0,
  );
  return sign === '-' ? -seconds : seconds;
}
