import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { CreateTableCommand, DescribeTableCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import dynalite from 'dynalite';
import { TABLE_KEYS } from '../../wiring/names.js';
import { DynamoStore } from './dynamo-store.js';
import { guardServer } from './server-guard.js';

export const EMBEDDED_TABLE = 'driftwatch';

/** dynalite wants a signature's headers, and reads no more than their form. Signing is an eighth of a request's time. */
const UNSIGNED = {
  authorization: 'AWS4-HMAC-SHA256 Credential=local, SignedHeaders=host, Signature=none',
  date: 'none',
};

export interface EmbeddedStore {
  readonly store: DynamoStore;
  readonly client: DynamoDBClient;
  readonly endpoint: string;
  /** What `connect` takes. Whoever knows it can read and write the table. */
  readonly address: string;
  /** The key of the fingerprints. */
  readonly key: string;
  close(): Promise<void>;
}

export const newKey = (): string => randomBytes(32).toString('hex');

/** DynamoDB inside this process, on loopback, with an empty table: in this folder if one is given, else in memory. */
export const openEmbeddedStore = async (path?: string): Promise<EmbeddedStore> => {
  const embedded = await serve(path, newKey());
  // A server that is left open would keep the process from ending.
  await createTable(embedded.client).catch((error) => embedded.close().finally(() => Promise.reject(error)));
  return embedded;
};

export async function serve(path: string | undefined, key: string): Promise<EmbeddedStore> {
  const server = dynalite({ createTableMs: 0, path });
  const token = newKey();
  const removeGuard = guardServer(server, token, path);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const connection = connect(`${(server.address() as AddressInfo).port}/${token}`, key);
  const close = async (): Promise<void> => {
    await connection.close();
    const closed = promisify(server.close.bind(server))();
    // Another command may still be connected.
    server.closeAllConnections();
    await closed.finally(removeGuard);
  };
  return { ...connection, close };
}

/** `address` is the server's port and its token, as in `40123/5f0c…`. */
export function connect(address: string, key: string): EmbeddedStore {
  const endpoint = `http://127.0.0.1:${address}`;
  const client = new DynamoDBClient({
    endpoint,
    region: 'local',
    credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
    // The user's AWS settings are for AWS, and some would refuse this endpoint or look up instance metadata.
    // This mode has no connection timeout either, which a busy process would hit on its own server.
    defaultsMode: 'legacy',
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
    // Putting its steps together anew would be a quarter of each request's time.
    cacheMiddleware: true,
    signer: { sign: async (request) => Object.assign(request, { headers: { ...request.headers, ...UNSIGNED } }) },
  });
  return {
    store: new DynamoStore(client, EMBEDDED_TABLE),
    client,
    endpoint,
    address,
    key,
    close: async () => client.destroy(),
  };
}

async function createTable(client: DynamoDBClient): Promise<void> {
  const { partition, sort } = TABLE_KEYS;
  await client.send(
    new CreateTableCommand({
      TableName: EMBEDDED_TABLE,
      BillingMode: 'PAY_PER_REQUEST',
      AttributeDefinitions: [partition, sort].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
      KeySchema: [
        { AttributeName: partition, KeyType: 'HASH' },
        { AttributeName: sort, KeyType: 'RANGE' },
      ],
    }),
  );
  while ((await client.send(new DescribeTableCommand({ TableName: EMBEDDED_TABLE }))).Table?.TableStatus !== 'ACTIVE')
    await setTimeout(2);
}
