import { findDeployment } from '../../adapters/aws/deployment.js';
import { pipelineS3Client } from '../../adapters/aws/pipeline-s3.js';
import { askForReview } from '../../adapters/aws/s3-reviews.js';
import { pack } from '../../adapters/files/packed-upload.js';
import type { Verdict } from '../../review/model.js';
import { RequestError } from '../../service/errors.js';
import type { BaselineOptions } from './verdicts.js';

/** Sends as little of the plan as `push` does. */
export async function reviewInDeployment(
  file: string,
  stack: string,
  deployment: string,
  { bucket, dir, varFile, wait }: BaselineOptions,
): Promise<Verdict[]> {
  const upload = await pack(file, { directory: dir, varFiles: varFile, onProgress: () => undefined });
  const name = bucket ?? (await findDeployment(deployment)).bucket;
  const answer = await askForReview(await pipelineS3Client(), name, stack, upload.gzipped, wait);
  if ('error' in answer) throw new RequestError(`The deployment could not read ${file}. ${answer.error}`);
  return [...answer.verdicts];
}
