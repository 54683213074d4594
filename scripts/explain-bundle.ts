import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';

/** What most runs of `explain` never call, by module. */
const SELDOM_CALLED: Readonly<Record<string, string>> = {
  yaml: 'parseAllDocuments',
  'node:crypto': 'createHash',
  'node:zlib': 'createGunzip',
  'node:child_process': 'spawn',
};

/** Puts off loading what is seldom called until it is. */
export const explainOnly: Plugin = {
  name: 'explain-only',
  setup({ initialOptions, onResolve, onLoad }) {
    // Code that is run from saved bytecode cannot use `import()`, so each becomes a `require`.
    initialOptions.supported = { ...initialOptions.supported, 'dynamic-import': false };
    onResolve({ filter: /\/read-code\.js$/ }, () => ({ path: './read-code.cjs', external: true }));
    onResolve({ filter: /^(yaml|node:)/ }, ({ path, namespace }) =>
      SELDOM_CALLED[path] && namespace !== 'later' ? { path, namespace: 'later' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'later' }, ({ path }) => ({
      contents: `export const ${SELDOM_CALLED[path]} = (...given) => require('${path}').${SELDOM_CALLED[path]}(...given);`,
      resolveDir: '.',
    }));
  },
};

/** Lets the bundle `require` the reader of Terraform code, which is a module. */
const READ_CODE = `exports.readPlaces = async function* (...given) {
  yield* (await import('./read-code.js')).readPlaces(...given);
};
`;

/** esbuild escapes all but regular expressions. One character beyond ASCII makes the whole file slower to read. */
const asAscii = (code: string): string =>
  code.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Writes what goes beside `explain.cjs`, once that and its tables are in `folder`. */
export function finishExplain(folder: string): void {
  const bundle = join(folder, 'explain.cjs');
  writeFileSync(bundle, asAscii(readFileSync(bundle, 'utf8')));
  writeFileSync(join(folder, 'read-code.cjs'), READ_CODE);
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/save-code-cache.ts', bundle], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
