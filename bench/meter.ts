import type { AttributeValue, BatchGetItemCommandInput, DynamoDBClient } from '@aws-sdk/client-dynamodb';

type Item = Record<string, AttributeValue>;

export interface Usage {
  requests: number;
  readUnits: number;
  writeUnits: number;
  scans: number;
  stop(): void;
}

/** As DynamoDB counts it: names and values. */
export const sizeOf = (item: Item = {}): number =>
  Object.entries(item).reduce(
    (sum, [name, { S, N, B }]) => sum + name.length + (B?.length ?? Buffer.byteLength(S ?? N ?? '')),
    0,
  );

const units = (bytes: number, unit: number): number => Math.max(1, Math.ceil(bytes / unit));
const total = (numbers: readonly number[]): number => numbers.reduce((sum, number) => sum + number, 0);

let meters = 0;

/** Counts a client's requests, and the units that DynamoDB would bill for them. */
export function meter(client: DynamoDBClient): Usage {
  const name = `meter${++meters}`;
  const usage: Usage = {
    requests: 0,
    readUnits: 0,
    writeUnits: 0,
    scans: 0,
    stop: () => void client.middlewareStack.remove(name),
  };
  // A client that keeps its steps would not see another.
  client.config.cacheMiddleware = false;
  client.middlewareStack.add(
    (next, { commandName }) =>
      async (request) => {
        const sent = (request.input as { Item?: Item }).Item;
        usage.requests++;
        usage.scans += Number(commandName === 'ScanCommand');
        // A write whose condition fails is billed too.
        if (sent || commandName === 'DeleteItemCommand') usage.writeUnits += units(sizeOf(sent), 1024);
        const result = await next(request);
        const { Item, Items, Responses, UnprocessedKeys } = result.output as {
          Item?: Item;
          Items?: Item[];
          Responses?: Record<string, Item[]>;
          UnprocessedKeys?: BatchGetItemCommandInput['RequestItems'];
        };
        if (commandName === 'GetItemCommand') usage.readUnits += units(sizeOf(Item), 4096);
        if (Items) usage.readUnits += units(total(Items.map(sizeOf)), 4096);
        const { RequestItems = {} } = request.input as BatchGetItemCommandInput;
        for (const [table, { Keys = [], ConsistentRead }] of Object.entries(RequestItems)) {
          const found = Responses?.[table] ?? [];
          // A key with no item is billed too.
          const absent = Keys.length - found.length - (UnprocessedKeys?.[table]?.Keys?.length ?? 0);
          const whole = absent + total(found.map((item) => units(sizeOf(item), 4096)));
          usage.readUnits += ConsistentRead ? whole : whole / 2;
        }
        return result;
      },
    { step: 'initialize', name },
  );
  return usage;
}
