import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import {
  type AttributeValue,
  BatchGetItemCommand,
  DeleteItemCommand,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  paginateQuery,
} from '@aws-sdk/client-dynamodb';
import pMap from 'p-map';
import type { MigratingStore, Outdated } from '../../migration/finish-upgrade.js';
import { migrate } from '../../migration/migrate.js';
import { STORAGE_ERRORS } from '../../report/errors/storage.js';
import type { Fetched, Key, Stored } from '../../service/ports.js';
import { FORMAT, TABLE_KEYS } from '../../wiring/names.js';
import { checkFormat, decodeByLines, encode } from './item-format.js';

type Item = Record<string, AttributeValue>;

/** An item holds 400 KB, keys and names included. */
const PART_BYTES = 350_000;
const KEYS_IN_A_BATCH = 100;
const MOST_ATTEMPTS = 8;

const keyOf = ({ partition, sort }: Key): Item => ({
  [TABLE_KEYS.partition]: { S: partition },
  [TABLE_KEYS.sort]: { S: sort },
});
const keyIn = (item: Item): Key => ({
  partition: item[TABLE_KEYS.partition]?.S ?? '',
  sort: item[TABLE_KEYS.sort]?.S ?? '',
});
const nameOf = (item: Item): string => JSON.stringify(keyIn(item));
const number = (value: number): AttributeValue => ({ N: String(value) });

/** The further parts of a big document, which belong to the one write that made them. */
function partKeys(item: Item | undefined): Key[] {
  const length = Number(item?.parts?.N ?? 0);
  return Array.from({ length }, (_, at) => ({ partition: `part#${item?.write?.S}`, sort: String(at) }));
}

/** Single-item, conditional writes only, so that the embedded store runs the same code as DynamoDB. */
export class DynamoStore implements MigratingStore {
  /** A table on disk keeps what was overwritten until it is compacted. */
  hadOutdated = false;
  private readonly client: DynamoDBClient;
  private readonly table: string;

  constructor(client: DynamoDBClient, table: string) {
    this.client = client;
    this.table = table;
  }

  async get<Value>(key: Key): Promise<Stored<Value> | undefined> {
    for (let attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
      const item = await this.getItem(key);
      if (!item) return undefined;
      // Its parts are gone if it was written again meanwhile.
      const stored = await this.open<Value>(item);
      if (stored) return stored;
    }
    throw new Error(STORAGE_ERRORS.missingParts(`${key.partition} ${key.sort}`));
  }

  async fetch<Value>(keys: readonly Key[]): Promise<Fetched<Value>[]> {
    const items = new Map((await this.getItems(keys, true)).map((item) => [nameOf(item), item]));
    return keys.map((key) => {
      const item = items.get(nameOf(keyOf(key)));
      return async () => item && ((await this.open<Value>(item)) ?? this.get<Value>(key));
    });
  }

  async getMany<Value>(keys: readonly Key[]): Promise<Value[]> {
    // An eventually consistent read costs half. It can only miss a document that never changes, so a miss is read again.
    const items = await this.getItems(keys, false);
    const found = new Set(items.map(nameOf));
    const missed = keys.filter((key) => !found.has(nameOf(keyOf(key))));
    items.push(...(await this.getItems(missed, true)));
    const opened = await pMap(items, (item) => this.open<Value>(item), { concurrency: 4 });
    return opened.flatMap((stored) => (stored ? [stored.value] : []));
  }

  async list<Value>(partition: string, most?: number): Promise<(Stored<Value> & { sort: string })[]> {
    const query = {
      TableName: this.table,
      KeyConditionExpression: `${TABLE_KEYS.partition} = :partition`,
      ExpressionAttributeValues: { ':partition': { S: partition } },
      ConsistentRead: true,
    };
    const found: (Stored<Value> & { sort: string })[] = [];
    for await (const { Items = [] } of paginateQuery({ client: this.client, pageSize: most }, query)) {
      for (const item of Items) {
        const stored = await this.open<Value>(item);
        if (stored) found.push({ ...stored, sort: keyIn(item).sort });
      }
      if (most !== undefined && found.length >= most) return found.slice(0, most);
    }
    return found;
  }

