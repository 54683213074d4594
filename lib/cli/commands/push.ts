import { dirname } from 'node:path';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { findDeployment } from '../../adapters/aws/deployment.js';
import { pipelineS3Client } from '../../adapters/aws/pipeline-s3.js';
import { encodeMetadata } from '../../adapters/aws/s3-drop.js';
import { type PipelineRun, pipelineRun } from '../../adapters/ci/pipeline-run.js';
import { writeToFolder } from '../../adapters/files/drop-folder.js';
import { packPlaces } from '../../adapters/files/packed-places.js';
import { type PackedUpload, pack, VERSION_SUFFIX, withHeader } from '../../adapters/files/packed-upload.js';
import type { AttributionEntry } from '../../plan/attribution.js';
import type { CodePlace, Plan } from '../../plan/model.js';
import { skipsRefresh } from '../../plan/refresh.js';
import { metadataFaultsText } from '../../report/errors/metadata.js';
import { RequestError } from '../../service/errors.js';
import { cleanStack, dropKeyFor } from '../../service/ingest/drop-key.js';
import { parseMetadata } from '../../service/ingest/metadata.js';
import { type Config, readConfigFile } from '../../settings/config-file.js';
import { hash } from '../../util/hash.js';
import { DEFAULT_STACK_NAME, PLANS_PREFIX } from '../../wiring/names.js';
import { configuredKnowledge } from '../configured-knowledge.js';
import { complainOf, problemIn, remark, reportingAs } from '../output.js';

interface PushOptions {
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
  readonly who?: boolean;
  /** What `check --who` has found already. */
  readonly attributions?: readonly AttributionEntry[];
}

interface RunDescription {
  readonly stack: string;
  /** As it stands in the keys. */
  readonly runName: string;
  readonly fields: MetadataFields;
}

type MetadataFields = Readonly<Record<string, string | number | undefined>>;
type PackedFile = PackedUpload & { readonly file: string };

/** Stores one object of the run, and returns where it lies. */
type Send = (key: string, body: Buffer, fields: MetadataFields) => Promise<string>;

const PROGRESS_STEP = 25 * 2 ** 20;
const MAX_RUN_NAME = 200;
const MAX_NAME_IN_KEYS = 190;
/** Git allows no space in a branch's name, so no real branch is taken for this one. */
const UNKNOWN_BRANCH = 'unknown branch';

export const run = (files: readonly string[], options: PushOptions): Promise<void> =>
  pushRun(files, options, (place, bytes) => process.stdout.write(`${place} (${Math.ceil(bytes / 1024)} KB)\n`));

export async function pushRun(
  files: readonly string[],
  options: PushOptions,
  onSent: (place: string, bytes: number) => void,
): Promise<void> {
  const config = readConfigFile(options.config);
  const { stack, runName, fields } = describeRun(options, config);
  const { to: folder } = options;
  const send: Send = folder
    ? async (key, body) => writeToFolder(folder, key, body)
    : await bucketSender(await bucketOf(options, config), stack);

  const at = Date.now();
  const packed = await packAll(files, options);
  // Of a run's two forms of one plan, JSON tells more.
  const main = packed.find(({ plan }) => plan?.format === 'json') ?? packed.find(({ plan }) => plan);
  const folded = packed.filter(({ suffix, versions }) => main && versions && suffix === VERSION_SUFFIX);
  const extras = main?.plan && {
    versions: Object.assign({}, ...folded.map(({ versions }) => versions), main.versions),
    // The checkout is not the code that a backfilled plan was made from.
    places: options.time ? undefined : await placesOf(main.plan, [options.chdir, dirname(main.file)], options.config),
    who: options.who ? await whoChanged(main.plan, options.config) : options.attributions,
  };

  for (const upload of packed.filter((one) => !folded.includes(one))) {
    const metadata = { ...fields, serial: upload.serial };
    const body = withHeader(upload, { at, written: upload.written, metadata, ...(upload === main && extras) });
    // The file has been read by now, so a failure is the folder's.
    await reportingAs(folder ?? upload.file, async () => {
      const place = await send(dropKeyFor(config.settings.keyPattern, stack, runName, upload.suffix), body, metadata);
      onSent(place, body.length);
    });
  }
}

/** A file that cannot be used is reported, and the others still go. */
async function packAll(files: readonly string[], { tool, chdir, varFile }: PushOptions): Promise<PackedFile[]> {
  const packed: PackedFile[] = [];
  for (const file of files) {
    await reportingAs(file, async () => {
      const upload = await pack(file, { tool, directory: chdir, varFiles: varFile, onProgress: progressOf(file) });
      if (packed.some(({ suffix }) => suffix === upload.suffix))
        throw new RequestError(
          `It is a second ${upload.suffix.split('.')[0]} file of one form for this run. Push each run with its own --run.`,
        );
      packed.push({ ...upload, file });
    });
  }
  return packed;
}

