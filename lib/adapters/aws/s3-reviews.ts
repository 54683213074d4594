// A review goes through the bucket: `reviews/<stack>/<id>.request` one way, and `<id>.answer.json` the other.
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { GetObjectCommand, PutObjectCommand, type S3Client } from '@aws-sdk/client-s3';
import { DEPLOYMENT_ERRORS } from '../../report/errors/deployment.js';
import { RequestError } from '../../service/errors.js';
import type { ReviewAnswer, ReviewRequest } from '../../service/review/answer-review.js';
import { REVIEWS } from '../../wiring/names.js';
import { uploadsIn } from './s3-drop.js';

const FIRST_POLL_MS = 250;
const LONGEST_POLL_MS = 2000;

/** The requests in the body of an S3 notification. */
export function reviewRequestsIn(body: string, client: S3Client, bucket: string): ReviewRequest[] {
  const requests = uploadsIn(body, client, REVIEWS.prefix).filter(({ path }) => path.endsWith(REVIEWS.request));
  return requests.map(({ path, open }) => ({
    stack: path.slice(0, Math.max(0, path.lastIndexOf('/'))),
    open,
    async answer(answer) {
      const key = REVIEWS.prefix + path.slice(0, -REVIEWS.request.length) + REVIEWS.answer;
      await client.send(
        new PutObjectCommand({
          Bucket: bucket,
          Key: key,
          Body: JSON.stringify(answer),
          ContentType: 'application/json',
        }),
      );
    },
  }));
}

/** Sends a plan to be judged, and waits for the answer for `patience` milliseconds. */
export async function askForReview(
  client: S3Client,
  bucket: string,
  stack: string,
  plan: Buffer,
  patience: number,
): Promise<ReviewAnswer> {
  const key = `${REVIEWS.prefix}${stack}/${randomUUID()}`;
  await client.send(new PutObjectCommand({ Bucket: bucket, Key: key + REVIEWS.request, Body: plan }));
  const deadline = Date.now() + patience;
  for (let wait = FIRST_POLL_MS; Date.now() < deadline; wait = Math.min(2 * wait, LONGEST_POLL_MS)) {
    await setTimeout(wait);
    const answer = await client.send(new GetObjectCommand({ Bucket: bucket, Key: key + REVIEWS.answer })).catch(
      // To a role that may not list the bucket, S3 answers "denied" for an object that is not there yet.
      (error: Error) => (['NoSuchKey', 'AccessDenied'].includes(error.name) ? undefined : Promise.reject(error)),
    );
    if (answer?.Body) return JSON.parse(await answer.Body.transformToString());
  }
  throw new RequestError(DEPLOYMENT_ERRORS.noAnswer);
}
