import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { build } from 'esbuild';
import { ONE_MEMORY_POOL } from '../lib/infra/environment.js';
import { WORKERS } from '../lib/infra/worker.js';
import { inlineKnowledge } from '../scripts/knowledge/inline.js';
import { tablesBeside } from '../scripts/schemas/tables-beside.js';
import { simpleTextPlan, stuckPlan } from './inputs.js';
import { type Figure, race } from './processes.js';

/** Inside the project, where the bundle finds its packages. */
const BUNDLE = '.cache/bench/heavy-stack.mjs';
const PLANS = [
  { what: 'one attribute each, in text', make: simpleTextPlan },
  { what: 'recorded AWS resources, in JSON', make: stuckPlan },
];
/** A streak remembers ten plans, so its size has stopped growing by the last run of a function. */
const RUNS = { withStore: 5, asFunction: 15 };

/** Lambda's Node runtime gives new objects a tenth of the function's memory, in two halves, and old ones the rest. */
const NEW_SPACE = Math.floor(WORKERS.Analyze.memorySize / 10);
const LAMBDA_FLAGS = [
  `--max-semi-space-size=${Math.floor(NEW_SPACE / 2)}`,
  `--max-old-space-size=${WORKERS.Analyze.memorySize - NEW_SPACE}`,
];

/** What the analyze function must have room for. */
export async function heavyStacks(folder: string, stuck: number, aim: string): Promise<Figure[]> {
  // Bundled, as the function is: a loader of TypeScript would add its own 35 MiB.
  await build({
    entryPoints: ['bench/heavy-stack.ts'],
    outfile: BUNDLE,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    plugins: [tablesBeside, inlineKnowledge],
  });
  const figures: Figure[] = [];
  const plan = join(folder, 'stuck.gz');
  for (const { what, make } of PLANS) {
    await pipeline(make(stuck), createGzip(), createWriteStream(plan));
    const name = (runs: number): string => `${runs} runs of ${stuck.toLocaleString('en')} stuck (${what})`;
    const measure = (runs: number, table?: string): string => {
      const command = [BUNDLE, plan, String(runs)];
      const [{ ms, peakMiB }] = table
        ? race(1, [[...LAMBDA_FLAGS, ...command, table]], { env: ONE_MEMORY_POOL })
        : race(1, [command]);
      return `${(ms / 1000 / runs).toFixed(1)} s a run, peak ${Math.round(peakMiB)} MiB`;
    };
    const asFunction = await withTable((address) => measure(RUNS.asFunction, address));
    figures.push(
      { figure: `${name(RUNS.asFunction)}, set up as the function is`, measured: asFunction, aim },
      { figure: `${name(RUNS.withStore)}, store included`, measured: measure(RUNS.withStore), aim },
    );
  }
  return figures;
}

async function withTable<Result>(work: (address: string) => Result): Promise<Result> {
  const table = spawn(process.execPath, ['--import', 'tsx', 'bench/table-process.ts'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [address] = await once(table.stdout, 'data');
    return work(String(address).trim());
  } finally {
    table.kill();
  }
}
