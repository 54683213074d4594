import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { GROWING, helmPlan, recordedPlan, writeAll } from './inputs.js';

export interface Figure {
  readonly figure: string;
  readonly measured: string;
  readonly aim?: string;
}

interface Timing {
  readonly ms: number;
  readonly peakMiB: number;
}

const explain = (file: string): string[] => ['dist/cli/driftwatch.cjs', 'explain', '--json', file];

/** The same by a copy of the CLI that lacks one of its aids, to show that the aid earns its place. */
function explainWithout(aid: 'bytecode' | 'flag', folder: string, file: string): string[] {
  const copy = join(folder, `without-${aid}`);
  cpSync('dist/cli', copy, { recursive: true, filter: (path) => aid !== 'bytecode' || !path.endsWith('.cache') });
  const cli = join(copy, 'driftwatch.cjs');
  if (aid === 'flag') writeFileSync(cli, readFileSync(cli, 'utf8').replace(/--interrupt-budget=\d+/, ''));
  return [cli, ...explain(file).slice(1)];
}

export const median = (numbers: readonly number[]): number =>
  numbers.toSorted((one, other) => one - other)[Math.floor(numbers.length / 2)] ?? 0;

/** Whole processes, in turn, with an empty environment: a variable such as NODE_EXTRA_CA_CERTS slows every start alike. */
export function race<const Commands extends readonly (readonly string[])[]>(
  rounds: number,
  commands: Commands,
  { withPeak = true, env = {} }: { withPeak?: boolean; env?: NodeJS.ProcessEnv } = {},
): { [At in keyof Commands]: Timing } {
  const samples = commands.map((): Timing[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, args] of commands.entries()) {
      const started = performance.now();
      const { status, output, stderr } = spawnSync(
        process.execPath,
        [...(withPeak ? ['--require', resolve('bench/peak.cjs')] : []), ...args],
        { env, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] },
      );
      if (status !== 0) throw new Error(`${args.join(' ')} ended with ${status}:\n${stderr}`);
      samples[at]?.push({ ms: performance.now() - started, peakMiB: Number(output[3]) / 1024 });
    }
  }
  const timings = samples.map((all) => ({
    ms: median(all.map(({ ms }) => ms)),
    peakMiB: Math.max(...all.map(({ peakMiB }) => peakMiB)),
  }));
  return timings as { [At in keyof Commands]: Timing };
}

const ratio = (one: Timing, other: Timing): string =>
  `${(one.ms / other.ms).toFixed(2)}× (${Math.round(one.ms)} ms against ${Math.round(other.ms)})`;
const megabytes = (file: string): string => `${Math.round(statSync(file).size / 1e6)} MB`;

export function bigPlans(folder: string): Figure[] {
  const [resources, updated] = [20_000, 400];
  const big = writeAll(join(folder, 'big.json'), recordedPlan(resources, updated));
  const huge = writeAll(join(folder, 'huge.json'), recordedPlan(10 * resources, updated));
  const helm = writeAll(join(folder, 'helm.json'), helmPlan(200));
  const parse = ['--eval', `JSON.parse(require('node:fs').readFileSync(${JSON.stringify(big)}, 'utf8'))`];
  const [bare, ours, compiling, tenfold, releases] = race(9, [
    parse,
    explain(big),
    explainWithout('bytecode', folder, big),
    explain(huge),
    explain(helm),
  ]);
  const middling = writeAll(join(folder, 'middling.json'), recordedPlan(resources / 10, updated / 4));
  const [tuned, untuned] = race(21, [explain(middling), explainWithout('flag', folder, middling)]);
  const figures = [
    { figure: `explain, ${megabytes(big)}: time against JSON.parse`, measured: ratio(ours, bare), aim: '0.6×' },
    { figure: 'the same without its bytecode', measured: ratio(compiling, bare) },
    { figure: `explain, ${megabytes(middling)}: time without Node 20's flag`, measured: ratio(untuned, tuned) },
    {
      figure: `explain, ${megabytes(big)}: peak`,
      measured: `${Math.round(ours.peakMiB)} MiB (JSON.parse: ${Math.round(bare.peakMiB)})`,
      aim: '120 MiB',
    },
    {
      figure: `explain, ${megabytes(huge)}: time against ${megabytes(big)}`,
      measured: ratio(tenfold, ours),
      aim: '11×',
    },
    { figure: `explain, ${megabytes(huge)}: peak`, measured: `${Math.round(tenfold.peakMiB)} MiB`, aim: '256 MiB' },
    {
      figure: `explain, 200 Helm releases (${megabytes(helm)}): time against JSON.parse of ${megabytes(big)}`,
      measured: ratio(releases, bare),
      aim: '3×',
    },
  ];
  rmSync(huge);
  return figures;
}

export const manyChanges = (folder: string): Figure[] =>
  Object.entries(GROWING).map(([name, make]) => {
    const [few, many] = race(3, [
      explain(writeAll(join(folder, 'few'), make(1000))),
      explain(writeAll(join(folder, 'many'), make(10_000))),
    ]);
    return { figure: `1,000 to 10,000 ${name}`, measured: ratio(many, few), aim: '12×' };
  });

export function start(folder: string): Figure[] {
  const empty = [writeAll(join(folder, 'empty.cjs'), [])];
  const [nothing, json, text, compiling] = race(
    41,
    [
      empty,
      explain('examples/runs/prod/ledger/01.plan.json'),
      explain('test/fixtures/cases/seed-healthlake-kms/plan.txt'),
      explainWithout('bytecode', folder, 'examples/runs/prod/ledger/01.plan.json'),
    ],
    { withPeak: false },
  );
  const bundles = ['analyze', 'notify', 'digest', 'buttons'].map(
    (name) => `${name} ${Math.round(statSync(`dist/lambdas/${name}/index.mjs`).size / 1000)} KB`,
  );
  return [
    { figure: 'explain, small JSON plan: time against an empty process', measured: ratio(json, nothing) },
    { figure: 'the same without its bytecode', measured: ratio(compiling, nothing) },
    { figure: 'explain, small text plan: time against an empty process', measured: ratio(text, nothing) },
    { figure: 'bundles', measured: bundles.join(', ') },
  ];
}
