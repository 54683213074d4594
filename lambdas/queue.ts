import { BatchProcessor, EventType, processPartialResponse } from '@aws-lambda-powertools/batch';
import type { MiddyfiedHandler } from '@middy/core';
import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { LOG } from '../lib/report/log.js';
import { logger, observed } from './runtime.js';

/** A message that fails comes again, and takes no other of its batch with it. */
export function queueHandler(
  handle: (record: SQSRecord) => Promise<void>,
): MiddyfiedHandler<SQSEvent, SQSBatchResponse> {
  const logged = (record: SQSRecord): Promise<void> =>
    handle(record).catch((error: Error) => {
      logger.error(LOG.messageFailed, { messageId: record.messageId, error });
      throw error;
    });
  return observed((event: SQSEvent) =>
    processPartialResponse(event, logged, new BatchProcessor(EventType.SQS), {
      processInParallel: false,
      throwOnFullBatchFailure: false,
    }),
  );
}
