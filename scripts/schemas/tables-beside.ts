import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'esbuild';

export const TABLES = 'lib/knowledge/schemas/tables';
const READER = 'lib/knowledge/schemas/built-in.ts';

/** Copies the schema tables beside each bundle that can read them, so a function that never does goes without. */
export const tablesBeside: Plugin = {
  name: 'tables-beside',
  setup({ initialOptions, onEnd }) {
    initialOptions.metafile = true;
    onEnd(({ metafile }) => {
      for (const [bundle, { inputs }] of Object.entries(metafile?.outputs ?? {})) {
        if (inputs[READER]?.bytesInOutput) cpSync(TABLES, join(dirname(bundle), 'tables'), { recursive: true });
      }
    });
  },
};
