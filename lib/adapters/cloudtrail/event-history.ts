import { setTimeout as sleep } from 'node:timers/promises';
import { CloudTrailClient, type LookupAttributeKey, LookupEventsCommand } from '@aws-sdk/client-cloudtrail';
import { type TrailEvent, trailEventOf } from '../../who/trail-event.js';
import { callerConfig } from '../aws/caller-config.js';

/** LookupEvents takes two requests a second, for the whole of an account and region. */
export const REQUEST_GAP = 500;
const PAGE_SIZE = 50;
const MOST_DOUBLINGS = 4;

/** It takes one attribute a call, so reads cannot be left out of a search by name. */
export interface EventQuery {
  readonly region?: string;
  readonly key: LookupAttributeKey;
  readonly value: string;
  readonly until: number;
}

export interface EventPage {
  readonly events: readonly TrailEvent[];
  readonly next?: string;
}

/** CloudTrail's event history, asked with the caller's own credentials, one request at a time. */
export class EventHistory {
  private readonly gap: number;
  private readonly clients = new Map<string | undefined, CloudTrailClient>();
  private nextRequest = 0;

  constructor(gap: number) {
    this.gap = gap;
  }

  /** Other jobs share the limit, so a throttled request is tried again until `signal` ends it. */
  async page(
    { region, key, value, until }: EventQuery,
    token: string | undefined,
    signal: AbortSignal,
  ): Promise<EventPage> {
    const client = await this.clientIn(region);
    const input = {
      LookupAttributes: [{ AttributeKey: key, AttributeValue: value }],
      EndTime: new Date(until),
      MaxResults: PAGE_SIZE,
      NextToken: token,
    };
    for (let failures = 0; ; failures++) {
      await sleep(Math.max(0, this.nextRequest - performance.now()), undefined, { signal });
      let wait = this.gap;
      try {
        const { Events = [], NextToken } = await client.send(new LookupEventsCommand(input), { abortSignal: signal });
        return { events: Events.map(trailEventOf), next: NextToken };
      } catch (error) {
        const { name, $fault } = error as { name: string; $fault?: string };
        if (!name.startsWith('Throttling') && !($fault === 'server' && failures < 2)) throw error;
        wait *= 1 + Math.random() * 2 ** Math.min(failures, MOST_DOUBLINGS);
      } finally {
        this.nextRequest = performance.now() + wait;
      }
    }
  }

  private async clientIn(region: string | undefined): Promise<CloudTrailClient> {
    // The SDK's own retries would not keep the gap.
    const client =
      this.clients.get(region) ?? new CloudTrailClient({ ...(await callerConfig()), region, maxAttempts: 1 });
    this.clients.set(region, client);
    return client;
  }
}
