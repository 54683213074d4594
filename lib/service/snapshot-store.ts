import type { Fetched, Key, Store, Stored } from './ports.js';

const nameOf = ({ partition, sort }: Key): string => JSON.stringify([partition, sort]);

/**
 * A view of a store for one short job that reads much. It asks for nothing twice, so what it gives may be as old as the
 * job. A write still goes to the store, on its condition, and makes the view read that document anew.
 */
export class SnapshotStore implements Store {
  private readonly store: Store;
  private readonly documents = new Map<string, Promise<Fetched<unknown>>>();
  private readonly lists = new Map<string, Promise<unknown>>();

  constructor(store: Store) {
    this.store = store;
  }

  async get<Value>(key: Key): Promise<Stored<Value> | undefined> {
    const [open] = await this.fetch<Value>([key]);
    return open?.();
  }

  fetch<Value>(keys: readonly Key[]): Promise<Fetched<Value>[]> {
    const unread = keys.filter((key) => !this.documents.has(nameOf(key)));
    const batch = this.store.fetch(unread);
    for (const [at, key] of unread.entries())
      remember(this.documents, nameOf(key), async () => (await batch)[at] as Fetched<unknown>);
    return Promise.all(keys.map((key) => this.documents.get(nameOf(key)) as Promise<Fetched<Value>>));
  }

  getMany<Value>(keys: readonly Key[]): Promise<Value[]> {
    return this.store.getMany(keys);
  }

  list<Value>(partition: string, most?: number): Promise<(Stored<Value> & { sort: string })[]> {
    const list = (): Promise<(Stored<Value> & { sort: string })[]> => this.store.list<Value>(partition, most);
    return remember(this.lists, JSON.stringify([partition, most]), list) as ReturnType<typeof list>;
  }

  put(key: Key, value: unknown, revision: number, expiresAt?: number): Promise<boolean> {
    return this.store.put(key, value, revision, expiresAt).finally(() => this.forget(key));
  }

  delete(key: Key): Promise<void> {
    return this.store.delete(key).finally(() => this.forget(key));
  }

  private forget(key: Key): void {
    this.documents.delete(nameOf(key));
    this.lists.clear();
  }
}

/** A failure is not remembered, so that a second try reaches the store. */
function remember<Result>(
  known: Map<string, Promise<Result>>,
  name: string,
  read: () => Promise<Result>,
): Promise<Result> {
  const result = known.get(name) ?? read();
  known.set(name, result);
  result.catch(() => known.delete(name));
  return result;
}
