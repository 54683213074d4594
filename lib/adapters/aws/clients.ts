import { gunzipSync } from 'node:zlib';
import { SecretsProvider } from '@aws-lambda-powertools/parameters/secrets';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { S3Client, type S3ClientConfig } from '@aws-sdk/client-s3';
import { SNSClient } from '@aws-sdk/client-sns';
import { SQSClient } from '@aws-sdk/client-sqs';
import type { NodeHttpHandlerOptions } from '@smithy/node-http-handler';
import { DEPLOYMENT_ERRORS } from '../../report/errors/deployment.js';
import type { Context } from '../../service/context.js';
import { RequestError } from '../../service/errors.js';
import { Repository } from '../../service/repository.js';
import { parseDeployedSettings } from '../../settings/settings.js';
import { FORMAT, type SettingsWiring, type Wiring } from '../../wiring/names.js';
import { DynamoStore } from '../dynamodb/dynamo-store.js';

const SECRET_CACHE_SECONDS = 300;

/** How AWS is reached. No client is made without one, so that none goes past the user's proxy. */
export interface ClientConfig {
  readonly requestHandler?: NodeHttpHandlerOptions;
}

/** A function has no proxy, and Lambda ends it when its time is up. */
export const IN_LAMBDA: ClientConfig = {};

/** An emulator or a gateway at one address cannot serve buckets as host names. */
export const s3Client = (config: S3ClientConfig): S3Client =>
  new S3Client({ forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL ?? process.env.AWS_ENDPOINT_URL_S3), ...config });

export const sqsClient = (config: ClientConfig): SQSClient =>
  new SQSClient({ ...config, useQueueUrlAsEndpoint: false });

/** A topic is reached in its own region. */
export const snsClient = (topicArn: string, config: ClientConfig): SNSClient =>
  new SNSClient({ ...config, region: topicArn.split(':')[3] });

export function secretReader(clientConfig: ClientConfig): (id: string) => Promise<string> {
  const secrets = new SecretsProvider({ clientConfig });
  return async (id) => {
    const secret = await secrets.get<string>(id, { maxAge: SECRET_CACHE_SECONDS });
    if (typeof secret !== 'string' || secret === '') throw new Error(DEPLOYMENT_ERRORS.emptySecret(id));
    return secret;
  };
}

async function readSettings(place: SettingsWiring, config: ClientConfig): Promise<unknown> {
  if (place.type === 'inline') return place.values;
  return JSON.parse(gunzipSync(Buffer.from(await secretReader(config)(place.secret), 'base64')).toString());
}

export type DeployedContext = Context & { readonly store: DynamoStore };

/** The service of a deployed stack, for its functions and for the CLI alike. */
export async function deployedContext(
  { format, table, settings }: Wiring,
  config: ClientConfig,
): Promise<DeployedContext> {
  // One snooze in a later format would keep the deployed functions from reading its stack.
  if (format !== FORMAT) throw new RequestError(DEPLOYMENT_ERRORS.otherVersion);
  const store = new DynamoStore(new DynamoDBClient({ ...config, maxAttempts: 6 }), table);
  return {
    store,
    repository: new Repository(store),
    ...parseDeployedSettings(await readSettings(settings, config)),
    now: Date.now,
  };
}
