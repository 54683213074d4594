import type { Channel, Outbox, ReportStore } from '../ports.js';

/** Looks at some of the stacks. */
export interface PageJob {
  /** When the sweep started, which also names it. */
  readonly sweep: number;
  readonly page: number;
  readonly pages: number;
  readonly stacks: readonly string[];
  /** The channels whose digest is due, and that each get a summary of the page. */
  readonly digestFor: readonly string[];
}

/** Puts one channel's digest together from the summaries of all pages, and sends it. */
export interface DigestJob {
  readonly sweep: number;
  readonly pages: number;
  readonly channel: string;
}

export type SweepJob = PageJob | DigestJob;

/** Where a sweep's work goes. */
export interface SweepTargets {
  readonly channels: ReadonlyMap<string, Channel>;
  readonly outbox: Outbox;
  readonly reportStore: ReportStore;
  /** Jobs with one subject run one at a time, and one that fails is tried again alone. */
  enqueue(job: SweepJob, subject: string): Promise<void>;
  /** Hears of a stack that cannot be read. The sweep goes on without it. */
  onUnreadable(stack: string, error: unknown): void;
}
