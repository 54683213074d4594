import { readAttributions } from './attribution.js';
import { type Bytes, peek } from './bytes/peek.js';
import { type Json, objectIn, parseObject, stringIn } from './json/lossless.js';
import { readPlaces } from './json/places.js';
import type { PushHeader } from './model.js';
import { checkLimit, Refusal } from './refusal.js';

// `driftwatch push` puts one line of JSON in front of each file, so that a plan and what is known of it travel as one
// object, to a bucket and to a folder alike.

/** An editor may have put a byte order mark in front. Without its header, a pull request's plan would pass for main's. */
const START = /^\s{0,8}\{"driftwatch_push":/;
const START_BYTES = 40;
const VERSION = /^\d[\w.+-]{0,40}$/;

export const formatPushHeader = (header: PushHeader): string => `${JSON.stringify({ driftwatch_push: header })}\n`;

/** Takes the header off a file's text, if it has one. */
export async function splitPushHeader(text: Bytes): Promise<{ header?: PushHeader; body: Bytes }> {
  const { head, all } = await peek(text, START_BYTES);
  if (!START.test(head.toString('utf8', 0, START_BYTES))) return { body: all };

  const chunks = all[Symbol.asyncIterator]();
  const line: Buffer[] = [];
  for (let size = 0; ; ) {
    const { done, value } = await chunks.next();
    if (done) throw new Refusal({ reason: 'truncated', part: 'push-header' });
    const end = value.indexOf('\n', size === 0 ? value.indexOf('{') : 0);
    line.push(end < 0 ? value : value.subarray(0, end));
    size += value.length;
    checkLimit('bytes', size);
    if (end >= 0) return { header: parseHeader(Buffer.concat(line)), body: joined(value.subarray(end + 1), chunks) };
  }
}

async function* joined(first: Buffer, rest: AsyncIterator<Buffer>): Bytes {
  yield first;
  yield* { [Symbol.asyncIterator]: () => rest };
}

function parseHeader(line: Buffer): PushHeader {
  const { at, written, metadata, versions, places, who } = objectIn(
    parseObject(line.toString().trim())?.driftwatch_push,
  );
  if (typeof at !== 'number') throw new Refusal({ reason: 'damaged', part: 'push-header' });
  const isVersion = (entry: [string, Json | undefined]): entry is [string, string] =>
    VERSION.test(stringIn(entry[1]) ?? '');
  return {
    at,
    written: typeof written === 'number' ? written : undefined,
    metadata: objectIn(metadata),
    versions: Object.fromEntries(Object.entries(objectIn(versions)).filter(isVersion)),
    places: places === undefined ? undefined : readPlaces(places),
    who: who === undefined ? undefined : readAttributions(who),
  };
}
