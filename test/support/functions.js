import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { vi } from 'vitest';
import { EMBEDDED_TABLE, openEmbeddedStore } from '../../lib/adapters/dynamodb/embedded-store.js';
import { builtInKnowledge } from '../../lib/knowledge/knowledge.js';
import { Repository } from '../../lib/service/repository.js';
import { loadStack } from '../../lib/service/stacks/load-stacks.js';
import { parseSettings } from '../../lib/settings/settings.js';
import { hash } from '../../lib/util/hash.js';
import { FORMAT } from '../../lib/wiring/names.js';
import { BUCKET, dumpTable, startAws, TOPIC } from './aws.js';
import { atOneUrl } from './http.js';
import { lambdaContext, sqsRecord } from './lambda-events.js';
import { startSlack } from './slack.js';

export const SIGNING_SECRET = 'test-signing-secret';

const [awsUrl, slackUrl] = [atOneUrl(), atOneUrl()];

/** The built bundles, with their real SDK clients, against empty services on loopback. One set runs at a time. */
export async function startFunctions({ settings = {} } = {}) {
  const embedded = await openEmbeddedStore();
  const [aws, slack] = await Promise.all([startAws({ embedded, listen: awsUrl }), startSlack(slackUrl)]);
  Object.assign(aws.secrets, { key: 'test-key', webhook: slack.webhookUrl, signing: SIGNING_SECRET });
  const wiring = {
    format: FORMAT,
    name: 'test',
    table: EMBEDDED_TABLE,
    bucket: BUCKET,
    keySecret: 'key',
    signingSecret: 'signing',
    queues: {
      notify: 'https://sqs.invalid/123456789012/alerts.fifo',
      presses: 'https://sqs.invalid/123456789012/presses.fifo',
    },
    settings: { type: 'inline', values: settings },
    channels: {
      sns: { type: 'sns', topic: TOPIC, format: 'standard' },
      slack: { type: 'slack-webhook', secret: 'webhook' },
    },
  };
  vi.stubEnv('AWS_ENDPOINT_URL', aws.url);
  vi.stubEnv('DRIFTWATCH_WIRING', JSON.stringify(wiring));

  const log = [];
  for (const stream of [process.stdout, process.stderr])
    vi.spyOn(stream, 'write').mockImplementation((line) => Boolean(log.push(String(line))));
  /** A function stays warm for later tests with the same settings, unless this call is to find it `cold`. */
  async function invoke(name, event, { cold } = {}) {
    const instance = cold ? randomUUID() : hash(JSON.stringify(settings), 16);
    const { handler } = await import(`${pathToFileURL(resolve(`dist/lambdas/${name}/index.mjs`))}?${instance}`);
    return handler(event, lambdaContext(name));
  }

  /** Returns the bodies that failed. */
  async function deliver(name, bodies, tries = 1) {
    const Records = bodies.map((body) => sqsRecord(body, tries));
    const { batchItemFailures } = await invoke(name, { Records });
    return Records.filter(({ messageId }) =>
      batchItemFailures.some(({ itemIdentifier }) => itemIdentifier === messageId),
    ).map(({ body }) => body);
  }

  const context = {
    repository: new Repository(aws.embedded.store),
    settings: parseSettings({}, 'test'),
    knowledge: builtInKnowledge(),
    now: Date.now,
  };
  return {
    aws,
    slack,
    log,
    invoke,
    deliver,
    repository: context.repository,
    stack: (name) => loadStack(context, name),
    findings: async (stack) => (await loadStack(context, stack))?.findings ?? [],
    /** All that the functions have stored, logged or sent, as text by place. */
    outputs: async (jobs) => ({
      table: await dumpTable(aws.embedded.client),
      logs: log.join(),
      queue: jobs.join(),
      sns: JSON.stringify(aws.published),
      slack: JSON.stringify(slack.messages),
      reports: aws
        .objects('reports/')
        .map(({ body }) => body)
        .join(),
    }),
    async close() {
      vi.restoreAllMocks();
      slack.close();
      await aws.close();
    },
  };
}
