import { Validations } from 'aws-cdk-lib';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { CONSTRUCT_ERRORS } from '../report/errors/construct.js';
import type { Settings } from '../settings/input.js';
import { SettingsError } from '../settings/settings.js';
import type { ChannelWiring } from '../wiring/names.js';
import { allowReading } from './grants.js';
import type { DriftWatchProps, SlackChannelProps, TopicChannelProps } from './props.js';
import { refuseFifo } from './topics.js';

type ChannelConstructs = ChannelWiring<ITopic, ISecret>;

export type Channels = ReadonlyMap<string, ChannelConstructs>;

/** A secret that was imported by name has only part of its ARN, which Secrets Manager may misread. */
export const secretId = (secret: ISecret): string => secret.secretFullArn ?? secret.secretName;

/** The public props have no tag, so this is the one place that tells them apart by their fields. */
function channelFrom(props: SlackChannelProps | TopicChannelProps): ChannelConstructs {
  if ('topic' in props) return { type: 'sns', topic: props.topic, format: props.format ?? 'standard' };
  if ('webhook' in props) return { type: 'slack-webhook', secret: props.webhook };
  return { type: 'slack-bot', secret: props.botToken, channel: props.channel };
}

/** The built-in channels and the user's, by name. */
export function channelsIn(props: DriftWatchProps, topic: ITopic, { routes }: Settings): Channels {
  const given = { sns: { topic }, ...(props.slack && { slack: props.slack }), ...props.channels };
  const channels = new Map(Object.entries(given).map(([name, channel]) => [name, channelFrom(channel)]));
  for (const [name, channel] of channels) {
    if (!/^[\w-]{1,40}$/.test(name)) throw new SettingsError(CONSTRUCT_ERRORS.channelName(name));
    if (channel.type === 'sns') refuseFifo(channel.topic, name);
  }
  // `terminal` is the CLI's own channel, and both read the same settings.
  const stray = routes.find(({ channel }) => channel !== 'terminal' && !channels.has(channel));
  if (stray) throw new SettingsError(CONSTRUCT_ERRORS.strayRoute(stray.channel, [...channels.keys()]));
  return channels;
}

export function wireChannels(channels: Channels): Record<string, ChannelWiring> {
  const wire = (channel: ChannelConstructs): ChannelWiring =>
    channel.type === 'sns'
      ? { ...channel, topic: channel.topic.topicArn }
      : { ...channel, secret: secretId(channel.secret) };
  return Object.fromEntries([...channels].map(([name, channel]) => [name, wire(channel)]));
}

export function grantSend(channels: Channels, sender: LambdaFunction): void {
  Validations.of(sender.role ?? sender).acknowledge({
    id: 'AwsSolutions-IAM5[Action::kms:GenerateDataKey*]',
    reason: "It is what SNS asks of a publisher, on the topic's key alone.",
  });
  for (const channel of channels.values()) {
    if (channel.type === 'sns') channel.topic.grantPublish(sender);
    else allowReading(sender, channel.secret);
  }
}
