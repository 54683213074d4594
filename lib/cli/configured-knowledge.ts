import { existsSync } from 'node:fs';
import { builtInKnowledge, type Knowledge } from '../knowledge/knowledge.js';
import { DEFAULT_CONFIG_FILE } from '../wiring/names.js';

/** With the user's own facts. What checks settings and YAML is slow to load, so a run with no settings goes without. */
export async function configuredKnowledge(config: string | undefined): Promise<Knowledge> {
  if (config === undefined && !existsSync(DEFAULT_CONFIG_FILE)) return builtInKnowledge();
  const { readOwnEntries } = await import('./read-knowledge.js');
  return builtInKnowledge().withEntries(await readOwnEntries(config));
}
