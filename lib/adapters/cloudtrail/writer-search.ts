import { once } from 'node:events';
import type { Attribution, ChangedBy } from '../../plan/attribution.js';
import { Turns } from '../../util/turns.js';
import type { AwsObject } from '../../who/aws-object.js';
import { lastWrite } from '../../who/last-write.js';
import type { Obstacle } from '../../who/obstacle.js';
import type { TrailEvent } from '../../who/trail-event.js';
import { EventHistory, type EventPage, type EventQuery, REQUEST_GAP } from './event-history.js';

/** For all the look-ups of one command together. */
const TIME_LIMIT = 60_000;
const MOST_PAGES = 10;
const DENIED = /^(?:AccessDenied|Unauthorized|NotAuthorized|OperationNotPermitted)/;

export interface SearchResult {
  readonly attribution: Attribution;
  readonly obstacle?: Obstacle;
}

/** The look-ups for one plan, whose objects share the pages that are not of one name. */
interface Round {
  readonly until: number;
  readonly signal: AbortSignal;
  readonly pages: Map<string, EventPage[]>;
}

const hindered = (obstacle: Obstacle): SearchResult => ({
  attribution: { whoUnknown: obstacle.kind === 'denied' ? 'not-allowed' : 'not-looked-up' },
  obstacle,
});

/** Finds who last wrote to objects. It never throws, and stops when its time is spent. */
export class WriterSearch {
  private readonly history: EventHistory;
  private readonly timeLimit: number;
  private readonly turns = new Turns();
  /** What has failed in a region is not tried there again. */
  private readonly failures = new Map<string | undefined, Obstacle>();
  private spent = 0;

  constructor({ timeLimit = TIME_LIMIT, gap = REQUEST_GAP } = {}) {
    this.timeLimit = timeLimit;
    this.history = new EventHistory(gap);
  }

  /** @param until when their plan was made */
  find(objects: readonly (AwsObject | undefined)[], until: number): Promise<SearchResult[]> {
    return this.turns.take(async () => {
      const [start, left] = [performance.now(), Math.floor(this.timeLimit - this.spent)];
      const signal = left > 0 ? AbortSignal.timeout(left) : AbortSignal.abort();
      const round: Round = { until, signal, pages: new Map() };
      // The signal ends a request, but not the wait for credentials.
      const late = once(signal, 'abort').then(() => Promise.reject(signal.reason));
      late.catch(() => {});
      const results: SearchResult[] = [];
      for (const object of objects)
        results.push(object ? await this.resultFor(object, round, late) : hindered({ kind: 'no-arn' }));
      this.spent += performance.now() - start;
      return results;
    });
  }

  private async resultFor(object: AwsObject, round: Round, late: Promise<never>): Promise<SearchResult> {
    const known = this.failures.get(object.region);
    if (known) return hindered(known);
    try {
      round.signal.throwIfAborted();
      return await Promise.race([this.search(object, round), late]);
    } catch (error) {
      if (round.signal.aborted) return hindered({ kind: 'out-of-time', limit: this.timeLimit });
      const obstacle = obstacleIn(error as NodeJS.ErrnoException);
      this.failures.set(object.region, obstacle);
      return hindered(obstacle);
    }
  }

  /**
   * The region's latest writes come first, since many events list no resource, and the first match among them is the
   * last write. In a busy account they reach back only minutes, so each name follows, and then the service's events.
   */
  private async search(object: AwsObject, round: Round): Promise<SearchResult> {
    const { region, account, names, eventSource } = object;
    const { until } = round;
    const events: TrailEvent[] = [];
    const found = (): ChangedBy | undefined => lastWrite(events, object, until);
    /** Whether it came to a write or to the end. */
    const read = async (key: EventQuery['key'], value: string): Promise<boolean> => {
      for await (const page of this.pagesOf({ region, key, value, until }, round)) {
        events.push(...page.events);
        if (!page.next || lastWrite(page.events, object, until)) return true;
      }
      return false;
    };

    const hasAllWrites = await read('ReadOnly', 'false');
    if (account && events.length > 0 && events.every((event) => event.account && event.account !== account))
      return hindered({ kind: 'other-account' });
    let hasAllByName = true;
    if (!found()) for (const name of names) hasAllByName = (await read('ResourceName', name)) && hasAllByName;
    if (!found() && !hasAllWrites) await read('EventSource', eventSource);

    const changedBy = found();
    if (changedBy) return { attribution: { changedBy } };
    return hasAllWrites || hasAllByName ? { attribution: { whoUnknown: 'not-found' } } : hindered({ kind: 'too-many' });
  }

  private async *pagesOf(query: EventQuery, { pages: all, signal }: Round): AsyncGenerator<EventPage> {
    const key = JSON.stringify(query);
    const pages = all.get(key) ?? [];
    if (query.key !== 'ResourceName') all.set(key, pages);
    for (let at = 0; at < MOST_PAGES; at++) {
      const page = pages[at] ?? (await this.history.page(query, pages[at - 1]?.next, signal));
      pages[at] = page;
      yield page;
    }
  }
}

function obstacleIn({ name, code, message }: NodeJS.ErrnoException): Obstacle {
  if (DENIED.test(name)) return { kind: 'denied' };
  if (name === 'CredentialsProviderError') return { kind: 'no-credentials' };
  return { kind: 'failed', error: code ?? (name === 'Error' ? message : name) };
}