/** Puts the flags together with what the pipeline knows, and checks the result. */
function describeRun(options: PushOptions, { settings }: Config): RunDescription {
  const { time, applied } = options;
  const { TF_CLI_ARGS = '', TF_CLI_ARGS_plan: planFlags = '' } = process.env;
  const mode = options.mode ?? (!time && skipsRefresh(`${TF_CLI_ARGS} ${planFlags}`) ? 'targeted' : undefined);
  const pipeline = pipelineRun(process.env, options.chdir, settings.branches);
  // A backfill sends many old runs from one job, whose name, commit and link are not theirs.
  const job: PipelineRun = time ? {} : pipeline;
  // A link that was put together from missing variables must not cost the plan.
  const { commit = job.commit, url = parseMetadata({ url: job.url }).metadata.url } = options;
  // With no branch at all, a pull request's plan would count as one of main.
  const branch = options.branch || pipeline.branch || (pipeline.system && UNKNOWN_BRANCH);
  const fields = { commit, branch, url, time, mode, applied };
  const stack = cleanStack(options.stack);
  const { metadata, faults } = parseMetadata(fields);
  if (stack === '' || faults.length > 0)
    throw new RequestError(
      `Nothing was sent: ${metadataFaultsText(faults) || '--stack needs a name, such as prod/network'}.`,
    );
  if (branch === UNKNOWN_BRANCH)
    remark(
      `Neither ${pipeline.system} nor git tells the branch, so this run may be a pull request's, and counts only if it is applied. Give --branch.`,
    );

  const timeName = new Date(metadata.time ?? Date.now()).toISOString().replace(/[-:.]/g, '');
  const name = options.run || job.run || timeName;
  const runName = nameInKeys(name);
  return { stack, runName, fields: { ...fields, run: name.length > MAX_RUN_NAME ? runName : name } };
}

/** A name with characters that a key should not have gets a hash, so that `утро` and `ночь` do not both become `-`. */
function nameInKeys(name: string): string {
  const plain = name.replace(/[^\w-]+/g, '-').slice(-MAX_NAME_IN_KEYS);
  return plain === name ? name : `${plain}-${hash(name, 8, 'hex')}`.replace(/^-+/, '');
}

/** It never fails the push: the lines of code are an extra. */
async function placesOf(plan: Plan, folders: readonly string[], config?: string): Promise<CodePlace[] | undefined> {
  try {
    return await packPlaces(plan, folders, await configuredKnowledge(config));
  } catch (error) {
    remark(`The plan goes without the lines of its code: ${problemIn(error) ?? (error as Error).message}`);
    return undefined;
  }
}

/** It never fails the push either. */
async function whoChanged(plan: Plan, config?: string): Promise<AttributionEntry[] | undefined> {
  try {
    return await (await import('../read-trail.js')).askingWho()(plan, await configuredKnowledge(config));
  } catch (error) {
    remark(`The plan goes without --who: ${problemIn(error) ?? (error as Error).message}`);
    return undefined;
  }
}

function progressOf(file: string): (read: number, size: number | undefined) => void {
  let shown = 0;
  return (read, size) => {
    if (read < shown + PROGRESS_STEP) return;
    shown = read;
    complainOf(file, `read ${Math.round(read / 2 ** 20)}${size ? ` of ${Math.round(size / 2 ** 20)}` : ''} MiB`);
  };
}

export const bucketOf = async (
  { bucket, deployment }: Pick<PushOptions, 'bucket' | 'deployment'>,
  { deploy }: Config,
): Promise<string> => bucket || (await findDeployment(deployment ?? deploy.stackName ?? DEFAULT_STACK_NAME)).bucket;

/** Each object names its stack, since the deployment may read keys by another pattern. The console shows the rest. */
async function bucketSender(bucket: string, stack: string): Promise<Send> {
  const s3 = await pipelineS3Client();
  return async (path, body, fields) => {
    const key = PLANS_PREFIX + path;
    const given = Object.entries({ ...fields, stack }).filter(([, value]) => value !== undefined);
    const metadata = Object.fromEntries(given.map(([field, value]) => [field, encodeMetadata(String(value))]));
    await s3.send(
      new PutObjectCommand({
        Bucket: bucket,
        Key: key,
        Body: body,
        Metadata: metadata,
        ContentType: 'application/gzip',
      }),
    );
    return `s3://${bucket}/${key}`;
  };
}
