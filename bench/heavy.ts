import { build } from 'esbuild';
import { tablesBeside } from '../scripts/schemas/tables-beside.js';
import { type Figure, race } from './processes.js';

/** Inside the project, where the bundle finds its packages. */
const BUNDLE = '.cache/bench/heavy-stack.mjs';
/** A streak remembers ten plans, so its size stops growing soon after. */
const CASES = [
  { stuck: 10_000, runs: 5, aim: '300 MiB' },
  { stuck: 10_000, runs: 15 },
  { stuck: 50_000, runs: 5, aim: '900 MiB' },
];

/** What the analyze function must have room for. */
export async function heaviestStacks(): Promise<Figure[]> {
  // Bundled, as the function is: a loader of TypeScript would add its own 35 MiB.
  await build({
    entryPoints: ['bench/heavy-stack.ts'],
    outfile: BUNDLE,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    plugins: [tablesBeside],
  });
  return CASES.map(({ stuck, runs, aim }) => {
    const [{ ms, peakMiB }] = race(1, [[BUNDLE, String(stuck), String(runs)]]);
    return {
      figure: `${runs} runs of ${stuck.toLocaleString('en')} stuck resources, store included`,
      measured: `${(ms / 1000 / runs).toFixed(1)} s a run, peak ${Math.round(peakMiB)} MiB`,
      aim,
    };
  });
}
