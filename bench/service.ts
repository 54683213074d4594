import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { type EmbeddedStore, openEmbeddedStore } from '../lib/adapters/dynamodb/embedded-store.js';
import { builtInKnowledge } from '../lib/knowledge/knowledge.js';
import { alertMessage } from '../lib/report/alert.js';
import { digestMessage } from '../lib/report/digest.js';
import { slackMessage } from '../lib/report/render/slack.js';
import { type Context, keyedHashWith } from '../lib/service/context.js';
import { receive } from '../lib/service/ingest/receive.js';
import { runNotificationJob } from '../lib/service/notify/notification-job.js';
import type { Channel, NotificationJob } from '../lib/service/ports.js';
import { Repository } from '../lib/service/repository.js';
import { hourlySweep, runSweepJob } from '../lib/service/sweep/hourly-sweep.js';
import type { SweepJob, SweepTargets } from '../lib/service/sweep/jobs.js';
import { parseSettings } from '../lib/settings/settings.js';
import { meter, type Usage } from './meter.js';

const CHUNK_BYTES = 2 ** 16;

/** The use cases of the three functions on the embedded store, with two channels that write each message and drop it. */
export class BenchService {
  time = Date.parse('2027-01-05T00:00:00Z');
  jobs = 0;
  messages = 0;
  reportBytes = 0;
  readonly client: DynamoDBClient;
  readonly close: () => Promise<void>;
  private readonly context: Context;
  private readonly channels: Map<string, Channel>;
  private readonly queue: NotificationJob[] = [];
  private readonly outbox = { enqueue: async (job: NotificationJob): Promise<void> => void this.queue.push(job) };

  /** With a folder, the table is kept there and not in this process's memory. */
  static async start(folder?: string): Promise<BenchService> {
    return new BenchService(await openEmbeddedStore(folder));
  }

  constructor({ store, client, close }: EmbeddedStore) {
    this.client = client;
    this.close = close;
    this.context = {
      repository: new Repository(store),
      settings: parseSettings({}, 'The benchmark'),
      knowledge: builtInKnowledge(),
      now: () => this.time,
    };
    const send = async (build: Parameters<typeof slackMessage>[0]): Promise<undefined> => {
      slackMessage(build);
      this.messages++;
    };
    const channel: Channel = {
      sendAlert: (alert) => send((detail) => alertMessage(alert, detail)),
      sendDigest: (digest) => send((detail) => digestMessage(digest, detail)),
      sendProbe: async () => {},
    };
    this.channels = new Map(['sns', 'slack'].map((name) => [name, channel]));
  }

  async drop(stack: string, run: number, body: Buffer, suffix = 'plan.json.gz'): Promise<void> {
    const metadata = {
      applied: 'true',
      branch: 'main',
      commit: randomBytes(20).toString('hex'),
      url: `https://ci.example.com/infra/runs/${run}`,
    };
    const chunks = Array.from({ length: Math.ceil(body.length / CHUNK_BYTES) }, (_, at) =>
      body.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES),
    );
    const upload = {
      path: `${stack}/${run}.${suffix}`,
      version: String(run),
      uploaded: this.time,
      open: async () => ({ bytes: Readable.from(chunks), metadata }),
    };
    const options = {
      keyedHash: keyedHashWith('bench'),
      keyPattern: '{stack}/{file}',
      knowledge: this.context.knowledge,
      topStack: 'default',
      outbox: this.outbox,
      channels: [...this.channels.keys()],
    };
    await receive(this.context, upload, options);
    this.jobs += this.queue.length;
    for (const job of this.queue.splice(0)) await runNotificationJob(this.context, job, this.channels, this.outbox);
  }

  /** One sweep, with all its jobs. `afterEach` is called after its start and after each job. */
  async sweep(afterEach: () => void = () => undefined): Promise<void> {
    const jobs: SweepJob[] = [];
    const targets: SweepTargets = {
      channels: this.channels,
      outbox: this.outbox,
      reportStore: {
        savedBefore: async () => [],
        save: async (_, html) => {
          this.reportBytes = html.length;
          return 'https://example.com';
        },
      },
      enqueue: async (job) => void jobs.push(job),
      onUnreadable: (stack, cause) => {
        throw new Error(`${stack} could not be read`, { cause });
      },
    };
    await hourlySweep(this.context, targets);
    afterEach();
    for (const job of jobs) {
      await runSweepJob(this.context, targets, job);
      afterEach();
    }
    this.jobs += jobs.length;
  }

  async measure(work: () => Promise<void>): Promise<Measured> {
    const [usage, jobs, started] = [meter(this.client), this.jobs, performance.now()];
    const before = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(before);
    usage.stop();
    return { ...usage, jobs: this.jobs - jobs, ms: performance.now() - started, cpuMs: (user + system) / 1000 };
  }
}

export interface Measured extends Usage {
  readonly ms: number;
  readonly cpuMs: number;
  readonly jobs: number;
}
