import { gzipSync } from 'node:zlib';
import { paginateScan } from '@aws-sdk/client-dynamodb';
import { EMBEDDED_TABLE } from '../lib/adapters/dynamodb/embedded-store.js';
import { HOUR } from '../lib/util/time.js';
import { costFigures } from './cost.js';
import { recordedPlan } from './inputs.js';
import { sizeOf } from './meter.js';
import type { Figure } from './processes.js';
import { BenchService, type Measured } from './service.js';

const [STACKS, RUNS] = [300, 30];
export const DIGEST_DUE = Date.parse('2027-01-11T09:00:00Z');
/** So many resources, each with an ID of its own, come to 200 KB. */
const RESOURCES_IN_200_KB = 950;

export const planOf = (resources: number, updated: number): Buffer =>
  gzipSync([...recordedPlan(resources, updated, true)].join(''));
export const hasFindings = (stack: number): boolean => stack % 10 === 0;

export async function fleet(): Promise<Figure[]> {
  const service = await BenchService.start();
  // The last run comes an hour before the digest, so that no stack has gone silent by then.
  service.time = DIGEST_DUE - (RUNS + 2) * HOUR;
  async function hour(run: number, plans: readonly [clean: Buffer, stuck: Buffer]): Promise<Measured[]> {
    service.time += HOUR;
    const runs: Measured[] = [];
    for (let stack = 0; stack < STACKS; stack++)
      runs.push(await service.measure(() => service.drop(`team/s${stack}`, run, plans[hasFindings(stack) ? 1 : 0])));
    return runs;
  }
  const replay: Measured[] = [];
  const small = [planOf(20, 0), planOf(20, 5)] as const;
  for (let run = 1; run <= RUNS; run++) replay.push(...(await hour(run, small)));
  const clean = replay.filter((_, at) => !hasFindings(at % STACKS));

  const big = [planOf(RESOURCES_IN_200_KB, 0), planOf(RESOURCES_IN_200_KB, 5)] as const;
  const steady = await hour(RUNS + 1, big);
  const sweep = await service.measure(() => service.sweep());
  service.time = DIGEST_DUE;
  const digest = await service.measure(() => service.sweep());
  if (service.reportBytes === 0) throw new Error('No digest was due, so none was measured.');

  let tableBytes = 0;
  for await (const { Items = [] } of paginateScan({ client: service.client }, { TableName: EMBEDDED_TABLE }))
    for (const item of Items) tableBytes += sizeOf(item) + 100;
  await service.close();

  const most = (runs: readonly Measured[], field: 'ms' | 'writeUnits' | 'jobs' | 'scans'): number =>
    Math.round(Math.max(...runs.map((run) => run[field])));
  const seconds = replay.reduce((sum, { ms }) => sum + ms, 0) / 1000;
  return [
    {
      figure: `replay of ${STACKS} stacks of ${RUNS} runs`,
      measured: `${Math.round(replay.length / seconds)} runs a second; the slowest ${most(replay, 'ms')} ms`,
    },
    {
      figure: 'a clean run of a clean stack, at most',
      measured: `${most(clean, 'writeUnits')} write units, ${most(clean, 'jobs')} messages`,
      aim: '4 and 0',
    },
    { figure: 'the hourly sweep', measured: `${Math.round(sweep.ms)} ms, ${sweep.requests} requests` },
    {
      figure: 'the sweep with the digest, for two channels',
      measured: `${Math.round(digest.ms)} ms, ${digest.requests} requests; a report of ${Math.round(service.reportBytes / 1000)} KB`,
    },
    { figure: 'scans of the table', measured: String(most([...replay, sweep, digest], 'scans')), aim: '0' },
    ...costFigures({
      steady,
      sweep,
      digest,
      planBytes: big[0].length,
      bytesStoredPerRun: tableBytes / (STACKS * (RUNS + 1)),
    }),
  ];
}
