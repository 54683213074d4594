import { readFileSync } from 'node:fs';
import { SNSClient } from '@aws-sdk/client-sns';
import Ajv from 'ajv/dist/2020.js';
import { afterEach, beforeEach, expect } from 'vitest';
import { SnsChannel } from '../../lib/adapters/aws/sns-channel.js';
import { SlackChannel } from '../../lib/adapters/slack/channel.js';
import { notifyAll } from '../../lib/service/notify/notify-all.js';
import { loadFleet } from '../../lib/service/stacks/load-stacks.js';
import { startAws, TOPIC } from './aws.js';
import { BOT_TOKEN, startSlack } from './slack.js';

const fitsSchema = new Ajv({ allowUnionTypes: true }).compile(
  JSON.parse(readFileSync('docs/event.schema.json', 'utf8')),
);

/** A fresh Slack and SNS for each test. Every event that a test publishes is checked against the published schema. */
export function useChannels() {
  const world = {
    webhook: (options) => new SlackChannel({ secret: async () => world.slack.webhookUrl, ...options }),
    bot: (options) =>
      new SlackChannel({ secret: async () => BOT_TOKEN, channel: '#drift', apiUrl: world.slack.apiUrl, ...options }),
    topic: (format = 'standard', target) =>
      new SnsChannel(new SNSClient({ endpoint: world.aws.url }), TOPIC, format, target),
    tell: async ({ context }, channels) =>
      notifyAll(context, await loadFleet(context), new Map(Object.entries(channels))),
  };
  beforeEach(async () => {
    [world.slack, world.aws] = await Promise.all([startSlack(), startAws()]);
  });
  afterEach(async () => {
    world.slack.close();
    await world.aws.close();
    for (const { event } of world.aws.published.filter((one) => one.event.source === 'driftwatch'))
      expect(fitsSchema(event) || fitsSchema.errors).toBe(true);
  });
  return world;
}
