import { findDeployment } from '../../adapters/aws/deployment.js';
import { pipelineS3Client } from '../../adapters/aws/pipeline-s3.js';
import { askForReview } from '../../adapters/aws/s3-reviews.js';
import { pack } from '../../adapters/files/packed-upload.js';
import type { PlanMatch } from '../../review/model.js';
import { RequestError } from '../../service/errors.js';
import { ANSWER_FORMAT } from '../../service/review/answer-review.js';
import type { BaselineOptions } from './matches.js';

/** Sends as little of the plan as `push` does. */
export async function matchInDeployment(
  file: string,
  stack: string,
  deployment: string,
  { bucket, dir, varFile, wait }: BaselineOptions,
): Promise<readonly PlanMatch[]> {
  const upload = await pack(file, { directory: dir, varFiles: varFile, onProgress: () => undefined });
  const name = bucket ?? (await findDeployment(deployment)).bucket;
  const answer = await askForReview(await pipelineS3Client(), name, stack, upload.gzipped, wait);
  if ('error' in answer) throw new RequestError(`The deployment could not read ${file}. ${answer.error}`);
  if (answer.format !== ANSWER_FORMAT)
    throw new RequestError(
      'The deployment is of another release, whose answer this one cannot read. Run the same release in both.',
    );
  return answer.plans;
}
