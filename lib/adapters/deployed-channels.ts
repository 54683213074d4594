import { targetFlags } from '../report/commands.js';
import { DELIVERY_ERRORS } from '../report/errors/delivery.js';
import { type Channel, DeliveryError } from '../service/ports.js';
import { type ChannelWiring, DEFAULT_STACK_NAME, type Wiring } from '../wiring/names.js';
import { type ClientConfig, secretReader, snsClient } from './aws/clients.js';
import { SnsChannel } from './aws/sns-channel.js';
import { SlackChannel } from './slack/channel.js';

export function deployedChannels(
  { channels, signingSecret, deployment }: Wiring,
  config: ClientConfig,
): Map<string, Channel> {
  const secretText = secretReader(config);
  const target = targetFlags({ deployment: deployment === DEFAULT_STACK_NAME ? undefined : deployment });
  const channelOf = (wiring: ChannelWiring): Channel => {
    if (wiring.type === 'sns')
      return new SnsChannel(snsClient(wiring.topic, config), wiring.topic, wiring.format, target);
    return new SlackChannel({
      secret: () =>
        secretText(wiring.secret).catch(() =>
          Promise.reject(new DeliveryError(DELIVERY_ERRORS.unreadableSecret(wiring.secret))),
        ),
      channel: wiring.type === 'slack-bot' ? wiring.channel : undefined,
      apiUrl: process.env.DRIFTWATCH_SLACK_API_URL,
      target,
      buttons: signingSecret !== undefined,
    });
  };
  return new Map(Object.entries(channels).map(([name, wiring]) => [name, channelOf(wiring)]));
}
