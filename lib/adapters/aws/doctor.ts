import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { paginateListSubscriptionsByTopic } from '@aws-sdk/client-sns';
import { GetQueueAttributesCommand } from '@aws-sdk/client-sqs';
import type { Check } from '../../report/doctor.js';
import { count, span } from '../../report/words.js';
import type { Context } from '../../service/context.js';
import { PROBE_READ } from '../../service/ingest/receive.js';
import { PLANS_PREFIX, PROBE_FOLDER, type Wiring } from '../../settings/names.js';
import { HOUR } from '../../util/time.js';
import { callerConfig } from './caller-config.js';
import { s3Client, snsClient, sqsClient } from './clients.js';

const EMPTY_PLAN = JSON.stringify({ format_version: '1.2', planned_values: {}, complete: true });
const POLL_MS = 1000;

/** Runs one check. If the check itself fails, for want of a permission for example, that is reported as its problem. */
const check = (name: string, findProblem: () => Promise<string | undefined>): Promise<Check> =>
  findProblem().then(
    (problem) => ({ name, problem }),
    (error: Error) => ({ name, problem: `It could not be checked: ${error.message}` }),
  );

export function checkDeployment({ repository, now }: Context, wiring: Wiring): Promise<Check[]> {
  const topics = Object.entries(wiring.channels).flatMap(([name, channel]) =>
    channel.type === 'sns' ? [[name, channel.topic] as const] : [],
  );
  const hasOnlyTopics = topics.length === Object.keys(wiring.channels).length;
  return Promise.all([
    check('No plan is in the dead-letter queue', () => checkDeadLetters(wiring.queues.deadPlans, 'PlansDeadLettered')),
    check('No alert is in the dead-letter queue', () =>
      checkDeadLetters(wiring.queues.deadAlerts, 'AlertsDeadLettered'),
    ),
    check('Alarms reach someone', () =>
      checkSubscribers(wiring.alarmTopic, 'Set `alarmEmails`, and confirm the subscription.'),
    ),
    // Where there is a Slack channel, the built-in topic needs no subscriber.
    ...topics
      .filter(([name]) => hasOnlyTopics || name !== 'sns')
      .map(([name, topic]) =>
        check(`The topic of channel ${name} reaches someone`, () =>
          checkSubscribers(topic, 'Set `emails` or `slack`, or subscribe to it.'),
        ),
      ),
    check('The hourly sweep runs', async () => {
      const last = (await repository.lastSweep().read())?.value;
      if (last !== undefined && now() - last < 3 * HOUR) return undefined;
      const state =
        last === undefined
          ? 'It has never finished, which is as it should be in the first hour'
          : `It last finished ${span(now() - last)} ago`;
      return `${state}. See DigestMissed in docs/runbook.md.`;
    }),
  ]);
}

async function checkDeadLetters(queueUrl: string, alarm: string): Promise<string | undefined> {
  const { Attributes } = await sqsClient(await callerConfig()).send(
    new GetQueueAttributesCommand({ QueueUrl: queueUrl, AttributeNames: ['ApproximateNumberOfMessages'] }),
  );
  const waiting = Number(Attributes?.ApproximateNumberOfMessages);
  return waiting > 0
    ? `\`${queueUrl}\` holds ${count(waiting, 'message')}. See ${alarm} in docs/runbook.md.`
    : undefined;
}

async function checkSubscribers(topic: string, remedy: string): Promise<string | undefined> {
  const client = snsClient(topic, await callerConfig());
  for await (const { Subscriptions = [] } of paginateListSubscriptionsByTopic({ client }, { TopicArn: topic })) {
    if (Subscriptions.some(({ SubscriptionArn }) => SubscriptionArn?.startsWith('arn:'))) return undefined;
  }
  return `\`${topic}\` has no confirmed subscription. ${remedy}`;
}

/** Drops a plan, and follows it through the bucket, both queues and both functions to each channel. */
export async function probe(
  { repository, now }: Context,
  { bucket, channels }: Wiring,
  timeoutMs: number,
): Promise<Check[]> {
  const id = randomUUID();
  const deadline = now() + timeoutMs;
  const outcome = async (step: string, onTimeout: string, remedy: string): Promise<string | undefined> => {
    for (;;) {
      const result = (await repository.probe(id, step).read())?.value;
      if (result) return result.error && `${result.error}. ${remedy}`;
      if (now() > deadline) return onTimeout;
      await setTimeout(POLL_MS);
    }
  };
  const read = await check('A dropped plan is read', async () => {
    await s3Client(await callerConfig()).send(
      new PutObjectCommand({ Bucket: bucket, Key: `${PLANS_PREFIX}${PROBE_FOLDER}${id}.plan.json`, Body: EMPTY_PLAN }),
    );
    return outcome(
      PROBE_READ,
      "The probe was not read in time. Check the bucket's notification, and the log of the analyze function.",
      '',
    );
  });
  if (read.problem) return [read];
  const onTimeout =
    'The probe was not sent in time. Check the log of the notify function, and that --wait is longer than `notifyDelay`.';
  const sent = Object.keys(channels).map((name) =>
    check(`Channel ${name} takes a message`, () =>
      outcome(name, onTimeout, 'See DeliveriesFailing in docs/runbook.md.'),
    ),
  );
  return [read, ...(await Promise.all(sent))];
}
