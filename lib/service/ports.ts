import type { AllClear } from '../history/news/all-clears.js';
import type { Alert } from '../history/news/news.js';
import type { WaveAlert } from '../history/news/waves.js';
import type { WeeklyDigest } from '../history/summaries/digest.js';

export interface Key {
  readonly partition: string;
  readonly sort: string;
}

export interface Stored<Value> {
  readonly value: Value;
  readonly revision: number;
}

/** A document that has been read, but is still packed: many of these take little memory. Calling it unpacks it. */
export type Fetched<Value> = () => Promise<Stored<Value> | undefined>;

/** Documents of any size, read consistently and written one at a time. */
export interface Store {
  get<Value>(key: Key): Promise<Stored<Value> | undefined>;
  /** One for each key, in their order, in as few requests as can be. */
  fetch<Value>(keys: readonly Key[]): Promise<Fetched<Value>[]>;
  /** Those that exist, in no order. Only for documents that never change once they are written. */
  getMany<Value>(keys: readonly Key[]): Promise<Value[]>;
  /** All of a partition, or the first so many by their sort keys. */
  list<Value>(partition: string, most?: number): Promise<(Stored<Value> & { sort: string })[]>;
  /** Writes on condition that the document is at `revision`, 0 being absent. Returns whether it was. */
  put(key: Key, value: unknown, revision: number, expiresAt?: number): Promise<boolean>;
  delete(key: Key): Promise<void>;
}

/** Brings a channel up to date on a stack. With `singly`, nothing is held back to be told with other stacks. */
interface StackJob {
  readonly stack: string;
  readonly singly?: true;
}

/** Tells a channel all that has been held back for it. */
interface GatheredJob {
  readonly gathered: true;
}

/** Sends a channel a test message for `doctor`. */
interface ProbeJob {
  readonly probe: string;
}

export type NotificationJob = { readonly channel: string } & (StackJob | GatheredJob | ProbeJob);

export interface Outbox {
  enqueue(job: NotificationJob): Promise<void>;
}

export interface Threads {
  /** The earlier message that the whole alert is an update of. */
  readonly replyTo?: string;
  /** Earlier messages of which nothing is open after this alert, each with its groups that resolve now. */
  readonly finished: ReadonlyMap<string, readonly AllClear[]>;
}

/** Each method throws a `DeliveryError` if the message did not get through. */
export interface Channel {
  /** Returns a reference to the message, where the channel can reply to one or edit it. */
  sendAlert(alert: Alert, threads: Threads): Promise<string | undefined>;
  /** Only a channel that people alone read has it. The others get each stack's alert. */
  sendWaves?(alert: WaveAlert): Promise<void>;
  sendDigest(digest: WeeklyDigest, reportUrl?: string): Promise<void>;
  sendProbe(): Promise<void>;
}

/** A message that a channel did not take. Its text never holds the channel's URL or token. */
export class DeliveryError extends Error {
  override readonly name = 'DeliveryError';
  /** No retry will help until someone changes something. */
  readonly lasting: boolean;
  readonly retryAfterSeconds?: number;

  constructor(
    message: string,
    { lasting = false, retryAfterSeconds }: { lasting?: boolean; retryAfterSeconds?: number } = {},
  ) {
    super(message);
    this.lasting = lasting;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export interface ReportStore {
  /** Returns where people can open it. */
  save(name: string, html: string): Promise<string>;
  /** The names of those that were last saved before this time. */
  savedBefore(time: number): Promise<string[]>;
}