  async put(key: Key, value: unknown, revision: number, expiresAt?: number): Promise<boolean> {
    const bytes = await encode(value);
    const slice = (at: number): AttributeValue => ({ B: bytes.subarray(at * PART_BYTES, (at + 1) * PART_BYTES) });
    const common: Item = {
      format: number(FORMAT),
      ...(expiresAt && { [TABLE_KEYS.expiry]: number(Math.ceil(expiresAt / 1000)) }),
    };
    const write = { S: randomBytes(9).toString('base64url') };
    const parts = Math.ceil(bytes.length / PART_BYTES) - 1;
    const item: Item = {
      ...keyOf(key),
      ...common,
      revision: number(revision + 1),
      write,
      data: slice(0),
      ...(parts > 0 && { parts: number(parts) }),
    };

    // The item that names the parts is written last, so no reader sees half a document.
    for (const [at, partKey] of partKeys(item).entries()) {
      await this.client.send(
        new PutItemCommand({ TableName: this.table, Item: { ...keyOf(partKey), ...common, data: slice(at + 1) } }),
      );
    }
    const replaced = await this.putIf(item, revision);
    const isRepeat = replaced?.write?.S === write.S;
    if (!isRepeat) await this.deleteParts(replaced ?? item);
    return replaced !== undefined;
  }

  async delete(key: Key): Promise<void> {
    const { Attributes } = await this.client.send(
      new DeleteItemCommand({ TableName: this.table, Key: keyOf(key), ReturnValues: 'ALL_OLD' }),
    );
    await this.deleteParts(Attributes);
  }

  async *outdated<Value>(partition: string): AsyncIterable<Outdated<Value>> {
    const query = {
      TableName: this.table,
      KeyConditionExpression: `${TABLE_KEYS.partition} = :partition`,
      FilterExpression: '#format < :format',
      ExpressionAttributeNames: { '#format': 'format' },
      ExpressionAttributeValues: { ':partition': { S: partition }, ':format': number(FORMAT) },
      ConsistentRead: true,
    };
    for await (const { Items = [] } of paginateQuery({ client: this.client }, query)) {
      for (const item of Items) {
        const stored = await this.open<Value>(item);
        const expiresAt = Number(item[TABLE_KEYS.expiry]?.N ?? 0) * 1000 || undefined;
        this.hadOutdated = true;
        if (stored) yield { ...stored, key: keyIn(item), expiresAt };
      }
    }
  }

  /** Returns the item that it replaced, or undefined if the condition failed. */
  private async putIf(item: Item, revision: number): Promise<Item | undefined> {
    const isExpected = revision === 0 ? 'attribute_not_exists(revision)' : 'revision = :revision';
    // The SDK sends a request again when its answer is lost.
    const isThisWrite = '#write = :write';
    try {
      const { Attributes = {} } = await this.client.send(
        new PutItemCommand({
          TableName: this.table,
          Item: item,
          ConditionExpression: `${isExpected} OR ${isThisWrite}`,
          ExpressionAttributeNames: { '#write': 'write' },
          ExpressionAttributeValues: {
            ':write': item.write as AttributeValue,
            ...(revision > 0 && { ':revision': number(revision) }),
          },
          ReturnValues: 'ALL_OLD',
        }),
      );
      return Attributes;
    } catch (error) {
      if ((error as Error).name === 'ConditionalCheckFailedException') return undefined;
      throw error;
    }
  }

  private async deleteParts(item: Item | undefined): Promise<void> {
    for (const key of partKeys(item))
      await this.client.send(new DeleteItemCommand({ TableName: this.table, Key: keyOf(key) }));
  }

  private async getItems(keys: readonly Key[], isConsistent: boolean): Promise<Item[]> {
    const items: Item[] = [];
    let waiting = keys.map(keyOf);
    for (let stalled = 0; waiting.length > 0; ) {
      const batch = { Keys: waiting.slice(0, KEYS_IN_A_BATCH), ConsistentRead: isConsistent };
      const { Responses, UnprocessedKeys } = await this.client.send(
        new BatchGetItemCommand({ RequestItems: { [this.table]: batch } }),
      );
      const unprocessed = UnprocessedKeys?.[this.table]?.Keys ?? [];
      items.push(...(Responses?.[this.table] ?? []));
      waiting = [...unprocessed, ...waiting.slice(KEYS_IN_A_BATCH)];
      if (unprocessed.length < batch.Keys.length) continue;
      if (++stalled > MOST_ATTEMPTS) throw new Error(STORAGE_ERRORS.throttled);
      await setTimeout(Math.random() * 10 * 2 ** stalled);
    }
    return items;
  }

  private async getItem(key: Key): Promise<Item | undefined> {
    return (
      await this.client.send(new GetItemCommand({ TableName: this.table, Key: keyOf(key), ConsistentRead: true }))
    ).Item;
  }

  private async open<Value>(item: Item): Promise<Stored<Value> | undefined> {
    const format = Number(item.format?.N);
    checkFormat(format);
    const slices = [item, ...(await pMap(partKeys(item), (key) => this.getItem(key), { concurrency: 4 }))].map(
      (one) => one?.data?.B,
    );
    if (!slices.every((slice) => slice !== undefined)) return undefined;
    const document = await decodeByLines(Buffer.concat(slices));
    const value = format === FORMAT ? document : await migrate(keyIn(item), document, this);
    return { value: value as Value, revision: Number(item.revision?.N) };
  }
}
