import { S3Client } from '@aws-sdk/client-s3';
import { expect, it, onTestFinished } from 'vitest';
import { s3ReportStore } from '../../lib/adapters/aws/s3-drop.js';
import { serve } from '../support/http.js';

it.each([
  ['eu-west-1', 'console.aws.amazon.com'],
  ['us-gov-west-1', 'console.amazonaws-us-gov.com'],
  ['cn-northwest-1', 'console.amazonaws.cn'],
  ['eusc-de-east-1', 'console.amazonaws-eusc.eu'],
])('a report in %s is linked on %s', async (region, host) => {
  const { url: endpoint, close } = await serve(() => ({}));
  onTestFinished(close);
  const store = s3ReportStore(new S3Client({ region, endpoint, forcePathStyle: true }), 'drop');
  expect(await store.save('a.html', 'page')).toBe(
    `https://${host}/s3/object/drop?region=${region}&prefix=reports%2Fa.html`,
  );
});
