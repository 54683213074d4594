import { getSecret } from '@aws-lambda-powertools/parameters/secrets';
import { SQSClient } from '@aws-sdk/client-sqs';
import type { LambdaFunctionURLEvent, LambdaFunctionURLResult } from 'aws-lambda';
import { sendToQueue } from '../lib/adapters/aws/sqs-outbox.js';
import { isSignedBySlack, pressIn } from '../lib/adapters/slack/press.js';
import { DEPLOYMENT_ERRORS } from '../lib/report/errors/deployment.js';
import { WIRING_VARIABLE, type Wiring } from '../lib/wiring/names.js';

// Slack waits three seconds for an answer, so this function only checks a press and queues it for `notify`.
// It does without runtime.ts, which would load DynamoDB, S3 and the settings at each cold start.

const SECRET_CACHE_SECONDS = 300;

const { signingSecret = '', queues }: Wiring = JSON.parse(process.env[WIRING_VARIABLE] ?? '');
const sqs = new SQSClient({ useQueueUrlAsEndpoint: false });

export async function handler(event: LambdaFunctionURLEvent): Promise<LambdaFunctionURLResult> {
  const body = Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8').toString();
  const secret = (await getSecret<string>(signingSecret, { maxAge: SECRET_CACHE_SECONDS }))?.trim();
  if (!secret) throw new Error(DEPLOYMENT_ERRORS.emptySecret(signingSecret));
  if (!isSignedBySlack({ body, headers: event.headers }, secret, Date.now())) return { statusCode: 401 };
  const press = pressIn(body);
  if (press) await sendToQueue(sqs, queues.presses ?? '', { press }, press.finding);
  return { statusCode: 200 };
}
