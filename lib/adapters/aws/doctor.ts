import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { paginateListSubscriptionsByTopic } from '@aws-sdk/client-sns';
import { GetQueueAttributesCommand } from '@aws-sdk/client-sqs';
import type { CheckFault, CheckSubject, DeploymentCheck } from '../../report/deployment-checks.js';
import type { Context } from '../../service/context.js';
import { PROBE_READ } from '../../service/ingest/receive.js';
import { HOUR } from '../../util/time.js';
import { PLANS_PREFIX, PROBE_FOLDER, type Wiring } from '../../wiring/names.js';
import { callerConfig } from './caller-config.js';
import { s3Client, snsClient, sqsClient } from './clients.js';

const EMPTY_PLAN = JSON.stringify({ format_version: '1.2', planned_values: {}, complete: true });
const POLL_MS = 1000;

const check = (subject: CheckSubject, findFault: () => Promise<CheckFault | undefined>): Promise<DeploymentCheck> =>
  findFault().then(
    (fault) => ({ subject, fault }),
    (error: Error) => ({ subject, fault: { kind: 'unchecked', error: error.message } }),
  );

export function checkDeployment({ repository, now }: Context, wiring: Wiring): Promise<DeploymentCheck[]> {
  const topics = Object.entries(wiring.channels).flatMap(([name, channel]) =>
    channel.type === 'sns' ? [[name, channel.topic] as const] : [],
  );
  const hasOnlyTopics = topics.length === Object.keys(wiring.channels).length;
  return Promise.all([
    check({ kind: 'dead-plans' }, () => checkDeadLetters(wiring.queues.deadPlans)),
    check({ kind: 'dead-alerts' }, () => checkDeadLetters(wiring.queues.deadAlerts)),
    check({ kind: 'alarms' }, () => checkSubscribers(wiring.alarmTopic)),
    // Where there is a Slack channel, the built-in topic needs no subscriber.
    ...topics
      .filter(([channel]) => hasOnlyTopics || channel !== 'sns')
      .map(([channel, topic]) => check({ kind: 'topic', channel }, () => checkSubscribers(topic))),
    check({ kind: 'sweep' }, async () => {
      const last = (await repository.lastSweep().read())?.value;
      const age = last === undefined ? undefined : now() - last;
      return age !== undefined && age < 3 * HOUR ? undefined : { kind: 'overdue', age };
    }),
  ]);
}

async function checkDeadLetters(queueUrl: string): Promise<CheckFault | undefined> {
  const { Attributes } = await sqsClient(await callerConfig()).send(
    new GetQueueAttributesCommand({ QueueUrl: queueUrl, AttributeNames: ['ApproximateNumberOfMessages'] }),
  );
  const messages = Number(Attributes?.ApproximateNumberOfMessages);
  return messages > 0 ? { kind: 'waiting', queueUrl, messages } : undefined;
}

async function checkSubscribers(topic: string): Promise<CheckFault | undefined> {
  const client = snsClient(topic, await callerConfig());
  for await (const { Subscriptions = [] } of paginateListSubscriptionsByTopic({ client }, { TopicArn: topic })) {
    if (Subscriptions.some(({ SubscriptionArn }) => SubscriptionArn?.startsWith('arn:'))) return undefined;
  }
  return { kind: 'no-subscriber', topic };
}

/** Drops a plan, and follows it through the bucket, both queues and both functions to each channel. */
export async function probe(
  { repository, now }: Context,
  { bucket, channels }: Wiring,
  timeoutMs: number,
): Promise<DeploymentCheck[]> {
  const id = randomUUID();
  const deadline = now() + timeoutMs;
  const outcome = async (step: string): Promise<CheckFault | undefined> => {
    for (;;) {
      const result = (await repository.probe(id, step).read())?.value;
      if (result) return result.error ? { kind: 'failed', error: result.error } : undefined;
      if (now() > deadline) return { kind: 'timed-out' };
      await setTimeout(POLL_MS);
    }
  };
  const read = await check({ kind: 'probe-read' }, async () => {
    await s3Client(await callerConfig()).send(
      new PutObjectCommand({ Bucket: bucket, Key: `${PLANS_PREFIX}${PROBE_FOLDER}${id}.plan.json`, Body: EMPTY_PLAN }),
    );
    return outcome(PROBE_READ);
  });
  if (read.fault) return [read];
  const sent = Object.keys(channels).map((channel) => check({ kind: 'probe-sent', channel }, () => outcome(channel)));
  return [read, ...(await Promise.all(sent))];
}
