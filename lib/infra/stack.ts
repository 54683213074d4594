import { Duration, Stack, type StackProps } from 'aws-cdk-lib';
import { ArnPrincipal } from 'aws-cdk-lib/aws-iam';
import { Key } from 'aws-cdk-lib/aws-kms';
import { type ISecret, Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Topic } from 'aws-cdk-lib/aws-sns';
import type { Construct } from 'constructs';
import type { Config, DeployConfig } from '../settings/config-file.js';
import { DEFAULT_STACK_NAME } from '../wiring/names.js';
import { DriftWatch } from './drift-watch.js';
import type { SlackChannelProps, TopicChannelProps } from './props.js';

/** The construct, as `driftwatch.config.json` describes it. */
export class DriftWatchStack extends Stack {
  constructor(scope: Construct, { settings, deploy }: Config, props: StackProps = {}) {
    super(scope, DEFAULT_STACK_NAME, {
      ...props,
      stackName: deploy.stackName,
      description: 'driftwatch: finds Terraform diffs that keep coming back',
    });
    const secret = (id: string, name: string): ISecret =>
      name.startsWith('arn:')
        ? Secret.fromSecretCompleteArn(this, `Secret-${id}`, name)
        : Secret.fromSecretNameV2(this, `Secret-${id}`, name);
    const slack = (id: string, config: NonNullable<DeployConfig['slack']>): SlackChannelProps =>
      'webhookSecret' in config
        ? { webhook: secret(id, config.webhookSecret) }
        : { botToken: secret(id, config.botTokenSecret), channel: config.channel };
    const channels = Object.entries(deploy.channels ?? {}).map(
      ([name, config]): [string, SlackChannelProps | TopicChannelProps] => [
        name,
        'topicArn' in config
          ? { topic: Topic.fromTopicArn(this, `Topic-${name}`, config.topicArn), format: config.format }
          : slack(`channel-${name}`, config),
      ],
    );

    const watch = new DriftWatch(this, 'Watch', {
      ...settings,
      slack: deploy.slack && slack('slack', deploy.slack),
      slackSigningSecret: deploy.slackSigningSecret ? secret('signing', deploy.slackSigningSecret) : undefined,
      channels: Object.fromEntries(channels),
      emails: deploy.emails,
      alarmEmails: deploy.alarmEmails,
      encryptionKey: deploy.kmsKeyArn ? Key.fromKeyArn(this, 'Key', deploy.kmsKeyArn) : undefined,
      planRetention: deploy.planDays ? Duration.days(deploy.planDays) : undefined,
      notifyDelay: deploy.notifyDelaySeconds === undefined ? undefined : Duration.seconds(deploy.notifyDelaySeconds),
      memorySize: deploy.memorySize,
      maxConcurrency: deploy.maxConcurrency,
      runbookUrl: deploy.runbookUrl,
    });
    for (const { roleArn, stacks } of deploy.droppers ?? []) watch.grantDrop(new ArnPrincipal(roleArn), stacks);
    for (const { roleArn, stacks } of deploy.reviewers ?? []) watch.grantReview(new ArnPrincipal(roleArn), stacks);
  }
}
