import { MetricUnit } from '@aws-lambda-powertools/metrics';
import { IN_LAMBDA, secretReader, sqsClient } from '../lib/adapters/aws/clients.js';
import { uploadsIn } from '../lib/adapters/aws/s3-drop.js';
import { reviewRequestsIn } from '../lib/adapters/aws/s3-reviews.js';
import { sqsOutbox } from '../lib/adapters/aws/sqs-outbox.js';
import type { KeyedHash } from '../lib/identity/keyed-hash.js';
import { LOG } from '../lib/report/log.js';
import { keyedHashWith } from '../lib/service/context.js';
import { receive } from '../lib/service/ingest/receive.js';
import { answerReview } from '../lib/service/review/answer-review.js';
import { METRICS } from '../lib/wiring/names.js';
import { queueHandler } from './queue.js';
import { logger, metrics, s3, service, wiring } from './runtime.js';

const secretText = secretReader(IN_LAMBDA);
const outbox = sqsOutbox(sqsClient(IN_LAMBDA), wiring.queues.notify);
const keyedHash = async (): Promise<KeyedHash> => keyedHashWith(await secretText(wiring.keySecret));

export const handler = queueHandler(async ({ body }) => {
  for (const request of reviewRequestsIn(body, s3, wiring.bucket)) {
    await answerReview(await service(), request, await keyedHash());
    logger.info(LOG.reviewAnswered, { stack: request.stack });
  }
  for (const upload of uploadsIn(body, s3)) {
    const context = await service();
    const stackFiles = await receive(context, upload, {
      keyedHash: await keyedHash(),
      keyPattern: context.settings.keyPattern,
      knowledge: context.knowledge,
      topStack: 'default',
      outbox,
      channels: Object.keys(wiring.channels),
    });
    const refusal = stackFiles.map(({ file }) => file.refusal).find(Boolean);
    metrics.addMetric(refusal ? METRICS.filesRefused : METRICS.filesRead, MetricUnit.Count, 1);
    logger.info(refusal ? LOG.fileRefused : LOG.fileRead, { path: upload.path, refusal });
  }
});
