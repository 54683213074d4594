import { WORKERS } from '../lib/infra/worker.js';
import { METRICS } from '../lib/wiring/names.js';
import type { Figure } from './processes.js';
import type { Measured } from './service.js';

/** List prices in us-east-1, in dollars, before free tiers, as of late 2024. */
const PRICE = {
  lambdaRequest: 0.2e-6,
  lambdaGbSecond: 0.0000133334,
  sqsRequest: 0.5e-6,
  s3Put: 0.005e-3,
  s3Get: 0.0004e-3,
  s3GbMonth: 0.023,
  writeUnit: 0.625e-6,
  readUnit: 0.125e-6,
  tableGbMonth: 0.25 + 0.2,
  secret: 0.4,
  secretCall: 0.05e-4,
  alarm: 0.1,
  metric: 0.3,
  logGb: 0.5 + 0.03,
};

/** What could not be measured without AWS. */
const ASSUMED = {
  secondsPerCall: 0.02,
  coldShare: 0.1,
  coldSeconds: 1,
  logBytesPerInvocation: 1500,
  /** Lambda keeps five long polls open on each queue. */
  idlePollsPerHour: (2 * 5 * 3600) / 20,
  /** The measured hour has no news in it; this allows each stack a message a day, in two channels. */
  jobsPerRun: 2 / 24,
};

const HOURS = 730;
const [PLAN_DAYS, HISTORY_DAYS, ALARMS, SECRETS] = [14 + 3, 90, 6, 2];
const MB_PER_VCPU = 1769;

export interface MeasuredUpload extends Measured {
  readonly bytes: number;
}

export interface Counted {
  readonly stacks: number;
  readonly sweep: Measured;
  readonly digest: Measured;
  readonly bytesStoredPerUpload: number;
}

const total = (amounts: readonly number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);

/** `hours` has, for each way of reporting, the uploads of one hour of the fleet, with full windows. */
export function costFigures(hours: ReadonlyMap<string, readonly MeasuredUpload[]>, counted: Counted): Figure[] {
  const dollars = (amount: number): string => `$${amount.toFixed(2)}`;
  return [...hours].flatMap(([way, hour]) => {
    const lines = Object.entries(monthOf(hour, counted));
    const perRun = (field: 'cpuMs' | 'bytes'): number => total(hour.map((one) => one[field])) / counted.stacks;
    return [
      {
        figure: `${way}: a run's objects`,
        measured: `${hour.length / counted.stacks}, of ${(perRun('bytes') / 1000).toFixed(1)} KB, read in ${Math.round(perRun('cpuMs'))} ms of CPU`,
      },
      ...lines.map(([service, amount]) => ({ figure: `${way}: a month of ${service}`, measured: dollars(amount) })),
      {
        figure: `${way}: a month of ${counted.stacks} stacks planned hourly`,
        measured: dollars(total(lines.map(([, amount]) => amount))),
      },
    ];
  });
}

/** Dollars, by service. Each object costs a request to S3, a message, an invocation and its writes. */
function monthOf(
  hour: readonly MeasuredUpload[],
  { stacks, sweep, digest, bytesStoredPerUpload }: Counted,
): Record<string, number> {
  const uploads = hour.length * HOURS;
  const jobs = stacks * HOURS * ASSUMED.jobsPerRun;
  // Each job of a sweep, and each hour one for Slack's held alerts, is a message and an invocation.
  const sweepJobs = (sweep.jobs + 1) * HOURS;
  const monthly = (field: 'readUnits' | 'writeUnits'): number =>
    (total(hour.map((upload) => upload[field])) + sweep[field]) * HOURS + (digest[field] * HOURS) / 168 + jobs * 4;
  const compute = (
    { memorySize }: { memorySize: number },
    { cpuMs, requests }: Pick<Measured, 'cpuMs' | 'requests'>,
  ): number => {
    const seconds =
      (cpuMs / 1000) * Math.max(1, MB_PER_VCPU / memorySize) +
      (requests + 1) * ASSUMED.secondsPerCall +
      ASSUMED.coldShare * ASSUMED.coldSeconds;
    return PRICE.lambdaRequest + seconds * (memorySize / 1024) * PRICE.lambdaGbSecond;
  };
  const hourOfUploads = total(hour.map((upload) => compute(WORKERS.Analyze, upload)));
  const gigabytes = (bytesAnHour: number, days: number): number => (bytesAnHour * 24 * days) / 2 ** 30;

  return {
    Lambda:
      (hourOfUploads + compute(WORKERS.Digest, sweep)) * HOURS +
      (compute(WORKERS.Digest, digest) * HOURS) / 168 +
      jobs * compute(WORKERS.Notify, { cpuMs: 300, requests: 6 }) +
      sweepJobs * compute(WORKERS.Notify, { cpuMs: 0, requests: 1 }),
    S3:
      uploads * (PRICE.s3Put + PRICE.s3Get) +
      gigabytes(total(hour.map(({ bytes }) => bytes)), PLAN_DAYS) * PRICE.s3GbMonth,
    DynamoDB:
      monthly('writeUnits') * PRICE.writeUnit +
      monthly('readUnits') * PRICE.readUnit +
      gigabytes(bytesStoredPerUpload * hour.length, HISTORY_DAYS) * PRICE.tableGbMonth,
    'SQS and SNS': (3 * uploads + 4 * jobs + 3 * sweepJobs + ASSUMED.idlePollsPerHour * HOURS) * PRICE.sqsRequest,
    'Secrets Manager': SECRETS * PRICE.secret + (uploads * ASSUMED.coldShare + jobs) * PRICE.secretCall,
    CloudWatch:
      ALARMS * PRICE.alarm +
      Object.keys(METRICS).length * PRICE.metric +
      (((uploads + jobs) * ASSUMED.logBytesPerInvocation) / 2 ** 30) * PRICE.logGb,
  };
}
