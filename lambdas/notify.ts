import { MetricUnit } from '@aws-lambda-powertools/metrics';
import { retryLater } from '../lib/adapters/aws/sqs-outbox.js';
import { handlePress } from '../lib/adapters/slack/buttons.js';
import type { Press } from '../lib/adapters/slack/press.js';
import { LOG } from '../lib/report/log.js';
import { runNotificationJob } from '../lib/service/notify/notification-job.js';
import type { Reports } from '../lib/service/notify/notify.js';
import { DeliveryError, type NotificationJob } from '../lib/service/ports.js';
import { runSweepJob } from '../lib/service/sweep/hourly-sweep.js';
import type { SweepJob } from '../lib/service/sweep/jobs.js';
import { METRICS } from '../lib/wiring/names.js';
import { queueHandler } from './queue.js';
import { logger, metrics, service, wiring } from './runtime.js';
import { sqs, sweepTargets } from './sweep-targets.js';

/** A hiccup is not worth an alarm. */
const TRIES_BEFORE_ALARM = 3;

const { channels, outbox, reportStore } = sweepTargets;
const reports: Reports = {
  store: reportStore,
  onFailure: (error) => logger.error(LOG.reportNotSaved, { error }),
};

export const handler = queueHandler(async (record) => {
  const job: NotificationJob | SweepJob | { press: Press } = JSON.parse(record.body);
  if ('press' in job) return handlePress(await service(), job.press);
  try {
    if ('sweep' in job) await runSweepJob(await service(), sweepTargets, job);
    else await runNotificationJob(await service(), job, channels, outbox, reports);
  } catch (error) {
    if (!(error instanceof DeliveryError)) throw error;
    const tries = Number(record.attributes.ApproximateReceiveCount);
    if (error.lasting || tries >= TRIES_BEFORE_ALARM) metrics.addMetric(METRICS.deliveriesFailed, MetricUnit.Count, 1);
    // It is still untold, so the hourly sweep will try again until the channel is mended.
    if (error.lasting) return logger.error(LOG.channelRefused, { job, error });
    await retryLater(sqs, wiring.queues.notify, record.receiptHandle, tries, error.retryAfterSeconds);
    throw error;
  }
});
