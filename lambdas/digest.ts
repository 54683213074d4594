import { MetricUnit } from '@aws-lambda-powertools/metrics';
import type { ScheduledEvent } from 'aws-lambda';
import { finishUpgrade, noteUpgrade } from '../lib/migration/finish-upgrade.js';
import { LOG } from '../lib/report/log.js';
import { hourlySweep } from '../lib/service/sweep/hourly-sweep.js';
import { METRICS } from '../lib/wiring/names.js';
import { logger, metrics, observed, service } from './runtime.js';
import { sweepTargets } from './sweep-targets.js';

/** The rewriting of old items stops this long before Lambda would end the function. */
const SPARE_MS = 60_000;

const onFailure = (error: unknown): void => logger.error(LOG.upgradeUnfinished, { error });

export const handler = observed(async ({ time }: ScheduledEvent, invocation) => {
  let upToDate = false;
  try {
    // By the schedule's clock, a retry is the same sweep as the try before it.
    const now = Date.parse(time) || Date.now();
    const context = { ...(await service()), now: () => now };
    const hasTime = (): boolean => invocation.getRemainingTimeInMillis() > SPARE_MS;
    const upgrade = { store: context.store, reports: sweepTargets.reportStore, hasTime, onFailure };
    await noteUpgrade(context, context.store);
    const { digestsSent, digestsQueued, failures } = await hourlySweep(context, sweepTargets).finally(() =>
      finishUpgrade(context, upgrade).catch(onFailure),
    );
    for (const { channel, error } of failures) logger.error(LOG.digestNotSent, { channel, error });
    logger.info(LOG.swept, { digestsSent, digestsQueued });
    // A queued digest counts once the next sweep finds it sent, which is well before the alarm's three hours.
    upToDate = failures.length + digestsQueued.length === 0;
  } finally {
    metrics.addMetric(METRICS.digestUpToDate, MetricUnit.Count, Number(upToDate));
  }
});
