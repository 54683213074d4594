import type { KnowledgeEntry } from '../knowledge/entry.js';
import { readConfigFile } from '../settings/config-file.js';

/** The build makes this a file of its own, which `explain` loads only when there are settings. */
export async function readOwnEntries(config: string | undefined): Promise<KnowledgeEntry[]> {
  const files = readConfigFile(config).settings.knowledge;
  return files.length > 0 ? (await import('../settings/knowledge/files.js')).readKnowledgeFiles(files) : [];
}
