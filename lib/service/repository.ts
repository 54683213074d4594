import { setTimeout } from 'node:timers/promises';
import type { History } from '../history/findings/window.js';
import type { NotificationLog } from '../history/news/notification-log.js';
import type { Snooze } from '../history/news/view-model.js';
import type { RunFile } from '../history/runs/run.js';
import { FINGERPRINT_VERSION } from '../identity/fingerprint.js';
import { STORAGE_ERRORS } from '../report/errors/storage.js';
import { hash } from '../util/hash.js';
import { requestError } from './errors.js';
import type { Key, Store, Stored } from './ports.js';
import { SnapshotStore } from './snapshot-store.js';

/** One document, with the type of its value. */
export class Document<Value> {
  private readonly store: Store;
  readonly key: Key;

  constructor(store: Store, partition: string, sort: string) {
    this.store = store;
    this.key = { partition, sort };
  }

  read(): Promise<Stored<Value> | undefined> {
    return this.store.get<Value>(this.key);
  }

  write(value: Value, revision: number, expiresAt?: number): Promise<boolean> {
    return this.store.put(this.key, value, revision, expiresAt);
  }

  /** Reads, changes and writes, again and again until no other writer came between. */
  async update(change: (value: Value | undefined) => Value | Promise<Value>, expiresAt?: number): Promise<Value> {
    return (await this.rewrite(change, expiresAt)) as Value;
  }

  /** The same, but it never brings back a document that was deleted meanwhile. Returns undefined if it is gone. */
  updateIfPresent(change: (value: Value) => Value): Promise<Value | undefined> {
    return this.rewrite((value) => (value === undefined ? undefined : change(value)));
  }

  private async rewrite(
    change: (value: Value | undefined) => Value | undefined | Promise<Value>,
    expiresAt?: number,
  ): Promise<Value | undefined> {
    for (let attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
      // The old value, which may be large, is let go before the new one is written.
      const [value, revision] = await this.read().then(
        async (stored) => [await change(stored?.value), stored?.revision ?? 0] as const,
      );
      if (value === undefined || (await this.write(value, revision, expiresAt))) return value;
      await setTimeout(Math.random() * Math.min(2 ** attempt, 250));
    }
    throw new Error(STORAGE_ERRORS.contended(`${this.key.partition} ${this.key.sort}`));
  }

  delete(): Promise<void> {
    return this.store.delete(this.key);
  }
}

const MOST_ATTEMPTS = 30;

export interface StackRecord extends History {
  /** It has had something to tell, so a channel may be waiting for the end of it. */
  readonly eventful: boolean;
  /** The name that its findings' IDs are made from, where a rename has parted that from its own. */
  readonly idName?: string;
  /** The history that a rename copied. It lets a rename that was cut short be finished. */
  readonly renamedFrom?: { readonly stack: string; readonly revision: number };
  /** When its ownership keys were last all written, with a new expiry. */
  readonly claimsRenewed?: number;
  /** Its totals are in doubt, so `scan` replays its window without waiting for a new file. */
  readonly stale?: boolean;
}

export interface IdName {
  readonly idName: string;
  readonly stack: string;
}

/** The partition that names every stack. */
export const LISTINGS = 'stacks';
/** The partition of what belongs to no stack. */
export const SERVICE = 'service';

/** The layout of the table. docs/storage.md describes it, and must change with it. */
export class Repository {
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  /** For one short job: a repository that reads nothing twice, and can read ahead. */
  snapshot(): Repository {
    return new Repository(new SnapshotStore(this.store));
  }

  /** Has a snapshot read these documents together, so that none of them needs a request of its own. */
  async readAhead(documents: readonly { readonly key: Key }[]): Promise<void> {
    await this.store.fetch(documents.map(({ key }) => key));
  }

  listing(stack: string): Document<string> {
    return new Document(this.store, LISTINGS, hash(stack, 22));
  }

  async stacks(): Promise<string[]> {
    return (await this.store.list<string>(LISTINGS)).map(({ value }) => value).sort();
  }

  /** Which stack makes its IDs from a name that is not its own. */
  idName(name: string): Document<IdName> {
    return new Document(this.store, 'id-names', hash(name, 22));
  }

