import { gzipSync } from 'node:zlib';
import { paginateScan } from '@aws-sdk/client-dynamodb';
import { EMBEDDED_TABLE } from '../lib/adapters/dynamodb/embedded-store.js';
import { HOUR } from '../lib/util/time.js';
import { costFigures, type MeasuredUpload } from './cost.js';
import { recordedPlan } from './inputs.js';
import { sizeOf } from './meter.js';
import type { Figure } from './processes.js';
import { type Dropped, pushedFor } from './pushed.js';
import { BenchService, type Measured } from './service.js';

const [STACKS, RUNS] = [300, 30];
export const DIGEST_DUE = Date.parse('2027-01-11T09:00:00Z');
/** So many resources, each with an ID of its own, come to 200 KB. */
const RESOURCES_IN_200_KB = 950;

export const planOf = (resources: number, updated: number): Buffer =>
  gzipSync([...recordedPlan(resources, updated, true)].join(''));
export const hasFindings = (stack: number): boolean => stack % 10 === 0;

/** The objects of one run. */
type Runs = readonly [clean: readonly Dropped[], stuck: readonly Dropped[]];

const copied = (resources: number): Runs => [
  [{ suffix: 'plan.json.gz', body: planOf(resources, 0) }],
  [{ suffix: 'plan.json.gz', body: planOf(resources, 5) }],
];

/** The ways in which a pipeline reports a plan of 200 KB. */
async function waysIn(folder: string): Promise<[name: string, runs: Runs][]> {
  const json = (updated: number): string => [...recordedPlan(RESOURCES_IN_200_KB, updated, true)].join('');
  const pushed = async (withApply: boolean): Promise<Runs> => [
    await pushedFor(folder, json(0), withApply),
    await pushedFor(folder, json(5), withApply),
  ];
  return [
    ['push', await pushed(false)],
    ['push with an apply', await pushed(true)],
    ['aws s3 cp', copied(RESOURCES_IN_200_KB)],
  ];
}

export async function fleet(folder: string): Promise<Figure[]> {
  const ways = await waysIn(folder);
  const service = await BenchService.start();
  // The last run comes an hour before the digest, so that no stack has gone silent by then.
  service.time = DIGEST_DUE - (RUNS + ways.length + 1) * HOUR;
  let run = 0;
  async function hour(runs: Runs): Promise<MeasuredUpload[]> {
    service.time += HOUR;
    run++;
    const uploads: MeasuredUpload[] = [];
    for (let stack = 0; stack < STACKS; stack++) {
      for (const { suffix, body } of runs[hasFindings(stack) ? 1 : 0]) {
        const measured = await service.measure(() => service.drop(`team/s${stack}`, run, body, suffix));
        uploads.push({ ...measured, bytes: body.length });
      }
    }
    return uploads;
  }
  const replay: Measured[] = [];
  const small = copied(20);
  while (run < RUNS) replay.push(...(await hour(small)));
  const clean = replay.filter((_, at) => !hasFindings(at % STACKS));

  const hours = new Map<string, MeasuredUpload[]>();
  for (const [name, runs] of ways) hours.set(name, await hour(runs));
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
    ...costFigures(hours, {
      stacks: STACKS,
      sweep,
      digest,
      bytesStoredPerUpload: tableBytes / (replay.length + [...hours.values()].flat().length),
    }),
  ];
}
