import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const PAGE = 50;

/** A record as CloudTrail writes it. `listed` are the resources that LookupEvents knows it by. */
export const trailRecord = (eventName, who, eventTime, more = {}) => ({
  eventName,
  eventTime,
  eventSource: 'ec2.amazonaws.com',
  awsRegion: 'us-east-1',
  recipientAccountId: '123456789012',
  readOnly: /^(?:Describe|Get|List)/.test(eventName),
  userAgent: 'aws-cli/2.31.0',
  userIdentity: { type: 'AssumedRole', arn: `arn:aws:sts::123456789012:assumed-role/admin/${who}` },
  ...more,
});

export const listedEvent = ({ listed = [], ...record }) => ({
  EventName: record.eventName,
  EventSource: record.eventSource,
  EventTime: Date.parse(record.eventTime) / 1000,
  ReadOnly: String(record.readOnly),
  Resources: listed.map((ResourceName) => ({ ResourceName })),
  CloudTrailEvent: JSON.stringify(record),
});

/**
 * Plays LookupEvents, which moto lacks, with its limits: two requests in a `second`, one attribute a call, exact
 * matches, one region, and 50 events a page, newest first. `answer(request)` may give an error's name, or `hang`.
 */
export async function startCloudTrail(records, { second = 1000, answer = () => undefined } = {}) {
  const requests = [];
  const listed = new Map();
  const listedOnce = (record) => listed.get(record) ?? listed.set(record, listedEvent(record)).get(record);
  const server = createServer(async (incoming, response) => {
    const input = JSON.parse(await text(incoming));
    const region = incoming.headers.authorization.split('/')[2];
    const { LookupAttributes: [attribute, another] = [], EndTime = Infinity, MaxResults = PAGE, NextToken } = input;
    const { AttributeKey: key, AttributeValue: value } = attribute ?? {};
    const request = { region, key, value, at: performance.now() };
    const recent = requests.filter((one) => one.region === region && !one.error && request.at - one.at < second);
    const [query, offset = 0] = NextToken?.split('@') ?? [];
    const ownQuery = Buffer.from(JSON.stringify([region, attribute, EndTime])).toString('base64');
    request.error =
      answer(request, requests.length) ??
      Object.entries({
        UnknownOperationException: !incoming.headers['x-amz-target'].endsWith('.LookupEvents'),
        ThrottlingException: recent.length >= 2,
        InvalidLookupAttributesException: another !== undefined || value === '',
        InvalidMaxResultsException: MaxResults > PAGE,
        InvalidNextTokenException: query !== undefined && query !== ownQuery,
      }).find(([, isBroken]) => isBroken)?.[0];
    requests.push(request);
    if (request.error === 'hang') return;
    const send = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/x-amz-json-1.1' }).end(JSON.stringify(body));
    if (request.error) return send(request.error === 'InternalFailure' ? 500 : 400, { __type: request.error });

    const matches = (event) =>
      !key ||
      (key === 'ResourceName' ? event.Resources.some((one) => one.ResourceName === value) : event[key] === value);
    const all = records
      .filter(({ awsRegion }) => awsRegion === region)
      .map(listedOnce)
      .filter((event) => event.EventTime <= EndTime && matches(event))
      .sort((one, other) => other.EventTime - one.EventTime);
    const end = Number(offset) + MaxResults;
    send(200, {
      Events: all.slice(Number(offset), end),
      NextToken: end < all.length ? `${ownQuery}@${end}` : undefined,
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    requests,
    env: {
      AWS_ENDPOINT_URL_CLOUDTRAIL: `http://127.0.0.1:${server.address().port}`,
      AWS_ACCESS_KEY_ID: 'test',
      AWS_SECRET_ACCESS_KEY: 'test',
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
