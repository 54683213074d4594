import { createHash, randomUUID } from 'node:crypto';
import { paginateScan } from '@aws-sdk/client-dynamodb';
import { EMBEDDED_TABLE } from '../../lib/adapters/dynamodb/embedded-store.js';
import { decode } from '../../lib/adapters/dynamodb/item-format.js';
import { forward, json, serve } from './http.js';

export const BUCKET = 'drop-bucket';
export const TOPIC = 'arn:aws:sns:us-east-1:123456789012:alerts';

const xml = (body, status = 200) => ({ status, headers: { 'content-type': 'text/xml' }, body });

/** An error in the protocol of the service that was called. */
export function awsError({ service }, code, status) {
  if (service === 's3') return xml(`<Error><Code>${code}</Code><Message>${code}</Message></Error>`, status);
  if (service === 'sns')
    return xml(`<ErrorResponse><Error><Code>${code}</Code><Message>${code}</Message></Error></ErrorResponse>`, status);
  return json({ __type: code, message: code }, status);
}

/**
 * As much of S3, SQS, SNS and Secrets Manager as the functions use, over HTTP, with `embedded` as DynamoDB.
 * Set `trouble` to a function whose answer, if any, takes the place of the service's.
 */
export async function startAws({ embedded, listen = serve } = {}) {
  const versions = [];
  const aws = { embedded, secrets: {}, uploads: [], jobs: [], postponed: [], published: [], trouble: undefined };

  /** Returns the body of the notification that S3 sends. */
  aws.put = (key, body, { metadata = {}, time = Date.now() } = {}) => {
    const versionId = randomUUID();
    versions.push({ key, versionId, body, metadata, time });
    const object = {
      key: encodeURIComponent(key).replaceAll('%2F', '/').replaceAll('%20', '+'),
      size: body.length,
      eTag: 'etag',
      versionId,
      sequencer: versions.length.toString(16).padStart(18, '0'),
    };
    const record = {
      eventVersion: '2.1',
      eventSource: 'aws:s3',
      awsRegion: 'us-east-1',
      eventTime: new Date(time).toISOString(),
      eventName: 'ObjectCreated:Put',
      s3: { s3SchemaVersion: '1.0', bucket: { name: BUCKET }, object },
    };
    return JSON.stringify({ Records: [record] });
  };
  aws.objects = (prefix) => versions.filter(({ key }) => key.startsWith(prefix));

  function s3(call, { method, url, headers, body }) {
    const { pathname, searchParams } = new URL(url, 'http://s3');
    const key = decodeURIComponent(pathname).slice(BUCKET.length + 2);
    if (method === 'PUT') {
      const metadata = Object.entries(headers).flatMap(([name, value]) =>
        name.startsWith('x-amz-meta-') ? [[name.slice(11), value]] : [],
      );
      aws.uploads.push(aws.put(key, body, { metadata: Object.fromEntries(metadata) }));
      return {};
    }
    if (searchParams.has('list-type')) return listing(searchParams);
    const found = versions.findLast(
      (one) => one.key === key && [null, one.versionId].includes(searchParams.get('versionId')),
    );
    if (!found) return awsError(call, searchParams.has('versionId') ? 'NoSuchVersion' : 'NoSuchKey', 404);
    return {
      body: found.body,
      headers: Object.fromEntries(Object.entries(found.metadata).map(([name, value]) => [`x-amz-meta-${name}`, value])),
    };
  }

  /** Two keys to a page, so that a listing has several. */
  function listing(query) {
    const latest = [...new Map(aws.objects(query.get('prefix')).map((one) => [one.key, one])).values()];
    const from = Number(query.get('continuation-token'));
    const contents = latest
      .slice(from, from + 2)
      .map(
        ({ key, time }) =>
          `<Contents><Key>${key}</Key><LastModified>${new Date(time).toISOString()}</LastModified></Contents>`,
      );
    const next = from + 2 < latest.length ? `<NextContinuationToken>${from + 2}</NextContinuationToken>` : '';
    return xml(`<ListBucketResult>${contents.join('')}${next}</ListBucketResult>`);
  }

  function sns(call, { body }) {
    const fields = Object.fromEntries(new URLSearchParams(body.toString()));
    const names = Object.keys(fields).filter((name) => name.endsWith('.Name'));
    const attributes = Object.fromEntries(
      names.map((name) => [fields[name], fields[name.replace('Name', 'Value.StringValue')]]),
    );
    const size = Buffer.byteLength(fields.Message + JSON.stringify(attributes));
    const isValid =
      size <= 262_144 &&
      /^\P{Cc}{1,99}$/u.test(fields.Subject) &&
      names.length <= 10 &&
      Object.values(attributes).every(Boolean);
    if (!isValid) return awsError(call, 'InvalidParameter', 400);
    const forms = fields.MessageStructure ? JSON.parse(fields.Message) : { default: fields.Message };
    aws.published.push({ subject: fields.Subject, attributes, event: JSON.parse(forms.default), email: forms.email });
    return xml('<PublishResponse><PublishResult><MessageId>1</MessageId></PublishResult></PublishResponse>');
  }

  function sqs({ action }, { body }) {
    const input = JSON.parse(body);
    if (action !== 'SendMessage') return json({ ok: aws.postponed.push(input.VisibilityTimeout) });
    aws.jobs.push(input.MessageBody);
    return json({
      MessageId: randomUUID(),
      MD5OfMessageBody: createHash('md5').update(input.MessageBody).digest('hex'),
    });
  }

  const SERVICES = {
    s3,
    sns,
    sqs,
    dynamodb: (_, request) => forward(embedded.endpoint, request),
    secretsmanager: (_, { body }) => json({ SecretString: aws.secrets[JSON.parse(body).SecretId] }),
  };
  const { url, close } = await listen(async (request) => {
    const call = {
      service: /\/([\w-]+)\/aws4_request/.exec(request.headers.authorization)[1],
      action: request.headers['x-amz-target']?.split('.')[1],
    };
    const answer = () => SERVICES[call.service](call, request);
    return (await aws.trouble?.(answer, call)) ?? answer();
  });
  return Object.assign(aws, { url, close: () => Promise.all([close(), embedded?.close()]) });
}

export async function itemsIn(client, TableName = EMBEDDED_TABLE) {
  const items = [];
  for await (const { Items } of paginateScan({ client }, { TableName })) items.push(...Items);
  return items;
}

/** Everything in a table, as text, with its documents unpacked. */
export async function dumpTable(client, table) {
  const items = await itemsIn(client, table);
  return items.map(({ data, ...item }) => JSON.stringify([item, decode(Buffer.from(data.B))])).join('\n');
}
