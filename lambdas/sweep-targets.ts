import { IN_LAMBDA, sqsClient } from '../lib/adapters/aws/clients.js';
import { s3ReportStore } from '../lib/adapters/aws/s3-drop.js';
import { sendToQueue, sqsOutbox } from '../lib/adapters/aws/sqs-outbox.js';
import { deployedChannels } from '../lib/adapters/deployed-channels.js';
import { LOG } from '../lib/report/log.js';
import type { SweepTargets } from '../lib/service/sweep/jobs.js';
import { logger, s3, wiring } from './runtime.js';

export const sqs = sqsClient(IN_LAMBDA);

/** The digest function starts a sweep, and the notify function runs its jobs. */
export const sweepTargets: SweepTargets = {
  channels: deployedChannels(wiring, IN_LAMBDA),
  outbox: sqsOutbox(sqs, wiring.queues.notify),
  reportStore: s3ReportStore(s3, wiring.bucket),
  enqueue: (job, subject) => sendToQueue(sqs, wiring.queues.notify, job, subject),
  onUnreadable: (stack, error) => logger.error(LOG.stackUnreadable, { stack, error }),
};
