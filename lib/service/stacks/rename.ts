import pMap from 'p-map';
import { DAY } from '../../util/time.js';
import type { Context } from '../context.js';
import { requestError } from '../errors.js';
import { cleanStack } from '../ingest/drop-key.js';
import { publishOwnership } from '../ingest/ownership.js';
import type { Stored } from '../ports.js';
import type { StackRecord } from '../repository.js';
import { copySeen } from '../scan/seen-files.js';
import { forget } from './triage.js';

/**
 * Gives a stack's history, snoozes and threads to another name. The old name goes only when the new one has it all,
 * so a rename that is cut short is finished by running it again. Returns the new name, as the drop would spell it.
 */
export async function rename(context: Context, from: string, given: string): Promise<string> {
  const { repository } = context;
  const to = cleanStack(given);
  if (to === '' || to === from) throw requestError({ kind: 'no-new-name', stack: from });

  const [source, target] = await Promise.all([repository.history(from).read(), repository.history(to).read()]);
  // A stack that has taken the old name since makes its IDs from another, and was never copied.
  const isSameStack = source === undefined || (source.value.idName ?? from) === target?.value.idName;
  const copied = isSameStack && target?.value.renamedFrom?.stack === from ? target.value.renamedFrom : undefined;
  const isCopied = copied !== undefined && (source === undefined || source.revision === copied.revision);
  if (!isCopied) {
    if (!source) throw requestError({ kind: 'no-stack', stack: from });
    // An upload under the old name may have overtaken the copy. It is made again, unless a plan has joined it.
    if (target && !(copied && target.revision === 1)) throw requestError({ kind: 'name-taken', from, to });
    await copy(context, from, to, source, target?.revision ?? 0);
    if ((await repository.history(from).read())?.revision !== source.revision) return rename(context, from, to);
  }
  await forget(context, from);
  return to;
}

async function copy(
  context: Context,
  from: string,
  to: string,
  source: Stored<StackRecord>,
  revision: number,
): Promise<void> {
  const { repository, settings } = context;
  const record = source.value;
  // A plan's path tells a key that is written again from the second form of one plan, so it must move too.
  const pathUnderNewName = (path: string): string =>
    path.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
  const files = await repository.files(from, record.window);
  const expiresAt = context.now() + settings.historyDays * DAY;
  await pMap(
    files,
    (file) => repository.file(to, file.id).update(() => ({ ...file, path: pathUnderNewName(file.path) }), expiresAt),
    { concurrency: 8 },
  );
  await copySeen(repository, [`${from}/`, ...files.map(({ path }) => path)], pathUnderNewName);
  await repository.copyNotes(from, to);

  const idName = record.idName ?? from;
  await repository.idName(idName).update(() => ({ idName, stack: to }));
  await repository.listing(to).write(to, 0);
  const claimsRenewed = await publishOwnership(context, to, undefined, record);
  const renamed = { ...record, idName, claimsRenewed, renamedFrom: { stack: from, revision: source.revision } };
  if (!(await repository.history(to).write(renamed, revision))) throw requestError({ kind: 'name-taken', from, to });
}
