import pMap from 'p-map';
import { troublesOf } from '../../history/findings/stack-health.js';
import { findingsIn } from '../../history/findings/stack-state.js';
import { advance, EMPTY_HISTORY, type History, type HistoryRules } from '../../history/findings/window.js';
import type { RunFile } from '../../history/runs/run.js';
import { asRefusal } from '../../plan/refusal.js';
import { groupBy } from '../../util/group-by.js';
import { DAY } from '../../util/time.js';
import type { Context } from '../context.js';
import { findingId, reusedIdName } from '../finding-ids.js';
import { refusalOf, type StackFile } from './analyze.js';
import { filesToForward } from './forward-files.js';
import { publishOwnership } from './ownership.js';
import { withSharedChanges } from './share-changes.js';

const AT_ONCE = 8;

/** Hears of a file that was read, and that the history then failed on. */
export type OnRefusal = (file: RunFile) => void;

/**
 * Stores files and brings their stacks' findings up to date. Every step can be done twice, so a crash anywhere is
 * healed by doing it all again. Returns the stacks that may have news.
 */
export async function ingest(
  context: Context,
  stackFiles: readonly StackFile[],
  onRefusal?: OnRefusal,
): Promise<Set<string>> {
  const news = new Set<string>();
  for (const [stack, own] of groupBy(stackFiles, (stackFile) => stackFile.stack)) {
    const files = own.map(({ file }) => file);
    const { hasNews, forwarded } = await ingestInto(context, stack, files, onRefusal);
    if (hasNews) news.add(stack);
    for (const other of await ingest(context, forwarded, onRefusal)) news.add(other);
  }
  return news;
}

/** Judges a stack's window again, by this release's rules. */
export async function replayStack(context: Context, stack: string): Promise<void> {
  await ingestInto(context, stack, []);
}

async function ingestInto(
  context: Context,
  stack: string,
  files: readonly RunFile[],
  onRefusal?: OnRefusal,
): Promise<{ hasNews: boolean; forwarded: StackFile[] }> {
  const { repository, settings } = context;
  const expiresAt = context.now() + settings.historyDays * DAY;
  const fresh = await pMap(files, (file) => repository.file(stack, file.id).write(file, 0, expiresAt), {
    concurrency: AT_ONCE,
  });

  let [changed, isFirst] = [false, false];
  let forwarded: StackFile[] = [];
  const { eventful } = await repository.history(stack).update(async (record) => {
    isFirst = record === undefined;
    const idName = record ? record.idName : await enlist(context, stack);
    const before = record ?? EMPTY_HISTORY;
    const stored = sharedIfSound(await repository.files(stack, before.window), files);
    const after = advanceOrRefuse(before, stored, files, rulesFor(context, idName ?? stack), onRefusal);
    const claimsRenewed = await publishOwnership(context, stack, record, after);
    changed = newsSignatureOf(before) !== newsSignatureOf(after);
    const known = [...new Map([...stored, ...files].map((file) => [file.id, file])).values()];
    forwarded = filesToForward(stack, known, files);
    const eventful = (record?.eventful ?? false) || changed;
    return { ...record, ...after, idName, claimsRenewed, eventful, stale: undefined };
  });
  // A `forget` that ran meanwhile may have taken the stack off the list again, where no sweep would find it.
  if (isFirst) await repository.listing(stack).write(stack, 0);
  // A file that was already there is a redelivery, and the first try may have died before it told anyone.
  return { hasNews: changed || (eventful && fresh.includes(false)), forwarded };
}

/** Lists a new stack. Returns the name to make its IDs from, if a renamed stack has taken those of its own along. */
async function enlist({ repository }: Context, stack: string): Promise<string | undefined> {
  await repository.listing(stack).write(stack, 0);
  let idName = stack;
  while (((await repository.idName(idName).read())?.value.stack ?? stack) !== stack) idName = reusedIdName(idName);
  if (idName === stack) return undefined;
  await repository.idName(idName).write({ idName, stack }, 0);
  return idName;
}

/** Sharing only saves memory, so a file that brings out a fault in it is left for `advanceOrRefuse` to judge. */
function sharedIfSound(stored: RunFile[], files: readonly RunFile[]): RunFile[] {
  try {
    return withSharedChanges(stored, files);
  } catch {
    return stored;
  }
}

/** `advance` is pure, so a fault in it would come again with every retry. It costs only the files that bring it out. */
function advanceOrRefuse(
  before: History,
  stored: readonly RunFile[],
  files: readonly RunFile[],
  rules: HistoryRules,
  onRefusal?: OnRefusal,
): History {
  try {
    return advance(before, stored, files, rules);
  } catch {
    const taken: RunFile[] = [];
    for (const file of files) {
      try {
        advance(before, stored, [...taken, file], rules);
        taken.push(file);
      } catch (error) {
        const { id, path, run, uploaded } = file;
        const refused = { id, path, run, uploaded, metadata: {}, refusal: refusalOf(asRefusal(error).problem) };
        taken.push(refused);
        onRefusal?.(refused);
      }
    }
    return advance(before, stored, taken, rules);
  }
}

const rulesFor = ({ settings }: Context, idName: string): HistoryRules => ({
  repeatAfter: settings.repeatAfter,
  retention: settings.historyDays * DAY,
  branches: settings.branches,
  idOf: (address) => findingId(idName, address),
});

/** Changes whenever there could be news, and stays the same while a finding merely lasts. */
function newsSignatureOf(history: History): string {
  const open = findingsIn(history.present).filter(({ status }) => status === 'open');
  const findings = open.map(({ id, action, keys, root, stuck, awaitingVerdict }) => [
    [id, action, keys, root],
    stuck.map(({ kind, advice, parts, unproved }) => [
      [kind, advice.cause, advice.noise, kind === 'repeating' && awaitingVerdict],
      parts.filter((part) => !unproved?.includes(part)),
    ]),
  ]);
  return JSON.stringify([findings, troublesOf(history).map(({ key }) => key)]);
}
