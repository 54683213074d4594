import type { S3Client, S3ServiceException } from '@aws-sdk/client-s3';
import { callerConfig } from './caller-config.js';
import { s3Client } from './clients.js';

const TEMPORARY_REDIRECT = 307;
/** In a host such as `bucket.s3.eu-west-1.amazonaws.com` or `bucket.s3-eu-west-1.amazonaws.com`. */
const REGION_IN_HOST = /(?:^|\.)s3[.-]([a-z]{2}(?:-[a-z]{1,12}){1,2}-\d)\./;

/** A pipeline works in its stack's region, or in none, and the bucket may be anywhere. */
export async function pipelineS3Client(): Promise<S3Client> {
  const ownRegion = await s3Client({})
    .config.region()
    .catch(() => 'us-east-1');
  let redirect: { location: URL; region?: string } | undefined;
  const client = s3Client({
    ...(await callerConfig()),
    region: async () => redirect?.region ?? ownRegion,
    followRegionRedirects: true,
  });

  // The SDK follows S3's 301, but not the 307 that a bucket in another region may give on its first day.
  client.middlewareStack.add(
    (next) => (args) =>
      next(args).catch((error: S3ServiceException) => {
        const { statusCode, headers = {} } = error.$response ?? {};
        if (statusCode !== TEMPORARY_REDIRECT || !URL.canParse(headers.location ?? '')) throw error;
        const location = new URL(headers.location as string);
        redirect = { location, region: headers['x-amz-bucket-region'] ?? REGION_IN_HOST.exec(location.hostname)?.[1] };
        return next(args);
      }),
    { step: 'initialize', priority: 'high' },
  );
  // Only the host changes, before the request is signed, so a plan never leaves HTTPS.
  client.middlewareStack.add(
    (next) => (args) => {
      if (redirect) {
        const { hostname, port } = redirect.location;
        Object.assign(args.request as object, { hostname, port: port ? Number(port) : undefined });
      }
      return next(args);
    },
    { step: 'build', priority: 'high' },
  );
  return client;
}
