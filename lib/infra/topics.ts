import { Annotations } from 'aws-cdk-lib';
import { Alias } from 'aws-cdk-lib/aws-kms';
import { type ITopic, Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import type { Construct } from 'constructs';
import { CONSTRUCT_ERRORS, CONSTRUCT_WARNINGS } from '../report/errors/construct.js';
import { SettingsError } from '../settings/settings.js';
import type { DriftWatchProps } from './props.js';

const AWS_MANAGED_KEY = 'alias/aws/sns';

/** A FIFO topic refuses a message with no group, and neither the functions nor CloudWatch give one. */
export function refuseFifo(topic: ITopic, channel?: string): void {
  if (topic.fifo) throw new SettingsError(CONSTRUCT_ERRORS.fifoTopic(channel));
}

export function createTopics(scope: Construct, props: DriftWatchProps): { topic: ITopic; alarmTopic: ITopic } {
  const { emails = [], alarmEmails = emails } = props;
  const masterKey = props.encryptionKey ?? Alias.fromAliasName(scope, 'SnsKey', AWS_MANAGED_KEY);
  const topic = props.topic ?? new Topic(scope, 'Topic', { displayName: 'driftwatch', masterKey, enforceSSL: true });
  // CloudWatch cannot publish to a topic under AWS's own key, and an alarm holds nothing from any plan.
  const alarmTopic =
    props.alarmTopic ?? new Topic(scope, 'AlarmTopic', { displayName: 'driftwatch alarms', enforceSSL: true });
  refuseFifo(alarmTopic);
  if (alarmTopic.masterKey?.keyId === AWS_MANAGED_KEY) {
    Annotations.of(scope).addWarningV2('driftwatch:alarmTopicKey', CONSTRUCT_WARNINGS.alarmTopicKey(AWS_MANAGED_KEY));
  }
  for (const address of emails) topic.addSubscription(new EmailSubscription(address));
  for (const address of alarmEmails) alarmTopic.addSubscription(new EmailSubscription(address));
  if (!props.alarmTopic && alarmEmails.length === 0) {
    Annotations.of(scope).addInfo(CONSTRUCT_WARNINGS.noAlarmSubscriber);
  }
  return { topic, alarmTopic };
}
