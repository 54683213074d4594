import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { pageAssets } from '../lib/report/html/assets.js';
import { explainOnly } from './explain-bundle.js';
import { checkKnowledge, inlineKnowledge } from './knowledge/inline.js';
import { writeNotices } from './notices.js';
import { tablesBeside } from './schemas/tables-beside.js';

const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Node 20 has them. Without this, each use of such a pattern would build it anew.
  supported: { 'regexp-unicode-property-escapes': true },
  metafile: true,
  logLevel: 'warning',
};

const asModules: BuildOptions = {
  ...common,
  format: 'esm',
  minify: true,
  // Some dependencies are CommonJS, and ask for Node's own modules with `require`.
  banner: {
    js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
  },
};

const asCommonJs: BuildOptions = {
  ...common,
  format: 'cjs',
  define: { 'import.meta.url': 'bundleUrl' },
  banner: { js: "const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
};

/** They have native code, so they are the package's only dependencies: all else is bundled. */
const NATIVE = ['dynalite', 'level'];
/** A function has its credentials in its environment, so the SDK never loads these. */
const OTHER_CREDENTIALS = ['sso', 'ini', 'process', 'web-identity'].map(
  (name) => `@aws-sdk/credential-provider-${name}`,
);

/** The package has no copy of the parser's two WebAssembly files, so their bytes go into the bundle. */
const inlineWasm: Plugin = {
  name: 'inline-wasm',
  setup: ({ onLoad }) =>
    onLoad({ filter: /source[\\/]syntax[\\/]wasm\.ts$/ }, () => ({
      contents: `export { default as runtime } from 'web-tree-sitter/web-tree-sitter.wasm';
        export { default as grammar } from '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm';`,
      resolveDir: '.',
    })),
};

/** The package has neither esbuild nor the sources of the report's script and styles, so their text goes into the bundle. */
const inlinePageAssets: Plugin = {
  name: 'inline-page-assets',
  setup: ({ onLoad }) =>
    onLoad({ filter: /report[\\/]html[\\/]assets\.ts$/ }, () => ({
      contents: `export const pageAssets = () => (${JSON.stringify(pageAssets())});`,
    })),
};

const programBeside: Plugin = {
  name: 'program-beside',
  setup: ({ onResolve }) => onResolve({ filter: /\/program\.js$/ }, () => ({ path: './program.js', external: true })),
};

checkKnowledge();
rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...common,
    entryPoints: ['bin/driftwatch.ts'],
    outfile: 'dist/cli/driftwatch.cjs',
    format: 'cjs',
    plugins: [programBeside],
  }),
  build({
    ...asCommonJs,
    entryPoints: ['lib/cli/explain-program.ts'],
    outfile: 'dist/cli/explain.cjs',
    minify: true,
    plugins: [explainOnly, tablesBeside, inlineKnowledge],
  }),
  build({
    ...asModules,
    entryPoints: {
      program: 'lib/cli/program.ts',
      'read-code': 'lib/adapters/terraform/read-code.ts',
      'read-knowledge': 'lib/cli/read-knowledge.ts',
      'read-trail': 'lib/cli/read-trail.ts',
    },
    outdir: 'dist/cli',
    splitting: true,
    external: NATIVE,
    loader: { '.wasm': 'binary' },
    plugins: [inlineWasm, inlinePageAssets, tablesBeside, inlineKnowledge],
  }),
  ...['analyze', 'notify', 'digest', 'buttons'].map((name) =>
    build({
      ...asModules,
      entryPoints: [`lambdas/${name}.ts`],
      outfile: `dist/lambdas/${name}/index.mjs`,
      target: 'node24',
      external: OTHER_CREDENTIALS,
      plugins: [inlinePageAssets, tablesBeside, inlineKnowledge],
    }),
  ),
  // CommonJS, which both kinds of CDK app can load.
  build({
    ...asCommonJs,
    entryPoints: ['lib/infra/index.ts', 'lib/infra/terraform-module.ts'],
    outdir: 'dist/construct',
    outExtension: { '.js': '.cjs' },
    external: ['aws-cdk-lib', 'constructs'],
    plugins: [tablesBeside, inlineKnowledge],
  }),
]);
writeNotices(results);
execFileSync(process.execPath, ['--import', 'tsx', 'scripts/save-bytecode.ts'], {
  stdio: ['ignore', 'ignore', 'inherit'],
});

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'scripts/tsconfig.types.json'], {
  stdio: 'inherit',
});
// Types beside a CommonJS bundle must not pass for those of a module.
writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
