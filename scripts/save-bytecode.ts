// V8 compiles a function when it is first called, so some plans are explained before the bytecode is saved.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { asScript, bytecodeFileOf, runBundle } from '../lib/cli/bytecode.js';
import type { main } from '../lib/cli/program.js';

const PLANS = ['prod/ledger/02.plan.json', 'prod/shop/02.plan.json', 'prod/events/02.plan.txt'].map(
  (plan) => `examples/runs/${plan}`,
);

const bundle = resolve('dist/cli/explain.cjs');
writeFileSync(bundle, asScript(readFileSync(bundle, 'utf8')));
const { exports, script } = runBundle<{ main: typeof main }>(bundle, createRequire(bundle));
for (const format of ['text', 'json'])
  await exports.main(['node', 'driftwatch', 'explain', '--format', format, ...PLANS]);
writeFileSync(bytecodeFileOf(bundle), script.createCachedData());
