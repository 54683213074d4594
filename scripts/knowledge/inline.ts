import type { Plugin } from 'esbuild';
import { builtInEntries, partNames } from '../../lib/knowledge/built-in-entries.js';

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