  async idNames(): Promise<IdName[]> {
    return (await this.store.list<IdName>('id-names')).map(({ value }) => value);
  }

  history(stack: string): Document<StackRecord> {
    return new Document(this.store, partitionOf(stack), 'history');
  }

  file(stack: string, id: string): Document<RunFile> {
    return new Document(this.store, partitionOf(stack), `file#${id}`);
  }

  async files(stack: string, ids: readonly string[]): Promise<RunFile[]> {
    const partition = partitionOf(stack);
    const files = await this.store.getMany<RunFile>(ids.map((id) => ({ partition, sort: `file#${id}` })));
    for (const { plan } of files) if (plan) checkFingerprint(plan.fingerprint, stack);
    return files;
  }

  notificationLog(stack: string, channel: string): Document<NotificationLog> {
    return new Document(this.store, partitionOf(stack), `told#${channel}`);
  }

  snoozes(stack: string): Document<Record<string, Snooze>> {
    return new Document(this.store, partitionOf(stack), 'snoozes');
  }

  ownership(key: string, stack: string): Document<string> {
    return new Document(this.store, `claim#${key}`, hash(stack, 22));
  }

  async owners(key: string, most?: number): Promise<string[]> {
    return (await this.store.list<string>(`claim#${key}`, most)).map(({ value }) => value).sort();
  }

  /** The first stacks that had one piece of news for a channel on one day. */
  firstStacks(channel: string, news: string, day: string): Document<string[]> {
    return new Document(this.store, `flood#${channel}`, `${day}#${news}`);
  }

  /** Marks a stack whose news waits to be told to a channel together with that of other stacks. */
  held(channel: string, stack: string): Document<string> {
    return new Document(this.store, `held#${channel}`, hash(stack, 22));
  }

  async heldStacks(channel: string): Promise<string[]> {
    return (await this.store.list<string>(`held#${channel}`)).map(({ value }) => value).sort();
  }

  digestSent(channel: string, week: string): Document<number> {
    return new Document(this.store, `digest#${channel}`, week);
  }

  /** What one sweep has gathered for the digest: a summary for each page of stacks, and which pages are done. */
  sweepPart<Value>(sweep: number, part: string): Document<Value> {
    return new Document(this.store, `sweep#${sweep}`, part);
  }

  /** When the hourly sweep last ended. */
  lastSweep(): Document<number> {
    return new Document(this.store, SERVICE, 'last-round');
  }

  /** How a probe fared at one step: `read`, or the name of a channel. */
  probe(id: string, step: string): Document<{ error?: string }> {
    return new Document(this.store, `probe#${hash(id, 22)}`, step);
  }

  /** What a state folder was last scanned with. */
  scannedWith<Value>(): Document<Value> {
    return new Document(this.store, SERVICE, 'scanned-with');
  }

  /** What `scan` knows of the files in one folder. */
  seen<Value>(folder: string): Document<Value> {
    return new Document(this.store, 'folder', hash(folder, 22));
  }

  /** Copies all that a stack has stored beside its runs and its history: snoozes, and what each channel was told. */
  async copyNotes(from: string, to: string): Promise<void> {
    for (const { sort, value } of await this.store.list(partitionOf(from))) {
      if (sort !== 'history' && !sort.startsWith('file#'))
        await new Document(this.store, partitionOf(to), sort).update(() => value);
    }
  }

  /** Removes all that a stack has stored. Its listing goes last, so that a second try finds it. */
  async erase(stack: string): Promise<void> {
    const partition = partitionOf(stack);
    await this.history(stack).delete();
    for (const { sort } of await this.store.list(partition)) await this.store.delete({ partition, sort });
    await this.listing(stack).delete();
    // A plan that came meanwhile has started a new history, which must be on the list.
    if (await this.history(stack).read()) await this.listing(stack).write(stack, 0);
  }
}

/** Under another fingerprint no diff is the same as before, and every finding would seem resolved. */
function checkFingerprint(version: number, stack: string): void {
  if (version === FINGERPRINT_VERSION) return;
  throw requestError({ kind: 'other-fingerprint', stack, stored: version, known: FINGERPRINT_VERSION });
}

const partitionOf = (stack: string): string => `stack#${stack.length > 200 ? hash(stack, 43) : stack}`;
