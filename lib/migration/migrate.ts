import type { RunFile } from '../history/runs/run.js';
import type { Key, Store } from '../service/ports.js';
import type { StackRecord } from '../service/repository.js';
import type { AtUpgrade } from './format-1/at-upgrade.js';
import { type MigratedRecord, migrateHistory } from './format-1/history.js';
import { migrateNotificationLog, type OldLog } from './format-1/notification-log.js';
import { migrateRunFile } from './format-1/run-file.js';
import { migrateSeenFiles, type OldSeen } from './format-1/seen-files.js';
import { migrateSnoozes, type OldSnoozes } from './format-1/snoozes.js';

/**
 * Brings a document of format 1 to today's shape. Nothing outside this folder knows of older releases.
 *
 * Both 0.1.0 and 0.2.0 wrote format 1, and a history that 0.2.0 carried on holds parts of each. So a step goes by the
 * fields that it finds. The result is stored with the document's next write, or by the sweep or `scan`.
 */
export async function migrate({ partition, sort }: Key, document: unknown, store: Store): Promise<unknown> {
  if (partition === 'folder') return migrateSeenFiles(document as OldSeen[]);
  // A digest that was being gathered during the upgrade goes without its shared fixes, whose words may quote a secret.
  if (partition.startsWith('sweep#')) return { ...(document as object), fixes: [] };
  if (!partition.startsWith('stack#')) return document;
  if (sort === 'history') return migrateHistory(partition.slice('stack#'.length), document as StackRecord);
  if (sort.startsWith('file#')) return migrateRunFile(document as RunFile);
  const atUpgrade = async (): Promise<AtUpgrade> =>
    (await store.get<MigratedRecord>({ partition, sort: 'history' }))?.value.atUpgrade ?? {};
  if (sort.startsWith('told#')) return migrateNotificationLog(document as OldLog, await atUpgrade());
  if (sort === 'snoozes') return migrateSnoozes(document as OldSnoozes, await atUpgrade());
  return document;
}
