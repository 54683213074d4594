import { readdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const SOURCES = ['lib', 'bench', 'scripts'];
const COMPILED = '.cache/compiled';

/** Vitest's global set-up. It takes a third of a second. */
export async function setup() {
  const files = SOURCES.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
  await build({
    entryPoints: ['package.json', ...files.filter((file) => /(?<!\.d)\.ts$/.test(file))],
    outdir: COMPILED,
    format: 'esm',
    sourcemap: 'inline',
    loader: { '.json': 'copy' },
    // A module finds its data beside its source.
    banner: { js: `import.meta.url = import.meta.url.replace('/${COMPILED}/', '/');` },
  });
}

/** Has Node load the product itself. Through Vite, each use of an import is a call, which slows hot code by a fifth. */
export const compiledSources = {
  name: 'compiled-sources',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!source.startsWith('.') || !importer) return undefined;
    const file = relative('.', resolve(dirname(importer), source));
    return SOURCES.includes(file.split(/[\\/]/)[0]) ? resolve(COMPILED, file) : undefined;
  },
};
