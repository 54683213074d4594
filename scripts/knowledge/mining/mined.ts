import type { KnowledgeEntry } from '../../../lib/knowledge/entry.js';

export interface Mined {
  readonly entry: KnowledgeEntry;
  /** What it was read from, for whoever checks a sample. It is the provider's text, so it is never written to a file. */
  readonly quote: string;
}
