import { dirname } from 'node:path';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { findDeployment } from '../../adapters/aws/deployment.js';
import { pipelineS3Client } from '../../adapters/aws/pipeline-s3.js';
import { encodeMetadata } from '../../adapters/aws/s3-drop.js';
import { type PipelineRun, pipelineRun } from '../../adapters/ci/pipeline-run.js';
import { type MetadataFields, writeToFolder } from '../../adapters/files/drop-folder.js';
import { packPlaces } from '../../adapters/files/packed-places.js';
import { type PackedUpload, pack } from '../../adapters/files/packed-upload.js';
import type { Plan } from '../../plan/model.js';
import { skipsRefresh } from '../../plan/refresh.js';
import { RequestError } from '../../service/errors.js';
import { cleanStack, dropKeyFor } from '../../service/ingest/drop-key.js';
import { parseMetadata } from '../../service/ingest/metadata.js';
import { type Config, readConfigFile } from '../../settings/config-file.js';
import { DEFAULT_STACK_NAME, PLANS_PREFIX } from '../../settings/names.js';
import { complainOf, problemIn, remark, reportingAs } from '../output.js';

interface Options {
  readonly stack: string;
  readonly run?: string;
  readonly commit?: string;
  readonly branch?: string;
  readonly url?: string;
  readonly time?: string;
  readonly config?: string;
  readonly bucket?: string;
  readonly deployment?: string;
  readonly to?: string;
  readonly mode?: string;
  readonly applied?: string;
  readonly chdir: string;
  readonly tool?: string;
  readonly varFile?: readonly string[];
}

interface RunDescription {
  readonly stack: string;
  readonly runName: string;
  readonly namedByPipeline: boolean;
  readonly fields: MetadataFields;
}

/** Stores one upload of the run, and returns where it lies. */
type Send = (upload: PackedUpload, fields: MetadataFields) => Promise<string>;

const PROGRESS_STEP = 25 * 2 ** 20;
const MAX_RUN_NAME = 200;
/** Git allows no space in a branch's name, so no real branch is taken for this one. */
const UNKNOWN_BRANCH = 'unknown branch';

export async function run(files: readonly string[], options: Options): Promise<void> {
  const config = readConfigFile(options.config);
  const { stack, runName, namedByPipeline, fields } = describeRun(options, config);
  const keyFor = (suffix: string): string => dropKeyFor(config.settings.keyPattern, stack, runName, suffix);
  const { to: folder } = options;
  const send: Send = folder
    ? async (upload, own) => writeToFolder({ folder, keyFor, needsTime: namedByPipeline }, upload, own)
    : await bucketSender(await bucketOf(options, config), keyFor, { stack, run: runName });

  let planned: { plan: Plan; file: string } | undefined;
  const sent = new Set<string>();
  for (const file of files) {
    await reportingAs(file, async () => {
      const uploads = await pack(file, {
        tool: options.tool,
        directory: options.chdir,
        varFiles: options.varFile,
        onProgress: progressOf(file),
      });
      for (const upload of uploads) {
        if (sent.has(upload.suffix))
          throw new RequestError(
            `It is a second ${upload.suffix.split('.')[0]} file of one form for this run. Push each run with its own --run.`,
          );
        sent.add(upload.suffix);
        announce(await send(upload, { ...fields, serial: upload.serial }), upload);
        // Of a run's two forms of one plan, JSON tells more.
        if (upload.plan && planned?.plan.format !== 'json') planned = { plan: upload.plan, file };
      }
    });
  }

  // The checkout is not the code that a backfilled plan was made from.
  if (planned && !options.time) await sendPlaces(planned.plan, [options.chdir, dirname(planned.file)], send);
}

/** Puts the flags together with what the pipeline knows, and checks the result. */
function describeRun(options: Options, { settings }: Config): RunDescription {
  const { time, applied } = options;
  const { TF_CLI_ARGS = '', TF_CLI_ARGS_plan: planFlags = '' } = process.env;
  const mode = options.mode ?? (!time && skipsRefresh(`${TF_CLI_ARGS} ${planFlags}`) ? 'targeted' : undefined);
  const pipeline = pipelineRun(process.env, options.chdir, settings.branches);
  // A backfill sends many old runs from one job, whose name, commit and link are not theirs.
  const job: PipelineRun = time ? {} : pipeline;
  // A link that was put together from missing variables must not cost the plan.
  const { commit = job.commit, url = parseMetadata({ url: job.url }, '').metadata.url } = options;
  // With no branch at all, a pull request's plan would count as one of main.
  const branch = options.branch || pipeline.branch || (pipeline.system && UNKNOWN_BRANCH);
  const fields = { commit, branch, url, time, mode, applied };
  const stack = cleanStack(options.stack);
  const { metadata, faults } = parseMetadata(fields, '');
  if (stack === '' || faults.length > 0)
    throw new RequestError(`Nothing was sent: ${faults.join('; ') || '--stack needs a name, such as prod/network'}.`);
  if (branch === UNKNOWN_BRANCH)
    remark(
      `Neither ${pipeline.system} nor git tells the branch, so this run may be a pull request's, and counts only if it is applied. Give --branch.`,
    );

  const timeName = new Date(metadata.time ?? Date.now()).toISOString().replace(/[-:.]/g, '');
  const runName = (options.run || job.run || timeName).replace(/[^\w-]+/g, '-').slice(-MAX_RUN_NAME);
  return { stack, runName, namedByPipeline: !options.run && Boolean(job.run), fields };
}

/** It never fails the push: the lines of code are an extra. */
async function sendPlaces(plan: Plan, folders: readonly string[], send: Send): Promise<void> {
  try {
    const places = await packPlaces(plan, folders);
    if (places) announce(await send(places, {}), places);
  } catch (error) {
    remark(`The plan was sent, but not the lines of its code: ${problemIn(error) ?? (error as Error).message}`);
  }
}

function announce(place: string, { gzipped }: PackedUpload): void {
  process.stdout.write(`${place} (${Math.ceil(gzipped.length / 1024)} KB)\n`);
}

function progressOf(file: string): (read: number, size: number | undefined) => void {
  let shown = 0;
  return (read, size) => {
    if (read < shown + PROGRESS_STEP) return;
    shown = read;
    complainOf(file, `read ${Math.round(read / 2 ** 20)}${size ? ` of ${Math.round(size / 2 ** 20)}` : ''} MiB`);
  };
}

const bucketOf = async ({ bucket, deployment }: Options, { deploy }: Config): Promise<string> =>
  bucket || (await findDeployment(deployment ?? deploy.stackName ?? DEFAULT_STACK_NAME)).bucket;

/** Each object names its stack and run, since the deployment may read keys by another pattern. */
async function bucketSender(
  bucket: string,
  keyFor: (suffix: string) => string,
  names: { stack: string; run: string },
): Promise<Send> {
  const s3 = await pipelineS3Client();
  return async ({ suffix, gzipped }, fields) => {
    const key = PLANS_PREFIX + keyFor(suffix);
    const given = Object.entries({ ...fields, ...names }).filter(([, value]) => value !== undefined);
    const metadata = Object.fromEntries(given.map(([field, value]) => [field, encodeMetadata(String(value))]));
    await s3.send(
      new PutObjectCommand({
        Bucket: bucket,
        Key: key,
        Body: gzipped,
        Metadata: metadata,
        ContentType: 'application/gzip',
      }),
    );
    return `s3://${bucket}/${key}`;
  };
}
