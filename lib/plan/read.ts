import { checkLineCount } from './bytes/count-lines.js';
import { asUtf8 } from './bytes/encoding.js';
import { decompressed } from './bytes/gunzip.js';
import { type Bytes, peek } from './bytes/peek.js';
import { parseObject } from './json/lossless.js';
import { readPlaces } from './json/places.js';
import type { Selection } from './json/selection.js';
import type { Contents, PushHeader, ReadOptions } from './model.js';
import { splitPushHeader } from './push-header.js';
import { asRefusal, checkLimit, Refusal } from './refusal.js';
import { Splitter } from './splitter.js';
import { Units } from './units.js';

const SMALL_FILE_BYTES = 2 ** 14;
/** Reading this many lines takes long enough that counting all of them first costs little. */
const MANY_LINES = 100_000;

export interface PlanSource {
  readonly bytes: Bytes;
  /** Where it is known, an oversized file is refused unread. */
  readonly size?: number;
  /** The same bytes from their start, where that is cheap. A file with too many lines is then refused sooner. */
  readonly again?: () => Bytes;
}

/** Reads a file of any supported form as a stream. Throws a `Refusal` if there is nothing of use in it. */
export async function readContents(
  source: PlanSource,
  options: ReadOptions = {},
): Promise<Contents & { selections: readonly Selection[] }> {
  const found = new Units(options);
  const splitter = new Splitter(found);
  const { smallFile, pushed } = await streamInto(source, splitter);
  const units = parsing(() => found.readers.map((reader) => reader.finish()));
  const contents: Contents = {
    pushed,
    plans: units.flatMap(({ plans }) => plans),
    applies: units.flatMap(({ apply }) => apply ?? []),
    environments: units
      .map(({ unit, environment }) => ({
        unit,
        environment: { ...environment, versions: { ...(!unit && pushed?.versions), ...environment.versions } },
      }))
      .filter(({ environment }) => Object.keys({ ...environment.versions, ...environment.triggers }).length > 0)
      .map(({ unit, environment }) => ({ unit, ...environment })),
    // Terragrunt repeats a unit's error in its own words, outside any unit.
    failures: units.flatMap(({ unit, failure }) =>
      failure && (unit || units.length === 1) ? [{ unit, apply: failure }] : [],
    ),
    unread: units.flatMap(({ unit, unread }) => unread.map((refusal) => ({ unit, refusal }))),
  };
  const { selections } = found;
  if (contents.plans.length + contents.applies.length + contents.failures.length > 0)
    return { ...contents, selections };

  const places = selections.find(({ top }) => top.driftwatch_places !== undefined)?.top.driftwatch_places;
  if (places !== undefined) return { ...contents, places: readPlaces(places), selections };

  const refusal = units.flatMap(({ unread, mistake }) => [...unread, mistake ?? []].flat())[0];
  if (refusal) throw refusal;
  if (contents.environments.length > 0) return { ...contents, selections };
  if (!splitter.hasContent) throw new Refusal({ reason: 'empty' });
  const object = smallFile && parseObject(smallFile.toString().trim());
  if (object) return { ...contents, object, selections };
  throw notAPlan();
}

/** Returns the file's header, and its text if it is small. However it ends, the file or connection behind it is closed. */
async function streamInto(
  { bytes, size: declared = 0, again }: PlanSource,
  splitter: Splitter,
): Promise<{ smallFile?: Buffer; pushed?: PushHeader }> {
  const { all, close } = await peek(bytes, 1);
  const start: Buffer[] = [];
  let size = 0;
  let pushed: PushHeader | undefined;
  try {
    checkLimit('bytes', declared);
    const { header, body } = await splitPushHeader(await textIn(all));
    pushed = header;
    for await (const chunk of body) {
      size += chunk.length;
      checkLimit('bytes', size);
      if (size <= SMALL_FILE_BYTES) start.push(chunk);
      const hadFewLines = splitter.lineCount < MANY_LINES;
      parsing(() => splitter.push(chunk));
      if (again && hadFewLines && splitter.lineCount >= MANY_LINES) await checkLineCount(await textIn(again()));
    }
  } finally {
    await close();
  }
  parsing(() => splitter.finish());
  return { smallFile: size <= SMALL_FILE_BYTES ? Buffer.concat(start) : undefined, pushed };
}

export const textIn = async (bytes: Bytes): Promise<Bytes> => asUtf8(await decompressed(bytes));

/** A parser fails the same way each time, so its error is a refusal. An error of the source is worth a retry. */
function parsing<Result>(step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw asRefusal(error);
  }
}

export const notAPlan = (): Refusal => new Refusal({ reason: 'not-a-plan' });
