/** The store's contract without its server: documents go through JSON, and each write is on condition of a revision. */
export class MemoryStore {
  partitions = new Map();
  /** Called before each write. It may throw, as a function that dies there would. */
  beforePut = () => {};

  async get({ partition, sort }) {
    return opened(this.partitions.get(partition)?.get(sort));
  }

  async fetch(keys) {
    const items = keys.map(({ partition, sort }) => this.partitions.get(partition)?.get(sort));
    return items.map((item) => async () => opened(item));
  }

  async getMany(keys) {
    return (await Promise.all(keys.map((key) => this.get(key)))).flatMap((stored) => (stored ? [stored.value] : []));
  }

  async list(partition, most) {
    const items = this.partitions.get(partition) ?? new Map();
    return [...items.keys()]
      .sort()
      .slice(0, most)
      .map((sort) => ({ ...opened(items.get(sort)), sort }));
  }

  async put(key, value, revision) {
    this.beforePut(key);
    const items = this.partitions.get(key.partition) ?? new Map();
    if ((items.get(key.sort)?.revision ?? 0) !== revision) return false;
    this.partitions.set(key.partition, items.set(key.sort, { json: JSON.stringify(value), revision: revision + 1 }));
    return true;
  }

  async delete({ partition, sort }) {
    this.partitions.get(partition)?.delete(sort);
  }
}

const opened = (item) => item && { value: JSON.parse(item.json), revision: item.revision };
