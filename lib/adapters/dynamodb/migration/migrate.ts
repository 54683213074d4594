import type { NotificationLog } from '../../../history/news/news.js';
import type { RunFile } from '../../../history/runs/run.js';
import type { Key } from '../../../service/ports.js';
import type { StackRecord } from '../../../service/repository.js';
import { migrateHistory } from './history.js';
import { migrateNotificationLog } from './notification-log.js';
import { migrateRunFile } from './run-file.js';
import { migrateSeenFiles, type OldSeen } from './seen-files.js';

/**
 * Brings a document of format 1 to today's shape. Nothing outside this folder knows of older releases.
 *
 * Both 0.1.0 and 0.2.0 wrote format 1, and a history that 0.2.0 carried on holds parts of each. So a step goes by the
 * fields that it finds. The result is stored only with the document's next write.
 */
export function migrate({ partition, sort }: Key, document: unknown): unknown {
  if (partition === 'folder') return migrateSeenFiles(document as OldSeen[]);
  if (!partition.startsWith('stack#')) return document;
  if (sort === 'history') return migrateHistory(document as StackRecord);
  if (sort.startsWith('file#')) return migrateRunFile(document as RunFile);
  if (sort.startsWith('told#')) return migrateNotificationLog(document as NotificationLog);
  return document;
}
