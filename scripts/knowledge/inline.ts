import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { builtInEntries, knowledgeFiles, partNames } from '../../lib/knowledge/built-in-entries.js';
import { readKnowledgeFiles } from '../../lib/settings/knowledge/files.js';

/** Throws, with the file and line, where an entry of `knowledge/` is bad or names what its provider lacks. */
export function checkKnowledge(): void {
  readKnowledgeFiles(knowledgeFiles().map((file) => join('knowledge', file)));
}

/** Puts `knowledge/` into a bundle as JSON text, of which a run parses only the parts that it needs. */
export const inlineKnowledge: Plugin = {
  name: 'inline-knowledge',
  setup: ({ onLoad }) =>
    onLoad({ filter: /knowledge[\\/]built-in-entries\.ts$/ }, () => {
      const parts = partNames().map((part) => [part, JSON.stringify(builtInEntries(part))]);
      return {
        contents: `const parts = new Map(${JSON.stringify(parts)});
          export const builtInEntries = (part) => JSON.parse(parts.get(part) ?? '[]');`,
      };
    }),
};
