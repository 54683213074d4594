import { Logger } from '@aws-lambda-powertools/logger';
import { injectLambdaContext } from '@aws-lambda-powertools/logger/middleware';
import { Metrics } from '@aws-lambda-powertools/metrics';
import middy, { type MiddyfiedHandler } from '@middy/core';
import type { Context as Invocation } from 'aws-lambda';
import { type DeployedContext, deployedContext, IN_LAMBDA, s3Client } from '../lib/adapters/aws/clients.js';
import { keepHeapSmall } from '../lib/util/heap.js';
import { METRIC_NAMESPACE, WIRING_VARIABLE, type Wiring } from '../lib/wiring/names.js';

keepHeapSmall();

export const wiring: Wiring = JSON.parse(process.env[WIRING_VARIABLE] ?? '');
export const logger = new Logger({ serviceName: wiring.name });
export const metrics = new Metrics({ namespace: METRIC_NAMESPACE, serviceName: wiring.name });
export const s3 = s3Client(IN_LAMBDA);

let context: DeployedContext | undefined;

/** Loaded once for each instance of the function. If loading fails, the next call tries again. */
export async function service(): Promise<DeployedContext> {
  context ??= await deployedContext(wiring, IN_LAMBDA);
  return context;
}

/** Powertools' own middleware warns of every call that has no metric, and most have none. */
function flushMetrics(): void {
  if (metrics.hasStoredMetrics()) metrics.publishStoredMetrics();
}

export const observed = <Event, Result>(
  handle: (event: Event, invocation: Invocation) => Promise<Result>,
): MiddyfiedHandler<Event, Result> =>
  middy<Event, Result>().use(injectLambdaContext(logger)).after(flushMetrics).onError(flushMetrics).handler(handle);
