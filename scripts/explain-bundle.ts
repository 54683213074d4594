import { basename } from 'node:path';
import type { Plugin } from 'esbuild';

/** What most runs of `explain` never call, by module. */
const SELDOM_CALLED: Readonly<Record<string, readonly string[]>> = {
  yaml: ['parseAllDocuments'],
  'node:crypto': ['createHash'],
  'node:zlib': ['createGunzip'],
  'node:child_process': ['spawn', 'execFile'],
};

/** Puts off loading what is seldom called until it is. */
export const explainOnly: Plugin = {
  name: 'explain-only',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/read-(?:code|knowledge|trail)\.js$/ }, ({ path }) => ({
      path: `./${basename(path)}`,
      external: true,
    }));
    onResolve({ filter: /^(yaml|node:)/ }, ({ path, namespace }) =>
      SELDOM_CALLED[path] && namespace !== 'later' ? { path, namespace: 'later' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'later' }, ({ path }) => ({
      contents: SELDOM_CALLED[path]
        ?.map((name) => `export const ${name} = (...given) => require('${path}').${name}(...given);`)
        .join('\n'),
      resolveDir: '.',
    }));
  },
};
